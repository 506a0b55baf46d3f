import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };
import { KEEP_CONST } from "./scripts/bundling.ts";

export default defineConfig({
  publicDir: false,
  ssr: { noExternal: Object.keys(manifest.devDependencies) },
  build: { ssr: "src/library/index.ts", outDir: "dist/library", target: "es2023", rolldownOptions: KEEP_CONST },
});
