import { create } from "zustand";
import type { Readings } from "../core/simulation/readings.ts";
import type { LessonRead } from "../formats/lesson/read-lesson.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { bridge } from "./bridge.ts";
import { usePage } from "./store.ts";

/** A place in a lesson. Keys move it at once, and the simulation follows. */
export interface Place {
  lesson: Lesson;
  /** The lesson's part of a link; null if it has none. */
  address: string | null;
  index: number;
  /** The choice made, from 1; 0 if the answer was shown without one, and null until it is shown. */
  chosen: number | null;
}

interface LessonState {
  place: Place | null;
  /** The place that the simulation has reached. */
  reached: Place | null;
  /** The lesson last played, which the editor can copy. */
  last: Lesson | null;
  /** Why the step could not be run. */
  problem: string | null;
  now: Readings;
  start: Readings;
  /** Of a step that pauses by itself, in simulated seconds. */
  timer: { seconds: number; left: number } | null;
  editing: boolean;
  /** From a file, for the player to take up. */
  arrived: LessonRead | null;
}

const EDITING_KEY = "tautline.editing";

function wasEditing(): boolean {
  try {
    return sessionStorage.getItem(EDITING_KEY) === "true";
  } catch {
    return false;
  }
}

export function setEditing(editing: boolean): void {
  useLesson.setState({ editing });
  try {
    sessionStorage.setItem(EDITING_KEY, String(editing));
  } catch {
    // Where storage is blocked, the editor says so.
  }
}

export const useLesson = create<LessonState>(() => ({
  place: null,
  reached: null,
  last: null,
  problem: null,
  now: {},
  start: {},
  timer: null,
  editing: wasEditing(),
  arrived: null,
}));

/** Keeps the page busy across work of several round trips, between which the worker is idle. */
export async function whileBusy<T>(work: () => Promise<T>): Promise<T> {
  usePage.setState({ busy: true });
  const stop = usePage.subscribe(({ busy }) => busy || usePage.setState({ busy: true }));
  try {
    return await work();
  } finally {
    stop();
    bridge.refresh();
  }
}
