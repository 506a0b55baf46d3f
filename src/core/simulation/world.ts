import { isUnpinned, Role, type Service } from "../circuits/circuit.ts";
import { type Group, makeGroup } from "../circuits/group.ts";
import { Status, type Web } from "../circuits/web.ts";
import type { Dissemination } from "../dissemination/dissemination.ts";
import type { TreeFrame } from "../dissemination/tree-frame.ts";
import { Weather } from "../network/conditions.ts";
import type { Network } from "../network/network.ts";
import type { Overlay } from "../overlay/overlay.ts";
import type { Surroundings } from "../overlay/overlay-state.ts";
import { Ledger } from "../placement/ledger.ts";
import { STRATEGIES } from "../placement/strategies.ts";
import type { Knowledge, Strategy } from "../placement/strategy.ts";
import { NodeIndex } from "../space/node-index.ts";
import { type Embedding, ROUNDS } from "../space/vivaldi.ts";
import type { Groundwork } from "./groundwork.ts";
import { lineageOf } from "./lineage.ts";
import { type Sharing, springsAround, twinsOf } from "./sharing.ts";
import type { Agenda, Entry, State } from "./state.ts";

/** What has changed since a reader last looked, so that a drag costs only what it touches. */
export interface Changes {
  space: boolean;
  wiring: boolean;
  totals: boolean;
  limits: boolean;
  conditions: boolean;
  services: Set<number>;
  /** Circuits whose metrics are out of date. */
  circuits: Set<number>;
}

/** Only a finished embedding is searched, and runs that share one share its index. */
const indices = new WeakMap<Embedding, NodeIndex>();

/** The state, with what can be derived from it. Restoring a snapshot makes a new one. */
export class World {
  readonly state: State;
  /** The network as it was made, and as the conditions leave it. */
  readonly base: Network;
  network: Network;
  weather: Weather;
  /** A handle on the state's overlay; see `overlayOf`. */
  overlay: Overlay | null = null;
  /** The same for its tree, see `treeOf`; and what the last frame said of that. */
  dissemination: Dissemination | null = null;
  framedTree: TreeFrame | null = null;
  readonly groundwork: Groundwork;
  readonly changes: Changes;
  ledger: Ledger;
  private readonly groups = new Map<number, Group>();

  constructor(state: State, groundwork: Groundwork) {
    this.groundwork = groundwork;
    this.state = state;
    this.base = groundwork.network(state.network, state.seed);
    this.network = groundwork.changed(state.network, state.seed, state.conditions);
    this.weather = new Weather(state.conditions, this.base);
    this.ledger = this.newLedger();
    this.changes = {
      space: true,
      wiring: true,
      totals: true,
      limits: true,
      conditions: true,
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

  get sharing(): Sharing {
    return this.state.run.sharing;
  }

  get index(): NodeIndex {
    const { embedding } = this.state;
    const index = indices.get(embedding) ?? new NodeIndex(embedding);
    indices.set(embedding, index);
    return index;
  }

  get strategy(): Strategy {
    return this.groundwork.ownStrategy ?? STRATEGIES[this.state.placement.strategy];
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

  serviceAt(service: number): Service {
    const { circuit, firstService } = this.entry(this.web.circuit[service]);
    return circuit.services[service - firstService];
  }

  isUnpinned(service: number): boolean {
    return isUnpinned(this.web.role[service]);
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

  /** Puts a service, and its resting point, on a node's coordinate. */
  standOn(service: number, node: number): void {
    const { position, rest } = this.web;
    for (let axis = 0; axis < 3; axis++) {
      position[3 * service + axis] = rest[3 * service + axis] = this.state.embedding.coordinates[3 * node + axis];
    }
    this.changes.services.add(service);
  }

  /** A circuit's own operators form the group with its number. A shared service is a group alone, numbered ~service. */
  groupOf(service: number): number {
    const shared = this.web.role[service] === Role.multicast || twinsOf(this, service).length > 1;
    return shared ? ~this.web.leader[service] : this.web.circuit[service];
  }

  /** Empty if there is no such group any more. */
  group(id: number): Group {
    const known = this.groups.get(id);
    if (known) return known;
    const exists = id < 0 ? this.web.status[~id] !== Status.absent && this.groupOf(~id) === id : this.state.entries[id];
    if (!exists) return { members: [], springs: [] };
    const group =
      id < 0
        ? makeGroup(this.web, [~id], springsAround(this, ~id))
        : makeGroup(
            this.web,
            this.operatorsOf(id).filter((service) => this.groupOf(service) === id),
            this.springsOf(id),
          );
    this.groups.set(id, group);
    return group;
  }

  /** Notes that the springs around a service, or the circuits that share it, have changed. */
  rewired(service: number): void {
    this.groups.delete(~service);
    // −1 is also the number of service 0's group, which is only made again.
    this.groups.delete(this.web.circuit[service]);
    this.changes.wiring = true;
  }

  /** Has an unpinned service relaxed and mapped again. */
  disturb(service: number): void {
    if (!this.isUnpinned(service)) return;
    this.agenda.unsolved.add(this.groupOf(service));
    this.agenda.reviews.add(this.groupOf(service));
  }

  forget(circuit: number): void {
    this.groups.delete(circuit);
  }

  spaceChanged(): void {
    this.changes.space = true;
  }

  limitsChanged(): void {
    this.ledger = this.newLedger();
    this.changes.limits = true;
  }

  conditionsChanged(): void {
    const { network, seed, conditions, entries } = this.state;
    this.network = this.groundwork.changed(network, seed, conditions);
    this.weather = new Weather(conditions, this.base);
    this.limitsChanged();
    this.changes.conditions = true;
    for (const circuit of entries.keys()) this.changes.circuits.add(circuit);
  }

  get surroundings(): Surroundings {
    const { placement, protocol } = this.state;
    return { network: this.network, weather: this.weather, capacity: this.ledger.capacity, placement, protocol };
  }

  private newLedger(): Ledger {
    const { run, placement, protocol } = this.state;
    const { failed, lost, background } = this.weather;
    // Under the protocol, each side of a partition carries on by itself.
    const unusable = protocol.on ? failed : lost;
    const taken = (node: number): number => (unusable[node] ? Number.POSITIVE_INFINITY : background[node]);
    return new Ledger(run.totals, this.network, placement, taken);
  }

  /** Only what the strategy may know: one that sees coordinates is never handed a latency. */
  knowledge(onMeasure: (candidate: number) => void): Knowledge[keyof Knowledge] {
    const { knows } = this.strategy;
    if (knows === "network") return { network: this.network, lineageOf: (service) => lineageOf(this, service) };
    const coordinates = { space: this.state.embedding, index: this.index };
    if (knows === "coordinates") return coordinates;
    const measure = (from: number, to: number): number => {
      onMeasure(to);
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
