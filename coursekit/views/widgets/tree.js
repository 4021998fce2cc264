// A tree that Graphviz laid out, in a frame that zooms and pans. A scene comes from
// TreePicture.scene(), and a node is named by its place in scene.nodes.
// The frame is an ordinary scrolling box, so the wheel and fingers scroll and zoom as usual.
import { button, make } from "./live.js";

export class TreeView {
  constructor() {
    this.sheet = make("div", {class: "gl-tree-sheet"});
    this.room = make("div", {class: "gl-tree-room"}, this.sheet); // as large as the zoomed sheet
    this.frame = make("div", {class: "gl-tree-frame", tabindex: 0, role: "group"}, this.room);
    this.legend = make("div", {class: "gl-tree-key"});
    const tool = (text, name, onclick) => button(text, onclick, {title: name, "aria-label": name});
    this.tools = make("div", {class: "gl-tree-tools"},
      tool("−", "Zoom out", () => this.zoom(this.scale / 1.25)),
      tool("+", "Zoom in", () => this.zoom(this.scale * 1.25)),
      tool("Fit", "Fit the whole tree", () => this.fit()));
    this.el = make("div", {class: "gl-tree"}, this.frame, make("div", {class: "gl-tree-bar"}, this.legend, this.tools));
    this.scale = 1;
    this.largest = 1.25; // how far `open` and `fit` may enlarge a small tree
    this.nodes = [];
    this.listen();
    // A widget is drawn before it is on the page, and until then the frame has no size.
    new ResizeObserver(() => this.opening && this.open(this.opening)).observe(this.el);
  }

  // Draw a new layout. The node whose id is `steady` stays where it is on the screen.
  show(scene, steady) {
    const find = () => this.nodes.find(node => node.id === steady)?.box;
    const before = find(), was = before && this.onScreen(before.x, before.y);
    this.scene = scene;
    this.nodes = scene.nodes.map(node => ({...node}));
    this.frame.ariaLabel = scene.alt;
    this.el.classList.toggle("gl-tree-plain", !scene.svg);
    this.sheet.innerHTML = scene.svg ?? "";
    if (scene.svg) this.readPicture();
    else this.writeList();
    // A growing tree shrinks a little to stay in the frame, unless its size was chosen by hand.
    const grows = was && scene.svg && !this.chosen;
    this.resize(grows ? Math.min(this.scale, Math.max(0.72, this.scaleFor(this))) : this.scale);
    const after = find();
    if (was && after) this.bring(after.x, after.y, was);
  }

  readPicture() {
    const svg = this.sheet.firstElementChild;
    [, , this.width, this.height] = svg.getAttribute("viewBox").split(" ").map(Number);
    svg.setAttribute("width", this.width);
    svg.setAttribute("height", this.height);
    svg.setAttribute("aria-hidden", "true");
    const parts = {};
    for (const part of svg.querySelectorAll("[id]")) {
      parts[part.id] = part;
      part.removeAttribute("id"); // one page holds many trees, so the ids cannot stay
    }
    const shift = parts.graph0.transform.baseVal.consolidate().matrix;
    this.nodes.forEach((node, index) => {
      node.el = parts[`n${index}`];
      node.el.dataset.look = node.look;
      node.shape = node.el.querySelector("polygon, ellipse");
      node.edges = ["e", "f"].map(kind => parts[kind + index]).filter(Boolean);
      node.more = [parts[`more${index}`], parts[`dots${index}`]].filter(Boolean);
      const box = this.measure(node.shape);
      node.box = {...box, x: box.x + shift.e, y: box.y + shift.f};
      node.tagText = node.el.querySelector("text[fill='#333333']");
      node.valueText = node.el.querySelector("text[font-weight=bold][font-size^='14']");
      node.valueY = Number(node.valueText?.getAttribute("y")) + shift.f - 3;
      for (const text of [node.tagText, node.valueText]) {
        text?.setAttribute("x", box.x);
        text?.setAttribute("text-anchor", "middle");
      }
    });
  }

  // A shape's centre and size. getBBox would give nothing while the tree is off the page.
  measure(shape) {
    const ends = axis => [-1, 1].map(side => Number(shape.getAttribute(`c${axis}`)) + side * shape.getAttribute(`r${axis}`));
    const [xs, ys] = ["x", "y"].map(axis => (shape.points ? [...shape.points].map(point => point[axis]) : ends(axis)));
    const width = Math.max(...xs) - Math.min(...xs), height = Math.max(...ys) - Math.min(...ys);
    return {x: Math.min(...xs) + width / 2, y: Math.min(...ys) + height / 2, width, height};
  }

  // Without Graphviz, the tree is an indented list.
  writeList() {
    this.nodes.forEach((node, index) => {
      node.listed = make("span");
      node.row = make("div", {}, node.listed);
      node.el = make("div", {class: "gl-tree-line"}, node.row);
      (this.nodes[node.parent]?.el ?? this.sheet).append(node.el);
      this.paint(index, {});
    });
  }

  describe({name, tag, value, look}) {
    return [name, tag, value && `= ${value}`, look !== "plain" && `(${look})`].filter(Boolean).join(" ");
  }

  // Change any of a node's look, value and tag. The edge above it takes the same look.
  paint(index, change) {
    const node = Object.assign(this.nodes[index], change);
    node.el.dataset.look = node.look;
    if (!node.shape) {
      node.listed.textContent = this.describe(node);
      return;
    }
    const [, thickness, , , ink] = this.scene.looks[node.look];
    this.colour(node.shape, node.look, node.kind);
    for (const line of node.edges.flatMap(edge => [...edge.querySelectorAll("path")])) {
      this.colour(line, node.look);
      line.setAttribute("stroke-width", Math.min(thickness, 3.5));
    }
    node.valueText?.setAttribute("fill", ink);
    if (node.valueText) node.valueText.textContent = node.value;
    if (node.tagText) node.tagText.textContent = node.tag;
  }

  colour(shape, look, kind) {
    const [colour, thickness, style, fill] = this.scene.looks[look];
    shape.setAttribute("stroke", colour);
    shape.setAttribute("stroke-width", thickness);
    shape.setAttribute("stroke-dasharray", {dashed: "5,2", dotted: "1,5"}[style] ?? "none");
    if (kind) shape.setAttribute("fill", fill ?? this.scene.fills[kind]);
  }

  // The key. Each entry has its `words` and a `mark`, which is a kind of node, a look or a sign.
  key(entries) {
    const {fills, looks} = this.scene;
    const draw = mark => (fills[mark] ? this.swatch(mark) : looks[mark] ? this.swatch("end", mark) : make("b", {}, mark));
    this.legend.replaceChildren(...entries.map(({mark, words}) => make("span", {}, draw(mark), words)));
  }

  // The shape of a kind of node, as small as a letter.
  swatch(kind, look = "plain") {
    const outline = {
      max: "M3 19V9L12 3l9 6v10z", min: "M3 3v10l9 6 9-6V3z", end: "M4 4h16v14H4z",
      chance: "M4 11a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
    }[kind];
    const holder = make("span");
    holder.innerHTML = `<svg viewBox="0 0 24 22" aria-hidden="true"><path d="${outline}"/></svg>`;
    this.colour(holder.querySelector("path"), look, kind);
    return holder.firstChild;
  }

  // Put HTML on the tree: over the whole "node", on its "value", or on the "edge" above it.
  place(index, control, where = "node") {
    const node = this.nodes[index], {box} = node;
    (node.row ?? this.sheet).append(control);
    if (!box) return control;
    let {x, y} = box;
    if (where === "node") Object.assign(control.style, {width: `${box.width}px`, height: `${box.height}px`});
    if (where === "value") y = node.valueY;
    if (where === "edge") {
      const above = this.nodes[node.parent].box;
      x = 0.7 * x + 0.3 * above.x; // nearer the child, where the edges have fanned out
      y = 0.7 * (y - box.height / 2) + 0.3 * (above.y + above.height / 2);
    }
    control.classList.add("gl-tree-placed");
    Object.assign(control.style, {left: `${x}px`, top: `${y}px`});
    return control;
  }

  resize(scale) {
    if (!this.scene.svg) return;
    this.scale = scale;
    this.sheet.style.transform = `scale(${scale})`;
    this.room.style.width = `${Math.floor(this.width * scale)}px`;
    this.room.style.height = `${Math.floor(this.height * scale)}px`;
  }

  onScreen(x, y) {
    const {left, top} = this.room.getBoundingClientRect();
    return {x: left + x * this.scale, y: top + y * this.scale};
  }

  // Scroll a point of the tree to a point of the screen, as nearly as the frame allows.
  bring(x, y, target) {
    const now = this.onScreen(x, y);
    this.frame.scrollBy(now.x - target.x, now.y - target.y);
  }

  zoom(scale) {
    const frame = this.frame.getBoundingClientRect(), corner = this.onScreen(0, 0);
    const about = {x: frame.left + frame.width / 2, y: frame.top + frame.height / 2};
    const x = (about.x - corner.x) / this.scale, y = (about.y - corner.y) / this.scale;
    this.opening = null;
    this.chosen = true;
    this.resize(Math.min(3, Math.max(scale, Math.min(0.3, this.scaleFor(this)))));
    this.bring(x, y, about);
  }

  scaleFor({width, height}) {
    const tallest = parseFloat(getComputedStyle(this.frame).maxHeight) || Infinity;
    return Math.min(this.largest, (this.frame.offsetWidth - 4) / width, (tallest - 4) / height);
  }

  fit() {
    this.opening = null;
    this.resize(this.scaleFor(this));
  }

  // The first view: all of the tree if that can be read, or else these nodes.
  open(indexes = [0]) {
    this.opening = indexes;
    this.chosen = false;
    if (!this.frame.offsetWidth || !this.scene.svg) return;
    const {width} = this.around(indexes);
    const wanted = Math.max(0.6, Math.min(0.85, this.scaleFor({width, height: this.height})));
    const whole = this.scaleFor(this);
    this.resize(whole >= 0.68 ? whole : Math.max(whole, wanted));
    this.reveal(...indexes);
  }

  around(indexes) {
    const boxes = indexes.map(index => this.nodes[index].box);
    const left = Math.min(...boxes.map(box => box.x - box.width / 2)) - 10;
    const top = Math.min(...boxes.map(box => box.y - box.height / 2)) - 10;
    const width = Math.max(...boxes.map(box => box.x + box.width / 2)) + 10 - left;
    const below = indexes.some(index => this.nodes[index].more.length) ? 80 : 10; // for the notes
    const height = Math.max(...boxes.map(box => box.y + box.height / 2)) + below - top;
    return {left, top, width, height};
  }

  // Scroll the frame, never the page, to show these nodes. If they do not all fit, the first wins.
  reveal(...indexes) {
    if (!this.scene.svg || !indexes.length) return;
    const frame = this.frame.getBoundingClientRect();
    for (const some of [indexes, indexes.slice(0, 1)]) {
      const {left, top, width, height} = this.around(some);
      const from = this.onScreen(left, top), to = this.onScreen(left + width, top + height);
      const right = frame.left + this.frame.clientWidth, bottom = frame.top + this.frame.clientHeight;
      const across = from.x < frame.left || to.x > right ? (from.x + to.x - frame.left - right) / 2 : 0;
      this.frame.scrollBy(across, Math.min(from.y - frame.top, Math.max(0, to.y - bottom)));
    }
  }

  listen() {
    const {frame} = this, point = event => ({x: event.clientX, y: event.clientY});
    let grip = null, dragged = false;
    frame.addEventListener("pointerdown", event => {
      const grips = event.pointerType === "mouse" && !event.button && !event.target.matches("input");
      grip = grips && event.target !== frame ? point(event) : null; // the frame is its scroll bars
      dragged = false;
      this.opening = null;
    });
    frame.addEventListener("pointermove", event => {
      if (!event.buttons) grip = null;
      if (!grip) return;
      const dx = grip.x - event.clientX, dy = grip.y - event.clientY;
      if (!dragged && Math.hypot(dx, dy) < 8) return;
      frame.setPointerCapture(event.pointerId); // so the drag ends in no click on a node
      frame.scrollBy(dx, dy);
      grip = point(event);
      dragged = true;
    });
    frame.addEventListener("keydown", () => (this.opening = null));
  }
}
