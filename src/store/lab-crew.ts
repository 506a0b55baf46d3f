import { wrap } from "comlink";
import type { LabApi } from "../../workers/lab.ts";
import LabWorker from "../../workers/lab.ts?worker";
import { Crew, type Hand } from "../../workers/lab-crew.ts";
import type { Slot } from "./lab.ts";

/** These run unasked beside the live scene, whenever it rests. */
const PANEL_SLOTS: readonly Slot[] = ["curve", "threshold"];

/** The live simulation keeps a core, where there are more than two. */
export function coresFor(slot: Slot): number {
  const cores = PANEL_SLOTS.includes(slot) ? 1 : navigator.hardwareConcurrency || 1;
  return cores > 2 ? cores - 1 : cores;
}

export function newCrew(size: number): Crew {
  return new Crew(size, hire);
}

/** The same script as the lab's first worker, so that the single file holds it once. */
function hire(): Hand {
  const worker = new LabWorker();
  const api = wrap<LabApi>(worker);
  const death = new AbortController();
  worker.addEventListener("error", ({ message }) => death.abort(new Error(message || "The lab could not be started.")));
  return { advance: (start) => answerOf(death.signal, api.advancePiece(start)), end: () => worker.terminate() };
}

/** The call's answer, unless `signal` says first that its worker is gone. */
export function answerOf<Answer>(signal: AbortSignal, call: Promise<Answer>): Promise<Answer> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const giveUp = (): void => reject(signal.reason);
    signal.addEventListener("abort", giveUp);
    call.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}
