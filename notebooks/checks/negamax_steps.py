"""Names the wrong step in a negamax, by running one call of it with made-up scores for its children."""

from types import FunctionType

from gamelib import AGENT, OPPONENT, TreeGame
from gamelib.exercises import Report, attempt, is_number, words

_GAME = TreeGame([[-4], [-2], [-6]])
_THEIRS = (-4, -2, -6)
_ALPHA, _BETA = -8, 9


def _one_call(search, state, window):
    """The number that it returns, or None, and the window that it hands to each child."""
    handed = []

    def child_search(game, child, *their_window):
        handed.append(their_window)
        return child[1][0]

    alone = FunctionType(search.__code__, {**search.__globals__, search.__name__: child_search})
    result = attempt(alone, _GAME, state, *window).value
    return (result if is_number(result) else None), handed


def wrong_step(search, report):
    """A look for the two searches of lesson 09, as they are laid out there."""
    if "unary -: 'function'" in report.evidence:
        nudge = "A function's name needs round brackets after it, holding what it needs."
        return Report("crash", "a function is named, but not called", "", nudge)
    if report.mistake in ("crash", "runaway") or not isinstance(search, FunctionType):
        return None
    window = (_ALPHA, _BETA) if "their_alpha" in search.__code__.co_varnames else ()
    if _one_call(search, (OPPONENT, 3), window)[0] == 3:
        return Report(
            "sign",
            "a leaf gets the agent's score on the opponent's turn",
            "A leaf worth 3 to the agent is worth -3 to the opponent, but your code gives 3.",
            "Gap 1 needs your `mover_score`, with no minus sign. That must pass exercise 2.",
        )
    result, handed = _one_call(search, (AGENT, _GAME.tree), window)
    if result is None or not handed or not all(is_number(end) for w in handed for end in w):
        return None
    if window and handed[0] != (-_BETA, -_ALPHA):
        return Report(
            "window",
            "the child gets the wrong window",
            f"If my window is `{window}`, the child needs `{(-_BETA, -_ALPHA)}`. Your code hands it `{words.value(handed[0])}`.",
            "In gap 2, hand it `their_alpha` and then `their_beta`, just as they are. They come from your `flip`, so that must pass exercise 5.",
        )
    if result == max(_THEIRS):
        return Report(
            "sign",
            "a child's score comes back with the same sign",
            "If the children say -4, -2 and -6, my scores are 4, 2 and 6, and I take 6. Your code takes -2.",
            f"A child's score is the other player's. Its sign must change just once, for either player: one minus sign in front of `{search.__name__}` in gap 2, and no other change of sign.",
        )
    return _wrong_alpha(handed, result) if window else None


def _wrong_alpha(handed, result):
    """My alpha shows as the child's beta. After scores of 4 and then 2, it should stay at 4."""
    alphas = [-window[-1] for window in handed if window]
    if alphas == [_ALPHA] * 3 and result == _ALPHA:  # else only the windows may be stale
        label, evidence = "alpha does not rise", f"After a score of 4, alpha is still {_ALPHA}."
    elif alphas == [_ALPHA, 4, 2]:
        label, evidence = "alpha goes down", "After a score of 4 and then a 2, alpha drops to 2."
    else:
        return None
    nudge = "Gap 3 must keep the higher of `alpha` and `score`. `max` can take two numbers, with a comma between."
    return Report("window", label, f"{evidence} It should be 4.", nudge)
