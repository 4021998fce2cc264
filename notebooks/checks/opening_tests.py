"""The test that opens each warm-up, for those who may know its topic already."""

from gamelib.exercises import Report, answer, exercise, words

_GO_ON = "That is fine, because this page teaches it all. Go on down the page."


def opening_test(name, right, onward, hint, working):
    """It counts as a stretch, so that a beginner who leaves it out can still finish the page."""
    by_hand = answer(right, f"You know this already, so you can go to {onward}.", "")

    def judge(given):
        report = by_hand(given)
        is_spaced_out = len(str(given).split()) > len(str(right).split())
        if report.passed and not is_spaced_out:
            return report
        return Report(
            "wrong-value", "not this time", f"You answered `{words.value(given)}`.", _GO_ON
        )

    hints = ["You do not need to pass this now. Go on down the page, and try again after.", hint]
    exercise(name, judge, stretch=True, hints=hints, explanation=working)
