import { type Circuit, withPin } from "../circuits/circuit.ts";
import { appendCircuit, Status } from "../circuits/web.ts";
import type { Draw } from "../circuits/workload.ts";
import { hostsOf, install, reject, withdraw } from "./hosting.ts";
import { admit } from "./mapping.ts";
import { loosen, standOn, startAtConsumer } from "./stepping.ts";
import type { World } from "./world.ts";

export function addCircuit(world: World, circuit: Circuit, draw: Draw | null): void {
  const { entries } = world.state;
  const index = entries.length;
  entries.push({ circuit, draw, ...appendCircuit(world.web, circuit, index) });
  world.setStatus(index, Status.arriving);
  startAtConsumer(world, index);
  world.agenda.arrivals.add(index);
  world.changes.wiring = true;
}

export function deleteCircuit(world: World, circuit: number): void {
  const { awake, following, arrivals } = world.agenda;
  withdraw(world, circuit);
  world.setStatus(circuit, Status.absent);
  for (const list of [awake, following, arrivals]) list.delete(circuit);
  world.state.entries[circuit] = null;
}

/** Gives running circuits new pins or rates. Each stays on its hosts while they have room for it. */
export function editCircuits(world: World, edited: ReadonlyMap<number, Circuit>): void {
  const before = [...edited.keys()].map((circuit) => ({ circuit, hosts: hostsOf(world, circuit) }));
  for (const [circuit, changed] of edited) {
    withdraw(world, circuit);
    rewrite(world, circuit, changed);
  }
  for (const { circuit, hosts } of before) {
    if (world.agenda.arrivals.has(circuit)) continue;
    if (hosts && install(world, circuit, hosts)) world.agenda.following.add(circuit);
    else admit(world, circuit);
  }
}

function rewrite(world: World, index: number, circuit: Circuit): void {
  const { web } = world;
  const entry = world.entry(index);
  world.state.entries[index] = { ...entry, circuit, draw: null };
  for (const [i, { pin }] of circuit.services.entries()) {
    if (pin < 0) continue;
    web.host[entry.firstService + i] = pin;
    standOn(world, entry.firstService + i, pin);
  }
  for (const [i, { rate }] of circuit.links.entries()) {
    world.changes.wiring ||= web.rate[entry.firstSpring + i] !== rate;
    web.rate[entry.firstSpring + i] = rate;
  }
  if (world.embedded) loosen(world, index);
}

/** Puts circuits back exactly as they stood. Null hosts stand for a circuit that was not placed. */
export function restoreCircuits(
  world: World,
  edited: ReadonlyMap<number, Circuit>,
  hostsBefore: ReadonlyMap<number, number[] | null>,
): void {
  const circuits = [...hostsBefore.keys()].filter((circuit) => world.state.entries[circuit]).sort((a, b) => a - b);
  for (const circuit of circuits) withdraw(world, circuit);
  for (const [circuit, changed] of edited) rewrite(world, circuit, changed);
  for (const circuit of circuits) {
    const hosts = hostsBefore.get(circuit);
    world.agenda.following.delete(circuit);
    if (!world.agenda.arrivals.has(circuit) && !(hosts && install(world, circuit, hosts))) reject(world, circuit);
  }
  world.agenda.roomAppeared = true;
}

/** The circuits of the given pinned services, with those services on `node`. */
export function repinned(world: World, services: readonly number[], node: number): Map<number, Circuit> {
  const edited = new Map<number, Circuit>();
  for (const service of services) {
    const index = world.web.circuit[service];
    const entry = world.state.entries[index];
    if (entry) edited.set(index, withPin(edited.get(index) ?? entry.circuit, service - entry.firstService, node));
  }
  return edited;
}
