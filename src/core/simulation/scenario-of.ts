import type { CircuitSpec, Workload } from "../circuits/circuit-spec.ts";
import { specOf } from "../circuits/compile.ts";
import { Status } from "../circuits/web.ts";
import { drawClients } from "../dissemination/audience.ts";
import type { Dissemination } from "../dissemination/dissemination.ts";
import { setUpOf as treeSetUpOf } from "../dissemination/plant.ts";
import type { TreeSetUp } from "../dissemination/tree-state.ts";
import { isCalm, nameConditions } from "../network/conditions.ts";
import { DEFAULT_PROTOCOL } from "../overlay/settings.ts";
import type { Placed, Scenario } from "../scenario.ts";
import type { Entry } from "./state.ts";
import { treeOf } from "./trees.ts";
import type { World } from "./world.ts";

/** The present set-up, for fresh direct runs on the network as it is now. Generated circuits are given by how they are drawn, so another seed draws others. */
export function scenarioOf(world: World): Scenario {
  const { conditions, ...scenario } = setUpOf(world, true);
  return conditions
    ? { ...scenario, conditions: { ...conditions, churn: 0, churned: [], sliceSeconds: null } }
    : scenario;
}

/** The set-up and where everything runs. Unless `compact`, it lists every circuit in full, for other programs to read. */
export function savedScenarioOf(world: World, compact: boolean): Scenario {
  const { protocol } = world.state;
  const unusual = JSON.stringify(protocol) !== JSON.stringify(DEFAULT_PROTOCOL);
  const tree = treeOf(world);
  const scenario = {
    ...setUpOf(world, compact),
    ...(unusual && { protocol }),
    ...(tree && { tree: savedTreeOf(tree, world.state.treeIsOn, compact) }),
  };
  const placed = placedOf(world);
  return placed.hosts.size > 0 ? { ...scenario, placed } : scenario;
}

/** If `compact`, clients that the seed would draw again are given by their number. */
function savedTreeOf(tree: Dissemination, on: boolean, compact: boolean): TreeSetUp {
  const setUp = treeSetUpOf(tree, on);
  if (!compact) return setUp;
  const { audience, members } = tree.state;
  const drawn = drawClients(audience.application, audience.clients.length, 0, members, tree.ground.seed);
  const same = audience.clients.every(
    ({ home, profile }, i) => home === drawn[i]?.home && profile === drawn[i].profile,
  );
  return same ? { ...setUp, clients: drawn.length } : setUp;
}

function setUpOf({ state, network }: World, compact: boolean): Scenario {
  const { seed, placement, space } = state;
  const entries = state.entries.filter((entry) => entry !== null);
  // Producer distance is measured on one slice of a trace, and a circuit may have been drawn on another.
  const onTrace = state.network.kind === "matrix" && state.network.trace !== undefined;
  const short = compact && !(onTrace && entries.some(({ draw }) => draw?.maxProducerDistance !== undefined));
  const workload = short ? workloadOf(entries) : null;
  const circuits = entries.slice(0, entries.length - (workload?.count ?? 0)).map(({ circuit, draw }): CircuitSpec => {
    if (!draw) return specOf(circuit, network.names);
    return short ? { id: circuit.id, services: [], links: [], draw } : { ...specOf(circuit, network.names), draw };
  });
  const conditions = !isCalm(state.conditions) && { conditions: nameConditions(state.conditions, network) };
  return { seed, network: state.network, circuits, workload, placement, space, ...conditions };
}

/** The workload that generates every drawn circuit again, after the listed ones, if there is one. */
function workloadOf(entries: readonly Entry[]): Workload | null {
  const first = entries.findIndex(({ draw }) => draw);
  const draw = entries[first]?.draw;
  if (!draw) return null;
  const alike = ({ draw: other, circuit }: Entry, index: number): boolean =>
    JSON.stringify(other) === JSON.stringify({ ...draw, index }) && circuit.id === `q${first + index + 1}`;
  const { index: _, ...recipe } = draw;
  return entries.slice(first).every(alike) ? { ...recipe, count: entries.length - first } : null;
}

function placedOf(world: World): Placed {
  const { web, network, sharing, state } = world;
  const hosts: Placed["hosts"] = new Map();
  for (const circuit of world.circuits()) {
    const status = world.statusOf(circuit);
    const operators = world
      .operatorsOf(circuit)
      .map((service) => [world.serviceAt(service).id, network.names[web.host[service]]] as const);
    if (status === Status.placed || status === Status.rejected)
      hosts.set(world.entry(circuit).circuit.id, status === Status.placed ? new Map(operators) : null);
  }
  const multicast = [...sharing.feedOf]
    .sort(([, a], [, b]) => (a.key < b.key ? -1 : 1))
    .map(([service, { node, stream }]) => ({
      producer: network.names[node],
      stream,
      host: network.names[web.host[service]],
    }));
  return { hosts, multicast, migrations: state.run.migrations, measurements: state.run.measurements };
}
