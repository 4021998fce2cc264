// The lesson as plain HTML, to read while Jupyter loads.
import { element } from "./dialogs.js";

// `prose` has the build's HTML for each of the course's text cells. All else goes in as text.
export function showPreview(sheet, notebook, prose) {
  const html = new Map(Object.entries(prose));
  const cells = notebook.cells.map(({ cell_type: type, source }) => {
    const text = [source].flat().join("");
    if (type === "code") return element("pre", { translate: false }, text);
    return html.has(text) ? element("div", { innerHTML: html.get(text) }) : element("p", {}, text);
  });
  sheet.replaceChildren(element("main", { className: "course-preview" }, ...cells));
  // The place of the first cell in view, so that the real page can open there.
  return () => (sheet.scrollTop ? cells.findIndex((cell) => cell.offsetTop + cell.offsetHeight > sheet.scrollTop) : 0);
}
