import pytest

from gamelib import limits


@pytest.fixture
def verdicts_only(monkeypatch):
    """For a test that reads no reply. The search for a mend never changes whether one passes."""
    monkeypatch.setattr(limits, "REPAIR_SECONDS", 0)
