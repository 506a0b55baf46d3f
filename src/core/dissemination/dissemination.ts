import type { Weather } from "../network/conditions.ts";
import type { Network } from "../network/network.ts";
import { randomStream } from "../random.ts";
import { type Attachments, demandOf } from "./audience.ts";
import { type Room, randomTree } from "./build.ts";
import { carryOut } from "./commands.ts";
import { isInTime, problemWith } from "./feasibility.ts";
import { mostChildren } from "./goals.ts";
import { Optimiser, type Transformation, wake } from "./optimiser.ts";
import { repair, reroot } from "./repair.ts";
import { Terrain } from "./terrain.ts";
import { timelyTree } from "./timely-tree.ts";
import { ABSENT } from "./tree.ts";
import type { TreeCommand, TreeState } from "./tree-state.ts";

/** What a tree grows on. */
export interface Ground {
  network: Network;
  weather: Weather;
  seed: number;
}

/** Brokers visited in pricing in one step: a few ms. Counted, not timed, so that a replay is identical. */
const EFFORT_PER_STEP = 20_000;
/** After a change by hand, the optimiser waits this many steps. */
const PAUSE_STEPS = 60;
const MOST_CURVE_POINTS = 400;

/** A dissemination tree that keeps itself whole and improves itself. It changes its state in place. */
export class Dissemination {
  readonly state: TreeState;
  ground: Ground;
  terrain!: Terrain;
  attached!: Attachments;
  optimiser!: Optimiser;
  /** Counts changes, for whoever draws it. */
  revision = 0;

  constructor(state: TreeState, ground: Ground) {
    this.state = state;
    this.ground = ground;
    this.survey();
    this.appraise();
  }

  /** The members that are up and in the root's reach, the root first. */
  get brokers(): number[] {
    const { members, tree } = this.state;
    const { failed, part } = this.ground.weather;
    return [
      tree.root,
      ...members.filter((node) => node !== tree.root && !failed[node] && part[node] === part[tree.root]),
    ];
  }

  get settled(): boolean {
    return this.state.search.done && this.state.step >= this.state.resumesAt;
  }

  /** Small trees pause between periods, so that each can be followed. */
  get stepsPerPeriod(): number {
    return Math.max(2, Math.min(50, Math.round(1500 / this.state.members.length)));
  }

  advance(): void {
    const { state } = this;
    if (state.step++ >= state.resumesAt && !state.search.done) this.work();
  }

  /** To rest, in the same moves as with `advance`. */
  settle(): void {
    while (!this.state.search.done) this.work();
    this.state.resumesAt = this.state.step;
  }

  /** Takes up failures, returns and changed latencies. */
  stand(ground: Ground): void {
    const { search, resumesAt } = this.state;
    const wasBusy = !search.done;
    this.ground = ground;
    this.mend();
    // Under churn, a pause after every failure would never end.
    if (wasBusy) this.state.resumesAt = resumesAt;
  }

  apply(command: TreeCommand): void {
    carryOut(this, command);
  }

  scramble(): void {
    const { state, ground } = this;
    this.survey();
    state.tree = randomTree(
      ground.network.size,
      this.brokers,
      this.room,
      randomStream(ground.seed, "tree", state.step),
    );
    this.startCounting();
    this.mend();
  }

  private readonly room: Room = (broker) => mostChildren(broker, this.state.settings, this.terrain);

  private work(): void {
    const { state } = this;
    const { search } = state;
    this.optimiser.work(EFFORT_PER_STEP, (move) => this.note(move));
    if (search.due.length === 0 && search.locked.size > 0) state.resumesAt = state.step + this.stepsPerPeriod;
    if (search.done) this.conclude();
  }

  private note(move: Transformation): void {
    const { state } = this;
    const { periods: period } = state.search;
    state.recent = {
      period,
      step: state.step,
      moves: [...(state.recent.period === period ? state.recent.moves : []), move],
    };
    state.delivery = null;
    this.plot();
  }

  /** Local moves may fail to meet a limit on latency that a tree built centrally does meet. */
  private conclude(): void {
    const { state, ground, brokers } = this;
    const limit = state.settings.maxLatencyMs;
    const isLate = limit !== null && !isInTime(state.tree, ground.network, limit);
    const timely = isLate && timelyTree(ground.network, brokers, this.room, limit);
    if (timely) {
      state.tree = timely;
      this.mend();
    } else state.problem = problemWith(state, brokers, this.terrain, true);
    this.revision++;
  }

  /** After any change but a move. `kept` stays under its parent. */
  mend(kept = -1): void {
    const { state } = this;
    const { network, weather } = this.ground;
    const standing = state.members.filter((node) => !weather.failed[node]);
    if (standing.length > 0 && !standing.includes(state.tree.root)) {
      const distance = (node: number): number => network.latency(state.tree.root, node);
      // A broker that is cut off takes over only if none in the tree can.
      const inTree = standing.filter((node) => state.tree.parent[node] !== ABSENT);
      reroot(
        state.tree,
        (inTree.length > 0 ? inTree : standing).reduce((nearest, node) =>
          distance(node) < distance(nearest) ? node : nearest,
        ),
      );
    }
    this.survey();
    repair(state.tree, this.brokers, this.room, network, kept);
    wake(state.search);
    this.appraise();
    state.problem = problemWith(state, this.brokers, this.terrain, false);
    state.recent = { period: -1, step: state.step, moves: [] };
    state.delivery = null;
    state.resumesAt = state.step + PAUSE_STEPS;
    this.plot();
  }

  private survey(): void {
    const { network, seed } = this.ground;
    const { brokers } = this;
    const isBroker = new Set(brokers);
    const nearestTo = (home: number): number =>
      brokers.reduce((best, broker) => (network.latency(home, broker) < network.latency(home, best) ? broker : best));
    this.attached = this.state.audience.clients.map(({ home }) => (isBroker.has(home) ? home : nearestTo(home)));
    this.terrain = new Terrain(network, demandOf(this.state.audience, this.attached, network.size, seed), seed);
  }

  private appraise(): void {
    const { tree, search, settings } = this.state;
    this.optimiser = new Optimiser(tree, search, settings, this.terrain);
  }

  startCounting(): void {
    this.state.search.periods = this.state.search.transformations = 0;
    this.state.curve = [];
  }

  private plot(): void {
    const { state } = this;
    const { cost } = this.optimiser.appraisal;
    this.revision++;
    // A product along a very long path can overflow, and no file could hold that.
    if (cost === null || !Number.isFinite(cost)) return;
    if (state.curve.length >= MOST_CURVE_POINTS) state.curve = state.curve.filter((_, i) => i % 2 === 0);
    const point: [number, number] = [state.search.transformations, cost];
    state.curve = point[0] === 0 ? [point] : [...state.curve, point];
  }
}
