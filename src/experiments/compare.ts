import { TRAFFIC_UNITS } from "../core/placement/ledger.ts";
import type { Scenario, StrategyName } from "../core/scenario.ts";
import type { Groundwork } from "../core/simulation/groundwork.ts";
import type { Simulation } from "../core/simulation/simulation.ts";
import { type Outbox, spread, type Trade } from "./cores/spread.ts";
import { DISTRIBUTIONS, type Distribution, type RunMetrics, type StrategyResult, type Work } from "./results.ts";
import { runToRest, seededRuns, withPlacement } from "./runs.ts";
import { summarise } from "./summary.ts";

interface Sampled {
  metrics: RunMetrics;
  samples: Record<Distribution, number[]>;
  load: Int32Array;
}

export const SAMPLES: Trade<null, Sampled> = {
  name: "samples",
  run: (scenario, _, groundwork) =>
    runToRest(scenario, groundwork, (simulation, metrics) => ({
      metrics,
      samples: samplesOf(simulation),
      load: simulation.world.state.run.totals.load,
    })),
};

/** A result for each strategy, which `report` gets in order as they are found. */
export function runStrategies(
  scenario: Scenario,
  strategies: readonly StrategyName[],
  seeds: number,
  groundwork: Groundwork,
  outbox?: Outbox,
  report?: (result: StrategyResult) => void,
): Work<StrategyResult[]> {
  const groups = strategies.map((strategy) => seededRuns(withPlacement(scenario, { strategy }), seeds, null));
  const gather = (runs: Sampled[], i: number): StrategyResult => {
    const result = resultOf(strategies[i], runs);
    report?.(result);
    return result;
  };
  return spread(SAMPLES, groups, gather, groundwork, outbox);
}

export function* runStrategy(
  scenario: Scenario,
  strategy: StrategyName,
  seeds: number,
  groundwork: Groundwork,
): Work<StrategyResult> {
  return (yield* runStrategies(scenario, [strategy], seeds, groundwork))[0];
}

function resultOf(strategy: StrategyName, runs: Sampled[]): StrategyResult {
  const pooled = (name: Distribution): number[] | null => {
    const samples = Float64Array.from(runs.flatMap((run) => run.samples[name]));
    return samples.length > 0 ? Array.from(samples.sort()) : null;
  };
  const samples = Object.fromEntries(DISTRIBUTIONS.map((name) => [name, pooled(name)])) as StrategyResult["samples"];
  return { strategy, ...summarise(runs.map((run) => run.metrics)), samples, load: runs[0].load };
}

/** One sample for each placed circuit, each link in use, or each mapped operator. */
export function samplesOf({ world, scoreboard }: Simulation): Record<Distribution, number[]> {
  const scores = world.circuits().flatMap((circuit) => scoreboard.score(circuit) ?? []);
  return {
    networkUsage: scores.map((score) => score.networkUsage),
    hopUsage: scores.flatMap((score) => score.hopUsage ?? []),
    stretch: scores.flatMap((score) => score.stretch ?? []),
    linkStress: Array.from(world.state.run.totals.traffic, (units) => units / TRAFFIC_UNITS).filter((rate) => rate > 0),
    mappingError: scores.flatMap((score) => score.mappingErrors),
  };
}
