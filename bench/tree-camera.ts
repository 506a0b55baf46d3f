import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { rest, VIEWPORT, withSettledPage } from "./browser/settled-page.ts";
import { quantile } from "./timing.ts";

const MOVES = 300;
const MOVE_EVERY_MS = 1000 / 60;
const SCENARIO = { network: { kind: "transit-stub" }, tree: { maxFanout: 4 }, view: { panes: "both" } };

function transformations(page: Page): Promise<number> {
  return page.evaluate(() => window.tautline.picture()?.summary.tree?.transformations ?? 0);
}

/** Drags the camera round, without waiting for the page, and times the frames that show it somewhere new. */
async function orbit(page: Page): Promise<Record<string, number>> {
  const box = await page.getByRole("region", { name: "Latency space" }).boundingBox();
  if (!box) throw new Error("Latency space is not on the screen.");
  const [x, y] = [box.x + 30, box.y + 0.8 * box.height];
  const session = await page.context().newCDPSession(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  const before = await transformations(page);
  const recording = await page.evaluateHandle(() => {
    const recording = { times: [] as number[], on: true, azimuth: window.tautline.camera().azimuth };
    void (async () => {
      while (recording.on) {
        await new Promise(requestAnimationFrame);
        const { azimuth } = window.tautline.camera();
        if (azimuth !== recording.azimuth) recording.times.push(performance.now());
        recording.azimuth = azimuth;
      }
    })();
    return recording;
  });
  const start = performance.now();
  const sent: Promise<unknown>[] = [];
  for (let i = 1; i <= MOVES; i++) {
    await sleep(Math.max(0, start + i * MOVE_EVERY_MS - performance.now()));
    sent.push(
      session.send("Input.dispatchMouseEvent", { type: "mouseMoved", button: "left", buttons: 1, x: x + i, y }),
    );
  }
  await Promise.all(sent);
  const times = await recording.evaluate((own) => Object.assign(own, { on: false }).times);
  const moves = (await transformations(page)) - before;
  await page.mouse.up();
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  return {
    "Frames a second": (1000 * gaps.length) / (times[gaps.length] - times[0]),
    "Between frames, 95th percentile (ms)": quantile(gaps, 0.95),
    "Transformations meanwhile": moves,
  };
}

export async function measure(page: Page): Promise<void> {
  const circuits = await orbit(page);
  const buffer = Buffer.from(JSON.stringify(SCENARIO));
  const file = { name: "tree.json", mimeType: "application/json", buffer };
  await page.locator("input[type=file]").first().setInputFiles(file);
  await page.waitForFunction(() => window.tautline.picture()?.summary.tree?.transformations, null, {
    timeout: 120_000,
  });
  const optimising = await orbit(page);
  await page.keyboard.press("Space");
  await rest(page);
  const paused = await orbit(page);
  const rounded = (value: number): number => Number(value.toPrecision(3));
  const rows = Object.entries(optimising).map(([name, value]) => [
    name,
    { optimising: rounded(value), "at rest": rounded(paused[name]), "3 circuits, no tree": rounded(circuits[name]) },
  ]);
  console.table(Object.fromEntries(rows));
}

export async function run(): Promise<void> {
  console.log(
    `Orbiting a tree of 1,550 brokers with fanout 4, beside its diagram; ${VIEWPORT.width}×${VIEWPORT.height}.`,
  );
  await withSettledPage(3, measure);
}
