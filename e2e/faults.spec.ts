import { readFileSync } from "node:fs";
import { expect, tautlineRun, test } from "./helpers.ts";

const GRAPH = {
  kind: "graph",
  names: ["A", "B", "C", "Hub", "Spare"],
  links: ["A", "B", "C"].flatMap((a) => [
    { a, b: "Hub", latencyMs: 10 },
    { a, b: "Spare", latencyMs: 12 },
  ]),
};
const CIRCUIT = {
  id: "q1",
  services: [{ id: "a", pin: "A" }, { id: "b", pin: "B" }, { id: "op" }, { id: "out", pin: "C" }],
  links: [
    { from: "a", to: "op", rate: 1 },
    { from: "b", to: "op", rate: 1 },
    { from: "op", to: "out", rate: 1 },
  ],
};
const SCENE = { network: GRAPH, circuits: [CIRCUIT], placement: { strategy: "optimal" } };

const legend = (page) => page.getByRole("img", { name: /^Legend/ }).first();
const usage = (app) => expect.poll(() => app.metric("usage"));

test("a host fails in one click, a circuit waits for its producer, and faults undo and save", async ({ app, page }) => {
  await app.start({ ...SCENE, view: { selected: { circuit: "q1" } } });
  await expect(legend(page)).not.toHaveAccessibleName(/Failed|Suspended/);
  await app.button("Fail op’s host").click();
  await usage(app).toBe(36);
  await expect(page.getByRole("region", { name: "In force" })).toContainText("Hub failed");

  await app.details.getByRole("button", { name: "A", exact: true }).click();
  await app.button("Fail node").press("Enter");
  await expect(page.getByTestId("suspended")).toHaveText("1");
  await expect(app.button("Restore node")).toBeFocused();
  await expect(legend(page)).toHaveAccessibleName(/Suspended, Failed node/);
  await expect(page.getByTestId("spoken-change")).toContainText("1 circuit suspended");
  await app.button("q1").click();
  await expect(app.details).toContainText(/Suspended.*It waits for A/);

  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  const path = test.info().outputPath("saved.json");
  await download.saveAs(path);
  expect(JSON.parse(readFileSync(path, "utf8")).conditions.failed).toEqual(["A", "Hub"]);
  expect(tautlineRun(path).metrics).toMatchObject({ placed: 0, suspended: 1 });

  await page.keyboard.press("Control+z");
  await usage(app).toBe(36);
  await app.button("Restore: Hub failed").press("Enter");
  await usage(app).toBe(30);
  await expect(legend(page)).not.toHaveAccessibleName(/Failed|Suspended/);
});

test("a link is picked in the scene, slowed, cut and mended, and a partition heals", async ({ app, page }) => {
  await app.start({ network: GRAPH, view: { flat: true } });
  await page.getByText("Faults and changes").click();
  await expect(app.button("Partition")).toBeVisible();
  const [from, to] = [await app.locate("node", "A"), await app.locate("node", "Hub")];
  await page.mouse.click(0.6 * from.x + 0.4 * to.x, 0.6 * from.y + 0.4 * to.y);
  await app.type("Slowdown of the link to Hub", 3);
  await expect(app.details.getByRole("row", { name: /^Hub/ })).toContainText("30");
  await app.button("Cut the link to Spare").click();
  await expect(legend(page)).toHaveAccessibleName(/Cut link, Slowed link/);
  await app.button("Mend the link to Hub").click();
  await app.button("Mend: A to Spare cut").click();
  await expect(page.getByRole("region", { name: "In force" })).toHaveText("Nothing is in force.");

  await app.button("Partition").click();
  await expect(legend(page)).toHaveAccessibleName(/Cut off/);
  await app.button("Heal").click();
  await expect(legend(page)).not.toHaveAccessibleName(/Cut/);
});

test("a trace plays under a camera that holds still", async ({ app, page }) => {
  const table = (stretch) => {
    const places = [
      [0, 0],
      [40 * stretch, 0],
      [0, 30],
      [40, 30 * stretch],
    ];
    return places.map(([x, y]) => places.map(([u, v]) => Math.hypot(x - u, y - v)));
  };
  const trace = { index: 0, slices: [{ label: "noon" }, { label: "night", latencyMs: table(1.2) }] };
  await app.start({
    network: { kind: "matrix", names: ["A", "B", "C", "D"], latencyMs: table(1), trace },
    circuits: [CIRCUIT],
  });
  await app.setSpeed(1);
  const camera = await app.camera();
  await page.getByText("Faults and changes").click();
  await app.button("Play the trace").click();
  await expect(page.getByTestId("slice")).toHaveText("Slice 2 of 2", { timeout: 30_000 });
  await app.button("Stop the trace").click();
  await app.rest();
  expect((await app.camera()).distance).toBeCloseTo(camera.distance, 2);
});
