"""The event in the web site's notebook. site/web/sandbox.js shuts each bot in a worker."""

import json
import os
import tempfile
from base64 import b64encode
from importlib import import_module
from pathlib import Path
from typing import Any

import ipywidgets

from coursekit.display import Block, notice, paragraph, prose, show
from coursekit.teacher.tournament.contestant import Message
from coursekit.teacher.tournament.entries import Entries, found, read_entries
from coursekit.teacher.tournament.league import ENDED, MOST_BYTES, STUCK, Ejected, hold
from coursekit.teacher.tournament.scoreboard import league_table, results, troubles
from gamelib.game import GameError
from gamelib.inputs.typed import whole_number

SECONDS = 20  # by the clock, for one move. All of its steps take a small part of this.
_LINK = "margin-right:2em;font-size:18px;text-decoration:underline"


class BotWorker:
    def __init__(self) -> None:
        self.worker = import_module("sandbox_js").start(MOST_BYTES)

    async def ask(self, request: Message) -> Message:
        reply = await self.worker.ask(json.dumps(request), SECONDS)
        if reply == "failed":
            raise GameError("A bot's Python did not start. Close other tabs, and reload this one.")
        if reply == "stuck":
            raise Ejected(STUCK)
        try:
            return dict(json.loads(reply))
        except (ValueError, TypeError):
            raise Ejected(ENDED) from None

    def close(self) -> None:
        self.worker.close()


class Desk:
    """Takes the hand-ins, and asks before any of their code is run."""

    def __init__(self) -> None:
        self.entries: Entries = {}
        wide = {"width": "auto"}
        self.files = ipywidgets.FileUpload(description="Choose files", multiple=True, layout=wide)
        self.news = ipywidgets.HTML()
        self.agreed = ipywidgets.Checkbox(description="Yes, run their code", indent=False)
        self.agreed.disabled = True
        self.files.observe(self._read, "value")

    def _ipython_display_(self) -> None:
        import_module("IPython.display").display(self.files, self.news, self.agreed)

    def _read(self, _: Any) -> None:
        self.entries, self.agreed.value = {}, False
        with tempfile.TemporaryDirectory() as scratch:  # not in the part that the browser keeps
            folder = Path(scratch, "the chosen files")
            folder.mkdir()
            for number, file in enumerate(self.files.value, 2):
                path = folder / Path(file["name"]).name
                if path.exists():
                    path = path.with_stem(f"{path.stem} ({number})")
                path.write_bytes(file["content"])
                os.utime(path, (file["last_modified"].timestamp(),) * 2)
            try:
                self.entries, notes = read_entries(folder)
                self.news.value = "".join(map(prose, [*notes, found(self.entries)]))
            except GameError as error:
                self.news.value = prose(str(error))
        self.agreed.disabled = not self.entries

    async def play(self, seed: Any = 1) -> None:
        """Hold the event, and offer its files."""
        if not self.entries or not self.agreed.value:
            return show(notice("Nothing was run. Choose the files above, and tick the box."))
        seed = whole_number(seed, "The seed", "seed=7", most=10**9)
        cores = min(4, import_module("js").navigator.hardwareConcurrency or 1)
        event = await hold(self.entries, BotWorker, seed, cores)
        links = "".join(
            f'<a download="{name}" style="{_LINK}" href="data:application/octet-stream;base64,'
            f'{b64encode(data).decode()}">Download {name}</a>'
            for name, data in results(event).items()
        )
        advice = paragraph("Open tournament.html for the knockout and the replays.")
        import_module("IPython.display").display(ipywidgets.HTML(links + advice))
        show(league_table(event))
        for name, why in troubles(event).items():
            show(Block(prose(f"{name}: {why}"), f"{name}: {why}"))
