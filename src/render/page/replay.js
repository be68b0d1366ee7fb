// Indexes the recorded events once, so that the state at any time is a look-up.
// Time t is the moment after t events.

const Kind = {
  step: "s", closing: "c", refused: "r", prune: "p", solution: "f",
  deadEnd: "d", recall: "m", undo: "u", newRound: "n",
};
const ROOT = 0;

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** How many items of a rising list are at most `limit`. */
function countUpTo(list, limit) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The tree has a node for each step, prune and refusal, numbered in order under an unseen root. */
class Replay {
  constructor(events) {
    this.events = events;
    this.length = events.kinds.length;
    const column = (value) => new Int32Array(this.length + 1).fill(value);
    const never = this.length + 1;
    this.parent = column(ROOT);
    this.depth = column(0);
    this.entered = column(0);
    this.left = column(never);
    /** The first node past a node's subtree. */
    this.after = column(never);
    /** When a node turned out to be a solution, a dead end or remembered. */
    this.judged = column(never);
    this.isFruitful = column(0);
    /** By time: the path's last node, and the newest node. */
    this.head = column(ROOT);
    this.newest = column(ROOT);
    /** For each kind of event, and for undone nodes, the times. */
    this.times = Object.fromEntries(Object.values(Kind).map((kind) => [kind, []]));
    this.backtracks = [];
    this.deepest = 0;
    for (let time = 1; time <= this.length; time++) this.#index(time);
  }

  #index(time) {
    const kind = this.kindAt(time);
    let head = this.head[time - 1];
    let node = this.newest[time - 1];
    this.times[kind].push(time);
    switch (kind) {
      case Kind.step:
      case Kind.closing:
        this.#add(++node, head, time);
        head = node;
        break;
      case Kind.prune:
      case Kind.refused:
        this.#add(++node, head, time);
        [this.left[node], this.after[node]] = [time, node + 1];
        break;
      case Kind.undo:
        [this.left[head], this.after[head]] = [time, node + 1];
        if (this.kind(head) === Kind.step) this.backtracks.push(time);
        this.isFruitful[this.parent[head]] |= this.isFruitful[head];
        head = this.parent[head];
        break;
      case Kind.solution:
      case Kind.deadEnd:
      case Kind.recall:
        this.judged[head] = time;
        if (kind === Kind.solution || this.events.detail[time - 1]) this.isFruitful[head] = 1;
    }
    this.head[time] = head;
    this.newest[time] = node;
  }

  #add(node, parent, time) {
    this.parent[node] = parent;
    this.depth[node] = this.depth[parent] + 1;
    this.entered[node] = time;
    this.deepest = Math.max(this.deepest, this.depth[node]);
  }

  kindAt(time) { return this.events.kinds[time - 1]; }
  sentenceAt(time) { return this.events.sentences[this.events.sentence[time - 1]]; }
  count(kind, time) { return countUpTo(this.times[kind], time); }

  kind(node) { return this.kindAt(this.entered[node]); }
  cell(node) { return this.events.cell[this.entered[node] - 1]; }
  detail(node) { return this.events.detail[this.entered[node] - 1]; }
  isRejected(node) { return this.kind(node) === Kind.prune || this.kind(node) === Kind.refused; }
  verdict(node, time) { return this.judged[node] <= time ? this.kindAt(this.judged[node]) : undefined; }
  hasFailed(node, time) { return this.left[node] <= time && !this.isFruitful[node]; }

  /** The node that the latest event is about. */
  subject(time) {
    if (this.kindAt(time) === Kind.undo) return this.head[time - 1];
    return this.entered[this.newest[time]] === time ? this.newest[time] : this.head[time];
  }

  children(node, time) {
    const end = Math.min(this.after[node], this.newest[time] + 1);
    const children = [];
    for (let child = node + 1; child < end; child = this.after[child]) children.push(child);
    return children;
  }

  /** The cells that the path's last cell has yet to try. */
  untried(time) {
    const head = this.head[time];
    if (head === ROOT || this.verdict(head, time) === Kind.recall) return [];
    return this.events.exits[this.detail(head)].slice(this.children(head, time).length);
  }
}

