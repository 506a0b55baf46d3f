import { expect, test } from "./helpers.ts";
import { EMPTY_GRID, Q1, TWO_CIRCUITS } from "./scenarios.ts";

test("adds one circuit, a hundred and a thousand", async ({ app }) => {
  await app.start(EMPTY_GRID);
  for (const [added, total] of [
    ["1", "1"],
    ["100", "101"],
    ["1,000", "1,101"],
  ]) {
    await app.button(`Add ${added} at random`).click();
    await expect(app.circuitCount).toHaveText(total);
  }
  await expect.poll(async () => (await app.summary()).metrics.placed).toBe(1101);
  await app.button("Remove all").click();
  await expect(app.circuitCount).toHaveText("0");
});

test("builds a circuit from clicked nodes", async ({ app, page }) => {
  await app.start(EMPTY_GRID);
  await app.button("Build").click();
  // The second click on B2 takes it away again.
  for (const node of ["B2", "C1", "D3", "B2"]) await app.click("node", node);
  await page.keyboard.press("Enter");
  await app.click("node", "B5");
  await app.rest();
  expect(await app.hosts()).toEqual(["C1", "D3", expect.any(String), "B5"]);
  expect(await app.metric("usage")).toBeGreaterThan(0);
});

test("a heavy link pulls the operator to its producer; circuits are deleted by button or key", async ({
  app,
  page,
}) => {
  await app.start(TWO_CIRCUITS);
  await app.click("service", Q1.op);
  await app.type("Rate from p2 to op", 100);
  await app.rest();
  expect((await app.hosts())[Q1.op]).toBe("D1");

  const usage = await app.metric("usage");
  await app.button("Delete this circuit").click();
  await expect(app.circuitCount).toHaveText("1");
  await expect(app.details).toBeHidden();
  expect(await app.metric("usage")).toBeLessThan(usage);

  await app.rest();
  await app.click("node", "A1");
  await expect(app.details).toContainText("Circuit q2");
  await page.keyboard.press("Delete");
  await expect(app.circuitCount).toHaveText("0");
});
