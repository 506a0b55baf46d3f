import { Role } from "../circuits/circuit.ts";
import { Status } from "../circuits/web.ts";
import { type BrokerDetails, brokerDetails } from "../dissemination/tree-frame.ts";
import type { CircuitReport } from "../metrics/report.ts";
import type { Network } from "../network/network.ts";
import { usesOf } from "./drag.ts";
import { type Mechanism, mechanismOf } from "./mechanism.ts";
import { type Traffic, trafficOf } from "./protocol-frame.ts";
import { circuitReport } from "./run.ts";
import { circuitsOn, legsOf, twinsOf } from "./sharing.ts";
import type { Simulation } from "./simulation.ts";
import { shownTree, treeFrameOf } from "./trees.ts";
import { type WhyHere, whyHere } from "./why-here.ts";

/** What is explained of an operator: how its springs pull it, or why it runs where it does. */
export type Explain = "springs" | "host";

/** Something that can be pointed at. A circuit's `operator` is explained, and a node's `link` singled out. */
export type Target =
  | { kind: "node"; node: number; link?: number }
  | { kind: "circuit"; circuit: number; operator?: number }
  | { kind: "service"; service: number };

export interface CircuitName {
  circuit: number;
  id: string;
}

export interface NodeDetails {
  kind: "node";
  node: number;
  name: string;
  load: number;
  /** Null is no limit. */
  capacity: number | null;
  /** Null in a space without heights. */
  heightMs: number | null;
  meanLatencyMs: number;
  hosts: CircuitName[];
  produces: CircuitName[];
  consumes: CircuitName[];
  /** Different streams that start here. */
  producers: number;
  multicastServices: number;
  failed: boolean;
  /** Null unless it is in the tree, and that is on. */
  broker: BrokerDetails | null;
  /** Up, but outside the largest part of the network. */
  cutOff: boolean;
  background: number;
  /** Its physical links, with their latencies as made. */
  links: { link: number; node: number; name: string; latencyMs: number }[];
  /** Sent since the protocol started. */
  controlBytes: number | null;
}

export interface CircuitDetails extends CircuitReport {
  kind: "circuit";
  circuit: number;
  rejected: boolean;
  suspended: boolean;
  /** Only for the selected circuit, under the protocol. */
  traffic: Traffic | null;
  optimalUsage: number;
  /** At most one of these two. A strategy without springs has only the first. */
  why: WhyHere | null;
  mechanism: Mechanism | null;
  services: {
    service: number;
    id: string;
    role: Role;
    node: number;
    name: string | null;
    optimalName: string;
    sharedBy: number;
  }[];
  links: { from: string; to: string; rate: number; latencyMs: number | null }[];
}

export interface ServiceDetails {
  kind: "service";
  service: number;
  id: string;
  role: Role;
  node: NodeDetails | null;
  circuit: CircuitDetails;
  /** The circuits that use it. */
  users: number[];
}

export type Details = NodeDetails | CircuitDetails | ServiceDetails;

/** Null if the target is gone. */
export function detailsOf(simulation: Simulation, target: Target, explain: Explain = "host"): Details | null {
  const { web, network, state } = simulation.world;
  if (target.kind === "node") return target.node < network.size ? nodeDetails(simulation, target.node) : null;
  if (target.kind === "circuit")
    return state.entries[target.circuit] ? explained(simulation, target.circuit, target.operator, explain) : null;
  const { service } = target;
  if (service >= web.serviceCount || web.status[service] === Status.absent) return null;
  const { world } = simulation;
  const role = web.role[service] as Role;
  const id = role === Role.multicast ? `of ${network.names[web.host[service - 1]]}` : world.serviceAt(service).id;
  const uses = world.isUnpinned(service)
    ? circuitsOn(world, service)
    : usesOf(world, service).map((use) => web.circuit[use]);
  return {
    kind: "service",
    service,
    id,
    role,
    node: web.host[service] < 0 ? null : nodeDetails(simulation, web.host[service]),
    circuit: circuitDetails(simulation, role === Role.multicast ? uses[0] : web.circuit[service]),
    users: [...new Set(uses)],
  };
}

function nodeDetails({ world }: Simulation, node: number): NodeDetails {
  const { web, network, state, ledger } = world;
  const tree = shownTree(world);
  const here: number[] = [];
  for (let service = 0; service < web.serviceCount; service++) {
    if (web.host[service] === node && web.status[service] !== Status.absent) here.push(service);
  }
  const withRole = (...roles: number[]): number[] => here.filter((service) => roles.includes(web.role[service]));
  const circuitsOf = (services: number[]): CircuitName[] =>
    [...new Set(services.map((service) => web.circuit[service]))].map((circuit) => ({
      circuit,
      id: world.entry(circuit).circuit.id,
    }));
  return {
    kind: "node",
    node,
    name: network.names[node],
    load: state.run.totals.load[node],
    capacity: Number.isFinite(ledger.capacity[node]) ? ledger.capacity[node] : null,
    heightMs: state.embedding.height ? state.embedding.heights[node] : null,
    meanLatencyMs: network.latenciesFrom(node).reduce((sum, latency) => sum + latency) / Math.max(1, network.size - 1),
    hosts: circuitsOf(withRole(Role.operator, Role.pinned)),
    produces: circuitsOf(withRole(Role.producer)),
    multicastServices: withRole(Role.multicast).length,
    broker: tree && brokerDetails(tree, node, treeFrameOf(tree)),
    failed: world.weather.failed[node] === 1,
    cutOff: world.weather.lost[node] > world.weather.failed[node],
    background: world.weather.background[node],
    links: linksOf(world.base, node),
    controlBytes: state.run.overlay?.tally.controlBytes[node] ?? null,
    consumes: circuitsOf(withRole(Role.consumer)),
    producers: new Set(withRole(Role.producer).map((service) => world.serviceAt(service).stream)).size,
  };
}

function linksOf({ topology, names }: Network, node: number): NodeDetails["links"] {
  const links: NodeDetails["links"] = [];
  for (let end = topology?.ends.indexOf(node) ?? -1; topology && end >= 0; end = topology.ends.indexOf(node, end + 1)) {
    const other = topology.ends[end ^ 1];
    links.push({ link: end >> 1, node: other, name: names[other], latencyMs: topology.latencyMs[end >> 1] });
  }
  return links;
}

function explained(
  simulation: Simulation,
  index: number,
  operator: number | undefined,
  explain: Explain,
): CircuitDetails {
  const { overlay } = simulation.world.state.run;
  const details = { ...circuitDetails(simulation, index), traffic: overlay && trafficOf(overlay, index) };
  if (!details.services.some(({ service }) => service === operator) || operator === undefined) return details;
  const mechanism = explain === "springs" ? mechanismOf(simulation.world, operator) : null;
  return { ...details, mechanism, why: mechanism ? null : whyHere(simulation, operator) };
}

function circuitDetails(simulation: Simulation, index: number): CircuitDetails {
  const { web, network } = simulation.world;
  const { circuit, firstService, firstSpring } = simulation.world.entry(index);
  const report = circuitReport(simulation, index);
  const optimum = simulation.scoreboard.optimum(index);
  const host = (service: number): number => web.host[firstService + service];
  return {
    ...report,
    kind: "circuit",
    circuit: index,
    rejected: simulation.world.statusOf(index) === Status.rejected,
    suspended: simulation.world.statusOf(index) === Status.suspended,
    traffic: null,
    optimalUsage: optimum.usage,
    why: null,
    mechanism: null,
    services: circuit.services.map(({ id, role }, i) => ({
      service: firstService + i,
      id,
      role,
      node: host(i),
      name: network.names[host(i)] ?? null,
      sharedBy: twinsOf(simulation.world, firstService + i).length,
      optimalName: network.names[optimum.hosts[i]],
    })),
    links: circuit.links.map(({ from, to, rate }, link) => ({
      from: circuit.services[from].id,
      to: circuit.services[to].id,
      rate,
      latencyMs: report.placed
        ? legsOf(simulation.world, firstSpring + link).reduce((sum, leg) => sum + network.latency(leg.from, leg.to), 0)
        : null,
    })),
  };
}
