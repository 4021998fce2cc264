// Saves the open notebook soon after every change, with its widgets as still pictures.
import { cellsOf } from "./copies.js";
import { element } from "./dialogs.js";
import { notebookFile, sectionsOf } from "./store.js";

const VIEW = "application/vnd.jupyter.widget-view+json";
const DELAY = 250; // milliseconds

// As coursekit/publish/stills.py does on a server. The page keeps its live widgets.
async function withStills(store, live) {
  const notebook = structuredClone(live);
  const bundles = notebook.cells.flatMap((cell) => cell.outputs ?? []).map((output) => output.data ?? {});
  const files = bundles.some((data) => data[VIEW]?.kept) ? await store.readAll(IDBKeyRange.bound(".progress/", ".progress0")) : null;
  for (const data of bundles.filter((each) => each[VIEW] && each["text/html"])) {
    const [lesson, section, key] = data[VIEW].kept ?? [];
    delete data[VIEW];
    const name = typeof lesson === "number" ? String(lesson).padStart(2, "0") : lesson;
    const said = sectionsOf(files?.get(`.progress/${name}.json`))[section]?.[key]?.summary;
    if (said) {
      const note = element("div", {}, `When this page was saved, ${said}`);
      note.style.cssText = "border-left:5px solid #0b5cad;padding:6px 12px;margin:4px 0";
      data["text/html"] = [data["text/html"]].flat().join("") + note.outerHTML;
    }
  }
  return notebook;
}

// `show` is told "saving", "saved" or "failed". `stored` is called when there was something new.
export function keepSaved(store, { model, path }, show, stored) {
  let saved = cellsOf(model.toJSON());
  let queue = Promise.resolve();
  let timer = null;
  let stopped = false;
  let unsaved = null;

  async function save() {
    const content = await withStills(store, model.toJSON());
    // Only looking at a lesson is not work, and must not make this copy the newest.
    if (cellsOf(content) !== saved) {
      unsaved = notebookFile(path, content, new Date().toISOString());
      await store.change([unsaved]);
      saved = cellsOf(content);
      stored();
    }
    unsaved = null;
    if (timer) return;
    model.dirty = false; // while it is true, the browser asks before the page is left
    show("saved");
  }

  function now() {
    clearTimeout(timer);
    timer = null;
    return (queue = queue.then(() => stopped || save()).catch(() => show("failed")));
  }

  function soon() {
    if (stopped) return;
    if (!unsaved) show("saving");
    timer ??= setTimeout(now, DELAY);
  }

  model.contentChanged.connect(soon);
  return {
    now,
    soon,
    stop() {
      stopped = true;
      model.dirty = false;
    },
    // Saves, and gives the notebook only if that failed.
    leftOver: () => now().then(() => unsaved),
  };
}
