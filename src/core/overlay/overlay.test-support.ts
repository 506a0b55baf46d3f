import { CALM, type Conditions, Weather } from "../network/conditions.ts";
import type { Network } from "../network/network.ts";
import { DEFAULT_PLACEMENT } from "../scenario.ts";
import type { Embedding } from "../space/vivaldi.ts";
import { Overlay } from "./overlay.ts";
import { foundOverlay, type Surroundings } from "./overlay-state.ts";
import { DEFAULT_PROTOCOL } from "./settings.ts";

export interface Bench {
  overlay: Overlay;
  run(seconds: number): void;
  change(changes: Partial<Surroundings>, conditions?: Partial<Conditions>): void;
}

/** An overlay with no simulation around it, and no limit on any node. */
export function overlayOn(network: Network, embedding: Embedding, { seed = 1, loss = 0 } = {}): Bench {
  let surroundings: Surroundings = {
    network,
    weather: new Weather(CALM, network),
    capacity: new Float64Array(network.size).fill(Number.POSITIVE_INFINITY),
    placement: DEFAULT_PLACEMENT,
    protocol: { ...DEFAULT_PROTOCOL, on: true, loss },
  };
  const overlay = new Overlay(foundOverlay(embedding, network, seed), surroundings);
  overlay.start();
  return {
    overlay,
    run: (seconds) => overlay.runUntil(overlay.state.now + Math.round(1e6 * seconds)),
    change(changes, conditions) {
      const weather = conditions ? new Weather({ ...CALM, ...conditions }, network) : surroundings.weather;
      surroundings = { ...surroundings, weather, ...changes };
      overlay.surround(surroundings);
    },
  };
}
