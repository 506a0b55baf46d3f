import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import { Role } from "../src/core/circuits/circuit.ts";
import { latenciesMs, record } from "./browser/recorder.ts";
import { rest, VIEWPORT, withSettledPage } from "./browser/settled-page.ts";
import { readTrace, TRACE_CATEGORIES } from "./browser/trace.ts";
import { quantile } from "./timing.ts";

const MOVES = 360;
const WARM_UP_MOVES = 120;
const MOVE_EVERY_MS = 1000 / 60;

interface Point {
  x: number;
  y: number;
}

/** A lap of the network on which every move lands on another node: the most work that a drag can cause. */
async function lapOfNodes(page: Page): Promise<Point[]> {
  const nodes = await page.evaluate(() => {
    const { locate, picture } = window.tautline;
    return picture()?.network.names.flatMap((_, node) => locate("node", node) ?? []) ?? [];
  });
  const [middleX, middleY] = (["x", "y"] as const).map((axis) =>
    quantile(
      nodes.map((node) => node[axis]),
      0.5,
    ),
  );
  const angle = ({ x, y }: Point): number => Math.atan2(y - middleY, x - middleX);
  nodes.sort((a, b) => angle(a) - angle(b));
  return Array.from({ length: MOVES }, (_, i) => nodes[Math.floor((i * nodes.length) / MOVES)]);
}

/** Presses on a producer and moves it. Returns the service that came, which in a crowd may be a neighbour. */
async function grabProducer(page: Page, to: Point): Promise<number> {
  const hosts = (): Promise<number[]> => page.evaluate(() => [...(window.tautline.picture()?.host ?? [])]);
  const roles = await page.evaluate(() => [...(window.tautline.picture()?.wiring.role ?? [])]);
  const before = await hosts();
  const from = await page.evaluate(
    (service) => window.tautline.locate("service", service),
    roles.indexOf(Role.producer),
  );
  if (!from) throw new Error("No producer is on the screen.");
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await rest(page);
  const service = (await hosts()).findIndex((node, i) => node !== before[i] && roles[i] === Role.producer);
  if (service < 0) throw new Error("The press did not take hold of a producer.");
  return service;
}

/** Like a hand, it does not wait for the page between moves. */
async function sweep(page: Page, path: Point[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const start = performance.now();
  const sent: Promise<unknown>[] = [];
  for (const [i, point] of path.entries()) {
    await sleep(Math.max(0, start + i * MOVE_EVERY_MS - performance.now()));
    sent.push(session.send("Input.dispatchMouseEvent", { type: "mouseMoved", button: "left", buttons: 1, ...point }));
  }
  await Promise.all(sent);
}

async function measure(page: Page, browser: Browser): Promise<Record<string, number>> {
  const lap = await lapOfNodes(page);
  const service = await grabProducer(page, lap[0]);
  await sweep(page, lap.slice(-WARM_UP_MOVES));
  await browser.startTracing(page, { categories: TRACE_CATEGORIES });
  const read = await record(page, service);
  await sweep(page, lap);
  const recording = await read();
  const { scriptMs, taskMs } = readTrace(await browser.stopTracing());
  const waits = latenciesMs(recording);
  const { frames } = recording;
  return {
    "Script a frame, median (ms)": quantile(scriptMs, 0.5),
    "Script a frame, 95th percentile (ms)": quantile(scriptMs, 0.95),
    "Frames a second": (1000 * (frames.length - 1)) / (frames[frames.length - 1].at - frames[0].at),
    "Longest task (ms)": quantile(taskMs, 1),
    "Move to drawn frame, median (ms)": quantile(waits, 0.5),
    "Move to drawn frame, 95th percentile (ms)": quantile(waits, 0.95),
  };
}

export async function run(): Promise<void> {
  console.log(
    `A producer dragged over ${MOVES} of 1,550 nodes, 60 a second; both panes, ${VIEWPORT.width}×${VIEWPORT.height}.`,
  );
  console.log("A frame counts as drawn once its WebGL calls are made; the display adds its own delay.");
  const baseline = await withSettledPage(3, measure);
  const loaded = await withSettledPage(1000, measure);
  const rounded = (value: number): number => Number(value.toPrecision(3));
  const rows = Object.entries(loaded).map(([name, value]) => [
    name,
    { "1,000 circuits": rounded(value), "3 circuits": rounded(baseline[name]), ratio: rounded(value / baseline[name]) },
  ]);
  console.table(Object.fromEntries(rows));
}
