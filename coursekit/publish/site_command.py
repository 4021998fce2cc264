"""The command `site`."""

import argparse
from pathlib import Path

from coursekit.publish.site import building, previewing
from gamelib.inputs.typed import whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "It holds the learner's copies and no solutions. Building needs Node.js and a network."
    )
    parser.add_argument("--out", type=Path, default="site", metavar="FOLDER", help="default: site")
    parser.add_argument(
        "--preview", nargs="?", const="8000", metavar="PORT", help="then serve it to this machine"
    )


def run(asked: argparse.Namespace) -> None:
    folder = asked.out.expanduser()
    if asked.preview is None:
        return building.build_site(folder)
    port = whole_number(asked.preview, "The port", "--preview 8000", most=65535)
    building.build_site(folder)
    previewing.preview(folder, port)
