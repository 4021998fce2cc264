"""Sorts files into learners. Where it cannot be sure, it keeps them apart and says so."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations

from coursekit.teacher.report.archives import File, Parts
from coursekit.teacher.report.name_matching import agree, alike, has_letters, key, same, within
from coursekit.teacher.report.owner_from_path import Clue, read_clues

_RENAME = "To settle it, put each learner's files in one folder with their full name."


@dataclass(eq=False)
class Learner:
    """One row of the report. With a class list, a learner may have no files."""

    name: str
    clues: list[Clue] = field(default_factory=list)
    doubtful: bool = False  # has no files, but another row may be theirs


def sort_out(files: list[File], listed: list[str]) -> tuple[list[Learner], list[str]]:
    """Everyone, each under a different name, and notes on what is doubtful."""
    clues = read_clues(files, listed)
    groups = {clue.group for clue in clues if clue.file.notebook}
    named: dict[tuple[Parts, str], list[Clue]] = defaultdict(list)
    for clue in clues:
        entries = _entries(clue.name, listed)
        if len(set(map(key, entries))) == 1:
            clue.name = entries[0]
        named[clue.group, key(clue.name)].append(clue)
    learners = [
        Learner(_name(share, listed, share == held), share)
        for held in named.values()
        if any(_is_work(clue, groups, listed) for clue in held)
        for share in _split(held, listed)
    ]
    notes = _copied(learners, listed) + _namesakes(learners)
    unlisted, absent = _against_list(learners, listed, notes)
    for one, other in combinations(learners, 2):
        if (one in unlisted and other in unlisted) and _may_be_one(one, other):
            notes.append(f"{one.name} and {other.name} may be one learner. {_RENAME}")
    _tell_apart(learners + absent)
    return sorted(learners + absent, key=lambda each: key(each.name)), notes


def _entries(name: str, listed: list[str]) -> list[str]:
    """The names on the class list that this one is a spelling of."""
    exact = [entry for entry in listed if key(entry) == key(name)]
    return exact or [entry for entry in listed if same(entry, name)]


def _is_work(clue: Clue, groups: set[Parts], listed: list[str]) -> bool:
    """A stray file, such as instructions.pdf, is named in the notes but is no learner."""
    if clue.file.notebook or ".ipynb" in clue.file.parts[-1].lower() or clue.name in listed:
        return True
    if clue.source == "folder":
        return clue.group in groups
    return clue.source != "typed" and (clue.source != "file" or clue.lesson is not None)


def _split(held: list[Clue], listed: list[str]) -> list[list[Clue]]:
    """Files under one name are several learners' at the first sign of it."""
    name = held[0].name
    if not name:
        return _by_unit(held)
    twice = len(_entries(name, listed)) > 1
    for one, other in combinations(held, 2):
        rivals = one.lesson == other.lesson and one.file.notebook and other.file.notebook
        if one.unit == other.unit:
            fuller = within(name, one.typed) and within(name, other.typed)
            if one.source == "file" and fuller and not alike(one.typed, other.typed):
                return _by_unit(held, by_file=True)  # both files say Sam: Sam Lee and Sam Roy
        elif one.source == other.source == "moodle":  # its numbers change between assignments
            twice |= one.lesson == other.lesson and _above(one) == _above(other)
        elif (
            one.source == other.source == "canvas"
            or (one.file.download and other.file.download)
            or rivals
        ):
            twice = True
    return _by_unit(held, len(_entries(name, listed)) > 1) if twice else [held]


def _above(clue: Clue) -> str:
    return clue.file.shown.split(f"_{clue.unit}_")[0].rpartition("/")[0]


def _by_unit(held: list[Clue], by_file: bool = False) -> list[list[Clue]]:
    shares: dict[str, list[Clue]] = defaultdict(list)
    for clue in held:
        unit = clue.unit
        if by_file and not unit and clue.source == "file":
            fuller = within(clue.name, clue.typed) and not same(clue.name, clue.typed)
            unit = key(clue.typed) if fuller else clue.file.shown
        shares[unit].append(clue)
    return list(shares.values())


def _name(held: list[Clue], listed: list[str], alone: bool) -> str:
    """The name outside the files. A typed one stands in for a number, or spells it better."""
    first = min(held, key=lambda clue: (clue.source == "typed", clue.name.isupper()))
    typed = sorted({clue.typed for clue in held} - {""}, key=lambda name: (-len(name), name))
    if not first.name:
        return f"(no name) {_place(first).removesuffix('.ipynb')}"
    if first.name in listed:
        return first.name
    if first.source == "canvas":
        return next((name for name in typed if same(name, first.name)), first.name)
    if typed and all(agree(name, typed[0]) for name in typed):
        entries = _entries(typed[0], listed)
        fuller = within(first.name, typed[0]) and (entries or not alone)
        if fuller or not has_letters(first.name):
            return entries[0] if len(entries) == 1 else typed[0]
    return first.name


def _place(clue: Clue) -> str:
    """Enough of a file's path to tell its owner from a namesake."""
    if clue.source in ("canvas", "moodle"):
        return "/".join([*clue.folders, clue.unit])
    if clue.source in ("folder", "teams"):
        return "/".join(clue.folders) or clue.name
    return "/".join(clue.file.download.parts) if clue.file.download else clue.file.shown


def _copied(learners: list[Learner], listed: list[str]) -> list[str]:
    """Notebooks whose typed name, or else whose file name, does not fit the learner."""
    notes = []
    for learner in learners:
        odd = [c for c in learner.clues if c.typed and not alike(c.typed, learner.name)]
        for typed, clue in {key(clue.typed): clue for clue in odd}.items():
            others = [each.name for each in learners] + listed
            copy = ", so it may be a copy" if any(within(typed, n) for n in others) else ""
            notes.append(
                f"{clue.file.shown}: counted for {learner.name}, but the name typed in it is "
                f"{clue.typed}{copy}."
            )
        for clue in learner.clues:
            if (
                clue.file.notebook
                and clue.label
                and not (clue.typed or agree(clue.label, learner.name))
            ):
                notes.append(f"{clue.file.shown}: counted for {learner.name}, by its folder.")
    return notes


def _namesakes(learners: list[Learner]) -> list[str]:
    places: dict[str, list[Learner]] = defaultdict(list)
    for learner in learners:
        places[key(learner.name)].append(learner)
    notes = [
        f"{len(rows)} rows have the name {rows[0].name}. They may be namesakes, a copy of a "
        f"friend's work, or one learner. {_RENAME}"
        for rows in places.values()
        if len(rows) > 1
    ]
    for learner in learners:
        if not learner.clues[0].name:
            notes.append(f"{_place(learner.clues[0])}: has no name, so it has a row of its own.")
    return notes


def _against_list(
    learners: list[Learner], listed: list[str], notes: list[str]
) -> tuple[list[Learner], list[Learner]]:
    """The rows that are not on the list, and new rows for those on it who have none."""
    unlisted = [each for each in learners if each.name not in listed]
    missing = Counter(listed) - Counter(each.name for each in learners)
    absent = [Learner(name) for name in missing.elements()]
    for learner in unlisted if listed else []:
        names = {learner.name, *(clue.typed for clue in learner.clues)} - {""}
        nameless = not (learner.clues[0].name and has_letters(learner.name))
        near = [entry for entry in dict.fromkeys(listed) if any(alike(n, entry) for n in names)]
        for other in absent:
            other.doubtful |= other.name in near or nameless
        maybe = f" Is it {' or '.join(near)}? {_RENAME}" if near else ""
        notes.append(f"{learner.name} is not on the class list.{maybe}")
    for name, count in Counter(listed).items():
        if count > 1:
            notes.append(f"{name} is on the class list {count} times. Check which row is whose.")
    return unlisted, absent


def _may_be_one(one: Learner, other: Learner) -> bool:
    first, second = one.clues[0], other.clues[0]
    if key(one.name) == key(other.name) or not (first.name and second.name):
        return False
    if first.source == second.source == "canvas":
        return False
    both = {clue.lesson for clue in one.clues} & {clue.lesson for clue in other.clues}
    return agree(one.name, other.name) or (not both and alike(one.name, other.name))


def _tell_apart(learners: list[Learner]) -> None:
    counts = Counter(key(learner.name) for learner in learners)
    taken: Counter[str] = Counter()
    for learner in learners:
        if counts[key(learner.name)] > 1:
            place = _place(learner.clues[0]) if learner.clues else "class list"
            learner.name += f" ({place})"
        taken[learner.name] += 1
        if taken[learner.name] > 1:
            learner.name += f" ({taken[learner.name]})"
