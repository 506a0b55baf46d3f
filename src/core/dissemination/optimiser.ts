import { Appraisal, type Price } from "./appraisal.ts";
import type { Constraints, Goal } from "./goals.ts";
import { MOVES, type Move, type Unit } from "./moves.ts";
import { Sketch } from "./sketch.ts";
import type { Terrain } from "./terrain.ts";
import { ABSENT, hang, subtreeOf, type Tree } from "./tree.ts";

export interface SearchSettings extends Constraints {
  goal: Goal;
  /** Of the largest unit, its top included. Units grow to this only as smaller ones run out of moves. */
  levels: number;
  /** Which units act: those that can change the system's cost, or all. */
  mode: "bottleneck" | "opportunistic";
  /** By name. */
  moves: readonly string[];
}

/** How far the search has got. Plain data. */
export interface Search {
  /** Periods in which something moved, and the moves. */
  periods: number;
  transformations: number;
  /** Of the units at present. */
  levels: number;
  /** The tops of the units yet to have their turn in this period, last first. */
  due: number[];
  /** Brokers in a unit that has moved in this period. */
  locked: Set<number>;
  /** Units that found nothing, and have seen no change nearby since. */
  asleep: Set<number>;
  /** Whether a far-off move may have given a sleeping unit something to gain. */
  unsure: boolean;
  done: boolean;
}

/** A move that was made. */
export interface Transformation {
  move: string;
  top: number;
  unit: number[];
  changes: { broker: number; from: number; to: number }[];
  /** In the goal's unit, as priced beforehand: the system's, or for an extreme, that of the unit's subtree. */
  gain: number;
}

export const FEWEST_LEVELS = 3;
/** In a larger unit a broker is paired only with its nearest others. */
const LARGEST_PAIRED_FULLY = 130;
const NEAREST = 12;
const LEAST_GAIN = 1e-9;

export function newSearch(): Search {
  return {
    periods: 0,
    transformations: 0,
    levels: FEWEST_LEVELS,
    due: [],
    locked: new Set(),
    asleep: new Set(),
    unsure: false,
    done: false,
  };
}

/** After anything but a move has changed the tree, its terrain or its settings. */
export function wake(search: Search): void {
  Object.assign(search, {
    levels: FEWEST_LEVELS,
    due: [],
    locked: new Set(),
    asleep: new Set(),
    unsure: false,
    done: false,
  });
}

/** XPORT's local search. Make a new one whenever the search is woken. */
export class Optimiser {
  readonly appraisal: Appraisal;
  private readonly tree: Tree;
  private readonly search: Search;
  private readonly settings: SearchSettings;
  private readonly terrain: Terrain;
  private readonly tiers: [name: string, move: Move][][];
  private readonly sketch: Sketch;
  private readonly nearest = new Map<number, number[]>();

  constructor(tree: Tree, search: Search, settings: SearchSettings, terrain: Terrain, moves = MOVES) {
    this.tree = tree;
    this.search = search;
    this.settings = settings;
    this.terrain = terrain;
    this.appraisal = new Appraisal(tree, settings.goal, settings, terrain);
    this.sketch = new Sketch(tree);
    const chosen = Object.entries(moves).filter(([name]) => settings.moves.includes(name));
    const tiers = [...new Set(chosen.map(([, { tier }]) => tier))].sort((a, b) => a - b);
    this.tiers = tiers.map((tier) => chosen.filter(([, move]) => move.tier === tier));
  }

  /** Gives units their turn until the period ends or `budget` is spent. Those that move in one period never overlap. */
  work(budget: number, onMove?: (transformation: Transformation) => void): void {
    const { search, appraisal, tree } = this;
    if (search.due.length === 0) this.beginPeriod();
    appraisal.effort = 0;
    while (search.due.length > 0 && appraisal.effort < budget) {
      const top = search.due.pop() as number;
      const unit = subtreeOf(tree, top, search.levels);
      if (search.locked.size > 0 && unit.some((broker) => search.locked.has(broker))) continue;
      const transformation = this.improve(unit);
      if (transformation) onMove?.(transformation);
      else search.asleep.add(top);
    }
  }

  /** To a local optimum. */
  finish(onMove?: (transformation: Transformation) => void): void {
    while (!this.search.done) this.work(Number.POSITIVE_INFINITY, onMove);
  }

  private beginPeriod(): void {
    const { search, tree } = this;
    const awake = (): number[] =>
      subtreeOf(tree, tree.root).filter((top) => tree.children[top].length > 0 && !search.asleep.has(top));
    search.locked.clear();
    search.due = awake().reverse();
    while (search.due.length === 0 && (search.unsure || search.levels < this.settings.levels)) {
      if (search.levels < this.settings.levels) search.levels++;
      search.asleep.clear();
      search.unsure = false;
      search.due = awake().reverse();
    }
    search.done = search.due.length === 0;
  }

  private improve([top, ...brokers]: number[]): Transformation | null {
    const { appraisal, sketch, tree } = this;
    const before = appraisal.standing(top);
    if (this.settings.mode === "bottleneck" && before.lateMs === 0 && !appraisal.isCritical(top)) return null;
    const unit: Unit = { tree, top, brokers, partners: this.partnersIn(brokers) };
    sketch.top = top;
    for (const tier of this.tiers) {
      let best: { price: Price; name?: string; move?: Move; broker: number; partner: number } = {
        price: before,
        broker: 0,
        partner: 0,
      };
      for (const broker of brokers) {
        const partners = unit.partners(broker);
        for (const [name, move] of tier) {
          for (let i = 0; i < (move.paired ? partners.length : 1); i++) {
            const partner = move.paired ? partners[i] : -1;
            if (partner !== broker) move.sketch(sketch, unit, broker, partner);
            const price = sketch.moved.length > 0 && appraisal.price(sketch, before);
            sketch.erase();
            if (price && this.beats(price, best.price) && this.beats(price, before))
              best = { price, name, move, broker, partner };
          }
        }
      }
      best.move?.sketch(sketch, unit, best.broker, best.partner);
      if (best.name) return this.make(best.name, [top, ...brokers], before, best.price);
    }
    return null;
  }

  /** A broken limit on latency comes first. Fewer ties for an extreme are a step towards improving it. */
  private beats(price: Price, other: Price): boolean {
    const { seek, total, scope, fold } = this.settings.goal;
    if (price.lateMs !== other.lateMs) return price.lateMs === 0 || price.lateMs < other.lateMs * (1 - LEAST_GAIN);
    const gain = seek === "least" ? other.cost - price.cost : price.cost - other.cost;
    if (gain !== 0) return Number.isFinite(gain) && gain > LEAST_GAIN * Math.abs(other.cost);
    const opposed = scope === "path" && fold === (total === "max" ? "min" : "max");
    return (total === "max") === (seek === "least") && !opposed && price.ties < other.ties;
  }

  private make(move: string, unit: number[], before: Price, priced: Price): Transformation | null {
    const { sketch, tree, search, appraisal } = this;
    const [top] = unit;
    const changes = [...new Set(sketch.moved)]
      .map((broker) => ({ broker, from: tree.parent[broker], to: sketch.parent[broker] }))
      .filter(({ from, to }) => from !== to);
    const go = (way: "from" | "to"): void => {
      for (const change of changes) hang(tree, change.broker, change[way]);
      for (const { broker } of changes) sketch.parent[broker] = tree.parent[broker];
      appraisal.refresh();
    };
    go("to");
    sketch.erase();
    // A gain that was only rounding could be made back and forth for ever.
    if (!this.beats(appraisal.standing(top), before)) {
      go("from");
      return null;
    }
    search.periods += Number(search.locked.size === 0);
    search.transformations++;
    search.unsure = true;
    for (const broker of [...unit, ...changes.map(({ broker }) => broker)]) search.locked.add(broker);
    for (const { from, to, broker } of changes) {
      search.asleep.delete(broker);
      for (const end of [from, to])
        for (let at = end, level = 0; at >= 0 && level < search.levels; at = tree.parent[at], level++)
          search.asleep.delete(at);
    }
    const gain = (this.settings.goal.seek === "least" ? 1 : -1) * (before.cost - priced.cost);
    return { move, top, unit, changes, gain };
  }

  private partnersIn(brokers: readonly number[]): Unit["partners"] {
    if (brokers.length <= LARGEST_PAIRED_FULLY) return () => brokers;
    const members = new Set(brokers);
    return (broker) => this.nearestTo(broker).filter((other) => members.has(other));
  }

  private nearestTo(broker: number): number[] {
    const known = this.nearest.get(broker);
    if (known) return known;
    const latencies = this.terrain.network.latenciesFrom(broker);
    const nearest: number[] = [];
    for (let other = 0; other < latencies.length; other++) {
      if (other === broker || this.tree.parent[other] === ABSENT) continue;
      let at = nearest.length;
      while (at > 0 && latencies[other] < latencies[nearest[at - 1]]) at--;
      if (at < NEAREST) nearest.splice(at, 0, other);
      if (nearest.length > NEAREST) nearest.pop();
    }
    this.nearest.set(broker, nearest);
    return nearest;
  }
}
