import { Role } from "../circuits/circuit.ts";
import { Status } from "../circuits/web.ts";
import { InputError } from "../input-error.ts";
import { type Conditions, isRestless } from "../network/conditions.ts";
import { PARAMETERS } from "../parameters.ts";
import { pick, randomStream, uniform } from "../random.ts";
import { retrained } from "../space/vivaldi.ts";
import { retryRefused } from "./agenda.ts";
import { STEPS_PER_SECOND } from "./engine.ts";
import { evict } from "./eviction.ts";
import { isStranded, suspend, withdraw } from "./hosting.ts";
import { tendFeeds } from "./multicast.ts";
import { loosen } from "./resting.ts";
import { range, type World } from "./world.ts";

const MEAN_DOWNTIME_S = 30;

/** That share of all the nodes, drawn from those that are up. */
export function drawFailures(world: World, share: number): number[] {
  const { seed, step } = world.state;
  const random = randomStream(seed, "failures", step);
  const up = range(0, world.network.size).filter((node) => !world.weather.failed[node]);
  const count = Math.min(up.length, Math.round(share * world.network.size));
  for (let i = 0; i < count; i++) {
    const other = i + pick(random, up.length - i);
    [up[i], up[other]] = [up[other], up[i]];
  }
  return up.slice(0, count);
}

export function failNodes(world: World, nodes: readonly number[]): void {
  const { failed, churned } = world.state.conditions;
  setConditions(world, { failed: [...failed, ...nodes], churned: churned.filter((node) => !nodes.includes(node)) });
}

export function restoreNodes(world: World, nodes: readonly number[]): void {
  const back = new Set(nodes);
  setConditions(world, { failed: world.state.conditions.failed.filter((node) => !back.has(node)) });
}

/** Churn and a playing trace act once a simulated second. */
export function passTime(world: World): void {
  const { conditions, step, startedAt, seed, network } = world.state;
  const second = (step - startedAt) / STEPS_PER_SECOND;
  if (!isRestless(conditions) || !Number.isInteger(second)) return;
  const random = randomStream(seed, "churn", second);
  const back = new Set(conditions.churned.filter(() => uniform(random) < 1 / MEAN_DOWNTIME_S));
  const gone = range(0, world.network.size).filter(
    (node) => uniform(random) < conditions.churn / 60 && !world.weather.failed[node],
  );
  const next = (nodes: readonly number[]): number[] => [...nodes.filter((node) => !back.has(node)), ...gone];
  const trace = network.kind === "matrix" ? network.trace : undefined;
  const turns = trace && conditions.sliceSeconds !== null && second % conditions.sliceSeconds === 0;
  const slice = turns ? ((conditions.slice ?? trace.index) + 1) % trace.slices.length : conditions.slice;
  if (turns || back.size + gone.length > 0)
    bringIn(world, { failed: next(conditions.failed), churned: next(conditions.churned), slice });
}

export function setConditions(world: World, changes: Partial<Conditions>): void {
  bringIn(world, changes);
  world.state.revision++;
}

/** What time alone changes is no new revision, or every sweep of the scene would start again each second. */
function bringIn(world: World, changes: Partial<Conditions>): void {
  const { state, network: before, ledger: limitsBefore } = world;
  state.conditions = checked(world, { ...state.conditions, ...changes });
  world.conditionsChanged();
  if (world.network !== before) recountTraffic(world);
  // The protocol's nodes find out for themselves.
  if (state.protocol.on || !world.embedded) return;
  state.run.firstSettling &&= world.agenda.arrivals.size === world.circuits().length;
  state.run.movesSinceCommand.clear();
  state.run.solvesSinceCommand.clear();
  if (world.network !== before) relearn(world);
  for (const circuit of world.circuits()) {
    const [stranded, status] = [isStranded(world, circuit), world.statusOf(circuit)];
    if (stranded && (status === Status.placed || status === Status.rejected)) suspend(world, circuit);
    if (stranded || status !== Status.suspended) continue;
    withdraw(world, circuit);
    world.agenda.arrivals.add(circuit);
  }
  tendFeeds(world);
  evict(world);
  if (world.ledger.capacity.some((capacity, node) => capacity > limitsBefore.capacity[node])) {
    retryRefused(world);
    for (const id of state.run.waiting.keys()) world.agenda.reviews.add(id);
  }
  if (changes.background && state.placement.loadWeight > 0) reconsiderAll(world);
}

function checked(world: World, conditions: Conditions): Conditions {
  const { network, state } = world;
  const nodes = (list: readonly number[]): number[] => {
    const unknown = list.find((node) => !world.hasNode(node));
    if (unknown !== undefined) throw new InputError(`The network has no node ${unknown}.`);
    return [...new Set(list)].sort((a, b) => a - b);
  };
  const { min, max } = PARAMETERS.slowdown;
  for (const { link, factor } of conditions.links) {
    if (!network.topology) throw new InputError("A matrix of latencies has no links to cut or slow.");
    if (!(link >= 0 && link < network.topology.linkCount)) throw new InputError(`The network has no link ${link}.`);
    if (factor !== null && !(factor >= min && factor <= max))
      throw new InputError(`A link can be slowed from ${min} to ${max} times, not ${factor}.`);
  }
  const slices = state.network.kind === "matrix" ? (state.network.trace?.slices.length ?? 0) : 0;
  if ((conditions.slice ?? -1) >= slices || (conditions.sliceSeconds !== null && slices === 0))
    throw new InputError(
      slices
        ? `conditions.slice is ${conditions.slice}, but the trace’s slices are numbered from 0 to ${slices - 1}.`
        : "conditions name a time slice, but the network is no trace.",
    );
  nodes(conditions.background.map(({ node }) => node));
  // Turning churn off brings back the nodes that it took.
  const ended = new Set(conditions.churn > 0 ? [] : conditions.churned);
  const failed = nodes(conditions.failed).filter((node) => !ended.has(node));
  const down = new Set(failed);
  return {
    ...conditions,
    failed,
    churned: nodes(conditions.churned).filter((node) => down.has(node)),
    partition: nodes(conditions.partition),
    links: lastOfEach(conditions.links, ({ link }) => link).filter(({ factor }) => factor !== 1),
    background: lastOfEach(conditions.background, ({ node }) => node).filter(({ services }) => services > 0),
  };
}

function lastOfEach<Item>(items: readonly Item[], key: (item: Item) => number): Item[] {
  return [...new Map(items.map((item) => [key(item), item])).values()];
}

function recountTraffic({ web, ledger }: World): void {
  ledger.clearTraffic();
  const runs = (spring: number): boolean =>
    web.status[web.to[spring]] === Status.placed && web.leader[web.to[spring]] === web.to[spring];
  ledger.charge(web, [], range(0, web.springCount).filter(runs), 1);
}

/** The coordinator trains the coordinates on the new latencies, and looks at every operator again. */
function relearn(world: World): void {
  world.state.embedding = retrained(world.state.embedding, world.network);
  followCoordinates(world);
  reconsiderAll(world);
}

/** Stands the pinned services on their nodes' new coordinates. */
export function followCoordinates(world: World): void {
  const { web } = world;
  world.spaceChanged();
  for (let service = 0; service < web.serviceCount; service++) {
    if (!world.isUnpinned(service) && web.host[service] >= 0) world.standOn(service, web.host[service]);
  }
}

export function reconsiderAll(world: World): void {
  const { web, agenda } = world;
  const groups = new Set(world.circuits());
  for (let service = 0; service < web.serviceCount; service++) {
    const shared = web.role[service] === Role.multicast || world.sharing.instanceOf.has(service);
    if (shared && web.status[service] === Status.placed) groups.add(world.groupOf(service));
  }
  for (const id of groups) {
    loosen(world, id);
    agenda.reviews.add(id);
  }
}
