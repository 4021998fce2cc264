// Runs a tournament bot where it can reach nothing. Its Python is a worker inside a sandboxed
// frame: with no origin it has no storage, and the frame's policy forbids it every request.
// The kernel cannot make a frame, so it asks the page to, and hands over a port to talk through.

import { avoidWasmGc, limitStack } from "./devices.js";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src blob:";
const START_SECONDS = 180;

// In the kernel. `fetchParts` gives the bytes of Python and the course, by file name.
export function sandboxes(fetchParts, isIpad) {
  let parts;
  function start(mostBytes) {
    const { port1: port, port2 } = new MessageChannel();
    const id = Math.random();
    const exchange = (message, seconds) =>
      new Promise((resolve) => {
        const late = setTimeout(resolve, seconds * 1000, "stuck");
        port.onmessage = ({ data }) => {
          clearTimeout(late);
          resolve(String(data));
        };
        port.postMessage(message);
      });
    self.postMessage({ openSandbox: id }, [port2]);
    parts ??= fetchParts();
    const ready = parts.then((files) => exchange({ files, mostBytes, isIpad }, START_SECONDS)).catch(String);
    return {
      ask: async (request, seconds) => ((await ready) === "ready" ? exchange(request, seconds) : "failed"),
      close: () => self.postMessage({ closeSandbox: id }),
    };
  }
  return { start };
}

// In the page, for each new kernel. Removing a frame ends its worker.
const frames = new Map();

export function serveSandboxes(kernel) {
  for (const frame of frames.values()) frame.remove();
  frames.clear();
  kernel.addEventListener("message", ({ data, ports }) => {
    frames.get(data?.closeSandbox)?.remove();
    if (!data?.openSandbox) return;
    const frame = Object.assign(document.createElement("iframe"), { hidden: true, sandbox: "allow-scripts" });
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${inFrame})()</script>`;
    frame.onload = () => frame.contentWindow.postMessage(`(${inWorker})(${avoidWasmGc}, ${limitStack})`, "*", [...ports]);
    frames.set(data.openSandbox, frame);
    document.body.append(frame);
  });
}

// These two travel as text, so they can use nothing else from this file.
function inFrame() {
  self.onmessage = ({ data, ports }) => {
    self.worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
    self.worker.postMessage(null, [...ports]);
  };
}

function inWorker(avoidGc, limit) {
  async function boot({ files, mostBytes, isIpad }) {
    if (isIpad) avoidGc();
    self.importScripts = null; // or Pyodide would refuse this kind of worker
    const grow = WebAssembly.Memory.prototype.grow;
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (this.buffer.byteLength + pages * 65536 > mostBytes) throw new RangeError("Full");
      return grow.call(this, pages);
    };
    const script = (name) => new Blob([files[name], `\n//# sourceURL=${name}`], { type: "text/javascript" });
    const module = (name) => import(new self.FileReaderSync().readAsDataURL(script(name)));
    const headers = { "Content-Type": "application/wasm" };
    self.fetch = async (address) => new Response(files[String(address).split("/").at(-1)], { headers });
    const { loadPyodide } = await module("pyodide.mjs");
    const pyodide = await loadPyodide({
      indexURL: "parts:/",
      stdLibURL: "parts:/library.zip",
      lockFileContents: new TextDecoder().decode(files["pyodide-lock.json"]),
      createPyodideModule: (await module("pyodide.asm.mjs")).default,
      env: { PYTHONHASHSEED: "0" },
    });
    delete self.fetch;
    limit(pyodide);
    pyodide.unpackArchive(files["course.zip"], "zip", { extractDir: "/" });
    for (const name of Object.keys(files)) delete files[name];
    return pyodide.runPython(`
      import sys
      sys.path.append("/site-packages")
      from coursekit.teacher.tournament.contestant import Contestant
      Contestant().reply
    `);
  }

  self.onmessage = ({ ports: [port] }) => {
    let reply;
    port.onmessage = async ({ data }) => {
      try {
        if (reply) return port.postMessage(reply(data));
        reply = await boot(data);
        port.postMessage("ready");
      } catch (error) {
        console.warn(error);
        port.postMessage("ended");
      }
    };
  };
}
