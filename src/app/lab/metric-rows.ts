import type { Summarised } from "../../experiments/results.ts";

const SAVED = [
  "networkUsage",
  "usageOverOptimal",
  "hopUsage",
  "meanStretch",
  "maxLoad",
  "maxLinkStress",
  "meanMappingError",
  "nodesInUse",
  "placed",
  "rejected",
] as const;

/** Columns for a CSV file, with the least and greatest beside each mean if there are several seeds. */
export function metricHeadings(seeds: number): string[] {
  return SAVED.flatMap((name) => (seeds > 1 ? [name, `${name}Low`, `${name}High`] : [name]));
}

export function metricCells({ metrics, low, high }: Summarised, seeds: number): (number | null)[] {
  return SAVED.flatMap((name) => (seeds > 1 ? [metrics[name], low[name], high[name]] : [metrics[name]]));
}
