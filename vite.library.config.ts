import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };

export default defineConfig({
  publicDir: false,
  ssr: { noExternal: Object.keys(manifest.devDependencies) },
  build: { ssr: "src/library/index.ts", outDir: "dist/library", target: "es2023" },
});
