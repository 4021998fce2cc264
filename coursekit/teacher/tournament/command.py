"""The command `tournament`."""

import argparse
import asyncio
import os
from pathlib import Path

from coursekit.teacher.tournament.entries import found, read_entries
from coursekit.teacher.tournament.league import hold
from coursekit.teacher.tournament.processes import BotProcess
from coursekit.teacher.tournament.scoreboard import league_table, results, troubles
from gamelib.game import GameError
from gamelib.inputs.typed import whole_number

CAUTION = (
    "This runs your learners' code on this computer, as you. Each bot has a process of its own, "
    "which stops accidents. It would not stop code that was written to do harm. To keep that away "
    "from your files, use the tournament page of the course's web site."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = CAUTION
    parser.add_argument("folder", type=Path, help="a folder or zip with the notebooks of lesson 11")
    parser.add_argument(
        "--out", type=Path, default="tournament", metavar="FOLDER", help="default: tournament"
    )
    parser.add_argument("--seed", default="1", metavar="N", help="which games (default: 1)")
    parser.add_argument("--yes", action="store_true", help="run the code without asking")


def run(asked: argparse.Namespace) -> None:
    seed = whole_number(asked.seed, "The seed", "--seed 7", most=10**9)
    out = asked.out.expanduser().resolve()
    if out.is_file():
        raise GameError(f"{out} is a file. Give --out the name of a folder.")
    entries, notes = read_entries(asked.folder.expanduser())
    print(*notes, found(entries), CAUTION, sep="\n")
    if not asked.yes and not _agrees():
        raise GameError("Nothing was run. To go ahead, type yes at the question, or add --yes.")
    folder = _free_folder(out)
    event = asyncio.run(hold(entries, BotProcess, seed, os.cpu_count() or 1))
    for name, data in results(event).items():
        (folder / name).write_bytes(data)
    print(f"\n{league_table(event)}\n")
    for name, why in troubles(event).items():
        lines = ("".join(filter(str.isprintable, line)) for line in why.splitlines())
        print(f"{name}: " + "\n    ".join(lines))
    if folder != out:
        print(f"{out} holds other files, so it was left alone.")
    print(f"Open {folder / 'tournament.html'} for the knockout and the replays.")
    print(f"The table is in {folder / 'table.csv'}.")


def _agrees() -> bool:
    try:
        return input("Run their code? Type yes or no: ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def _free_folder(wanted: Path) -> Path:
    """An empty folder. It is made before the games, so that they are not played for nothing."""
    folder, number = wanted, 1
    while folder.exists() and (folder.is_file() or any(folder.iterdir())):
        number += 1
        folder = wanted.with_name(f"{wanted.name}-{number}")
    folder.mkdir(parents=True, exist_ok=True)
    return folder
