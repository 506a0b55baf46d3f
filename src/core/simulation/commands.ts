import type { Workload } from "../circuits/circuit-spec.ts";
import type { PlacementSettings } from "../scenario.ts";
import type { SpaceSettings } from "../space/space.ts";

/** Every change to a running simulation, as plain data. Circuits are numbered in order of arrival. */
export type Command =
  | { type: "generate"; workload: Workload }
  /** One operator between the given nodes. */
  | { type: "connect"; producers: number[]; consumer: number }
  | { type: "delete"; circuit: number }
  | { type: "clear" }
  | { type: "set-rate"; circuit: number; link: number; rate: number }
  | { type: "set-placement"; placement: Partial<PlacementSettings> }
  | { type: "set-space"; space: SpaceSettings | null }
  /** A fresh run of the present circuits. A new seed draws the untouched generated ones again. */
  | { type: "restart"; seed?: number }
  /** Picks up a pinned service and, unless `alone`, every other use of the same producer. */
  | { type: "grab"; service: number; alone: boolean }
  | { type: "drag"; node: number }
  | { type: "drop" }
  | { type: "cancel-drag" };
