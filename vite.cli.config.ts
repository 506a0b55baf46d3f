import { chmodSync } from "node:fs";
import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };
import { KEEP_CONST } from "./scripts/bundling.ts";

export default defineConfig({
  publicDir: false,
  plugins: [{ name: "executable-bin", writeBundle: () => chmodSync("dist/cli/tautline.js", 0o755) }],
  // An installed package has only its `dependencies`, so any other that the command uses goes into the bundle.
  ssr: { noExternal: Object.keys(manifest.devDependencies) },
  build: {
    ssr: true,
    rolldownOptions: { ...KEEP_CONST, input: ["src/cli/tautline.ts", "src/cli/thread.ts"] },
    outDir: "dist/cli",
    target: "node20.19",
  },
});
