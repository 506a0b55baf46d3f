import type { NetworkSpec } from "../core/network/network.ts";
import type { Unit } from "./table/units.ts";

export const UNIT_CHOICES = ["s", "ms", "us"] as const;
export type UnitChoice = (typeof UNIT_CHOICES)[number];

export const KIND_CHOICES = ["matrix", "graph"] as const;
export type KindChoice = (typeof KIND_CHOICES)[number];

/** What the user may decide in the reader's place. */
export interface ReadOptions {
  /** Replaces a header's unit, or the default of ms. A unit inside a cell still holds. */
  unit?: UnitChoice;
  as?: KindChoice;
  /** The column or attribute that holds the latencies. */
  column?: string;
  zerosAreMissing?: boolean;
  /** Called with a share that grows from 0 to 1. */
  onProgress?(share: number): void;
}

export interface NetworkReading {
  spec: NetworkSpec;
  warnings: string[];
  /** Nodes that the largest connected part cannot reach. */
  dropped: string[];
}

/** A network from a file of its own, with the decisions that led to it. */
export interface FileReading extends NetworkReading {
  /** To follow "Read as". */
  format: string;
  /** The unit given to values that state none; absent if there were no such values. */
  unit?: Unit;
  /** How latencies were worked out where the file has none. */
  model?: string;
  /** Only for a list of places: each node's entry in the column of ids, or "". */
  placeIds?: string[];
  canChooseKind?: boolean;
  columns?: string[];
  column?: string;
  /** Whether some pair of different nodes has 0, and nothing else, in the file. */
  hasZeros?: boolean;
}

/** The options for one step of a reading, which takes its progress from `start` to `end`. */
export function stage(options: ReadOptions, start: number, end: number): ReadOptions {
  const { onProgress } = options;
  return onProgress ? { ...options, onProgress: (share) => onProgress(start + share * (end - start)) } : options;
}
