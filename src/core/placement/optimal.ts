import type { Network } from "../network/network.ts";
import { type Operator, type Room, type Strategy, takeAll, worthReusing } from "./strategy.ts";
import { cheapestOnTree, type Options } from "./tree-programme.ts";

const UNLIMITED: Room = { has: () => true, hasSlot: () => true, take() {}, release() {} };

/** The least Σ rate · latency, from the true latencies. Under limits it is greedy, and no longer a bound. */
export const optimal: Strategy<"network"> = {
  knows: "network",
  space: { dimensions: 3, height: true },
  usesSprings: false,
  multicasts: false,
  reuse(offer, { network }) {
    const anchors = [...offer.inputs, ...offer.outputs];
    const [best] = cheapestHosts(
      [{ service: -1, point: offer.point, host: -1, anchors, parent: -1, parentRate: 0 }],
      network,
    );
    return worthReusing(offer, best, (from, to) => network.latency(from, to));
  },
  choose({ operators }, room, { network }) {
    const latency = (from: number, to: number): number => network.latency(from, to);
    const ideal = cheapestHosts(operators, network);
    if (takeAll(room, ideal)) return { hosts: ideal, latency };
    room.release();
    // A parent must not count on a child's full node. A lone operator asks about each, to wait for them.
    const nodes = everyNode(network).filter((node) => operators.length === 1 || room.hasSlot(node));
    const hosts = cheapestAmong(nodes, operators, network, room);
    return hosts && { hosts, latency };
  },
};

/** The exact optimum under no limit. */
export function cheapestHosts(operators: readonly Operator[], network: Network, lost?: Uint8Array): number[] {
  if (lost)
    return (
      cheapestAmong(
        everyNode(network).filter((node) => !lost[node]),
        operators,
        network,
        UNLIMITED,
      ) ?? []
    );
  const pins = operators.flatMap(({ anchors }) => anchors.map(({ node }) => node));
  return cheapestAmong(network.junctions(pins) ?? everyNode(network), operators, network, UNLIMITED) ?? [];
}

function everyNode({ size }: Network): number[] {
  const nodes: number[] = new Array(size);
  for (let node = 0; node < size; node++) nodes[node] = node;
  return nodes;
}

function cheapestAmong(nodes: number[], operators: readonly Operator[], network: Network, room: Room): number[] | null {
  const latency = (from: number, to: number): number => network.latency(from, to);
  const rowOf = nodes.length < network.size / 2 ? undefined : (from: number) => network.latenciesFrom(from);
  const options = operators.map(({ anchors }): Options => {
    const usage = new Float64Array(nodes.length);
    for (const { node, rate } of anchors) {
      const row = rowOf?.(node);
      if (row) for (let u = 0; u < nodes.length; u++) usage[u] += rate * row[nodes[u]];
      else if (network.addLatencies) network.addLatencies(node, nodes, rate, usage);
      else for (let u = 0; u < nodes.length; u++) usage[u] += rate * latency(node, nodes[u]);
    }
    return { nodes, usage };
  });
  return cheapestOnTree(operators, options, latency, room, rowOf);
}
