import type { PlacementSettings, StrategyName } from "../core/scenario.ts";

/** Whether a limit or sharing ties circuits together, so that `optimal` is no bound. */
export function isEntangled({ loadMax, linkMax, capacity, share }: PlacementSettings, isMatrix: boolean): boolean {
  return share || loadMax !== null || (linkMax !== null && !isMatrix) || Object.keys(capacity).length > 0;
}

export function strategyLabel(strategy: StrategyName, entangled: boolean): string {
  return strategy === "optimal" && entangled ? "optimal (no bound)" : strategy;
}
