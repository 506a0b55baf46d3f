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
  private readonly saved: number[] = [];
  private readonly recount: number[] = [];

  constructor(tree: Tree, goal: Goal, constraints: Constraints, terrain: Terrain) {
    this.tree = tree;
    this.terrain = terrain;
    this.constraints = constraints;
    this.books = new Books(goal, terrain, constraints.maxLatencyMs !== null);
    this.above = new Float64Array(tree.parent.length);
    this.latencyMs = new Float64Array(tree.parent.length);
    this.mark = new Int32Array(tree.parent.length);
    this.refresh();
  }

  /** After the tree has changed: costs go up from the leaves, and paths come down from the root. */
  refresh(): void {
    const { books, above, latencyMs, tree } = this;
    const { parent, root } = tree;
    const order = subtreeOf(tree, root);
    for (const broker of order) books.clear(broker);
    for (let i = order.length - 1; i >= 0; i--) {
      books.close(order[i], parent[order[i]]);
      if (i > 0) books.give(parent[order[i]], order[i]);
    }
    above[root] = IDENTITY[books.goal.fold];
    latencyMs[root] = 0;
    for (let i = 1; i < order.length; i++) {
      const broker = order[i];
      above[broker] = combine(books.goal.fold, above[parent[broker]], books.valueAt(parent[broker]));
      latencyMs[broker] = latencyMs[parent[broker]] + this.terrain.network.latency(parent[broker], broker);
    }
    this.sum = this.totalUnder(root, parent);
    this.effort += order.length;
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
  price(sketch: Sketch, { total, weight }: { total: number; weight: number }): Price | null {
    const { books, touched, mark, tree, recount } = this;
    const { top, parent } = sketch;
    for (const broker of sketch.moved) {
      this.touch(broker, sketch);
      this.touch(tree.parent[broker], sketch);
    }
    let price: Price | null = null;
    if (this.fits(sketch)) {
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
      price = this.priceOf(top, after, after - total, books.weight(top) - weight);
      this.restore();
    }
    this.effort += touched.length;
    while (touched.length > 0) mark[touched.pop() as number] = 0;
    return price;
  }

  private priceOf(top: number, total: number, added: number, addedWeight: number): Price {
    const { books, tree, constraints } = this;
    const lateMs = Math.max(
      0,
      this.latencyMs[top] + books.height(top) - (constraints.maxLatencyMs ?? Number.POSITIVE_INFINITY),
    );
    if (books.extreme) return { cost: total, ties: books.ties(top), lateMs };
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

  private touch(broker: number, sketch: Sketch): void {
    if (this.mark[broker] > 0) return;
    if (broker !== sketch.top) this.touch(sketch.parent[broker], sketch);
    this.mark[broker] = 1;
    this.touched.push(broker);
  }

  private fits({ parent, top }: Sketch): boolean {
    const { touched, mark, tree, constraints, terrain } = this;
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
    this.effort += this.tree.children[broker].length / 4;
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
