import type { ReactElement } from "react";
import { PARAMETERS } from "../../core/parameters.ts";
import type { Swept } from "../../experiments/results.ts";
import type { Chart } from "../../figures/chart.ts";
import { LIGHT, type Theme } from "../../figures/palette.ts";
import type { PanelSpec } from "../../figures/paper/figure-spec.ts";
import { isLimit, markerAt, PLOTTED, pointsOf, sweepChart } from "../../figures/sweep-chart.ts";
import { openExport } from "../../store/figure.ts";
import { usePage } from "../../store/store.ts";
import { ChartView } from "../charts/ChartView.tsx";
import { CsvButton, FigureButton } from "../charts/SaveButtons.tsx";
import { saveCsv } from "../charts/save-csv.ts";
import { NO_BOUND, useScene } from "../scene-facts.ts";
import { useTheme } from "../theme.ts";
import { choose, useChoices } from "./choices.ts";
import { Awaited, JobStatus } from "./JobStatus.tsx";
import { MigrationSweep } from "./MigrationSweep.tsx";
import { metricCells, metricHeadings } from "./metric-rows.ts";
import { PlottedSelect } from "./PlottedSelect.tsx";
import { SeedsSelect } from "./SeedsSelect.tsx";
import { SweptSelect } from "./SweptSelect.tsx";
import { ThresholdSentence } from "./ThresholdSentence.tsx";
import { StrategyToggles, useRunnable } from "./Toggles.tsx";
import { useJob } from "./use-job.ts";

const FRESH = "These circuits are generated afresh, as the panel would add them.";
const NOTES: Record<Swept, string> = {
  loadMax: PARAMETERS.loadMax.help,
  linkMax: PARAMETERS.linkMax.help,
  circuits: `From a few up to as many as the scene has. ${FRESH}`,
  maxProducerDistance: `${PARAMETERS.maxProducerDistance.help} ${FRESH}`,
  loadWeight: `${PARAMETERS.loadWeight.help} It moves only the strategies that use springs.`,
};

export function SweepTab(): ReactElement {
  const swept = useChoices((choices) => choices.swept);
  return (
    <>
      <SweptSelect />
      {swept === "migrationCost" ? <MigrationSweep /> : <SettingSweep swept={swept} />}
    </>
  );
}

function SettingSweep({ swept }: { swept: Swept }): ReactElement {
  const theme = useTheme();
  const scene = useScene();
  const recipe = usePage((page) => page.recipe);
  const placement = usePage((page) => page.placement);
  const { plotted, sweptStrategies, seeds } = useChoices();
  const strategies = useRunnable(sweptStrategies);
  const workload =
    swept === "circuits" || swept === "maxProducerDistance" ? { ...recipe, count: scene.circuits } : null;
  const noLinks = swept === "linkMax" && scene.isMatrix;
  const job = useJob("sweep", noLinks ? null : { kind: "sweep", swept, strategies, seeds, workload });
  const done = job.status === "done";
  const entangled = scene.entangled || isLimit(swept);
  const answered = strategies.includes(scene.strategy) ? scene.strategy : strategies[0];

  const chartIn = (theme: Theme): Chart => sweepChart(job.findings, { swept, plotted, strategies, entangled, theme });
  const chart = chartIn(theme);
  if (isLimit(swept)) chart.markers = [{ label: "now", x: markerAt(chart, placement[swept], "").x }];
  const exportChart = (): void => {
    // Circuits that were generated afresh are not the scene's, so such a chart takes its numbers along.
    const source = `Each point is a fresh run of generated circuits, ${seeds > 1 ? `as the mean of ${seeds} seeds` : "with one seed"}.`;
    const panel: PanelSpec = workload
      ? { kind: "chart", chart: chartIn(LIGHT), source }
      : { kind: "sweep", swept, plotted, strategies, seeds };
    openExport({ name: "sweep", figure: { panels: [panel] } });
  };
  const saveTable = (): void => {
    const best = new Map(
      job.findings.flatMap((finding) => (finding.kind === "best" ? [[finding.value, finding.usage]] : [])),
    );
    const rows = strategies.flatMap((strategy) =>
      pointsOf(job.findings, strategy).map((point) => [
        strategy,
        point.value ?? "none",
        ...metricCells(point, seeds),
        best.get(point.value) ?? null,
      ]),
    );
    saveCsv("sweep", ["strategy", swept, ...metricHeadings(seeds), "bestPossible"], rows);
  };

  return (
    <>
      <div className="tools beside">
        <PlottedSelect value={plotted} onChange={(plotted) => choose({ plotted })} />
        <SeedsSelect />
        <div className="cluster end">
          <FigureButton disabled={!done} onClick={exportChart} />
          <CsvButton disabled={!done} onClick={saveTable} />
        </div>
      </div>
      <div className="tools">
        <StrategyToggles chosen={strategies} onChange={(sweptStrategies) => choose({ sweptStrategies })} />
        {!noLinks && <JobStatus slot="sweep" job={job} />}
      </div>
      <div className="sheet">
        {job.findings.length > 0 && job.problem === null ? (
          <ChartView chart={chart} label={`${PLOTTED[plotted].label} against ${PARAMETERS[swept].label}`} />
        ) : (
          <Awaited job={job}>
            {noLinks ? "A matrix of measurements has no links, so Link_max has no effect." : "Placing the circuits…"}
          </Awaited>
        )}
      </div>
      <footer>
        {swept === "loadMax" && (
          <div className="cluster">
            <strong>{answered}:</strong>
            <ThresholdSentence
              slot="sweepThreshold"
              strategy={answered}
              points={done ? pointsOf(job.findings, answered) : null}
              seeds={seeds}
            />
          </div>
        )}
        <p className="help">
          {NOTES[swept]} {seeds > 1 && "A band spans the least and greatest over the seeds."}{" "}
          {chart.shaded?.spans.length ? "Rejected circuits cost nothing, so hatched settings only look cheap. " : ""}
          {entangled && strategies.includes("optimal") && NO_BOUND}
        </p>
      </footer>
    </>
  );
}
