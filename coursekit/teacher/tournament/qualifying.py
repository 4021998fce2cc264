"""Lesson 11's check of a bot: the event in small. A pass saves the bot in the notebook."""

import linecache
import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from coursekit.display import notebook_shell
from coursekit.guard.attempts import keeping_dice
from coursekit.reading.reach import learners_functions
from coursekit.teacher.tournament.budget import STEPS
from coursekit.teacher.tournament.contestant import Contestant, Message
from coursekit.teacher.tournament.house import any_move, rival
from coursekit.teacher.tournament.league import FIRST_SEED
from coursekit.teacher.tournament.packing import Program, pack
from coursekit.tutor.report import SAVED_TYPE, Report
from gamelib.game import AGENT, OPPONENT
from gamelib.games.connect_four import ConnectFour

# docs/tournament.md describes this format. Notebooks keep it, so change it only by version.
BOT_VERSION = 1
SAFE_STEPS = STEPS * 2 // 3  # the event has positions that are harder than any tried here
_DRAWN_GAME = (
    "444453761117465664366525225527333272377111"  # for full columns, and the last few moves
)


@dataclass(repr=False)
class Ticket(Report):
    """A pass, with the program that earned it."""

    program: Program | None = None

    def bundle(self) -> dict[str, Any]:
        assert self.program
        bundle = super().bundle()
        bundle[SAVED_TYPE]["bot"] = {"version": BOT_VERSION, **asdict(self.program)}
        return bundle


class Qualifier:
    """The judge. It runs the packed program, and not the function in the notebook's memory."""

    open_ended = True

    def __call__(self, bot: Any) -> Report:
        program = _packed(bot) if callable(bot) else None
        if not program or not program.pieces:
            nudge = "Write it with `def`, in a cell of this notebook, and give `check` its name."
            return Report("return-shape", "this bot cannot be handed in", "", nudge)
        steps = []
        with keeping_dice():
            for moves, reply in _trials(program):
                if "forfeit" in reply:
                    board = f'In `ConnectFour("{"".join(map(str, moves))}")`'
                    where = board if moves else "On the empty board"
                    evidence = f"{where}, your bot would lose at once.\n{reply['forfeit']}"
                    kind = "runaway" if "used up" in reply["forfeit"] else "crash"
                    return Report(kind, "it cannot play yet", evidence)
                steps.append(reply["steps"])
        share = f"Its hardest move took {max(steps) / STEPS:.0%} of the budget."
        if max(steps) > SAFE_STEPS:
            nudge = "Stay under two thirds. Look less far ahead, or guess more simply."
            evidence = f"{share} The tournament may bring a harder one."
            return Report("runaway", "it is too near the budget", evidence, nudge)
        evidence = f"It made {len(steps)} legal moves. {share}"
        nudge = "This is the bot that will play. Save the notebook, and hand it in."
        return Ticket(evidence=evidence, nudge=nudge, program=program)


def _packed(bot: Any) -> Program:
    spaces = [function.__globals__ for function in learners_functions(bot)]
    cells = []
    if shell := notebook_shell():
        spaces, cells = [*spaces, shell.user_ns], shell.history_manager.input_hist_parsed
    if not any(cells):  # with no history, as in nbval, linecache has them; a script is one cell
        unsaved = [file for file, entry in linecache.cache.items() if entry[1:2] == (None,)]
        files = [file for file in unsaved if "piece" not in file]
        files += [space["__file__"] for space in spaces[:1] if "__file__" in space]
        cells = ["".join(linecache.getlines(file)) for file in files]
    names = [name for space in spaces for name in space if space[name] is bot and name[0] != "_"]
    return pack(names[0] if names else "", cells, have_run=True)


def _trials(program: Program) -> Iterator[tuple[list[int], Message]]:
    """Each position tried, with the reply. It plays both sides against two bots, then endings."""
    game, ask = ConnectFour(), Contestant().answer
    for other in (rival, any_move):
        for side in (AGENT, OPPONENT):
            moves: list[int] = []
            start = {"program": asdict(program), "seed": FIRST_SEED}
            while not game.is_end(state := ConnectFour(moves).start_state()):
                if game.player(state) == side:
                    reply = ask({"moves": moves, **(start if len(moves) < 2 else {})})
                    yield moves, reply
                    moves.append(reply["move"])
                else:
                    random.seed(str(moves))
                    moves.append(other(game, state))
    for length in (18, 25, 30, 35, 38, 39, 40, 41):
        moves = list(map(int, _DRAWN_GAME[:length]))
        yield moves, ask({**start, "moves": moves})
