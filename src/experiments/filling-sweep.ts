import type { Workload } from "../core/circuits/circuit-spec.ts";
import { PARAMETERS } from "../core/parameters.ts";
import type { Scenario, StrategyName } from "../core/scenario.ts";
import type { Groundwork } from "../core/simulation/groundwork.ts";
import { bestPossible } from "./best-possible.ts";
import type { Outbox } from "./cores/spread.ts";
import type { SweepPoint, Swept, Work } from "./results.ts";
import { withPlacement } from "./runs.ts";
import { sweepPoints, sweepValues } from "./sweep.ts";
import { during } from "./work.ts";

export interface SweepPlan {
  swept: Swept;
  strategies: StrategyName[];
  seeds: number;
  /** With a `workload`, generated circuits take the place of the scene's. */
  workload: Workload | null;
  /** Chosen to suit the scene unless given. */
  values?: number[];
}

export type SweepFinding =
  | { kind: "plan"; values: number[] }
  | { kind: "point"; strategy: StrategyName; point: SweepPoint }
  | { kind: "best"; value: number | null; usage: number };

/** The scene under study, and what is kept between tasks. */
export interface Bench {
  scenario: Scenario;
  groundwork: Groundwork;
  /** So that adding a strategy to a sweep runs only that strategy. */
  points: Map<string, SweepPoint>;
  outbox?: Outbox;
}

interface Setting {
  strategy: StrategyName;
  value: number | null;
}

/** Reports each point as it is found, so that a curve can fill in. */
export function* fillingSweep(task: SweepPlan, bench: Bench, report: (finding: SweepFinding) => void): Work<void> {
  const { swept, strategies, seeds, workload } = task;
  const { groundwork, outbox } = bench;
  const scenario = workload ? { ...bench.scenario, circuits: [], workload } : bench.scenario;
  const keyOf = ({ strategy, value }: Setting): string => JSON.stringify([swept, value, strategy, seeds, workload]);
  /** Runs those that are not known, and passes on every point in order. */
  function* pointsAt(settings: Setting[], found: (point: SweepPoint, setting: Setting) => void): Work<void> {
    let passed = 0;
    const passOn = (): void => {
      for (; passed < settings.length; passed++) {
        const point = bench.points.get(keyOf(settings[passed]));
        if (!point) return;
        found(point, settings[passed]);
      }
    };
    passOn();
    const unknown = settings.filter((setting) => !bench.points.has(keyOf(setting)));
    const runs = unknown.map(({ strategy, value }) => ({ scenario: withPlacement(scenario, { strategy }), value }));
    yield* sweepPoints(runs, swept, seeds, groundwork, outbox, (point, i) => {
      bench.points.set(keyOf(unknown[i]), point);
      passOn();
    });
  }

  const unlimited: SweepPoint[] = [];
  const lifted = strategies.map((strategy) => ({ strategy, value: null }));
  yield* during(
    0,
    0.15,
    pointsAt(lifted, (point) => unlimited.push(point)),
  );
  // The values must reach the point where the limit stops mattering to every strategy.
  const peak = ({ high }: SweepPoint): number => (swept === "linkMax" ? (high.maxLinkStress ?? 0) : high.maxLoad);
  const values =
    task.values?.toSorted((a, b) => a - b) ??
    sweepValues(swept, scenario, unlimited.reduce((a, b) => (peak(b) > peak(a) ? b : a)).high);
  report({ kind: "plan", values });
  const isLimit = swept === "loadMax" || swept === "linkMax";
  if (isLimit) for (const [i, point] of unlimited.entries()) report({ kind: "point", strategy: strategies[i], point });

  const runs = (isLimit ? values.toReversed() : values).flatMap((value) =>
    strategies.map((strategy) => ({ strategy, value })),
  );
  const filling = pointsAt(runs, (point, { strategy }) => report({ kind: "point", strategy, point }));
  yield* during(0.15, swept === "loadMax" ? 0.85 : 1, filling);
  if (swept !== "loadMax") return;

  const bounds = yield* during(
    0.85,
    1,
    bestPossible(scenario, [...values, PARAMETERS.loadMax.max], seeds, groundwork, outbox),
  );
  for (const [i, usage] of bounds.entries())
    if (usage !== null) report({ kind: "best", value: values[i] ?? null, usage });
}
