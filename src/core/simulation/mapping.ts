import { type Group, isInWeb, makeGroup } from "../circuits/group.ts";
import { Status } from "../circuits/web.ts";
import { Claim } from "../placement/claim.ts";
import { worthwhileMove } from "../placement/migration.ts";
import { relaxation } from "../placement/relaxation.ts";
import { takeAll } from "../placement/strategy.ts";
import { solveRest } from "../springs/springs.ts";
import { decide, taskOf } from "./decide.ts";
import { install, isStranded, rehost, reject, suspend } from "./hosting.ts";
import { tendFeeds } from "./multicast.ts";
import { reusable } from "./reuse.ts";
import { feedBehind, type Instance } from "./sharing.ts";
import type { World } from "./world.ts";

/**
 * A group migrates at most this often between two commands. Usage alone falls with every move, but in a cost
 * space linked operators can chase one another's load.
 */
const PATIENCE = 50;

/** Maps a circuit that is not running, at no migration cost, or rejects it whole. */
export function admit(world: World, circuit: number): boolean {
  // The protocol's nodes place their own circuits.
  if (world.state.protocol.on) return false;
  if (isStranded(world, circuit)) {
    suspend(world, circuit);
    tendFeeds(world);
    return false;
  }
  const reused = reusable(world, circuit);
  const placed = place(world, circuit, reused) || (reused.size > 0 && place(world, circuit, new Map()));
  if (!placed) reject(world, circuit);
  tendFeeds(world);
  return placed;
}

function place(world: World, circuit: number, reused: ReadonlyMap<number, Instance>): boolean {
  const { web } = world;
  const operators = world.operatorsOf(circuit);
  const free = operators.filter((service) => !reused.has(service));
  if (free.length > world.ledger.freeSlots) return false;
  // The strategy must see the springs as they will run: from multicast services and reused operators.
  const springs = world.springsOf(circuit);
  for (const spring of springs) {
    const origin = web.origin[spring];
    web.from[spring] = reused.get(origin)?.services[0] ?? feedBehind(world, spring)?.multicast?.service ?? origin;
  }
  const joinsWeb = springs.some((spring) => web.from[spring] !== web.origin[spring]);
  const group = joinsWeb ? makeGroup(web, free, springs) : world.group(circuit);
  if (joinsWeb) {
    solveRest(web, group, world.state.placement.median);
    world.agenda.unsolved.add(circuit);
  }
  const chosen = free.length === 0 ? [] : decide(world, circuit, group, web.rest).choice?.hosts;
  for (const spring of springs) web.from[spring] = web.origin[spring];
  if (!chosen) return false;
  const hostOf = (service: number): number => {
    const instance = reused.get(service);
    return instance
      ? web.host[instance.services[0]]
      : chosen[group.members.findIndex((member) => member.service === service)];
  };
  return install(world, circuit, operators.map(hostOf));
}

/** Maps a running group again, and migrates it where the gain passes the cost. */
export function review(world: World, id: number, points: Float64Array): void {
  const { web, ledger, state } = world;
  const group = world.group(id);
  const moves = state.run.movesSinceCommand.get(id) ?? 0;
  if (group.members.length === 0 || web.status[group.members[0].service] !== Status.placed || moves >= PATIENCE) return;
  const fits = (hosts: number[]): boolean => {
    const claim = new Claim(ledger, web, group);
    const taken = takeAll(claim, hosts);
    claim.release();
    return taken;
  };
  const moved = rehost(world, group, () => {
    if (moves === 0 && state.run.firstSettling && world.strategy.knows === "probes" && isInWeb(web, group))
      return nearRest(world, group);
    const { task, choice } = decide(world, id, group, points);
    return choice && worthwhileMove(task, choice, state.run.firstSettling ? 0 : state.placement.migrationCost, fits);
  });
  if (!moved) return;
  state.run.movesSinceCommand.set(id, moves + 1);
  // Another of its operators may gain from the move.
  if (group.members.length > 1) world.agenda.reviews.add(id);
  tendFeeds(world);
}

/**
 * A web that is placed one service at a time, each by where its neighbours are, sets in clumps that no single move can
 * leave. Its resting points are a joint answer, so each service first goes to the node nearest its own.
 */
function nearRest(world: World, group: Group): number[] | null {
  const claim = new Claim(world.ledger, world.web, group);
  const choice = relaxation.choose(taskOf(world, group, world.web.rest), claim, {
    space: world.state.embedding,
    index: world.index,
  });
  claim.release();
  world.agenda.reviews.add(world.groupOf(group.members[0].service));
  return choice?.hosts ?? group.members.map(({ service }) => world.web.host[service]);
}
