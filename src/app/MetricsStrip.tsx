import { lazy, type ReactElement, Suspense } from "react";
import { figure, fixed } from "../figures/numbers.ts";
import { type Sample, sampleOf } from "../store/history.ts";
import { usePage } from "../store/store.ts";
import { inTrees } from "../store/workspace.ts";
import { useMedia } from "./controls/use-media.ts";
import { Gauge } from "./Gauge.tsx";

interface Metric {
  key: Exclude<keyof Sample, "tree">;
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

const TreeMetrics = lazy(() => import("./tree/TreeMetrics.tsx"));

export function MetricsStrip(): ReactElement {
  const trees = usePage(inTrees);
  // As in phone.css. Whatever scrolls must be in reach of the keyboard.
  const scrolls = useMedia("(width < 720px), (height < 500px)");
  return (
    <section className="metrics" aria-label="Metrics" tabIndex={scrolls ? 0 : undefined}>
      {/* The fallback holds the strip's height, so that the scene does not jump. */}
      <Suspense fallback={<CircuitMetrics />}>{trees ? <TreeMetrics /> : <CircuitMetrics />}</Suspense>
    </section>
  );
}

function CircuitMetrics(): ReactElement[] {
  const readout = usePage((page) => page.readout);
  const history = usePage((page) => page.history);
  const now = readout && sampleOf(readout);
  // It stays while its sparkline has something to show, so that churn does not make it flicker.
  const anySuspended = history.some(({ suspended }) => suspended > 0);
  return METRICS.filter(({ key }) => key !== "suspended" || anySuspended).map(({ key, label, ...metric }) => {
    const value = now?.[key] ?? null;
    const stale = key === "usageOverOptimal" && readout?.optimumIsStale;
    const unshared = key === "usageOverOptimal" && readout?.placement.share;
    const alarm =
      ((key === "rejected" || key === "suspended") && Boolean(value)) ||
      (key === "coordinateError" && readout?.embeddingProgress === 1 && Number(value) > POOR_EMBEDDING);
    return (
      <Gauge
        key={key}
        {...metric}
        name={key}
        label={stale ? "Finding the optimum…" : unshared ? "Over unshared best" : label}
        value={value}
        past={history.map((sample) => sample[key])}
        stale={stale}
        alarm={alarm}
      />
    );
  });
}
