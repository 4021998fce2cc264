"""What the course adds to a Jupyter server. The settings in the folder `jupyter` turn it on."""

import json
import os
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from tornado import web

from coursekit import progress
from coursekit.course import course_folder, in_order, read_lesson
from coursekit.publish.learner_folders import add_learner, first_folder, has_work, learner_folders
from coursekit.publish.stills import keep_stills
from coursekit.tutor.standing import credits
from gamelib.game import GameError

SETTINGS = Path(__file__).resolve().with_name("jupyter")


class LessonHandler(APIHandler):
    """Answers labextensions/course-page/lab.js about one notebook, and whose it is."""

    auth_resource = "contents"

    @web.authenticated
    @authorized
    def post(self) -> None:
        asked = self.get_json_body() or {}
        root = Path(self.contents_manager.root_dir)
        notebook = Path(os.path.normpath(root / str(asked.get("path"))))
        if not notebook.is_relative_to(root) or not notebook.is_file():
            raise web.HTTPError(404, "There is no such notebook. Save it, and try again.")
        try:
            self.finish(json.dumps(_answer(asked, notebook, root)))
        except (GameError, OSError) as error:
            raise web.HTTPError(400, "%s", error) from None


def _answer(asked: dict[str, Any], notebook: Path, root: Path) -> dict[str, Any]:
    lesson, top = read_lesson(asked.get("lesson")), progress.top_folder(notebook.parent)
    page, first = in_order().get(lesson), first_folder(top, root)

    def same_lesson_in(folder: Path) -> str:
        return (folder / (page or in_order()[0])).relative_to(root).as_posix()

    if asked.get("add"):
        return {"path": same_lesson_in(add_learner(first, str(asked["add"])))}
    if asked.get("rename"):
        progress.correct_name(top, str(asked["rename"]))
    others = [each for each in learner_folders(first) if each != top]
    answer = {
        "name": progress.name_in(top),
        "asksName": not progress.name_in(top) and not progress.is_off(),
        "folder": str(top),
        "hasWork": has_work(top),
        "others": [{"name": progress.name_in(f), "path": same_lesson_in(f)} for f in others],
        "records": progress.stored(lesson, top).get("exercises", {}),
    }
    if asked.get("originals"):
        cells = json.loads((course_folder() / page).read_bytes())["cells"] if page else []
        answer |= {"originals": cells, "credits": credits(lesson)}
    return answer


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: Any) -> None:
    """JupyterLab looks for extensions in each folder of this path, when it loads after us."""
    folders = [str(SETTINGS), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))


def _load_jupyter_server_extension(server: Any) -> None:
    def before_saving(model: dict[str, Any], path: str, **_: Any) -> None:
        if model.get("type") == "notebook":
            keep_stills(model["content"], Path(server.root_dir, path.strip("/")).parent)

    server.contents_manager.register_pre_save_hook(before_saving)
    server.web_app.add_handlers(".*$", [(f"{server.base_url}course/lesson", LessonHandler)])
    os.environ["PYTHONSTARTUP"] = str(SETTINGS / "kernel_startup.py")
    os.environ["COURSE_PLACE"] = "lab"
