import type { NetworkSpec } from "../network/network.ts";
import { STRATEGY_NAMES, type StrategyName } from "../scenario.ts";
import { consumer, ipMulticast, producer, random } from "./baselines.ts";
import { optimal } from "./optimal.ts";
import { refined } from "./refined.ts";
import { relaxation } from "./relaxation.ts";
import type { Strategy } from "./strategy.ts";

export const STRATEGIES: Record<StrategyName, Strategy> = {
  refined,
  relaxation,
  optimal,
  "ip-multicast": ipMulticast,
  producer,
  consumer,
  random,
};

/** A matrix has no routes for `ip-multicast` to follow. */
export function strategiesFor({ kind }: Pick<NetworkSpec, "kind">): StrategyName[] {
  return STRATEGY_NAMES.filter((name) => name !== "ip-multicast" || kind !== "matrix");
}
