import { Role } from "../circuits/circuit.ts";
import { orient } from "../space/orient.ts";
import { ROUNDS, trainEmbedding } from "../space/vivaldi.ts";
import { DAMPING, distanceFromRest, solveRest, stepSprings } from "../springs/springs.ts";
import { admit, review } from "./mapping.ts";
import type { World } from "./world.ts";

/** Operators mapped in one animated step. Counted, not timed, so that a replay is identical. */
const MAPPINGS_PER_STEP = 64;
const STEPS_BETWEEN_REVIEWS = 4;
/** A newcomer is mapped once it is this share of the diameter from rest, where the eye sees it stop. */
const NEARLY_AT_REST = 0.002;
const ROUNDS_PER_STEP = 100;

export function isSettled(world: World): boolean {
  const { roomAppeared, ...lists } = world.agenda;
  return world.embedded && !roomAppeared && Object.values(lists).every((list) => list.size === 0);
}

export function takeStep(world: World, animated: boolean): void {
  if (world.embedded) {
    moveSprings(world, animated ? DAMPING : 1);
    workThroughAgenda(world, animated ? MAPPINGS_PER_STEP : Number.POSITIVE_INFINITY);
  } else embedFurther(world);
  world.state.step++;
}

function embedFurther(world: World): void {
  const { embedding } = world.state;
  // Most of the unfolding happens in the first rounds, so those are shown slowly.
  const rounds = Math.min(ROUNDS_PER_STEP, 1 + (embedding.round >> 3));
  trainEmbedding(embedding, world.network, Math.min(ROUNDS, embedding.round + rounds));
  orient(embedding);
  world.spaceChanged();
  for (const circuit of world.circuits()) startAtConsumer(world, circuit);
}

/** Puts pinned services on their nodes, and operators on the consumer. */
export function startAtConsumer(world: World, circuit: number): void {
  const { web } = world;
  const services = world.servicesOf(circuit);
  const consumer = services.find((service) => web.role[service] === Role.consumer) ?? services[0];
  for (const service of services) {
    standOn(world, service, web.host[web.role[service] === Role.operator ? consumer : service]);
  }
  if (world.embedded) loosen(world, circuit);
}

export function standOn(world: World, service: number, node: number): void {
  const { position, rest } = world.web;
  for (let axis = 0; axis < 3; axis++) {
    position[3 * service + axis] = rest[3 * service + axis] = world.state.embedding.coordinates[3 * node + axis];
  }
  world.changes.services.add(service);
}

/** Finds a group's new resting points, and sets it moving towards them. */
export function loosen(world: World, id: number): void {
  solveRest(world.web, world.group(id));
  world.agenda.awake.add(id);
}

function moveSprings(world: World, damping: number): void {
  const { web, agenda, changes, state } = world;
  for (const id of agenda.awake) {
    const group = world.group(id);
    const moving = stepSprings(web, group, damping);
    for (const { service } of group.members) changes.services.add(service);
    if (!moving) agenda.awake.delete(id);
  }
  for (const id of agenda.following) {
    // Only a strategy that maps the point itself decides differently as the point moves.
    const last = !agenda.awake.has(id) || world.strategy.knows !== "coordinates";
    if (last || state.step % STEPS_BETWEEN_REVIEWS === 0) review(world, id, web.position);
    if (last) agenda.following.delete(id);
  }
}

function workThroughAgenda(world: World, budget: number): void {
  const { web, agenda, state } = world;
  let left = budget;
  const spend = (id: number): void => {
    left -= Math.max(1, world.group(id).members.length);
  };
  const nearlyAtRest = world.strategy.usesSprings
    ? NEARLY_AT_REST * world.network.diameterMs
    : Number.POSITIVE_INFINITY;
  // Circuits claim room in order of arrival, so one that is still moving holds up the rest.
  for (const circuit of agenda.arrivals) {
    if (left <= 0 || distanceFromRest(web, world.group(circuit)) > nearlyAtRest) return;
    agenda.arrivals.delete(circuit);
    admit(world, circuit);
    spend(circuit);
  }
  while (left > 0) {
    for (const circuit of agenda.retries) {
      if (left <= 0) return;
      agenda.retries.delete(circuit);
      if (world.group(circuit).members.length > world.ledger.freeSlots) continue;
      admit(world, circuit);
      spend(circuit);
    }
    for (const id of agenda.reviews) {
      if (left <= 0) return;
      agenda.reviews.delete(id);
      review(world, id, web.rest);
      spend(id);
    }
    for (const node of agenda.vacated) {
      if (left <= 0) return;
      agenda.vacated.delete(node);
      for (const id of world.ledger.hasSlot(node) ? waitingFor(world, node) : []) {
        if (!world.ledger.hasSlot(node)) break;
        review(world, id, web.rest);
        spend(id);
      }
    }
    if (agenda.reviews.size > 0) continue;
    if (!agenda.roomAppeared) return;
    agenda.roomAppeared = false;
    agenda.retries = new Set([...state.run.rejected].sort((a, b) => a - b));
  }
}

function waitingFor(world: World, node: number): number[] {
  const groups: number[] = [];
  for (const [id, nodes] of world.state.run.waiting) if (nodes.includes(node)) groups.push(id);
  return groups.sort((a, b) => a - b);
}
