import type { Circuit } from "../circuits/circuit.ts";
import { emptyWeb, type Slots, type Web } from "../circuits/web.ts";
import type { Draw } from "../circuits/workload.ts";
import type { TreeState } from "../dissemination/tree-state.ts";
import type { Conditions } from "../network/conditions.ts";
import type { Network, NetworkSpec } from "../network/network.ts";
import type { OverlayState } from "../overlay/overlay-state.ts";
import type { ProtocolSettings } from "../overlay/settings.ts";
import { emptyTotals, type Totals } from "../placement/ledger.ts";
import type { PlacementSettings } from "../scenario.ts";
import type { SpaceSettings } from "../space/space.ts";
import { type Embedding, type Measurement, ROUNDS } from "../space/vivaldi.ts";
import { noSharing, type Sharing } from "./sharing.ts";

/** A circuit in the simulation. Replaced, never changed in place. */
export interface Entry extends Slots {
  readonly circuit: Circuit;
  /** Null for a circuit that was listed, built or edited. */
  readonly draw: Draw | null;
}

export interface Drag {
  services: number[];
  origin: number;
  /** What to put back on Escape: each touched circuit's hosts, null if it had none. */
  hostsBefore: Map<number, number[] | null>;
  /** How the dragged circuits were generated, which a cancelled drag must not erase. */
  drawsBefore: Map<number, Draw | null>;
  waitingBefore: Map<number, number[]>;
  /** By feed: where its multicast service was. */
  multicastBefore: Map<string, number>;
  migrationsBefore: number;
  /** In a shared web, services compete for the room that they must go back to, so the whole run is kept. */
  whole: Pick<State, "run" | "entries"> | null;
  /** Circuits whose old hosts were not final, or were chosen under other rates or settings. */
  outdated: Set<number>;
}

/** Work still to do. Sets keep their order, so it is done first come, first served. */
export interface Agenda {
  /** Groups that are not yet at rest. */
  awake: Set<number>;
  /** Groups that an edit disturbed, which are mapped again as they move. */
  following: Set<number>;
  arrivals: Set<number>;
  /** Rejected circuits due another try. */
  retries: Set<number>;
  /** Groups in a shared web whose neighbours' resting points have moved. */
  unsolved: Set<number>;
  /** Feeds whose users have changed. */
  feeds: Set<string>;
  reviews: Set<number>;
  /** Nodes that a service has left. */
  vacated: Set<number>;
  roomAppeared: boolean;
}

/** All that changes as the circuits run. */
export interface Run {
  web: Web;
  totals: Totals;
  agenda: Agenda;
  sharing: Sharing;
  /** Until a fresh run first comes to rest, moves are free and are not counted. */
  firstSettling: boolean;
  /** By group. */
  movesSinceCommand: Map<number, number>;
  solvesSinceCommand: Map<number, number>;
  rejected: Set<number>;
  suspended: Set<number>;
  /** For each circuit that has since left them, the hosts that its operators first settled on. */
  frozen: Map<number, number[]>;
  /** Null unless the protocol has started. */
  overlay: OverlayState | null;
  /** How far the web has followed the overlay. */
  mirrored: { revision: number; republished: number; step: number };
  /** For each group, the full nodes that it would rather be on. */
  waiting: Map<number, number[]>;
  drag: Drag | null;
  /** The unpinned service that is being pulled, or −1. */
  held: number;
  /** Steps for which springs have swung, under a damping above 1, since the last command. */
  swings: number;
  /** The damping that was too much and was taken back, until another is set. */
  runaway: number | null;
  migrations: number;
  measurements: number;
}

/** The whole simulation, as plain data. */
export interface State {
  step: number;
  /** The step of the last restart. Time itself never goes back, so that commands replay. */
  startedAt: number;
  /** Counts changes to the circuits. */
  revision: number;
  seed: number;
  network: NetworkSpec;
  conditions: Conditions;
  placement: PlacementSettings;
  protocol: ProtocolSettings;
  tree: TreeState | null;
  treeIsOn: boolean;
  space: SpaceSettings | null;
  embedding: Embedding;
  stepwise: boolean;
  /** The one that the last step took, if it took only one. */
  measurement: Measurement | null;
  /** In order of arrival; null once deleted. */
  entries: (Entry | null)[];
  /** Each entry's circuit, as the overlay was last told it. */
  told: (Circuit | null)[];
  /** How many circuits have been generated. */
  drawn: number;
  run: Run;
}

export function emptyAgenda(): Agenda {
  return {
    awake: new Set(),
    following: new Set(),
    arrivals: new Set(),
    retries: new Set(),
    unsolved: new Set(),
    feeds: new Set(),
    reviews: new Set(),
    vacated: new Set(),
    roomAppeared: false,
  };
}

export function emptyRun(network: Network): Run {
  return {
    web: emptyWeb(),
    totals: emptyTotals(network),
    agenda: emptyAgenda(),
    sharing: noSharing(),
    firstSettling: true,
    movesSinceCommand: new Map(),
    solvesSinceCommand: new Map(),
    rejected: new Set(),
    suspended: new Set(),
    frozen: new Map(),
    overlay: null,
    mirrored: { revision: -1, republished: 0, step: 0 },
    waiting: new Map(),
    drag: null,
    held: -1,
    swings: 0,
    runaway: null,
    migrations: 0,
    measurements: 0,
  };
}

/** Some parts never change in place, a finished embedding among them, so copies share those. */
export function copyState(state: State): State {
  const { network, conditions, entries, told, embedding: space, ...rest } = state;
  const embedding = space.round < ROUNDS ? structuredClone(space) : space;
  return { ...structuredClone(rest), network, conditions, embedding, entries: [...entries], told: [...told] };
}

/** Roughly what a copy weighs. */
export function bytesOf({ run, embedding, tree }: State): number {
  const [service, node] = run.overlay ? [1200, 4000] : [200, 50];
  const ofTree = tree ? 150 * tree.tree.parent.length + 300 * tree.audience.clients.length : 0;
  return ofTree + service * run.web.serviceCount + node * embedding.heights.length + 8 * run.totals.traffic.length;
}
