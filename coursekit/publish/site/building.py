"""Puts the site together: JupyterLite, Python, the course, and the pages round them."""

import io
import json
import os
import shutil
import sys
import tempfile
import zipfile
from html import escape
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath

from coursekit.course import PACKAGE, course_folder
from coursekit.publish.extension import SETTINGS
from coursekit.publish.site import contents
from coursekit.publish.site.fetching import HERE, fetch_modules, fetch_wheels, require_tools, run
from gamelib.game import GameError

_CATALOGUE = "course/catalogue.json"
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
# IPython needs these. Those for hundreds of other languages would add a megabyte to each visit.
_LEXERS = ("__init__", "_mapping", "python")
_EXTENSIONS = ("jupyterlab_widgets", "anywidget")  # the wheels that have a half for the page
_MODULES = {
    **{f"pyodide/{name}": name for name in _PYODIDE},
    "@viz-js/viz/dist/viz.js": "viz.js",
    "jszip/dist/jszip.min.js": "jszip.js",
}


def build_site(out: Path) -> None:
    """Build the site, and only then put it in the folder. Other files there are left alone."""
    _require_free(out)
    files = contents.published()
    catalogue = contents.catalogue(files)
    require_tools()
    for name in contents.unbuilt():
        print(f"{name} is left out: it has no learner's copy. Run `python start.py build`.")
    with tempfile.TemporaryDirectory() as scratch:
        work, site = Path(scratch), Path(scratch, "site")
        print("Fetching Python and Graphviz for the browser.", flush=True)
        wheels, modules = fetch_wheels(work / "wheels"), fetch_modules(work)
        print("Building the site.", flush=True)
        _add_jupyterlite(site, work, [each for each in wheels if each.name.startswith(_EXTENSIONS)])
        _add_pages(site, files)
        runtime = site / "runtime"
        runtime.mkdir()
        for source, name in _MODULES.items():
            shutil.copyfile(modules / source, runtime / name)
        lock = json.loads((modules / "pyodide" / "pyodide-lock.json").read_bytes())
        (runtime / "pyodide-lock.json").write_text(json.dumps({**lock, "packages": {}}))
        _add_python(runtime, work, wheels, files)
        # A browser keeps these files, and fetches one again only when its hash changes.
        catalogue["runtime"] = {
            path.name: contents.short_hash(path.read_bytes()) for path in sorted(runtime.iterdir())
        }
        (site / _CATALOGUE).write_text(json.dumps(catalogue), encoding="utf-8")
        _install(site, out)
    print(f"The site is in {out.resolve()}, with {len(catalogue['pages'])} notebooks.")


def _require_free(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise GameError(f"{out} is a file. Give --out the name of a folder.")
    if any(out.resolve().is_relative_to(own) for own in (PACKAGE, course_folder())):
        raise GameError(f"{out} is among the course's own files. Give --out another folder.")
    in_use = out.exists() and any(not path.name.startswith(".") for path in out.iterdir())
    if in_use and not (out / _CATALOGUE).exists():
        raise GameError(
            f"{out} already holds other files, so it was left alone. Give --out a new or empty "
            "folder, or one that holds an earlier build of the site."
        )


def _kernel_extension() -> Path:
    kernel = distribution("jupyterlite-pyodide-kernel")
    manifest = next(file for file in kernel.files or () if file.name == "install.json")
    return Path(str(manifest.locate())).resolve().parent


def _add_jupyterlite(site: Path, work: Path, extensions: list[Path]) -> None:
    lite = work / "lite"
    lite.mkdir()
    shutil.copyfile(HERE / "jupyter-lite.json", lite / "jupyter-lite.json")
    options = {
        "apps": ["notebooks"],
        "federated_extensions": [str(_kernel_extension()), *map(str, extensions)],
        "ignore_sys_prefix": True,  # whatever else is installed here stays out
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(site),
    }
    (lite / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    run("make JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", cwd=lite)


def _add_pages(site: Path, files: dict[str, bytes]) -> None:
    import mistune

    web = site / "course"
    shutil.copytree(HERE / "web", web)
    shutil.copyfile(SETTINGS / "custom.css", web / "custom.css")
    (web / "front.html").replace(site / "index.html")
    (web / "lesson.html").replace(site / "notebooks" / "index.html")
    reading = (web / "reading.html").read_text(encoding="utf-8")
    (web / "reading.html").unlink()
    for name, data in files.items():
        _write(site / "files" / name, data)
        if name.endswith(".md"):
            page = reading.replace("{root}", "../" * (name.count("/") + 1))
            page = page.replace("{title}", escape(PurePosixPath(name).stem.capitalize()))
            page = page.replace("{text}", str(mistune.html(data.decode("utf-8-sig", "replace"))))
            _write(site / "files" / f"{name}.html", page.encode())
    (site / ".nojekyll").touch()


def _add_python(runtime: Path, work: Path, wheels: list[Path], files: dict[str, bytes]) -> None:
    """Make three archives: the standard library, the other packages, and the course."""
    kernel = sorted(_kernel_extension().glob("static/pypi/*.whl"))
    for wheel in wheels + [each for each in kernel if "widgetsnbextension" not in each.name]:
        shutil.unpack_archive(wheel, work / "python" / "packages", "zip")
    for half in ("*.data", "*/labextension", "*/nbextension"):  # only the page needs these
        for folder in list((work / "python" / "packages").glob(half)):
            shutil.rmtree(folder)
    for lexer in (work / "python" / "packages" / "pygments" / "lexers").glob("*.py"):
        if lexer.stem not in _LEXERS:
            lexer.unlink()
    course = work / "python" / "course"
    for path in (*PACKAGE.rglob("*"), *PACKAGE.with_name("gamelib").rglob("*")):
        inside = path.relative_to(PACKAGE.parent)
        unwanted = {"__pycache__", "lessons", "web"} & set(inside.parts)
        if path.is_file() and not unwanted:
            _write(course / "site-packages" / inside, path.read_bytes())
    for name, data in {**files, **contents.checks()}.items():
        if name.endswith(".ipynb") or name.startswith("checks/"):
            _write(course / "site-packages" / "coursekit" / "lessons" / name, data)
        else:  # a cell may import it or open it
            _write(course / "drive" / name, data)
    library = work / "node_modules" / "pyodide" / "python_stdlib.zip"
    shutil.unpack_archive(library, work / "python" / "library")
    for name in ("precompile.mjs", "precompile.py"):
        shutil.copyfile(HERE / name, work / name)
    run("compile Python for the browser", "node", "precompile.mjs", cwd=work)
    for part in ("library", "packages", "course"):
        (runtime / f"{part}.zip").write_bytes(_zipped(work / "python" / part))


def _zipped(folder: Path) -> bytes:
    """The same files always give the same bytes, since no times are kept."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _install(site: Path, out: Path) -> None:
    _write(out / _CATALOGUE, b"{}")  # first, so that a copy that breaks off can be built over
    for part in site.iterdir():
        if part.is_dir() and part.name != "course" and (out / part.name).is_dir():
            shutil.rmtree(out / part.name)
    for place, _, names in os.walk(site):
        for path in (Path(place, name) for name in names):
            _write(out / path.relative_to(site), path.read_bytes())
