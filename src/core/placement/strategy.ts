import type { Network } from "../network/network.ts";
import type { NodeIndex } from "../space/node-index.ts";
import type { Point, Space, SpaceSettings } from "../space/space.ts";

/** A link to a neighbour that stays where it is. */
export interface Anchor {
  node: number;
  rate: number;
}

export interface Operator {
  /** Where its springs have brought it. */
  point: Point;
  /** Its present host, or −1. */
  host: number;
  anchors: Anchor[];
  /** An earlier operator of the task that it is linked to, or −1. */
  parent: number;
  parentRate: number;
}

/** One mapping decision: a forest of operators, parents first. */
export interface Task {
  operators: Operator[];
  k: number;
}

/** The limits, as a strategy meets them. Operators take their nodes in the task's order. */
export interface Room {
  /** Ask best first: an operator waits for the full nodes that it asked about. */
  has(operator: number, node: number): boolean;
  /** Whether the node has a free slot, without waiting for it. */
  hasSlot(node: number): boolean;
  take(operator: number, node: number): void;
  /** Gives back all that was taken. */
  release(): void;
}

export type Latency = (from: number, to: number) => number;

export interface Choice {
  /** A node for each operator of the task. */
  hosts: number[];
  /** Latency as far as the strategy can tell, which decides whether a move pays. */
  latency: Latency;
}

export interface Coordinates {
  space: Space;
  index: NodeIndex;
}

/** What a strategy is handed, by what it may know. */
export interface Knowledge {
  coordinates: Coordinates;
  /** `measure` gives one true latency, and is counted. */
  probes: Coordinates & { measure: Latency };
  network: { network: Network };
}

export interface Strategy<Knows extends keyof Knowledge = keyof Knowledge> {
  knows: Knows;
  space: SpaceSettings;
  /** Whether it maps the springs' resting point. If not, operators are drawn on their hosts. */
  usesSprings: boolean;
  /** Null if there is no room. */
  choose(task: Task, room: Room, knowledge: Knowledge[Knows]): Choice | null;
}

/** Σ rate · latency from `node` to the anchors. */
export function anchorUsage(anchors: readonly Anchor[], node: number, latency: Latency): number {
  let usage = 0;
  for (const anchor of anchors) usage += anchor.rate * latency(anchor.node, node);
  return usage;
}

/** Takes a node for each operator in turn, and stops at the first with no room. */
export function takeAll(room: Room, hosts: readonly number[]): boolean {
  for (const [operator, node] of hosts.entries()) {
    if (!room.has(operator, node)) return false;
    room.take(operator, node);
  }
  return true;
}
