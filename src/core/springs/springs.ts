import { type Group, isInWeb } from "../circuits/group.ts";
import type { Web } from "../circuits/web.ts";
import { distanceTo, pointAt } from "../space/space.ts";

/** A service this close to its resting point is at rest. */
export const REST_MS = 0.01;
/** The share of the way to rest that an animated step covers. */
export const DAMPING = 0.1;

/** A link of rate 0 still holds faintly, so that every service has one resting point. */
function stiffness(web: Web, spring: number): number {
  return Math.max(web.rate[spring], 1e-9);
}

/**
 * Puts each member's `rest` where its springs balance, exactly, by eliminating the tree from its
 * leaves. Returns the farthest that any resting point moved.
 */
export function solveRest(web: Web, { members }: Group): number {
  const { rest } = web;
  // For each member, the stiffness and pull (stiffness × point) of all that hangs on it.
  const hold = members.map(() => 0);
  const pull = members.map(() => [0, 0, 0]);
  for (let i = members.length - 1; i >= 0; i--) {
    const { parent, parentSpring, tethers } = members[i];
    for (const { spring, neighbour } of tethers) {
      const k = stiffness(web, spring);
      hold[i] += k;
      for (let axis = 0; axis < 3; axis++) pull[i][axis] += k * rest[3 * neighbour + axis];
    }
    if (parent < 0) continue;
    const k = stiffness(web, parentSpring);
    const inSeries = k / (k + hold[i]);
    hold[parent] += inSeries * hold[i];
    for (let axis = 0; axis < 3; axis++) pull[parent][axis] += inSeries * pull[i][axis];
  }
  let moved = 0;
  for (const [i, { service, parent, parentSpring }] of members.entries()) {
    const before = pointAt(rest, service);
    const k = parent < 0 ? 0 : stiffness(web, parentSpring);
    const above = parent < 0 ? service : members[parent].service;
    for (let axis = 0; axis < 3; axis++) {
      rest[3 * service + axis] = (pull[i][axis] + k * rest[3 * above + axis]) / (hold[i] + k);
    }
    moved = Math.max(moved, distanceTo(rest, service, before));
  }
  return moved;
}

/** The farthest that any member is from its resting point. */
export function distanceFromRest(web: Web, { members }: Group): number {
  let farthest = 0;
  for (const { service } of members) {
    farthest = Math.max(farthest, distanceTo(web.position, service, pointAt(web.rest, service)));
  }
  return farthest;
}

/**
 * One step of `self += damping · force / stiffness`. Dividing by the total stiffness keeps any rates
 * stable. Returns false once the group is at rest.
 */
export function stepSprings(web: Web, group: Group, damping: number): boolean {
  const remaining = distanceFromRest(web, group);
  if (remaining <= REST_MS || damping === 1) {
    glide(web, group, 1);
    return false;
  }
  // Under that rule a shared web would chase neighbours that are still moving, and operators joined far more stiffly
  // than they are pulled would crawl for minutes.
  const moves = isInWeb(web, group) ? [] : forcesOverStiffness(web, group);
  if (moves.every((move) => Math.abs(move) < remaining / 5)) {
    glide(web, group, damping);
    return true;
  }
  for (const [i, { service }] of group.members.entries()) {
    for (let axis = 0; axis < 3; axis++) web.position[3 * service + axis] += damping * moves[3 * i + axis];
  }
  return true;
}

function forcesOverStiffness(web: Web, { members }: Group): number[] {
  const { position } = web;
  const force: number[] = new Array(3 * members.length).fill(0);
  const total = members.map(() => 0);
  const add = (i: number, spring: number, neighbour: number): void => {
    const k = stiffness(web, spring);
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
  return force.map((component, i) => component / total[Math.floor(i / 3)]);
}

function glide({ position, rest }: Web, { members }: Group, share: number): void {
  for (const { service } of members) {
    for (let i = 3 * service; i < 3 * service + 3; i++) position[i] = rest[i] + (1 - share) * (position[i] - rest[i]);
  }
}

/** ½ Σ rate · distance², which relaxation descends. It is not the network usage. */
export function springEnergy(web: Web, springs: readonly number[]): number {
  let energy = 0;
  for (const spring of springs) {
    const length = distanceTo(web.position, web.from[spring], pointAt(web.position, web.to[spring]));
    energy += (web.rate[spring] * length * length) / 2;
  }
  return energy;
}
