import { type Group, makeGroup } from "../circuits/group.ts";
import { Status } from "../circuits/web.ts";
import { Claim } from "../placement/claim.ts";
import { worthwhileMove } from "../placement/migration.ts";
import { type Choice, type Operator, takeAll } from "../placement/strategy.ts";
import { operatorsOf } from "../placement/task.ts";
import { install, rehost, reject } from "./hosting.ts";
import type { World } from "./world.ts";

/** Asks the strategy, and notes the full nodes that group `id` would have liked. */
function decide(world: World, id: number, operators: Operator[]): Choice | null {
  const { run, placement } = world.state;
  const claim = new Claim(world.ledger);
  const knowledge = world.knowledge(() => run.measurements++);
  const choice = world.strategy.choose({ operators, k: placement.k }, claim, knowledge);
  claim.release();
  if (choice && claim.passedOver.length > 0) run.waiting.set(id, claim.passedOver);
  else run.waiting.delete(id);
  return choice;
}

/** Maps a circuit that is not running, at no migration cost, or rejects it whole. */
export function admit(world: World, circuit: number): boolean {
  const group = world.group(circuit);
  const hosts = firstHosts(world, circuit, group);
  const hostOf = new Map(group.members.map(({ service }, i) => [service, hosts?.[i] ?? -1]));
  const placed =
    hosts &&
    install(
      world,
      circuit,
      world.operatorsOf(circuit).map((service) => hostOf.get(service) ?? -1),
    );
  if (!placed) reject(world, circuit);
  return Boolean(placed);
}

function firstHosts(world: World, id: number, group: Group): number[] | undefined {
  if (group.members.length === 0) return [];
  if (group.members.length > world.ledger.freeSlots) return undefined;
  return decide(world, id, operatorsOf(world.web, group, world.web.rest))?.hosts;
}

/** Maps a running group again, and migrates it where the gain passes the cost. */
export function review(world: World, id: number, points: Float64Array): void {
  const group = world.group(id);
  if (group.members.length === 0 || world.statusOf(id) !== Status.placed) return;
  const operators = operatorsOf(world.web, group, points);
  const fits = (hosts: number[]): boolean => {
    const claim = new Claim(world.ledger);
    const taken = takeAll(claim, hosts);
    claim.release();
    return taken;
  };
  const moved = rehost(world, group, () => {
    const choice = decide(world, id, operators);
    return choice && worthwhileMove(operators, choice, world.state.placement.migrationCost, fits);
  });
  // Another of its operators may gain from the move.
  if (moved && operators.length > 1) world.agenda.reviews.add(id);
}

/** Brings every node back within its limit at once. The latest arrivals leave. */
export function evict(world: World): void {
  const { web, ledger } = world;
  const staying = new Int32Array(world.network.size);
  const leaving: number[] = [];
  let slots = 0;
  for (const capacity of ledger.capacity) slots += capacity;
  for (const circuit of world.circuits()) {
    if (world.statusOf(circuit) !== Status.placed) continue;
    const operators = world.operatorsOf(circuit);
    if (operators.length > slots) {
      reject(world, circuit);
      continue;
    }
    slots -= operators.length;
    for (const service of operators) {
      if (++staying[web.host[service]] > ledger.capacity[web.host[service]]) leaving.push(service);
    }
  }
  for (const service of leaving) {
    const circuit = web.circuit[service];
    if (world.statusOf(circuit) !== Status.placed) continue;
    const alone = makeGroup(web, [service], world.springsOf(circuit));
    const [operator] = operatorsOf(web, alone, web.rest);
    if (!rehost(world, alone, () => decide(world, circuit, [{ ...operator, host: -1 }])?.hosts ?? null)) {
      reject(world, circuit);
    } else if (world.group(circuit).members.length > 1) world.agenda.reviews.add(circuit);
  }
}
