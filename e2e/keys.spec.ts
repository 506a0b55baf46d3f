import { expect, test } from "./helpers.ts";
import { CROWDED } from "./scenarios.ts";

test("undo in a text field takes back the typing, and in a finished number the scene's edit", async ({ app, page }) => {
  await app.start(CROWDED);
  await app.type("Load_max", 3);
  await expect(app.button(/^Undo/)).toHaveAccessibleName("Undo changing a setting");
  await app.button("Show as a table").click();
  const search = page.getByRole("searchbox");
  await search.pressSequentially("q");
  await search.press("Control+z");
  await expect(search).toHaveValue("");
  await app.rest();
  expect((await app.summary()).placement.loadMax).toBe(3);

  await page.getByRole("textbox", { name: "Load_max" }).press("Control+z");
  await expect(app.slider).toHaveAttribute("aria-valuetext", "no limit");
});

test("a dialog keeps the keys from the scene, even once it has lost the focus", async ({ app, page }) => {
  await app.start(CROWDED);
  await app.button("Show as a table").click();
  await page.getByRole("rowheader").getByRole("button").first().click();
  await expect(app.details).toBeVisible();
  const circuits = await app.circuitCount.textContent();
  await app.button("Lab").click();
  await app.button("Close the lab").focus();
  // As when Cancel goes, at the end of a job.
  await app.button("Close the lab").blur();
  await page.keyboard.press("Delete");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await app.rest();
  await expect(app.circuitCount).toHaveText(circuits);
});

test("in a lesson's tree, R takes the cursor to the root", async ({ app, page }) => {
  await page.goto("/#lesson=one-to-many/1");
  await app.rest();
  await page.getByRole("application", { name: "Scene" }).focus();
  const spoken = page.getByTestId("spoken-cursor");
  await expect(spoken).toContainText("the root");
  await page.keyboard.press("c");
  await expect(spoken).toContainText("under Chicago");
  await page.keyboard.press("r");
  await expect(spoken).toContainText("Broker Chicago, the root");
});
