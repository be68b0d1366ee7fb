// The search tree as far as it has grown. Each leaf has a column, and only what is in view is drawn.

class TreeView {
  constructor(canvas, replay, nameOf) {
    Object.assign(this, { canvas, replay, nameOf, foldsFailed: true, zoom: 1, scrollX: 0, scrollY: 0 });
    /** Failed subtrees that are open though the rest are folded, or the other way round. */
    this.toggled = new Set();
    /** The columns that each laid out node spans. */
    this.first = new Int32Array(replay.length + 1);
    this.last = new Int32Array(replay.length + 1);
    /** What can be clicked in the latest drawing: `{ node, x, y, radius, isFold }`. */
    this.targets = [];
  }

  canFold(node, time) { return this.replay.after[node] > node + 1 && this.replay.hasFailed(node, time); }
  isFolded(node, time) { return this.canFold(node, time) && this.foldsFailed !== this.toggled.has(node); }
  toggle(node) { if (!this.toggled.delete(node)) this.toggled.add(node); }

  foldAll(folds) {
    this.foldsFailed = folds;
    this.toggled.clear();
  }

  pan(right, down) {
    this.scrollX += right;
    this.scrollY += down;
  }

  targetAt(x, y) { return this.targets.findLast((target) => Math.hypot(target.x - x, target.y - y) <= target.radius); }

  /** With `follows`, it scrolls to keep the latest event in view. */
  draw(time, follows) {
    const { replay, first, last } = this;
    const pen = (this.pen = new Pen(this.canvas));
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    this.columnWidth = rem * 3.3 * this.zoom;
    this.rowHeight = clamp(pen.height / (replay.deepest + 1), rem * 2.2, rem * 4) * this.zoom;
    this.radius = rem * 0.75 * this.zoom;

    const nodes = this.#layOut(time);
    const subject = replay.subject(time);
    this.#scroll(follows ? subject : ROOT);
    const [leftmost, rightmost] = [this.scrollX / this.columnWidth, (this.scrollX + pen.width) / this.columnWidth - 1];
    // A node stands over the middle of what shows of its subtree, so ancestors stay in view.
    const within = (column, node) => clamp(column, first[node], last[node]);
    const x = (node) => ((within(leftmost, node) + within(rightmost, node)) / 2 + 0.5) * this.columnWidth - this.scrollX;
    const y = (node) => (replay.depth[node] - 0.5) * this.rowHeight - this.scrollY;
    const shown = nodes.filter((node) =>
      last[node] > leftmost - 2 && first[node] < rightmost + 2 && Math.abs(y(node) - pen.height / 2) < pen.height / 2 + this.rowHeight);

    const isOnPath = (node) => replay.left[node] > time;
    for (const node of [...shown.filter((node) => !isOnPath(node)), ...shown.filter(isOnPath)]) {
      const parent = replay.parent[node];
      if (parent === ROOT) continue;
      const elbow = (y(parent) + y(node)) / 2;
      const [colour, width] = isOnPath(node) ? [Colour.path, 0.3] : replay.isFruitful[node] ? [Colour.solution, 0.17] : [Colour.line, 0.13];
      pen.line([[x(parent), y(parent)], [x(parent), elbow], [x(node), elbow], [x(node), y(node)]], colour, width * this.radius);
    }
    this.targets = [];
    if (shown.includes(subject)) pen.box(x(subject), y(subject), this.radius * 4.1, this.radius * 2.7, this.radius * 1.35, Colour.focus);
    for (const node of shown) this.#drawNode(node, x(node), y(node), time);
  }

  /** Gives the nodes outside folds their columns, and returns them. */
  #layOut(time) {
    const { replay, first, last } = this;
    const nodes = [];
    let column = -1;
    this.levels = 0;
    for (let node = 1; node <= replay.newest[time]; node = this.isFolded(node, time) ? replay.after[node] : node + 1) {
      if (node === 1 || replay.parent[node] !== node - 1) column++;
      first[node] = last[node] = column;
      this.levels = Math.max(this.levels, replay.depth[node]);
      nodes.push(node);
    }
    for (let index = nodes.length - 1; index >= 0; index--) {
      const parent = replay.parent[nodes[index]];
      last[parent] = Math.max(last[parent], last[nodes[index]]);
    }
    this.columns = column + 1;
    return nodes;
  }

  #scroll(followed) {
    const { width, height } = this.pen;
    if (followed !== ROOT) {
      const [x, y] = [this.last[followed] * this.columnWidth, this.replay.depth[followed] * this.rowHeight];
      this.scrollX = clamp(this.scrollX, x + 3 * this.columnWidth - width, x - 3 * this.columnWidth);
      this.scrollY = clamp(this.scrollY, y + 1.5 * this.rowHeight - height, y - height * 0.6);
    }
    const spareWidth = (this.columns + 0.5) * this.columnWidth - width;
    this.scrollX = spareWidth < 0 ? (spareWidth - this.columnWidth / 2) / 2 : clamp(this.scrollX, 0, spareWidth);
    this.scrollY = clamp(this.scrollY, 0, (this.levels + 1.2) * this.rowHeight - height);
  }

  #drawNode(node, x, y, time) {
    const { replay, pen, radius: r } = this;
    this.targets.push({ node, x, y, radius: r * 1.6, isFold: false });
    if (replay.isRejected(node)) return rejectionMark(replay, node)(pen, x, y, r * 0.9);

    const below = y + r * 2.3;
    if (this.isFolded(node, time)) {
      Mark.folded(pen, x, below, r * 1.4);
      pen.text(replay.after[node] - node - 1, x, below + r * 0.55, r * 0.95, Colour.ink, r * 2.1);
      this.targets.push({ node, x, y: below + r * 0.2, radius: r * 1.4, isFold: true });
    }
    const [fill, edge, ink] =
      replay.left[node] > time ? [Colour.path, Colour.path, Colour.paper]
      : replay.isFruitful[node] ? [Colour.solutionTint, Colour.solution, Colour.ink]
      : [Colour.paper, Colour.line, Colour.faint];
    pen.box(x, y, r * 3.3, r * 1.9, r * 0.95, fill, edge);
    pen.text(this.nameOf(replay.cell(node)), x, y, r * 1.15, ink, r * 2.9);

    const [cornerX, cornerY] = [x + r * 1.5, y + r * 0.8];
    VERDICT_MARKS[replay.verdict(node, time)]?.(pen, cornerX, cornerY, r * 0.7);
    if (this.canFold(node, time) && !this.isFolded(node, time)) {
      Mark.folded(pen, cornerX, cornerY, r * 0.55);
      this.targets.push({ node, x: cornerX, y: cornerY, radius: r * 0.8, isFold: true });
    }
  }
}

