import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "./helpers.ts";

const MOST_BYTES = 450_000;
const DRAWN = "first picture";

test("the first picture needs at most 450 kB of compressed script, the worker's included", async ({ page }) => {
  const scripts = new Set();
  const note = (request) => request.url().endsWith(".js") && scripts.add(new URL(request.url()).pathname);
  page.on("request", note);
  page.on("console", (message) => message.text() === DRAWN && page.off("request", note));
  await page.addInitScript((drawn) => {
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = (callback) =>
      request((time) => {
        callback(time);
        if (!window.tautline?.counters().framesDrawn) return;
        window.requestAnimationFrame = request;
        console.info(drawn);
      });
  }, DRAWN);
  await Promise.all([page.waitForEvent("console", (message) => message.text() === DRAWN), page.goto("/")]);

  const weights = [...scripts].map((path) => [path, gzipSync(readFileSync(`dist/app${path}`)).length]);
  const total = weights.reduce((sum, [, bytes]) => sum + bytes, 0);
  console.log(`The first picture took ${total} bytes of compressed script.`);
  expect([...scripts].join()).toContain("/simulation-");
  expect(total, weights.join("\n")).toBeLessThanOrEqual(MOST_BYTES);
});
