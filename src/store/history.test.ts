import { expect, test } from "vitest";
import { extendHistory } from "./history.ts";

test("the ratio to the optimum has no past while the optimum is being found", () => {
  const readouts = [1.01, 1.02, 1.03].map((usageOverOptimal, i) => ({
    metrics: { placed: 3, networkUsage: 10 },
    usageOverOptimal,
    optimumIsStale: i < 2,
  }));
  expect(readouts.reduce(extendHistory, []).map((sample) => sample.usageOverOptimal)).toEqual([null, 1.03]);
});
