import { predictedLatency } from "../space/space.ts";
import type { Strategy } from "./strategy.ts";

/** As published: the first node with room, nearest the resting point first. */
export const relaxation: Strategy<"coordinates"> = {
  knows: "coordinates",
  space: { dimensions: 3, height: false },
  usesSprings: true,
  choose({ operators }, room, { space, index }) {
    const hosts: number[] = [];
    for (const [i, { point }] of operators.entries()) {
      // The search goes on past the k nearest when all of those are full.
      index.search([{ point, weight: 1 }], (node) => {
        if (!room.has(i, node)) return true;
        hosts.push(node);
        return false;
      });
      if (hosts.length === i) return null;
      room.take(i, hosts[i]);
    }
    return { hosts, latency: (from, to) => predictedLatency(space, from, to) };
  },
};
