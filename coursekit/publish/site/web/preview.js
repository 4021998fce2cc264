// The lesson as plain HTML, to read while Jupyter loads. An earlier copy is shown only in this way.
import { element } from "./dialogs.js";

const joined = (text) => [text ?? ""].flat().join("");
const textOf = ({ text, data, evalue }) => joined(text ?? data?.["text/plain"] ?? evalue);

// `prose` has the build's HTML for each of the course's text cells. All else goes in as text.
export function showPreview(sheet, notebook, prose, withOutputs) {
  const html = new Map(Object.entries(prose));
  const cells = notebook.cells.map(({ cell_type: type, source, outputs }) => {
    const text = joined(source);
    const results = withOutputs && outputs ? outputs.map((output) => element("p", { className: "course-output" }, textOf(output))) : [];
    if (type === "code") return element("div", {}, element("pre", { translate: false }, text), ...results);
    return html.has(text) ? element("div", { innerHTML: html.get(text) }) : element("p", {}, text);
  });
  sheet.replaceChildren(element("main", { className: "course-preview" }, ...cells));
  // The place of the first cell in view, so that the real page can open there.
  return () => (sheet.scrollTop ? cells.findIndex((cell) => cell.offsetTop + cell.offsetHeight > sheet.scrollTop) : 0);
}
