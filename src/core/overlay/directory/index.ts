import type { Point, SpaceSettings } from "../../space/space.ts";
import type { Message, Place, Port } from "../port.ts";

/* The hash table through which a node finds the nodes near a point. */

export type DirectoryMessage = Message;

/** One node's part of it: plain data. */
export type Directory = { place: Place };

/** The cube that the Hilbert curve fills. Every node is told it beforehand. */
export interface Bounds extends SpaceSettings {
  /** Half its side, about the origin. */
  reachMs: number;
}

export interface Query {
  point: Point;
  /** How many nodes are wanted. */
  count: number;
  /** The asker's own, given back with the answer. */
  tag: number;
  /** For `Postage`; −1 if there is none. */
  circuit: number;
}

/** Every query gets exactly one, within a few seconds: with fewer nodes, or none, if messages were lost. */
export interface Answer {
  query: Query;
  /** By ascending distance to the point plus height. */
  nearest: { node: number; place: Place }[];
  /** From the asker to the node that holds the point's key. */
  route: number[];
  /** Other nodes that were asked, because their stretch of the curve also passes near the point. */
  alsoAsked: number[];
}

/** Every node's part of a table that has been running long enough to be complete. */
export function foundDirectories(places: readonly Place[], _bounds: Bounds, _seed: number): Directory[] {
  return places.map((place) => ({ place }));
}

/** Sets the node's timers going. After a failure it has kept nothing that it can trust, and joins again. */
export function startDirectory(_port: Port<DirectoryMessage>, _own: Directory, _afterFailure: boolean): void {}

export function publish(_port: Port<DirectoryMessage>, own: Directory, place: Place): void {
  own.place = place;
}

export function lookUp(_port: Port<DirectoryMessage>, _own: Directory, _query: Query): void {}

export function receiveDirectory(
  _port: Port<DirectoryMessage>,
  _own: Directory,
  _message: DirectoryMessage,
  _from: number,
): Answer | null {
  return null;
}
