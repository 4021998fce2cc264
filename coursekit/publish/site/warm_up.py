"""The slow part of starting the browser's Python. web/snapshot.js keeps the memory that it leaves.

So nothing here may hold a JavaScript object, or depend on the course or on the learner.
"""

import sys
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any


async def _load_nothing(*_: Any) -> None:
    """The site has no packages to install, so the kernel is given stand-ins for its installers."""


sys.path.append("/packages.zip")
_stand_in: Any = ModuleType("piplite")
_stand_in.piplite, _stand_in.loadPackagesFromImports = SimpleNamespace(), _load_nothing
sys.modules.update({"piplite": _stand_in, "piplite.piplite": _stand_in, "pyodide_js": _stand_in})
import_module("pyodide_kernel")
del sys.modules["pyodide_js"]
for _name in ("anywidget", "graphviz", "tqdm", "zipfile", "difflib", "fractions", "statistics"):
    import_module(_name)
