import { type ChildProcess, spawn } from "node:child_process";
import { type Browser, chromium, type Page } from "@playwright/test";
import { browserLaunchOptions } from "../../scripts/browser.ts";
import type {} from "../../src/app/probe.ts";

export const VIEWPORT = { width: 1280, height: 720 };

function addressOf(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    server.stdout?.once("data", (line) =>
      resolve(
        String(line)
          .replace(/^.*(?=http)/, "")
          .trim(),
      ),
    );
    server.once("exit", () => reject(new Error('The app could not be served. Run "npm run build".')));
  });
}

/** Waits until the worker is at rest and the picture has stopped moving. */
export async function rest(page: Page): Promise<void> {
  await page.evaluate(async () => {
    for (let quiet = 0, last = ""; quiet < 4; ) {
      await new Promise(requestAnimationFrame);
      const now = JSON.stringify(window.tautline.counters());
      const idle = document.querySelector(".app[data-busy=false]") && window.tautline.picture();
      quiet = idle && now === last ? quiet + 1 : 0;
      last = now;
    }
  });
}

/** Runs `measure` on the built page: the default 1,550 nodes with this many circuits, both panes, at rest. */
export async function withSettledPage<T>(
  circuits: number,
  measure: (page: Page, browser: Browser) => Promise<T>,
): Promise<T> {
  const browser = await chromium.launch(browserLaunchOptions());
  const server = spawn(process.execPath, ["dist/cli/tautline.js", "--port", "0"]);
  try {
    const address = await addressOf(server);
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.goto(`${address}?hide=hints`);
    const scenario = { network: { kind: "transit-stub" }, workload: { count: circuits } };
    const buffer = Buffer.from(JSON.stringify(scenario));
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name: "transit-stub.json", mimeType: "application/json", buffer });
    await page.getByTestId("network-name").getByText("transit-stub.json").waitFor();
    const speed = page.getByRole("combobox", { name: "Speed" });
    await speed.selectOption("8");
    await page.getByRole("radio", { name: "Both" }).check();
    await rest(page);
    await speed.selectOption("1");
    // The Load_max curve fills in once the scene rests, and would take a core from what is measured.
    await page.waitForFunction(
      () => /unlimited\s+usage is \d/.test(document.body.textContent ?? "") && !document.querySelector("progress"),
    );
    return await measure(page, browser);
  } finally {
    server.kill();
    await browser.close();
  }
}
