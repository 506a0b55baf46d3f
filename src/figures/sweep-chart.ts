import { PARAMETERS } from "../core/parameters.ts";
import type { StrategyName } from "../core/scenario.ts";
import type { SweepFinding } from "../experiments/filling-sweep.ts";
import type { SweepPoint, Swept } from "../experiments/results.ts";
import type { Axis, Chart, Series } from "./chart.ts";
import { STRATEGY_COLOURS, type Theme, toHex } from "./palette.ts";
import { strategyLabel } from "./strategy-label.ts";

export const PLOTTED = {
  networkUsage: { label: "Network usage", unit: "KB/s·ms" },
  usageOverOptimal: { label: "Over the optimum", unit: "×" },
  meanStretch: { label: "Delay stretch", unit: "×" },
  rejected: { label: "Rejected", unit: "circuits" },
  nodesInUse: { label: "Nodes in use", unit: "nodes" },
  maxLoad: { label: "Highest load", unit: "services" },
} as const;
export type Plotted = keyof typeof PLOTTED;

export type SweepFindings = readonly SweepFinding[];

export interface SweepView {
  swept: Swept;
  plotted: Plotted;
  strategies: readonly StrategyName[];
  /** Whether `optimal` is no bound. */
  entangled: boolean;
  theme: Theme;
}

export function isLimit(swept: Swept): swept is "loadMax" | "linkMax" {
  return swept === "loadMax" || swept === "linkMax";
}

/** Ascending, with no limit last. */
export function pointsOf(findings: SweepFindings, strategy: StrategyName): SweepPoint[] {
  return findings
    .flatMap((finding) => (finding.kind === "point" && finding.strategy === strategy ? [finding.point] : []))
    .sort((a, b) => (a.value ?? Number.MAX_VALUE) - (b.value ?? Number.MAX_VALUE));
}

/** The axis spans every planned value from the start, so that it holds still while the curve fills in. */
function axisOf(swept: Swept, values: readonly number[]): Axis {
  const { label, unit } = PARAMETERS[swept];
  const [low, high] = [values[0] ?? 1, values.at(-1) ?? 1];
  if (swept === "maxProducerDistance")
    return { label: `${label} (share of the diameter)`, percent: true, domain: [0, 1] };
  if (swept === "circuits") return { label, domain: [0, high] };
  if (swept === "loadWeight") return { label: `${label} (${unit} a service)`, domain: [0, high] };
  const noLimit = Math.max(10 * low, high * Math.max(1.6, (high / low) ** 0.18));
  return { label: `${label} (${unit})`, log: true, domain: [low, noLimit], namedTick: { at: noLimit, text: "none" } };
}

export function sweepChart(
  findings: SweepFindings,
  { swept, plotted, strategies, entangled, theme }: SweepView,
): Chart {
  const values = findings.find((finding) => finding.kind === "plan")?.values ?? [];
  const x = axisOf(swept, values);
  const at = (value: number | null): number => value ?? x.namedTick?.at ?? Number.NaN;
  const series = strategies.map(
    (strategy): Series => ({
      label: strategyLabel(strategy, entangled),
      colour: STRATEGY_COLOURS[strategy],
      style: "line",
      points: pointsOf(findings, strategy).flatMap(({ value, metrics, low, high }) => {
        const y = metrics[plotted];
        return y === null ? [] : [{ x: at(value), y, low: low[plotted] ?? y, high: high[plotted] ?? y }];
      }),
    }),
  );
  const best = findings.flatMap((finding) =>
    finding.kind === "best" ? [{ x: at(finding.value), y: finding.usage }] : [],
  );
  if (plotted === "networkUsage" && best.length > 0) {
    series.push({ label: "best possible", colour: toHex(theme.muted), style: "dashed", points: best });
  }
  const rejecting = new Set(
    findings.flatMap((finding) =>
      finding.kind === "point" && finding.point.high.rejected > 0 ? [at(finding.point.value)] : [],
    ),
  );
  const tried = isLimit(swept) ? [...values, at(null)] : values;
  const { label, unit } = PLOTTED[plotted];
  const y = { label: label.toLowerCase().includes(unit) ? label : `${label} (${unit})` };
  return { x, y, series, shaded: { label: "rejects circuits", spans: spansOf(tried, rejecting) } };
}

/** Around each run of marked values, out to halfway to their neighbours. */
function spansOf(values: readonly number[], marked: ReadonlySet<number>): [number, number][] {
  const spans: [number, number][] = [];
  for (const [i, value] of values.entries()) {
    if (!marked.has(value)) continue;
    const from = marked.has(values[i - 1]) ? spans.pop()?.[0] : (value + (values[i - 1] ?? value)) / 2;
    spans.push([from ?? value, (value + (values[i + 1] ?? value)) / 2]);
  }
  return spans;
}

/** A limit's place on the axis, with a dot on the first series where that has got so far. */
export function markerAt(
  { x: axis, series }: Chart,
  limit: number | null,
  label: string,
): NonNullable<Chart["markers"]>[number] {
  const [low, high] = axis.domain ?? [1, 1];
  const x = Math.min(high, Math.max(low, limit ?? high));
  const { points } = series[0];
  const next = points.findIndex((point) => point.x >= x);
  const [a, b] = [points[next - 1], points[next]];
  if (limit !== null && limit < low) return { label, x };
  if (b?.x === x) return { label, x, y: b.y };
  return { label, x, y: a && b && a.y + ((b.y - a.y) * Math.log(x / a.x)) / Math.log(b.x / a.x) };
}

/** The limit that a place on the axis stands for. */
export function limitAt({ x: axis }: Chart, x: number): number | null {
  const [low, high] = axis.domain ?? [1, 1];
  return x > high * (low / high) ** 0.05 ? null : Math.round(Math.max(low, x));
}
