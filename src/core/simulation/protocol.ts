import { Status } from "../circuits/web.ts";
import { InputError } from "../input-error.ts";
import { Overlay } from "../overlay/overlay.ts";
import { foundOverlay } from "../overlay/overlay-state.ts";
import { type ProtocolSettings, protocolObstacle } from "../overlay/settings.ts";
import { pointAt } from "../space/space.ts";
import { followCoordinates, reconsiderAll, setConditions } from "./disturbances.ts";
import { STEPS_PER_SECOND } from "./engine.ts";
import { hostsOf, withdraw } from "./hosting.ts";
import { emptyAgenda } from "./state.ts";
import { connect } from "./wiring.ts";
import type { World } from "./world.ts";

/* While the protocol runs, the overlay is the truth, and the web is kept as its mirror for metrics and views. */

/** Every node talks to any other, so a graph's routes must all fit in its cache. */
const MOST_GRAPH_NODES = 4000;
/** New coordinates are shown at most this often, since each showing lays the whole scene out again. */
const STEPS_BETWEEN_SPACES = 60;

function checkProtocol({ state, network }: World, protocol: ProtocolSettings): void {
  const obstacle = protocol.on && protocolObstacle(state.placement);
  if (obstacle) throw new InputError(obstacle);
  if (protocol.on && state.network.kind === "graph" && network.size > MOST_GRAPH_NODES)
    throw new InputError(
      `The protocol runs on graphs of up to ${MOST_GRAPH_NODES} nodes, and this has ${network.size}.`,
    );
}

/** Either way across the switch, running circuits keep their hosts. */
export function setProtocol(world: World, changes: Partial<ProtocolSettings>): void {
  const { state } = world;
  const before = state.protocol;
  checkProtocol(world, { ...before, ...changes });
  state.protocol = { ...before, ...changes };
  if (before.on === state.protocol.on) return;
  state.run.overlay = null;
  state.run.held = -1;
  world.limitsChanged();
  if (state.protocol.on) return;
  const waiting = world.circuits().filter((circuit) => world.statusOf(circuit) !== Status.placed);
  for (const circuit of waiting) withdraw(world, circuit);
  world.agenda.arrivals = new Set(waiting);
  setConditions(world, {});
  if (world.embedded) reconsiderAll(world);
}

/** The running overlay. It is founded on first use, from the coordinates and hosts as they are. */
export function overlayOf(world: World): Overlay {
  const { state } = world;
  const { run } = state;
  if (run.overlay && world.overlay?.state === run.overlay) return world.overlay;
  const founding = !run.overlay;
  run.overlay ??= foundOverlay(state.embedding, world.base, state.seed);
  world.overlay = new Overlay(run.overlay, world.surroundings);
  if (!founding) return world.overlay;
  world.overlay.start();
  run.firstSettling = false;
  run.mirrored = { revision: -1, republished: 0, step: 0 };
  state.told = [];
  tellCircuits(world, world.overlay, true);
  return world.overlay;
}

/** Passes on whatever a command changed. */
export function tellOverlay(world: World): void {
  const overlay = overlayOf(world);
  overlay.surround(world.surroundings);
  tellCircuits(world, overlay, false);
  mirror(world, overlay);
}

export function stepOverlay(world: World): void {
  const overlay = overlayOf(world);
  overlay.runUntil(Math.floor((1e6 * ++world.state.run.mirrored.step) / STEPS_PER_SECOND));
  mirror(world, overlay);
}

/** Has an operator's host look up the nodes near its point, to be watched. */
export function lookUpFor(world: World, service: number): void {
  const { web } = world;
  if (!world.state.protocol.on || !world.embedded || !world.isUnpinned(service) || !(web.host[service] >= 0)) return;
  overlayOf(world).lookUp(web.host[service], pointAt(web.position, service), web.circuit[service]);
}

function tellCircuits(world: World, overlay: Overlay, running: boolean): void {
  const { entries, told, revision, run } = world.state;
  if (run.mirrored.revision === revision) return;
  run.mirrored.revision = revision;
  for (const [index, entry] of entries.entries()) {
    const circuit = entry?.circuit ?? null;
    if (circuit === (told[index] ?? null)) continue;
    told[index] = circuit;
    const hosts = circuit && running ? hostsOf(world, index) : null;
    const points = hosts ? world.operatorsOf(index).map((service) => pointAt(world.web.position, service)) : [];
    overlay.setCircuit(index, circuit, hosts && { hosts, points });
  }
}

function mirror(world: World, overlay: Overlay): void {
  const { web, state, changes } = world;
  const { run } = state;
  const { tally, peers } = overlay.state;
  if (tally.republished !== run.mirrored.republished && run.mirrored.step % STEPS_BETWEEN_SPACES === 0) {
    run.mirrored.republished = tally.republished;
    const coordinates = Float64Array.from(peers.flatMap(({ coordinates }) => coordinates.published.point));
    const heights = Float64Array.from(peers, ({ coordinates }) => coordinates.published.height);
    state.embedding = { ...state.embedding, coordinates, heights };
    followCoordinates(world);
  }
  for (const index of tally.changed) {
    const entry = state.entries[index];
    if (!entry) continue;
    const seat = overlay.seatOf(index, entry.circuit);
    const operators = world.operatorsOf(index);
    const placed = seat.state === "placed";
    const moved = placed && operators.some((service, i) => web.host[service] !== seat.hosts[i]);
    if (moved || world.statusOf(index) !== Status[seat.state]) {
      withdraw(world, index);
      for (const [i, service] of placed ? operators.entries() : []) web.host[service] = seat.hosts[i];
      if (placed) connect(world, index);
      if (seat.state === "rejected" || seat.state === "suspended") run[seat.state].add(index);
      world.setStatus(index, Status[seat.state]);
    }
    for (const [i, point] of seat.points.entries()) {
      if (!point || point.every((value, axis) => value === web.position[3 * operators[i] + axis])) continue;
      for (const points of [web.position, web.rest]) points.set(point, 3 * operators[i]);
      changes.services.add(operators[i]);
      changes.circuits.add(index);
    }
  }
  tally.changed.clear();
  run.migrations += tally.migrations;
  run.measurements += tally.measurements;
  tally.migrations = tally.measurements = 0;
  run.agenda = emptyAgenda();
}
