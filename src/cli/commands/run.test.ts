import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { savedScenarioOf } from "../../core/simulation/scenario-of.ts";
import { SMALL_TRANSIT_STUB, settledOn } from "../../core/simulation/simulation.test-support.ts";
import { circuitsTemplate } from "../../formats/circuits/read-circuits.ts";
import { writeScenario } from "../../formats/scenario/write-scenario.ts";
import { folder, tautline, write } from "../main.test-support.ts";

const json = async (...args) => JSON.parse((await tautline(...args, "--json")).out);
const workload = { shape: "simple", count: 3 };
const { world } = settledOn(SMALL_TRANSIT_STUB, { workload });
const scenario = savedScenarioOf(world, false);
// No strategy would choose this host, so it shows whether the saved ones were used.
const ODD_HOST = world.network.names.at(-1);
for (const hosts of scenario.placed.hosts.values()) hosts.set("op", ODD_HOST);
const saved = write("saved.json", writeScenario(scenario).join(""));
const fresh = write("fresh.json", { seed: 11, network: SMALL_TRANSIT_STUB, workload });
const queries = write("queries.csv", circuitsTemplate(world.network.names));

test.each([[[]], [["--strategy", "refined", "--seed", "11"]], [["--queries", queries]]])(
  "reports the saved hosts with the flags %j",
  async (flags) => {
    const { circuits, warnings } = await json("run", saved, ...flags);
    expect(circuits.slice(0, 3).map(({ hosts }) => hosts.op)).toEqual([ODD_HOST, ODD_HOST, ODD_HOST]);
    expect([circuits.every(({ placed }) => placed), warnings]).toEqual([true, []]);
  },
);

test.each([
  ["run", "--load-max", "3"],
  ["run", "--strategy", "optimal"],
  ["run", "--seed", "5"],
  ["compare"],
  ["compare", "--seeds", "2"],
  ["sweep", "--load-max", "1,2"],
])("runs a saved file afresh: %s %s", async (command, ...flags) => {
  expect(await json(command, saved, ...flags)).toEqual(await json(command, fresh, ...flags));
});

test("a saved scene with no circuits gets the default workload", async () => {
  const empty = writeScenario(savedScenarioOf(settledOn(SMALL_TRANSIT_STUB).world, false)).join("");
  expect((await json("run", write("empty.json", empty))).metrics.placed).toBe(1000);
});

test("--queries takes the place of the default workload, and renames ids that are in use", async () => {
  const bare = write("bare.json", { network: SMALL_TRANSIT_STUB });
  expect((await json("run", bare, "--queries", queries)).circuits.map(({ id }) => id)).toEqual(["alerts", "archive"]);
  const { circuits, warnings } = await json("run", saved, "--queries", saved);
  expect([circuits[3].id, warnings]).toEqual(["q1 (2)", [expect.stringContaining("Renamed 3 circuits")]]);
});

test.each([
  ["--placements", "p.json", `"host": "${ODD_HOST}"`],
  ["--placements", "p.CSV", `q1,op,operator,${ODD_HOST},placed`],
  ["--placements", "p.xml", `<service id="op" role="operator" host="${ODD_HOST}"/>`],
  ["--nodes", "n.csv", "node,x_ms,y_ms,z_ms,height_ms,load_services"],
])("%s %s writes a file", async (flag, name, expected) => {
  await tautline("run", saved, flag, join(folder, name));
  expect(readFileSync(join(folder, name), "utf8")).toContain(expected);
});

test.each([
  [["--placements", join(folder, "p.txt")], "must end in .json or .csv or .xml"],
  [["--placements", saved], "already uses that file"],
  [["--nodes", join(folder, "nowhere", "n.csv")], "there is no folder"],
  [["--queries", join(folder, "gone.csv")], "gone.csv: there is no such file"],
])("refusal %#: $1", async (flags, cause) => {
  expect(await tautline("run", saved, ...flags)).toEqual({ code: 2, out: "", err: expect.stringContaining(cause) });
});
