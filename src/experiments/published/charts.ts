import type { StrategyName } from "../../core/scenario.ts";
// biome-ignore lint/style/noRestrictedImports: a chart is plain data, and this file alone joins experiments to it
import type { Axis, Chart, Series } from "../../figures/chart.ts";
// biome-ignore lint/style/noRestrictedImports: each strategy keeps one colour everywhere
import { STRATEGY_COLOURS } from "../../figures/palette.ts";
import type { Distribution } from "../results.ts";
import type { Spread } from "../summary.ts";
import { ascending, type Samples } from "./measure.ts";

export type { Chart, Series };

const CDF_POINTS = 250;

const CDFS: Record<Distribution, { title: string; x: Axis; of: string }> = {
  networkUsage: { title: "Network usage", x: { label: "Network usage (KB/s · ms)" }, of: "circuits" },
  hopUsage: { title: "Hop usage", x: { label: "Hop usage (KB/s · hops)" }, of: "circuits" },
  stretch: { title: "Delay stretch", x: { label: "Delay stretch (×)", log: true }, of: "circuits" },
  linkStress: { title: "Link stress", x: { label: "Link stress (KB/s)", log: true }, of: "links in use" },
  mappingError: {
    title: "Mapping error",
    x: { label: "Mapping error (share of the diameter)", percent: true },
    of: "operators",
  },
};

/** A strategy's means, with the spread over the seeds as a band. */
export function curve(
  strategy: StrategyName,
  xs: readonly number[],
  spreads: readonly (Spread | null)[],
  look: Partial<Pick<Series, "label" | "style" | "colour">> = {},
): Series {
  const points = spreads.flatMap((at, i) => (at ? { x: xs[i], y: at.mean, low: at.low, high: at.high } : []));
  return { label: strategy, colour: STRATEGY_COLOURS[strategy], style: "line", points, ...look };
}

/** One CDF for each strategy, pooled over the seeds. */
export function cdfChart(name: Distribution, runs: Partial<Record<StrategyName, Samples[]>>, where = ""): Chart {
  const { title, x, of } = CDFS[name];
  const series = (Object.entries(runs) as [StrategyName, Samples[]][]).map(([strategy, seeds]): Series => {
    const points = cdf(ascending(seeds.flatMap((run) => run[name]))).filter((point) => !x.log || point.x > 0);
    return { label: strategy, colour: STRATEGY_COLOURS[strategy], style: "steps", points };
  });
  return { title: `${title}${where}`, x, y: { label: `Share of ${of}`, percent: true, domain: [0, 1] }, series };
}

function cdf(samples: readonly number[]): Series["points"] {
  const stride = Math.ceil(samples.length / CDF_POINTS);
  const last = samples.length - 1;
  return samples.flatMap((x, i) => (i % stride === 0 || i === last ? { x, y: (i + 1) / samples.length } : []));
}
