import { TRAFFIC_UNITS } from "../core/placement/ledger.ts";
import type { Scenario, StrategyName } from "../core/scenario.ts";
import type { Groundwork } from "../core/simulation/groundwork.ts";
import type { Simulation } from "../core/simulation/simulation.ts";
import { DISTRIBUTIONS, type Distribution, type StrategyResult, type Work } from "./results.ts";
import { overSeeds, withPlacement } from "./runs.ts";
import { summarise } from "./summary.ts";

export function* runStrategy(
  scenario: Scenario,
  strategy: StrategyName,
  seeds: number,
  groundwork: Groundwork,
): Work<StrategyResult> {
  const runs = yield* overSeeds(withPlacement(scenario, { strategy }), seeds, groundwork, (simulation, metrics) => ({
    metrics,
    samples: samplesOf(simulation),
    load: simulation.world.state.run.totals.load,
  }));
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
