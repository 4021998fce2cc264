// Download my work, and Load my work.
import { catalogue } from "./catalogue.js";
import { EARLIER, asEarlier, cellsOf, claim } from "./copies.js";
import { ask, element, when } from "./dialogs.js";
import { pack, unpack } from "./hand_in.js";
import { LEARNER, change, isNotebook, isWork, learnerFile, learnerIn, readAll } from "./store.js";

export const workIn = (files) => [...files.values()].filter((f) => isWork(f) && f.path !== LEARNER);

// Resolves with the file's name, or with nothing if there was no download.
// `unsaved` is an open notebook that the browser failed to store.
export async function download(unsaved = null) {
  const files = await readAll();
  if (unsaved) files.set(unsaved.path, unsaved);
  if (!workIn(files).length) {
    await ask("Nothing to download yet", "Open a lesson and run a cell first.", ["OK"]);
    return;
  }
  const learner = learnerIn(files.get(LEARNER));
  learner.name ||= await askName();
  if (!learner.name) return;
  learner.id ||= crypto.getRandomValues(new Uint32Array(2)).join("-");
  await change([learnerFile(learner)]).catch(console.warn); // a full store must not stop this
  const name = `${learner.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim()} game trees.zip`.trim();
  const href = URL.createObjectURL(await pack(learner, workIn(files)));
  element("a", { href, download: name }).click();
  return name;
}

export async function askName(value = "") {
  const input = element("input", { required: true, maxLength: 80, pattern: ".*\\S.*", value });
  const field = element("label", {}, "Your name ", input);
  const text = "Your teacher will see this name on your work.";
  const choice = await ask("Whose work is this?", text, ["OK", "Cancel"], field);
  return choice === "OK" ? input.value.trim().replace(/\s+/g, " ") : "";
}

// Resolves with what happened, in words. No notebook is lost: the loser becomes an earlier copy.
export async function load(blob) {
  const { learner, files } = await unpack(blob);
  if (!(await isTheirs(learner))) return "Nothing was loaded.";
  const { pages } = await catalogue();
  const newerHere = conflicts(files, await readAll());
  const choice = newerHere.length ? await askWhich(newerHere, pages) : "Keep the newer work";
  if (!choice || choice === "Cancel") return "Nothing was loaded.";
  const here = await readAll(); // again, since another tab may have saved meanwhile
  const keptHere = new Set(conflicts(files, here).map(([file]) => file.path));
  if (choice === "Use the file's") for (const [file] of newerHere) keptHere.delete(file.path);

  const notebooks = workIn(here).filter((file) => isNotebook(file.path));
  const stored = new Set(notebooks.filter(isEarlier).map((file) => cellsOf(file.content)));
  const taken = new Set(here.keys());
  const written = [];
  const keepAsEarlier = (file) => {
    if (!stored.has(cellsOf(file.content))) written.push(asEarlier(file, taken));
    stored.add(cellsOf(file.content));
  };
  const loaded = new Set();
  for (const file of files.filter((each) => isNotebook(each.path))) {
    const mine = here.get(file.path);
    if (isEarlier(file) || keptHere.has(file.path)) {
      keepAsEarlier(file);
    } else if (!isWork(mine) || differ(file, mine)) {
      if (isWork(mine)) keepAsEarlier(mine);
      written.push(file);
      loaded.add(file.path);
    }
  }
  for (const file of files.filter((each) => !isNotebook(each.path))) {
    const lesson = pages.find((page) => page.progress === file.path)?.path;
    const isNewer = file.last_modified > (here.get(file.path)?.last_modified ?? "");
    const wanted = lesson ? loaded.has(lesson) || isNewer : true;
    if (wanted && !keptHere.has(lesson ?? file.path)) written.push(file);
  }
  claim(null);
  await change([...written, learnerFile(learner)]);
  const count = `${loaded.size} notebook${loaded.size === 1 ? "" : "s"}`;
  const kept = keptHere.size ? " The newer work here was kept." : "";
  return `Loaded ${count} for ${learner.name}.${kept || (loaded.size ? "" : " It was all here already.")}`;
}

const isEarlier = (file) => file.path.startsWith(EARLIER);

function differ(one, other) {
  if (isNotebook(one.path)) return cellsOf(one.content) !== cellsOf(other.content);
  return one.content !== other.content;
}

// Pairs of the file's copy and a newer, different one here. Progress goes with its notebook.
function conflicts(files, here) {
  return files
    .filter((file) => !isEarlier(file) && !file.path.startsWith(".progress/"))
    .map((file) => [file, here.get(file.path)])
    .filter(([file, mine]) => isWork(mine) && mine.last_modified >= file.last_modified)
    .filter(([file, mine]) => differ(file, mine));
}

async function isTheirs(learner) {
  const here = await readAll();
  const { name } = learnerIn(here.get(LEARNER));
  if (!name || name.toLowerCase() === learner.name.toLowerCase() || !workIn(here).length) return true;
  const text =
    `This browser holds the work of ${name}, and the file holds the work of ${learner.name}.\n` +
    `If ${name} is someone else, cancel. They should press Remove my work before you load yours.`;
  return (await ask("Two different names", text, ["Cancel", "Both are mine"])) === "Both are mine";
}

function askWhich(pairs, pages) {
  const lines = pairs.map(([file, mine]) => {
    const name = pages.find((page) => page.path === file.path)?.title ?? file.path;
    return `${name}: saved here on ${when(mine.last_modified)}, in the file on ${when(file.last_modified)}.`;
  });
  lines.push("A notebook that you do not choose goes under Earlier copies.");
  const choices = ["Keep the newer work", "Use the file's", "Cancel"];
  return ask("This browser has newer work", lines.join("\n"), choices);
}
