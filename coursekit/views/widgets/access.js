// ipywidgets cannot set ARIA attributes or load a style sheet, so this unseen part of a widget does.
import { shareKeyboard } from "./keys.js";
import { noticeLostKernel } from "./live.js";

function nameParts(el, tries) {
  const root = el.closest(".gl");
  if (!root) return tries && setTimeout(() => nameParts(el, tries - 1), 100);
  const set = (query, name, value) =>
    root.querySelectorAll(query).forEach((part) => part.setAttribute(name, value(part)));
  const mend = () => {
    set("button[title]", "aria-label", (part) => part.title || part.textContent);
    set(".gl-status", "aria-live", () => "polite");
  };
  new MutationObserver(mend).observe(root, { subtree: true, childList: true, attributeFilter: ["title"] });
  mend();
}

export default {
  render({ model, el }) {
    shareKeyboard();
    el.classList.add("gl-setup");
    nameParts(el, 50);
    noticeLostKernel(model, el);
  },
};
