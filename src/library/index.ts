/* What `import … from "tautline"` gives. Every name here is a promise to keep, so add with care. */

export { InputError } from "../core/input-error.ts";
export type { CircuitReport, Metrics, Report } from "../core/metrics/report.ts";
export type { Network } from "../core/network/network.ts";
export {
  type Anchor,
  anchorUsage,
  type Choice,
  type Knowledge,
  type Operator,
  type Room,
  type Strategy,
  type Task,
} from "../core/placement/strategy.ts";
export { type Scenario, STRATEGY_NAMES, type StrategyName } from "../core/scenario.ts";
export { type Point, predictedLatency, type Space } from "../core/space/space.ts";
export { compare, open, read, run, type ScenarioDocument } from "./runs.ts";
