import { type Point, pointAt, predictedLatency } from "../space/space.ts";
import { relaxation } from "./relaxation.ts";
import {
  type Anchor,
  anchorUsage,
  type Coordinates,
  type Latency,
  type Operator,
  type Room,
  type Strategy,
} from "./strategy.ts";
import { cheapestOnTree } from "./tree-programme.ts";

/** The most nodes that measure their latencies for one operator, its present host included. */
const MEASURED = 8;

/** Ranks nodes by the usage that their coordinates predict, measures from the best few, takes the cheapest. */
export const refined: Strategy<"probes"> = {
  knows: "probes",
  space: { dimensions: 3, height: true },
  usesSprings: true,
  choose(task, room, knowledge) {
    const { operators, k } = task;
    const latency = measuredOnce(knowledge.measure, knowledge.space.heights.length);
    const candidates = shortlists(operators, Math.min(k, MEASURED), room, knowledge);
    const options = operators.map(({ anchors }, i) => ({
      nodes: candidates[i],
      usage: Float64Array.from(candidates[i], (node) => anchorUsage(anchors, node, latency)),
    }));
    if (candidates.some((nodes) => nodes.length === 0)) return null;
    const hosts = cheapestOnTree(operators, options, latency, room);
    if (hosts || operators[0].host >= 0) return hosts && { hosts, latency };
    // The circuit's own operators took the last room on the shortlists, so widen without measuring more.
    room.release();
    return relaxation.choose(task, room, knowledge);
  },
};

function measuredOnce(measure: Latency, size: number): Latency {
  const known = new Map<number, number>();
  return (from, to) => {
    if (from === to) return 0;
    const pair = Math.min(from, to) * size + Math.max(from, to);
    const latency = known.get(pair) ?? measure(from, to);
    known.set(pair, latency);
    return latency;
  };
}

function shortlists(operators: readonly Operator[], count: number, room: Room, coordinates: Coordinates): number[][] {
  const lists: number[][] = operators.map(() => []);
  // An operator's neighbours stand at their resting points at first, and then on their best candidates.
  for (let pass = operators.length > 1 ? 2 : 1; pass > 0; pass--) {
    for (let i = operators.length - 1; i >= 0; i--) {
      const anchors = [...operators[i].anchors];
      const resting: Pull[] = [];
      for (const [j, other] of operators.entries()) {
        if (other.parent !== i && operators[i].parent !== j) continue;
        const rate = other.parent === i ? other.parentRate : operators[i].parentRate;
        if (lists[j].length > 0) anchors.push({ node: lists[j][0], rate });
        else resting.push({ point: other.point, weight: rate });
      }
      lists[i] = bestPredicted(anchors, resting, count, (node) => room.has(i, node), coordinates);
    }
  }
  return lists.map((nodes, i) => {
    const { host } = operators[i];
    return host < 0 || nodes.includes(host) ? nodes : [host, ...nodes.slice(0, MEASURED - 1)];
  });
}

interface Pull {
  point: Point;
  weight: number;
}

function bestPredicted(
  anchors: readonly Anchor[],
  resting: readonly Pull[],
  count: number,
  hasRoom: (node: number) => boolean,
  { space, index }: Coordinates,
): number[] {
  const pulls = [
    ...anchors.map(({ node, rate }) => ({ point: pointAt(space.coordinates, node), weight: rate })),
    ...resting,
  ];
  const nodes: number[] = [];
  index.search(pulls, (node) => !hasRoom(node) || nodes.push(node) < count);
  if (resting.length > 0) return nodes;
  // The index charges a neighbour's own node its height twice, though nothing travels there.
  const usage = (node: number): number => anchorUsage(anchors, node, (from, to) => predictedLatency(space, from, to));
  const worst = nodes.length < count ? Number.POSITIVE_INFINITY : usage(nodes[count - 1]);
  for (const { node } of anchors) if (!nodes.includes(node) && usage(node) < worst && hasRoom(node)) nodes.push(node);
  return nodes
    .map((node) => ({ node, usage: usage(node) }))
    .sort((a, b) => a.usage - b.usage)
    .slice(0, count)
    .map(({ node }) => node);
}
