export const TRACE_CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"];
/** What the page passes to `console.timeStamp` after it draws. */
export const FRAME_MARK = "frame drawn";

const SCRIPT_EVENTS = ["FunctionCall", "RunMicrotasks"];

/** Times are in µs. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  args?: { data?: { message?: string } };
}

/** From a Chromium trace: the rate of drawn frames, the main thread's script time between them, and the length of its tasks. */
export function readTrace(trace: Buffer): { framesPerSecond: number; scriptMs: number[]; taskMs: number[] } {
  const events = (JSON.parse(trace.toString()).traceEvents as TraceEvent[]).sort((a, b) => a.ts - b.ts);
  const marks = events.filter(({ args }) => args?.data?.message === FRAME_MARK);
  if (marks.length < 2) throw new Error("The page drew fewer than two frames during the drag.");
  const main = events.filter(({ pid, tid }) => pid === marks[0].pid && tid === marks[0].tid);
  const script = main.filter(({ name }) => SCRIPT_EVENTS.includes(name));
  const scriptMs = marks.slice(1).map((mark, i) => coveredMs(script, marks[i].ts, mark.ts));
  const taskMs = main
    .filter(({ name, ts }) => name === "RunTask" && ts >= marks[0].ts)
    .map(({ dur = 0 }) => dur / 1000);
  const framesPerSecond = (1e6 * (marks.length - 1)) / (marks[marks.length - 1].ts - marks[0].ts);
  return { framesPerSecond, scriptMs, taskMs };
}

/** Events nest, so this is the length of their union. */
function coveredMs(events: TraceEvent[], from: number, to: number): number {
  let covered = 0;
  let reached = from;
  for (const { ts, dur = 0 } of events) {
    const end = Math.min(ts + dur, to);
    covered += Math.max(0, end - Math.max(ts, reached));
    reached = Math.max(reached, end);
  }
  return covered / 1000;
}
