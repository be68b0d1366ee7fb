// The controls and the words around the two views. Recorded text only ever becomes `textContent`.

const SPEEDS = [1, 2, 5, 15, 60, 500, 5000];
const PAN_PIXELS = 120;
const DRAG_PIXELS = 4;

const element = (id) => document.getElementById(id);
const append = (parent, tag, textContent = "") =>
  parent.appendChild(Object.assign(document.createElement(tag), { textContent }));

const recording = JSON.parse(element("recording").textContent);
const replay = new Replay(recording.events);
const board = new BoardView(element("board"), recording, replay);
const tree = new TreeView(element("tree"), replay, (cell) => board.position(cell).join(","));
let time = 0;
/** The pending animation frame, while playing. */
let playing = null;

const counters = Object.entries({
  depth: () => replay.depth[replay.head[time]],
  nodes: () => replay.count(Kind.step, time),
  backtracks: () => countUpTo(replay.backtracks, time),
  "dead ends": () => replay.count(Kind.deadEnd, time),
  prunes: () => replay.count(Kind.prune, time),
  solutions: () => replay.count(Kind.solution, time),
}).map(([name, value]) => {
  const pair = append(element("counters"), "div");
  append(pair, "dt", name);
  return { display: append(pair, "dd"), value };
});

function describeRecording() {
  const { query, puzzle, variant, unsound, isCut, board: { kept, rows, columns } } = recording;
  document.title = `${query} · gridwalk`;
  element("query").textContent = query;
  element("puzzle").textContent = `${puzzle}; using ${variant}`;
  const notice = (text) => append(element("notices"), "li", text);
  if (unsound) notice(`Unsound: ${variant} may get this query wrong, since ${unsound}.`);
  if (isCut) notice(`Cut short: these are the first ${replay.length} events of a longer search.`);
  if (kept.rows < rows || kept.columns < columns) {
    notice(`Walls and labels are shown only for the ${kept.rows} x ${kept.columns} cells around the start.`);
  }
}

function drawLegend() {
  element("legend").replaceChildren();
  const entry = (mark, text, reason) => {
    const item = append(element("legend"), "li");
    const canvas = append(item, "canvas");
    append(item, "span", text);
    const pen = new Pen(canvas);
    mark(pen, pen.width / 2, pen.height / 2, pen.width * 0.38, reason);
  };
  const entryIfSeen = (kind, ...rest) => replay.times[kind].length && entry(...rest);
  entry(Mark.untried, "still to try");
  entry(Mark.givenUp, recording.unmarks ? "already tried" : "still marked");
  entry(Mark.folded, "failed subtree");
  entryIfSeen(Kind.solution, Mark.solution, "solution");
  entryIfSeen(Kind.deadEnd, Mark.deadEnd, "dead end");
  entryIfSeen(Kind.refused, Mark.refused, "refused");
  entryIfSeen(Kind.recall, Mark.recall, "remembered");
  recording.events.reasons.forEach((text, reason) => entry(Mark.prune, text, reason));
}

function sentenceColour() {
  if (replay.kindAt(time) === Kind.prune) return reasonColours(replay.detail(replay.subject(time)))[0];
  return { [Kind.solution]: Colour.solution, [Kind.step]: Colour.path }[replay.kindAt(time)] ?? Colour.faint;
}

const nextSolution = () => replay.times[Kind.solution][replay.count(Kind.solution, time)];
const previousSolution = () => replay.times[Kind.solution][replay.count(Kind.solution, time - 1) - 1];

function show(newTime) {
  time = clamp(newTime, Math.min(1, replay.length), replay.length);
  element("slider").value = time;
  element("position").textContent = `${time} / ${replay.length}`;
  element("sentence").textContent = replay.sentenceAt(time) ?? "The search made no step.";
  element("sentence").style.borderColor = sentenceColour();
  element("solution").disabled = nextSolution() === undefined;
  for (const { display, value } of counters) display.textContent = value();
  board.draw(time);
  element("board-part").textContent = board.part();
  tree.draw(time, true);
}

function setPlaying(frame) {
  playing = frame;
  element("play-word").textContent = frame === null ? "Play" : "Pause";
  element("sentence").ariaLive = frame === null ? "polite" : "off";
}

function pause() {
  cancelAnimationFrame(playing);
  setPlaying(null);
}

function goTo(newTime = time) {
  pause();
  show(newTime);
}

function playOrPause() {
  if (playing !== null) return pause();
  if (time === replay.length) show(0);
  let [before, due] = [performance.now(), 1];
  const advance = (now) => {
    // A hidden tab gets no frames, and should not leap ahead when it comes back.
    due += (clamp(now - before, 0, 250) / 1000) * element("speed").value;
    before = now;
    if (due >= 1) show(time + Math.floor(due));
    due %= 1;
    if (time === replay.length) pause();
    else playing = requestAnimationFrame(advance);
  };
  setPlaying(requestAnimationFrame(advance));
}

function changeSpeed(by) {
  element("speed").selectedIndex = clamp(element("speed").selectedIndex + by, 0, SPEEDS.length - 1);
}

function zoom(factor) {
  tree.zoom = clamp(tree.zoom * factor, 0.15, 2.5);
  tree.draw(time, true);
}

function pan(right, down) {
  tree.pan(right, down);
  tree.draw(time, false);
}

function toggleFolds(nodes) {
  nodes.filter((node) => tree.canFold(node, time)).forEach((node) => tree.toggle(node));
  tree.draw(time, false);
}

const leap = () => Math.ceil(replay.length / 20);
const KEYS = {
  arrowright: () => goTo(time + 1),
  arrowleft: () => goTo(time - 1),
  arrowup: () => goTo(replay.entered[replay.parent[replay.subject(time)]]),
  arrowdown: () => goTo(replay.left[replay.head[time]]),
  pagedown: () => goTo(time + leap()),
  pageup: () => goTo(time - leap()),
  home: () => goTo(0),
  end: () => goTo(replay.length),
  " ": playOrPause,
  n: () => goTo(nextSolution()),
  p: () => goTo(previousSolution()),
  f: () => element("fold").click(),
  o: () => toggleFolds(replay.children(replay.head[time], time)),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  "]": () => zoom(1.25),
  "[": () => zoom(0.8),
};
const SHIFTED_KEYS = {
  arrowright: () => pan(PAN_PIXELS, 0),
  arrowleft: () => pan(-PAN_PIXELS, 0),
  arrowdown: () => pan(0, PAN_PIXELS),
  arrowup: () => pan(0, -PAN_PIXELS),
};

function listenToKeys() {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const action = (event.shiftKey && SHIFTED_KEYS[key]) || KEYS[key];
    const isForControl =
      key === " " ? event.target.matches?.("button, select, #fold") : event.target === element("speed") && key.length > 1;
    if (!action || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

function listenToControls() {
  const actions = { back: KEYS.arrowleft, forward: KEYS.arrowright, play: playOrPause, solution: KEYS.n };
  for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
  // After a click with the mouse, Space must still mean play.
  addEventListener("click", (event) => event.detail > 0 && event.target.closest("button, input")?.blur());
  element("slider").oninput = (event) => goTo(event.target.valueAsNumber);
  element("fold").onchange = (event) => {
    tree.foldAll(event.target.checked);
    tree.draw(time, true);
  };
}

function listenToTree() {
  const { canvas } = tree;
  let dragged = 0;
  canvas.onpointerdown = () => (dragged = 0);
  canvas.onpointermove = (event) => {
    canvas.style.cursor = tree.targetAt(event.offsetX, event.offsetY) ? "pointer" : "";
    if (event.buttons !== 1) return;
    dragged += Math.hypot(event.movementX, event.movementY);
    pan(-event.movementX, -event.movementY);
  };
  canvas.onclick = (event) => {
    const target = dragged < DRAG_PIXELS && tree.targetAt(event.offsetX, event.offsetY);
    if (target?.isFold) toggleFolds([target.node]);
    else if (target) goTo(replay.entered[target.node]);
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    pan(event.deltaX, event.deltaY);
  };
}

for (const speed of SPEEDS) element("speed").add(new Option(`${speed} a second`, speed, false, speed === 5));
Object.assign(element("slider"), { min: Math.min(1, replay.length), max: replay.length });
describeRecording();
listenToKeys();
listenToControls();
listenToTree();
const redraw = () => {
  drawLegend();
  show(time);
};
addEventListener("resize", redraw);
redraw();
