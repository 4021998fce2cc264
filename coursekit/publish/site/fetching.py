"""Fetches the other projects' code that the site runs on. Every file is pinned by its hash."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from gamelib.game import GameError

HERE = Path(__file__).resolve().parent
JUPYTERLITE = "0.8.8"  # the pages in `web` rely on this version's insides
NODE = 20
_NETWORK = (
    r"(?i)connection (broken|refused)|timed out|ProxyError|SSLError"
    r"|\bE(NOTFOUND|AI_AGAIN|CONN\w+|TIMEDOUT|NETUNREACH|NOTCACHED)\b"
)


def require_tools() -> None:
    """Stop, with the way out, unless all that a build needs is on this machine."""
    for name in ("jupyterlite-core", "jupyterlite-pyodide-kernel"):
        try:
            found = version(name)
        except PackageNotFoundError:
            found = None
        if found != JUPYTERLITE:
            raise GameError(
                f"Building the site needs {name} {JUPYTERLITE}. In the course's folder, run "
                '`python start.py site`, or first `python -m pip install ".[site]"`.'
            )
    node = shutil.which("node")
    release = re.match(r"v(\d+)", run("ask Node.js its version", node, "-v")) if node else None
    if not shutil.which("npm") or not release or int(release[1]) < NODE:
        raise GameError(
            f"Building the site needs Node.js {NODE} or newer, with npm, on the PATH. Learners do "
            "not need it. Install it from nodejs.org, or let GitHub build the site: see "
            "docs/site.md."
        )


def fetch_wheels(folder: Path) -> list[Path]:
    """The Python packages in wheels.txt."""
    command = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check"]
    command += ["--retries=2", "--no-deps", "--require-hashes", "--only-binary=:all:"]
    command += ["--platform=any", "--python-version=3.14"]
    run("fetch the Python packages", *command, "-r", HERE / "wheels.txt", "-d", folder)
    return sorted(folder.glob("*.whl"))


def fetch_modules(folder: Path) -> Path:
    """The npm packages in package-lock.json. None of their scripts is run."""
    for name in ("package.json", "package-lock.json"):
        shutil.copyfile(HERE / name, folder / name)
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"]
    run("fetch the npm packages", shutil.which("npm") or "npm", "ci", *options, cwd=folder)
    return folder / "node_modules"


def run(job: str, *command: str | Path, cwd: Path | None = None) -> str:
    """Run a program quietly, and return what it printed."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode == 0:
        return done.stdout
    said = (done.stdout + done.stderr).strip()
    reason = "The last lines say why."
    if re.search(_NETWORK, said):
        reason = "There is no network, or it is blocked: check the connection and run this again."
    last_lines = "\n".join(line[:300] for line in said.splitlines()[-12:])
    raise GameError(f"The build could not {job}. {reason}\n{last_lines}")
