// A learner's copy of a lesson: making it, replacing it, and keeping the one that it replaces.
import { baseName, encodePath, fetchOrFail } from "./catalogue.js";
import { change, isWork, notebookFile, paths, read } from "./store.js";

export const EARLIER = "earlier/";
const tabs = new BroadcastChannel("game-tree-course");

// Other tabs must let go of a notebook that is opened or replaced here. null means all of them.
export const claim = (path) => tabs.postMessage(path);

export function whenClaimed(path, letGo) {
  tabs.addEventListener("message", ({ data }) => {
    if (data === path || data === null) letGo();
  });
}

export function hasUpdate(page, file) {
  return isWork(file) && file.content.metadata?.gamelib?.edition !== page.edition;
}

// What a learner would call the same notebook: the same cells, with the same results.
export function cellsOf(notebook) {
  const sorted = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const parts = notebook.cells.map((cell) => [
    cell.cell_type,
    [cell.source].flat().join(""),
    cell.execution_count ?? null,
    cell.outputs ?? [],
  ]);
  return JSON.stringify(parts, sorted);
}

// The same file, under a name that is not among those taken. That name is then taken too.
export function asEarlier(file, taken) {
  const stem = EARLIER + baseName(file.path).replace(/( \(\d+\))?\.ipynb$/, "");
  let number = 1;
  while (taken.has(`${stem} (${number}).ipynb`)) number += 1;
  const path = `${stem} (${number}).ipynb`;
  taken.add(path);
  return notebookFile(path, file.content, file.last_modified);
}

// Puts in the site's copy of a lesson. A copy that was worked on is kept as an earlier one.
export async function renew(page, { forgetProgress = false } = {}) {
  const response = await fetchOrFail(`files/${encodePath(page.path)}?v=${page.edition}`);
  const written = [notebookFile(page.path, await response.json())];
  const old = await read(page.path);
  if (isWork(old)) written.push(asEarlier(old, new Set(await paths())));
  claim(page.path);
  await change(written, forgetProgress && page.progress ? [page.progress] : []);
}

export async function ensureCopy(page) {
  const file = await read(page.path);
  if (!isWork(file) && file?.content.metadata.gamelib?.edition !== page.edition) await renew(page);
}
