import { isDeepStrictEqual } from "node:util";
import type { CircuitSpec } from "../core/circuits/circuit-spec.ts";
import type { Scenario } from "../core/scenario.ts";

/** A generated circuit without its pins, so that each seed draws its own. */
export function undrawn(circuit: CircuitSpec): CircuitSpec {
  return circuit.draw ? { ...circuit, services: [], links: [] } : circuit;
}

/** Whether a file's hosts still hold once the flags are laid over it. A flag that repeats the file changes nothing. */
export function keepsHosts(saved: Scenario, flagged: Scenario): boolean {
  // Added circuits arrive among the saved ones, but they would take the ids of a workload's.
  const sameIds = !saved.workload || saved.circuits.length === flagged.circuits.length;
  return (
    sameIds && (["seed", "workload", "placement"] as const).every((key) => isDeepStrictEqual(saved[key], flagged[key]))
  );
}
