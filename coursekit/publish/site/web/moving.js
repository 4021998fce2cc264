// Download my work, and Load my work.
import { pages } from "./built.js";
import { EARLIER, asEarlier, cellsOf } from "./copies.js";
import { ask, element, when } from "./dialogs.js";
import { pack, unpack } from "./hand_in.js";
import { addLearner, everyone, newId, register, switchTo } from "./learners.js";
import { isSame, welcome } from "./names.js";
import { LEARNER, isNotebook, isWork, learnerFile, learnerIn, workIn } from "./store.js";

// Resolves with the file's name, or with nothing if there was no download.
// `unsaved` is an open notebook that the browser failed to store.
export async function download(store, people, unsaved = null) {
  if (!people.name) await welcome(people);
  if (!people.name) return;
  const files = await store.readAll();
  if (unsaved) files.set(unsaved.path, unsaved);
  if (!workIn(files).length) return void (await ask("Nothing to download yet", "Open a lesson and run a cell first.", ["OK"]));
  const learner = { name: people.name, id: learnerIn(files.get(LEARNER)).id || newId() };
  const name = `${learner.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim()} game trees.zip`.trim();
  const href = URL.createObjectURL(await pack(learner, workIn(files)));
  element("a", { href, download: name }).click();
  // A full store must not stop a download.
  await Promise.all([store.change([learnerFile(learner)]), register(store.database, {})]).catch(console.warn);
  return name;
}

// Resolves with what happened, in words. No notebook is lost: the loser becomes an earlier copy.
export async function load(blob) {
  const { learner, files } = await unpack(blob);
  const store = await storeFor(learner);
  if (!store) return "Nothing was loaded.";
  const newerHere = conflicts(files, await store.readAll());
  const choice = newerHere.length ? await askWhich(newerHere) : "Keep the newer work";
  if (!choice || choice === "Cancel") return "Nothing was loaded.";
  const here = await store.readAll(); // again, since another tab may have saved meanwhile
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
  await switchTo(store);
  await store.change([...written, learnerFile(learner)]);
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

// A file joins work here only if both the name and the id agree, or if the learner says so.
// Work that has no name is never joined to anything.
async function storeFor({ name, id }) {
  const named = (await everyone()).filter((each) => each.name);
  const sure = named.find((each) => isSame(each.name, name) && (each.id === id || !each.saved));
  if (sure) return sure.store;
  for (const each of named.filter((other) => isSame(other.name, name) || other.id === id)) {
    const text = `The file holds the work of ${name}. This browser has work with the name ${each.name}. Is that one person?`;
    const choice = await ask("Is it all your work?", text, ["Two people: keep them apart", "It is all mine", "Cancel"]);
    if (!choice || choice === "Cancel") return null;
    if (choice === "It is all mine") return each.store;
  }
  return addLearner({ name, id });
}

function askWhich(pairs) {
  const lines = pairs.map(([file, mine]) => {
    const name = pages.find((page) => page.path === file.path)?.title ?? file.path;
    return `${name}: saved here on ${when(mine.last_modified)}, in the file on ${when(file.last_modified)}.`;
  });
  lines.push("A notebook that you do not choose goes under Earlier copies.");
  const choices = ["Keep the newer work", "Use the file's", "Cancel"];
  return ask("This browser has newer work", lines, choices);
}
