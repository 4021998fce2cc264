// The one bar above a lesson, and the notes under it.
import { button, element, verbatim } from "./dialogs.js";
import { askIfTheirs } from "./names.js";
import { chooseReading } from "./reading.js";

// `first` and `last` are the buttons of the site or of JupyterLab, at each end of the bar.
export function makeBar(people, { first = [], last = [] }) {
  const controls = element("span", { className: "course-controls" });
  const badge = element("span", { className: "course-badge" });
  const state = element("span", { className: "course-state" });
  const notes = element("div", { className: "course-notes", role: "status" });
  const name = button("", () => askIfTheirs(people), { className: "course-button course-name", title: "Whose work is this?" });
  const reading = button(verbatim("Aa"), () => chooseReading(() => bar.retinted?.()), { ariaLabel: "Text size and colour" });
  const row = element("nav", { ariaLabel: "Lesson" }, ...first, controls, badge, state, ...last, reading, name);
  const shown = new Map();
  const bar = {
    node: element("div", { className: "course-bar" }, row, notes),
    controls,
    badge,
    state,
    showName: () => name.replaceChildren(people.name ? verbatim(people.name) : "Your name"),
    // Each topic has at most one note. With no parts, it is taken away.
    note(topic, ...parts) {
      shown.get(topic)?.remove();
      if (!parts.length) return;
      const close = button("×", () => bar.note(topic), { ariaLabel: "Close this note" });
      shown.set(topic, element("p", {}, element("span", {}, ...parts), close));
      notes.append(shown.get(topic));
    },
  };
  row.toggleAttribute("data-lm-suppress-shortcuts", true);
  bar.showName();
  return bar;
}
