import { STRATEGIES } from "../placement/strategies.ts";
import type { PlacementSettings } from "../scenario.ts";
import type { SpaceSettings } from "../space/space.ts";
import { startEmbedding } from "../space/vivaldi.ts";
import { withdraw } from "./hosting.ts";
import { evict } from "./mapping.ts";
import { emptyAgenda } from "./state.ts";
import type { World } from "./world.ts";

export function spaceFor(placement: PlacementSettings, override: SpaceSettings | null): SpaceSettings {
  return override ?? STRATEGIES[placement.strategy].space;
}

export function setPlacement(world: World, changes: Partial<PlacementSettings>): void {
  const { state, agenda } = world;
  const before = state.placement;
  const after = { ...before, ...changes };
  state.placement = after;
  world.limitsChanged();
  if (after.strategy !== before.strategy) {
    placeAfresh(world);
    return;
  }
  evict(world);
  const raised = (after.loadMax ?? Number.POSITIVE_INFINITY) > (before.loadMax ?? Number.POSITIVE_INFINITY);
  if (raised) agenda.retries = new Set([...state.run.rejected].sort((a, b) => a - b));
  const everyone = after.k !== before.k || after.migrationCost < before.migrationCost;
  for (const circuit of world.circuits()) {
    state.run.drag?.outdated.add(circuit);
    if (everyone || (raised && state.run.waiting.has(circuit))) agenda.reviews.add(circuit);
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
  for (const circuit of circuits) withdraw(world, circuit);
  run.agenda = { ...emptyAgenda(), awake: run.agenda.awake, arrivals: new Set(circuits) };
  run.migrations = run.measurements = 0;
  const space = spaceFor(state.placement, state.space);
  if (space.dimensions !== state.embedding.dimensions || space.height !== state.embedding.height) {
    state.embedding = startEmbedding(world.network, space, state.seed);
    world.spaceChanged();
  }
}
