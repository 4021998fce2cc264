from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[1]
