"""Compiles what every lesson imports. A browser would otherwise do so on each visit.

This runs in Pyodide, while the site is built. The folders in /build become its archives.
"""

import sys
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from py_compile import PycInvalidationMode
from py_compile import compile as compile_file

COURSE = "/build/course/site-packages"
LIBRARY = next(path for path in sys.path if path.endswith(".zip"))


def precompile(source: Path, target: Path, name_in_browser: str) -> None:
    unchecked = PycInvalidationMode.UNCHECKED_HASH
    compile_file(str(source), str(target), name_in_browser, True, invalidation_mode=unchecked)


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path += ["/build/packages", COURSE]
    import_module("coursekit.publish.site.warm_up")
    for source in sorted(Path(COURSE).rglob("*.py")):
        name = str(source).removeprefix("/build/course")
        precompile(source, Path(cache_from_source(str(source))), name)
    import_module("coursekit.publish.site.in_browser")
    files = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}
    for archive, folder, in_browser in (
        (LIBRARY, "/build/library", LIBRARY),
        ("/build/packages", "/build/packages", "/packages.zip"),
    ):
        for inside in (file.removeprefix(archive) for file in files if file.startswith(archive)):
            source = Path(folder + inside)
            if source.suffix == ".py" and source.exists():
                precompile(source, source.with_suffix(".pyc"), in_browser + inside)
                source.unlink()


if __name__ == "__main__":
    main()
