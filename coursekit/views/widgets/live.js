// The page's half of live.py. It joins these files into one module, so each import must be
// `import { names } from "./file.js";`, and no two files may share a top-level name.
import { shareKeyboard } from "./keys.js";

const PATIENCE = 20_000; // milliseconds
const DOUBLE_CLICK = 450;
const NO_ANSWER = "Python has not answered yet. If nothing is running, run this cell again.";

// An element. Strings among the children stay text. `onclick` and the like are handlers.
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  if (tag === "code") element.translate = false;
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const button = (label, onclick, more) => make("button", { class: "gl-button", onclick, ...more }, label);

// Gives a function that says whether a click on something is the second half of a double click.
export function repeatFinder() {
  let latest = {};
  return (target, event) => {
    if (event.detail && target === latest.target && event.timeStamp - latest.time < DOUBLE_CLICK) return true;
    latest = { target, time: event.timeStamp };
    return false;
  };
}

// Once its kernel has gone, a widget stops looking alive, and says what to do.
function noticeLostKernel(model, root) {
  model.on("comm_live_update", () => {
    if (root.querySelector(".gl-lost")) return;
    for (const part of root.children) part.inert = true;
    const words = "Python has restarted, so this has stopped. Run the cells above, then this one.";
    root.prepend(make("p", { class: "gl-lost", role: "status" }, words));
  });
}

// A widget's module is `export default live(build)`. `build` fills `root`, and returns a function
// that draws the kernel's `view`, at first and at every change. It is given:
//   status   the line that shows the kernel's `message`; it goes last, unless `build` places it
//   ask      ask("move", 5) runs on_move(5) in the kernel; its promise is kept once that is drawn
//   signal   aborted when the widget leaves the page
// With `needsKernel` false, the widget goes on working when the kernel has gone.
export function live(build, { needsKernel = true } = {}) {
  function render({ model, el: root, signal }) {
    shareKeyboard();
    root.classList.add("gl");
    const status = make("div", { class: "gl-status", "aria-live": "polite" });
    const waiting = new Map();
    const ask = (name, ...values) =>
      new Promise((resolve) => {
        const id = Math.random();
        const notice = make("div", {}, NO_ANSWER);
        const late = setTimeout(() => status.replaceChildren(notice), PATIENCE);
        waiting.set(id, () => {
          clearTimeout(late);
          if (status.contains(notice)) status.innerHTML = model.get("message");
          resolve();
        });
        model.send({ id, name, values });
      });
    model.on("msg:custom", ({ answered }) => {
      waiting.get(answered)?.();
      waiting.delete(answered);
    });
    const draw = build({ root, status, ask, signal });
    if (!root.contains(status)) root.append(status);
    const follow = (name, show) => {
      model.on(`change:${name}`, () => show(model.get(name)));
      show(model.get(name));
    };
    follow("message", (html) => (status.innerHTML = html));
    follow("view", draw);
    if (needsKernel) noticeLostKernel(model, root);
  }
  return { render };
}
