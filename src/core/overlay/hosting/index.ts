import type { Circuit } from "../../circuits/circuit.ts";
import type { Point } from "../../space/space.ts";
import type { Answer } from "../directory/index.ts";
import type { Message } from "../port.ts";
import type { Station } from "./station.ts";

/* Runs circuits: places their operators, migrates them, carries their tuples, and places lost ones again. */

export type HostingMessage = Message;

/** One node's part: plain data. */
export type Hosting = Record<string, never>;

/** A circuit as an onlooker sees it. */
export interface Seat {
  /** `placed` while every operator runs on a live node, during a handover too. */
  state: "arriving" | "placed" | "rejected" | "suspended";
  /** For each operator, in the circuit's order. Hosts are there only if it is placed. */
  hosts: number[];
  points: (Point | null)[];
}

export function emptyHosting(): Hosting {
  return {};
}

/** Sets the node's timers going, at the start and after a failure. */
export function startHosting(_station: Station<HostingMessage>, _own: Hosting): void {}

/** The node has failed. It loses its operators, and keeps only which circuits are pinned to it. */
export function crash(_own: Hosting): void {}

/**
 * Tells one node, whether or not it is up, of a circuit that is or was pinned to it: new, edited or (null) deleted. With
 * `hosts` the circuit is already running on those, which are told too.
 */
export function configure(
  _station: Station<HostingMessage>,
  _own: Hosting,
  _index: number,
  _circuit: Circuit | null,
  _hosts: readonly number[] | null,
): void {}

/** Its place, its capacity or the settings have changed. */
export function reconsider(_station: Station<HostingMessage>, _own: Hosting): void {}

export function receiveHosting(
  _station: Station<HostingMessage>,
  _own: Hosting,
  _message: HostingMessage,
  _from: number,
): void {}

export function receiveAnswer(_station: Station<HostingMessage>, _own: Hosting, _answer: Answer): void {}

/** Slots in use, those promised to an operator on its way included. */
export function loadOf(_own: Hosting): number {
  return 0;
}

/** For an onlooker, who may read every node. `reaches` is false if either node is down. */
export function seatOf(
  _index: number,
  _circuit: Circuit,
  _hostingOf: (node: number) => Hosting,
  _reaches: (from: number, to: number) => boolean,
): Seat {
  return { state: "arriving", hosts: [], points: [] };
}
