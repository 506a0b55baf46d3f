import { makeGroup } from "../circuits/group.ts";
import { Status } from "../circuits/web.ts";
import { Claim } from "../placement/claim.ts";
import { anchorUsage, type Room } from "../placement/strategy.ts";
import { operatorsOf } from "../placement/task.ts";
import { nearestNodes } from "../space/node-index.ts";
import { pointAt, predictedLatency } from "../space/space.ts";
import { taskOf } from "./decide.ts";
import { springsAround } from "./sharing.ts";
import type { Simulation } from "./simulation.ts";
import type { World } from "./world.ts";

export interface Considered {
  node: number;
  name: string;
  /** The circuit's usage with the operator there. */
  usage: number;
  /** The same as the coordinates predict it; null for a strategy that does not use them. */
  predicted: number | null;
  /** What kept it out, if anything: its load, or a link on the way to it. */
  full: "node" | "link" | null;
}

/** One operator's mapping decision, made again for show. */
export interface WhyHere {
  operator: number;
  host: number;
  /** What the strategy would pick now. It differs from the host where the gain is less than the migration cost. */
  pick: number;
  /** The cheapest node while the circuit's other services stay put, whatever the limits. */
  optimum: Considered;
  considered: Considered[];
  /** Full nodes that were passed over beyond those listed. */
  moreFull: number;
  /** By node: the circuit's usage with the operator there. */
  usage: Float32Array;
}

const LISTED_FULL = 8;

/** Changes nothing, and its measurements are not counted. Null unless the operator is running. */
export function whyHere({ world, scoreboard }: Simulation, operator: number): WhyHere | null {
  const { web, ledger, network, state } = world;
  if (web.status[operator] !== Status.placed || !world.isUnpinned(operator)) return null;
  const service = web.leader[operator];
  const host = web.host[service];
  const alone = makeGroup(web, [service], springsAround(world, service));
  const [{ anchors }] = operatorsOf(web, alone, web.rest);
  const own = new Float64Array(network.size);
  for (const { node, rate } of anchors) {
    const latencies = network.latenciesFrom(node);
    for (let other = 0; other < own.length; other++) own[other] += rate * latencies[other];
  }
  // A shared operator's links serve several circuits, so those links are all that is counted for it.
  const elsewhere =
    world.groupOf(service) < 0 ? 0 : (scoreboard.score(web.circuit[service])?.networkUsage ?? 0) - own[host];
  const predicted = (node: number): number =>
    anchorUsage(anchors, node, (from, to) => predictedLatency(state.embedding, from, to));

  ledger.charge(web, [service], alone.springs, -1);
  const claim = new Claim(ledger, web, alone);
  const refused: number[] = [];
  const room: Room = {
    has: (i, node) => claim.has(i, node) || refused.push(node) < 0,
    hasSlot: (node) => claim.hasSlot(node),
    take() {},
    release() {},
  };
  const measured = new Set<number>();
  const choice = world.strategy.choose(
    taskOf(world, alone, web.rest),
    room,
    world.knowledge((node) => measured.add(node)),
  );
  const describe = (node: number): Considered => ({
    node,
    name: network.names[node],
    usage: elsewhere + own[node],
    predicted: world.strategy.usesSprings ? elsewhere + predicted(node) : null,
    full: claim.has(0, node) ? null : claim.hasSlot(node) ? "link" : "node",
  });
  const pick = choice?.hosts[0] ?? host;
  const full = [...new Set(refused)];
  const nodes = new Set([...full.slice(0, LISTED_FULL), ...measured, pick, host, ...runnersUp(world, service, own)]);
  const considered = [...nodes].map(describe).sort((a, b) => a.usage - b.usage);
  const optimum = describe(own.reduce((best, usage, node) => (usage < own[best] ? node : best), host));
  ledger.charge(web, [service], alone.springs, 1);
  const moreFull = full.filter((node) => !nodes.has(node)).length;
  return {
    operator,
    host,
    pick,
    optimum,
    considered,
    moreFull,
    usage: Float32Array.from(own, (usage) => elsewhere + usage),
  };
}

/** Nodes that a strategy has in view but never asks about, because an earlier one had room. */
function runnersUp(world: World, service: number, own: Float64Array): number[] {
  const { strategy, k } = world.state.placement;
  const count = Math.min(k, 16);
  if (strategy === "optimal") return [...own.keys()].sort((a, b) => own[a] - own[b]).slice(0, count);
  if (world.strategy.knows !== "coordinates") return [];
  return nearestNodes(world.index, pointAt(world.web.rest, service), count);
}
