// Runs precompile.py in the same Python that the browser will have.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", resolve("python"));
pyodide.runPython(readFileSync("precompile.py", "utf8"));
