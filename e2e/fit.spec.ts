import { expect, test } from "./helpers.ts";

/** The tiles of the metrics strip that are cut short, or have fallen off its first row. */
function misfits(page) {
  return page
    .locator(".metric")
    .evaluateAll((tiles) =>
      tiles
        .filter((tile) => tile.scrollWidth > tile.clientWidth || tile.offsetTop !== tiles[0].offsetTop)
        .map((tile) => tile.dataset.metric),
    );
}

test("on an old projector, the energy plot and every metric are in sight", async ({ app, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto("/?present#lesson=springs/1");
  await expect(page.getByText("Pull the operator away")).toBeInViewport({ ratio: 1 });
  for (let step = 0; step < 3; step++) await app.button("Single step").click();
  await expect(page.getByRole("img", { name: /^Least energy/ })).toBeInViewport({ ratio: 1 });
  for (const [step, metric] of [
    ["overlay/5", "suspended"],
    ["one-to-many/1", "overFlooding"],
  ]) {
    await page.goto(`/?present#lesson=${step}`);
    await expect(page.getByTestId(metric)).toBeVisible();
    await app.rest();
    expect(await misfits(page)).toEqual([]);
  }
});

test("on a wide projector, the bar fits, and so does what a step asks the class to use", async ({ app, page }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.goto("/?present#lesson=one-to-many/2");
  await expect(page.getByRole("region", { name: "Merged profile" })).toBeInViewport({ ratio: 1 });
  await app.setSpeed(0.25);
  await expect(app.button("More")).toBeInViewport({ ratio: 1 });
  await page.goto("/?present#lesson=overlay/4");
  await expect(app.button("Restore: Miami failed")).toBeInViewport({ ratio: 1 });
});

test.describe("on a small phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a question's choices need no scrolling, and the metrics come back with the answer", async ({ app, page }) => {
    await page.goto("/#lesson=overlay/5");
    await app.rest();
    const last = app.button(/run twice/);
    const [choice, show] = [await last.boundingBox(), await app.button("Show").boundingBox()];
    expect(choice.y + choice.height).toBeLessThanOrEqual(show.y);
    await last.tap();
    await expect(page.getByRole("region", { name: "Metrics" })).toBeInViewport();
  });
});
