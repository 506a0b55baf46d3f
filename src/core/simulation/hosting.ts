import type { Group } from "../circuits/group.ts";
import { Status } from "../circuits/web.ts";
import { circuitsOn, twinsOf } from "./sharing.ts";
import { connect, disconnect } from "./wiring.ts";
import type { World } from "./world.ts";

/** The hosts of a circuit's operators, in the circuit's order; null unless it is placed. */
export function hostsOf(world: World, circuit: number): number[] | null {
  if (world.statusOf(circuit) !== Status.placed) return null;
  return world.operatorsOf(circuit).map((service) => world.web.host[service]);
}

/** Puts a circuit that is not running on `hosts`. Leaves it as it was, and returns false, if they have no room. */
export function install(world: World, circuit: number, hosts: readonly number[]): boolean {
  const { web, ledger, state } = world;
  rememberForEscape(world, circuit);
  if (isStranded(world, circuit)) return false;
  const { overflows } = ledger;
  for (const [i, service] of world.operatorsOf(circuit).entries()) web.host[service] = hosts[i];
  connect(world, circuit);
  if (ledger.overflows > overflows) {
    disconnect(world, circuit);
    return false;
  }
  state.run.rejected.delete(circuit);
  state.run.suspended.delete(circuit);
  world.setStatus(circuit, Status.placed);
  return true;
}

/** Takes a circuit off its hosts. Once its feeds are tended, it has left no load or traffic behind. */
export function withdraw(world: World, circuit: number): void {
  const { agenda, state } = world;
  rememberForEscape(world, circuit);
  if (world.statusOf(circuit) === Status.placed) {
    freeze(world, circuit);
    for (const node of disconnect(world, circuit)) agenda.vacated.add(node);
    agenda.roomAppeared = true;
  }
  for (const list of [agenda.reviews, agenda.retries, state.run.rejected, state.run.suspended, state.run.waiting])
    list.delete(circuit);
  world.setStatus(circuit, Status.arriving);
}

export function reject(world: World, circuit: number): void {
  withdraw(world, circuit);
  world.state.run.rejected.add(circuit);
  world.setStatus(circuit, Status.rejected);
}

/** Whether one of its pinned nodes is lost to the coordinator. */
export function isStranded(world: World, circuit: number): boolean {
  const { anyLost, lost } = world.weather;
  return anyLost && world.entry(circuit).circuit.services.some(({ pin }) => lost[pin]);
}

export function suspend(world: World, circuit: number): void {
  withdraw(world, circuit);
  world.state.run.suspended.add(circuit);
  world.setStatus(circuit, Status.suspended);
}

/** Notes where a circuit first settled, just before it leaves there. */
function freeze(world: World, circuit: number): void {
  const { frozen, firstSettling } = world.state.run;
  const hosts = firstSettling || frozen.has(circuit) ? null : hostsOf(world, circuit);
  if (hosts) frozen.set(circuit, hosts);
}

/** Runs `decide` with the group's own load and traffic out of the way, and moves it to the hosts returned. */
export function rehost(world: World, group: Group, decide: () => number[] | null): boolean {
  const { web, ledger } = world;
  const services = group.members.map(({ service }) => service);
  ledger.charge(web, services, group.springs, -1);
  const hosts = decide();
  const moving = group.members.filter(({ service }, i) => hosts && hosts[i] !== web.host[service]);
  for (const { service, tethers } of moving) {
    migrate(world, service, hosts?.[services.indexOf(service)] ?? -1);
    for (const { neighbour } of tethers)
      if (world.isUnpinned(neighbour)) world.agenda.reviews.add(world.groupOf(neighbour));
  }
  ledger.charge(web, services, group.springs, 1);
  for (const { service } of moving) mergeWithTwin(world, service);
  return hosts !== null;
}

function migrate(world: World, service: number, node: number): void {
  const { web, changes, agenda, sharing } = world;
  const { run } = world.state;
  for (const circuit of circuitsOn(world, service)) {
    rememberForEscape(world, circuit);
    freeze(world, circuit);
    changes.circuits.add(circuit);
  }
  const key = sharing.feedOf.get(service)?.key;
  if (key && run.drag && !run.drag.multicastBefore.has(key)) run.drag.multicastBefore.set(key, web.host[service]);
  agenda.vacated.add(web.host[service]);
  agenda.roomAppeared = changes.totals = true;
  if (!run.firstSettling) run.migrations++;
  for (const twin of twinsOf(world, service)) {
    web.host[twin] = node;
    changes.services.add(twin);
  }
}

/** An operator that lands beside its twin joins it. So hosts alone decide what is shared, and a saved scene reopens the same. */
function mergeWithTwin(world: World, service: number): void {
  const { web, sharing } = world;
  const own = sharing.instanceOf.get(service);
  const beside =
    own &&
    sharing.instances.get(own.key)?.some((other) => other !== own && web.host[other.services[0]] === web.host[service]);
  if (!beside) return;
  const seats = circuitsOn(world, service).map((circuit) => ({ circuit, hosts: hostsOf(world, circuit) ?? [] }));
  for (const { circuit } of seats) withdraw(world, circuit);
  for (const { circuit, hosts } of seats) if (!install(world, circuit, hosts)) reject(world, circuit);
}

function rememberForEscape(world: World, circuit: number): void {
  const before = world.state.run.drag?.hostsBefore;
  if (before && !before.has(circuit)) before.set(circuit, hostsOf(world, circuit));
}
