import type { PlacementSettings } from "../core/scenario.ts";
import type { Cue } from "../core/simulation/cues.ts";

/**
 * Where each city lies, in ms east and north. Vivaldi is never told this. A space is turned so that later nodes lie to
 * the right and below, so this order gives the familiar map.
 */
const CITIES: Record<string, [east: number, north: number]> = {
  Seattle: [1, 35],
  "Salt Lake City": [18, 23],
  "San Francisco": [3, 21],
  Minneapolis: [40, 29],
  Denver: [27, 20],
  "Las Vegas": [13, 17],
  "Los Angeles": [8, 12],
  Chicago: [48, 24],
  Boston: [69, 28],
  "Kansas City": [39, 19],
  Phoenix: [18, 10],
  Washington: [63, 20],
  Dallas: [36, 10],
  Atlanta: [54, 12],
  Houston: [40, 4],
  Miami: [63, 2],
};

/** Latency is distance on that map, plus each end's access delay: its own, or else the `usual` one. */
export function cities(usual = 0, access: Record<string, number> = {}): object {
  const places = Object.entries(CITIES);
  const latencyMs = places.map(([a, [ax, ay]]) =>
    places.map(([b, [bx, by]]) => {
      const distance = Math.sqrt((ax - bx) * (ax - bx) + (ay - by) * (ay - by));
      return a === b ? 0 : Math.round(10 * (distance + (access[a] ?? usual) + (access[b] ?? usual))) / 10;
    }),
  );
  return { kind: "matrix", names: Object.keys(CITIES), latencyMs };
}

/** Producers at 2 KB/s into one operator, which sends 1 KB/s on. */
export function circuit(
  id: string,
  producers: string[],
  operator: string,
  consumer: string,
  operation?: string,
): object {
  const sensors = producers.map((_, i) => `sensor ${i + 1}`);
  return {
    id,
    services: [
      ...producers.map((pin, i) => ({ id: sensors[i], pin })),
      { id: operator, ...(operation && { operation }) },
      { id: "screen", pin: consumer },
    ],
    links: [...sensors.map((from) => ({ from, to: operator, rate: 2 })), { from: operator, to: "screen", rate: 1 }],
  };
}

export const PLANE = { dimensions: 2, height: false } as const;
export const PLANE_AND_HEIGHT = { dimensions: 2, height: true } as const;

export function onCities(circuits: object[], placement: object, view: object = {}): object {
  return {
    network: cities(),
    circuits,
    placement,
    space: PLANE,
    view: { title: "US cities (made-up latencies)", panes: "space", flat: true, ...view },
  };
}

/** 300 nodes: 12 transit routers, each with 3 stubs of 8. */
export function onInternet(count: number, placement: object, view: object = {}): object {
  return {
    network: { kind: "transit-stub", transitDomains: 3, routersPerDomain: 4, nodesPerStub: 8, diameterMs: 300 },
    ...(count > 0 && { workload: { shape: "simple", count } }),
    placement,
    space: PLANE_AND_HEIGHT,
    view: { panes: "space", ...view },
  };
}

export const SETTLE: Cue = { do: "settle" };

export function set(placement: Partial<PlacementSettings>): Cue {
  return { do: "set", placement };
}
