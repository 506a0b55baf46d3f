import { Appraisal } from "../core/dissemination/appraisal.ts";
import { randomTree, soonestTree } from "../core/dissemination/build.ts";
import { drawMembers } from "../core/dissemination/members.ts";
import { newSearch, Optimiser, type SearchSettings } from "../core/dissemination/optimiser.ts";
import { noDemand, Terrain } from "../core/dissemination/terrain.ts";
import { DEFAULT_SEARCH } from "../core/dissemination/tree-state.ts";
import type { Network } from "../core/network/network.ts";
import { pick, randomStream } from "../core/random.ts";
import { leastAverageLatency } from "./tree-optimum.ts";

export const TRIAL_FANOUT = 3;

/**
 * The average latency that the optimiser reaches at fanout 3, from a random tree on `count` random nodes, over that of
 * the exact optimum or of the tree that always attaches the node that can be reached soonest.
 */
export function overReference(
  network: Network,
  count: number,
  seed: number,
  reference: "optimum" | "greedy",
  changes: Partial<SearchSettings> = {},
): number {
  const settings = { ...DEFAULT_SEARCH, maxFanout: TRIAL_FANOUT, ...changes };
  const room = (): number => TRIAL_FANOUT;
  const brokers = drawMembers(network.size, pick(randomStream(seed, "root"), network.size), count, seed);
  const terrain = new Terrain(network, noDemand(network.size), seed);
  const tree = randomTree(network.size, brokers, room, randomStream(seed, "tree"));
  const optimiser = new Optimiser(tree, newSearch(), settings, terrain);
  optimiser.finish();
  const theirs =
    reference === "optimum"
      ? leastAverageLatency(network, brokers, TRIAL_FANOUT)
      : new Appraisal(soonestTree(network, brokers, room), settings.goal, settings, terrain).cost;
  return Number(optimiser.appraisal.cost) / Number(theirs);
}
