import type { Latency, Operator, Room } from "./strategy.ts";

/** The nodes that one operator may use, and what its links to its anchors would cost on each. */
export interface Options {
  nodes: ArrayLike<number>;
  usage: Float64Array;
}

/**
 * The cheapest node for every operator among its options, by a dynamic programme from the leaves. Exact
 * while the cheapest has room; otherwise each operator in turn takes its next cheapest. Overwrites `usage`.
 */
export function cheapestOnTree(
  operators: readonly Operator[],
  options: readonly Options[],
  latency: Latency,
  room: Room,
): number[] | null {
  for (let i = operators.length - 1; i >= 0; i--) {
    const { parent, parentRate } = operators[i];
    if (parent >= 0) addSubtree(options[i], options[parent], parentRate, latency);
  }
  const hosts: number[] = [];
  for (const [i, { parent, parentRate }] of operators.entries()) {
    const { nodes, usage } = options[i];
    if (parent >= 0) for (let u = 0; u < nodes.length; u++) usage[u] += parentRate * latency(hosts[parent], nodes[u]);
    const option = cheapestAllowed(usage, (u) => room.has(i, nodes[u]));
    if (option < 0) return null;
    hosts.push(nodes[option]);
    room.take(i, nodes[option]);
  }
  return hosts;
}

function addSubtree(child: Options, parent: Options, rate: number, latency: Latency): void {
  const best = new Float64Array(parent.nodes.length).fill(Number.POSITIVE_INFINITY);
  const order = ascending(child.usage);
  for (let v = 0; v < best.length; v++) {
    for (const u of order) {
      // Latency is never negative, so no later option can win.
      if (child.usage[u] >= best[v]) break;
      best[v] = Math.min(best[v], child.usage[u] + rate * latency(parent.nodes[v], child.nodes[u]));
    }
    parent.usage[v] += best[v];
  }
}

function ascending(values: Float64Array): number[] {
  return Array.from(values.keys()).sort((a, b) => values[a] - values[b]);
}

/** The index of the least value that `allowed` accepts, asking in ascending order; −1 if none. */
export function cheapestAllowed(values: Float64Array, allowed: (index: number) => boolean): number {
  // Most searches end within a few tries, and a scan is far cheaper than a sort.
  const untried = values.slice();
  for (let tries = 0; tries < Math.min(values.length, 48); tries++) {
    let least = 0;
    for (let i = 1; i < untried.length; i++) if (untried[i] < untried[least]) least = i;
    if (allowed(least)) return least;
    untried[least] = Number.POSITIVE_INFINITY;
  }
  return ascending(untried).find((i) => untried[i] < Number.POSITIVE_INFINITY && allowed(i)) ?? -1;
}
