// The board at one time. Of a large board it shows the part around the path's last cell.

const MOST_CELLS_ACROSS = 45;

/** Where a view of `size` starts once it has moved as little as it can to keep `place` well inside. */
function follow(start, size, place, total) {
  const margin = Math.floor(size / 5);
  return clamp(clamp(start, place + 1 + margin - size, place - margin), 0, total - size);
}

class BoardView {
  constructor(canvas, { board, unmarks }, replay) {
    Object.assign(this, { canvas, board, unmarks, replay, top: 0, left: 0 });
    this.rows = Math.min(board.rows, MOST_CELLS_ACROSS);
    this.columns = Math.min(board.columns, MOST_CELLS_ACROSS);
    // Where every cell is a start or a goal, saying so on each would only hide the path.
    const open = board.looks.filter((look) => !look.isWall);
    this.showsStarts = !open.every((look) => look.isStart);
    this.showsGoals = !open.every((look) => look.isGoal);
  }

  position(cell) { return [Math.floor(cell / this.board.columns), cell % this.board.columns]; }

  /** Which part is on show, if not all. */
  part() {
    if (this.rows === this.board.rows && this.columns === this.board.columns) return "";
    return `rows ${this.top} to ${this.top + this.rows - 1}, columns ${this.left} to ${this.left + this.columns - 1}`;
  }

  draw(time) {
    const { replay, board } = this;
    const pen = (this.pen = new Pen(this.canvas));
    const [row, column] = this.position(replay.cell(replay.subject(time) || 1) ?? 0);
    this.top = follow(this.top, this.rows, row, board.rows);
    this.left = follow(this.left, this.columns, column, board.columns);
    this.size = Math.max(1, Math.min(pen.width / (this.columns + 1), pen.height / (this.rows + 1)));

    const path = [];
    for (let node = replay.head[time]; node !== ROOT; node = replay.parent[node]) path.push(node);
    const isSolved = replay.verdict(replay.head[time], time) === Kind.solution;
    const onPath = new Set(path.map((node) => replay.cell(node)).filter((cell) => this.#shows(cell)));
    const tint = isSolved ? Colour.solutionTint : Colour.pathTint;

    this.#drawAxes();
    this.#eachCell((look, x, y, cell) => {
      const ground = !look ? Colour.spent : look.isWall ? Colour.wall : Colour.paper;
      pen.box(x, y, this.size, this.size, 0, onPath.has(cell) ? tint : ground, Colour.line, 1);
    });
    for (const cell of this.#givenUp(path, time)) if (!onPath.has(cell)) this.#mark(cell, Mark.givenUp);
    this.#drawPath(path, isSolved ? Colour.solution : Colour.path);
    this.#eachCell((look, x, y, cell) => look && this.#drawFittings(look, x, y, onPath.has(cell) && tint));
    for (const cell of replay.untried(time)) this.#mark(cell, Mark.untried);
    this.#drawEvent(time);
  }

  #shows(cell) {
    const [row, column] = this.position(cell);
    return row >= this.top && row < this.top + this.rows && column >= this.left && column < this.left + this.columns;
  }

  #point(row, column) {
    return [
      this.pen.width / 2 + (column - this.left - this.columns / 2 + 0.7) * this.size,
      this.pen.height / 2 + (row - this.top - this.rows / 2 + 0.7) * this.size,
    ];
  }

  #centre(cell) { return this.#point(...this.position(cell)); }

  #mark(cell, mark) {
    if (this.#shows(cell)) mark(this.pen, ...this.#centre(cell), this.size * 0.28);
  }

  /** A cell that the page did not keep has no look. */
  #eachCell(visit) {
    const { kept, look, looks, columns } = this.board;
    for (let row = this.top; row < this.top + this.rows; row++) {
      for (let column = this.left; column < this.left + this.columns; column++) {
        const [down, across] = [row - kept.top, column - kept.left];
        const index = across >= 0 && across < kept.columns ? look[down * kept.columns + across] : undefined;
        visit(looks[index], ...this.#point(row, column), row * columns + column);
      }
    }
  }

  #drawAxes() {
    const size = Math.min(this.size * 0.3, 18);
    const label = (number, row, column) => this.pen.text(number, ...this.#point(row, column), size, Colour.faint, this.size / 2);
    for (let row = this.top; row < this.top + this.rows; row++) label(row, row, this.left - 0.75);
    for (let column = this.left; column < this.left + this.columns; column++) label(column, this.top - 0.72, column);
  }

  /** The cells that the path has backed out of: from where it stands or, if marks stay, in this round. */
  #givenUp(path, time) {
    const { replay } = this;
    const cells = new Set();
    const note = (node) => replay.left[node] <= time && !replay.isRejected(node) && cells.add(replay.cell(node));
    if (this.unmarks) {
      for (const node of path) if (this.#shows(replay.cell(node))) replay.children(node, time).forEach(note);
    } else {
      const roundStart = replay.times[Kind.newRound][replay.count(Kind.newRound, time) - 1] ?? 0;
      for (let node = replay.newest[roundStart] + 1; node <= replay.newest[time]; node++) note(node);
    }
    return cells;
  }

  #drawPath(path, colour) {
    const drawn = new Set();
    for (let index = 1; index < path.length; index++) {
      const move = [this.replay.cell(path[index]), this.replay.cell(path[index - 1])];
      if (!move.some((cell) => this.#shows(cell)) || drawn.has(`${move}`)) continue;
      drawn.add(`${move}`);
      this.pen.line(move.map((cell) => this.#centre(cell)), colour, this.size * 0.11);
      this.#mark(move[0], (pen, x, y, r) => pen.disc(x, y, r * 0.35, colour));
    }
    if (path.length) this.#mark(this.replay.cell(path[0]), (pen, x, y, r) => pen.disc(x, y, r * 0.85, colour));
  }

  #drawFittings(look, x, y, tint) {
    const { pen, size } = this;
    const half = size / 2;
    if (look.fenceRight) pen.line([[x + half, y - half], [x + half, y + half]], Colour.wall, size * 0.1);
    if (look.fenceBelow) pen.line([[x - half, y + half], [x + half, y + half]], Colour.wall, size * 0.1);
    if (look.isWall) return;
    if (look.label !== ".") {
      // Under the path or a mark, the middle of the cell is taken.
      pen.text(look.label, x + (tint ? size * 0.25 : 0), y + (tint ? size * 0.32 : 0),
        size * (tint ? 0.26 : 0.36), Colour.ink, size * (tint ? 0.42 : 0.9));
    }
    const badge = (letter, side, fill) => {
      pen.box(x + side * size * 0.31, y - size * 0.31, size * 0.32, size * 0.32, size * 0.06, fill);
      pen.text(letter, x + side * size * 0.31, y - size * 0.31, size * 0.24, Colour.paper);
    };
    if (look.isStart && this.showsStarts) badge("S", -1, Colour.ink);
    if (look.isGoal && this.showsGoals) badge("G", 1, Colour.solution);
  }

  #drawEvent(time) {
    const { replay, size } = this;
    const head = replay.head[time];
    for (const child of replay.children(head, time)) {
      if (replay.isRejected(child)) this.#mark(replay.cell(child), rejectionMark(replay, child));
    }
    const verdict = replay.verdict(head, time);
    if (verdict) {
      this.#mark(replay.cell(head), (pen, x, y, r) => {
        pen.disc(x, y, r, Colour.paper, Colour.ink);
        VERDICT_MARKS[verdict](pen, x, y, verdict === Kind.solution ? r : r * 0.75);
      });
    }
    const subject = replay.subject(time);
    if (subject === ROOT) return;
    this.#mark(replay.cell(subject), (pen, x, y) => pen.box(x, y, size, size, size * 0.08, null, Colour.focus, size * 0.07));
  }
}

