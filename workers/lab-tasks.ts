import type { Workload } from "../src/core/circuits/circuit-spec.ts";
import { PARAMETERS } from "../src/core/parameters.ts";
import { strategiesFor } from "../src/core/placement/strategies.ts";
import type { PlacementSettings, Scenario, StrategyName } from "../src/core/scenario.ts";
import type { Groundwork } from "../src/core/simulation/groundwork.ts";
import { foldFrame, type Picture } from "../src/core/simulation/picture.ts";
import { Simulation } from "../src/core/simulation/simulation.ts";
import { bestPossible } from "../src/experiments/best-possible.ts";
import { runStrategy } from "../src/experiments/compare.ts";
import { EXPERIMENTS, type Outcome, type View } from "../src/experiments/published/index.ts";
import type { StrategyResult, SweepPoint, Swept, ThresholdAnswer, Work } from "../src/experiments/results.ts";
import { withPlacement } from "../src/experiments/runs.ts";
import { sweepPoint, sweepValues } from "../src/experiments/sweep.ts";
import { lowestThreshold, refineThreshold } from "../src/experiments/threshold.ts";
import { during, each } from "../src/experiments/work.ts";

interface Tasks {
  /** With a `workload`, generated circuits take the place of the scene's. */
  sweep: { swept: Swept; strategies: StrategyName[]; seeds: number; workload: Workload | null };
  threshold: { strategy: StrategyName; points: SweepPoint[]; withinPercent: number; seeds: number };
  strategies: { seeds: number };
  maps: { panels: { title: string; placement: Partial<PlacementSettings> }[] };
  experiment: { id: string; seeds: number; onMatrix: boolean };
}

/** What each kind of task reports as it goes, so that the page can fill in. */
export interface Findings {
  sweep:
    | { kind: "plan"; values: number[] }
    | { kind: "point"; strategy: StrategyName; point: SweepPoint }
    | { kind: "best"; value: number | null; usage: number };
  threshold: ThresholdAnswer;
  strategies: StrategyResult;
  maps: { title: string; picture: Picture };
  experiment: Omit<Outcome, "views"> & { views: (Omit<View, "scenario"> & { picture: Picture })[] };
}

export type Task = { [Kind in keyof Tasks]: Tasks[Kind] & { kind: Kind } }[keyof Tasks];
export type Finding = Findings[keyof Findings];

/** The scene under study, and what is kept between tasks. */
export interface Bench {
  scenario: Scenario;
  groundwork: Groundwork;
  /** So that adding a strategy to a sweep runs only that strategy. */
  points: Map<string, SweepPoint>;
}

export function workOf(task: Task, bench: Bench, report: (finding: Finding) => void): Work<unknown> {
  const { scenario, groundwork } = bench;
  switch (task.kind) {
    case "sweep":
      return sweep(task, bench, report);
    case "threshold":
      return threshold(task, bench, report);
    case "strategies":
      return each(strategiesFor(scenario.network), function* (strategy) {
        report(yield* runStrategy(scenario, strategy, task.seeds, groundwork));
      });
    case "maps":
      return each(task.panels, function* ({ title, placement }) {
        report({ title, picture: pictureOf(withPlacement(scenario, placement), groundwork) });
        yield 1;
      });
    case "experiment":
      return experiment(task, bench, report);
  }
}

function pictureOf(scenario: Scenario, groundwork: Groundwork): Picture {
  const simulation = new Simulation(scenario, groundwork);
  simulation.settle();
  return foldFrame(null, simulation.frame());
}

function* sweep(task: Tasks["sweep"], bench: Bench, report: (finding: Findings["sweep"]) => void): Work<void> {
  const { swept, strategies, seeds, workload } = task;
  const { groundwork } = bench;
  const scenario = workload ? { ...bench.scenario, circuits: [], workload } : bench.scenario;
  function* pointAt(strategy: StrategyName, value: number | null): Work<SweepPoint> {
    const key = JSON.stringify([swept, value, strategy, seeds, workload]);
    const point =
      bench.points.get(key) ??
      (yield* sweepPoint(withPlacement(scenario, { strategy }), swept, value, seeds, groundwork));
    bench.points.set(key, point);
    return point;
  }

  const unlimited = yield* during(
    0,
    0.15,
    each(strategies, (strategy) => pointAt(strategy, null)),
  );
  // The values must reach the point where the limit stops mattering to every strategy.
  const peak = ({ high }: SweepPoint): number => (swept === "linkMax" ? (high.maxLinkStress ?? 0) : high.maxLoad);
  const values = sweepValues(swept, scenario, unlimited.reduce((a, b) => (peak(b) > peak(a) ? b : a)).high);
  report({ kind: "plan", values });
  const isLimit = swept === "loadMax" || swept === "linkMax";
  if (isLimit) for (const [i, point] of unlimited.entries()) report({ kind: "point", strategy: strategies[i], point });

  const runs = (isLimit ? values.toReversed() : values).flatMap((value) =>
    strategies.map((strategy) => ({ strategy, value })),
  );
  const filling = each(runs, function* ({ strategy, value }) {
    report({ kind: "point", strategy, point: yield* pointAt(strategy, value) });
  });
  yield* during(0.15, swept === "loadMax" ? 0.85 : 1, filling);
  if (swept !== "loadMax") return;

  const bounds = yield* during(0.85, 1, bestPossible(scenario, [...values, PARAMETERS.loadMax.max], seeds, groundwork));
  for (const [i, usage] of bounds.entries())
    if (usage !== null) report({ kind: "best", value: values[i] ?? null, usage });
}

function* threshold(task: Tasks["threshold"], bench: Bench, report: (answer: ThresholdAnswer) => void): Work<void> {
  const { strategy, points, withinPercent, seeds } = task;
  const scenario = withPlacement(bench.scenario, { strategy });
  const further = yield* refineThreshold(scenario, points, withinPercent, seeds, bench.groundwork);
  report(lowestThreshold([...points, ...further], withinPercent));
}

function* experiment(
  { id, seeds, onMatrix }: Tasks["experiment"],
  { scenario, groundwork }: Bench,
  report: (outcome: Findings["experiment"]) => void,
): Work<void> {
  const chosen = EXPERIMENTS.find((experiment) => experiment.id === id);
  if (!chosen) throw new Error(`There is no experiment "${id}"`);
  const outcome = yield* during(
    0,
    0.95,
    chosen.run({ seeds, matrix: onMatrix ? scenario.network : undefined }, groundwork),
  );
  const drawing = each(outcome.views, function* ({ title, kind, scenario }) {
    yield 0;
    return { title, kind, picture: pictureOf(scenario, groundwork) };
  });
  report({ ...outcome, views: yield* during(0.95, 1, drawing) });
}
