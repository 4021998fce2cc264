// Starts Python with IPython and the widgets imported. That takes seconds, so the first start
// keeps a copy of Python's memory, and later ones begin from it.
import { HERE, ROOT, fetchOrFail } from "./places.js";

const CACHE = `game-tree-course python ${ROOT.pathname}`;
const ROOM = 500_000_000; // bytes that must be free, so that a learner's work is never crowded out

// `runtime` is the folder of Pyodide's files. `packages` is a promise of packages.zip.
export async function warmPython(runtime, packages) {
  const scripts = Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(new URL(name, runtime))));
  // The memory holds pointers that depend on what the browser can do.
  const key = new URL(`memory?${encodeURIComponent(navigator.userAgent)}`, HERE);
  const cache = await self.caches?.open(CACHE).catch(console.warn);
  const kept = await cache?.match(key).catch(console.warn);
  const start = async (options, size = 0) => {
    const [{ loadPyodide }, { default: create }] = await scripts;
    // Pyodide does not make room for a snapshot that is larger than its memory at the start.
    const createPyodideModule = async (settings) => {
      const module = await create(settings);
      if (size > module.HEAP8.length) module.growMemory(size);
      return module;
    };
    const stdLibURL = new URL("library.zip", runtime).href;
    const pyodide = await loadPyodide({ indexURL: runtime.href, stdLibURL, createPyodideModule, ...options });
    pyodide.FS.writeFile("/packages.zip", await packages);
    return pyodide;
  };
  if (kept) {
    try {
      const memory = await kept.arrayBuffer();
      return await start({ _loadSnapshot: memory }, memory.byteLength);
    } catch (error) {
      console.warn(error); // it is made afresh
    }
  }
  const [pyodide, script] = await Promise.all([start({}), fetchOrFail(new URL("warm_up.py", HERE))]);
  pyodide.runPython(`exec(${JSON.stringify(await script.text())}, {})`);
  pyodide._api.config._makeSnapshot = true; // as an option, it would also wrap the globals, and break them
  if (cache) keep(cache, key, pyodide.makeMemorySnapshot()).catch(console.warn);
  return pyodide;
}

async function keep(cache, key, memory) {
  for (const old of await cache.keys()) await cache.delete(old);
  const { quota, usage } = (await navigator.storage.estimate?.()) ?? { quota: Infinity, usage: 0 };
  if (quota - usage > ROOM) await cache.put(key, new Response(memory));
}
