import type { Dissemination } from "../core/dissemination/dissemination.ts";
import { plant } from "../core/dissemination/plant.ts";
import { DEFAULT_TREE } from "../core/dissemination/tree-state.ts";
import { CALM, numberConditions, Weather } from "../core/network/conditions.ts";
import type { Scenario } from "../core/scenario.ts";
import { Groundwork } from "../core/simulation/groundwork.ts";

/** A scenario's tree, on its network as its conditions leave it. A tree needs no coordinates, so none are trained. */
export function plantScenario(scenario: Scenario, groundwork = new Groundwork()): Dissemination {
  const { seed, network: spec, tree = DEFAULT_TREE } = scenario;
  const base = groundwork.network(spec, seed);
  const nodeOf = groundwork.nodeOf(base);
  const conditions = { ...CALM, ...numberConditions(scenario.conditions ?? {}, base, nodeOf) };
  const network = groundwork.changed(spec, seed, conditions);
  return plant(tree, { network, weather: new Weather(conditions, base), seed }, nodeOf);
}
