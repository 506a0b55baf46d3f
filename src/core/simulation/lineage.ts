import { lineageIn } from "../placement/lineage.ts";
import type { Lineage } from "../placement/strategy.ts";
import { randomStream } from "../random.ts";
import type { World } from "./world.ts";

export function lineageOf({ web, sharing, state }: World, service: number): Lineage {
  const feed = sharing.feedOf.get(service);
  const entry = state.entries[web.circuit[service]];
  if (feed || !entry) {
    // A multicast service is an operator in reverse: its routes part, where an operator's merge.
    const root = web.host[service - 1];
    const ends = feed?.users.map((spring) => web.host[web.to[spring]]) ?? [root];
    return { root, ends, producers: [root], random: () => randomStream(state.seed, "multicast", root) };
  }
  return lineageIn(entry.circuit, service - entry.firstService, state.seed);
}
