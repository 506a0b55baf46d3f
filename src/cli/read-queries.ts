import type { CircuitSpec } from "../core/circuits/circuit-spec.ts";
import { buildNetwork } from "../core/network/build-network.ts";
import type { Scenario } from "../core/scenario.ts";
import { readCircuits } from "../formats/circuits/read-circuits.ts";
import { withUniqueIds } from "../formats/circuits/unique-ids.ts";
import { readBytes } from "./read-input.ts";

/** The circuits that `--queries` adds to a scenario. */
export function readQueries(
  path: string | undefined,
  { network, seed, circuits }: Scenario,
): { circuits: CircuitSpec[]; warnings: string[] } {
  if (path === undefined) return { circuits: [], warnings: [] };
  const { names } = network.kind === "transit-stub" ? buildNetwork(network, seed) : network;
  const read = readCircuits(path, readBytes(path), names);
  const added = withUniqueIds(
    read.circuits,
    circuits.map(({ id }) => id),
  );
  return {
    circuits: added.circuits,
    warnings: [...read.warnings, ...added.warnings].map((text) => `${path}: ${text}`),
  };
}
