import { REST_MS, solveRest } from "../springs/springs.ts";
import { twinsOf } from "./sharing.ts";
import type { World } from "./world.ts";

/** A web usually balances in a few dozen passes, but one with rates a million apart would creep for ever. */
const MOST_SOLVES = 200;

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

export function solveAgain(world: World, id: number): number {
  const { solvesSinceCommand } = world.state.run;
  world.agenda.unsolved.delete(id);
  solvesSinceCommand.set(id, 1 + (solvesSinceCommand.get(id) ?? 0));
  return loosen(world, id);
}

/** Finds every resting point of a shared web, and maps nothing. */
export function balanceWeb(world: World): void {
  for (const id of world.agenda.unsolved) solveAgain(world, id);
}
