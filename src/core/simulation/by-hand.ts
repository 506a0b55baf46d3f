import { makeGroup } from "../circuits/group.ts";
import { Status } from "../circuits/web.ts";
import { Claim } from "../placement/claim.ts";
import { takeAll } from "../placement/strategy.ts";
import type { Point } from "../space/space.ts";
import { rehost } from "./hosting.ts";
import { tendFeeds } from "./multicast.ts";
import { springsAround } from "./sharing.ts";
import type { World } from "./world.ts";

/** A pull stays within this many diameters of the origin on each axis. */
const REACH = 1.5;

/** Under the protocol an operator is its host's, and no hand can move it. */
function isOperable({ web, embedded, state }: World, service: number): boolean {
  return (
    embedded &&
    !state.protocol.on &&
    service >= 0 &&
    service < web.serviceCount &&
    web.status[service] !== Status.absent
  );
}

/** Holds an unpinned service at a point. It keeps its host: only its springs are stretched. */
export function pull(world: World, service: number, point: Point): void {
  if (!isOperable(world, service) || !world.isUnpinned(service) || !point.every(Number.isFinite)) return;
  const { web, state } = world;
  const leader = web.leader[service];
  if (state.run.held !== leader) letGo(world);
  state.run.held = leader;
  const reach = REACH * world.network.diameterMs;
  for (let axis = 0; axis < state.embedding.dimensions; axis++)
    web.position[3 * leader + axis] = Math.max(-reach, Math.min(reach, point[axis]));
  world.changes.services.add(leader);
  world.agenda.awake.add(world.groupOf(leader));
}

export function letGo(world: World): void {
  const { run } = world.state;
  if (isOperable(world, run.held)) world.agenda.awake.add(world.groupOf(run.held));
  run.held = -1;
}

/** Migrates a running operator to `node`, if that has room. It stays until its strategy next has cause to look at it. */
export function moveByHand(world: World, service: number, node: number): void {
  const { web } = world;
  if (!isOperable(world, service) || !world.isUnpinned(service) || !world.hasNode(node)) return;
  if (web.status[service] !== Status.placed || web.host[service] === node) return;
  const leader = web.leader[service];
  const alone = makeGroup(web, [leader], springsAround(world, leader));
  world.state.run.firstSettling = false;
  rehost(world, alone, () => {
    const claim = new Claim(world.ledger, web, alone);
    const fits = takeAll(claim, [node]);
    claim.release();
    return fits ? [node] : null;
  });
  // Or the strategy would at once take back what the hand did.
  const id = world.groupOf(leader);
  for (const list of [world.agenda.reviews, world.agenda.following, world.state.run.waiting]) list.delete(id);
  tendFeeds(world);
}
