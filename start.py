"""Sets the course up in .venv, and starts it. It needs only Python, and no admin rights.

  python start.py [FOLDER] [JupyterLab options]   open the lessons
  python start.py worksheet ...                   make worksheets
  python start.py report ...                      show how a class is doing
  python start.py build [NN ...]                  remake the learner's copies of the lessons
  python start.py test [pytest options]           run every check

If a folder called wheels is beside this file, packages come from there, not the network.
"""

# This file keeps to old syntax, so that an old Python 3 gets as far as the message below.
import hashlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = str(VENV / "Scripts" / "python.exe" if os.name == "nt" else VENV / "bin" / "python")
NEEDED = (3, 11)


def main(arguments: "list[str]") -> int:
    if sys.version_info[:2] < NEEDED:
        sys.exit(
            "This course needs Python 3.11 or newer, and this is Python "
            + sys.version.split()[0]
            + ". Install a newer one from python.org, then run this again."
        )
    command = arguments[0] if arguments else ""
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    install("course", ["-r", "requirements.txt"])
    if command == "test":
        install("tests", ["-e", ".[test]"])
        return test(arguments[1:])
    if command not in ("start", "worksheet", "report", "build"):
        arguments = ["start"] + arguments
    if arguments[0] == "start" and (len(arguments) == 1 or arguments[1].startswith("-")):
        arguments.insert(1, str(HERE / "my-lessons"))  # the same folder wherever this is run from
    line = [PYTHON, "-m", "gamelib"] + arguments
    if os.name == "posix":
        sys.stdout.flush()
        os.execv(PYTHON, line)
    return subprocess.call(line)


def install(name: str, what: "list[str]") -> None:
    """Run pip, unless it has already finished with these very requirements in this place."""
    wanted = b"".join((HERE / file).read_bytes() for file in ("requirements.txt", "pyproject.toml"))
    fingerprint = hashlib.sha256(wanted + os.fsencode(str(HERE))).hexdigest()
    stamp = VENV / ("installed-" + name)
    if stamp.exists() and stamp.read_text() == fingerprint and works("-c", "import gamelib"):
        return
    print("Setting up the " + name + ". This takes a few minutes, the first time only.", flush=True)
    make_venv = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    if not works("-m", "pip", "--version") and subprocess.call(make_venv):
        sys.exit(
            "Python could not make the folder .venv. Move the course to a folder that you can "
            "write to. On Debian or Ubuntu, Python also needs the package python3-venv."
        )
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--retries", "2"]
    if (HERE / "wheels").is_dir():
        pip += ["--no-index", "--find-links", "wheels"]
    log = VENV / "install.log"
    with log.open("wb") as output:
        failed = subprocess.call(pip + what, cwd=str(HERE), stdout=output, stderr=output)
    if failed:
        sys.exit(
            "The packages could not be installed. Usually that means there is no network: check "
            "the connection and run this again. For a room with no internet, see "
            "docs/running-a-class.md. The details are in " + str(log)
        )
    stamp.write_text(fingerprint)


def works(*arguments: str) -> bool:
    """Whether the Python in .venv can do this."""
    try:
        quiet = subprocess.DEVNULL
        return not subprocess.call([PYTHON, "-I"] + list(arguments), stdout=quiet, stderr=quiet)
    except OSError:
        return False


def test(options: "list[str]") -> int:
    steps = [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["mypy"],
        ["pytest", "--nbval", "-n", "2", "--dist", "loadfile", "notebooks", "tests"] + options,
    ]
    for step in steps:
        print("==", " ".join(step), flush=True)
        if subprocess.call([PYTHON, "-m"] + step, cwd=str(HERE)):
            return 1
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
