import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { KEEP_CONST } from "./scripts/bundling.ts";
import { securityPolicy } from "./scripts/security-policy.ts";

export default defineConfig({
  // Relative, so that the app runs from any folder of any static host.
  base: "./",
  plugins: [react(), securityPolicy],
  // Module workers can load their rarely used parts later.
  worker: { format: "es", rolldownOptions: KEEP_CONST },
  // three alone passes the default limit, and the first frame needs it.
  build: { outDir: "dist/app", chunkSizeWarningLimit: 2000 },
});
