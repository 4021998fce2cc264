"""Games, solvers, pictures and checks for a course on two-player zero-sum games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gamelib.game import AGENT, OPPONENT, Game, GameError, TooBig, as_game
from gamelib.games.connect_four import ConnectFour
from gamelib.games.halving import HalvingGame
from gamelib.games.hexapawn import Hexapawn
from gamelib.games.nim import Nim
from gamelib.games.tictactoe import TicTacToe
from gamelib.games.tree import TreeGame
from gamelib.players.ready import perfect_player, random_player
from gamelib.players.rules import block, centre, corner, rule_player, win
from gamelib.solvers.entry import alphabeta, expectimax, minimax, negamax, negamax_alphabeta
from gamelib.solvers.exact import solve
from gamelib.solvers.limited import search
from gamelib.solvers.monte_carlo import mcts

if TYPE_CHECKING:
    from gamelib.exercises.checking import check, tally
    from gamelib.exercises.predictions import predict
    from gamelib.exercises.rules import check_game
    from gamelib.pictures.plots import plot_bars, plot_lines
    from gamelib.pictures.searches import watch
    from gamelib.pictures.shown import show_source, side_by_side
    from gamelib.pictures.trees import draw_mcts, draw_state, draw_tree
    from gamelib.widgets.defeats import find_defeat
    from gamelib.widgets.playing import play
    from gamelib.widgets.practice import practise_leaves, practise_minimax, practise_pruning
    from gamelib.widgets.questions import label_numbers
    from gamelib.widgets.stepping import step
    from gamelib.widgets.tournaments import tournament

# These load on first use, so that `import gamelib` is quick and needs only the standard library.
_LATER = {
    "exercises.checking": ("check", "tally"),
    "exercises.predictions": ("predict",),
    "exercises.rules": ("check_game",),
    "pictures.plots": ("plot_bars", "plot_lines"),
    "pictures.searches": ("watch",),
    "pictures.shown": ("show_source", "side_by_side"),
    "pictures.trees": ("draw_mcts", "draw_state", "draw_tree"),
    "widgets.defeats": ("find_defeat",),
    "widgets.playing": ("play",),
    "widgets.practice": ("practise_leaves", "practise_minimax", "practise_pruning"),
    "widgets.questions": ("label_numbers",),
    "widgets.stepping": ("step",),
    "widgets.tournaments": ("tournament",),
}

__all__ = [
    "AGENT", "OPPONENT", "Game", "GameError", "TooBig", "as_game",
    "ConnectFour", "HalvingGame", "Hexapawn", "Nim", "TicTacToe", "TreeGame",
    "alphabeta", "expectimax", "mcts", "minimax", "negamax", "negamax_alphabeta", "search", "solve",
    "block", "centre", "corner", "perfect_player", "random_player", "rule_player", "win",
    "draw_mcts", "draw_state", "draw_tree", "plot_bars", "plot_lines", "show_source",
    "side_by_side", "watch",
    "find_defeat", "label_numbers", "play", "practise_leaves", "practise_minimax",
    "practise_pruning", "predict", "step", "tournament",
    "check", "check_game", "tally",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _LATER.items():
        if name in names:
            return getattr(import_module(f"gamelib.{module}"), name)
    raise AttributeError(f"module 'gamelib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
