import type { Group } from "../circuits/group.ts";
import { Claim } from "../placement/claim.ts";
import type { Choice, Task } from "../placement/strategy.ts";
import { operatorsOf } from "../placement/task.ts";
import type { World } from "./world.ts";

/** `evicted` hides the present hosts, which are then no candidates and are owed no migration cost. */
export function taskOf(world: World, group: Group, points: Float64Array, evicted = false): Task {
  const { k, fallback, loadWeight } = world.state.placement;
  const { load } = world.state.run.totals;
  const operators = operatorsOf(world.web, group, points);
  if (evicted) for (const operator of operators) operator.host = -1;
  const crowding =
    loadWeight > 0 && world.strategy.usesSprings
      ? (node: number): number => loadWeight * (load[node] + world.weather.background[node])
      : null;
  return { operators, k, fallback, crowding };
}

/** Asks the strategy, and notes the full nodes that group `id` would have liked. The group must not be in the ledger. */
export function decide(
  world: World,
  id: number,
  group: Group,
  points: Float64Array,
  evicted = false,
): { task: Task; choice: Choice | null } {
  const { run } = world.state;
  const task = taskOf(world, group, points, evicted);
  const claim = new Claim(world.ledger, world.web, group);
  const choice = world.strategy.choose(
    task,
    claim,
    world.knowledge(() => run.measurements++),
  );
  claim.release();
  if (choice && claim.passedOver.length > 0) run.waiting.set(id, claim.passedOver);
  else run.waiting.delete(id);
  return { task, choice };
}
