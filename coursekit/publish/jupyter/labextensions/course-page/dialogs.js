// Small pieces of page. Every string goes in as text, never as HTML.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A second click does nothing while the first is being dealt with. An error is shown.
export function button(label, action, properties = {}) {
  const made = element("button", { type: "button", className: "course-button", ...properties }, label);
  let busy = false;
  made.addEventListener("click", async (event) => {
    if (busy || event.detail > 1) return;
    busy = true;
    try {
      await action();
    } catch (error) {
      await ask("That did not work", error.message, ["OK"]);
    } finally {
      busy = false;
    }
  });
  return made;
}

// A name or a piece of code, which a browser must not translate.
export const verbatim = (text) => element("span", { translate: false }, text);

// Resolves with the choice, or with "" for Escape. `parts` is text, or a list of texts and elements.
// The first field or choice has the focus, so make it a safe one.
export function ask(title, parts, choices) {
  const buttons = choices.map((value) =>
    element("button", { className: "course-button", value, formNoValidate: value === "Cancel" }, value),
  );
  const lines = [parts].flat().map((part) => (typeof part === "string" ? element("p", {}, part) : part));
  const row = element("div", { className: "course-row" }, ...buttons);
  const form = element("form", { method: "dialog" }, element("h2", {}, title), ...lines, row);
  // The second half of a double click must not answer a question that has only just appeared.
  form.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  const dialog = element("dialog", { className: "course-dialog", ariaLabel: title }, form);
  dialog.toggleAttribute("data-lm-suppress-shortcuts", true);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

export const agrees = async (title, parts, yes) => (await ask(title, parts, ["Cancel", yes])) === yes;

export function when(time) {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}
