import type { CircuitSpec, Workload } from "./circuits/circuit-spec.ts";
import type { TreeSetUp } from "./dissemination/tree-state.ts";
import type { NamedConditions } from "./network/conditions.ts";
import type { NetworkSpec } from "./network/network.ts";
import type { ProtocolSettings } from "./overlay/settings.ts";
import type { SpaceSettings } from "./space/space.ts";
import type { SpringSettings } from "./springs/springs.ts";

export const STRATEGY_NAMES = [
  "refined",
  "relaxation",
  "optimal",
  "ip-multicast",
  "producer",
  "consumer",
  "random",
] as const;
export type StrategyName = (typeof STRATEGY_NAMES)[number];

export interface PlacementSettings extends SpringSettings {
  strategy: StrategyName;
  /** Null is no limit. */
  loadMax: number | null;
  /** KB/s through one physical link; null is no limit. It has no effect on a matrix, which has no links. */
  linkMax: number | null;
  /** By node name: that node's own Load_max. */
  capacity: Record<string, number>;
  /** Multicast services for shared producers, and reuse of operators. */
  share: boolean;
  k: number;
  migrationCost: number;
  /** The cost space: how many ms farther away each service on a node makes it look. */
  loadWeight: number;
  /** Whether a baseline whose node has no room takes the nearest that has, or rejects the circuit. */
  fallback: boolean;
}

export const DEFAULT_PLACEMENT: PlacementSettings = {
  strategy: "refined",
  loadMax: null,
  linkMax: null,
  capacity: {},
  share: false,
  k: 8,
  migrationCost: 0.01,
  loadWeight: 0,
  fallback: true,
  damping: 0.1,
  forceThreshold: 0,
  median: false,
};
export const DEFAULT_SEED = 1;

/** Where everything ran when a scene was saved. Nodes go by name. */
export interface Placed {
  /** By circuit id, then by operator id; null for a rejected circuit. A circuit that is not listed is placed afresh. */
  hosts: Map<string, Map<string, string> | null>;
  multicast: { producer: string; stream: string; host: string }[];
  migrations: number;
  measurements: number;
}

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
  /** With this, the circuits start on these hosts, in place of a fresh run. */
  placed?: Placed;
  /** What has happened to the network. */
  conditions?: NamedConditions;
  protocol?: ProtocolSettings;
  tree?: TreeSetUp;
}
