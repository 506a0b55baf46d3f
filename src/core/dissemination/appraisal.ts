import { Books } from "./books.ts";
import { type Constraints, combine, type Goal, IDENTITY, mostChildren } from "./goals.ts";
import type { Sketch } from "./sketch.ts";
import type { Terrain } from "./terrain.ts";
import { subtreeOf, type Tree } from "./tree.ts";

/** How a unit stands, or would. */
export interface Price {
  /** For a sum or an average, the system's cost. For an extreme, the extreme below the unit's top. */
  cost: number;
  ties: number;
  /** By how many ms the slowest path through the top passes the limit. */
  lateMs: number;
}

/** A tree's costs under one goal, and the price of any move in it. */
export class Appraisal {
  readonly books: Books;
  /** Roughly, brokers visited in pricing. Work is budgeted by this, and never by time. */
  effort = 0;
  private readonly tree: Tree;
  private readonly terrain: Terrain;
  private readonly constraints: Constraints;
  /** By broker: the goal's fold along the path to its parent, and its own latency from the root. */
  private readonly above: Float64Array;
  private readonly latencyMs: Float64Array;
  private sum = 0;
  // Working space for a price. `mark` is 0 for a broker that the move leaves alone.
  private readonly mark: Int32Array;
  private readonly touched: number[] = [];
  private readonly saved: Float64Array;
  private readonly gained: Float64Array;
  private readonly recount: number[] = [];

  constructor(tree: Tree, goal: Goal, constraints: Constraints, terrain: Terrain) {
    this.tree = tree;
    this.terrain = terrain;
    this.constraints = constraints;
    this.books = new Books(goal, terrain, constraints.maxLatencyMs !== null);
    this.above = new Float64Array(tree.parent.length);
    this.latencyMs = new Float64Array(tree.parent.length);
    this.mark = new Int32Array(tree.parent.length);
    this.gained = new Float64Array(tree.parent.length);
    this.saved = new Float64Array(this.books.numbers.length + this.books.interest.length);
    this.refresh();
  }

  /**
   * After the tree has changed below `top`: costs go up from the `changed` brokers, and paths come down. The books end
   * the same, to the last bit, as when all are counted afresh.
   */
  refresh(top = this.tree.root, changed?: readonly number[]): void {
    const { books, above, latencyMs, tree, mark } = this;
    const { parent, root } = tree;
    const order = subtreeOf(tree, top);
    for (const broker of changed ?? order) for (let at = broker; at >= 0 && !mark[at]; at = parent[at]) mark[at] = 1;
    for (let i = order.length - 1; i > 0; i--) if (mark[order[i]]) this.count(order[i]);
    for (let at = top; at >= 0; at = parent[at]) this.count(at);
    above[root] = IDENTITY[books.goal.fold];
    for (let i = 1; i < order.length; i++) {
      const broker = order[i];
      above[broker] = combine(books.goal.fold, above[parent[broker]], books.valueAt(parent[broker]));
      latencyMs[broker] = latencyMs[parent[broker]] + this.terrain.network.latency(parent[broker], broker);
    }
    this.sum = this.totalUnder(root, parent);
    this.effort += order.length / 2;
  }

  /** Null where nothing counts, as in a tree of one. */
  get cost(): number | null {
    const weight = this.books.weight(this.tree.root);
    return weight === 0 ? null : this.sum / (this.books.goal.total === "average" ? weight : 1);
  }

  costAt(broker: number): number | null {
    return this.books.ownWeight(broker) > 0 ? this.books.cost(broker, this.above[broker]) : null;
  }

  latencyAt(broker: number): number {
    return this.latencyMs[broker];
  }

  /** By how many ms the slowest path through the broker passes the limit. */
  lateMs(top: number): number {
    const limit = this.constraints.maxLatencyMs;
    // Sums in another order round differently, and a path right at the limit is within it.
    return limit === null ? 0 : Math.max(0, this.latencyMs[top] + this.books.height(top) - limit * (1 + 1e-12));
  }

  /** Whether a move under this broker could change the system's cost. */
  isCritical(top: number): boolean {
    const { extreme, goal } = this.books;
    // Seeking the most of a maximum, any broker could set a new one.
    if (!extreme || (extreme === "max") !== (goal.seek === "least")) return true;
    return Math.abs(this.books.total(top, this.above[top]) - this.sum) <= 1e-9 * Math.abs(this.sum);
  }

  /** The unit as it is. */
  standing(top: number): Price & { total: number; weight: number } {
    const total = this.totalUnder(top, this.tree.parent);
    const weight = this.books.weight(top);
    return { ...this.priceOf(top, total, 0, 0), total, weight };
  }

  /** From the books of the brokers between the move and the unit's top. Null if it would overfill one. */
  price(sketch: Sketch, before: { total: number; weight: number }): Price | null {
    const { books, touched, mark, tree } = this;
    for (const broker of sketch.moved) {
      this.touch(broker, sketch);
      this.touch(tree.parent[broker], sketch);
    }
    const isQuick = books.isLinear && this.constraints.maxLatencyMs === null;
    const price = !this.fits(sketch) ? null : isQuick ? this.reweigh(sketch) : this.rebook(sketch, before);
    this.effort += touched.length * (price && !isQuick ? 1 + books.words / 4 : 0.3);
    while (touched.length > 0) mark[touched.pop() as number] = 0;
    return price;
  }

  /** A linear goal needs only the weights that cross each link, which is several times quicker. */
  private reweigh({ top, parent }: Sketch): Price {
    const { books, touched, tree, gained } = this;
    let added = 0;
    for (let i = 1; i < touched.length; i++) gained[tree.parent[touched[i]]] -= books.weight(touched[i]);
    for (let i = touched.length - 1; i > 0; i--) {
      const broker = touched[i];
      const was = books.valueAt(broker);
      const value = parent[broker] === tree.parent[broker] ? was : books.valueUnder(broker, parent[broker]);
      added += (value - was) * books.weight(broker) + value * gained[broker];
      gained[parent[broker]] += books.weight(broker) + gained[broker];
      gained[broker] = 0;
    }
    gained[top] = 0;
    return this.priceOf(top, 0, added, 0);
  }

  /** Closes the touched brokers' books as the move would leave them, reads the top's, and puts them back. */
  private rebook({ top, parent }: Sketch, { total, weight }: { total: number; weight: number }): Price {
    const { books, touched, tree, recount } = this;
    this.save();
    for (const broker of touched) {
      const from = tree.parent[broker];
      // The top's subtree keeps its members, and so its interest.
      const done = broker === top || (books.take(from, broker) && (books.words === 0 || from === top));
      if (!done && !recount.includes(from)) recount.push(from);
    }
    while (recount.length > 0) this.gatherUntouched(recount.pop() as number);
    // A broker is touched only after all those above it.
    for (let i = touched.length - 1; i >= 0; i--) {
      books.close(touched[i], parent[touched[i]]);
      if (i > 0) books.give(parent[touched[i]], touched[i]);
    }
    const after = this.totalUnder(top, parent);
    const price = this.priceOf(top, after, after - total, books.weight(top) - weight);
    this.restore();
    return price;
  }

  private priceOf(top: number, total: number, added: number, addedWeight: number): Price {
    const { books, tree } = this;
    const lateMs = this.lateMs(top);
    if (books.extreme) return { cost: total, ties: books.ties(top, this.above[top]), lateMs };
    // During a price the root's books are already the new ones, if it is the top.
    const weight = books.weight(tree.root) + (top === tree.root ? 0 : addedWeight);
    return { cost: (this.sum + added) / (books.goal.total === "average" ? weight : 1), ties: 0, lateMs };
  }

  private totalUnder(top: number, parent: Int32Array): number {
    const { books } = this;
    if (!books.mustWalk) return books.total(top, this.above[top]);
    let total = 0;
    for (const broker of subtreeOf(this.tree, top)) {
      let cost = this.above[top];
      for (let at = broker; at !== parent[top]; at = parent[at], this.effort += 0.1) cost = books.cost(at, cost);
      if (books.ownWeight(broker) > 0) total += books.ownWeight(broker) * cost;
    }
    return total;
  }

  private count(broker: number): void {
    const { books, tree } = this;
    books.clear(broker);
    for (const child of tree.children[broker]) books.give(broker, child);
    books.close(broker, tree.parent[broker]);
    this.mark[broker] = 0;
  }

  private touch(broker: number, sketch: Sketch): void {
    if (this.mark[broker] > 0) return;
    if (broker !== sketch.top) this.touch(sketch.parent[broker], sketch);
    this.mark[broker] = 1;
    this.touched.push(broker);
  }

  private fits({ parent, top }: Sketch): boolean {
    const { touched, mark, tree, constraints, terrain } = this;
    if (constraints.maxFanout === null && constraints.maxProfiles === null) return true;
    for (const broker of touched) {
      if (broker === top) continue;
      mark[parent[broker]]++;
      mark[tree.parent[broker]]--;
    }
    let fits = true;
    for (const broker of touched) {
      const gained = mark[broker] - 1;
      if (gained > 0 && tree.children[broker].length + gained > mostChildren(broker, constraints, terrain))
        fits = false;
      mark[broker] = 1;
    }
    return fits;
  }

  private gatherUntouched(broker: number): void {
    this.books.clear(broker);
    for (const child of this.tree.children[broker]) if (this.mark[child] === 0) this.books.give(broker, child);
    this.effort += (this.tree.children[broker].length * (1 + this.books.words / 8)) / 4;
  }

  private save(): void {
    const { numbers, stride, interest, words } = this.books;
    let at = 0;
    for (const broker of this.touched) {
      for (let i = 0; i < stride; i++) this.saved[at++] = numbers[broker * stride + i];
      for (let i = 0; i < words; i++) this.saved[at++] = interest[broker * words + i];
    }
  }

  private restore(): void {
    const { numbers, stride, interest, words } = this.books;
    let at = 0;
    for (const broker of this.touched) {
      for (let i = 0; i < stride; i++) numbers[broker * stride + i] = this.saved[at++];
      for (let i = 0; i < words; i++) interest[broker * words + i] = this.saved[at++];
    }
  }
}
