import type { RunMetrics, Summarised } from "../experiments/results.ts";
import { figure, fixed } from "../figures/numbers.ts";
import { toCsv } from "../formats/csv.ts";

export interface Row extends Summarised {
  /** A strategy, or a swept value. */
  key: string | number;
  bestPossible?: number | null;
}

export type Column<Of = Row> = [heading: string, text: (row: Of) => string];

export const RANGE_OVER_SEEDS: Column<Summarised<Pick<RunMetrics, "usageOverOptimal">>> = [
  "Range over seeds",
  ({ low, high }) => `${fixed(low.usageOverOptimal, 3)} to ${fixed(high.usageOverOptimal, 3)}`,
];

/** The first column to the left, and the rest to the right. */
export function aligned<Of>(columns: readonly Column<Of>[], rows: readonly Of[]): string {
  const padded = columns.map(([title, text], i) => {
    const cells = [title, ...rows.map(text)];
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0);
    return cells.map((cell) => (i === 0 ? cell.padEnd(width) : cell.padStart(width)));
  });
  return padded[0].map((_, line) => padded.map((cells) => cells[line]).join("  ")).join("\n");
}

/** A mean of counts need not be whole, and one rejection in five seeds must not round to none. */
function count(value: number): string {
  return Number.isInteger(value) || value >= 100 ? fixed(value) : figure(value);
}

/** The main metrics, for people. */
export function metricsTable(heading: string, rows: readonly Row[], seeds: number): string {
  const bound: Column = ["Best possible", (row) => figure(row.bestPossible)];
  const columns: Column[] = [
    [heading, ({ key }) => String(key)],
    ["Usage", ({ metrics }) => figure(metrics.networkUsage)],
    ...(rows.some((row) => typeof row.bestPossible === "number") ? [bound] : []),
    ["Over optimum", ({ metrics }) => fixed(metrics.usageOverOptimal, 3)],
    ...(seeds > 1 ? [RANGE_OVER_SEEDS] : []),
    ["Rejected", ({ metrics }) => count(metrics.rejected)],
    ["Hop usage", ({ metrics }) => figure(metrics.hopUsage)],
    ["Stretch", ({ metrics }) => fixed(metrics.meanStretch, 3)],
    ["Top load", ({ metrics }) => count(metrics.maxLoad)],
    ["Top link", ({ metrics }) => figure(metrics.maxLinkStress)],
    ["Nodes", ({ metrics }) => count(metrics.nodesInUse)],
  ];
  const notes = [
    "Usage is in KB/s · ms, hop usage in KB/s · hops, and the top link in KB/s.",
    "The optimum is that of the placed circuits, each alone and under no limit.",
    ...(rows.some(({ high }) => high.rejected > 0) ? ["Rejected circuits use nothing, so compare the ratios."] : []),
    ...(rows[0].metrics.hopUsage === null ? ["Hop usage and link stress are undefined: a matrix has no links."] : []),
  ];
  return `${aligned(columns, rows)}\n\n${notes.join("\n")}\n`;
}

/** Every metric under its JSON name, and with several seeds its least and greatest too. */
export function metricsCsv(keyName: string, rows: readonly Row[], seeds: number): string {
  const names = Object.keys(rows[0].metrics) as (keyof RunMetrics)[];
  const bounded = rows.some((row) => row.bestPossible !== undefined);
  const spread = seeds > 1 ? names : [];
  return toCsv(
    [
      keyName,
      ...names,
      ...(bounded ? ["bestPossible"] : []),
      ...spread.flatMap((name) => [`${name}Low`, `${name}High`]),
    ],
    rows.map(({ key, metrics, low, high, bestPossible = null }) => [
      key,
      ...names.map((name) => metrics[name]),
      ...(bounded ? [bestPossible] : []),
      ...spread.flatMap((name) => [low[name], high[name]]),
    ]),
  );
}
