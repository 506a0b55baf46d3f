import type { Network } from "../network/network.ts";
import { otherEnd } from "../network/routing.ts";
import { pick } from "../random.ts";
import type { Lineage, Rule, Strategy } from "./strategy.ts";
import { cheapestAllowed } from "./tree-programme.ts";

/** A rule names one node for each operator. If that has no room, the nearest that has stands in for it. */
function baseline(rule: Rule): Strategy<"network"> {
  return {
    knows: "network",
    space: { dimensions: 3, height: true },
    usesSprings: false,
    multicasts: false,
    rule,
    choose({ operators, fallback }, room, { network, lineageOf }) {
      const hosts: number[] = [];
      for (const [i, { service }] of operators.entries()) {
        let node = rule(lineageOf(service), network);
        if (!room.has(i, node)) {
          node = fallback ? cheapestAllowed(network.latenciesFrom(node).slice(), (other) => room.has(i, other)) : -1;
        }
        if (node < 0) return null;
        hosts.push(node);
        room.take(i, node);
      }
      return { hosts, latency: null };
    },
  };
}

/** The last node that the routes from `root` to all of `ends` have in common. */
function forkOf({ ends, root }: Lineage, { topology, size }: Pick<Network, "size" | "topology">): number {
  if (!topology) return root;
  const [trunk, route] = [new Int32Array(size), new Int32Array(size)];
  let common = topology.route(root, ends[0], trunk);
  for (const end of ends.slice(1)) {
    common = Math.min(common, topology.route(root, end, route));
    for (let hop = 0; hop < common; hop++) if (route[hop] !== trunk[hop]) common = hop;
  }
  let node = root;
  for (const link of trunk.subarray(0, common)) node = otherEnd(topology.ends, link, node);
  return node;
}

export const ipMulticast: Strategy<"network"> = { ...baseline(forkOf), multicasts: true };
export const producer = baseline(({ producers, random }) => producers[pick(random("circuit"), producers.length)]);
export const consumer = baseline(({ root }) => root);
export const random = baseline(({ random }, { size }) => pick(random("operator"), size));
