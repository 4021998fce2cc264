// What the build knows about the course, and where things are on this site.

export const ROOT = new URL("..", import.meta.url);

export async function fetchOrFail(address, options) {
  const response = await fetch(new URL(address, ROOT), options).catch(() => null);
  if (!response?.ok) {
    throw new Error("Part of the course did not arrive. Check the connection, and reload the page.");
  }
  return response;
}

let asked;

// Always checked with the server, so that a rebuilt site is noticed at once.
export function catalogue() {
  asked ??= fetchOrFail("course/catalogue.json", { cache: "no-cache" }).then((r) => r.json());
  return asked;
}

export const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");
export const baseName = (path) => path.split("/").at(-1);

export function addressOf(path) {
  return new URL(`notebooks/index.html?path=${encodePath(path)}`, ROOT).href;
}
