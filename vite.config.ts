import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the app runs from any folder of any static host.
  base: "./",
  plugins: [react()],
  // three alone passes the default limit, and the first frame needs it.
  build: { outDir: "dist/app", chunkSizeWarningLimit: 2000 },
});
