import { expose, transfer } from "comlink";
import { InputError } from "../src/core/input-error.ts";
import type { Scenario } from "../src/core/scenario.ts";
import type { Command } from "../src/core/simulation/commands.ts";
import { type Details, detailsOf, type Target } from "../src/core/simulation/details.ts";
import type { Frame } from "../src/core/simulation/frame.ts";
import { savedScenarioOf, scenarioOf } from "../src/core/simulation/scenario-of.ts";
import { Simulation } from "../src/core/simulation/simulation.ts";
import { Undoable } from "../src/core/simulation/undo.ts";
import { exportText } from "../src/formats/exports/export-text.ts";
import { encodeLink } from "../src/formats/link.ts";
import { inFile } from "../src/formats/messages.ts";
import type { SavedView } from "../src/formats/scenario/saved-view.ts";
import { writeScenario } from "../src/formats/scenario/write-scenario.ts";

export interface Tick {
  /** Each with the number of the press of pointer or key that gave it. */
  commands: { command: Command; gesture: number }[];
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
  work: { source: string | null; changes: number; nextUndo: string | null; nextRedo: string | null };
}

export type Exportable = Parameters<typeof exportText>[1];

/** A tick stops stepping after this long, so that the next drag is never kept waiting. */
const STEPPING_MS = 12;
const OPTIMUM_MS = 3;

let work: Undoable;

const api = {
  /** Throws, and leaves the present scene running, if the scenario is bad. Returns what `selected` names. */
  load(scenario: Scenario, title: string | null, selected: SavedView["selected"]): Target | null {
    const simulation = inFile(title ?? "The scenario", () => new Simulation(scenario));
    if (work) work.open({ simulation, title });
    else work = new Undoable({ simulation, title });
    const { network, state } = simulation.world;
    const node = selected && "node" in selected ? network.names.indexOf(selected.node) : -1;
    const circuit =
      selected && "circuit" in selected
        ? state.entries.findIndex((entry) => entry?.circuit.id === selected.circuit)
        : -1;
    return node >= 0 ? { kind: "node", node } : circuit >= 0 ? { kind: "circuit", circuit } : null;
  },

  undo: (): boolean => work.undo(),
  redo: (): boolean => work.redo(),
  scenario: (): Scenario => scenarioOf(work.scene.simulation.world),
  savedScenario: (): Scenario => savedScenarioOf(work.scene.simulation.world, true),

  file(view: SavedView): Blob {
    return new Blob(writeScenario(savedScenarioOf(work.scene.simulation.world, false), view), {
      type: "application/json",
    });
  },

  link: (view: SavedView): string => encodeLink(savedScenarioOf(work.scene.simulation.world, true), view),
  exported: (what: Exportable): Blob => new Blob([exportText(work.scene.simulation, what)]),

  tick({ commands, steps, selected, hovered }: Tick): Reply {
    const refusal = applyAll(commands);
    const { simulation, title } = work.scene;
    const start = performance.now();
    for (let i = 0; i < steps && !simulation.settled && performance.now() - start < STEPPING_MS; i++) {
      simulation.advance();
    }
    const optimumUntil = Math.max(performance.now() + OPTIMUM_MS, commands.length > 0 ? 0 : start + STEPPING_MS);
    while (performance.now() < optimumUntil && simulation.scoreboard.findAnOptimum());
    const frame = simulation.frame();
    const reply: Reply = {
      frame,
      selected: selected && detailsOf(simulation, selected),
      hovered: hovered && detailsOf(simulation, hovered),
      dragged: simulation.world.state.run.drag?.services ?? [],
      refusal,
      work: { source: title, changes: work.changes, nextUndo: work.nextUndo, nextRedo: work.nextRedo },
    };
    const arrays = [frame.space, frame.wiring, frame.totals, frame.moved].flatMap((part) => Object.values(part ?? {}));
    return transfer(
      reply,
      arrays.filter(ArrayBuffer.isView).map(({ buffer }) => buffer as ArrayBuffer),
    );
  },
};

function applyAll(commands: Tick["commands"]): string | null {
  let refusal: string | null = null;
  for (const { command, gesture } of commands) {
    try {
      work.apply(command, gesture);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal = error.message;
    }
  }
  return refusal;
}

export type SimulationApi = typeof api;
expose(api);
