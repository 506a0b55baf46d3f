import { InputError } from "../input-error.ts";
import { LIMITS } from "../parameters.ts";
import { checkProfile, drawClients } from "./audience.ts";
import { Dissemination, type Ground } from "./dissemination.ts";
import { checkSettings, problemWith } from "./feasibility.ts";
import { checkClients, checkedMembers, drawMembers } from "./members.ts";
import { newSearch } from "./optimiser.ts";
import { ABSENT, hang, isUnder, loneRoot, subtreeOf } from "./tree.ts";
import type { TreeSetUp, TreeState } from "./tree-state.ts";

/* Between a set-up, which names things, and a growing tree. */

export function plant(setUp: TreeSetUp, ground: Ground, nodeOf: ReadonlyMap<string, number>): Dissemination {
  const { settings, application, grown } = setUp;
  const { network, seed } = ground;
  const node = (name: string): number => {
    const found = nodeOf.get(name);
    if (found === undefined) throw new InputError(`the tree names "${name}", which is not a node of the network.`);
    return found;
  };
  checkSettings(settings);
  const root = setUp.root === null ? node(setUp.brokers?.[0] ?? network.names[0]) : node(setUp.root);
  const listed = setUp.brokers?.map(node) ?? drawMembers(network.size, root, LIMITS.brokers, seed);
  const members = checkedMembers([root, ...listed], network);
  checkClients(typeof setUp.clients === "number" ? setUp.clients : setUp.clients.length);
  const clients =
    typeof setUp.clients === "number"
      ? drawClients(application, setUp.clients, 0, members, seed)
      : setUp.clients.map(({ home, profile }, id) => {
          checkProfile(application, profile);
          return { id, home: node(home), profile };
        });
  const state: TreeState = {
    settings,
    tree: loneRoot(network.size, root),
    search: newSearch(),
    members,
    audience: { application, clients },
    clientsMade: clients.length,
    curve: [],
    step: 0,
    resumesAt: 0,
    recent: { period: -1, step: 0, moves: [] },
    delivery: null,
    problem: null,
  };
  const dissemination = new Dissemination(state, ground);
  if (!grown) {
    dissemination.scramble();
    return dissemination;
  }
  for (const [name, parent] of Object.entries(grown.parents)) {
    if (parent === null) continue;
    if (node(name) === root || isUnder(state.tree.parent, node(parent), node(name)))
      throw new InputError(`the tree's parents go round in a circle at "${name}", or give the root a parent.`);
    hang(state.tree, node(name), node(parent));
  }
  const reached = new Set(subtreeOf(state.tree, root));
  const loose = state.tree.parent.findIndex((parent, broker) => parent !== ABSENT && !reached.has(broker));
  if (loose >= 0) throw new InputError(`the tree's parents do not lead from "${network.names[loose]}" to the root.`);
  const saved = state.tree.parent.slice();
  dissemination.stand(ground);
  const { periods, transformations, curve, done } = grown;
  Object.assign(state.search, {
    periods,
    transformations,
    done: done && saved.every((parent, i) => parent === state.tree.parent[i]),
  });
  if (curve.length > 0) state.curve = curve;
  state.resumesAt = 0;
  if (state.search.done) state.problem = problemWith(state, dissemination.brokers, dissemination.terrain, true);
  return dissemination;
}

export function setUpOf({ state, ground }: Dissemination, on: boolean): TreeSetUp {
  const { settings, tree, members, audience, curve } = state;
  const { names } = ground.network;
  const { periods, transformations, done } = state.search;
  const parents = subtreeOf(tree, tree.root).map((broker) => [names[broker], names[tree.parent[broker]] ?? null]);
  return {
    on,
    settings,
    root: names[tree.root],
    brokers: members.length === names.length ? null : members.map((node) => names[node]),
    application: audience.application,
    clients: audience.clients.map(({ home, profile }) => ({ home: names[home], profile })),
    grown: { parents: Object.fromEntries(parents), periods, transformations, done, curve },
  };
}
