import { expose, transfer } from "comlink";
import { InputError } from "../src/core/input-error.ts";
import type { Scenario } from "../src/core/scenario.ts";
import type { Command } from "../src/core/simulation/commands.ts";
import { type Details, detailsOf, type Target } from "../src/core/simulation/details.ts";
import type { Frame } from "../src/core/simulation/frame.ts";
import { scenarioOf } from "../src/core/simulation/scenario-of.ts";
import { Simulation } from "../src/core/simulation/simulation.ts";
import { inFile } from "../src/formats/messages.ts";
import { openFile } from "../src/formats/open-file.ts";

export interface Tick {
  commands: Command[];
  steps: number;
  selected: Target | null;
  hovered: Target | null;
}

export interface Reply {
  frame: Frame;
  selected: Details | null;
  hovered: Details | null;
  /** The pinned services in the user's hand. */
  dragged: number[];
  /** Why a command was refused. */
  refusal: string | null;
}

/** A tick stops stepping after this long, so that the next drag is never kept waiting. */
const STEPPING_MS = 12;
const OPTIMUM_MS = 3;

let simulation: Simulation;

const api = {
  load(scenario: Scenario): void {
    simulation = new Simulation(scenario);
  },

  /** Throws, and leaves the present simulation running, if the file is bad. */
  async open(file: File): Promise<{ kind: "scenario" | "network"; warnings: string[] }> {
    const { scenario, kind, warnings } = openFile(file.name, new Uint8Array(await file.arrayBuffer()));
    simulation = inFile(file.name, () => new Simulation(scenario));
    return { kind, warnings };
  },

  scenario(): Scenario {
    return scenarioOf(simulation.world);
  },

  tick({ commands, steps, selected, hovered }: Tick): Reply {
    const refusal = applyAll(commands);
    const start = performance.now();
    for (let i = 0; i < steps && !simulation.settled && performance.now() - start < STEPPING_MS; i++)
      simulation.advance();
    const optimumUntil = Math.max(performance.now() + OPTIMUM_MS, commands.length > 0 ? 0 : start + STEPPING_MS);
    while (performance.now() < optimumUntil && simulation.scoreboard.findAnOptimum());
    const frame = simulation.frame();
    const reply: Reply = {
      frame,
      selected: selected && detailsOf(simulation, selected),
      hovered: hovered && detailsOf(simulation, hovered),
      dragged: simulation.world.state.run.drag?.services ?? [],
      refusal,
    };
    const arrays = [frame.space, frame.wiring, frame.totals, frame.moved].flatMap((part) => Object.values(part ?? {}));
    return transfer(
      reply,
      arrays.filter(ArrayBuffer.isView).map(({ buffer }) => buffer as ArrayBuffer),
    );
  },
};

function applyAll(commands: Command[]): string | null {
  let refusal: string | null = null;
  for (const command of commands) {
    try {
      simulation.apply(command);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal = error.message;
    }
  }
  return refusal;
}

export type SimulationApi = typeof api;
expose(api);
