// Runs before anything is installed, so it is plain JavaScript and uses only Node.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("../", import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), "utf8"));

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Tautline needs Node 20.19 or later, and this is Node ${process.versions.node}.`);
  process.exit(1);
}

const locked = readJson("package-lock.json").packages;

function isInstalled(name) {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(new URL(manifest, root)) && readJson(manifest).version === locked[`node_modules/${name}`]?.version;
}

const { dependencies, devDependencies } = readJson("package.json");
if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.error("Installing dependencies…");
  // Without scripts, or `prepare` would start a second build. Through a shell, because npm is a .cmd file on Windows.
  const { status } = spawnSync("npm install --no-save --ignore-scripts --include=dev --no-audit --no-fund", {
    cwd: root,
    shell: true,
    stdio: "inherit",
  });
  process.exit(status ?? 1);
}
