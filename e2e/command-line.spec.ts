import { expect, tautlineRun, test, writeTestFile } from "./helpers.ts";

const SCENARIO = {
  seed: 7,
  network: { kind: "transit-stub", transitDomains: 2, routersPerDomain: 3, stubsPerRouter: 2, nodesPerStub: 5 },
  workload: { shape: "complex", count: 25 },
  placement: { loadMax: 3 },
};

test("the page and `tautline run` agree on hosts and metrics, for each strategy", async ({ app }) => {
  const file = writeTestFile("scenario.json", JSON.stringify(SCENARIO));
  await app.start(SCENARIO);
  for (const strategy of ["refined", "optimal", "relaxation"]) {
    await app.setStrategy(strategy);
    await app.rest();
    const { circuits, metrics, embedding } = tautlineRun(file, "--strategy", strategy);
    expect(metrics.placed).toBe(25);
    expect(await app.hosts(), strategy).toEqual(circuits.flatMap(({ hosts }) => Object.values(hosts)));
    const printed = {
      usage: metrics.networkUsage,
      usageOverOptimal: metrics.usageOverOptimal,
      stretch: metrics.meanStretch,
      maxLoad: metrics.maxLoad,
      migrations: metrics.migrations,
      rejected: metrics.rejected,
      coordinateError: embedding.medianRelativeError,
    };
    for (const [key, value] of Object.entries(printed)) {
      expect(await app.metric(key), `${strategy}: ${key}`).toBeCloseTo(value, 6);
    }
  }
});
