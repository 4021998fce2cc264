// Where things are on this site. The build writes built.js, with the folders and the lessons.
export const HERE = new URL(".", import.meta.url); // this version of the course's own files
export const ROOT = new URL("../..", HERE);
export const HOME = new URL("index.html", ROOT).href;

export async function fetchOrFail(address, options) {
  const response = await fetch(address, options).catch(() => null);
  if (!response?.ok) {
    throw new Error("Part of the course did not arrive. Check the connection, and reload the page.");
  }
  return response;
}

export const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");
export const baseName = (path) => path.split("/").at(-1);
export const addressOf = (path) => new URL(`notebooks/index.html?path=${encodePath(path)}`, ROOT).href;

// The site's copy of a lesson, as { notebook, prose }. `prose` has the HTML of each text cell.
export const fetchLesson = async (page) => (await fetchOrFail(new URL(`lessons/${encodePath(page.path)}.json`, HERE))).json();
