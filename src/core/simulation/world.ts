import { Role } from "../circuits/circuit.ts";
import { type Group, makeGroup } from "../circuits/group.ts";
import type { Status, Web } from "../circuits/web.ts";
import type { Network } from "../network/network.ts";
import { Ledger } from "../placement/ledger.ts";
import { STRATEGIES } from "../placement/strategies.ts";
import type { Knowledge, Strategy } from "../placement/strategy.ts";
import { NodeIndex } from "../space/node-index.ts";
import { ROUNDS } from "../space/vivaldi.ts";
import type { Agenda, Entry, State } from "./state.ts";

/** What has changed since a reader last looked, so that a drag costs only what it touches. */
export interface Changes {
  space: boolean;
  wiring: boolean;
  totals: boolean;
  services: Set<number>;
  /** Circuits whose metrics are out of date. */
  circuits: Set<number>;
}

/** The state, with what can be derived from it. Restoring a snapshot makes a new one. */
export class World {
  readonly state: State;
  readonly network: Network;
  readonly changes: Changes;
  ledger: Ledger;
  private readonly groups = new Map<number, Group>();
  private index: NodeIndex | null = null;

  constructor(state: State, network: Network) {
    this.state = state;
    this.network = network;
    this.ledger = new Ledger(state.run.totals, network, state.placement);
    this.changes = {
      space: true,
      wiring: true,
      totals: true,
      services: new Set(range(0, state.run.web.serviceCount)),
      circuits: new Set(state.entries.keys()),
    };
  }

  get web(): Web {
    return this.state.run.web;
  }

  get agenda(): Agenda {
    return this.state.run.agenda;
  }

  get strategy(): Strategy {
    return STRATEGIES[this.state.placement.strategy];
  }

  get embedded(): boolean {
    return this.state.embedding.round >= ROUNDS;
  }

  hasNode(node: number): boolean {
    return Number.isInteger(node) && node >= 0 && node < this.network.size;
  }

  /** The numbers of the circuits that have not been deleted. */
  circuits(): number[] {
    return range(0, this.state.entries.length).filter((circuit) => this.state.entries[circuit]);
  }

  entry(circuit: number): Entry {
    const entry = this.state.entries[circuit];
    if (!entry) throw new RangeError(`There is no circuit ${circuit}`);
    return entry;
  }

  servicesOf(circuit: number): number[] {
    const entry = this.entry(circuit);
    return range(entry.firstService, entry.circuit.services.length);
  }

  operatorsOf(circuit: number): number[] {
    return this.servicesOf(circuit).filter((service) => this.web.role[service] === Role.operator);
  }

  springsOf(circuit: number): number[] {
    const entry = this.entry(circuit);
    return range(entry.firstSpring, entry.circuit.links.length);
  }

  statusOf(circuit: number): Status {
    return this.web.status[this.entry(circuit).firstService] as Status;
  }

  setStatus(circuit: number, status: Status): void {
    for (const service of this.servicesOf(circuit)) {
      this.web.status[service] = status;
      this.changes.services.add(service);
    }
    this.changes.circuits.add(circuit);
    this.changes.totals = true;
  }

  /** A circuit's operators form the group with the circuit's number. */
  group(id: number): Group {
    const group = this.groups.get(id) ?? makeGroup(this.web, this.operatorsOf(id), this.springsOf(id));
    this.groups.set(id, group);
    return group;
  }

  spaceChanged(): void {
    this.index = null;
    this.changes.space = true;
  }

  limitsChanged(): void {
    this.ledger = new Ledger(this.state.run.totals, this.network, this.state.placement);
    this.changes.totals = true;
  }

  /** Only what the strategy may know: one that sees coordinates is never handed a latency. */
  knowledge(onMeasure: () => void): Knowledge[keyof Knowledge] {
    const { knows } = this.strategy;
    if (knows === "network") return { network: this.network };
    this.index ??= new NodeIndex(this.state.embedding);
    const coordinates = { space: this.state.embedding, index: this.index };
    if (knows === "coordinates") return coordinates;
    const measure = (from: number, to: number): number => {
      onMeasure();
      return this.network.latency(from, to);
    };
    return { ...coordinates, measure };
  }
}

export function range(first: number, count: number): number[] {
  const numbers: number[] = new Array(count);
  for (let i = 0; i < count; i++) numbers[i] = first + i;
  return numbers;
}
