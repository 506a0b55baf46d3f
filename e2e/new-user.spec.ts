import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { expect, tautlineRun, test, writeTestFile } from "./helpers.ts";
import { generatedMatrix } from "./scenarios.ts";

const PLANETLAB = resolve("../shared/networks/planetlab-490/PlanetLabData_1");

test("drop a matrix, add 1,000 circuits, drag a producer, pull Load_max to 5, export", async ({ app, page }) => {
  const file = existsSync(PLANETLAB) ? PLANETLAB : writeTestFile("measured", generatedMatrix(490));
  await page.goto("/");
  await app.setSpeed(8);
  await app.drop(file);
  await app.accept();
  await expect(page.getByTestId("network-name")).toHaveText(basename(file));
  await expect(page.getByTestId("network-facts")).toContainText("490 nodes");

  await app.button("Add 1,000 at random").click();
  await app.rest();
  const free = (await app.summary()).metrics;
  expect(free.placed).toBe(1000);
  expect(free.maxLoad).toBeGreaterThan(5);
  expect(free.networkUsage).toBeCloseTo(tautlineRun(file).metrics.networkUsage, 3);

  const before = await app.hosts();
  const producer = await app.firstProducer();
  await app.drag(producer, before[producer + 1]);
  expect(await app.hosts()).not.toEqual(before);
  expect(await app.metric("usage")).not.toBe(free.networkUsage);

  const pull = await app.holdSlider();
  await pull(5);
  await page.mouse.up();
  await app.rest();
  const limited = (await app.summary()).metrics;
  expect(limited).toMatchObject({ maxLoad: 5, placed: 1000, rejected: 0 });
  expect(limited.nodesInUse).toBeGreaterThan(free.nodesInUse);

  const png = await app.exportPng(1920, 1080);
  expect(png).toMatchObject({ width: 1920, height: 1080 });
  for (const pane of ["left", "right"]) expect(png[pane], pane).toBeGreaterThan(0.02);
});
