import type { ReactElement } from "react";
import { DISTRIBUTIONS, type Distribution, type StrategyResult } from "../../experiments/results.ts";
import type { Axis, Chart, Series } from "../../figures/chart.ts";
import { fixed } from "../../figures/numbers.ts";
import { STRATEGY_COLOURS } from "../../figures/palette.ts";
import { ChartView } from "./ChartView.tsx";
import { SaveIcon } from "./SaveButton.tsx";
import { saveChart } from "./save.ts";
import { strategyLabel, useScene } from "./use-scene.ts";

const NO_LINKS = "a matrix of measurements has no links";
const CHARTS: Record<Distribution, { title: string; x: Axis; of: string; whyNot: string }> = {
  networkUsage: {
    title: "Network usage",
    x: { label: "Usage (KB/s·ms)" },
    of: "Circuits",
    whyNot: "no circuit is placed",
  },
  hopUsage: { title: "Hop usage", x: { label: "Hop usage (KB/s·hops)" }, of: "Circuits", whyNot: NO_LINKS },
  stretch: { title: "Delay stretch", x: { label: "Stretch (×)" }, of: "Circuits", whyNot: "no circuit has any delay" },
  linkStress: { title: "Link stress", x: { label: "Traffic (KB/s)", log: true }, of: "Links in use", whyNot: NO_LINKS },
  mappingError: {
    title: "Mapping error",
    x: { label: "Error (share of the diameter)", percent: true },
    of: "Operators",
    whyNot: "only strategies with springs have a resting point",
  },
};
/** More steps than this are finer than any chart's pixels. */
const MOST_STEPS = 1000;
/** A linear axis ends here, or a few far outliers would squeeze the rest. */
const SHOWN_SHARE = 0.995;

function stepsOf(ascending: readonly number[]): Series["points"] {
  const count = Math.min(MOST_STEPS, ascending.length);
  const steps = Array.from({ length: count }, (_, i) => {
    const below = Math.round(((i + 1) * ascending.length) / count);
    return { x: ascending[below - 1], y: below / ascending.length };
  });
  return [{ x: ascending[0], y: 0 }, ...steps];
}

function cdfChart(name: Distribution, results: readonly StrategyResult[], entangled: boolean): Chart {
  const series = results.flatMap(({ strategy, samples }): Series[] => {
    const label = strategyLabel(strategy, entangled);
    return samples[name]
      ? [{ label, colour: STRATEGY_COLOURS[strategy], style: "steps", points: stepsOf(samples[name]) }]
      : [];
  });
  const { x, of } = CHARTS[name];
  const end = Math.max(0, ...series.map(({ points }) => points.find(({ y }) => y >= SHOWN_SHARE)?.x ?? 0));
  return {
    x: x.log ? x : { ...x, domain: [0, 1.03 * end] },
    y: { label: `${of} at or below`, percent: true, domain: [0, 1] },
    series,
  };
}

/** The five CDFs, with one legend in the sixth place. */
export function Distributions({ results }: { results: readonly StrategyResult[] }): ReactElement {
  const { entangled } = useScene();
  const nonePlaced = results.every(({ metrics }) => metrics.placed === 0);
  return (
    <div className="distributions">
      {DISTRIBUTIONS.map((name) => {
        const { title, whyNot } = CHARTS[name];
        const chart = cdfChart(name, results, entangled);
        const unlabelled = { ...chart, series: chart.series.map((series) => ({ ...series, label: "" })) };
        return (
          <figure key={name}>
            <figcaption className="row">
              <h3>{title}</h3>
              {chart.series.length > 0 && <SaveIcon what={title} onClick={() => saveChart(`cdf-${name}`, chart)} />}
            </figcaption>
            {chart.series.length > 0 ? (
              <ChartView chart={unlabelled} label={`CDF of ${title.toLowerCase()}`} />
            ) : (
              <p className="blank">Undefined: {nonePlaced ? CHARTS.networkUsage.whyNot : whyNot}.</p>
            )}
          </figure>
        );
      })}
      <ul aria-label="Legend">
        {results.map(({ strategy, metrics: { rejected } }) => (
          <li key={strategy}>
            <span className="swatch" style={{ background: STRATEGY_COLOURS[strategy] }} />
            {strategyLabel(strategy, entangled)}
            {rejected > 0 && <span className="alarm"> · {fixed(Math.ceil(rejected))} rejected</span>}
          </li>
        ))}
        <li className="help">Only strategies with springs have a mapping error.</li>
      </ul>
    </div>
  );
}
