import { Role } from "../circuits/circuit.ts";
import { isRestless } from "../network/conditions.ts";
import { DEFAULT_PLACEMENT } from "../scenario.ts";
import { measureOnce } from "../space/vivaldi.ts";
import { distanceFromRest, jumpToRest, REST_MS, solveRest, stepSprings } from "../springs/springs.ts";
import { embedFurther } from "./groundwork.ts";
import { admit, review } from "./mapping.ts";
import { tendFeeds } from "./multicast.ts";
import { twinsOf } from "./sharing.ts";
import { shownTree } from "./trees.ts";
import type { World } from "./world.ts";

/** Operators mapped in one animated step. Counted, not timed, so that a replay is identical. */
const MAPPINGS_PER_STEP = 64;
const STEPS_BETWEEN_REVIEWS = 4;
/** A newcomer is mapped once it is this share of the diameter from rest, where the eye sees it stop. */
const NEARLY_AT_REST = 0.002;
/** Solving a resting point costs about this much of a mapping, and a failed search for room about this many. */
const SOLVE_EFFORT = 1 / 16;
const REFUSAL_EFFORT = 8;
/** A web usually balances in a few dozen passes, but one with rates a million apart would creep for ever. */
const MOST_SOLVES = 200;
/** Swings have run away at this many diameters from rest, or after this many steps. */
const FLUNG = 3;
const MOST_SWINGS = 400;

/** Whether time passes by itself, so that the simulation is never done. */
export function hasClock({ state }: World): boolean {
  return state.protocol.on || isRestless(state.conditions);
}

/** Whether a step would have nothing to do, in the workspace that is on. */
export function isAtRest(world: World): boolean {
  const tree = shownTree(world);
  return !hasClock(world) && (tree ? world.embedded && tree.settled : isSettled(world));
}

export function isSettled(world: World): boolean {
  const { roomAppeared, ...lists } = world.agenda;
  return world.embedded && !roomAppeared && Object.values(lists).every((list) => list.size === 0);
}

export function takeStep(world: World, animated: boolean): void {
  if (world.embedded) {
    moveSprings(world, animated);
    workThroughAgenda(world, animated ? MAPPINGS_PER_STEP : Number.POSITIVE_INFINITY);
  } else {
    const { state, network } = world;
    state.measurement = null;
    if (animated && state.stepwise) state.measurement = measureOnce(state.embedding, network);
    else embedFurther(state.embedding, network);
    world.spaceChanged();
    for (const circuit of animated || world.embedded ? world.circuits() : []) startAtConsumer(world, circuit);
  }
  world.state.step++;
}

/** Puts pinned services on their nodes, and operators on the consumer. */
export function startAtConsumer(world: World, circuit: number): void {
  const { web } = world;
  const services = world.servicesOf(circuit);
  const consumer = services.find((service) => web.role[service] === Role.consumer) ?? services[0];
  for (const service of services) {
    world.standOn(service, web.host[web.role[service] === Role.operator ? consumer : service]);
  }
  if (world.embedded) loosen(world, circuit);
}

/** Finds a group's new resting points, and sets it moving towards them. Returns how far they moved. */
export function loosen(world: World, id: number): number {
  const group = world.group(id);
  const moved = solveRest(world.web, group, world.state.placement.median);
  const { solvesSinceCommand } = world.state.run;
  world.agenda.awake.add(id);
  for (const { service, tethers } of group.members) {
    for (const { neighbour } of moved > REST_MS && (solvesSinceCommand.get(id) ?? 0) < MOST_SOLVES ? tethers : [])
      if (world.isUnpinned(neighbour)) world.agenda.unsolved.add(world.groupOf(neighbour));
    // Mapping error is measured from the resting point.
    if (world.web.circuit[service] >= 0)
      for (const twin of twinsOf(world, service)) world.changes.circuits.add(world.web.circuit[twin]);
  }
  return moved;
}

function solveAgain(world: World, id: number): number {
  const { solvesSinceCommand } = world.state.run;
  world.agenda.unsolved.delete(id);
  solvesSinceCommand.set(id, 1 + (solvesSinceCommand.get(id) ?? 0));
  return loosen(world, id);
}

/** Finds every resting point of a shared web, and maps nothing. */
export function balanceWeb(world: World): void {
  for (const id of world.agenda.unsolved) solveAgain(world, id);
}

function moveSprings(world: World, animated: boolean): void {
  const { web, agenda, changes, state } = world;
  const swinging = animated && state.placement.damping > 1 && agenda.awake.size > 0;
  for (const id of agenda.awake) {
    const group = world.group(id);
    const moving = animated && stepSprings(web, group, state.placement, state.run.held);
    if (!animated) jumpToRest(web, group);
    for (const { service } of group.members) changes.services.add(service);
    if (!moving) agenda.awake.delete(id);
  }
  if (swinging) catchRunaway(world);
  for (const id of agenda.following) {
    // Only a strategy that maps the point itself decides differently as the point moves.
    const last = !agenda.awake.has(id) || world.strategy.knows !== "coordinates";
    if (last || (!swinging && state.step % STEPS_BETWEEN_REVIEWS === 0)) review(world, id, web.position);
    if (last) agenda.following.delete(id);
  }
}

/** Takes back a damping under which the swings grow, or never die down. */
function catchRunaway(world: World): void {
  const { web, agenda, state, network } = world;
  const flung = (id: number): boolean => distanceFromRest(web, world.group(id)) > FLUNG * network.diameterMs;
  // A pull can be as far out as that with no fault of the damping's.
  const grows = state.run.swings > 0 && [...agenda.awake].some(flung) && state.run.held < 0;
  if (++state.run.swings < MOST_SWINGS && !grows) return;
  state.run.runaway = state.placement.damping;
  state.placement = { ...state.placement, damping: DEFAULT_PLACEMENT.damping };
}

function workThroughAgenda(world: World, budget: number): void {
  const { web, agenda, state } = world;
  let left = budget;
  const spend = (id: number): void => {
    left -= Math.max(1, world.group(id).members.length);
  };
  const tryToAdmit = (circuit: number): void => {
    if (!admit(world, circuit) && world.ledger.limitsLinks) left -= REFUSAL_EFFORT;
    spend(circuit);
  };
  const nearlyAtRest = world.strategy.usesSprings
    ? NEARLY_AT_REST * world.network.diameterMs
    : Number.POSITIVE_INFINITY;
  // Circuits claim room in order of arrival, so one that is still moving holds up the rest.
  for (const circuit of agenda.arrivals) {
    if (left <= 0 || (agenda.awake.has(circuit) && distanceFromRest(web, world.group(circuit)) > nearlyAtRest)) return;
    agenda.arrivals.delete(circuit);
    tryToAdmit(circuit);
  }
  // The order of work never depends on the budget, so that animation cannot change the result.
  while (left > 0) {
    for (const circuit of agenda.retries) {
      if (left <= 0) return;
      agenda.retries.delete(circuit);
      const hopeless =
        world.group(circuit).members.length > world.ledger.freeSlots && world.sharing.instances.size === 0;
      if (!hopeless) tryToAdmit(circuit);
    }
    tendFeeds(world);
    for (const id of agenda.unsolved) {
      if (left <= 0) return;
      const moved = solveAgain(world, id);
      if (world.strategy.knows === "coordinates" && moved > nearlyAtRest / 4) agenda.reviews.add(id);
      left -= SOLVE_EFFORT;
    }
    for (const id of agenda.reviews) {
      if (left <= 0 || agenda.unsolved.size > 0) break;
      agenda.reviews.delete(id);
      review(world, id, web.rest);
      spend(id);
    }
    for (const node of agenda.vacated) {
      if (left <= 0 || agenda.unsolved.size + agenda.reviews.size > 0) break;
      agenda.vacated.delete(node);
      for (const id of world.ledger.hasSlot(node) ? waitingFor(world, node) : []) {
        if (!world.ledger.hasSlot(node)) break;
        review(world, id, web.rest);
        spend(id);
      }
    }
    if (agenda.unsolved.size + agenda.reviews.size + agenda.vacated.size > 0) continue;
    if (!agenda.roomAppeared) {
      state.run.firstSettling &&= state.entries.length === 0;
      return;
    }
    agenda.roomAppeared = false;
    // Under Link_max every failed try is a long search, so those wait until the drag is over.
    if (!state.run.drag || !world.ledger.limitsLinks) retryRefused(world);
  }
}

/** Gives rejected circuits, and feeds with no multicast service, another try. */
export function retryRefused(world: World): void {
  const { agenda, sharing, state } = world;
  agenda.retries = new Set([...state.run.rejected].sort((a, b) => a - b));
  // Slots go to circuits first, so the feeds have their turn after them.
  for (const key of sharing.starved) agenda.feeds.add(key);
}

function waitingFor(world: World, node: number): number[] {
  const groups: number[] = [];
  for (const [id, nodes] of world.state.run.waiting) if (nodes.includes(node)) groups.push(id);
  return groups.sort((a, b) => a - b);
}
