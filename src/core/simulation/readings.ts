import type { Target } from "./details.ts";
import type { Simulation } from "./simulation.ts";

/** A figure that a lesson may quote or make a claim about. `read` gives null where it is undefined. */
interface Reading {
  help: string;
  /** How it is written: `percent` multiplies by 100. */
  format: "whole" | "ratio" | "percent" | "text";
  read(simulation: Simulation, selected: Target | null): number | string | null;
}

export const READINGS = {
  usage: {
    help: "Network usage of all circuits, in KB/s·ms",
    format: "whole",
    read: ({ scoreboard }) => scoreboard.metrics().networkUsage,
  },
} as const satisfies Record<string, Reading>;

export type ReadingName = keyof typeof READINGS;
export type Readings = Partial<Record<ReadingName, number | string | null>>;

export function takeReadings(simulation: Simulation, names: readonly ReadingName[], selected: Target | null): Readings {
  return Object.fromEntries(names.map((name) => [name, (READINGS[name] as Reading).read(simulation, selected)]));
}
