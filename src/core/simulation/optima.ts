import type { Circuit } from "../circuits/circuit.ts";
import { type Optimum, optimumOf } from "../metrics/optimum.ts";
import type { Weather } from "../network/conditions.ts";
import type { Network } from "../network/network.ts";
import type { World } from "./world.ts";

/** Optima outlive worlds, so that a restart or another strategy on the same circuits reuses them. */
const optima = new WeakMap<Network | Weather, WeakMap<Circuit, Optimum>>();

function optimaOn(where: Network | Weather): WeakMap<Circuit, Optimum> {
  const known = optima.get(where) ?? new WeakMap();
  optima.set(where, known);
  return known;
}

export function homeOf({ services }: Circuit): number {
  return services.find(({ pin }) => pin >= 0)?.pin ?? 0;
}

export function canRun(circuit: Circuit, weather: Weather): boolean {
  const home = homeOf(circuit);
  return circuit.services.every(({ pin }) => pin < 0 || weather.reaches(home, pin));
}

/** On the network as it is now, and on nodes that are up and that the circuit can reach. */
export function presentOptimum(circuit: Circuit, world: World): Optimum {
  const { network, weather } = world;
  if (!optimaOn(network).has(circuit)) optimaOn(network).set(circuit, optimumOf(circuit, network));
  const optimum = knownOptimum(circuit, world) ?? optimumOf(circuit, network, barredTo(circuit, weather));
  if (weather.anyLost) optimaOn(weather).set(circuit, optimum);
  return optimum;
}

/** The same, if it has been worked out. */
export function knownOptimum(circuit: Circuit, { network, weather }: World): Optimum | undefined {
  const free = optimaOn(network).get(circuit);
  if (!free || !weather.anyLost) return free;
  const home = homeOf(circuit);
  // A circuit that cannot run has no optimum of the moment, and keeps its usual one.
  return !canRun(circuit, weather) || free.hosts.every((node) => weather.reaches(home, node))
    ? free
    : optimaOn(weather).get(circuit);
}

function barredTo(circuit: Circuit, weather: Weather): Uint8Array {
  const home = homeOf(circuit);
  return weather.failed.map((_, node) => Number(!weather.reaches(home, node)));
}
