"""The one table of which view shows which result.

A view imports the result that it shows. So the result asks for its view here, by name, and the
view is loaded only when it is wanted.
"""

from importlib import import_module
from typing import Any

VIEWS = {
    "Watched": "pictures.recorded.draw_search",
    "MatchboxPlayer": "playing.beads.draw_boxes",
    "Replay": "widgets.replay_view.ReplayView",
}


def view_of(result: Any, *options: Any) -> Any:
    """The picture or widget for a result."""
    kind = next(kind.__name__ for kind in type(result).__mro__ if kind.__name__ in VIEWS)
    module, _, name = VIEWS[kind].rpartition(".")
    return getattr(import_module(f"coursekit.views.{module}"), name)(result, *options)
