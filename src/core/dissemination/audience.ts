import type { Demand } from "./terrain.ts";
import { noDemand } from "./terrain.ts";
import type { Tree } from "./tree.ts";

export const APPLICATION_NAMES = ["feeds", "publications"] as const;
export type ApplicationName = (typeof APPLICATION_NAMES)[number];

export interface Client {
  id: number;
  /** It attaches to the broker on this node or, while there is none, to the nearest. */
  home: number;
  /** In the profile language. */
  profile: string;
}

/** The clients, and the application whose generated content they draw on. Replaced, never changed in place. */
export interface Audience {
  readonly application: ApplicationName;
  readonly clients: readonly Client[];
}

/** Where each client is attached, in the audience's order. */
export type Attachments = readonly number[];

/** One message's way down the tree. */
export interface Delivery {
  /** For people to read. */
  summary: string;
  bytes: number;
  /** Every broker that it reached, each after its parent; the root first. */
  brokers: number[];
  /** By id, once for each copy. */
  clients: number[];
}

/** `count` more clients, numbered from `firstId`, at random among `homes`. */
export function drawClients(
  _application: ApplicationName,
  _count: number,
  _firstId: number,
  _homes: readonly number[],
  _seed: number,
): Client[] {
  return [];
}

/** Throws an `InputError` that points at the place, unless the application can use the profile. */
export function checkProfile(_application: ApplicationName, _profile: string): void {}

export function demandOf(_audience: Audience, _attached: Attachments, size: number, _seed: number): Demand {
  return noDemand(size);
}

/** Routes a message by the merged profiles: one of the content by its number, or one typed as `field = value and …`. */
export function publish(
  _audience: Audience,
  _attached: Attachments,
  tree: Tree,
  _seed: number,
  _message: number | string,
): Delivery {
  return { summary: "", bytes: 0, brokers: [tree.root], clients: [] };
}

/** What a broker tells its parent that its subtree wants, in the profile language; empty if nothing. */
export function mergedProfile(_audience: Audience, _attached: Attachments, _tree: Tree, _broker: number): string {
  return "";
}
