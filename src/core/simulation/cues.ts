import type { Workload } from "../circuits/circuit-spec.ts";
import { Status } from "../circuits/web.ts";
import type { ApplicationName } from "../dissemination/audience.ts";
import { GOALS, type Goal } from "../dissemination/goals.ts";
import type { SearchSettings } from "../dissemination/optimiser.ts";
import { InputError } from "../input-error.ts";
import { type NamedConditions, numberConditions } from "../network/conditions.ts";
import type { ProtocolSettings } from "../overlay/settings.ts";
import type { PlacementSettings } from "../scenario.ts";
import { pointAt, type SpaceSettings } from "../space/space.ts";
import type { Command } from "./commands.ts";
import { STEPS_PER_SECOND } from "./engine.ts";
import type { Simulation } from "./simulation.ts";
import { hasClock, isSettled } from "./stepping.ts";
import { shownTree } from "./trees.ts";
import type { World } from "./world.ts";

/** Something that a lesson does to its scene. Unlike a command it names things as people do, so it can be written by hand. */
export type Cue =
  | { do: "set"; placement: Partial<PlacementSettings> }
  | { do: "space"; space: SpaceSettings | null }
  | { do: "generate"; workload: Workload }
  /** Of the link that leaves the service. */
  | { do: "rate"; circuit: string; service: string; rate: number }
  /** Pins a pinned service to the node, or migrates an operator there. */
  | { do: "move"; circuit: string; service: string; node: string }
  /** Pulls an operator to the node's coordinate, and lets go. */
  | { do: "pull"; circuit: string; service: string; node: string }
  | { do: "restart" }
  /** Whether Vivaldi takes one measurement a step. */
  | { do: "stepwise"; stepwise: boolean }
  | { do: "fail"; nodes: string[] }
  /** Stops whichever node the service is on. */
  | { do: "fail-host"; circuit: string; service: string }
  /** With no nodes, all of them. */
  | { do: "restore"; nodes?: string[] }
  | { do: "conditions"; conditions: Partial<NamedConditions> }
  | { do: "protocol"; protocol: Partial<ProtocolSettings> }
  | { do: "look-up"; circuit: string; service: string }
  | { do: "show-tree"; on: boolean }
  | TreeCue
  | { do: "wait"; seconds: number }
  | { do: "advance"; steps: number }
  | { do: "settle" };

type TreeCue =
  | { do: "tree"; tree: Partial<Omit<SearchSettings, "goal"> & { goal: Goal | keyof typeof GOALS }> }
  | { do: "scramble" }
  | { do: "root"; node: string }
  | { do: "hang"; node: string; parent: string }
  | { do: "join"; nodes: string[] }
  | { do: "leave"; nodes: string[] }
  | { do: "audience"; application: ApplicationName; clients: number }
  | { do: "client"; node: string; profile: string }
  | { do: "publish"; message?: string };

/** Where a cue's commands and steps go: to the simulation itself, or to something that records them too. */
export interface Driver {
  apply(command: Command): void;
  advance(): void;
}

/** A simulation with a clock may never come to rest, so `settle` gives up on one after this long. */
const MOST_SETTLING_STEPS = 30 * STEPS_PER_SECOND;

export function perform(simulation: Simulation, cues: readonly Cue[], driver: Driver = simulation): void {
  for (const cue of cues) {
    if (cue.do === "settle") {
      const most = hasClock(simulation.world) ? MOST_SETTLING_STEPS : Number.POSITIVE_INFINITY;
      for (let i = 0; i < most && !isQuiet(simulation.world); i++) driver.advance();
    } else if (cue.do === "advance" || cue.do === "wait") {
      const steps = cue.do === "advance" ? cue.steps : Math.round(cue.seconds * STEPS_PER_SECOND);
      for (let i = 0; i < steps && !simulation.settled; i++) driver.advance();
    } else for (const command of commandsOf(simulation.world, cue)) driver.apply(command);
  }
}

/** The protocol keeps no agenda, so all that shows of its work is a circuit with no hosts yet. */
function isQuiet(world: World): boolean {
  const tree = shownTree(world);
  if (tree) return world.embedded && tree.settled;
  if (!world.state.protocol.on) return isSettled(world);
  const decided: number[] = [Status.placed, Status.rejected, Status.suspended];
  return world.embedded && world.circuits().every((circuit) => decided.includes(world.statusOf(circuit)));
}

function commandsOf(world: World, cue: Exclude<Cue, { do: "advance" | "wait" | "settle" }>): Command[] {
  switch (cue.do) {
    case "set":
      return [{ type: "set-placement", placement: cue.placement }];
    case "space":
      return [{ type: "set-space", space: cue.space }];
    case "generate":
      return [{ type: "generate", workload: cue.workload }];
    case "restart":
      return [{ type: "restart" }];
    case "stepwise":
      return [{ type: "set-stepwise", stepwise: cue.stepwise }];
    case "fail":
      return [{ type: "fail", nodes: cue.nodes.map((name) => nodeNamed(world, name)) }];
    case "fail-host": {
      const service = serviceNamed(world, cue);
      if (world.isUnpinned(service) && world.statusOf(world.web.circuit[service]) !== Status.placed)
        throw new InputError(
          `"${cue.service}" in the circuit "${cue.circuit}" is not running, so it has no host to fail.`,
        );
      return [{ type: "fail", nodes: [world.web.host[service]] }];
    }
    case "restore":
      return [{ type: "restore", nodes: cue.nodes?.map((name) => nodeNamed(world, name)) }];
    case "conditions": {
      const conditions = numberConditions(cue.conditions, world.network, world.groundwork.nodeOf(world.network));
      return [{ type: "set-conditions", conditions }];
    }
    case "protocol":
      return [{ type: "set-protocol", protocol: cue.protocol }];
    case "look-up":
      return [{ type: "look-up", service: serviceNamed(world, cue) }];
    case "rate": {
      const service = serviceNamed(world, cue);
      const circuit = world.web.circuit[service];
      const link = world.springsOf(circuit).findIndex((spring) => world.web.origin[spring] === service);
      return [{ type: "set-rate", circuit, link, rate: cue.rate }];
    }
    case "move": {
      const [service, node] = [serviceNamed(world, cue), nodeNamed(world, cue.node)];
      if (world.isUnpinned(service)) return [{ type: "move", service, node }];
      return [{ type: "grab", service, alone: true }, { type: "drag", node }, { type: "drop" }];
    }
    case "pull": {
      const point = pointAt(world.state.embedding.coordinates, nodeNamed(world, cue.node));
      return [{ type: "pull", service: serviceNamed(world, cue), point }, { type: "let-go" }];
    }
    case "show-tree":
      return [{ type: "show-tree", on: cue.on }];
    default:
      if (!world.state.treeIsOn) throw new InputError(`The cue "${cue.do}" needs a scene that shows its tree.`);
      return [treeCommandOf(world, cue)];
  }
}

function treeCommandOf(world: World, cue: TreeCue): Command {
  const node = (name: string): number => nodeNamed(world, name);
  switch (cue.do) {
    case "tree": {
      const { goal, ...rest } = cue.tree;
      const settings = goal ? { ...rest, goal: typeof goal === "string" ? GOALS[goal] : goal } : rest;
      return { type: "tree-settings", settings };
    }
    case "scramble":
      return { type: "tree-scramble" };
    case "root":
      return { type: "tree-root", broker: node(cue.node) };
    case "hang":
      return { type: "tree-hang", broker: node(cue.node), parent: node(cue.parent) };
    case "join":
    case "leave":
      return { type: `tree-${cue.do}`, nodes: cue.nodes.map(node) };
    case "audience":
      return { type: "tree-audience", application: cue.application, count: cue.clients };
    case "client":
      return { type: "tree-client", home: node(cue.node), profile: cue.profile };
    case "publish":
      return { type: "tree-publish", message: cue.message };
  }
}

function nodeNamed(world: World, name: string): number {
  const node = world.groundwork.nodeOf(world.network).get(name);
  if (node === undefined) throw new InputError(`The network has no node "${name}".`);
  return node;
}

function serviceNamed(world: World, { circuit, service }: { circuit: string; service: string }): number {
  const entry = world.state.entries.find((entry) => entry?.circuit.id === circuit);
  const index = entry?.circuit.services.findIndex(({ id }) => id === service) ?? -1;
  if (!entry || index < 0) throw new InputError(`There is no service "${service}" in a circuit "${circuit}".`);
  return entry.firstService + index;
}
