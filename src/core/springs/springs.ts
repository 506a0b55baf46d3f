import { type Group, isInWeb, type Member } from "../circuits/group.ts";
import type { Web } from "../circuits/web.ts";
import { distanceTo, pointAt } from "../space/space.ts";

/** A service this close to its resting point is at rest. */
export const REST_MS = 0.01;
/** Past this damping even a lone operator overshoots by more than it was out. */
export const UNSTABLE_DAMPING = 2;

export interface SpringSettings {
  /** The share of the way to rest that an animated step covers. */
  damping: number;
  /** In KB/s·ms. A weaker force moves nothing. */
  forceThreshold: number;
  /** Divides each stiffness by the spring's length, which descends the cost and not the energy. */
  median: boolean;
}

/** Shorter springs count as this long, so that dividing by a length stays finite. */
const SHORTEST_MS = 1e-3;
/** Weiszfeld's iteration creeps when the median is on a neighbour. */
const MOST_REWEIGHTINGS = 300;

/** With `points`, the stiffness is over the spring's length among them. A link of rate 0 still holds faintly. */
export function stiffnessOf(web: Web, spring: number, points: Float64Array | null): number {
  const rate = Math.max(web.rate[spring], 1e-9);
  return points ? rate / Math.max(SHORTEST_MS, lengthOf(web, spring, points)) : rate;
}

export function lengthOf(web: Web, spring: number, points: Float64Array): number {
  return distanceTo(points, web.from[spring], pointAt(points, web.to[spring]));
}

/** Puts each member's `rest` where its springs balance. Returns the farthest that any resting point moved. */
export function solveRest(web: Web, group: Group, median = false): number {
  if (!median) return balance(web, group, null);
  const before = group.members.map(({ service }) => pointAt(web.rest, service));
  // Starting from the mean makes the answer independent of where the services were.
  balance(web, group, null);
  for (let i = 0; i < MOST_REWEIGHTINGS && balance(web, group, web.rest) > REST_MS / 100; i++);
  return Math.max(0, ...group.members.map(({ service }, i) => distanceTo(web.rest, service, before[i])));
}

/** Exact, by eliminating the tree from its leaves. */
function balance(web: Web, { members }: Group, lengths: Float64Array | null): number {
  const { rest } = web;
  if (members.length === 1) return balanceAlone(web, members[0], lengths);
  // For each member, the stiffness and pull (stiffness × point) of all that hangs on it.
  const hold = members.map(() => 0);
  const pull = members.map(() => [0, 0, 0]);
  const upward = members.map(({ parent, parentSpring }) => (parent < 0 ? 0 : stiffnessOf(web, parentSpring, lengths)));
  for (let i = members.length - 1; i >= 0; i--) {
    const { parent, tethers } = members[i];
    for (const { spring, neighbour } of tethers) {
      const k = stiffnessOf(web, spring, lengths);
      hold[i] += k;
      for (let axis = 0; axis < 3; axis++) pull[i][axis] += k * rest[3 * neighbour + axis];
    }
    if (parent < 0) continue;
    const inSeries = upward[i] / (upward[i] + hold[i]);
    hold[parent] += inSeries * hold[i];
    for (let axis = 0; axis < 3; axis++) pull[parent][axis] += inSeries * pull[i][axis];
  }
  let moved = 0;
  for (const [i, { service, parent }] of members.entries()) {
    const before = pointAt(rest, service);
    const k = upward[i];
    const above = parent < 0 ? service : members[parent].service;
    for (let axis = 0; axis < 3; axis++) {
      rest[3 * service + axis] = (pull[i][axis] + k * rest[3 * above + axis]) / (hold[i] + k);
    }
    moved = Math.max(moved, distanceTo(rest, service, before));
  }
  return moved;
}

/** The same for the commonest group, without its lists. */
function balanceAlone(web: Web, { service, tethers }: Member, lengths: Float64Array | null): number {
  const { rest } = web;
  let [hold, x, y, z] = [0, 0, 0, 0];
  for (const { spring, neighbour } of tethers) {
    const k = stiffnessOf(web, spring, lengths);
    hold += k;
    x += k * rest[3 * neighbour];
    y += k * rest[3 * neighbour + 1];
    z += k * rest[3 * neighbour + 2];
  }
  const before = pointAt(rest, service);
  rest[3 * service] = x / hold;
  rest[3 * service + 1] = y / hold;
  rest[3 * service + 2] = z / hold;
  return distanceTo(rest, service, before);
}

/** The farthest that any member is from its resting point. */
export function distanceFromRest(web: Web, { members }: Group): number {
  let farthest = 0;
  for (const { service } of members) {
    farthest = Math.max(farthest, distanceTo(web.position, service, pointAt(web.rest, service)));
  }
  return farthest;
}

export function jumpToRest(web: Web, group: Group): void {
  glide(web, group, 1);
}

/**
 * One step of `if |force| > threshold: self += damping · force / stiffness`. Dividing by the total stiffness keeps any
 * rates stable. The service `held` stays where it is. Returns false once the group has stopped.
 */
export function stepSprings(web: Web, group: Group, settings: SpringSettings, held = -1): boolean {
  const { damping, forceThreshold } = settings;
  const holding = group.members.some(({ service }) => service === held);
  const remaining = distanceFromRest(web, group);
  if (remaining <= REST_MS && !holding) {
    jumpToRest(web, group);
    return false;
  }
  // Under that rule a shared web would chase neighbours that are still moving, and operators joined far more stiffly
  // than they are pulled would crawl for minutes.
  const inWeb = !holding && isInWeb(web, group);
  const moves = inWeb && forceThreshold === 0 ? [] : movesOf(web, group, settings, held);
  if (holding || forceThreshold > 0) {
    if (moves.every((move) => Math.abs(move) <= (holding ? REST_MS : 0))) return false;
  }
  if (inWeb || (!holding && moves.every((move) => Math.abs(move) < remaining / 5))) {
    glide(web, group, damping);
    return true;
  }
  for (const [i, { service }] of group.members.entries()) {
    for (let axis = 0; axis < 3; axis++) web.position[3 * service + axis] += damping * moves[3 * i + axis];
  }
  return true;
}

/** Each member's force over its stiffness, three numbers each; 0 for one that is held or pulled too weakly. */
function movesOf(web: Web, { members }: Group, { median, forceThreshold }: SpringSettings, held: number): number[] {
  const { position } = web;
  const force: number[] = new Array(3 * members.length).fill(0);
  const total = members.map(() => 0);
  const add = (i: number, spring: number, neighbour: number): void => {
    const k = stiffnessOf(web, spring, median ? position : null);
    total[i] += k;
    for (let axis = 0; axis < 3; axis++) {
      force[3 * i + axis] += k * (position[3 * neighbour + axis] - position[3 * members[i].service + axis]);
    }
  };
  for (const [i, { service, parent, parentSpring, tethers }] of members.entries()) {
    for (const { spring, neighbour } of tethers) add(i, spring, neighbour);
    if (parent < 0) continue;
    add(i, parentSpring, members[parent].service);
    add(parent, parentSpring, service);
  }
  for (const [i, { service }] of members.entries()) {
    const [x, y, z] = force.slice(3 * i, 3 * i + 3);
    const strength = Math.sqrt(x * x + y * y + z * z);
    const moves = service !== held && strength > forceThreshold;
    for (let axis = 3 * i; axis < 3 * i + 3; axis++) force[axis] = moves ? force[axis] / total[i] : 0;
  }
  return force;
}

function glide({ position, rest }: Web, { members }: Group, share: number): void {
  for (const { service } of members) {
    for (let i = 3 * service; i < 3 * service + 3; i++) position[i] = rest[i] + (1 - share) * (position[i] - rest[i]);
  }
}

/** ½ Σ rate · distance², which relaxation descends. It is not the network usage. */
export function springEnergy(web: Web, springs: readonly number[]): number {
  let energy = 0;
  for (const spring of springs) energy += (web.rate[spring] * lengthOf(web, spring, web.position) ** 2) / 2;
  return energy;
}
