import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findBrowser } from "./browser.ts";

function run(command: string): void {
  console.error(`No Chromium or Chrome found. Running: ${command}`);
  spawnSync(command, { shell: true, stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

const canUseApt = process.getuid?.() === 0 && existsSync("/usr/bin/apt-get");
if (!findBrowser() && canUseApt) run("apt-get update && apt-get install -y --no-install-recommends chromium");
if (!findBrowser()) run("npx playwright install --no-shell chromium");
if (!findBrowser()) {
  console.error("Could not install a browser. Install Chromium or Chrome, or set TAUTLINE_BROWSER to its path.");
  process.exit(1);
}
