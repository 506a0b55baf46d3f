import { NodeQueue } from "./node-queue.ts";

/** How many of a node's nearest neighbours are tried as detours before any search. */
const DETOURS = 12;

/** A copy of a symmetric, connected table in which each NaN is the shortest path over the measured pairs. */
export function fillMatrix(measured: Float64Array, size: number): Float64Array {
  const filled = measured.slice();
  const rows = Array.from({ length: size }, (_, node) => measured.subarray(node * size, (node + 1) * size));
  const hops = rows.map((_, node) => usefulHops(rows, node));
  const gaps = rows.map(countGaps);
  const distances = new Float64Array(size);
  const queue = new NodeQueue(distances, distances);

  // Gaps gather on a few unresponsive nodes, and a search from one of those closes a gap in many other rows.
  for (const source of [...rows.keys()].sort((a, b) => gaps[b] - gaps[a])) {
    if (gaps[source] === 0) continue;
    distances.fill(Infinity);
    distances[source] = 0;
    queue.offer(source);
    while (gaps[source] > 0 && queue.length > 0) {
      const node = queue.take();
      if (Number.isNaN(filled[source * size + node])) {
        filled[source * size + node] = distances[node];
        filled[node * size + source] = distances[node];
        gaps[source]--;
        gaps[node]--;
      }
      extend(hops[node], distances[node], distances, queue);
    }
    queue.clear();
    hops[source] = unbeatenHops(rows[source], distances, source);
  }
  return filled;
}

/** The measured pairs from one node that may lie on a shortest path. */
interface Hops {
  nodes: Uint16Array;
  latencyMs: Float64Array;
}

function extend({ nodes, latencyMs }: Hops, here: number, distances: Float64Array, queue: NodeQueue): void {
  for (let i = 0; i < nodes.length; i++) {
    const distance = here + latencyMs[i];
    if (distance >= distances[nodes[i]]) continue;
    distances[nodes[i]] = distance;
    queue.offer(nodes[i]);
  }
}

/** In real measurements a detour through a near neighbour beats most pairs, which thins the searches greatly. */
function usefulHops(rows: Float64Array[], node: number): Hops {
  const row = rows[node];
  const best = row.slice();
  for (const neighbour of nearestNeighbours(row, node)) {
    const first = row[neighbour];
    const onward = rows[neighbour];
    for (let to = 0; to < row.length; to++) if (first + onward[to] < best[to]) best[to] = first + onward[to];
  }
  return unbeatenHops(row, best, node);
}

function unbeatenHops(row: Float64Array, best: Float64Array, node: number): Hops {
  const kept = new Uint16Array(row.length);
  let count = 0;
  for (let to = 0; to < row.length; to++) if (row[to] <= best[to] && to !== node) kept[count++] = to;
  const latencyMs = new Float64Array(count);
  for (let i = 0; i < count; i++) latencyMs[i] = row[kept[i]];
  return { nodes: kept.slice(0, count), latencyMs };
}

function nearestNeighbours(row: Float64Array, node: number): number[] {
  const nearest: number[] = [];
  let limit = Infinity;
  for (let to = 0; to < row.length; to++) {
    if (to === node || !(row[to] < limit)) continue;
    let at = Math.min(nearest.length, DETOURS - 1);
    for (; at > 0 && row[nearest[at - 1]] > row[to]; at--) nearest[at] = nearest[at - 1];
    nearest[at] = to;
    if (nearest.length === DETOURS) limit = row[nearest[DETOURS - 1]];
  }
  return nearest;
}

export function countGaps(row: Float64Array): number {
  let gaps = 0;
  for (let i = 0; i < row.length; i++) if (Number.isNaN(row[i])) gaps++;
  return gaps;
}
