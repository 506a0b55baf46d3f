import type { PlacementSettings } from "../core/scenario.ts";
import type { Cue } from "../core/simulation/cues.ts";

/** Where each city lies on a map of the United States, in ms east and north. Vivaldi is never told this. */
const CITIES: Record<string, [east: number, north: number]> = {
  "Los Angeles": [5, 13],
  Phoenix: [14, 10],
  "San Francisco": [0, 21],
  Houston: [38, 1],
  "Las Vegas": [10, 16],
  Dallas: [36, 7],
  Seattle: [5, 38],
  Miami: [63, -3],
  "Salt Lake City": [16, 23],
  Denver: [25, 20],
  Atlanta: [54, 10],
  "Kansas City": [39, 18],
  Minneapolis: [40, 29],
  Chicago: [48, 24],
  Washington: [63, 21],
  Boston: [69, 29],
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

/** Producers at 2 KB/s into one operator, which sends 1 KB/s on. Pinned services are named after their cities. */
export function circuit(
  id: string,
  producers: string[],
  operator: string,
  consumer: string,
  operation?: string,
): object {
  return {
    id,
    services: [
      ...producers.map((pin) => ({ id: pin, pin })),
      { id: operator, ...(operation && { operation }) },
      { id: consumer, pin: consumer },
    ],
    links: [...producers.map((from) => ({ from, to: operator, rate: 2 })), { from: operator, to: consumer, rate: 1 }],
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
