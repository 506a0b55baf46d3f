import { isUnpinned } from "../core/circuits/circuit.ts";
import { Status } from "../core/circuits/web.ts";
import { ABSENT } from "../core/dissemination/tree.ts";
import type { Target } from "../core/simulation/details.ts";
import type { Project, Projected } from "../figures/camera.ts";
import { type LoadMap, onColumn } from "../figures/draw-load-map.ts";
import { positionAt } from "../figures/layout.ts";
import { eachSpring, inFull, isDrawn, type SpaceScene, servicePosition } from "../figures/space-scene.ts";

/** A place in one pane, in pixels, and how near it a thing must be drawn to count as under it. */
export interface Probe {
  x: number;
  y: number;
  reach: number;
  project: Project;
}

function distanceToPoint({ x, y }: Probe, at: Projected): number {
  return at[2] > 0 ? Math.sqrt((at[0] - x) ** 2 + (at[1] - y) ** 2) : Number.POSITIVE_INFINITY;
}

function distanceToSegment(probe: Probe, a: Projected, b: Projected): number {
  const [runX, runY] = [b[0] - a[0], b[1] - a[1]];
  const share = Math.min(
    1,
    Math.max(0, ((probe.x - a[0]) * runX + (probe.y - a[1]) * runY) / (runX ** 2 + runY ** 2 || 1)),
  );
  return distanceToPoint(probe, [a[0] + share * runX, a[1] + share * runY, Math.min(a[2], b[2])]);
}

/** The index with the least distance under `reach`, the first of equals; −1 if there is none. */
function nearest(count: number, reach: number, distance: (index: number) => number): number {
  let best = -1;
  let least = reach;
  for (let index = 0; index < count; index++) {
    const found = distance(index);
    if (found < least) [best, least] = [index, found];
  }
  return best;
}

export function nodeAt(probe: Probe, { layout, picture }: SpaceScene, brokersOnly = false): number {
  return nearest(layout.nodes.length / 3, probe.reach, (node) =>
    brokersOnly && picture.tree?.parent[node] === ABSENT
      ? Number.POSITIVE_INFINITY
      : distanceToPoint(probe, probe.project(positionAt(layout.nodes, node))),
  );
}

/** Those drawn in full, but for the circuit that lit up under the pointer, which must not then outbid its neighbours. */
export function largeServices(scene: SpaceScene): Uint8Array {
  return inFull({ ...scene, emphasis: { ...scene.emphasis, hovered: null } });
}

/** Large things first: a service drawn in full, then any service, a node, and last a spring. */
export function targetInSpace(probe: Probe, scene: SpaceScene, preferred: number): Target | null {
  const { status, wiring, host, tree } = scene.picture;
  if (tree) {
    // In a crowd, the selected broker comes first, so that it can be picked up.
    const { selected = -1 } = scene.emphasis.tree ?? {};
    const onSelected =
      selected >= 0 &&
      distanceToPoint(probe, probe.project(positionAt(scene.layout.nodes, selected))) < 0.5 * probe.reach;
    const broker = onSelected ? selected : nodeAt(probe, scene, true);
    if (broker >= 0) return { kind: "node", node: broker };
  }
  const large = largeServices(scene);
  const service = nearest(status.length, 0.6 * probe.reach, (service) => {
    if (!(large[service] ? status[service] !== Status.absent : isDrawn(scene.picture, service) && !scene.emphasis.why))
      return Number.POSITIVE_INFINITY;
    const distance = distanceToPoint(probe, probe.project(servicePosition(scene, service)));
    const pinned = !isUnpinned(wiring.role[service]);
    // Without springs an operator often sits on a producer or consumer, and must be the first to come off.
    const onTop = large[service] && !scene.picture.summary.usesSprings ? !pinned : pinned;
    const bonus = (large[service] ? 0.6 * probe.reach : 0) + (service === preferred ? 0.02 : onTop ? 0.01 : 0);
    return distance - bonus;
  });
  const node = nodeAt({ ...probe, reach: 0.8 * probe.reach }, scene);
  if (service >= 0) {
    const offset = distanceToPoint(probe, probe.project(servicePosition(scene, service)));
    const nodeIsNearer =
      node >= 0 &&
      node !== host[service] &&
      distanceToPoint(probe, probe.project(positionAt(scene.layout.nodes, node))) < offset;
    if (large[service] || !nodeIsNearer) return { kind: "service", service };
  }
  if (node >= 0) return { kind: "node", node };
  let target: Target | null = null;
  let least = 0.4 * probe.reach;
  eachSpring(scene, large, (spring, circuit) => {
    const [from, to] = [wiring.from[spring], wiring.to[spring]].map((end) =>
      probe.project(servicePosition(scene, end)),
    );
    const distance = circuit >= 0 && large[wiring.to[spring]] ? distanceToSegment(probe, from, to) : least;
    if (distance < least) [target, least] = [{ kind: "circuit", circuit }, distance];
  });
  return target;
}

/** A physical link, as its nearer end with the link singled out. */
export function linkAt(probe: Probe, { picture, layout }: SpaceScene): Target | null {
  const { links } = picture.network;
  if (!links) return null;
  const end = (at: number): Projected => probe.project(positionAt(layout.nodes, links[at]));
  const link = nearest(links.length / 2, 0.4 * probe.reach, (link) =>
    distanceToSegment(probe, end(2 * link), end(2 * link + 1)),
  );
  if (link < 0) return null;
  const second = distanceToPoint(probe, end(2 * link + 1)) < distanceToPoint(probe, end(2 * link));
  return { kind: "node", node: links[2 * link + Number(second)], link };
}

/** A column counts along its whole length, and wins over the bare nodes around its foot. */
export function nodeOnLoadMap(probe: Probe, map: LoadMap): number {
  return nearest(map.load.length, 0.8 * probe.reach, (node) => {
    const [foot, top] = [0, map.load[node]].map((load) => probe.project(onColumn(map, node, load)));
    return distanceToSegment(probe, foot, top) - (map.load[node] > 0 ? 0.25 * probe.reach : 0);
  });
}
