import { expose, transfer } from "comlink";
import { InputError } from "../src/core/input-error.ts";
import type { Scenario } from "../src/core/scenario.ts";
import type { Command } from "../src/core/simulation/commands.ts";
import { type Cue, perform } from "../src/core/simulation/cues.ts";
import { type Details, detailsOf, type Explain, type Target } from "../src/core/simulation/details.ts";
import type { Frame } from "../src/core/simulation/frame.ts";
import { Groundwork } from "../src/core/simulation/groundwork.ts";
import { type Mechanism, mechanismOf } from "../src/core/simulation/mechanism.ts";
import { type Flight, trafficOf } from "../src/core/simulation/protocol-frame.ts";
import { type ReadingName, type Readings, takeReadings } from "../src/core/simulation/readings.ts";
import { savedScenarioOf, scenarioOf } from "../src/core/simulation/scenario-of.ts";
import { Simulation } from "../src/core/simulation/simulation.ts";
import { hasClock } from "../src/core/simulation/stepping.ts";
import type { Mark, Span } from "../src/core/simulation/timeline.ts";
import { Undoable } from "../src/core/simulation/undo.ts";
import type { World } from "../src/core/simulation/world.ts";
import { type Pairs, samplePairs } from "../src/core/space/embedding-error.ts";
import type { exportText } from "../src/formats/exports/export-text.ts";
import { inFile } from "../src/formats/messages.ts";
import type { SavedView } from "../src/formats/scenario/saved-view.ts";
import { type Keepsake, keepsakeOf } from "./keepsakes.ts";

export interface Tick {
  /** Each with the number of the press of pointer or key that gave it. */
  commands: { command: Command; gesture: number }[];
  /** Done before the commands: go to a moment, or stay, and then move by some. */
  seek: { to?: number; by?: number } | null;
  /** Infinity runs to rest. */
  steps: number;
  selected: Target | null;
  explain: Explain;
  hovered: Target | null;
}

/** The selected operator at one moment. */
export interface Sample extends Pick<Mechanism, "operator" | "at" | "energy" | "cost"> {
  moment: number;
  /** Its true usage if it ran on the nearest node. */
  usage: number | null;
}

export interface Reply {
  frame: Frame;
  selected: Details | null;
  hovered: Details | null;
  /** The pinned services in the user's hand. */
  dragged: number[];
  /** One for each moment that the tick passed through, while the selected operator's springs are explained. */
  samples: Sample[];
  /** The selected circuit's messages at each step that the tick passed through. */
  flights: Flight[];
  /** By node, the control bytes that it has sent under the protocol. */
  controlBytes: Float64Array | null;
  time: Span;
  /** Null if they have not changed. */
  marks: readonly Mark[] | null;
  keepsake: Keepsake | null;
  /** Why a command was refused. */
  refusal: string | null;
  work: { source: string | null; changes: number; nextUndo: string | null; nextRedo: string | null };
}

export type Exportable = Parameters<typeof exportText>[1];

/** A tick stops stepping after this long, so that the next drag is never kept waiting. */
const STEPPING_MS = 12;
/**
 * On a slow display a clock must still keep time, and a large scene must not wait for a frame after each step. So they
 * may step for as long as the page took to ask again, up to this.
 */
const CATCH_UP_MS = 100;
const TO_REST_MS = 500;
const OPTIMUM_MS = 3;

/** What is shown, and the user's own work. They differ while a lesson has the stage. */
let work: Undoable;
let own: Undoable | undefined;
let repliedAt = 0;
let sentMarks: readonly Mark[] | null = null;

const clock = (): number => performance.now();

function show(next: Undoable): void {
  if (work && next !== work) next.changes = work.changes + 1;
  work = next;
  work.scene.simulation.frameAfresh();
}

const api = {
  /** Takes a lock for as long as this worker lives. */
  hold(lock: string): Promise<void> {
    return new Promise((held, refused) => {
      navigator.locks.request(lock, () => new Promise(() => held())).catch(refused);
    });
  },

  /** Throws, and leaves the present scene running, if the scenario is bad. Returns what `selected` names. */
  load(scenario: Scenario, title: string | null, selected: SavedView["selected"]): Target | null {
    const simulation = inFile(title ?? "The scenario", () => new Simulation(scenario));
    if (own) own.open({ simulation, title });
    own ??= new Undoable({ simulation, title }, clock);
    show(own);
    return api.find(selected);
  },

  /** The same for a lesson's scene, which has a history of its own and leaves the user's as it is. */
  stage(scenario: Scenario, title: string | null, selected: SavedView["selected"], prepare: Cue[]): Target | null {
    const simulation = inFile(title ?? "The scenario", () => {
      const simulation = new Simulation(scenario, new Groundwork());
      perform(simulation, prepare);
      return simulation;
    });
    show(new Undoable({ simulation, title }, clock));
    return api.find(selected);
  },

  unstage(selected: SavedView["selected"]): Target | null {
    if (own) show(own);
    return api.find(selected);
  },

  find(selected: SavedView["selected"]): Target | null {
    const { network, state } = work.scene.simulation.world;
    if (!selected) return null;
    if ("node" in selected) {
      const node = network.names.indexOf(selected.node);
      return node < 0 ? null : { kind: "node", node };
    }
    const circuit = state.entries.findIndex((entry) => entry?.circuit.id === selected.circuit);
    const entry = state.entries[circuit];
    if (!entry) return null;
    const operator = entry.circuit.services.findIndex(({ id }) => id === selected.operator);
    return { kind: "circuit", circuit, ...(operator >= 0 && { operator: entry.firstService + operator }) };
  },

  perform(cues: Cue[]): void {
    perform(work.scene.simulation, cues, {
      apply: (command) => work.apply(command, -1),
      advance: () => work.advance(),
    });
  },

  usages(ids: string[]): Map<string, number | null> {
    const { world, scoreboard } = work.scene.simulation;
    const circuitOf = new Map(world.circuits().map((circuit) => [world.entry(circuit).circuit.id, circuit]));
    return new Map(ids.map((id) => [id, scoreboard.score(circuitOf.get(id) ?? -1)?.networkUsage ?? null]));
  },

  read: (names: ReadingName[], selected: Target | null): Readings =>
    takeReadings(work.scene.simulation, names, selected),
  pairs: (most: number): Pairs => samplePairs(work.scene.simulation.world.network, most),
  undo: (): boolean => work.undo(),
  redo: (): boolean => work.redo(),
  scenario: (): Scenario => scenarioOf(work.scene.simulation.world),
  savedScenario: (): Scenario => savedScenarioOf(work.scene.simulation.world, true),

  // The scene is taken first: it may have been replaced by the time that the writers are there.
  async file(view: SavedView, moment: "shown" | "present"): Promise<Blob> {
    const scenario = savedScenarioOf(moment === "present" ? work.present : work.scene.simulation.world, false);
    return new Blob((await import("./writing.ts")).writeScenario(scenario, view), { type: "application/json" });
  },

  async link(view: SavedView): Promise<string> {
    const scenario = api.savedScenario();
    return (await import("./writing.ts")).encodeLink(scenario, view);
  },

  async exported(what: Exportable): Promise<Blob> {
    const { simulation } = work.scene;
    return new Blob([(await import("./writing.ts")).exportText(simulation, what)]);
  },

  tick({ commands, seek, steps, selected, explain, hovered }: Tick): Reply {
    const { timeline } = work;
    if (seek) work.seek((seek.to ?? timeline.at) + (seek.by ?? 0));
    const refusal = applyAll(commands);
    const { simulation, title } = work.scene;
    const watched = explain === "springs" && selected?.kind === "circuit" ? selected.operator : undefined;
    const samples = sampleOf(watched);
    const flights: Flight[] = [];
    const start = performance.now();
    const spare = commands.length === 0 && catchesUp(simulation.world) ? Math.min(CATCH_UP_MS, start - repliedAt) : 0;
    const allowed = Number.isFinite(steps) ? Math.max(STEPPING_MS, spare) : TO_REST_MS;
    for (let i = 0; i < steps && !work.finished && performance.now() - start < allowed; i++) {
      const { overlay } = simulation.world.state.run;
      if (i > 0 && overlay && selected?.kind === "circuit")
        flights.push(...trafficOf(overlay, selected.circuit).flights);
      work.advance();
      samples.push(...sampleOf(watched));
    }
    const optimumUntil = Math.max(performance.now() + OPTIMUM_MS, commands.length > 0 ? 0 : start + STEPPING_MS);
    while (performance.now() < optimumUntil && simulation.scoreboard.findAnOptimum());
    const frame = simulation.frame();
    const reply: Reply = {
      frame,
      selected: selected && detailsOf(simulation, selected, explain),
      hovered: hovered && detailsOf(simulation, hovered),
      dragged: (!timeline.inPast && simulation.world.state.run.drag?.services) || [],
      samples,
      flights,
      controlBytes: simulation.world.state.run.overlay?.tally.controlBytes ?? null,
      time: { start: timeline.start, at: timeline.at, end: timeline.end },
      marks: timeline.marks === sentMarks ? null : timeline.marks,
      keepsake: keepsakeOf(work, work !== own),
      refusal,
      work: { source: title, changes: work.changes, nextUndo: work.nextUndo, nextRedo: work.nextRedo },
    };
    sentMarks = timeline.marks;
    repliedAt = performance.now();
    const arrays = [frame.space, frame.wiring, frame.totals, frame.moved].flatMap((part) => Object.values(part ?? {}));
    return transfer(
      reply,
      arrays.filter(ArrayBuffer.isView).map(({ buffer }) => buffer as ArrayBuffer),
    );
  },
};

/** Under a clock, or while circuits arrive and nothing is in the user's hand. */
function catchesUp(world: World): boolean {
  const { drag, held } = world.state.run;
  return hasClock(world) || (!drag && held < 0 && !world.state.treeIsOn && world.agenda.arrivals.size > 0);
}

function sampleOf(service: number | undefined): Sample[] {
  const mechanism = service === undefined ? null : mechanismOf(work.scene.simulation.world, service);
  if (!mechanism) return [];
  const { operator, at, energy, cost, nearest } = mechanism;
  return [{ moment: work.timeline.at, operator, at, energy, cost, usage: nearest.usage }];
}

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
