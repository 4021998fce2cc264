"""Finds the answers that an author has marked in a cell, and refuses marks that are unclear."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from gamelib.game import GameError

_MARKER = re.compile(r"\s*#[#\s]*(begin|end)[\s_-]*solution[#\s]*", re.I)
_GIVEN = re.compile(r"\s*#[#\s]*learners\s*see\s*:\s?(?: (?=\S))?(.*)", re.I)
_SURELY_MEANT = re.compile(r"(#|BEGIN|END)[\W_]*SOLUTION|^\W*(?i:learners see\s*:)")


class MarkerError(GameError):
    """A fault in one cell. `line` counts from 1."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


@dataclass
class MarkedAnswer:
    """One answer. `begin` and `end` are the numbers of its markers' lines, counting from 1."""

    begin: int
    end: int = 0
    answer: list[str] = field(default_factory=list)
    given: list[tuple[str, str]] = field(default_factory=list)  # "Learners see": indent, text


def lines_of(source: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", source)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def find_blocks(source: str) -> list[MarkedAnswer]:
    """Every marked answer in a cell, in order."""
    blocks: list[MarkedAnswer] = []
    block = None
    for number, line in enumerate(lines_of(source), 1):
        marker, given = _MARKER.fullmatch(line), _GIVEN.fullmatch(line)
        if marker and marker[1].lower() == "begin":
            if block:
                raise MarkerError(
                    number,
                    f"the answer that begins on line {block.begin} has not ended. "
                    "Put ### END SOLUTION after it.",
                )
            block = MarkedAnswer(number)
        elif marker:
            if not block:
                raise MarkerError(number, "no answer has begun. Put ### BEGIN SOLUTION before it.")
            block.end = number
            blocks.append(block)
            block = None
        elif given:
            if not block:
                raise MarkerError(
                    number, "move this line between ### BEGIN SOLUTION and ### END SOLUTION."
                )
            block.given.append((indent_of(line), given[1].rstrip()))
        elif _is_near_miss(line):
            raise MarkerError(
                number,
                f"{line.strip()!r} is nearly a marker. Reword it, or write ### BEGIN SOLUTION, "
                "### END SOLUTION or # Learners see: on a line of its own.",
            )
        elif block:
            block.answer.append(line)
    if block:
        raise MarkerError(block.begin, "this answer never ends. Put ### END SOLUTION after it.")
    return blocks


def _is_near_miss(line: str) -> bool:
    """Whether a comment starts like a marker, or the whole line looks like one."""
    phrases = [_words(comment)[:2] for comment in line.split("#")[1:]]
    if not re.search(r"[=(\[,]", line):  # `end = solution` is just code
        phrases.append(_words(line))
    return bool(_SURELY_MEANT.search(line)) or any(map(_sounds_like_a_marker, phrases))


def _sounds_like_a_marker(words: list[str]) -> bool:
    if get_close_matches("".join(words), ["beginsolution", "startsolution"], cutoff=0.9):
        return True
    if len(words) != 2:
        return False
    if _like(words[0], "learners", "students") and words[1] in ("see", "sees"):
        return True
    return any(
        _like(edge, "begin", "start", "end", "stop")
        and (_like(noun, "solution") or noun in ("answer", "answers"))
        for edge, noun in (words, words[::-1])
    )


def _words(text: str) -> list[str]:
    words = re.findall("[a-z]+", text.lower().replace("'", ""))
    return [word for word in words if word != "of"]


def _like(word: str, *meant: str) -> bool:
    return bool(get_close_matches(word, meant, cutoff=0.8))
