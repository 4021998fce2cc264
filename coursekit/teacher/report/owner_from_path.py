"""What a file's place among the others says about whose it is."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from coursekit.progress import Lesson
from coursekit.teacher.report.archives import Download, File, Parts
from coursekit.teacher.report.name_matching import agree, has_letters, key, name_in, same, within

_CANVAS = re.compile(r"(.+?)(?:_late)?_(\d+)_(\d{3,})_.+", re.I)
_DATE = re.compile(r"20\d\d_?[01]\d[0-3]\d_")
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_.*")
_VERSION = re.compile(r"versi[oó]n (\d+)", re.I)
_CLASS = re.compile(r"(y|yr)?\d\d? ?[a-z]\d?|(class|period|year|form|group|set|grade)\b.*", re.I)
_MANY_FOLDERS = 4
_MOST_COPIES = 4  # of one lesson, in a folder that could be one learner's


@dataclass(eq=False)
class Clue:
    """Files with one `name` and `group` are one learner's, unless their `unit`s say otherwise."""

    file: File
    name: str = ""
    source: str = "file"  # of the name: or "canvas", "moodle", "teams", "folder", "typed"
    group: Parts = ()  # the folders round the learner, which may be a class
    unit: str = ""  # files that are sure to be one learner's share it
    typed: str = ""
    label: str = ""  # words in its path that could be a name, had its folder not been taken
    lesson: Lesson | None = None
    version: int = 0  # a platform's number, which rises with each resubmission
    folders: list[str] = field(default_factory=list)

    @property
    def path(self) -> Parts:
        return tuple(map(key, self.folders))


def read_clues(files: list[File], listed: list[str]) -> list[Clue]:
    """A name from a platform, a folder or a file's name beats a typed one, which copies keep."""
    known = {file.notebook.learner for file in files if file.notebook} | set(listed)
    known |= {file.download.learner for file in files if file.download}
    canvas = _canvas_parts(files)
    clues = [_clue(file, known, canvas) for file in files]
    by_hand = [clue for clue in clues if clue.source == "file"]
    _drop_lesson_numbers(by_hand)
    _drop_tasks(by_hand, known)
    inside: dict[Parts, list[Clue]] = defaultdict(list)
    for clue in by_hand:
        for depth in range(1, len(clue.folders) + 1):
            inside[clue.path[:depth]].append(clue)
    count = sum(bool(clue.file.notebook) for clue in clues)
    beside: dict[Parts, list[bool]] = defaultdict(list)
    for path, held in inside.items():
        beside[path[:-1]].append(all(c.path == path and not c.name for c in held))
    owned = {
        path: _owner(len(path), held, known, count, beside[path[:-1]])
        for path, held in inside.items()
    }
    for clue in by_hand:
        path = clue.group = clue.path
        sure = [n for n in range(1, len(path) + 1) if owned[path[:n]] == "sure"]
        if sure or owned.get(path):
            depth = sure[-1] if sure else len(path)
            clue.label = " ".join([*clue.folders[depth:], clue.name]).strip()
            clue.name, clue.source, clue.unit = clue.folders[depth - 1], "folder", ""
            clue.group = path[: depth - 1]
        elif not clue.name:
            clue.name, clue.source = clue.typed, "typed"
            clue.unit = clue.unit or clue.file.shown
    _join_assignments(clues)
    return clues


def _clue(file: File, known: set[str], canvas: set[str]) -> Clue:
    clue = Clue(file)
    if file.notebook:
        clue.typed, clue.lesson = file.notebook.learner, file.notebook.lesson
    parts = file.download.parts if file.download else file.parts
    folders = [re.sub(r"\.zip$", "", part, flags=re.I) for part in parts]
    last = folders.pop() if folders else ""
    if not file.download:
        last = re.sub(r"(\.ipynb.*|\.[a-z]{2,5})$", "", parts[-1], flags=re.I)
    clue.name, titled = name_in(last, clue.lesson)
    if file.download:
        _name_download(clue, file.download, last, known)
        around = name_in(folders[-1])[0] if folders and parts[-2].lower().endswith(".zip") else ""
        if agree(around, name_in(last)[0]):  # it was unzipped, and zipped again
            folders.pop()
    elif (first := clue.name.split(" - ")[0]) in known:
        clue.name = first
    if clue.lesson is None:
        clue.lesson = titled
    versions = [int(found[1]) for part in folders if (found := _VERSION.fullmatch(part))]
    clue.version = max(versions, default=0)
    names = [*folders, last]
    for depth, part in enumerate(names):
        clue.group = clue.path
        if found := _MOODLE.fullmatch(part):
            clue.name, clue.source, clue.unit = found[1], "moodle", found[2]
        elif canvas.intersection(parts[depth : depth + 1]) and (
            found := _CANVAS.fullmatch(parts[depth])
        ):
            clue.name, clue.source, clue.unit = found[1], "canvas", found[2]
            clue.group, clue.version = (), int(found[3])
        elif (
            versions and depth and re.fullmatch("(submitted|working) files", key(names[depth - 1]))
        ):
            clue.name, clue.source, clue.unit = part, "teams", ""
        if clue.source != "file":
            break
        if depth < len(folders) and (name := name_in(part)[0]):
            # Two folders, Sam and Sam (1), may well be two learners.
            if (again := re.search(r"\(\d+\)$", parts[depth])) and not name.endswith(again[0]):
                name = f"{name} {again[0]}"
            if clue.path[-1:] != (key(name),):
                clue.folders.append(name)
    return clue


def _name_download(clue: Clue, download: Download, called: str, known: set[str]) -> None:
    """A download is named after its learner. If it has been renamed, it may be someone else's."""
    label = name_in(called)[0]
    clue.typed, clue.name = download.learner, called.rpartition(" - ")[0]
    if not clue.name and not agree(label, clue.typed) and any(same(label, n) for n in known):
        clue.name = label
    if same(clue.name, clue.typed) or not name_in(clue.name)[0]:
        clue.name = ""
    clue.unit = f"{download.key} {'' if agree(label, clue.typed) else key(label)}"


def _canvas_parts(files: list[File]) -> set[str]:
    """The names that Canvas gave. Homework_2031_0105_Ann only looks like one."""
    found = {
        part: match.groups()
        for file in files
        for part in file.parts
        if (match := _CANVAS.fullmatch(part))
        and name_in(match[1])[0]
        and not _DATE.match(part, match.start(2))
    }
    one_for_all = len(set(found.values())) == 1 and all(
        found.keys() & f.parts for f in files if f.notebook
    )
    return set() if one_for_all and sum(bool(f.notebook) for f in files) > 1 else set(found)


def _drop_lesson_numbers(clues: list[Clue]) -> None:
    """Folders 07 and 08 are not on a register if each holds just that lesson."""
    numbered = [(c, name) for c in clues for name in c.folders if name.isdecimal()]
    wrong = {
        c.path[: c.folders.index(name)]
        for c, name in numbered
        if c.lesson is not None and c.lesson != int(name)
    }
    for clue, name in numbered:
        if clue.path[: clue.folders.index(name)] not in wrong and clue.lesson is not None:
            clue.folders.remove(name)


def _drop_tasks(clues: list[Clue], known: set[str]) -> None:
    """In Ann/Trees and Bo/Trees, the inner folder names a task."""
    deep = [clue for clue in clues if len(clue.folders) > 1]
    children: dict[Parts, dict[str, set[Lesson | None]]] = defaultdict(lambda: defaultdict(set))
    for clue in deep:
        children[clue.path[:-1]][clue.path[-1]].add(clue.lesson)
    seen = Counter(name for held in children.values() for name in held)
    people = {n for n in seen if not has_letters(n) or any(within(n, each) for each in known)}
    for clue in deep:
        held = children[clue.path[:-1]]
        lessons = [lesson for each in held.values() for lesson in each]
        counts = [seen[name] for name in held]
        repeated = people.isdisjoint(held) and (min(counts) > 1 or max(counts) > 2)
        if repeated and len(lessons) == len(set(lessons)) and not _CLASS.fullmatch(clue.path[-2]):
            clue.folders.pop()


def _owner(depth: int, held: list[Clue], known: set[str], count: int, beside: list[bool]) -> str:
    """Whether a folder is one learner's: "sure", "likely", or "" if it may be shared.

    `beside` says, of each folder at its level, whether it holds only lessons that are not renamed.
    """
    folder = held[0].folders[depth - 1]
    work = [clue for clue in held if clue.file.notebook]
    here = [clue for clue in work if len(clue.folders) == depth]
    below = {clue.path[depth] for clue in work if len(clue.folders) > depth}
    labels = {key(clue.name) for clue in here if clue.name and not agree(clue.name, folder)}
    people = {label for label in labels | below if any(within(label, name) for name in known)}
    if _CLASS.fullmatch(folder) or len(people) > 1 or len(below) > 1:
        return ""
    if any(same(folder, name) for name in known) or any(agree(folder, c.typed) for c in here):
        return "sure"
    odd = labels | below
    if any(beside) and 0 < len(odd) < _MOST_COPIES and not people and any(not c.name for c in here):
        return "sure"  # laid out like its neighbour, but for a copy or two
    if len(labels) > 1 or (people and all(clue.name for clue in here)):
        return ""
    for one in here:
        rivals = [c for c in here if c.lesson == one.lesson or (c.unit and one.unit)]
        others = {key(c.typed) for c in rivals if c.typed and not agree(c.typed, one.typed)}
        # Among many such folders, one stray name is more likely a friend's copy.
        if one.typed and len(others) > (1 if len(beside) >= _MANY_FOLDERS else 0):
            return ""
    if len(work) == count:  # it holds everything, so it may only be wrapping
        copies = max(Counter(clue.lesson for clue in here).values(), default=0)
        if copies > _MOST_COPIES or all(clue.name or clue.typed for clue in here):
            return ""
    return "likely"


def _join_assignments(clues: list[Clue]) -> None:
    """Two folders with mostly the same names, and different lessons, hold the same class."""
    names: dict[Parts, set[str]] = defaultdict(set)
    lessons: dict[Parts, Counter[Lesson | None]] = defaultdict(Counter)
    for clue in clues:
        names[clue.group] |= {key(name) for name in (clue.name, clue.typed) if has_letters(name)}
        lessons[clue.group][clue.lesson] += 1
    joined: dict[Parts, Parts] = {}
    for group in sorted(names):
        for other in joined:
            common = len(names[group] & names[other])
            mostly = common > max(1, min(len(names[group]), len(names[other])) / 2)
            apart = lessons[group].most_common(1)[0][0] != lessons[other].most_common(1)[0][0]
            if mostly and apart and _classes(group) == _classes(other):
                joined[group] = joined[other]
                break
        joined.setdefault(group, group)
    for clue in clues:
        clue.group = joined[clue.group]


def _classes(group: Parts) -> list[str]:
    return [name for name in group if _CLASS.fullmatch(name)]
