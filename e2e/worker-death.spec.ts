import { expect, test } from "./helpers.ts";
import { Q1, TWO_CIRCUITS } from "./scenarios.ts";

const DEATHS = {
  "is ended with no word": () => self.close(),
  throws: () => void setTimeout(() => self.reportError(new Error("Out of cheese"))),
};

for (const [how, die] of Object.entries(DEATHS)) {
  test(`when the worker ${how}, the page says so and carries on from the last state`, async ({
    app,
    page,
    context,
  }) => {
    await app.start(TWO_CIRCUITS);
    await app.drag(Q1.p2, "A5");
    const [hosts, { metrics }] = [await app.hosts(), await app.summary()];
    // The death itself is logged, and is no fault of the page's.
    for (const event of ["weberror", "console"]) context.removeAllListeners(event);
    const worker = page.workers().find((worker) => worker.url().includes("simulation"));
    await worker.evaluate(die).catch(() => {});
    await expect(page.getByText("The simulation stopped, and was started again")).toBeVisible();
    await app.rest();
    expect([await app.hosts(), (await app.summary()).metrics]).toEqual([hosts, metrics]);
    await app.drag(Q1.p2, "D5");
    expect((await app.hosts())[Q1.p2]).toBe("D5");
    await page.keyboard.press("Control+z");
    await app.rest();
    expect(await app.hosts()).toEqual(hosts);
  });
}
