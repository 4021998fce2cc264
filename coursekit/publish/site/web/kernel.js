// JupyterLite's worker loads this in place of Pyodide. It gives back a Pyodide with the course in it.
import { ROOT, catalogue, fetchOrFail } from "./catalogue.js";
import { mirror } from "./drive.js";
import { sandboxes } from "./sandbox.js";
import { bytesOf, read } from "./store.js";

const DRIVE = "/drive";

export async function loadPyodide({ stdout, stderr }) {
  try {
    const pyodide = await start({ stdout, stderr });
    tell("ready");
    return pyodide;
  } catch (error) {
    tell("failed");
    throw error;
  }
}

// lesson.js listens.
const tell = (news) => self.postMessage({ courseNews: news });

async function start(options) {
  const { runtime } = await catalogue();
  const address = (name) => new URL(`runtime/${name}?v=${runtime[name]}`, ROOT).href;
  const bytes = async (name) => new Uint8Array(await (await fetchOrFail(address(name))).arrayBuffer());
  const indexURL = new URL("runtime/", ROOT).href;
  const [pyodide, viz, packages, course, notebook] = await Promise.all([
    import(address("pyodide.mjs")).then((module) =>
      module.loadPyodide({ ...options, indexURL, stdLibURL: address("library.zip") }),
    ),
    import(address("viz.js")).then((module) => module.instance()),
    bytes("packages.zip"),
    bytes("course.zip"),
    read(self.name), // lesson.js names the worker after its notebook
  ]);
  const { FS } = pyodide;
  FS.writeFile("/packages.zip", packages);
  pyodide.unpackArchive(course, "zip", { extractDir: "/" });
  pyodide.registerJsModule("viz_js", { to_svg: (dot) => viz.render(dot, { format: "svg" }).output ?? "" });
  const parts = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "library.zip", "course.zip"];
  const fetchParts = async () => Object.fromEntries(await Promise.all(parts.map(async (name) => [name, await bytes(name)])));
  pyodide.registerJsModule("sandbox_js", sandboxes(fetchParts));

  const page = `${DRIVE}/${self.name}`;
  FS.mkdirTree(page.slice(0, page.lastIndexOf("/")));
  if (notebook) FS.writeFile(page, bytesOf(notebook));
  // JupyterLite's own drive needs a service worker. Plain http and a forced reload have none.
  FS.mount = () => {};
  const synchronise = mirror(FS, DRIVE, tell);
  self.addEventListener("message", () => setTimeout(synchronise)); // a click on a widget, say

  pyodide.runPython("import sys; sys.path += ['/packages.zip', '/site-packages']");
  pyodide.pyimport("coursekit.publish.site.in_browser").set_up(page, synchronise);
  Object.defineProperty(pyodide._api, "on_fatal", { get: () => () => tell("crashed"), set() {} });
  return pyodide;
}
