import { InputError } from "../input-error.ts";
import type { NetworkSpec } from "../network/network.ts";
import { protocolObstacle } from "../overlay/settings.ts";
import { STRATEGIES, strategiesFor } from "../placement/strategies.ts";
import type { PlacementSettings } from "../scenario.ts";
import type { SpaceSettings } from "../space/space.ts";
import { startEmbedding } from "../space/vivaldi.ts";
import { jumpToRest } from "../springs/springs.ts";
import { retryRefused } from "./agenda.ts";
import { evict } from "./eviction.ts";
import { withdraw } from "./hosting.ts";
import { tendFeeds } from "./multicast.ts";
import { loosen } from "./resting.ts";
import { emptyAgenda } from "./state.ts";
import { startAtConsumer } from "./stepping.ts";
import type { World } from "./world.ts";

/** Up to this many nodes, a change of space is not watched unfolding, so that the services are seen to move instead. */
const EMBEDDED_AT_ONCE = 3000;

const FRESH_RUN = ["strategy", "share", "fallback", "median"] as const;

export function spaceFor(placement: PlacementSettings, override: SpaceSettings | null): SpaceSettings {
  return override ?? STRATEGIES[placement.strategy].space;
}

/** Refuses settings that this network cannot have. */
export function checkPlacement(
  { strategy, capacity }: PlacementSettings,
  spec: NetworkSpec,
  nodeOf: ReadonlyMap<string, number>,
): void {
  if (!strategiesFor(spec).includes(strategy)) {
    throw new InputError(
      `${strategy} follows routes, and a matrix of latencies has none. Choose another strategy, or open a graph.`,
    );
  }
  const unknown = Object.keys(capacity).find((name) => !nodeOf.has(name));
  if (unknown !== undefined)
    throw new InputError(`placement.capacity names "${unknown}", which is not a node of the network.`);
}

export function setPlacement(world: World, changes: Partial<PlacementSettings>): void {
  const { state, agenda, ledger: limitsBefore } = world;
  const before = state.placement;
  const after = { ...before, ...changes };
  checkPlacement(after, state.network, world.groundwork.nodeOf(world.network));
  const obstacle = state.protocol.on && protocolObstacle(after);
  if (obstacle) throw new InputError(obstacle);
  state.placement = after;
  world.limitsChanged();
  if (changes.damping !== undefined) state.run.runaway = null;
  if (FRESH_RUN.some((setting) => after[setting] !== before[setting])) {
    placeAfresh(world);
    return;
  }
  if (state.protocol.on) return;
  state.run.firstSettling &&= agenda.arrivals.size === world.circuits().length;
  evict(world);
  const moreSlots = world.ledger.capacity.some((capacity, node) => capacity > limitsBefore.capacity[node]);
  const widerLinks = (after.linkMax ?? Number.POSITIVE_INFINITY) > (before.linkMax ?? Number.POSITIVE_INFINITY);
  if (moreSlots || widerLinks) retryRefused(world);
  const everyone =
    widerLinks ||
    after.k !== before.k ||
    after.migrationCost < before.migrationCost ||
    after.loadWeight !== before.loadWeight;
  const shared = [...world.sharing.feedOf.keys(), ...world.sharing.instanceOf.keys()].map((service) =>
    world.groupOf(service),
  );
  for (const id of [...world.circuits(), ...shared]) {
    state.run.drag?.outdated.add(id);
    if (after.forceThreshold < before.forceThreshold && world.embedded) agenda.awake.add(id);
    if (everyone || (moreSlots && state.run.waiting.has(id))) agenda.reviews.add(id);
  }
}

export function setSpace(world: World, space: SpaceSettings | null): void {
  world.state.space = space;
  placeAfresh(world);
}

/** Every circuit arrives again, in order, so that the result is that of a fresh run. */
function placeAfresh(world: World): void {
  const { state } = world;
  const { run } = state;
  const circuits = world.circuits();
  run.drag = null;
  run.held = -1;
  for (const circuit of circuits) withdraw(world, circuit);
  tendFeeds(world);
  // Withdrawing parted them from any shared web, so their resting points are their own again.
  run.agenda = { ...emptyAgenda(), arrivals: new Set(circuits) };
  run.migrations = run.measurements = 0;
  run.firstSettling = true;
  run.waiting.clear();
  run.frozen.clear();
  run.overlay = null;
  const space = spaceFor(state.placement, state.space);
  if (space.dimensions !== state.embedding.dimensions || space.height !== state.embedding.height) {
    const atOnce = world.embedded && world.network.size <= EMBEDDED_AT_ONCE;
    state.embedding = atOnce
      ? world.groundwork.embedding(world.network, space, state.seed)
      : startEmbedding(world.network, space, state.seed);
    world.spaceChanged();
    for (const circuit of circuits) {
      startAtConsumer(world, circuit);
      if (atOnce) jumpToRest(world.web, world.group(circuit));
    }
  } else if (world.embedded) for (const circuit of circuits) loosen(world, circuit);
}
