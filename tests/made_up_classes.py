"""Made-up classes whose true results are known, handed in as each platform lays them out."""

import io
import json
import random
import unicodedata
import zipfile
from dataclasses import dataclass, field

from coursekit.course import in_order
from coursekit.tutor.lesson.starting import LESSON_TYPE
from coursekit.tutor.registry import exercises_of
from coursekit.tutor.report import SAVED_TYPE

FIRST = "Ann Bo Zoë José Sam Mary-Jane Łukasz Oğuz Priya Wei Kofi Mark Noor Ines Дима Siobhán"
LAST = "Lee Roy O'Neil Nguyễn Müller Okafor Smith-Jones Patel García Kim Haddad New Novák"
COPIES = ["{} (1)", "{}-Copy1", "{} - Kopie", "Copie de {}", "{} - copia", "{}_final", "{}-2"]
COPIES += ["{} - копия", "{} のコピー", "Kopie van {}", "{} copy 2", "{}_v2", "{} - 副本"]
WRAPPERS = ["", "Homework/", "9B/", "Mr Hill's lot/", "Autumn/Computing/", "export 2031-01-05/"]
TASKS = ["Clever trees", "Snip snip", "Half term project"]


@dataclass
class Pupil:
    name: str
    number: int
    results: dict[str, str] = field(default_factory=dict)


def saved_notebook(lesson, statuses, typed="", time="", label="", version=2, **more):
    record = {"version": 1, "lesson": lesson, "learner": typed}
    outputs = [{LESSON_TYPE: record}] if version == 2 else []
    for name, status in statuses.items():
        saved = {"version": version, "exercise": name, "status": status, "label": label}
        saved["mistake"] = {"mistake": "sign", "not yet": "not-started"}.get(status)
        if version == 2:
            saved |= {"lesson": lesson, "learner": typed, "time": time, **more}
        outputs.append({SAVED_TYPE: saved})
    return json.dumps({"cells": [{"outputs": [{"data": data}]} for data in outputs]})


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def squashed(name):
    return "".join(filter(str.isalpha, "".join(reversed(name.lower().split()))))


# Each is given a pupil, the task's number, the title, the title of a copy, and which go this is.
LAYOUTS = {
    "canvas": lambda p, task, title, copy, go: (
        f"{squashed(p.name)}{'_LATE' if go else ''}_{4400 + p.number}_"
        f"{90000 + 1000 * task + 100 * go + p.number}_{title}{'-1' if go else ''}"
    ),
    "moodle": lambda p, task, title, copy, go: (
        f"{p.name}_{5200 + 100 * task + p.number}_assignsubmission_file_/{copy}"
    ),
    "moodle by task": lambda p, task, title, copy, go: (
        f"CS-{TASKS[task]}-77{task}/{p.name}_{5200 + 100 * task + p.number}"
        f"_assignsubmission_file/{copy}"
    ),
    "teams": lambda p, task, title, copy, go: (
        f"Submitted files/{p.name}/{TASKS[task]}/Version {go + 1}/{title}"
    ),
    "classroom": lambda p, task, title, copy, go: f"{p.name} - {copy}",
    "name first": lambda p, task, title, copy, go: f"{p.name.replace(' ', '_')}_{copy}",
    "name last": lambda p, task, title, copy, go: f"{copy} - {p.name}",
    "name alone": lambda p, task, title, copy, go: f"Week {task}/{p.name}{' (1)' * go}",
    "folders": lambda p, task, title, copy, go: f"{p.name}/{copy}",
    "my-lessons": lambda p, task, title, copy, go: f"{p.name}/my-lessons/{copy}",
    "register": lambda p, task, title, copy, go: f"{p.number:02}/{copy}",
    "task, learner": lambda p, task, title, copy, go: f"{TASKS[task]}/{p.name}/{copy}",
    "learner, task": lambda p, task, title, copy, go: f"{p.name}/{TASKS[task]}/{copy}",
    "lesson numbers": lambda p, task, title, copy, go: f"{title[:2]}/{p.name} {copy}",
}


def made_up_class(seed, layout):
    """The pupils and their files. Each result's label is the number of the pupil who made it."""
    dice = random.Random(seed)
    names = [f"{first} {last}" for first in FIRST.split() for last in LAST.split()]
    pupils = [Pupil(name, n) for n, name in enumerate(dice.sample(names, dice.randint(6, 25)), 1)]
    if layout == "canvas" or layout == "register":
        pupils[1].name = pupils[0].name
    lessons = dice.sample(range(1, 12), dice.randint(1, 3))
    wrapper, files = dice.choice(WRAPPERS), {}
    for pupil in pupils:
        for task, lesson in enumerate(lessons):
            if task and dice.random() < 0.15:
                continue
            title = in_order()[lesson].stem
            version = 1
            friend = dice.choice(pupils).name
            typed = [pupil.name, pupil.name.lower(), pupil.name.split()[0], "", "xX_pro", friend]
            for go in range(dice.choice([1, 1, 2])):
                choices = ["passed", "mistake", "not yet"]
                version = 2 if go and version == 2 else dice.choice([1, 2, 2])
                statuses = {e.name: dice.choice(choices) for e in exercises_of(lesson)}
                pupil.results |= statuses
                copy = dice.choice(COPIES).format(title) if go else title
                path = wrapper + LAYOUTS[layout](pupil, task, title, copy, go) + ".ipynb"
                path = unicodedata.normalize(dice.choice(["NFC", "NFD"]), path)
                time, label = f"2031-01-0{go + 1}T10:00:00.000+00:00", str(pupil.number)
                files[path] = saved_notebook(
                    lesson, statuses, dice.choice(typed), time, label, version
                )
    for path in dice.sample(sorted(files), 2):
        folder, slash, name = path.rpartition("/")
        files[f"__MACOSX/{folder}{slash}._{name}"] = "\0"
        files[f"{folder}{slash}.ipynb_checkpoints/{name[:-6]}-checkpoint.ipynb"] = files[path]
    files[f"{wrapper}instructions.pdf"] = "%PDF"
    return pupils, dict(dice.sample(sorted(files.items()), len(files)))
