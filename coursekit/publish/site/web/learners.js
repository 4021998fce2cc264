// The learners who share this browser, and whose turn it is.
import { when } from "./dialogs.js";
import { LEARNER, learnerFile, learnerIn, storeOf, transact, workIn } from "./store.js";

// These names are fixed, so that work is still there when the site moves to another folder.
const FIRST = "game-tree-course";
const REGISTER = "game-tree-course learners";
const tabs = new BroadcastChannel("game-tree-course");

const registered = (key) => transact(REGISTER, "readonly", (register) => register.get(key));
export const register = (key, value) => transact(REGISTER, "readwrite", (all) => all.put(value, key));
export const currentStore = async () => storeOf((await registered("current")) ?? FIRST);

// Other tabs must let go of a notebook that is opened or replaced here. null means all of them.
export const claim = (path) => tabs.postMessage(path);

export function whenClaimed(path, letGo) {
  tabs.addEventListener("message", ({ data }) => (data === path || data === null) && letGo());
}

// Each learner who has a name or some work, as { store, name, id, saved }.
export async function everyone() {
  const keys = await transact(REGISTER, "readonly", (all) => all.getAllKeys());
  const stores = [...new Set([FIRST, ...keys.filter((key) => key.startsWith(FIRST))])].map(storeOf);
  const learners = await Promise.all(
    stores.map(async (store) => {
      const files = await store.readAll();
      const saved = workIn(files).map((file) => file.last_modified).sort().at(-1);
      return { store, ...learnerIn(files.get(LEARNER)), saved };
    }),
  );
  return learners.filter(({ name, saved }) => name || saved).sort((one, other) => one.name.localeCompare(other.name));
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export async function addLearner(learner) {
  const store = storeOf(`${FIRST} ${newId()}`);
  await register(store.database, {});
  await store.change([learnerFile(learner)]);
  return store;
}

export async function switchTo(store) {
  await register("current", store.database);
  claim(null);
}

// When the oldest work that is in no download was saved. For work from version 1.1, long ago.
export async function undownloadedSince(store) {
  const entry = await registered(store.database);
  return entry ? entry.since : workIn(await store.readAll()).length ? 0 : undefined;
}

export const REMINDER = "You have not downloaded your newest work. A browser can lose it, so press Download my work.";
export const isOverdue = (since) => Date.now() - since > 30 * 60_000;

// What names.js needs. `before` is awaited before another learner's work is opened, and `after` shows a change.
export async function peopleOf(store, { before = () => {}, after }) {
  const open = async (other) => {
    await before();
    await switchTo(other);
    location.reload();
  };
  const people = {
    name: learnerIn(await store.read(LEARNER)).name,
    hasWork: async () => workIn(await store.readAll()).length > 0,
    async others() {
      const others = (await everyone()).filter((each) => each.store.database !== store.database);
      const isUnclear = ({ name }) => !name || others.filter((each) => each.name === name).length > 1 || name === people.name;
      return others.map((each) => ({
        name: each.name,
        note: isUnclear(each) && each.saved ? `, saved ${when(each.saved)}` : "",
        open: () => open(each.store),
      }));
    },
    add: async (name) => open(await addLearner({ name, id: newId() })),
    async rename(name) {
      const id = learnerIn(await store.read(LEARNER)).id || newId();
      await store.change([learnerFile({ name, id })]);
      people.name = name;
      await after();
    },
  };
  return people;
}
