import { type Circuit, Role } from "../circuits/circuit.ts";
import type { Lineage } from "../placement/strategy.ts";
import { randomStream } from "../random.ts";
import type { World } from "./world.ts";

/** The pins at the far ends of the links that lead up or down from a service. */
function pinsBeyond(circuit: Circuit, service: number, near: "from" | "to", far: "from" | "to"): number[] {
  return circuit.links.flatMap((link) => {
    if (link[near] !== service) return [];
    const { pin } = circuit.services[link[far]];
    return pin >= 0 ? [pin] : pinsBeyond(circuit, link[far], near, far);
  });
}

export function lineageOf({ web, sharing, state }: World, service: number): Lineage {
  const feed = sharing.feedOf.get(service);
  const entry = state.entries[web.circuit[service]];
  if (feed || !entry) {
    // A multicast service is an operator in reverse: its routes part, where an operator's merge.
    const root = web.host[service - 1];
    const ends = feed?.users.map((spring) => web.host[web.to[spring]]) ?? [root];
    return { root, ends, producers: [root], random: () => randomStream(state.seed, "multicast", root) };
  }
  const { circuit } = entry;
  const index = service - entry.firstService;
  return {
    root: pinsBeyond(circuit, index, "from", "to")[0],
    ends: pinsBeyond(circuit, index, "to", "from"),
    producers: circuit.services.flatMap(({ role, pin }) => (role === Role.producer ? [pin] : [])),
    random: (scope) => randomStream(state.seed, `baseline ${circuit.id}`, scope === "circuit" ? 0 : 1 + index),
  };
}
