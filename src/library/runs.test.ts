import { expect, test } from "vitest";
import { runScenario } from "../core/simulation/run.ts";
import { compare, InputError, open, read, run } from "./index.ts";

const network = { kind: "transit-stub", transitDomains: 2, routersPerDomain: 2, nodesPerStub: 3 };
const { scenario } = read({ network, workload: { count: 20 }, placement: { loadMax: 2 } });
const on = (choose) => ({
  knows: "network",
  space: { dimensions: 2, height: false },
  usesSprings: false,
  multicasts: false,
  choose,
});

test("a run is the command line's, and a strategy of one's own leaves no trace in the next", () => {
  const reports = compare(scenario, { first: on(() => ({ hosts: [0], latency: null })), refined: "refined" });
  expect(reports.first.metrics).toMatchObject({ placed: 2, rejected: 18, maxLoad: 2 });
  expect(reports.refined).toEqual(runScenario(scenario));
  expect(run(scenario)).toEqual(reports.refined);
});

test("a file opens, and bad input says what is wrong", () => {
  expect(open("pair.csv", new TextEncoder().encode("0,5\n5,0\n")).scenario.network.names).toEqual(["0", "1"]);
  expect(() => read({ network, placement: { loadMax: -1 } })).toThrow(InputError);
  expect(() => run(scenario, "best")).toThrow(/no strategy "best"/);
  expect(() =>
    run(
      scenario,
      on(() => ({ hosts: [undefined], latency: null })),
    ),
  ).toThrow(/a node from 0 to 39/);
});
