import { Role } from "../circuits/circuit.ts";
import { isRestless } from "../network/conditions.ts";
import { DEFAULT_PLACEMENT } from "../scenario.ts";
import { measureOnce } from "../space/vivaldi.ts";
import { distanceFromRest, jumpToRest, stepSprings } from "../springs/springs.ts";
import { workThroughAgenda } from "./agenda.ts";
import { embedFurther } from "./groundwork.ts";
import { review } from "./mapping.ts";
import { loosen } from "./resting.ts";
import { shownTree } from "./trees.ts";
import type { World } from "./world.ts";

/** Operators mapped in one animated step. Counted, not timed, so that a replay is identical. */
const MAPPINGS_PER_STEP = 64;
const STEPS_BETWEEN_REVIEWS = 4;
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
