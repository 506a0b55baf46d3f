import { expect, test, writeTestFile } from "./helpers.ts";
import { Q1, TWO_CIRCUITS } from "./scenarios.ts";

test.beforeEach(({ app }) => app.start(TWO_CIRCUITS));

test("a bad file gives its line and cause and leaves the scene; mended, it opens", async ({ app, page }) => {
  const matrix = ",A,B,C\nA,0,10,30\nB,10,0,2O\nC,30,20,0\n";
  const scene = async () => [await app.hosts(), await app.camera(), await app.metric("usage")];
  const before = await scene();
  await app.drop(writeTestFile("pings.csv", matrix));
  await expect(page.getByRole("alert")).toContainText(/pings\.csv: line 3.*"2O" is not a number/);
  await app.rest();
  expect(await scene()).toEqual(before);
  await expect(page.getByTestId("network-name")).toHaveText("scenario.json");
  await app.drag(Q1.p2, "D2");
  expect((await app.hosts())[Q1.p2]).toBe("D2");

  await app.pick("pings.csv", matrix.replace("2O", "20"));
  await app.accept();
  await expect(page.getByTestId("network-facts")).toContainText("3 nodes");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("the PNG has the chosen size, the scene and a legend", async ({ app }) => {
  const png = await app.exportPng(1001, 777);
  expect(png).toMatchObject({ name: "tautline-latency-space.png", width: 1001, height: 777 });
  for (const part of ["left", "right", "foot"]) expect(png[part], part).toBeGreaterThan(0.005);
});
