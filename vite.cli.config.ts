import { chmodSync } from "node:fs";
import { defineConfig } from "vite";

export default defineConfig({
  publicDir: false,
  plugins: [{ name: "executable-bin", writeBundle: () => chmodSync("dist/cli/tautline.js", 0o755) }],
  build: { ssr: "src/cli/tautline.ts", outDir: "dist/cli", target: "node20.19" },
});
