import type { Readout } from "./store.ts";

export interface Sample {
  usage: number | null;
  usageOverOptimal: number | null;
  stretch: number | null;
  maxLoad: number;
  migrations: number;
  rejected: number;
  suspended: number;
  coordinateError: number;
}

/** Oldest first. It grows only when something changes, so an idle spell does not push it out. */
export type History = readonly Sample[];

export const HISTORY_LENGTH = 60;

export function sampleOf({ metrics, usageOverOptimal, coordinateError }: Readout): Sample {
  return {
    usage: metrics.placed > 0 ? metrics.networkUsage : null,
    usageOverOptimal,
    stretch: metrics.meanStretch,
    maxLoad: metrics.maxLoad,
    migrations: metrics.migrations,
    rejected: metrics.rejected,
    suspended: metrics.suspended,
    coordinateError,
  };
}

export function extendHistory(history: History, readout: Readout): History {
  const sample = sampleOf(readout);
  if (JSON.stringify(sample) === JSON.stringify(history.at(-1))) return history;
  return [...history.slice(1 - HISTORY_LENGTH), sample];
}
