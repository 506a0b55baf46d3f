import type { Metrics } from "../../metrics/report.ts";
import type { Target } from "../details.ts";
import type { Simulation } from "../simulation.ts";
import type { World } from "../world.ts";

export type Value = number | string | null;
export type Read = (simulation: Simulation, selected: Target | null) => Value;

/** A figure that a lesson may quote or make a claim about. `read` gives null where it is undefined. */
export interface Reading {
  help: string;
  /** How it is written: `percent` multiplies by 100. */
  format: "whole" | "ratio" | "percent" | "text";
  read: Read;
}

const as =
  (format: Reading["format"]) =>
  (help: string, read: Read): Reading => ({ help, format, read });
export const [whole, ratio, percent, text] = [as("whole"), as("ratio"), as("percent"), as("text")];

export function nameOf({ network }: World, node: number): string | null {
  return network.names[node] ?? null;
}

export function metric(name: keyof Metrics): Read {
  return ({ scoreboard }) => scoreboard.metrics()[name];
}
