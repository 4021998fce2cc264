// The keyboard, between a notebook and the widgets in it.

const CONTROLS = "button, input, select, [tabindex='0']";

// Tab goes from a cell into its widget: to the part marked data-first, if there is one.
function enterWidget(event) {
  const inside = (query) => [...event.target.querySelectorAll(`.gl :is(${query})`)];
  const usable = (part) => part.getClientRects().length > 0 && !part.closest("[inert]");
  const first = [...inside("[data-first]"), ...inside(CONTROLS)].find(usable);
  if (!first) return;
  event.preventDefault();
  event.stopPropagation();
  first.focus();
}

// Esc goes back to the cell. Shift+Enter goes on to the next one: the browser would press the
// button, and JupyterLab would run the cell again and so wipe the game.
function leaveWidget(event) {
  const cell = event.target.closest(".jp-Cell");
  event.preventDefault();
  event.stopPropagation();
  if (!cell || (event.key === "Enter" && !event.shiftKey)) return;
  cell.focus({ preventScroll: true });
  if (event.key === "Escape") return;
  const down = { key: "ArrowDown", keyCode: 40, bubbles: true, cancelable: true };
  cell.dispatchEvent(new KeyboardEvent("keydown", down));
}

function routeKey(event) {
  const { key, target, shiftKey } = event;
  const held = event.ctrlKey || event.metaKey;
  if (key === "Tab" && !shiftKey && target.matches?.(".jp-Cell")) enterWidget(event);
  if (!target.closest?.(".gl")) return;
  // Of JupyterLab's shortcuts, only Ctrl+S works inside a widget.
  target.toggleAttribute("data-lm-suppress-shortcuts", !(held && /^s$/i.test(key)));
  if (key === "Escape" ? !document.fullscreenElement : key === "Enter" && (held || shiftKey)) {
    leaveWidget(event);
  }
}

export function shareKeyboard() {
  window.gamelibKeys ??= routeKey;
  window.addEventListener("keydown", window.gamelibKeys, true);
}
