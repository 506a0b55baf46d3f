import { emptyWeb } from "../circuits/web.ts";
import { type TreeFrame, type TreeSummary, treeSummary } from "../dissemination/tree-frame.ts";
import type { Metrics } from "../metrics/report.ts";
import type { Conditions } from "../network/conditions.ts";
import type { ProtocolSettings } from "../overlay/settings.ts";
import { TRAFFIC_UNITS } from "../placement/ledger.ts";
import type { PlacementSettings } from "../scenario.ts";
import { medianRelativeError } from "../space/embedding-error.ts";
import type { Space, SpaceSettings } from "../space/space.ts";
import { type Measurement, ROUNDS } from "../space/vivaldi.ts";
import { type OverlaySummary, summariseOverlay } from "./protocol-frame.ts";
import type { Scoreboard } from "./scoreboard.ts";
import { hasClock, isAtRest } from "./stepping.ts";
import { shownTree, treeFrameOf } from "./trees.ts";
import type { World } from "./world.ts";

export interface NetworkFrame {
  names: readonly string[];
  diameterMs: number;
  /** Two nodes for each physical link; null for a matrix. */
  links: Int32Array | null;
  routerCount: number;
  /** Longitude and latitude for each node, where they are known. */
  places: Float64Array | null;
  modelled: boolean;
  trace: { labels: string[]; index: number } | null;
}

export interface SpaceFrame extends Space {
  /** Of the embedding, from 0 to 1. */
  progress: number;
  medianRelativeError: number;
  /** How many latencies Vivaldi has measured, and the last of them if it was a step of its own. */
  measurements: number;
  measurement: Measurement | null;
  /** Whether it is unfinished, and takes one measurement a step. */
  stepwise: boolean;
}

/** The web's structure: by service, then by spring. */
export interface WiringFrame {
  role: Uint8Array;
  circuit: Int32Array;
  leader: Int32Array;
  from: Int32Array;
  to: Int32Array;
  rate: Float32Array;
}

/** The services that changed, with their new values. */
export interface ServicesFrame {
  services: Int32Array;
  status: Uint8Array;
  host: Int32Array;
  position: Float32Array;
}

export interface TotalsFrame {
  load: Int32Array;
  /** Each node's limit; −1 where it has none. */
  capacity: Int32Array;
  /** KB/s on each physical link. */
  linkStress: Float32Array;
}

/** The totals that changed, with their new values. */
export interface TotalsNews {
  nodes: Int32Array;
  load: Int32Array;
  links: Int32Array;
  linkStress: Float32Array;
}

export interface ConditionsFrame extends Conditions {
  /** By node: 1 if it is down, or outside the largest part of the network. */
  lost: Uint8Array;
}

export interface Summary {
  /** Since the run last started. */
  step: number;
  /** Changes whenever the circuits do. */
  revision: number;
  settled: boolean;
  /** Whether time passes by itself: under the protocol, churn or a playing trace. */
  hasClock: boolean;
  protocol: ProtocolSettings;
  overlay: OverlaySummary | null;
  /** Null unless the tree is the workspace in use. The picture then has no services, and its load is KB/s sent. */
  tree: TreeSummary | null;
  seed: number;
  placement: PlacementSettings;
  spaceOverride: SpaceSettings | null;
  usesSprings: boolean;
  stepwise: boolean;
  /** A damping that flung operators away, and was taken back. */
  runaway: number | null;
  metrics: Metrics;
  /** Circuits that are not yet placed or rejected. */
  arriving: number;
  optimalUsage: number;
  /** Had no operator left its first host: the usage, and how many circuits would have a dead host. */
  frozen: { usage: number; broken: number } | null;
  usageOverOptimal: number | null;
  optimumIsStale: boolean;
}

/** A part is null when it has not changed. A frame with a `network` starts a new picture. */
export interface Frame {
  network: NetworkFrame | null;
  space: SpaceFrame | null;
  wiring: WiringFrame | null;
  totals: TotalsFrame | null;
  /** In place of `totals`, while the limits stay as they are. */
  totalsNews: TotalsNews | null;
  conditions: ConditionsFrame | null;
  tree: TreeFrame | null;
  moved: ServicesFrame;
  summary: Summary;
}

/** Enough to show the error falling, without slowing the embedding. */
const SAMPLES_WHILE_EMBEDDING = 1000;

export function takeFrame(world: World, scoreboard: Scoreboard, first: boolean): Frame {
  const { changes, state } = world;
  const { optimalUsage, usageOverOptimal, stale } = scoreboard.againstOptimum();
  const metrics = scoreboard.metrics();
  const dissemination = shownTree(world);
  const tree = dissemination && treeFrameOf(dissemination);
  const newTree = tree === world.framedTree ? null : tree;
  world.framedTree = tree;
  if (tree) changes.services.clear();
  const frame: Frame = {
    network: first ? networkFrame(world) : null,
    space: changes.space ? spaceFrame(world) : null,
    wiring: changes.wiring ? wiringFrame(tree ? { web: emptyWeb() } : world) : null,
    totals: newTree ? treeTotals(world, newTree) : changes.limits && !tree ? totalsFrame(world) : null,
    totalsNews: changes.totals && !changes.limits && !tree ? totalsNews(world) : null,
    tree: newTree,
    conditions: changes.conditions ? { ...state.conditions, lost: world.weather.lost } : null,
    moved: servicesFrame(world),
    summary: {
      step: state.step - state.startedAt,
      revision: state.revision,
      settled: isAtRest(world),
      hasClock: hasClock(world),
      protocol: state.protocol,
      overlay: state.run.overlay && summariseOverlay(state.run.overlay),
      tree: dissemination && tree && treeSummary(dissemination, tree),
      seed: state.seed,
      placement: state.placement,
      spaceOverride: state.space,
      usesSprings: world.strategy.usesSprings,
      stepwise: state.stepwise,
      runaway: state.run.runaway,
      metrics,
      arriving: state.protocol.on
        ? world.circuits().length - metrics.placed - metrics.rejected - metrics.suspended
        : world.agenda.arrivals.size,
      optimalUsage,
      frozen: scoreboard.frozen(),
      usageOverOptimal,
      optimumIsStale: stale,
    },
  };
  changes.space = changes.wiring = changes.totals = changes.limits = changes.conditions = false;
  changes.services.clear();
  return frame;
}

function networkFrame({ base: { names, diameterMs, topology }, state: { network: spec } }: World): NetworkFrame {
  const { places, modelled = false } = spec.kind === "transit-stub" ? { places: undefined } : spec;
  const trace = spec.kind === "matrix" ? spec.trace : undefined;
  return {
    names,
    diameterMs,
    links: topology?.ends.slice() ?? null,
    routerCount: topology?.routerCount ?? 0,
    places: places ?? null,
    modelled,
    trace: trace ? { labels: trace.slices.map(({ label }) => label), index: trace.index } : null,
  };
}

function spaceFrame({ state: { embedding, seed, measurement, stepwise }, network, embedded }: World): SpaceFrame {
  return {
    dimensions: embedding.dimensions,
    height: embedding.height,
    coordinates: embedding.coordinates.slice(),
    heights: embedding.heights.slice(),
    progress: embedding.round / ROUNDS,
    measurements: embedding.round * network.size + embedding.turn,
    measurement: embedded ? null : measurement,
    stepwise: stepwise && !embedded,
    medianRelativeError: medianRelativeError(embedding, network, seed, embedded ? undefined : SAMPLES_WHILE_EMBEDDING),
  };
}

function wiringFrame({ web }: Pick<World, "web">): WiringFrame {
  return {
    role: web.role.slice(0, web.serviceCount),
    circuit: web.circuit.slice(0, web.serviceCount),
    leader: web.leader.slice(0, web.serviceCount),
    from: web.from.slice(0, web.springCount),
    to: web.to.slice(0, web.springCount),
    rate: new Float32Array(web.rate.subarray(0, web.springCount)),
  };
}

function totalsFrame({ state, ledger }: World): TotalsFrame {
  const { load, traffic } = state.run.totals;
  const linkStress = new Float32Array(traffic.length);
  for (let link = 0; link < traffic.length; link++) linkStress[link] = traffic[link] / TRAFFIC_UNITS;
  const capacity = new Int32Array(load.length);
  for (let node = 0; node < load.length; node++)
    capacity[node] = Number.isFinite(ledger.capacity[node]) ? ledger.capacity[node] : -1;
  for (const gauge of [ledger.loads, ledger.traffic]) gauge.takeNews();
  return { load: load.slice(), capacity, linkStress };
}

function totalsNews({ state, ledger }: World): TotalsNews {
  const { load, traffic } = state.run.totals;
  const [nodes, links] = [ledger.loads.takeNews(), ledger.traffic.takeNews()];
  const linkStress = new Float32Array(links.length);
  for (let i = 0; i < links.length; i++) linkStress[i] = traffic[links[i]] / TRAFFIC_UNITS;
  return { nodes, load: nodes.map((node) => load[node]), links, linkStress };
}

function treeTotals({ state }: World, { outflow }: TreeFrame): TotalsFrame {
  return {
    load: Int32Array.from(outflow, Math.ceil),
    capacity: new Int32Array(outflow.length).fill(-1),
    linkStress: new Float32Array(state.run.totals.traffic.length),
  };
}

function servicesFrame({ web, changes }: World): ServicesFrame {
  const services = Int32Array.from(changes.services);
  const { length } = services;
  const moved = {
    services,
    status: new Uint8Array(length),
    host: new Int32Array(length),
    position: new Float32Array(3 * length),
  };
  for (let i = 0; i < length; i++) {
    moved.status[i] = web.status[services[i]];
    moved.host[i] = web.host[services[i]];
    for (let axis = 0; axis < 3; axis++) moved.position[3 * i + axis] = web.position[3 * services[i] + axis];
  }
  return moved;
}
