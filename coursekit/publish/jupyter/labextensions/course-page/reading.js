// The size, spacing and tint of the text. page.css says what each choice looks like.
import { ask, element } from "./dialogs.js";

const CHOICES = {
  size: ["Text size", "Normal", "Large", "Very large"],
  spacing: ["Space between lines", "Normal", "Wide"],
  tint: ["Page colour", "White", "Cream", "Blue", "Dark"],
};
const page = document.documentElement;
let key;

// Use the choices that were kept under this learner's key.
export function readAs(learner) {
  key = `game-tree-course reading ${learner}`;
  let kept = {};
  try {
    kept = JSON.parse(localStorage.getItem(key)) ?? {};
  } catch (error) {
    console.warn(error); // the usual choices will do
  }
  for (const [name, [, usual]] of Object.entries(CHOICES)) page.dataset[name] = kept[name] ?? usual;
}

export const isDark = () => page.dataset.tint === "Dark";

// Each choice shows at once. `retinted` is called when the colour changes.
export function chooseReading(retinted = () => {}) {
  const isLight = document.body.dataset.jpThemeLight; // JupyterLab has its own way to change this
  if (isLight === String(isDark())) page.dataset.tint = isDark() ? "White" : "Dark";
  const groups = Object.entries(CHOICES).map(([name, [legend, ...values]]) => {
    const options = values.map((value) => {
      const onchange = () => {
        page.dataset[name] = value;
        if (name === "tint") retinted();
        const { size, spacing, tint } = page.dataset;
        localStorage.setItem(key, JSON.stringify({ size, spacing, tint }));
      };
      const input = element("input", { type: "radio", name, checked: page.dataset[name] === value, onchange });
      return element("label", {}, input, ` ${value}`);
    });
    return element("fieldset", {}, element("legend", {}, legend), ...options);
  });
  return ask("Make it easier to read", groups, ["Done"]);
}
