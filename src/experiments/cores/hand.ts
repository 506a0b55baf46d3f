import { Groundwork } from "../../core/simulation/groundwork.ts";
import { BOUNDS } from "../best-possible.ts";
import { SAMPLES } from "../compare.ts";
import { WEATHER } from "../migration-sweep.ts";
import type { Work } from "../results.ts";
import { METRICS } from "../sweep.ts";
import type { Ground, Hand } from "./pieces.ts";
import type { Trade } from "./spread.ts";

/** What a thread of a `Crew` exposes. `startSlice` returns a test of whether that slice's time is up. */
export function handApi(startSlice: () => () => boolean, ...more: Trade<never, unknown>[]): Pick<Hand, "advance"> {
  const trades: Trade<unknown, unknown>[] = [METRICS, SAMPLES, BOUNDS, WEATHER, ...more];
  const groundwork = new Groundwork();
  let ground: Ground;
  let work: Work<unknown>;
  return {
    async advance(start) {
      if (start) {
        const { trade: name, scenario, input } = start.piece;
        const trade = trades.find((trade) => trade.name === name);
        if (!trade) throw new Error(`No thread can do "${name}"`);
        ground = start.ground ?? ground;
        work = trade.run({ ...scenario, ...ground }, input, groundwork);
      }
      const isOver = startSlice();
      let step = work.next();
      while (!step.done && !isOver()) step = work.next();
      return step.done ? { share: 1, done: true, value: await step.value } : { share: step.value, done: false };
    },
  };
}
