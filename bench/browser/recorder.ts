import type { Page } from "@playwright/test";
import type {} from "../../src/app/probe.ts";
import { FRAME_MARK } from "./trace.ts";

/** A place on the screen, at a time in ms. */
interface Sighting {
  at: number;
  x: number;
  y: number;
}

export interface Recording {
  moves: Sighting[];
  /** When each frame was drawn, and where it has the dragged producer's node. */
  frames: Sighting[];
}

/** Starts noting pointer moves and drawn frames in the page. Returns the means to read them. */
export async function record(page: Page, service: number): Promise<() => Promise<Recording>> {
  const handle = await page.evaluateHandle(
    ({ service, mark }) => {
      const { counters, locate, picture } = window.tautline;
      const moves: Sighting[] = [];
      const drawn: { at: number; node: number }[] = [];
      window.addEventListener("pointermove", (event) => {
        for (const { timeStamp: at, clientX: x, clientY: y } of event.getCoalescedEvents()) {
          moves.push({ at, x, y });
        }
      });
      const request = window.requestAnimationFrame.bind(window);
      window.requestAnimationFrame = (callback) =>
        request((time) => {
          const { framesDrawn } = counters();
          callback(time);
          if (counters().framesDrawn === framesDrawn) return;
          console.timeStamp(mark);
          drawn.push({ at: performance.now(), node: picture()?.host[service] ?? 0 });
        });
      // Locating forces a layout, which would be charged to the frame. The camera is still, so it can wait.
      return (): Recording => ({
        moves,
        frames: drawn.flatMap(({ at, node }) => {
          const place = locate("node", node);
          return place ? [{ at, ...place }] : [];
        }),
      });
    },
    { service, mark: FRAME_MARK },
  );
  return () => handle.evaluate((read) => read());
}

/** For each move, the wait for the first frame that shows it or a later one, so that skipped moves count too. */
export function latenciesMs({ moves, frames }: Recording): number[] {
  const waits: number[] = [];
  for (const frame of frames) {
    const shown = moves.findLastIndex(({ at, x, y }) => at < frame.at && Math.hypot(x - frame.x, y - frame.y) < 1);
    while (waits.length <= shown) waits.push(frame.at - moves[waits.length].at);
  }
  if (waits.length < moves.length / 2) throw new Error("The producer did not follow the pointer.");
  return waits;
}
