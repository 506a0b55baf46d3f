import type { ApplicationName, Audience, Delivery } from "./audience.ts";
import { GOALS, UNCONSTRAINED } from "./goals.ts";
import { MOVES } from "./moves.ts";
import type { Search, SearchSettings, Transformation } from "./optimiser.ts";
import type { Tree } from "./tree.ts";

export const DEFAULT_SEARCH: SearchSettings = {
  ...UNCONSTRAINED,
  goal: GOALS["average-latency"],
  levels: 5,
  mode: "opportunistic",
  moves: Object.keys(MOVES),
};

/** As in the XPORT paper's feed experiment. */
export const DEFAULT_CLIENTS = 100;

/** After a message, the optimiser waits this many steps, in which its way down is shown. */
export const DELIVERY_STEPS = 150;

/** A dissemination tree as files have it. Nodes go by name. */
export interface TreeSetUp {
  /** Whether it is the workspace in use, in place of the circuits. */
  on: boolean;
  settings: SearchSettings;
  /** Null is the first node. */
  root: string | null;
  /** Null is every node. */
  brokers: string[] | null;
  application: ApplicationName;
  /** So many at random, or these. */
  clients: number | { home: string; profile: string }[];
  /** Where a saved tree had got to. Without it, the tree starts at random. */
  grown?: Pick<TreeState, "curve"> &
    Pick<Search, "periods" | "transformations" | "done"> & { parents: Record<string, string | null> };
}

export const DEFAULT_TREE: TreeSetUp = {
  on: true,
  settings: DEFAULT_SEARCH,
  root: null,
  brokers: null,
  application: "feeds",
  clients: DEFAULT_CLIENTS,
};

/** All of it is plain data. */
export interface TreeState {
  settings: SearchSettings;
  tree: Tree;
  search: Search;
  /** The nodes that are brokers whenever they are up, ascending. */
  members: number[];
  audience: Audience;
  clientsMade: number;
  /** The cost after so many transformations, from the start or the last change of goal; thinned as it grows. */
  curve: [transformations: number, cost: number][];
  /** Steps taken, and the one before which the optimiser holds still so that the last change can be seen. */
  step: number;
  resumesAt: number;
  /** The moves of the latest period that had any. */
  recent: { period: number; step: number; moves: Transformation[] };
  delivery: (Delivery & { step: number }) | null;
  /** Why a constraint is not kept, if one is not. */
  problem: string | null;
}

export type TreeCommand =
  | { type: "tree-settings"; settings: Partial<SearchSettings> }
  /** A new random tree. */
  | { type: "tree-scramble" }
  | { type: "tree-root"; broker: number }
  /** If the parent is full, its farthest child makes way. */
  | { type: "tree-hang"; broker: number; parent: number }
  | { type: "tree-join"; nodes: number[] }
  | { type: "tree-leave"; nodes: number[] }
  /** The root, and others at random, in a new random tree. */
  | { type: "tree-brokers"; count: number }
  /** New random clients in place of all. */
  | { type: "tree-audience"; application: ApplicationName; count: number }
  /** Adds a client or, with `id`, changes one. */
  | { type: "tree-client"; home: number; profile: string; id?: number }
  | { type: "tree-client-leave"; id: number }
  /** With no message, the next of the content that anyone wants. */
  | { type: "tree-publish"; message?: string };
