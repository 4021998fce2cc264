"""Widgets that are made of ipywidgets' own buttons."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import ipywidgets as ipw

from coursekit.display import request
from coursekit.views.widgets.live import Lasting, Live, close_with_its_cell


class _Access(Live):
    script = "access.js"


class Widget(Lasting, ipw.VBox):  # type: ignore[misc]
    """Subclasses set `summary` and `still`, and call `lay_out`."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("gl")
        self.status = styled(ipw.HTML(), "gl-status")
        self._setup = _Access()
        close_with_its_cell(self)

    def lay_out(self, *parts: Any) -> None:
        self.children = (self._setup, *parts)

    @property
    def message(self) -> str:
        return str(self.status.value)

    @message.setter
    def message(self, html: str) -> None:
        self.status.value = html

    def button(self, label: str, handler: Callable[[], None], *classes: str) -> Any:
        """A button. It is never disabled, because that would drop the keyboard's focus."""
        button = styled(ipw.Button(description=label), *classes)
        button.on_click(lambda _: self.attempt(handler))
        return button


class SingleClicks:
    """Tells the second half of a double click from a new click."""

    GAP = 0.4  # seconds

    def __init__(self) -> None:
        self.last: tuple[str, float] = ("", 0.0)

    def is_new(self, button: str) -> bool:
        clicked = _time_of_click()
        if clicked is None:
            return True
        if button == self.last[0] and 0 <= clicked - self.last[1] < self.GAP:
            return False
        self.last = button, clicked
        return True


def styled(widget: Any, *classes: str) -> Any:
    for name in classes:
        widget.add_class(name)
    return widget


def restyle(widget: Any, *classes: str) -> None:
    """Replace all of a widget's classes in one message. Empty names are left out."""
    widget._dom_classes = tuple(filter(None, classes))


def row(*parts: Any) -> Any:
    return styled(ipw.HBox(parts), "gl-row")


def _time_of_click() -> float | None:
    """When the browser sent the message now being handled, by the browser's own clock."""
    header = request().get("header", {})
    sent = header.get("date") if header.get("msg_type") == "comm_msg" else None
    if isinstance(sent, str):  # JupyterLite's kernel leaves it as text
        sent = datetime.fromisoformat(sent)
    return sent.timestamp() if isinstance(sent, datetime) else None
