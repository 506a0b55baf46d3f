import type { Workload } from "../core/circuits/circuit-spec.ts";
import type { ProtocolSettings } from "../core/overlay/settings.ts";
import { LIMITS } from "../core/parameters.ts";
import type { PlacementSettings } from "../core/scenario.ts";
import type { Explain, Target } from "../core/simulation/details.ts";
import { bridge } from "./bridge.ts";
import { usePage, type View } from "./store.ts";

const { getState, setState } = usePage;

export const ROOM_FOR_BOTH_PX = 1000;

export function report(title: string, error: unknown): void {
  setState({ notice: { tone: "error", title, lines: [error instanceof Error ? error.message : String(error)] } });
}

/** Says nothing if there are no lines. */
export function tell(title: string, lines: string[]): void {
  if (lines.length > 0) setState({ notice: { tone: "info", title, lines } });
}

export function setPlacement(placement: Partial<PlacementSettings>): void {
  setState((page) => ({ placement: { ...page.placement, ...placement } }));
  bridge.send({ type: "set-placement", placement });
}

export function setProtocol(protocol: Partial<ProtocolSettings>): void {
  setState((page) => ({ protocol: { ...page.protocol, ...protocol } }));
  bridge.send({ type: "set-protocol", protocol });
}

/** Its messages need time to travel, so a paused run plays. */
export function lookUp(service: number): void {
  bridge.send({ type: "look-up", service });
  setPlaying(true);
}

/** Null gives the node back to Load_max. */
export function setCapacity(name: string, services: number | null): void {
  const others = Object.entries(getState().placement.capacity).filter(([other]) => other !== name);
  setPlacement({ capacity: Object.fromEntries(services === null ? others : [...others, [name, services]]) });
}

export function addCircuits(workload: Workload): void {
  if (workload.count > 1 && !getState().viewIsChosen && innerWidth >= ROOM_FOR_BOTH_PX) setState({ view: "both" });
  bridge.send({ type: "generate", workload });
}

export function clearCircuits(): void {
  select(null);
  bridge.send({ type: "clear" });
}

export function deleteCircuit(circuit: number): void {
  select(null);
  bridge.send({ type: "delete", circuit });
}

export function restart(seed?: number): void {
  // A restart numbers the circuits afresh.
  select(null);
  bridge.send({ type: "restart", seed });
}

export function setPlaying(playing: boolean): void {
  setState(playing ? { playing, busy: true } : { playing });
  bridge.refresh();
}

export function singleStep(): void {
  setState({ playing: false, busy: true });
  bridge.singleStep();
}

export function stepBack(): void {
  setState({ playing: false });
  bridge.seek({ by: -1 });
}

export function scrubTo(moment: number): void {
  setState({ playing: false });
  bridge.seek({ to: moment });
}

export function setExplain(explain: Explain): void {
  setState({ explain });
  bridge.refresh();
}

export function chooseView(view: View): void {
  setState({ view, viewIsChosen: true });
}

function same(a: Target | null, b: Target | null): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function select(selected: Target | null): void {
  if (same(selected, getState().selected)) return;
  setState({ selected, selectedDetails: null });
  if (selected) bridge.refresh();
}

export function hover(hovered: Target | null): void {
  if (same(hovered, getState().hovered)) return;
  setState({ hovered, hoveredDetails: null });
  if (hovered) bridge.refresh();
}

export function startDraft(): void {
  select(null);
  setState({ draft: { producers: [], choosing: "producers" } });
}

/** A click on a node adds it as a producer, takes it away again, or ends the circuit on it. */
export function extendDraft(node: number): void {
  const { draft } = getState();
  if (!draft) return;
  const { producers } = draft;
  if (draft.choosing === "consumer") {
    bridge.send({ type: "connect", producers, consumer: node });
    setState({ draft: null });
  } else if (producers.includes(node)) {
    setState({ draft: { ...draft, producers: producers.filter((producer) => producer !== node) } });
  } else if (producers.length < LIMITS.servicesPerCircuit - 2) {
    setState({ draft: { ...draft, producers: [...producers, node] } });
  }
}

export function chooseDraftConsumer(): void {
  const { draft } = getState();
  if (draft?.producers.length) setState({ draft: { ...draft, choosing: "consumer" } });
}
