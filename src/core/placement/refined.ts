import type { Pull } from "../space/node-index.ts";
import { predictedLatency } from "../space/space.ts";
import { bestPredicted } from "./ranking.ts";
import { relaxation } from "./relaxation.ts";
import {
  type Anchor,
  anchorUsage,
  type Coordinates,
  type Latency,
  type Operator,
  type Room,
  type Strategy,
  stiffnessOf,
  type Task,
  worthReusing,
} from "./strategy.ts";
import { type Candidate, MEASURED, POOL, survey } from "./survey.ts";
import { cheapestOnTree } from "./tree-programme.ts";

/** Ranks nodes by the usage that their coordinates predict, measures from the most promising, takes the cheapest. */
export const refined: Strategy<"probes"> = {
  knows: "probes",
  space: { dimensions: 3, height: true },
  usesSprings: true,
  multicasts: true,
  reuse(offer, coordinates) {
    const [best] = bestPredicted([...offer.inputs, ...offer.outputs], [], 1, () => true, coordinates);
    return worthReusing(offer, best.node, (from, to) => predictedLatency(coordinates.space, from, to));
  },
  choose(task, room, knowledge) {
    const { operators, k } = task;
    const latency = measuredOnce(knowledge.measure, knowledge.space.heights.length);
    const candidates = shortlists(task, Math.min(k, MEASURED), room, knowledge, latency);
    const options = operators.map(({ anchors }, i) => ({
      nodes: candidates[i],
      usage: Float64Array.from(
        candidates[i],
        (node) => anchorUsage(anchors, node, latency) + (penaltyFor(task, i)?.(node) ?? 0),
      ),
    }));
    if (candidates.some((nodes) => nodes.length === 0)) return null;
    const hosts = cheapestOnTree(operators, options, latency, room);
    if (hosts || operators[0].host >= 0) return hosts && { hosts, latency };
    // The circuit's own operators took the last room on the shortlists, so widen without measuring more.
    room.release();
    return relaxation.choose(task, room, knowledge);
  },
};

/** In the cost space, a node's load lengthens each of the operator's links, as a height does. */
function penaltyFor({ operators, crowding }: Task, i: number): ((node: number) => number) | undefined {
  if (!crowding) return undefined;
  const stiffness = stiffnessOf(operators, i);
  return (node) => stiffness * crowding(node);
}

function measuredOnce(measure: Latency, size: number): Latency {
  const known = new Map<number, number>();
  return (from, to) => {
    if (from === to) return 0;
    const pair = Math.min(from, to) * size + Math.max(from, to);
    let latency = known.get(pair);
    if (latency === undefined) {
      latency = measure(from, to);
      known.set(pair, latency);
    }
    return latency;
  };
}

/** The nodes that each operator measures from. Leaves go first, so that a parent knows where its inputs will be. */
function shortlists(task: Task, count: number, room: Room, coordinates: Coordinates, latency: Latency): number[][] {
  const { operators } = task;
  // Where each operator is likely to go: on its resting point, then its best predicted node, then its best measured.
  const likely: (number | undefined)[] = [];
  const rank = (i: number, length: number): { anchors: Anchor[]; pool: Candidate[] } => {
    const { anchors, resting } = neighboursOf(operators, i, likely);
    return {
      anchors,
      pool: bestPredicted(anchors, resting, length, (node) => room.has(i, node), coordinates, penaltyFor(task, i)),
    };
  };
  if (operators.length > 1) for (let i = operators.length - 1; i >= 0; i--) likely[i] = rank(i, 1).pool[0]?.node;
  const lists: number[][] = operators.map(() => []);
  for (let i = operators.length - 1; i >= 0; i--) {
    const { anchors, pool } = rank(i, POOL);
    if (pool.length === 0) break;
    const { host } = operators[i];
    const rate = anchors.reduce((sum, anchor) => sum + anchor.rate, 0);
    const penalty = penaltyFor(task, i);
    const lacksHost = (measured: readonly Candidate[]): boolean =>
      host >= 0 && !measured.some(({ node }) => node === host);
    const measured = survey(
      pool,
      rate,
      coordinates.space,
      (node) => anchorUsage(anchors, node, latency) + (penalty?.(node) ?? 0),
      (measured) => measured.length < Math.min(count, lacksHost(measured) ? MEASURED - 1 : MEASURED),
    );
    likely[i] = measured.reduce((best, other) => (other.usage < best.usage ? other : best)).node;
    lists[i] = measured.map(({ node }) => node);
    if (lacksHost(measured)) lists[i].unshift(host);
  }
  return lists;
}

function neighboursOf(
  operators: readonly Operator[],
  i: number,
  likely: readonly (number | undefined)[],
): { anchors: Anchor[]; resting: Pull[] } {
  const anchors = [...operators[i].anchors];
  const resting: Pull[] = [];
  for (const [j, other] of operators.entries()) {
    if (other.parent !== i && operators[i].parent !== j) continue;
    const rate = other.parent === i ? other.parentRate : operators[i].parentRate;
    const node = likely[j];
    if (node === undefined) resting.push({ point: other.point, weight: rate });
    else anchors.push({ node, rate });
  }
  return { anchors, resting };
}
