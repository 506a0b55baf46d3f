import { Frontier } from "./frontier.ts";
import type { Point, Space } from "./space.ts";

/** A weight must not be negative. */
export interface Pull {
  point: Point;
  weight: number;
}

const LEAF_NODES = 16;
/** Three coordinates and a height. */
const AXES = 4;
/** Near the cheapest point, moving sideways changes little, while a height is paid in full. */
const HEIGHT_WEIGHT = 3;
/** Keeps rounding from lifting a bound above a node's cost. */
const ROUNDING = 1e-9;
/** A box's centre, its half-widths, and its least height. */
const BOX = 7;

/** The working space of one search. Each pull is its point and then its weight. */
interface Search {
  frontier: Frontier;
  pulls: Float64Array;
}

/** A k-d tree over the nodes as they are when it is built. Box 1 is the root, and box b splits into 2b and 2b + 1. */
export class NodeIndex {
  /** The nodes in tree order, and their axes in that order. */
  private readonly nodes: Int32Array;
  private readonly places: Float64Array;
  private readonly firstLeaf: number;
  /** Leaf `firstLeaf + i` holds the nodes from entry i to entry i + 1. */
  private readonly leafStarts: Int32Array;
  private readonly boxes: Float64Array;
  /** One for each search under way, since a visitor may search too. */
  private readonly searches: Search[] = [];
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
    this.boxes = new Float64Array(2 * leaves * BOX);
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
    const { nodes, places, boxes, firstLeaf, leafStarts } = this;
    const { frontier, pulls: flat } = this.begin(pulls);
    const end = 4 * pulls.length;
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
          for (let half = 2 * box; half <= 2 * box + 1; half++) {
            frontier.add(-half, pulls.length === 1 ? nearestIn(boxes, half, flat) : tangentIn(boxes, half, flat, end));
          }
        } else {
          for (let i = leafStarts[box - firstLeaf], last = leafStarts[box - firstLeaf + 1]; i < last; i++) {
            const cost = costAt(places, i, flat, end);
            frontier.add(nodes[i], surcharge ? surcharge(nodes[i], cost) : cost);
          }
        }
      }
    } finally {
      this.depth--;
    }
  }

  private begin(pulls: readonly Pull[]): Search {
    this.searches[this.depth] ??= {
      frontier: new Frontier(this.nodes.length + this.firstLeaf),
      pulls: new Float64Array(),
    };
    const search = this.searches[this.depth++];
    if (search.pulls.length < 4 * pulls.length) search.pulls = new Float64Array(8 * pulls.length);
    for (let i = 0; i < pulls.length; i++) {
      for (let axis = 0; axis < 3; axis++) search.pulls[4 * i + axis] = pulls[i].point[axis];
      search.pulls[4 * i + 3] = pulls[i].weight;
    }
    return search;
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
      if (axis === 3) this.boxes[BOX * box + 6] = low;
      else {
        this.boxes[BOX * box + axis] = (low + high) / 2;
        this.boxes[BOX * box + 3 + axis] = (high - low) / 2 + ROUNDING * (Math.abs(low) + Math.abs(high));
      }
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

function costAt(places: Float64Array, entry: number, pulls: Float64Array, end: number): number {
  const placeX = places[AXES * entry];
  const placeY = places[AXES * entry + 1];
  const placeZ = places[AXES * entry + 2];
  const height = places[AXES * entry + 3];
  let cost = 0;
  for (let at = 0; at < end; at += 4) {
    const x = placeX - pulls[at];
    const y = placeY - pulls[at + 1];
    const z = placeZ - pulls[at + 2];
    cost += pulls[at + 3] * (Math.sqrt(x * x + y * y + z * z) + height);
  }
  return cost;
}

/** For a lone pull, by the box's nearest point. */
function nearestIn(boxes: Float64Array, box: number, pull: Float64Array): number {
  const x = Math.max(0, Math.abs(boxes[BOX * box] - pull[0]) - boxes[BOX * box + 3]);
  const y = Math.max(0, Math.abs(boxes[BOX * box + 1] - pull[1]) - boxes[BOX * box + 4]);
  const z = Math.max(0, Math.abs(boxes[BOX * box + 2] - pull[2]) - boxes[BOX * box + 5]);
  return (1 - ROUNDING) * pull[3] * (Math.sqrt(x * x + y * y + z * z) + boxes[BOX * box + 6]);
}

/**
 * The cost is convex, so it lies above its tangent at the box's centre. Where pulls nearly cancel, that is a far better
 * bound than taking the box's nearest point for each.
 */
function tangentIn(boxes: Float64Array, box: number, pulls: Float64Array, end: number): number {
  const centreX = boxes[BOX * box];
  const centreY = boxes[BOX * box + 1];
  const centreZ = boxes[BOX * box + 2];
  const height = boxes[BOX * box + 6];
  let cost = 0;
  let slopeX = 0;
  let slopeY = 0;
  let slopeZ = 0;
  for (let at = 0; at < end; at += 4) {
    const x = centreX - pulls[at];
    const y = centreY - pulls[at + 1];
    const z = centreZ - pulls[at + 2];
    const weight = pulls[at + 3];
    const distance = Math.sqrt(x * x + y * y + z * z);
    const steepness = distance > 0 ? weight / distance : 0;
    cost += weight * (distance + height);
    slopeX += steepness * x;
    slopeY += steepness * y;
    slopeZ += steepness * z;
  }
  return (
    (1 - ROUNDING) * cost -
    Math.abs(slopeX) * boxes[BOX * box + 3] -
    Math.abs(slopeY) * boxes[BOX * box + 4] -
    Math.abs(slopeZ) * boxes[BOX * box + 5]
  );
}
