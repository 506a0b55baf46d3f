import type { Circuit } from "./circuit.ts";

export const Status = { absent: 0, arriving: 1, placed: 2, rejected: 3 } as const;
export type Status = (typeof Status)[keyof typeof Status];

/** Every circuit's services and springs, as one graph in typed arrays. Slots are only ever appended. */
export interface Web {
  serviceCount: number;
  role: Uint8Array;
  status: Uint8Array;
  circuit: Int32Array;
  /** A pinned service's node; an unpinned one's host, or −1. */
  host: Int32Array;
  /** Where the service is now, three numbers each. */
  position: Float64Array;
  /** Where its springs balance. Solved apart from `position`, so that animation cannot change a fresh run. */
  rest: Float64Array;
  springCount: number;
  from: Int32Array;
  to: Int32Array;
  rate: Float64Array;
}

/** Where a circuit's services and springs start in the web; both follow in the circuit's own order. */
export interface Slots {
  readonly firstService: number;
  readonly firstSpring: number;
}

export function emptyWeb(): Web {
  return {
    serviceCount: 0,
    role: new Uint8Array(),
    status: new Uint8Array(),
    circuit: new Int32Array(),
    host: new Int32Array(),
    position: new Float64Array(),
    rest: new Float64Array(),
    springCount: 0,
    from: new Int32Array(),
    to: new Int32Array(),
    rate: new Float64Array(),
  };
}

function grown<T extends Uint8Array | Int32Array | Float64Array>(column: T, length: number): T {
  if (column.length >= length) return column;
  const larger = new (column.constructor as new (length: number) => T)(2 * length);
  larger.set(column);
  return larger;
}

function appendService(web: Web, role: number, circuit: number, host: number): number {
  const service = web.serviceCount++;
  for (const column of ["role", "status"] as const) web[column] = grown(web[column], web.serviceCount);
  for (const column of ["circuit", "host"] as const) web[column] = grown(web[column], web.serviceCount);
  for (const column of ["position", "rest"] as const) web[column] = grown(web[column], 3 * web.serviceCount);
  web.role[service] = role;
  web.circuit[service] = circuit;
  web.host[service] = host;
  return service;
}

function appendSpring(web: Web, from: number, to: number, rate: number): number {
  const spring = web.springCount++;
  for (const column of ["from", "to"] as const) web[column] = grown(web[column], web.springCount);
  web.rate = grown(web.rate, web.springCount);
  web.from[spring] = from;
  web.to[spring] = to;
  web.rate[spring] = rate;
  return spring;
}

export function appendCircuit(web: Web, circuit: Circuit, index: number): Slots {
  const slots = { firstService: web.serviceCount, firstSpring: web.springCount };
  for (const { role, pin } of circuit.services) appendService(web, role, index, pin);
  for (const { from, to, rate } of circuit.links) {
    appendSpring(web, slots.firstService + from, slots.firstService + to, rate);
  }
  return slots;
}
