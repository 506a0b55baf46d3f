import Papa from "papaparse";
import { expect, test } from "vitest";
import { reportOf } from "../../core/simulation/run.ts";
import { lineOf, settledOn, star } from "../../core/simulation/simulation.test-support.ts";
import { NETWORKS } from "../scenario/scenes.test-support.ts";
import { exportText } from "./export-text.ts";

const rowsOf = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;
const names = ["=1+1", '<a b="c">&', "東京\n\0"];
const circuits = ["first", "second"].map((id) => star(id, [[names[0], 2]], names[2]));
const limited = settledOn({ ...lineOf(0, 10, 30), names }, { circuits, loadMax: 0, capacity: { [names[1]]: 1 } });

test("a CSV has every service, rejected ones included, with names as text", () => {
  const text = exportText(limited, "placements.csv");
  expect(text[0]).toBe("\uFEFF");
  expect(
    rowsOf(text).map(({ circuit, service, role, host, status }) => [circuit, service, role, host, status]),
  ).toEqual([
    ["first", "p0", "producer", "'=1+1", "placed"],
    ["first", "op", "operator", names[1], "placed"],
    ["first", "out", "consumer", names[2], "placed"],
    ["second", "p0", "producer", "'=1+1", "rejected"],
    ["second", "op", "operator", "", "rejected"],
    ["second", "out", "consumer", names[2], "rejected"],
  ]);
});

test("XML holds names as text", () => {
  const lines = exportText(limited, "placements.xml").split("\n");
  expect(lines.slice(2, 8)).toEqual([
    '  <circuit id="first" status="placed">',
    '    <service id="p0" role="producer" host="=1+1"/>',
    '    <service id="op" role="operator" host="&#60;a b=&#34;c&#34;&#62;&#38;"/>',
    '    <service id="out" role="consumer" host="東京&#10;\uFFFD"/>',
    "  </circuit>",
    '  <circuit id="second" status="rejected">',
  ]);
});

test("nodes have numbers for coordinates, and their loads and capacities", () => {
  const rows = rowsOf(exportText(limited, "nodes.csv"));
  expect(rows.map((row) => Number(row.x_ms))).toEqual(
    [0, 3, 6].map((at) => limited.world.state.embedding.coordinates[at]),
  );
  expect(rows.map((row) => `${row.load_services}/${row.capacity_services}`)).toEqual(["0/0", "1/1", "0/0"]);
  expect(exportText(settledOn(NETWORKS["a graph"]), "nodes.csv")).toContain("longitude_deg,latitude_deg\n");
});

test("under sharing, the services to deploy add up to each node's load", () => {
  const workload = { shape: "simple", count: 12, popularQueries: 5 };
  const simulation = settledOn(NETWORKS["a transit-stub"], { share: true, workload });
  const { metrics, circuits: reported } = reportOf(simulation);
  const { circuits: exported, multicast } = JSON.parse(exportText(simulation, "placements.json"));
  expect(Math.min(metrics.multicastServices, metrics.reusedOperators)).toBeGreaterThan(0);
  expect(exported.map(({ services }) => Object.fromEntries(services.map(({ id, host }) => [id, host])))).toEqual(
    reported.map(({ hosts }) => hosts),
  );
  const running = rowsOf(exportText(simulation, "placements.csv")).filter(
    ({ role, reuses_circuit }) => /^(operator|multicast)$/.test(role) && !reuses_circuit,
  );
  for (const { node, load_services } of rowsOf(exportText(simulation, "nodes.csv"))) {
    expect(running.filter(({ host }) => host === node)).toHaveLength(Number(load_services));
  }
  expect(multicast).toHaveLength(metrics.multicastServices);
  expect(exportText(simulation, "placements.xml").match(/<multicast /g)).toHaveLength(multicast.length);
});
