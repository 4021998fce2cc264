"""predict: a question to answer before the lesson shows you, with a reply to every choice."""

from typing import TYPE_CHECKING

from coursekit.tutor.registry import find_question

if TYPE_CHECKING:
    from coursekit.views.widgets.questions import Prediction


def predict(name: str) -> "Prediction":
    """Show one of the course's questions."""
    from coursekit.views.widgets.questions import Prediction

    asked = find_question(name)
    return Prediction(asked.name, asked.text, asked.replies, asked.right)
