import type { Workload } from "../circuits/circuit-spec.ts";
import { InputError } from "../input-error.ts";
import type { PlacementSettings } from "../scenario.ts";
import { pointAt, type SpaceSettings } from "../space/space.ts";
import type { Command } from "./commands.ts";
import type { Simulation } from "./simulation.ts";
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
  | { do: "advance"; steps: number }
  | { do: "settle" };

/** Where a cue's commands and steps go: to the simulation itself, or to something that records them too. */
export interface Driver {
  apply(command: Command): void;
  advance(): void;
}

export function perform(simulation: Simulation, cues: readonly Cue[], driver: Driver = simulation): void {
  for (const cue of cues) {
    if (cue.do === "advance" || cue.do === "settle") {
      const steps = cue.do === "advance" ? cue.steps : Number.POSITIVE_INFINITY;
      for (let i = 0; i < steps && !simulation.settled; i++) driver.advance();
    } else for (const command of commandsOf(simulation.world, cue)) driver.apply(command);
  }
}

function commandsOf(world: World, cue: Exclude<Cue, { do: "advance" | "settle" }>): Command[] {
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
