"""Writes the report on a search: the game, what went wrong in it, and the picture."""

from dataclasses import replace

from coursekit.tutor.report import Mistake, Report, stopped
from coursekit.tutor.search import replies
from coursekit.tutor.search.nodes import first_wrong, recorded, worth
from coursekit.tutor.search.probes import CHOICE
from coursekit.tutor.search.running import Case, Subject, Trial, leaves
from coursekit.views.tracing.bounds import Path
from coursekit.views.tracing.calling import is_pair
from coursekit.wording import action_name, number, who
from gamelib.inputs.typed import is_number
from gamelib.solvers.entry import alphabeta
from gamelib.wording import brief

_LOOK = "To see what that line is working with, `print` its values on the line above it."


def explain(trial: Trial, mistake: Mistake | None) -> Report:
    """The report for a failed trial."""
    if mistake in (replies.BACKWARDS_PAIR, replies.ONLY_AN_ACTION) and mistake:
        shown = Trial(trial.subject, Case(CHOICE))
        best = f"the best action is 2 and its score is 90, but it returns `{brief(shown.result)}`"
        return replace(mistake.report(f"On {shown.case}, {best}."), printed=shown.printed)
    if trial.problem:
        report = stopped(trial.problem, f"On {trial.case}:")
        if trial.problem.kind != "crash":
            return replace(report, printed=trial.printed)
        if mistake == replies.OTHER_ORDER and mistake:
            return mistake.report(trial.problem.where)
        if mistake:
            report = replace(mistake.report(report.evidence), error=report.error)
        if not report.nudge and not trial.problem.explanation and trial.problem.where:
            report.nudge = report.guess = _LOOK
    else:
        report = (mistake or replies.WRONG_VALUE).report(f"On {trial.case}, {_difference(trial)}")
        report.evidence += _about_the_node(trial)
    recording = recorded(trial)
    if recording.used_game:
        report.picture = recording.picture(wrong=first_wrong(trial) or recording.root)
    return replace(report, printed=trial.printed)


def missed_cut(subject: Subject, case: Case, leaf: Path, alpha: float, beta: float) -> Report:
    """The report for a leaf that was read after it could no longer matter."""
    recording = subject.record(case)
    node, score = recording.node_at(leaf), case.tree
    for action in leaf:
        score = score[action - 1]
    evidence = (
        f"On {case}, it reads the {number(score)} marked ✗, which cannot matter. By then the "
        f"agent can get {number(alpha)} another way, and the opponent can hold this line to "
        f"{number(beta)}."
    )
    before = next((visit.before for visit in recording.visits if visit.node is node), None)
    names = recording.window_names()
    report = replies.NO_PRUNING.report(evidence, recording.picture(wrong=node))
    if not (node and before and names and all(is_number(before.variables.get(n)) for n in names)):
        return report
    low, high = (before.variables[name] for name in names)
    mover = -recording.game.player(node.state)
    report.evidence += (
        f"\nJust before it reads that leaf, your `{names[0]}` is {number(low)} and your "
        f"`{names[1]}` is {number(high)}."
    )
    if low >= high:
        report.nudge = (
            f"So the loop should have stopped. Is `{names[0]} >= {names[1]}` tested after each "
            f"move on {who(mover)}'s turn, and does it lead to a `break`?"
        )
    else:
        ends = (-beta, -alpha) if subject.for_mover and mover < 0 else (alpha, beta)
        report.evidence += (
            f" By then `{names[0]}` should be {number(ends[0])} and `{names[1]}` should be "
            f"{number(ends[1])}. That makes `{names[0]} >= {names[1]}`, which is the reason to cut."
        )
    return report


def _difference(trial: Trial) -> str:
    whose = f" for {who(trial.view)}" if trial.subject.for_mover else ""
    right = number(trial.view * trial.right) + whose
    if trial.fault == "shape":
        return f"the score is {right}, but your function returned `{brief(trial.result)}`."
    if trial.fault == "value":
        got = number(trial.view * (trial.score or 0))
        if _only_looks_like_a_pair(trial):
            got = f"`{brief(trial.result)}`"
        return f"expected {right}, but got {got}.{_best_line(trial)}"
    action, value = trial.result[0], trial.worth_of(trial.result[0])
    really = "not a legal action" if value is None else f"worth {number(trial.view * value)}"
    return (
        f"the score {right} is right, but your action is `{brief(action)}`, which is {really}."
        f"{_best_line(trial)}"
    )


def _only_looks_like_a_pair(trial: Trial) -> bool:
    """A list of two scores, or a state, must not be told as if it were an action and a score."""
    if not is_pair(trial.result):
        return False
    action = trial.result[0]
    return type(trial.result) is list or (action is not None and trial.worth_of(action) is None)


def _best_line(trial: Trial) -> str:
    game, state, moves = trial.game, trial.state, []
    if not trial.case.real and len(leaves(trial.case.tree)) == 1:
        return ""  # there is only one line
    while not game.is_end(state):
        action = alphabeta(game, state).action
        moves.append(f"move {action_name(game, state, action)}")
        state = game.succ(state, action)
    score = number(game.utility(state))
    return f" Best play goes {', then '.join(moves)}, and the agent scores {score}."


def _about_the_node(trial: Trial) -> str:
    recording, node = recorded(trial), first_wrong(trial)
    if node is None or not recording.used_game:
        return ""
    if node is recording.root:
        return "\nIt goes wrong at the top node, marked ✗."
    mover = who(trial.game.player(node.state))
    there = "The game is over there" if trial.game.is_end(node.state) else f"It is {mover}'s turn"
    start = f"\nThe first node to go wrong is marked ✗. {there}. Your code returned"
    if node.score is None:
        return f"{start} `{brief(node.returned)}`."
    whose = f" to {mover}, whose turn it would be" if trial.game.is_end(node.state) else " to them"
    whose = whose if recording.for_mover else ""
    return f"{start} {number(node.score)}, but it is worth {number(worth(recording, node))}{whose}."
