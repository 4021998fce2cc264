// A lesson's page: JupyterLite's one-document view, with the course's bar above it.
import { ROOT, addressOf, baseName, catalogue } from "./catalogue.js";
import { claim, ensureCopy, hasUpdate, whenClaimed } from "./copies.js";
import { ask, button, element } from "./dialogs.js";
import { download } from "./moving.js";
import { serveSandboxes } from "./sandbox.js";
import { keepSaved } from "./saving.js";
import { isNotebook, read } from "./store.js";

const HOME = new URL("index.html", ROOT).href;
const PYTHON = {
  starting: "Python is starting. You can read on while you wait.",
  failed: "Python did not start. Check the connection, and reload the page.",
  crashed: "Python has crashed. Choose Kernel → Restart Kernel. Your typing is kept.",
};
const SAVING = {
  saving: "Saving…",
  saved: "Saved in this browser.",
  failed: "Not saved! Press Download my work now.",
};

const path = new URLSearchParams(location.search).get("path") ?? "";
const status = element("span", { role: "status" });
const state = { python: "starting", saving: "saved", update: false };
let worker, saver;

function show(change) {
  Object.assign(state, change);
  const trouble = state.saving === "failed" ? SAVING.failed : PYTHON[state.python];
  const offer = state.update ? " This lesson has a new version, under All lessons." : "";
  status.textContent = trouble ?? SAVING[state.saving] + offer;
  status.className = trouble || offer ? "course-alert" : "";
  status.ariaLive = trouble ? "polite" : "off"; // or "Saving" would be read out at every key
}

function cover(heading, ...below) {
  const sheet = document.getElementById("course-cover");
  const home = element("p", {}, element("a", { href: HOME }, "← All lessons"));
  sheet.replaceChildren(element("h1", {}, heading), ...below.map((part) => element("p", {}, part)), home);
  sheet.hidden = false;
  document.getElementById("main")?.toggleAttribute("inert", true);
}

// The kernel is the only worker here. JupyterLite has no way to tell it anything as it starts.
function watchKernels() {
  window.Worker = class extends window.Worker {
    constructor(address, options) {
      super(address, { ...options, name: path });
      worker = this;
      serveSandboxes(this);
      show({ python: "starting" });
      this.addEventListener("error", () => state.python === "starting" && show({ python: "failed" }));
      this.addEventListener("message", ({ data }) => {
        if (data?.courseNews === "stored") saver?.soon();
        else if (data?.courseNews) show({ python: data.courseNews });
      });
    }
  };
}

async function leaveFor(address) {
  await saver?.now();
  location.assign(address); // if that failed, Jupyter has the browser ask first
}

// A link to a notebook leads to its page here, and one to a Markdown file to its rendered copy.
function mendLinks(contents, pages) {
  const usual = contents.getDownloadUrl.bind(contents);
  contents.getDownloadUrl = async (target) => {
    const page = pages.find((each) => baseName(each.path) === baseName(target));
    if (page || isNotebook(target)) return addressOf(page?.path ?? target);
    return usual(target.replace(/^earlier\//, "").replace(/\.md$/, ".md.html"));
  };
  const follow = (event) => {
    const link = event.target.closest?.("a[target=_blank]");
    if (!link?.href.startsWith(ROOT.href)) return;
    event.stopPropagation(); // Jupyter would look for an editor to open it in
    if (!link.href.startsWith(addressOf("")) || event.ctrlKey || event.metaKey) return;
    event.preventDefault(); // a lesson opens in this tab, since each tab runs a Python of its own
    leaveFor(link.href);
  };
  document.addEventListener("click", follow, true);
}

// A browser's Python cannot be interrupted, so the square button offers the next best thing.
async function stopCell(panel) {
  if (panel.sessionContext.session?.kernel?.status !== "busy") return;
  const text =
    "Here, the only way to stop a cell is to restart Python. Your typing is kept.\n" +
    "Afterwards, click on your cell, and choose Run → Run All Above Selected Cell.";
  const choice = await ask("Stop this cell?", text, ["Keep waiting", "Restart Python"]);
  if (choice === "Restart Python") await panel.sessionContext.restartKernel();
}

const downloadAll = async () => download(await saver.leftOver());

function takeOverCommands(commands, panel) {
  const execute = commands.execute.bind(commands);
  commands.execute = async (name, given) => {
    if (/^(notebook:interrupt-kernel|kernelmenu:interrupt)$/.test(name)) return stopCell(panel);
    if (name === "docmanager:download") return downloadAll();
    return execute(name, given);
  };
}

async function until(find) {
  while (!find()) await new Promise((resolve) => setTimeout(resolve, 30));
  return find();
}

async function openLesson() {
  const { pages } = await catalogue();
  const page = pages.find((each) => each.path === path);
  claim(path);
  if (page) await ensureCopy(page);
  const file = await read(path);
  if (file?.type !== "notebook") return cover("There is no such lesson", "Check the address, or choose one from the map.");
  let claimed = false;
  whenClaimed(path, () => {
    claimed = true;
    saver?.stop();
    worker?.terminate();
    cover("This lesson was opened or changed in another tab", button("Use it here", () => location.reload()));
  });
  watchKernels();
  await import("../config-utils.js"); // this starts JupyterLite

  const app = await until(() => window.jupyterapp);
  mendLinks(app.serviceManager.contents, pages);
  const panel = await until(() => app.shell.currentWidget);
  await panel.context.ready;
  saver = keepSaved(app.serviceManager.contents, panel.context, (saving) => show({ saving }));
  if (claimed) return saver.stop();
  panel.context.pathChanged.connect((_, renamed) => leaveFor(addressOf(renamed)));
  takeOverCommands(app.commands, panel);
  const home = button("← All lessons", () => leaveFor(HOME));
  const save = button("Download my work", downloadAll);
  document.getElementById("top-panel").append(element("div", { id: "course-bar" }, home, status, save));
  show({ update: Boolean(page) && hasUpdate(page, file) });
  document.getElementById("course-cover").hidden = true;
}

// A page that the Back button brings out of memory may have missed changes to its notebook.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
openLesson().catch((error) => cover("The lesson did not load", error.message));
