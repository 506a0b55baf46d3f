import type { Group } from "../circuits/group.ts";
import { Status } from "../circuits/web.ts";
import type { World } from "./world.ts";

/** The hosts of a circuit's operators, in the circuit's order; null unless it is placed. */
export function hostsOf(world: World, circuit: number): number[] | null {
  if (world.statusOf(circuit) !== Status.placed) return null;
  return world.operatorsOf(circuit).map((service) => world.web.host[service]);
}

/** Puts a circuit that is not running on `hosts`. Changes nothing and returns false if they have no room. */
export function install(world: World, circuit: number, hosts: readonly number[]): boolean {
  const { web, ledger, state } = world;
  const operators = world.operatorsOf(circuit);
  const needs = (node: number): number => hosts.filter((host) => host === node).length;
  if (hosts.some((node) => state.run.totals.load[node] + needs(node) > ledger.capacity[node])) return false;
  rememberForEscape(world, circuit);
  for (const [i, service] of operators.entries()) web.host[service] = hosts[i];
  ledger.charge(web, operators, world.springsOf(circuit), 1);
  state.run.rejected.delete(circuit);
  world.setStatus(circuit, Status.placed);
  return true;
}

/** Takes a circuit off its hosts, leaving no load or traffic behind. */
export function withdraw(world: World, circuit: number): void {
  const { web, agenda, state } = world;
  rememberForEscape(world, circuit);
  if (world.statusOf(circuit) === Status.placed) {
    const operators = world.operatorsOf(circuit);
    world.ledger.charge(web, operators, world.springsOf(circuit), -1);
    for (const service of operators) {
      agenda.vacated.add(web.host[service]);
      web.host[service] = -1;
    }
    agenda.roomAppeared = true;
  }
  for (const list of [agenda.reviews, agenda.retries, state.run.rejected, state.run.waiting]) list.delete(circuit);
  world.setStatus(circuit, Status.arriving);
}

export function reject(world: World, circuit: number): void {
  withdraw(world, circuit);
  world.state.run.rejected.add(circuit);
  world.setStatus(circuit, Status.rejected);
}

/** Runs `decide` with the group's own load and traffic out of the way, and moves it to the hosts returned. */
export function rehost(world: World, group: Group, decide: () => number[] | null): boolean {
  const { web, ledger, changes, agenda } = world;
  const services = group.members.map(({ service }) => service);
  ledger.charge(web, services, group.springs, -1);
  const hosts = decide();
  for (const [i, service] of services.entries()) {
    if (!hosts || hosts[i] === web.host[service]) continue;
    rememberForEscape(world, web.circuit[service]);
    agenda.vacated.add(web.host[service]);
    agenda.roomAppeared = true;
    web.host[service] = hosts[i];
    world.state.run.migrations++;
    changes.services.add(service);
    changes.circuits.add(web.circuit[service]);
    changes.totals = true;
  }
  ledger.charge(web, services, group.springs, 1);
  return hosts !== null;
}

function rememberForEscape(world: World, circuit: number): void {
  const before = world.state.run.drag?.hostsBefore;
  if (before && !before.has(circuit)) before.set(circuit, hostsOf(world, circuit));
}
