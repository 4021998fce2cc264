// Shows one slide at a time. The address keeps the place, so a reload does not lose it.
const slides = [...document.querySelectorAll("section")];
let here = 0;

function show(index) {
  here = Math.max(0, Math.min(index, slides.length - 1));
  slides.forEach((slide, place) => (slide.hidden = place !== here));
  document.querySelector("#place").textContent = `${here + 1} of ${slides.length}`;
  history.replaceState(null, "", `#${here + 1}`);
}

const next = () => show(here + 1);
const back = () => show(here - 1);
const fromAddress = () => show((parseInt(location.hash.slice(1)) || 1) - 1);
const full = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

// A clicker sends Page Down and Page Up, or the arrows.
const KEYS = {
  ArrowRight: next, ArrowDown: next, PageDown: next, " ": next, Enter: next,
  ArrowLeft: back, ArrowUp: back, PageUp: back, Backspace: back,
  Home: () => show(0), End: () => show(slides.length), f: full, F: full,
};

addEventListener("keydown", (event) => {
  const pressesButton = event.target.matches("button") && [" ", "Enter"].includes(event.key);
  if (!KEYS[event.key] || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat) KEYS[event.key](); // a held key would run on to the answer
});
for (const [name, action] of Object.entries({ back, next, full })) {
  const button = document.getElementById(name);
  button.onclick = action;
  button.onmousedown = (event) => event.preventDefault(); // so that Space still means "next"
}
addEventListener("hashchange", fromAddress);
fromAddress();
