import { Role } from "../circuits/circuit.ts";
import { Status } from "../circuits/web.ts";
import { editCircuits, repinned, reseat } from "./edits.ts";
import { moveMulticast } from "./multicast.ts";
import { range, type World } from "./world.ts";

/** Every use of the same producer: the same stream on the same node. Any other service is alone. */
export function usesOf(world: World, service: number): number[] {
  const { role, host, status, serviceCount } = world.web;
  if (role[service] !== Role.producer) return [service];
  const { stream } = world.serviceAt(service);
  return range(0, serviceCount).filter(
    (other) =>
      host[other] === host[service] &&
      role[other] === Role.producer &&
      status[other] !== Status.absent &&
      world.serviceAt(other).stream === stream,
  );
}

export function grab(world: World, service: number, alone: boolean): void {
  const { web, state, agenda } = world;
  if (!web.status[service] || world.isUnpinned(service)) return;
  const services = usesOf(world, service).filter((other) => !alone || web.circuit[other] === web.circuit[service]);
  const whole =
    state.placement.share && world.embedded && !state.run.drag
      ? { run: structuredClone(state.run), entries: [...state.entries] }
      : null;
  state.run.drag = {
    whole,
    services,
    origin: web.host[service],
    hostsBefore: new Map(),
    drawsBefore: new Map(services.map((use) => [web.circuit[use], world.entry(web.circuit[use]).draw])),
    waitingBefore: new Map(state.run.waiting),
    multicastBefore: new Map(),
    migrationsBefore: state.run.migrations,
    outdated: new Set([...agenda.following, ...agenda.reviews]),
  };
}

export function dragTo(world: World, node: number): void {
  const { drag } = world.state.run;
  if (!drag || !world.hasNode(node) || node === world.web.host[drag.services[0]]) return;
  editCircuits(world, repinned(world, drag.services, node));
}

export function drop(world: World): void {
  world.agenda.roomAppeared ||= world.state.run.drag !== null && world.ledger.limitsLinks;
  world.state.run.drag = null;
}

/** Undoes the drag and every migration that it caused. */
export function cancelDrag(world: World): void {
  const { run, entries } = world.state;
  const { drag, agenda } = run;
  drop(world);
  if (!drag || drag.hostsBefore.size === 0) return;
  const moved = drag.services.filter((service) => drag.hostsBefore.has(world.web.circuit[service]));
  for (const circuit of reseat(world, repinned(world, moved, drag.origin), drag.hostsBefore)) {
    agenda.following.delete(circuit);
    const waitedFor = drag.waitingBefore.get(circuit);
    if (waitedFor) run.waiting.set(circuit, waitedFor);
    if (drag.outdated.has(circuit)) agenda.reviews.add(circuit);
  }
  for (const [circuit, draw] of drag.drawsBefore) {
    if (entries[circuit]) entries[circuit] = { ...entries[circuit], draw };
  }
  for (const [key, node] of drag.multicastBefore) moveMulticast(world, key, node);
  if (world.sharing.feeds.size + world.sharing.instances.size > 0) agenda.reviews = new Set(drag.outdated);
  run.migrations = drag.migrationsBefore;
}
