import { proxy } from "comlink";
import type { FigureSpec } from "../../workers/figure.ts";
import { DEFAULT_TRANSIT_STUB } from "../core/network/network.ts";
import { DEFAULT_PLACEMENT, DEFAULT_SEED, type Scenario } from "../core/scenario.ts";
import type { Target } from "../core/simulation/details.ts";
import type { LessonRead } from "../formats/lesson/read-lesson.ts";
import type { OpenedFile } from "../formats/open-file.ts";
import type { SavedView } from "../formats/scenario/saved-view.ts";
import { report, select, tell } from "./actions.ts";
import { bridge } from "./bridge.ts";
import { openExport, useFigure } from "./figure.ts";
import { useLesson } from "./lesson.ts";
import { live } from "./live.ts";
import { type Choices, type CircuitsRead, withReader } from "./reader.ts";
import { usePage } from "./store.ts";

const { getState, setState } = usePage;
let reading = new AbortController();

export async function openScenario(scenario: Scenario, title: string | null, view?: SavedView): Promise<void> {
  // Once the simulation has it, there is no stopping; undo is the way back.
  setState(({ opening }) => ({ preview: null, opening: opening && { ...opening, share: null, unstoppable: true } }));
  const selected = await bridge.load(scenario, title, view?.selected ?? null);
  setState({ playing: true, notice: null, openings: getState().openings + 1 });
  // A figure belongs to its scene. A dialog that was asked for before there was any is meant for the first.
  if (getState().openings > 1) useFigure.setState({ request: null, last: null });
  if (view) showView(view, selected);
}

export function showView(view: SavedView, selected: Target | null): void {
  const { panes, flat, showLinks, showStress, loadIsUp, onWorld, camera } = view;
  const { explain = "host", contours = "none", showVivaldi = false } = view;
  const overlays = { showLinks, showStress, loadIsUp, explain, contours, showVivaldi };
  setState({ view: panes, viewIsChosen: panes !== "space", flat, onWorld, savedCamera: camera, ...overlays });
  select(selected);
}

export function openDefaultScene(): Promise<void> {
  const scenario: Scenario = {
    seed: DEFAULT_SEED,
    network: DEFAULT_TRANSIT_STUB,
    circuits: [],
    workload: { shape: "simple", count: 3 },
    placement: DEFAULT_PLACEMENT,
    space: null,
  };
  return openScenario(scenario, null);
}

export function cancelReading(): void {
  reading.abort();
  setState({ opening: null, preview: null });
}

/** Shows progress while `read` runs, and its error if it fails. Returns whether it succeeded. */
async function attempt(name: string, failure: string, read: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  setState({ opening: { name, share: null }, notice: null });
  try {
    await read(signal);
    return true;
  } catch (error) {
    const { preview } = getState();
    if (signal.aborted) return false;
    if (preview) setState({ preview: { ...preview, problem: (error as Error).message } });
    else report(failure, error);
    return false;
  } finally {
    if (!signal.aborted) setState({ opening: null });
  }
}

function nodeNames(): readonly string[] {
  return live.getState().picture?.network.names ?? [];
}

/** A scenario or lesson opens at once and circuits are added; a network waits in a preview. Several files are a trace. */
export function openFiles(files: File[], choices?: Choices): Promise<boolean> {
  const name = files.length === 1 ? files[0].name : `${files[0].name} and ${files.length - 1} more`;
  const { preview } = getState();
  setState({ preview: choices && preview ? { ...preview, choices } : null });
  return attempt(name, "That file could not be opened", async (signal) => {
    const onProgress = proxy(
      (share: number) => getState().opening && !signal.aborted && setState({ opening: { name, share } }),
    );
    const read = await withReader<OpenedFile | CircuitsRead | LessonRead>(
      (reader) => reader.open(files, choices ?? {}, nodeNames(), onProgress),
      signal,
    );
    if (read.kind === "circuits") addRead(name, read);
    else if (read.kind === "lesson") useLesson.setState({ arrived: read });
    else if (read.inspection) {
      setState({
        opening: null,
        preview: {
          name,
          files,
          choices: choices ?? {},
          scenario: read.scenario,
          inspection: read.inspection,
          problem: null,
        },
      });
    } else {
      // Only a generated network goes without a name.
      const unnamed = read.view && read.scenario.network.kind === "transit-stub" ? null : name;
      await openScenario(read.scenario, read.view?.title ?? unnamed, read.view);
      if (read.figure) takeUpFigure(name, read.figure, read);
      else tell(`Opened ${name}`, read.warnings);
    }
  });
}

function takeUpFigure(name: string, spec: FigureSpec, { view, warnings }: OpenedFile): void {
  useFigure.setState({ last: { spec, view } });
  const lines = ["Its scene, camera and figure settings are restored.", ...warnings];
  const run = (): void => {
    setState({ notice: null });
    openExport("scene");
  };
  setState({ notice: { tone: "info", title: `Opened ${name}`, lines, action: { label: "Edit the figure", run } } });
}

export async function acceptPreview(): Promise<void> {
  const { preview } = getState();
  if (preview)
    await attempt(preview.name, "That file could not be opened", () => openScenario(preview.scenario, preview.name));
}

export function importCircuits(file: File): Promise<boolean> {
  return attempt(file.name, "No circuits were added", async (signal) => {
    addRead(file.name, await withReader((reader) => reader.circuits(file, nodeNames()), signal));
  });
}

function addRead(name: string, { circuits, warnings }: CircuitsRead): void {
  bridge.send({ type: "add-circuits", circuits });
  tell(`Added the circuits of ${name}`, warnings);
}

export function circuitsTemplate(): Promise<string> {
  return withReader((reader) => reader.template(nodeNames()));
}

export function openBuiltIn(id: string, title: string): Promise<boolean> {
  return attempt(title, "That network could not be opened", async (signal) => {
    await openScenario(await withReader((reader) => reader.network(id), signal), title);
  });
}

export function openLink(fragment: string): Promise<boolean> {
  return attempt("the link", "That link could not be opened", async (signal) => {
    const { scenario, view, warnings } = await withReader((reader) => reader.link(fragment), signal);
    await openScenario(scenario, view?.title ?? null, view);
    tell("Opened the link", warnings);
  });
}
