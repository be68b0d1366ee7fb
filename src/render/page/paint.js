// Colours, and the marks that the board, the tree and the legend share.
// A mark differs in shape or letter too, so nothing depends on telling colours apart.

const Colour = {
  ink: "#17202b", paper: "#ffffff", line: "#c3cad5", faint: "#66717f", spent: "#e6e9ee",
  wall: "#2c3644", path: "#0b5cad", pathTint: "#d8e9fb", solution: "#00795a", solutionTint: "#d0f0e4",
  focus: "#ffd84d",
};
/** Fill and letter colours for the reasons to prune, after Okabe and Ito. */
const REASON_COLOURS = [
  ["#d55e00", Colour.paper], ["#56b4e9", Colour.ink], ["#cc79a7", Colour.ink],
  ["#e69f00", Colour.ink], ["#332288", Colour.paper], ["#f0e442", Colour.ink],
];
const reasonColours = (reason) => REASON_COLOURS[reason % REASON_COLOURS.length];

/** Draws on a canvas, which it clears, in CSS pixels. */
class Pen {
  constructor(canvas) {
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    this.context = canvas.getContext("2d");
    this.context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.context, { textAlign: "center", textBaseline: "middle", lineCap: "round", lineJoin: "round" });
  }

  #shape(outline, fill, stroke, width = 1.5) {
    const { context } = this;
    context.beginPath();
    outline(context);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
    if (fill) context.fill();
    if (stroke) context.stroke();
  }

  line(points, colour, width) {
    this.#shape((path) => points.forEach((point) => path.lineTo(...point)), null, colour, width);
  }

  polygon(points, ...style) {
    this.#shape((path) => {
      points.forEach((point) => path.lineTo(...point));
      path.closePath();
    }, ...style);
  }

  box(x, y, width, height, radius, ...style) {
    this.#shape((path) => path.roundRect(x - width / 2, y - height / 2, width, height, radius), ...style);
  }

  disc(x, y, radius, ...style) {
    this.#shape((path) => path.arc(x, y, radius, 0, 2 * Math.PI), ...style);
  }

  text(text, x, y, size, colour, room) {
    if (size < 6) return;
    Object.assign(this.context, { font: `600 ${size}px system-ui, sans-serif`, fillStyle: colour });
    this.context.fillText(text, x, y + size * 0.06, room);
  }
}

/** Each takes a pen, a centre and a radius. */
const Mark = {
  prune(pen, x, y, r, reason) {
    const [fill, letter] = reasonColours(reason);
    const tip = r * 1.2;
    pen.polygon([[x, y - tip], [x + tip, y], [x, y + tip], [x - tip, y]], fill, Colour.ink, 1);
    pen.text(String.fromCharCode(65 + reason), x, y, r * 1.15, letter);
  },
  refused(pen, x, y, r) {
    pen.disc(x, y, r * 0.85, Colour.wall);
    pen.line([[x - r * 0.45, y], [x + r * 0.45, y]], Colour.paper, r * 0.28);
  },
  deadEnd(pen, x, y, r, colour = Colour.ink) {
    for (const slope of [0.55, -0.55]) {
      pen.line([[x - r * 0.55, y - r * slope], [x + r * 0.55, y + r * slope]], colour, r * 0.3);
    }
  },
  givenUp(pen, x, y, r) { Mark.deadEnd(pen, x, y, r, Colour.line); },
  solution(pen, x, y, r) {
    pen.disc(x, y, r, Colour.solution, Colour.paper);
    pen.line([[x - r * 0.45, y], [x - r * 0.1, y + r * 0.38], [x + r * 0.48, y - r * 0.35]], Colour.paper, r * 0.25);
  },
  recall(pen, x, y, r) {
    pen.box(x, y, r * 1.7, r * 1.7, r * 0.2, Colour.paper, Colour.ink);
    pen.text("=", x, y, r * 1.5, Colour.ink);
  },
  untried(pen, x, y, r) { pen.disc(x, y, r * 0.6, null, Colour.path, r * 0.2); },
  folded(pen, x, y, r) {
    pen.polygon([[x, y - r], [x + r * 1.1, y + r * 0.8], [x - r * 1.1, y + r * 0.8]], Colour.spent, Colour.faint);
  },
};
const VERDICT_MARKS = { [Kind.solution]: Mark.solution, [Kind.deadEnd]: Mark.deadEnd, [Kind.recall]: Mark.recall };
const rejectionMark = (replay, node) => (pen, x, y, r) =>
  replay.kind(node) === Kind.prune ? Mark.prune(pen, x, y, r, replay.detail(node)) : Mark.refused(pen, x, y, r);

