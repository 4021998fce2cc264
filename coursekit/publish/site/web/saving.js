// Saves the open notebook soon after every change, with its widgets as still pictures.
import { cellsOf } from "./copies.js";
import { element } from "./dialogs.js";
import { notebookFile, readAll, sectionsOf } from "./store.js";

const VIEW = "application/vnd.jupyter.widget-view+json";
const DELAY = 400; // milliseconds

// As coursekit/publish/stills.py does on a server. The page keeps its live widgets.
async function withStills(live) {
  const notebook = structuredClone(live);
  const bundles = notebook.cells.flatMap((cell) => cell.outputs ?? []).map((output) => output.data ?? {});
  const files = bundles.some((data) => data[VIEW]?.kept) ? await readProgress() : null;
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

const readProgress = () => readAll(IDBKeyRange.bound(".progress/", ".progress0"));

// `show` is told "saving", "saved" or "failed".
export function keepSaved(contents, context, show) {
  let saved = cellsOf(context.model.toJSON());
  let queue = Promise.resolve();
  let timer = null;
  let stopped = false;
  let failed = false;

  const store = contents.save.bind(contents);
  contents.save = async (path, file) => {
    if (file.type !== "notebook" || !file.content?.cells) return store(path, file);
    const content = await withStills(file.content);
    if (path !== context.path) return store(path, { ...file, content });
    // Only looking at a lesson is not work, and must not make this copy the newest.
    if (stopped || cellsOf(content) === saved) return contents.get(path, { content: false });
    const result = await store(path, { ...file, content });
    saved = cellsOf(content);
    return result;
  };

  function now() {
    clearTimeout(timer);
    timer = null;
    queue = queue.then(async () => {
      if (stopped) return;
      failed = await context.save().then(() => false, () => true);
      if (failed || !timer) show(failed ? "failed" : "saved");
    });
    return queue;
  }

  function soon() {
    if (stopped || failed) return; // each failure brings up a dialog, so wait to be asked
    show("saving");
    timer ??= setTimeout(now, DELAY);
  }

  context.model.contentChanged.connect(soon);
  context.saveState.connect((_, state) => {
    if (state === "completed" && failed) {
      failed = false;
      show("saved");
    }
  });
  document.addEventListener("visibilitychange", () => document.hidden && now());
  return {
    now,
    soon,
    stop() {
      stopped = true;
    },
    // Saves, and gives the notebook only if that failed.
    async leftOver() {
      if (!failed) await now();
      if (!failed) return null;
      return notebookFile(context.path, await withStills(context.model.toJSON()), new Date().toISOString());
    },
  };
}
