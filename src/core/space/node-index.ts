import { Frontier } from "./frontier.ts";
import type { Point, Space } from "./space.ts";

/** A weight must not be negative. */
export interface Pull {
  point: Point;
  weight: number;
}

const LEAF_NODES = 8;
/** Three coordinates and a height. */
const AXES = 4;
/** Near the cheapest point, moving sideways changes little, while a height is paid in full. */
const HEIGHT_WEIGHT = 4;
/** Keeps rounding from lifting a bound above a node's cost. */
const ROUNDING = 1 - 1e-9;

/** A k-d tree over the nodes as they are when it is built. Box 1 is the root, and box b splits into 2b and 2b + 1. */
export class NodeIndex {
  /** The nodes in tree order, and their axes in that order. */
  private readonly nodes: Int32Array;
  private readonly places: Float64Array;
  private readonly firstLeaf: number;
  /** Leaf `firstLeaf + i` holds the nodes from entry i to entry i + 1. */
  private readonly leafStarts: Int32Array;
  /** For each box, the least of each axis and then the greatest. */
  private readonly bounds: Float64Array;
  /** One for each search under way, since a visitor may search too. */
  private readonly frontiers: Frontier[] = [];
  private depth = 0;

  constructor(space: Space) {
    const size = space.heights.length;
    const byNode = new Float64Array(AXES * size);
    for (let node = 0; node < size; node++) {
      for (let axis = 0; axis < 3; axis++) byNode[AXES * node + axis] = space.coordinates[3 * node + axis];
      byNode[AXES * node + 3] = space.heights[node];
    }
    let leaves = 1;
    while (leaves * LEAF_NODES < size) leaves *= 2;
    this.firstLeaf = leaves;
    this.nodes = Int32Array.from(space.heights.keys());
    this.leafStarts = new Int32Array(leaves + 1).fill(size);
    this.bounds = new Float64Array(2 * leaves * 2 * AXES);
    this.split(byNode, 1, 0, size);
    this.places = new Float64Array(AXES * size);
    for (let i = 0; i < size; i++) {
      for (let axis = 0; axis < AXES; axis++) this.places[AXES * i + axis] = byNode[AXES * this.nodes[i] + axis];
    }
  }

  /**
   * Visits nodes by ascending Σ weight · (distance to the point + the node's height), then by number, until `visit`
   * returns false. `surcharge` maps that cost to one at least as large, which is then ordered and reported; it is
   * also asked about some nodes that are never visited.
   */
  search(
    pulls: readonly Pull[],
    visit: (node: number, cost: number) => boolean,
    surcharge?: (node: number, cost: number) => number,
  ): void {
    const { nodes, firstLeaf, leafStarts } = this;
    this.frontiers[this.depth] ??= new Frontier(nodes.length + firstLeaf);
    const frontier = this.frontiers[this.depth++];
    try {
      frontier.length = 0;
      // Boxes are negative, so one is opened before any node of equal cost is visited.
      frontier.add(-1, 0);
      while (frontier.length > 0) {
        const least = frontier.leastCost;
        const item = frontier.take();
        const box = -item;
        if (item >= 0) {
          if (!visit(item, least)) return;
        } else if (box < firstLeaf) {
          frontier.add(-2 * box, this.leastCostIn(2 * box, pulls));
          frontier.add(-2 * box - 1, this.leastCostIn(2 * box + 1, pulls));
        } else {
          for (let i = leafStarts[box - firstLeaf], end = leafStarts[box - firstLeaf + 1]; i < end; i++) {
            const cost = this.costAt(i, pulls);
            frontier.add(nodes[i], surcharge ? surcharge(nodes[i], cost) : cost);
          }
        }
      }
    } finally {
      this.depth--;
    }
  }

  private costAt(entry: number, pulls: readonly Pull[]): number {
    const { places } = this;
    const at = AXES * entry;
    let cost = 0;
    for (let i = 0; i < pulls.length; i++) {
      const { point, weight } = pulls[i];
      const x = places[at] - point[0];
      const y = places[at + 1] - point[1];
      const z = places[at + 2] - point[2];
      cost += weight * (Math.sqrt(x * x + y * y + z * z) + places[at + 3]);
    }
    return cost;
  }

  /** The same operations in the same order as `costAt`, so that rounding never lifts it above a node's cost. */
  private leastCostIn(box: number, pulls: readonly Pull[]): number {
    const { bounds } = this;
    const low = 2 * AXES * box;
    const high = low + AXES;
    let cost = 0;
    for (let i = 0; i < pulls.length; i++) {
      const { point, weight } = pulls[i];
      const x = gap(point[0], bounds[low], bounds[high]);
      const y = gap(point[1], bounds[low + 1], bounds[high + 1]);
      const z = gap(point[2], bounds[low + 2], bounds[high + 2]);
      cost += weight * (Math.sqrt(x * x + y * y + z * z) + bounds[low + 3]);
    }
    return pulls.length > 1 ? Math.max(cost, this.tangentIn(box, pulls)) : cost;
  }

  /**
   * The cost is convex, so it lies above its tangent at the box's centre. Where pulls nearly cancel, that is a far
   * better bound than taking the box's nearest corner for each.
   */
  private tangentIn(box: number, pulls: readonly Pull[]): number {
    const { bounds } = this;
    const low = 2 * AXES * box;
    const halfX = (bounds[low + AXES] - bounds[low]) / 2;
    const halfY = (bounds[low + AXES + 1] - bounds[low + 1]) / 2;
    const halfZ = (bounds[low + AXES + 2] - bounds[low + 2]) / 2;
    let cost = 0;
    let slopeX = 0;
    let slopeY = 0;
    let slopeZ = 0;
    for (let i = 0; i < pulls.length; i++) {
      const { point, weight } = pulls[i];
      const x = bounds[low] + halfX - point[0];
      const y = bounds[low + 1] + halfY - point[1];
      const z = bounds[low + 2] + halfZ - point[2];
      const distance = Math.sqrt(x * x + y * y + z * z);
      const steepness = distance > 0 ? weight / distance : 0;
      cost += weight * (distance + bounds[low + 3]);
      slopeX += steepness * x;
      slopeY += steepness * y;
      slopeZ += steepness * z;
    }
    return ROUNDING * cost - Math.abs(slopeX) * halfX - Math.abs(slopeY) * halfY - Math.abs(slopeZ) * halfZ;
  }

  /** Height is an axis to split on too: a stub's nodes share almost one point and differ only in that. */
  private split(byNode: Float64Array, box: number, start: number, end: number): void {
    let widest = 0;
    let greatestWidth = 0;
    for (let axis = 0; axis < AXES; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = start; i < end; i++) {
        low = Math.min(low, byNode[AXES * this.nodes[i] + axis]);
        high = Math.max(high, byNode[AXES * this.nodes[i] + axis]);
      }
      this.bounds[2 * AXES * box + axis] = low;
      this.bounds[2 * AXES * box + AXES + axis] = high;
      const width = (high - low) * (axis === 3 ? HEIGHT_WEIGHT : 1);
      if (width > greatestWidth) {
        greatestWidth = width;
        widest = axis;
      }
    }
    if (box >= this.firstLeaf) {
      this.leafStarts[box - this.firstLeaf] = start;
      return;
    }
    this.nodes.subarray(start, end).sort((a, b) => byNode[AXES * a + widest] - byNode[AXES * b + widest]);
    const middle = (start + end) >> 1;
    this.split(byNode, 2 * box, start, middle);
    this.split(byNode, 2 * box + 1, middle, end);
  }
}

function gap(value: number, low: number, high: number): number {
  if (value < low) return low - value;
  return value > high ? value - high : 0;
}
