import type { CircuitSpec, Workload } from "../circuits/circuit-spec.ts";
import { joinProducers, servicesOfEach } from "../circuits/workload.ts";
import { InputError } from "../input-error.ts";
import { LIMITS } from "../parameters.ts";
import { addCircuit } from "./edits.ts";
import type { World } from "./world.ts";

/* The three ways that new circuits arrive: generated, listed, or built by hand. */

export function generate(world: World, { count, ...recipe }: Workload): void {
  const { state, base: network } = world;
  const ids = newIds(world, count);
  checkServices(world, count * servicesOfEach(recipe));
  for (const id of ids) {
    const draw = { ...recipe, index: state.drawn++ };
    addCircuit(world, world.groundwork.drawn(id, draw, network, state.seed), draw);
  }
}

export function addListed(world: World, specs: readonly CircuitSpec[]): void {
  const taken = idsWithRoomFor(world, specs.length);
  checkServices(
    world,
    specs.reduce((sum, { services, draw }) => sum + (services.length || (draw ? servicesOfEach(draw) : 0)), 0),
  );
  const { state, base: network } = world;
  // All are checked before any is added. One with no services is drawn next in this scene's own sequence.
  const listed = specs.map((spec) =>
    spec.draw && spec.services.length === 0 ? null : world.groundwork.listed(spec, network),
  );
  for (const [i, spec] of specs.entries()) {
    let { id } = spec;
    for (let copy = 2; taken.has(id); copy++) id = `${spec.id} (${copy})`;
    taken.add(id);
    const circuit = listed[i];
    if (circuit) addCircuit(world, { ...circuit, id }, null);
    else if (spec.draw) {
      const draw = { ...spec.draw, index: state.drawn++ };
      addCircuit(world, world.groundwork.drawn(id, draw, network, state.seed), draw);
    }
  }
}

export function addJoin(world: World, producers: readonly number[], consumer: number): void {
  const most = LIMITS.servicesPerCircuit - 2;
  if (producers.length === 0 || producers.length > most) {
    throw new InputError(`A circuit needs from 1 to ${most} producers, not ${producers.length}.`);
  }
  for (const node of [...producers, consumer]) {
    if (!world.hasNode(node)) throw new InputError(`The network has no node ${node}.`);
  }
  const [id] = newIds(world, 1);
  addCircuit(world, joinProducers(id, { shape: "simple" }, producers, consumer, world.network.names), null);
}

/** A scene past the limit could be saved, but not opened again. */
function checkServices({ state }: World, added: number): void {
  const total = state.entries.reduce((sum, entry) => sum + (entry?.circuit.services.length ?? 0), added);
  if (total > LIMITS.services)
    throw new InputError(`That would make ${total} services; the limit is ${LIMITS.services}.`);
}

function idsWithRoomFor(world: World, count: number): Set<string> {
  const { entries } = world.state;
  const taken = new Set(entries.flatMap((entry) => (entry ? [entry.circuit.id] : [])));
  if (taken.size + count > LIMITS.circuits) {
    throw new InputError(`That would make ${taken.size + count} circuits; the limit is ${LIMITS.circuits}.`);
  }
  return taken;
}

function newIds(world: World, count: number): string[] {
  const { entries } = world.state;
  const taken = idsWithRoomFor(world, count);
  const ids: string[] = [];
  for (let number = entries.length + 1; ids.length < count; number++)
    if (!taken.has(`q${number}`)) ids.push(`q${number}`);
  return ids;
}
