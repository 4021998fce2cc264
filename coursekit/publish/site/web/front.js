// The front page: the map of the course, and the learner's work.
import { addressOf, baseName, catalogue } from "./catalogue.js";
import { EARLIER, claim, hasUpdate, renew } from "./copies.js";
import { ask, button, element, when } from "./dialogs.js";
import { askName, download, load, workIn } from "./moving.js";
import * as store from "./store.js";

const part = (id) => document.getElementById(id);
const link = (path, text) => element("a", { href: addressOf(path) }, text);

async function tell(news) {
  await draw();
  part("news").textContent = news;
  part("news").scrollIntoView({ block: "nearest" });
}

// As coursekit/tutor/lesson/standing.py counts: null until an exercise has been tried.
function standing(page, files) {
  const records = store.sectionsOf(files.get(page.progress)).exercises ?? {};
  const tried = Object.values(records).some((each) => each?.attempts || each?.status === "passed");
  if (!tried || !page.exercises.length) return null;
  const passed = page.exercises.filter((name) => records[name]?.status === "passed").length;
  const done = passed === page.exercises.length;
  return { done, words: done ? "✓ done" : `${passed} of ${page.exercises.length} passed` };
}

// The lesson that was last worked on, or the next that is not done.
function comingUp(pages, files) {
  const savedAt = (page) => Date.parse(files.get(page.path)?.last_modified ?? "") || 0;
  const last = pages.reduce((one, other) => (savedAt(other) > savedAt(one) ? other : one));
  const onwards = [...pages.slice(pages.indexOf(last)), ...pages];
  return onwards.find((page) => page.progress && !standing(page, files)?.done);
}

function row(page, files, isNext) {
  const file = files.get(page.path);
  const state = standing(page, files)?.words ?? (store.isWork(file) ? "begun" : "");
  const actions = [];
  if (hasUpdate(page, file)) actions.push(button("Get the new version", () => update(page)));
  if (store.isWork(file)) actions.push(button("Start again", () => reset(page)));
  for (const each of actions) each.ariaLabel = `${each.textContent}: ${page.name}`;
  return element(
    "tr",
    { className: isNext ? "course-next" : "" },
    element("th", { scope: "row" }, page.name),
    element("td", {}, link(page.path, page.title)),
    element("td", {}, state),
    element("td", {}, ...actions),
  );
}

async function draw() {
  const { pages } = await catalogue();
  const files = await store.readAll();
  const next = comingUp(pages, files);
  const work = workIn(files);
  part("map").replaceChildren(...pages.map((page) => row(page, files, page === next)));
  const lead = store.isWork(files.get(next?.path)) ? "Carry on with" : work.length ? "Next:" : "Begin with";
  part("next").replaceChildren(
    next ? link(next.path, `${lead} ${next.name}, ${next.title}`) : "You have done the whole course!",
  );
  const { name } = store.learnerIn(files.get(store.LEARNER));
  part("whose").replaceChildren();
  if (name) part("whose").append(`This browser holds the work of ${name}. `, button("Change the name", rename));
  const others = work.filter((f) => store.isNotebook(f.path) && !pages.some((p) => p.path === f.path));
  for (const [id, earlier] of [["earlier", true], ["own", false]]) {
    const items = others
      .filter((file) => file.path.startsWith(EARLIER) === earlier)
      .map((f) => element("li", {}, link(f.path, baseName(f.path)), `, saved ${when(f.last_modified)}`));
    part(id).hidden = !items.length;
    part(id).querySelector("ul").replaceChildren(...items);
  }
}

async function update(page) {
  const text = "You get the new lesson, with its gaps empty. Your own copy goes under Earlier copies.";
  if ((await ask(`Get the new ${page.name}?`, text, ["Cancel", "Get it"])) !== "Get it") return;
  await renew(page);
  await tell(`${page.name} is the new version. Your answers are under Earlier copies.`);
}

async function reset(page) {
  const text = "You get a fresh lesson, with no ticks. Your own copy goes under Earlier copies.";
  if ((await ask(`Start ${page.name} again?`, text, ["Cancel", "Start again"])) !== "Start again") return;
  await renew(page, { forgetProgress: true });
  await tell(`${page.name} is fresh. Your answers are under Earlier copies.`);
}

async function rename() {
  const learner = store.learnerIn(await store.read(store.LEARNER));
  const name = await askName(learner.name);
  if (!name) return;
  await store.change([store.learnerFile({ ...learner, name })]);
  await tell("The name is changed. If it is typed in a lesson's first cell, change it there too.");
}

async function save() {
  const name = await download();
  if (name) await tell(`Look for "${name}" in your downloads.`);
}

async function remove() {
  if (workIn(await store.readAll()).length) {
    const name = await download();
    if (!name) return;
    const text =
      `First, check that "${name}" is in your downloads, and put it somewhere safe.\n` +
      "After this, that file is the only copy of your work.";
    if ((await ask("Remove all work from this browser?", text, ["Cancel", "Remove it"])) !== "Remove it") return;
  }
  claim(null);
  await store.clear();
  await tell("This browser now holds no work.");
}

const chooser = element("input", { type: "file", accept: ".zip,application/zip", hidden: true });
chooser.addEventListener("change", async () => {
  try {
    if (chooser.files.length) await tell(await load(chooser.files[0]));
  } catch (error) {
    await ask("That file was not loaded", error.message, ["OK"]);
  }
  chooser.value = "";
});
part("actions").append(
  button("Download my work", save),
  button("Load my work", () => chooser.click()),
  button("Remove my work", remove),
  chooser,
);

const redraw = () => draw().catch((error) => part("next").replaceChildren(error.message));
window.addEventListener("pageshow", (event) => event.persisted && redraw());
document.addEventListener("visibilitychange", () => document.hidden || redraw());
redraw();
