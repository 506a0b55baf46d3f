import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { withSettledPage } from "./browser/settled-page.ts";

const WATCH_SECONDS = 3;

async function measure(page: Page): Promise<Record<string, number>> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const scriptMs = async (): Promise<number> => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ScriptDuration")?.value ?? Number.NaN);
  };
  const before = await page.evaluate(() => window.tautline.counters());
  const scriptBefore = await scriptMs();
  await sleep(1000 * WATCH_SECONDS);
  const script = (await scriptMs()) - scriptBefore;
  const after = await page.evaluate(() => window.tautline.counters());
  return {
    "Frames drawn": after.framesDrawn - before.framesDrawn,
    "Worker calls": after.ticks - before.ticks,
    "Script (ms)": Number(script.toFixed(1)),
  };
}

export async function run(): Promise<void> {
  console.log(`A settled, untouched page with 1,550 nodes, watched for ${WATCH_SECONDS} s.`);
  console.table({ "1,000 circuits": await withSettledPage(1000, measure) });
}
