// The kernel's worker. It starts Python at once, while the page is still loading JupyterLite.
import { started } from "./kernel.js";

started.catch(console.warn);
const early = [];
const hold = (event) => {
  event.stopImmediatePropagation();
  early.push(event);
};
self.addEventListener("message", hold);
import(JSON.parse(self.name).script).then(
  () => {
    self.removeEventListener("message", hold);
    for (const { data, ports } of early) self.dispatchEvent(new MessageEvent("message", { data, ports: [...ports] }));
  },
  () => self.postMessage({ courseNews: "failed" }),
);
