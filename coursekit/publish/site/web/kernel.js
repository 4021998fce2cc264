// JupyterLite's worker loads this in place of Pyodide. It gives back a Pyodide with the course in it.
import { folders } from "./built.js";
import { avoidWasmGc, limitStack } from "./devices.js";
import { mirror } from "./drive.js";
import { HERE, ROOT, fetchOrFail } from "./places.js";
import { sandboxes } from "./sandbox.js";
import { warmPython } from "./snapshot.js";
import { bytesOf, storeOf } from "./store.js";

const DRIVE = "/drive";
const RUNTIME = new URL(folders.runtime, ROOT);
const { database, path, isIpad } = JSON.parse(self.name); // python.js sets these, and listens
const tell = (news) => self.postMessage({ courseNews: news });
const addressOf = (name) => new URL(name, name === "course.zip" ? HERE : RUNTIME).href;
const bytes = async (name) => new Uint8Array(await (await fetchOrFail(addressOf(name))).arrayBuffer());

// Pyodide only logs a failure to load its WebAssembly, and then waits for ever. It also insists
// on a content type that some servers do not send.
const wasmFailure = new Promise((_, reject) => {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (fetching, imports) => {
    try {
      const response = await fetching;
      const headers = { "Content-Type": "application/wasm" };
      const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
      return await instantiate(isTyped ? response : new Response(response.body, { headers }), imports);
    } catch (error) {
      tell("blocked");
      reject(error);
      throw error;
    }
  };
});

async function start() {
  if (isIpad) avoidWasmGc();
  const store = storeOf(database);
  const [pyodide, course, notebook, viz] = await Promise.all([
    warmPython(RUNTIME, bytes("packages.zip")),
    bytes("course.zip"),
    store.read(path),
    import(addressOf("viz.js")).then((module) => module.instance()),
  ]);
  const { FS } = pyodide;
  pyodide.unpackArchive(course, "zip", { extractDir: "/" });
  pyodide.registerJsModule("viz_js", { to_svg: (dot) => viz.render(dot, { format: "svg" }).output ?? "" });
  const parts = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "library.zip", "course.zip"];
  const fetchParts = async () => Object.fromEntries(await Promise.all(parts.map(async (name) => [name, await bytes(name)])));
  pyodide.registerJsModule("sandbox_js", sandboxes(fetchParts, isIpad));

  const page = `${DRIVE}/${path}`;
  FS.mkdirTree(page.slice(0, page.lastIndexOf("/")));
  if (notebook) FS.writeFile(page, bytesOf(notebook));
  // JupyterLite's own drive needs a service worker. Plain http and a forced reload have none.
  FS.mount = () => {};
  const synchronise = mirror(FS, DRIVE, store, tell);
  self.addEventListener("message", () => setTimeout(synchronise)); // a click on a widget, say

  pyodide.runPython("import sys; sys.path.append('/site-packages')");
  pyodide.pyimport("coursekit.publish.site.in_browser").set_up(page, synchronise, () => limitStack(pyodide));
  Object.defineProperty(pyodide._api, "on_fatal", { get: () => () => tell("crashed"), set() {} });
  return pyodide;
}

export const started = Promise.race([start(), wasmFailure]);
export const loadPyodide = () => started;
started.then(
  () => tell("ready"),
  () => tell("failed"),
);
