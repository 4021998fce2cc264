// The learner's files, in the IndexedDB store that JupyterLite saves notebooks to.
// The name is fixed, so that work is still there when the site moves to another folder.
import { baseName } from "./catalogue.js";

const DATABASE = "game-tree-course";
const UNTOUCHED = new Date(0).toISOString();
export const LEARNER = ".progress/learner.json";

// Resolves with the request's result once all that `use` did is safely stored.
function transact(mode, use) {
  return new Promise((resolve, reject) => {
    const fail = () =>
      reject(new Error("This browser could not keep your work. Its storage is full or turned off."));
    let opening;
    try {
      opening = indexedDB.open(DATABASE);
    } catch {
      return fail();
    }
    opening.onerror = fail;
    opening.onupgradeneeded = () => {
      for (const name of ["files", "counters", "checkpoints"]) opening.result.createObjectStore(name);
    };
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(["files", "checkpoints"], mode);
      transaction.onabort = fail;
      try {
        const request = use(transaction.objectStore("files"), transaction.objectStore("checkpoints"));
        transaction.oncomplete = () => resolve(request?.result);
      } catch {
        transaction.abort();
      }
      opening.result.close();
    };
  });
}

export const read = (path) => transact("readonly", (files) => files.get(path));
export const paths = () => transact("readonly", (files) => files.getAllKeys());

export async function readAll(range) {
  const all = await transact("readonly", (files) => files.getAll(range));
  return new Map(all.filter((file) => file.type !== "directory").map((file) => [file.path, file]));
}

// All of it happens, or none of it.
export function change(written, removed = []) {
  return transact("readwrite", (files, checkpoints) => {
    for (const path of removed) {
      files.delete(path);
      checkpoints.delete(path);
    }
    for (const file of written) {
      files.put(file, file.path);
      const folder = file.path.split("/").slice(0, -1).join("/");
      if (folder && isNotebook(file.path)) {
        files.put({ ...entry(folder, UNTOUCHED), type: "directory", format: "json" }, folder);
      }
    }
  });
}

export function clear() {
  return transact("readwrite", (files, checkpoints) => {
    files.clear();
    checkpoints.clear();
  });
}

function entry(path, time) {
  return { name: baseName(path), path, created: time, last_modified: time, writable: true };
}

// With no time, it is a copy that nobody has worked on.
export function notebookFile(path, content, time = UNTOUCHED) {
  return { ...entry(path, time), type: "notebook", format: "json", content };
}

export function plainFile(path, bytes, time = new Date().toISOString()) {
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { ...entry(path, time), type: "file", format: "base64", content };
}

export function bytesOf(file) {
  if (file.format === "base64") return Uint8Array.from(atob(file.content), (c) => c.charCodeAt(0));
  const text = file.format === "json" ? JSON.stringify(file.content, null, 1) : file.content;
  return new TextEncoder().encode(text);
}

export const isNotebook = (path) => path.endsWith(".ipynb");
export const isWork = (file) => Boolean(file) && file.last_modified !== UNTOUCHED;

// The sections of a file that coursekit/progress.py wrote.
export function sectionsOf(file) {
  try {
    return JSON.parse(new TextDecoder().decode(bytesOf(file))).sections ?? {};
  } catch {
    return {};
  }
}

// The name, and an id that tells two learners with one name apart.
export function learnerIn(file) {
  const { name, id } = sectionsOf(file).learner ?? {};
  return { name: typeof name === "string" ? name : "", id: typeof id === "string" ? id : "" };
}

export function learnerFile(learner) {
  const text = JSON.stringify({ version: 1, sections: { learner } });
  return plainFile(LEARNER, new TextEncoder().encode(text));
}
