"""how_to_stop: what lesson 00 says about stopping, which depends on where the learner is."""

import os

from coursekit.course import place
from coursekit.display import BLUE, Block, Shown, panel, paragraph

_CELL = {
    "site": "To stop a cell, press ■ Stop at the top, then Restart Python. Your typing is kept.",
    "lab": "To stop a cell, press ■ Stop at the top. Your typing is kept.",
    "": "To stop a cell, press the square ■ button at the top. Your typing is kept.",
}
_TODAY = {
    "site": (
        "Your work saves itself, but only in this browser. Press Download my work before you "
        "leave. Keep that file, or hand it in."
    ),
    "lab": "Your work saves itself every 20 seconds. Press Ctrl + S (or Cmd + S) as you leave.",
    "": "Before you leave, save with Ctrl + S (or Cmd + S).",
}
_BINDER = (
    "This is Binder. It keeps nothing, and it stops after ten minutes with no work. Press "
    "Download this lesson before you pause. Next time, drag that file into the list on the left."
)
_CARRY_ON = "When you come back, press Carry on. It takes you to your next exercise."
_UNDO = "If you delete something by mistake, press Ctrl + Z (or Cmd + Z) in that cell."
_RUN_ABOVE = (
    "When you come back, Python has forgotten your cells. Click on the cell where you want to "
    "go on, and run all the cells above it."
)


def how_to_stop() -> Shown:
    """How to stop a cell, how to stop for today, and how to come back, where this is running."""
    here = place()
    today = _BINDER if here and "BINDER_REPO_URL" in os.environ else _TODAY[here]
    lines = [_CELL[here], _UNDO, today, _CARRY_ON if here else _RUN_ABOVE]
    return Block(panel(BLUE, "".join(map(paragraph, lines))), "\n".join(lines))
