import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,workers,scripts}/**/*.test.{ts,tsx}"],
    // Some tests place thousands of circuits. The limit is there to end a hang, not to measure speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { requireAssertions: true },
  },
});
