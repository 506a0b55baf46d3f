import type { CircuitSpec, Workload } from "./circuits/circuit-spec.ts";
import type { NetworkSpec } from "./network/network.ts";
import type { SpaceSettings } from "./space/space.ts";

export const STRATEGY_NAMES = ["refined", "relaxation", "optimal"] as const;
export type StrategyName = (typeof STRATEGY_NAMES)[number];

export interface PlacementSettings {
  strategy: StrategyName;
  /** Null is no limit. */
  loadMax: number | null;
  k: number;
  migrationCost: number;
}

export const DEFAULT_PLACEMENT: PlacementSettings = { strategy: "refined", loadMax: null, k: 8, migrationCost: 0.01 };
export const DEFAULT_SEED = 1;

/** A set-up as the core takes it: checked, repaired, and with every default filled in. */
export interface Scenario {
  seed: number;
  network: NetworkSpec;
  circuits: CircuitSpec[];
  /** Generated circuits, which arrive after the listed ones. */
  workload: Workload | null;
  placement: PlacementSettings;
  /** Null leaves the choice to the strategy. */
  space: SpaceSettings | null;
}
