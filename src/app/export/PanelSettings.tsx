import type { ReactElement } from "react";
import { PARAMETERS } from "../../core/parameters.ts";
import { type PlacementSettings, STRATEGY_NAMES } from "../../core/scenario.ts";
import { DISTRIBUTIONS, SWEPT } from "../../experiments/results.ts";
import { CDFS } from "../../figures/cdf-chart.ts";
import type { PanelSpec } from "../../figures/paper/figure-spec.ts";
import { PLOTTED, type Plotted } from "../../figures/sweep-chart.ts";
import { usePage } from "../../store/store.ts";
import { inTrees } from "../../store/workspace.ts";
import { StrategyToggles } from "../lab/Toggles.tsx";
import { useScene } from "../scene-facts.ts";
import { Choice } from "./Choice.tsx";

const AS_SCENE = { value: undefined, label: "As in the scene" };
const METRICS = DISTRIBUTIONS.map((value) => ({ value, label: CDFS[value].title }));
const SETTINGS = SWEPT.map((value) => ({ value, label: PARAMETERS[value].label }));
const CURVES = (Object.keys(PLOTTED) as Plotted[]).map((value) => ({ value, label: PLOTTED[value].label }));

/** The usual numbers, and the present one even if it is unusual. */
function numbers(usual: number[], present: number | null | undefined): { value: number; label: string }[] {
  return [...new Set([...usual, present ?? usual[0]])]
    .sort((a, b) => a - b)
    .map((value) => ({ value, label: String(value) }));
}

/** What one panel computes. */
export function PanelSettings({
  panel,
  onChange,
}: {
  panel: PanelSpec;
  onChange(panel: PanelSpec): void;
}): ReactElement | null {
  const { isMatrix } = useScene();
  const ofTree = usePage(inTrees);
  if (panel.kind === "chart" || panel.kind === "tree-diagram" || panel.kind === "tree-cost") return null;
  if (panel.kind === "cdf" || panel.kind === "sweep") {
    // Ranges, labels and kept runs belong to the axes that they were set on.
    const unedited = { x: undefined, y: undefined, kept: undefined };
    return (
      <>
        {panel.kind === "cdf" ? (
          <Choice
            label="CDF of"
            value={panel.metric}
            options={METRICS}
            onChange={(metric) => onChange({ ...panel, ...unedited, metric })}
          />
        ) : (
          <>
            <Choice
              label="Plot"
              value={panel.plotted}
              options={CURVES}
              onChange={(plotted) => onChange({ ...panel, ...unedited, plotted })}
            />
            <Choice
              label="Against"
              value={panel.swept}
              options={SETTINGS}
              onChange={(swept) => onChange({ ...panel, ...unedited, swept, values: undefined })}
            />
          </>
        )}
        <Choice
          label="Seeds"
          value={panel.seeds}
          options={numbers([1, 3, 5, 10], panel.seeds)}
          onChange={(seeds) => onChange({ ...panel, seeds })}
        />
        <StrategyToggles chosen={panel.strategies} onChange={(strategies) => onChange({ ...panel, strategies })} />
      </>
    );
  }
  if (ofTree && !panel.placement) return null;
  const place = (change: Partial<PlacementSettings>): void => {
    const given = Object.entries({ ...panel.placement, ...change }).filter(([, value]) => value !== undefined);
    onChange({ ...panel, placement: given.length > 0 ? Object.fromEntries(given) : undefined });
  };
  const { strategy, loadMax } = panel.placement ?? {};
  const strategies = STRATEGY_NAMES.filter((name) => !isMatrix || name !== "ip-multicast");
  return (
    <>
      <Choice
        label="Strategy"
        value={strategy}
        options={[AS_SCENE, ...strategies.map((value) => ({ value, label: value }))]}
        onChange={(strategy) => place({ strategy })}
      />
      <Choice
        label="Load_max"
        value={loadMax}
        options={[AS_SCENE, { value: null, label: "No limit" }, ...numbers([1, 2, 3, 5, 10, 20, 40, 100], loadMax)]}
        onChange={(loadMax) => place({ loadMax })}
      />
    </>
  );
}
