"""A finished game on a board. The page holds every move, so stepping needs no kernel."""

from coursekit.views.pictures.trees import draw_state
from coursekit.views.playing.replays import Replay
from coursekit.views.widgets.live import Live


class ReplayView(Live):
    """What `.replay()` gives."""

    script = "replay_view.js"

    def __init__(self, game: Replay) -> None:
        super().__init__()
        self.view = game.data()
        self.summary, self.still = str(game), draw_state(game.game, game.states[-1]).image()
