// Makes a notebook into a lesson's page. The site and JupyterLab both use this.
import { addCellTools, allows, exerciseOf, isCode, lockCells, sourceOf } from "./cells.js";
import { ask, button } from "./dialogs.js";
import { acceptTyped, tidyName } from "./names.js";
import { isDark } from "./reading.js";
import { isStart, makeRunner } from "./running.js";
import { standing } from "./standing.js";

const TYPED_NAME = /^(start_lesson\([^,()]+),\s*(?:name\s*=\s*)?(["'])(.*\S.*)\2\s*\).*$/m;
const RUN = /^(notebook:run-cell(-and-select-next|-and-insert-below)?|runmenu:run)$/;
const pages = new WeakMap(); // for each notebook's panel, what takes its commands

// anywidget calls this, which Safari has only from 17.4, Chrome from 116 and Firefox from 124.
AbortSignal.any ??= (signals) => {
  const first = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) first.abort(signal.reason);
    signal.addEventListener("abort", () => first.abort(signal.reason), { signal: first.signal });
  }
  return first.signal;
};

// Keys, menus and buttons all work through commands. Each goes to the page that is in front first.
export function takeCommands({ commands, shell }) {
  const execute = commands.execute.bind(commands);
  commands.execute = async (name, given) => {
    const usual = () => execute(name, given);
    return pages.has(shell.currentWidget) ? pages.get(shell.currentWidget)(name, usual) : usual();
  };
}

// `host` has the `bar`, the `people`, the lesson's `credits` and `originals`, a function that reads
// its `records`, one that will `open` another lesson at a heading, and `commands` of its own to use
// in place of Jupyter's.
export async function makePage(app, panel, host) {
  const { bar, people } = host;
  const notebook = panel.content;
  let stands = standing(host.credits, await host.records());
  // A cell cannot take the focus in the moment when its panel is being laid out again.
  const focus = async () => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (!panel.isDisposed && !notebook.node.contains(document.activeElement)) notebook.activeCell.node.focus({ preventScroll: true });
  };
  const press = (command) => () => {
    focus();
    app.commands.execute(command);
  };
  const carryOnButton = button("Carry on", carryOn, { className: "course-button course-main" });
  const runButton = button("▶ Run", press("notebook:run-cell-and-select-next"), { title: "Run this cell (Shift + Enter)" });
  bar.controls.append(runButton, button("■ Stop", press("notebook:interrupt-kernel")), button("More", more), carryOnButton);
  panel.addClass("course-lesson");
  panel.toolbar.hide();
  const wasDirty = panel.model.dirty;
  lockCells(notebook.widgets, host.originals);
  panel.model.dirty = wasDirty;
  addCellTools(notebook, app.commands);
  const runner = makeRunner(panel, (name) => stands.isPassed(name), draw);

  // The heading of the exercise that the selected cell is in, or is leading up to.
  function whereabouts() {
    const cells = notebook.widgets;
    const ranLast = cells[notebook.activeCellIndex - 1]; // Shift + Enter moves on, even from a wrong answer
    const isStuck = ranLast && exerciseOf(ranLast) && !stands.isPassed(exerciseOf(ranLast)) && !exerciseOf(notebook.activeCell);
    const place = cells.findIndex((cell, index) => index >= notebook.activeCellIndex - Boolean(isStuck) && exerciseOf(cell));
    const prose = cells.slice(0, Math.max(place, 0)).filter((cell) => !isCode(cell));
    const heading = prose.map(sourceOf).join("\n").match(/^##+ .*/gm)?.at(-1) ?? "";
    return /Exercise \d+/.exec(heading)?.[0].toLowerCase();
  }

  function draw() {
    const where = whereabouts();
    const words = stands.done ? `✓ ${stands.count}` : stands.count && stands.count + (where ? `, on ${where}` : "");
    if (bar.badge.dataset.words !== words) bar.badge.textContent = bar.badge.dataset.words = words;
    bar.badge.classList.toggle("course-done", stands.done);
    carryOnButton.hidden = runner.isBusy() || !runner.isBehind() || hasCarriedOn;
  }

  let hasCarriedOn = false; // in this kernel
  async function recount() {
    stands = standing(host.credits, await host.records());
    draw();
  }

  // Select a cell, with the words that lead up to it in view.
  async function goTo(cell) {
    const place = notebook.widgets.indexOf(cell);
    const lead = place > 0 && !isCode(notebook.widgets[place - 1]) ? place - 1 : place;
    notebook.activeCellIndex = place;
    notebook.deselectAll();
    cell.node.focus({ preventScroll: true });
    await notebook.scrollToItem(lead, "start").catch(console.warn);
    await notebook.scrollToItem(place, "auto").catch(console.warn);
  }

  async function carryOn() {
    if (!(await isNameSettled())) return;
    const next = stands.tried && stands.next && notebook.widgets.find((cell) => exerciseOf(cell) === stands.next);
    const cell = next || runner.lastRun();
    if (!cell) return;
    hasCarriedOn = true;
    const unseen = runner.unseenAbove(cell);
    bar.note("carrying on", "Python is running your earlier cells again.");
    await goTo(cell);
    await runner.catchUpTo(cell);
    const back = button("Go to that part", () => {
      bar.note("carrying on");
      return goTo(unseen);
    });
    bar.note("carrying on", ...(unseen ? ["This is your next exercise. There is a new part before it. ", back] : []));
    if (notebook.activeCell === cell) keepInView(cell);
  }

  const showCell = (cell) => (notebook.activeCell === cell ? goTo(cell) : notebook.scrollToCell(cell, "auto"));
  const showReply = (cell) => cell.outputArea.node.scrollIntoView({ block: "nearest" });

  // Widgets and replies take a moment to reach their full height. Any act ends this, on the bar too.
  function keepInView(cell, show = showCell, seconds = 3) {
    const moved = new AbortController();
    for (const name of ["wheel", "touchstart", "pointerdown", "keydown"]) {
      document.addEventListener(name, () => moved.abort(), { capture: true, signal: moved.signal });
    }
    const growth = new ResizeObserver(() => notebook.mode === "command" && show(cell));
    growth.observe(notebook.viewportNode);
    moved.signal.addEventListener("abort", () => growth.disconnect());
    setTimeout(() => moved.abort(), seconds * 1000);
  }

  // A name typed into the first cell goes to the page, which knows whose work this is.
  const typedName = () => notebook.widgets.filter(isStart).find((cell) => TYPED_NAME.test(sourceOf(cell)));
  async function isNameSettled() {
    const cell = typedName();
    if (!cell) return true;
    const typed = tidyName(TYPED_NAME.exec(sourceOf(cell))[3]);
    cell.model.sharedModel.setSource(sourceOf(cell).replace(TYPED_NAME, "$1)"));
    return acceptTyped(people, typed);
  }

  async function run(command, usual) {
    const cell = notebook.activeCell;
    bar.note("carrying on");
    if (typedName() && !(await isNameSettled())) return;
    const isReady = !isCode(cell) || runner.isReadyFor(cell);
    if (isReady && exerciseOf(cell)) keepInView(cell, showReply, 10);
    if (isReady) return usual();
    hasCarriedOn ||= !isStart(cell);
    notebook.mode = "command";
    if (command !== "notebook:run-cell") notebook.activeCellIndex += 1;
    const chosen = notebook.activeCell;
    await runner.run(cell);
    if (chosen === notebook.activeCell) keepInView(cell);
  }

  async function more() {
    const choices = { "Run the cells above": "notebook:run-all-above", "Restart Python": "course:restart" };
    const text = "Restart Python if the page is stuck. Your typing is kept.";
    const choice = await ask("More", text, ["Cancel", ...Object.keys(choices)]);
    if (choices[choice]) press(choices[choice])();
  }

  const own = {
    "course:restart": () => panel.sessionContext.restartKernel(),
    "notebook:run-all-above": async () => {
      const cell = notebook.activeCell;
      if (await isNameSettled()) await runner.runAbove(cell).then(() => keepInView(cell));
    },
    ...host.commands,
  };
  pages.set(panel, async (command, usual) => {
    if (/interrupt/.test(command) && !own[command]) runner.dropWaiting();
    if (own[command]) return own[command]();
    if (RUN.test(command)) return run(command, usual);
    if (/run-all/.test(command) && typedName() && !(await isNameSettled())) return;
    const verdict = allows(command, notebook, bar);
    if (verdict === true || (await verdict)) return usual();
  });

  // Jupyter leaves a link inside a widget alone.
  notebook.node.addEventListener("click", (event) => {
    const link = event.target.closest?.("a.gl-taught");
    if (!link) return;
    event.preventDefault();
    const { pathname, hash } = new URL(link.getAttribute("href"), `file:///${panel.context.path.split("/").map(encodeURIComponent).join("/")}`);
    host.open(decodeURIComponent(pathname.slice(1)), hash);
  });
  bar.retinted = () => app.commands.execute("apputils:change-theme", { theme: `JupyterLab ${isDark() ? "Dark" : "Light"}` });
  notebook.activeCellChanged.connect(draw);
  panel.sessionContext.statusChanged.connect((_, status) => {
    if (status === "restarting") hasCarriedOn = false;
    draw();
  });
  new MutationObserver(() => {
    for (const code of notebook.node.querySelectorAll(":is(pre, code, .notranslate, .jp-InputPrompt):not([translate])")) code.translate = false;
  }).observe(notebook.node, { childList: true, subtree: true });
  draw();
  return {
    carryOn,
    focus,
    recount,
    renamed() {
      bar.showName();
      runner.startAfresh();
    },
  };
}
