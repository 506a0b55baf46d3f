import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../core/input-error.ts";
import { buildNetwork } from "../core/network/build-network.ts";
import answers from "./cases/answers.json";
import { openFile } from "./open-file.ts";

const bytesOf = (name) => readFileSync(new URL(`cases/${name}`, import.meta.url));
const cases = Object.entries(answers);

test.each(cases.filter(([, answer]) => answer.latencyMs))("%s gives its latencies", (name, answer) => {
  const { scenario, kind, warnings } = openFile(name, bytesOf(name));
  const network = buildNetwork(scenario.network, 1);
  expect({ kind, ...scenario }).toMatchObject({ kind: "network", circuits: [], workload: null });
  expect(network.size).toBe(answer.nodes);
  for (const [from, to, ms] of answer.latencyMs) {
    expect(network.latency(network.names.indexOf(from), network.names.indexOf(to))).toBe(ms);
  }
  if (answer.warns) expect(warnings).not.toEqual([]);
});

test.each(cases.filter(([, answer]) => answer.errorMentions))("%s is refused", (name, answer) => {
  for (const text of [name, ...answer.errorMentions]) expect(() => openFile(name, bytesOf(name))).toThrow(text);
});

test.each([
  ["an empty file", Buffer.from(" \n"), "empty"],
  ["a workbook", Buffer.from("PK\x03\x04rest"), "Save the sheet as CSV"],
  ["Latin-1", Buffer.from("title\n,Zürich,B\n", "latin1"), "line 2: this is not UTF-8"],
  ["UTF-16", Buffer.from("\ufeff0,1\n1,0", "utf16le"), "not UTF-8"],
  ["XML", Buffer.from('<?xml version="1.0"?>'), "XML"],
  ["a list of pairs", Buffer.from("from,to,ms\n1,2,10\n1,3,30\n2,3,25"), "list of pairs"],
])("%s is named as the cause", (_, bytes, cause) => {
  expect(() => openFile("f", bytes)).toThrow(cause);
});

test("a damaged file is read or refused, and never crashes", () => {
  const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom("", ...',;\t \n"#.-0x{[', "\n\n", "null", "1e999"));
  const property = fc.property(fc.constantFrom(...Object.keys(answers)), fc.array(edit), (name, edits) => {
    let text = bytesOf(name).toString();
    for (const [place, cut, insert] of edits) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + insert + text.slice(at + cut);
    }
    let outcome: unknown;
    try {
      outcome = openFile(name, Buffer.from(text)).scenario.network.names;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).toMatch(`${name}: `);
      return;
    }
    expect(outcome).not.toHaveLength(0);
  });
  fc.assert(property, { seed: 1, numRuns: 10_000 });
});

// Third-party measurements, which the project may not hold.
const networks = process.env.TAUTLINE_NETWORKS ?? "../shared/networks";

describe.skipIf(!existsSync(networks))("real measurements", () => {
  test.each([
    ["planetlab-490/PlanetLabData_1", 490, /^$/],
    ["seattle-99/SeattleData_1", 99, /look like seconds/],
    ["azure/latency.csv", 51, /by no column: "Indonesia Central"/],
  ])("%s has %i nodes", (path, nodes, warning) => {
    const { scenario, warnings } = openFile(path, readFileSync(`${networks}/${path}`));
    expect(scenario.network.names).toHaveLength(nodes);
    expect(warnings.join("\n")).toMatch(warning);
  });
});
