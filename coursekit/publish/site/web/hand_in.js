// The hand-in: one zip with all of a learner's work. docs/saved-results.md has the format.
import { folders } from "./built.js";
import { ROOT } from "./places.js";
import { bytesOf, isNotebook, notebookFile, plainFile } from "./store.js";

const MANIFEST = "hand-in.json";
const VERSION = 1;
const MOST_BYTES = 50_000_000;
const DAMAGED =
  "This file is damaged, or it did not come from Download my work. Nothing here was changed. " +
  "Try another copy of it.";

async function zipLibrary() {
  await import(new URL(`${folders.runtime}jszip.js`, ROOT));
  return globalThis.JSZip;
}

export async function pack(learner, files) {
  const zip = new (await zipLibrary())();
  const times = Object.fromEntries(files.map((file) => [file.path, file.last_modified]));
  const manifest = { version: VERSION, learner: learner.name, id: learner.id, files: times };
  zip.file(MANIFEST, JSON.stringify(manifest, null, 1));
  for (const file of files) {
    zip.file(file.path, bytesOf(isNotebook(file.path) ? forAnyJupyter(file) : file));
  }
  return zip.generateAsync({ type: "blob", compression: "DEFLATE" });
}

function forAnyJupyter(file) {
  const kernelspec = { display_name: "Python 3", language: "python", name: "python3" };
  return { ...file, content: { ...file.content, metadata: { ...file.content.metadata, kernelspec } } };
}

// Gives the learner and every file, or else throws.
export async function unpack(blob) {
  const JSZip = await zipLibrary();
  let found;
  try {
    if (blob.size > MOST_BYTES) throw new RangeError();
    found = await contentsOf(await JSZip.loadAsync(blob, { checkCRC32: true }));
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
  if (!found) {
    throw new Error("This file is from a newer version of the course. Nothing here was changed.");
  }
  return found;
}

async function contentsOf(zip) {
  // One that was unzipped and zipped again has a folder round it.
  const [entry, another] = zip.file(/(^|\/)hand-in\.json$/);
  if (another) throw new RangeError("It holds the work of several learners.");
  const folder = entry.name.slice(0, -MANIFEST.length);
  const manifest = parse(await entry.async("uint8array"));
  if (manifest.version > VERSION) return null;
  const files = [];
  for (const [path, saved] of Object.entries(manifest.files)) {
    if (path.split("/").some((part) => ["", ".", ".."].includes(part))) throw new RangeError(path);
    const bytes = await zip.file(folder + path).async("uint8array");
    const time = new Date(saved).toISOString();
    if (isNotebook(path)) files.push(notebookFile(path, untrusted(parse(bytes)), time));
    else files.push(plainFile(path, bytes, time));
  }
  return { learner: { name: manifest.learner.trim(), id: manifest.id.trim() }, files };
}

const parse = (bytes) => JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));

// A file may have come from anyone, so no script in its outputs may run.
function untrusted(notebook) {
  if (notebook.nbformat !== 4 || !notebook.metadata) throw new TypeError("It is not a notebook.");
  for (const cell of notebook.cells) {
    const isText = [cell.source].flat().every((line) => typeof line === "string");
    if (!isText || !Array.isArray(cell.outputs ?? [])) throw new TypeError("A cell is broken.");
    delete cell.metadata.trusted;
  }
  return notebook;
}
