import type { Pull } from "../space/node-index.ts";
import { pointAt, predictedLatency } from "../space/space.ts";
import { type Anchor, anchorUsage, type Coordinates } from "./strategy.ts";
import type { Candidate } from "./survey.ts";

/**
 * The `count` nodes with room whose coordinates predict the least usage, least first. `resting` holds the
 * neighbours that are on no node yet.
 */
export function bestPredicted(
  anchors: readonly Anchor[],
  resting: readonly Pull[],
  count: number,
  hasRoom: (node: number) => boolean,
  { space, index }: Coordinates,
): Candidate[] {
  const pulls = anchors.map(({ node, rate }): Pull => ({ point: pointAt(space.coordinates, node), weight: rate }));
  const best: Candidate[] = [];
  index.search([...pulls, ...resting], (node, cost) => !hasRoom(node) || best.push({ node, usage: cost }) < count);
  if (resting.length > 0) return best;
  // The index leaves out the neighbours' heights, and charges a neighbour's own node though nothing travels there.
  const usageOn = (node: number): number => anchorUsage(anchors, node, (from, to) => predictedLatency(space, from, to));
  for (const candidate of best) candidate.usage = usageOn(candidate.node);
  const worst = best.length < count ? Number.POSITIVE_INFINITY : best[count - 1].usage;
  for (const { node } of anchors) {
    const usage = usageOn(node);
    if (usage < worst && !best.some((other) => other.node === node) && hasRoom(node)) best.push({ node, usage });
  }
  return best.sort((a, b) => a.usage - b.usage).slice(0, count);
}
