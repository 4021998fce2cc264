// Small pieces of page. Every string goes in as text, never as HTML.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A second click does nothing while the first is being dealt with. An error is shown.
export function button(label, action) {
  const made = element("button", { type: "button", className: "course-button" }, label);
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

// Resolves with the choice, or with "" for Escape. The first choice has the focus: make it safe.
export function ask(title, text, choices, field = null) {
  const buttons = choices.map((value) =>
    element("button", { className: "course-button", value, formNoValidate: value === "Cancel" }, value),
  );
  const lines = text.split("\n").map((line) => element("p", {}, line));
  const form = element("form", { method: "dialog" }, element("h2", {}, title), ...lines);
  form.append(field ?? "", element("div", { className: "course-row" }, ...buttons));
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

export function when(time) {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}
