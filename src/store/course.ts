import { create } from "zustand";
import type { Reply } from "../../workers/simulation.ts";
import { STEPS_PER_SECOND } from "../core/simulation/engine.ts";
import type { Picture } from "../core/simulation/picture.ts";
import type { Span } from "../core/simulation/timeline.ts";

/** The run at one moment. A figure is null where it is not known, or has no meaning. */
export interface Reading {
  moment: number;
  step: number;
  usage: number | null;
  frozenUsage: number | null;
  frozenBroken: number | null;
  optimalUsage: number | null;
  migrations: number;
  /** Bytes a second that a node has sent since the reading before. */
  control: { mean: number; busiest: number } | null;
  tuplesLost: number | null;
}

interface Course {
  /** By ascending moment. Those past the moment shown stay until an edit forks the timeline. */
  readings: readonly Reading[];
  /** Whether the charts are unfolded; null until the user says. */
  unfolded: boolean | null;
}

/** Ten minutes, like the timeline. */
export const MOST_READINGS = 600;

export const useCourse = create<Course>(() => ({ readings: [], unfolded: null }));

let lastTime: Span | null = null;
let lastSent: { seconds: number; bytes: Float64Array } | null = null;

export function clearCourse(): void {
  lastTime = lastSent = null;
  useCourse.setState({ readings: [] });
}

/** Takes a reading each simulated second, and whenever the run stops. */
export function extendCourse(
  { summary, space }: Pick<Picture, "summary" | "space">,
  { time, controlBytes }: Pick<Reply, "time" | "controlBytes">,
  stopped: boolean,
): void {
  let { readings } = useCourse.getState();
  const forkedAt = lastTime && lastTime.at < lastTime.end && time.end !== lastTime.end ? lastTime.at : time.end;
  const lastKept = Math.min(forkedAt, time.end);
  if (readings.some(({ moment }) => moment > lastKept)) readings = readings.filter(({ moment }) => moment <= lastKept);
  lastTime = time;
  const { step, metrics, frozen, overlay } = summary;
  const last = readings.at(-1);
  const due = !last || step < last.step || step >= last.step + STEPS_PER_SECOND || (stopped && time.at > last.moment);
  if (time.at < time.end) lastSent = null;
  else if (due && space.progress === 1) {
    // Half of a batch of new circuits would read as a dip.
    const running = metrics.placed > 0 && (summary.hasClock || !summary.arriving);
    const reading = {
      moment: time.at,
      step,
      usage: running ? metrics.networkUsage : null,
      frozenUsage: running && frozen ? frozen.usage : null,
      frozenBroken: frozen?.broken ?? null,
      optimalUsage: running && !summary.optimumIsStale ? summary.optimalUsage : null,
      migrations: metrics.migrations,
      control: controlSince(overlay && controlBytes && { seconds: overlay.seconds, bytes: controlBytes }),
      tuplesLost: overlay?.tuples.lost ?? null,
    };
    readings = [...readings.slice(1 - MOST_READINGS), reading];
  }
  if (readings !== useCourse.getState().readings) useCourse.setState({ readings });
}

function controlSince(sent: typeof lastSent): Reading["control"] {
  const before = sent && lastSent && lastSent.seconds <= sent.seconds ? lastSent : null;
  const seconds = sent && before ? sent.seconds - before.seconds : 0;
  // Over an instant, one message would read as a flood.
  if (before && seconds < 0.5) return null;
  lastSent = sent;
  if (!sent || !before) return null;
  const rates = sent.bytes.map((bytes, node) => (bytes - before.bytes[node]) / seconds);
  return { mean: rates.reduce((a, b) => a + b) / rates.length, busiest: rates.reduce((a, b) => Math.max(a, b)) };
}

/** The readings that led to a moment. An undo or a reset turns the step back, and drops those that it took back. */
export function courseTo(readings: readonly Reading[], moment: number): Reading[] {
  const course: Reading[] = [];
  for (const reading of readings) {
    if (reading.moment > moment) break;
    while (course.length > 0 && course[course.length - 1].step >= reading.step) course.pop();
    course.push(reading);
  }
  return course;
}
