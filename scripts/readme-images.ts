import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { rest, withSettledPage } from "../bench/browser/settled-page.ts";

const FOLDER = "docs/images";
/** The operator of one of the generated circuits, each of which has six services. */
const OPERATOR = 6 * 6 + 4;

mkdirSync(FOLDER, { recursive: true });

const grid = "--kind load-map --load-max none,40,10,3 --size ieee-page --font-size 7 --dpi 220";
execFileSync(process.execPath, [
  "dist/cli/tautline.js",
  "figure",
  ...grid.split(" "),
  "--out",
  `${FOLDER}/load-maps.png`,
]);

await withSettledPage(1000, async (page) => {
  await page.setViewportSize({ width: 1440, height: 810 });
  const loadMax = page.getByRole("textbox", { name: "Load_max" });
  await loadMax.fill("20");
  await loadMax.press("Enter");
  await loadMax.blur();
  await rest(page);
  // Hovering draws that circuit in full.
  const at = await page.evaluate((service) => window.tautline.locate("service", service), OPERATOR);
  if (at) await page.mouse.move(at.x, at.y);
  await page.getByRole("tooltip").waitFor();
  await page.addStyleTag({ content: ".tooltip { display: none }" });
  await rest(page);
  await page.screenshot({ path: `${FOLDER}/page.png` });
});
