import "./curve.css";
import { type ReactElement, useState } from "react";
import type { Chart } from "../../figures/chart.ts";
import { limitAt, markerAt, PLOTTED, type Plotted, pointsOf, sweepChart } from "../../figures/sweep-chart.ts";
import { setPlacement } from "../../store/actions.ts";
import { openExport } from "../../store/figure.ts";
import { useShown } from "../../store/hall.ts";
import { usePage } from "../../store/store.ts";
import { ChartView } from "../charts/ChartView.tsx";
import { FigureIcon } from "../charts/SaveButtons.tsx";
import { useScene } from "../scene-facts.ts";
import { useTheme } from "../theme.ts";
import { Awaited, JobStatus } from "./JobStatus.tsx";
import { PlottedSelect } from "./PlottedSelect.tsx";
import { ThresholdSentence } from "./ThresholdSentence.tsx";
import { useJob } from "./use-job.ts";

/** What each Load_max would cost in the live scene. Pressing the curve sets the threshold. */
export function LoadMaxCurve(): ReactElement | null {
  const theme = useTheme();
  const shown = useShown();
  const { circuits, strategy } = useScene();
  const loadMax = usePage((page) => page.placement.loadMax);
  // Until then the scene shows a progress bar of its own, and one is enough.
  const embedded = usePage((page) => page.readout?.embeddingProgress === 1);
  const [plotted, setPlotted] = useState<Plotted>("networkUsage");
  const task = { kind: "sweep" as const, swept: "loadMax" as const, strategies: [strategy], seeds: 1, workload: null };
  const job = useJob("curve", circuits > 0 && embedded ? task : null);
  if (circuits === 0) return null;

  const whole = sweepChart(job.findings, { ...task, plotted, entangled: false, theme });
  const chart: Chart = {
    ...whole,
    // The section's heading and the menu above name the axes.
    x: { ...whole.x, label: "" },
    y: { label: "", domain: plotted === "networkUsage" ? withoutRejections(whole) : undefined },
    shaded: whole.shaded && { ...whole.shaded, label: "rejects" },
    markers: [markerAt(whole, loadMax, "")],
  };
  const pick = (x: number): void => {
    const picked = limitAt(chart, x);
    if (picked !== loadMax) setPlacement({ loadMax: picked });
  };
  const exportCurve = (): void =>
    openExport({
      name: "sweep",
      figure: { panels: [{ kind: "sweep", swept: "loadMax", plotted, strategies: [strategy], seeds: 1 }] },
    });
  return (
    <div className="curve">
      <div className="row">
        <PlottedSelect value={plotted} onChange={setPlotted} />
        {embedded && <JobStatus slot="curve" job={job} compact="the curve" />}
        {job.status === "done" && shown("export") && <FigureIcon what="the curve" onClick={exportCurve} />}
      </div>
      {job.findings.length > 0 && job.problem === null ? (
        <ChartView chart={chart} label={`${PLOTTED[plotted].label} against Load_max`} onPick={pick} />
      ) : (
        <Awaited job={job}>What each threshold costs is worked out while the scene is at rest, and drawn here.</Awaited>
      )}
      <ThresholdSentence
        slot="threshold"
        strategy={strategy}
        points={job.status === "done" ? pointsOf(job.findings, strategy) : null}
        seeds={1}
      />
    </div>
  );
}

/** Rejected circuits cost nothing, and in so small a chart their dip would flatten the part that matters. */
function withoutRejections({ series, shaded }: Chart): [number, number] | undefined {
  const all = series.flatMap(({ points }) => points);
  const whole = all.filter(({ x }) => !shaded?.spans.some(([from, to]) => x >= from && x <= to));
  if (whole.length === 0) return undefined;
  const [low, high] = [Math.min(...whole.map(({ y }) => y)), Math.max(...all.map(({ y }) => y))];
  const spare = Math.max(0.08 * (high - low), 0.005 * high);
  return [low - spare, high + spare];
}
