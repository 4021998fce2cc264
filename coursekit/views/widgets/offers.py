"""A button under a verdict that opens help, one step at a time."""

import math
import time
from collections.abc import Callable

import ipywidgets as ipw

from coursekit.display import Shown, small
from coursekit.views.widgets.base import Widget, row, styled

_PAUSE = 0.7  # seconds in which a second click is taken for half of a double click


class Offer(Widget):
    """`opened` gives what to show, `offer` the button's words, and `take` opens the next step."""

    def __init__(
        self, opened: Callable[[], list[Shown]], offer: Callable[[], str], take: Callable[[], None]
    ) -> None:
        super().__init__()
        self.opened, self.offer, self.take = opened, offer, take
        self.last_click = -math.inf
        self.more = self.button("", self.click)
        self.steps = styled(ipw.HTML(), "gl-status", "gl-help")
        self.status.add_class("gl-help")
        self.lay_out(self.steps, row(self.more), self.status)
        self.summary = "There is help for this exercise."
        self.refresh()

    def at_rest(self) -> str:
        return small("Run this cell to get the button for hints and answers.")

    def click(self) -> None:
        if time.monotonic() > self.last_click + _PAUSE:
            self.take()
            self.refresh()
            self.last_click = time.monotonic()

    def refresh(self) -> None:
        self.steps.value = "".join(step.html() for step in self.opened())
        self.more.description = self.offer()
        self.more.layout.display = None if self.more.description else "none"
