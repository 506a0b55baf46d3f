import type { ReactElement } from "react";
import { figure, fixed } from "../figures/numbers.ts";
import { HISTORY_LENGTH, type Sample, sampleOf } from "../store/history.ts";
import { usePage } from "../store/store.ts";
import { useMedia } from "./hall/use-media.ts";

interface Metric {
  key: keyof Sample;
  label: string;
  unit: string;
  help: string;
  format(value: number): string;
}

/** Past this, coordinates are a poor guide to latency. */
export const POOR_EMBEDDING = 0.25;

const METRICS: Metric[] = [
  {
    key: "usage",
    label: "Network usage",
    unit: "KB/s·ms",
    format: figure,
    help: "Σ rate × latency over the links of placed circuits: the data in flight.",
  },
  {
    key: "usageOverOptimal",
    label: "Over the optimum",
    unit: "×",
    format: (ratio) => fixed(ratio, 3),
    help: "Usage over the least possible for the same circuits, each alone and under no limit.",
  },
  {
    key: "stretch",
    label: "Delay stretch",
    unit: "×",
    format: (ratio) => fixed(ratio, 2),
    help: "A circuit’s slowest path, over the same with every operator on the consumer. The mean is shown.",
  },
  {
    key: "maxLoad",
    label: "Highest load",
    unit: "services",
    format: fixed,
    help: "Unpinned services on the busiest node.",
  },
  {
    key: "migrations",
    label: "Migrations",
    unit: "moves",
    format: fixed,
    help: "Times that a running service has changed host. A reset, or a change of strategy or sharing, starts a fresh run and a new count.",
  },
  {
    key: "rejected",
    label: "Rejected",
    unit: "circuits",
    format: fixed,
    help: "Circuits with no room. They cost nothing, and are tried again when room appears.",
  },
  {
    key: "suspended",
    label: "Suspended",
    unit: "circuits",
    format: fixed,
    help: "Circuits pinned to a node that is down or cut off. They cost nothing, and resume when it returns.",
  },
  {
    key: "coordinateError",
    label: "Coordinate error",
    unit: "% median",
    format: (share) => fixed(100 * share, 1),
    help: "How far the distance between two nodes’ coordinates is from their true latency.",
  },
];

export function MetricsStrip(): ReactElement {
  const readout = usePage((page) => page.readout);
  const history = usePage((page) => page.history);
  // As in phone.css. Whatever scrolls must be in reach of the keyboard.
  const scrolls = useMedia("(width < 720px), (height < 500px)");
  const now = readout && sampleOf(readout);
  // It stays while its sparkline has something to show, so that churn does not make it flicker.
  const anySuspended = history.some(({ suspended }) => suspended > 0);
  const shown = METRICS.filter(({ key }) => key !== "suspended" || anySuspended);
  return (
    <section className="metrics" aria-label="Metrics" tabIndex={scrolls ? 0 : undefined}>
      {shown.map(({ key, label, unit, help, format }) => {
        const value = now?.[key] ?? null;
        const stale = key === "usageOverOptimal" && readout?.optimumIsStale;
        const alarm =
          ((key === "rejected" || key === "suspended") && Boolean(value)) ||
          (key === "coordinateError" && readout?.embeddingProgress === 1 && Number(value) > POOR_EMBEDDING);
        return (
          <div key={key} className="metric" data-metric={key} title={help} data-stale={stale} data-alarm={alarm}>
            <h2>
              {stale
                ? "Finding the optimum…"
                : key === "usageOverOptimal" && readout?.placement.share
                  ? "Over unshared best"
                  : label}
            </h2>
            <p>
              <strong data-testid={key} data-value={value}>
                {value === null ? "–" : format(value)}
              </strong>
              <span className="unit">{value === 1 ? unit.replace(/(?<=\w{3})s$/, "") : unit}</span>
            </p>
            <Sparkline values={history.map((sample) => sample[key])} />
          </div>
        );
      })}
    </section>
  );
}

function Sparkline({ values }: { values: (number | null)[] }): ReactElement {
  const known = values.filter((value) => value !== null);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const points = known.length === 1 ? [known[0], known[0]] : known;
  const y = (value: number): number => (high > low ? 19 - (18 * (value - low)) / (high - low) : high === 0 ? 19 : 10);
  const line = points
    .map((value, i) => `${((HISTORY_LENGTH * i) / (points.length - 1)).toFixed(1)},${y(value).toFixed(1)}`)
    .join(" ");
  return (
    <svg viewBox={`0 0 ${HISTORY_LENGTH} 20`} preserveAspectRatio="none" aria-hidden>
      {line && <polygon points={`0,20 ${line} ${HISTORY_LENGTH},20`} />}
      <polyline points={line} />
    </svg>
  );
}
