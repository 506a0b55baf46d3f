import type { Web } from "../circuits/web.ts";
import type { Network } from "../network/network.ts";
import type { PlacementSettings } from "../scenario.ts";
import { Gauge } from "./gauge.ts";

/** Traffic is kept in whole millionths of a KB/s, so that taking a flow away leaves exactly nothing. */
export const TRAFFIC_UNITS = 1e6;

export interface Totals {
  /** Unpinned services on each node. */
  load: Int32Array;
  /** On each physical link, both directions together, in `TRAFFIC_UNITS`. */
  traffic: Float64Array;
}

export function emptyTotals({ size, topology }: Network): Totals {
  return { load: new Int32Array(size), traffic: new Float64Array(topology?.linkCount ?? 0) };
}

/** Keeps the running totals, and knows the limits on them. */
export class Ledger {
  readonly capacity: Float64Array;
  readonly loads: Gauge;
  readonly traffic: Gauge;
  /** Counts every time that an addition took a node or a link past its limit. */
  overflows = 0;
  readonly limitsLinks: boolean;
  private readonly linkMax: number;
  private readonly totals: Totals;
  private readonly network: Network;
  private readonly route: Int32Array;
  private unlimitedNodes = 0;
  private limitedSlots = 0;

  /** `taken` gives the slots of a node that are not to be had: Infinity if it is out of use. */
  constructor(
    totals: Totals,
    network: Network,
    { loadMax, linkMax, capacity }: PlacementSettings,
    taken?: (node: number) => number,
  ) {
    this.totals = totals;
    this.network = network;
    this.loads = new Gauge(totals.load);
    this.traffic = new Gauge(totals.traffic);
    this.route = new Int32Array(network.size);
    this.capacity = new Float64Array(network.size).fill(loadMax ?? Number.POSITIVE_INFINITY);
    this.limitsLinks = linkMax !== null && network.topology !== null;
    this.linkMax = Math.round((linkMax ?? Number.POSITIVE_INFINITY) * TRAFFIC_UNITS);
    const own = new Map(Object.entries(capacity));
    for (let node = 0; node < network.size; node++) {
      if (own.size > 0) this.capacity[node] = own.get(network.names[node]) ?? this.capacity[node];
      const slots = taken?.(node) ?? 0;
      this.capacity[node] = slots >= this.capacity[node] ? 0 : this.capacity[node] - slots;
      if (this.capacity[node] === Number.POSITIVE_INFINITY) this.unlimitedNodes++;
      else this.limitedSlots += this.capacity[node] - totals.load[node];
    }
  }

  /** Lets a full network refuse a circuit without a search. */
  get freeSlots(): number {
    return this.unlimitedNodes > 0 ? Number.POSITIVE_INFINITY : this.limitedSlots;
  }

  hasSlot(node: number): boolean {
    return this.totals.load[node] < this.capacity[node];
  }

  addLoad(node: number, services: number): void {
    this.totals.load[node] += services;
    this.loads.changed(node);
    this.limitedSlots -= services;
    if (services > 0 && this.totals.load[node] > this.capacity[node]) this.overflows++;
  }

  addTraffic(from: number, to: number, rate: number, sign: 1 | -1): void {
    const hops = this.network.topology?.route(from, to, this.route) ?? 0;
    const units = sign * Math.round(rate * TRAFFIC_UNITS);
    const { traffic } = this.totals;
    for (let hop = 0; hop < hops; hop++) {
      const link = this.route[hop];
      traffic[link] += units;
      this.traffic.changed(link);
      if (units > 0 && traffic[link] > this.linkMax) this.overflows++;
    }
  }

  clearTraffic(): void {
    this.totals.traffic.fill(0);
    for (const link of this.totals.traffic.keys()) this.traffic.changed(link);
  }

  linksOverflow(): boolean {
    return this.limitsLinks && this.totals.traffic.some((units) => units > this.linkMax);
  }

  routeOverflows(from: number, to: number): boolean {
    const hops = this.network.topology?.route(from, to, this.route) ?? 0;
    return this.route.subarray(0, hops).some((link) => this.totals.traffic[link] > this.linkMax);
  }

  /** Enters the services and springs at their present hosts, or with −1 takes them out. */
  charge(web: Web, services: readonly number[], springs: readonly number[], sign: 1 | -1): void {
    for (const service of services) this.addLoad(web.host[service], sign);
    for (const spring of springs) {
      this.addTraffic(web.host[web.from[spring]], web.host[web.to[spring]], web.rate[spring], sign);
    }
  }
}
