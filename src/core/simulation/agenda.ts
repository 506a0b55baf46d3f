import { distanceFromRest } from "../springs/springs.ts";
import { admit, review } from "./mapping.ts";
import { tendFeeds } from "./multicast.ts";
import { solveAgain } from "./resting.ts";
import type { World } from "./world.ts";

/** A newcomer is mapped once it is this share of the diameter from rest, where the eye sees it stop. */
const NEARLY_AT_REST = 0.002;
/** Solving a resting point costs about this much of a mapping, and a failed search for room about this many. */
const SOLVE_EFFORT = 1 / 16;
const REFUSAL_EFFORT = 8;

/** `budget` counts operators mapped. */
export function workThroughAgenda(world: World, budget: number): void {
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
