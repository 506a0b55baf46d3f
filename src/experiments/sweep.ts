import type { Scenario } from "../core/scenario.ts";
import type { Groundwork } from "../core/simulation/groundwork.ts";
import { type Outbox, spread, type Trade } from "./cores/spread.ts";
import type { RunMetrics, SweepPoint, Swept, Work } from "./results.ts";
import { runToRest, seededRuns, withPlacement } from "./runs.ts";
import { summarise } from "./summary.ts";

const POINTS = 12;
const PRODUCER_DISTANCES = [0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];
/** In thousandths of one circuit's usage, which scales with the network's latencies. */
const LOAD_WEIGHTS = [0, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100, 200];
const CIRCUITS_FROM_NONE = 1000;

/** Null lifts a limit, and leaves the number of circuits as it is. */
export function withSwept(scenario: Scenario, swept: Swept, value: number | null): Scenario {
  const { workload } = scenario;
  switch (swept) {
    case "loadMax":
    case "linkMax":
      return withPlacement(scenario, { [swept]: value });
    case "loadWeight":
      return withPlacement(scenario, { loadWeight: value ?? 0 });
    case "circuits":
      return value === null ? scenario : { ...scenario, workload: { shape: "simple", ...workload, count: value } };
    case "maxProducerDistance":
      return { ...scenario, workload: workload && { ...workload, maxProducerDistance: value ?? undefined } };
  }
}

export const METRICS: Trade<null, RunMetrics> = {
  name: "metrics",
  run: (scenario, _, groundwork) => runToRest(scenario, groundwork, (_, metrics) => metrics),
};

/** A point for each setting, which `report` gets in order as they are found. */
export function sweepPoints(
  settings: readonly { scenario: Scenario; value: number | null }[],
  swept: Swept,
  seeds: number,
  groundwork: Groundwork,
  outbox?: Outbox,
  report?: (point: SweepPoint, setting: number) => void,
): Work<SweepPoint[]> {
  const groups = settings.map(({ scenario, value }) => seededRuns(withSwept(scenario, swept, value), seeds, null));
  const gather = (runs: RunMetrics[], i: number): SweepPoint => {
    const point = { value: settings[i].value, ...summarise(runs), bestPossible: null };
    report?.(point, i);
    return point;
  };
  return spread(METRICS, groups, gather, groundwork, outbox);
}

export function* sweepPoint(
  scenario: Scenario,
  swept: Swept,
  value: number | null,
  seeds: number,
  groundwork: Groundwork,
  outbox?: Outbox,
): Work<SweepPoint> {
  return (yield* sweepPoints([{ scenario, value }], swept, seeds, groundwork, outbox))[0];
}

/** Ascending values that span the range where the setting matters; none where it cannot. */
export function sweepValues(swept: Swept, { workload }: Scenario, unlimited: RunMetrics): number[] {
  switch (swept) {
    case "loadMax":
      return wholeSteps(1, Math.ceil(unlimited.maxLoad));
    case "linkMax": {
      const busiest = unlimited.maxLinkStress;
      return busiest ? distinct(geometric(busiest / 30, 1.05 * busiest).map((rate) => rounded(rate, 2))) : [];
    }
    case "circuits": {
      const most = workload?.count || CIRCUITS_FROM_NONE;
      const shares = [0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];
      return distinct(shares.map((share) => Math.max(1, Math.round(share * most))));
    }
    case "maxProducerDistance":
      return workload ? [...PRODUCER_DISTANCES] : [];
    case "loadWeight": {
      const each = unlimited.networkUsage / unlimited.placed || 1000;
      const unit = 10 ** Math.min(1, Math.round(Math.log10(each / 1000)));
      return LOAD_WEIGHTS.map((weight) => rounded(weight * unit, 1));
    }
  }
}

function geometric(from: number, to: number): number[] {
  return Array.from({ length: POINTS }, (_, i) => from * (to / from) ** (i / (POINTS - 1)));
}

/** Geometric, but at least 1 apart. */
function wholeSteps(from: number, to: number): number[] {
  const values = [from];
  for (let last = from; last < to; values.push(last)) {
    last = Math.max(last + 1, Math.round(last * (to / last) ** (1 / (POINTS - values.length))));
  }
  return values;
}

function rounded(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

function distinct(values: number[]): number[] {
  return [...new Set(values)];
}
