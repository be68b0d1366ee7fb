// Scenarios for page.rs. This runs before the page's own script, so that it sees every error.

const problems = [];
addEventListener("error", (event) => problems.push(event.message));
addEventListener("securitypolicyviolation", (event) => problems.push(event.blockedURI));
console.error = console.warn = (message) => problems.push(message);

function check(scenario) {
  try {
    scenario();
  } catch (error) {
    problems.push(error.stack);
  }
  document.body.dataset.verdict = problems.join("; ") || "passed";
}

function same(found, wanted) {
  if (found !== wanted) throw new Error(`found ${found}, wanted ${wanted}`);
}

const textOf = (id) => document.getElementById(id).textContent;
const counter = (name) => Number([...document.querySelectorAll("dt")].find((term) => term.textContent === name).nextSibling.textContent);
const press = (...keys) => keys.forEach((key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })));
const nodesShown = () => tree.targets.filter((target) => !target.isFold).length;

function slideTo(value) {
  Object.assign(document.getElementById("slider"), { value }).dispatchEvent(new Event("input"));
}

function clickOn({ x, y }) {
  const { left, top } = tree.canvas.getBoundingClientRect();
  tree.canvas.dispatchEvent(new MouseEvent("click", { clientX: left + x, clientY: top + y }));
}

/** The search goes down into a dead end, backs out, and then goes round by the top. */
function controls() {
  same(textOf("sentence"), "start at (0, 0)");
  press("ArrowRight", "ArrowRight", "ArrowLeft");
  same(textOf("sentence"), "step to (1, 0)");
  press("ArrowDown");
  same(textOf("sentence"), "undo (1, 0)");
  slideTo(4);
  same(textOf("sentence"), "dead end: no move from (2, 0)");
  press("n");
  same(textOf("sentence"), "solution, of cost 4");
  same(["depth", "nodes", "backtracks", "dead ends", "solutions"].map(counter).join(), "5,7,2,1,1");

  same(nodesShown(), 6);
  clickOn(tree.targets.find((target) => target.isFold));
  same(nodesShown(), 7);
  clickOn(tree.targets.find((target) => target.isFold));
  same(nodesShown(), 6);
  press("f");
  same(nodesShown(), 7);
  press("f");
  clickOn(tree.targets.find((target) => target.node === 4));
  same(textOf("sentence"), "step to (0, 1)");
  press("ArrowLeft", "o");
  same(nodesShown(), 3);

  press(" ");
  same(textOf("play-word"), "Pause");
  press("Home");
  same(textOf("play-word"), "Play");
  same(textOf("notices"), "");
}

function hostileLabels() {
  const drawn = new Set();
  CanvasRenderingContext2D.prototype.fillText = (text) => drawn.add(text);
  press("End");
  same(["\x3c!--", "\x3c/script>", "<img src>", "&lt;"].every((label) => drawn.has(label)), true);
  same(document.images.length, 0);
}

function prunes() {
  same(textOf("legend").includes("the goal is cut off"), true);
  press("End");
  same(counter("solutions"), 184);
  same(counter("prunes") > 0, true);
}

function unsound() {
  same(textOf("notices").startsWith("Unsound: marking"), true);
  press("End");
  same(counter("solutions") < 12, true);
}

function longTrace() {
  same(textOf("notices").includes("first 300000 events"), true);
  press("f", "End");
  same(counter("nodes") >= 100000, true);
  same(nodesShown() < 2000, true);
  for (const value of [299999, 7, 150000]) {
    slideTo(value);
    same(textOf("position"), `${value} / 300000`);
    same(counter("nodes") - counter("backtracks"), counter("depth"));
  }
}
