import type { Browser, Page } from "@playwright/test";
import { dragProducer, MOVES } from "./browser/dragging.ts";
import { VIEWPORT, withSettledPage } from "./browser/settled-page.ts";
import { quantile } from "./timing.ts";

async function measure(page: Page, browser: Browser): Promise<Record<string, number>> {
  const { scriptMs, framesPerSecond, longestTaskMs, waitsMs } = await dragProducer(page, browser);
  return {
    "Script a frame, median (ms)": quantile(scriptMs, 0.5),
    "Script a frame, 95th percentile (ms)": quantile(scriptMs, 0.95),
    "Frames a second": framesPerSecond,
    "Longest task (ms)": longestTaskMs,
    "Move to drawn frame, median (ms)": quantile(waitsMs, 0.5),
    "Move to drawn frame, 95th percentile (ms)": quantile(waitsMs, 0.95),
  };
}

export async function run(): Promise<void> {
  console.log(
    `A producer dragged over ${MOVES} of 1,550 nodes, 60 a second; both panes, ${VIEWPORT.width}×${VIEWPORT.height}.`,
  );
  console.log("A frame counts as drawn once its WebGL calls are made; the display adds its own delay.");
  const baseline = await withSettledPage(3, measure);
  const loaded = await withSettledPage(1000, measure);
  const large = await withSettledPage(10_000, measure, 100);
  const rounded = (value: number): number => Number(value.toPrecision(3));
  const rows = Object.entries(loaded).map(([name, value]) => [
    name,
    {
      "1,000 circuits": rounded(value),
      "3 circuits": rounded(baseline[name]),
      ratio: rounded(value / baseline[name]),
      "15,500 nodes, 10,000 circuits": rounded(large[name]),
    },
  ]);
  console.table(Object.fromEntries(rows));
}
