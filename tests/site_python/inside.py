"""The half that runs in Pyodide."""

import os

import pytest

IMPOSSIBLE = ("emscripten does not support processes", "can't start new thread")


class AsOnTheSite:
    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        """A test that needs a process or a thread skips."""
        try:
            return (yield)
        except (OSError, RuntimeError) as error:
            if any(words in str(error) for words in IMPOSSIBLE):
                pytest.skip(str(error))
            raise


def main(options):
    os.chdir("/course")
    quiet = ["-q", "--tb=short", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    return int(pytest.main([*quiet, *options], [AsOnTheSite()]))
