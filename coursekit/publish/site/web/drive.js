// Keeps the files that Python sees the same as those in the browser's store: the folder
// .progress, and any that a learner's code writes. Notebooks are saved by their own pages.
import { bytesOf, isNotebook, plainFile } from "./store.js";

const MOST_BYTES = 5_000_000;

// Gives a function that brings both sides up to date. It never rejects.
export function mirror(FS, top, { change, paths, read }, tell) {
  const stamp = (path) => {
    const { mtime, size } = FS.stat(`${top}/${path}`);
    return `${mtime.getTime()} ${size}`;
  };

  function* walk(folder) {
    for (const name of FS.readdir(`${top}/${folder}`)) {
      if ([".", "..", "__pycache__"].includes(name) || isNotebook(name)) continue;
      const { mode, size } = FS.lstat(`${top}/${folder}${name}`);
      if (FS.isDir(mode)) yield* walk(`${folder}${name}/`);
      else if (FS.isFile(mode) && size <= MOST_BYTES) yield folder + name;
    }
  }

  // Each file as it was when the sides last agreed. One that came with the site has no `saved`.
  const agreed = new Map(Array.from(walk(""), (path) => [path, { stamp: stamp(path) }]));

  async function push() {
    const present = [...walk("")];
    const changed = present.filter((path) => agreed.get(path)?.stamp !== stamp(path));
    const removed = [...agreed.keys()].filter((path) => !FS.analyzePath(`${top}/${path}`).exists);
    if (!changed.length && !removed.length) return;
    const stamps = changed.map(stamp);
    const files = changed.map((path) => plainFile(path, FS.readFile(`${top}/${path}`)));
    await change(files, removed);
    files.forEach((file, index) => agreed.set(file.path, { stamp: stamps[index], saved: file.last_modified }));
    for (const path of removed) agreed.delete(path);
    tell("stored");
  }

  async function pull() {
    for (const path of (await paths()).filter((each) => !isNotebook(each))) {
      const file = await read(path);
      const known = agreed.get(path);
      if (file?.type !== "file" || file.last_modified === known?.saved) continue;
      const target = `${top}/${path}`;
      const changedMeanwhile = FS.analyzePath(target).exists && stamp(path) !== known?.stamp;
      if (changedMeanwhile) continue;
      FS.mkdirTree(target.slice(0, target.lastIndexOf("/")));
      FS.writeFile(target, bytesOf(file));
      agreed.set(path, { stamp: stamp(path), saved: file.last_modified });
    }
  }

  let queue = Promise.resolve();
  return () => (queue = queue.then(push).then(pull).catch(console.warn));
}
