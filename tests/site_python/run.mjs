// Runs pytest in Pyodide. The arguments are the course's folder, and then pytest's own.
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const [course, ...options] = process.argv.slice(2);
const pyodide = await loadPyodide({ args: ["-B"] });
pyodide.mountNodeFS("/course", course);
pyodide.mountNodeFS("/site-packages", resolve("packages"));
pyodide.runPython('import sys; sys.path += ["/course", "/site-packages"]');
process.exitCode = pyodide.pyimport("tests.site_python.inside").main(options);
