import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import answers from "../formats/cases/answers.json";
import { main } from "./main.ts";

const folder = mkdtempSync(join(tmpdir(), "tautline-"));
const servers = new AbortController();
mkdirSync(join(folder, "app"));
afterAll(() => {
  servers.abort();
  rmSync(folder, { recursive: true });
});

function write(name, content) {
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  return join(folder, name);
}

async function tautline(...args) {
  const printed = { out: "", err: "" };
  const code = await main(args, {
    out: (text) => {
      printed.out += text;
    },
    err: (text) => {
      printed.err += text;
    },
    appFolder: join(folder, "app"),
    signal: servers.signal,
  });
  return { code, ...printed };
}

const report = async (...args) => JSON.parse((await tautline("run", "--json", ...args)).out);
const matrix = write("m.csv", ",A,B,C\nA,0,10,30\nB,14,0,25\nC,30,25,0\n");
const detour = "src/formats/cases/policy-detour.json";

describe("run", () => {
  test("gives a known answer", async () => {
    const { metrics, hosts } = answers["policy-detour.json"];
    expect(await report(detour)).toMatchObject({ metrics, circuits: [{ hosts }], warnings: [] });
  });

  test("places 1,000 circuits on the default network", async () => {
    expect(await report()).toMatchObject({ network: { nodes: 1550 }, metrics: { placed: 1000 } });
  });

  test("puts warnings on standard error and in the JSON", async () => {
    const { code, out, err } = await tautline("run", matrix, "--circuits", "2", "--json");
    expect(code).toBe(0);
    expect(err).toMatch(/^warning: Took the mean/);
    expect(`warning: ${JSON.parse(out).warnings[0]}\n`).toBe(err);
  });

  test("lays flags over a scenario, whose network file lies beside it", async () => {
    const network = { kind: "file", path: "m.csv" };
    const file = write("s.json", { network, workload: { count: 9 }, placement: { loadMax: 1 } });
    expect((await report(file)).metrics).toMatchObject({ placed: 3, rejected: 6 });
    expect((await report(file, "--load-max", "2")).metrics).toMatchObject({ placed: 6, rejected: 3 });
    expect((await report(file, "--load-max", "none", "--circuits", "20")).metrics.placed).toBe(20);

    const placement = { strategy: "relaxation", k: 1, migrationCost: 0.5 };
    const same = write("same.json", { network, seed: 7, workload: { shape: "complex", count: 9 }, placement });
    const flags = "--load-max none --strategy relaxation --k 1 --migration-cost 0.5 --seed 7 --shape complex";
    expect(await report(file, ...flags.split(" "))).toEqual(await report(same));
  });

  test("adds generated circuits after the listed ones", async () => {
    const { circuits } = await report(detour, "--circuits", "2");
    expect(circuits).toHaveLength(3);
    expect(circuits[0].id).toBe("q");
  });

  test("prints units, and says why a metric is undefined", async () => {
    expect((await tautline("run", detour)).out).toMatch(/Network usage +40 KB\/s · ms/);
    const { out } = await tautline("run", matrix, "--circuits", "1", "--load-max", "0");
    expect(out).toMatch(/Hop usage +undefined: a matrix has no physical links/);
    expect(out).toMatch(/Mean delay stretch +undefined: no circuit is placed/);
  });
});

const unknownPin = write("pin.json", {
  network: { kind: "file", path: "m.csv" },
  circuits: [
    {
      id: "q",
      services: [
        { id: "p", pin: "A" },
        { id: "out", pin: "Z" },
      ],
      links: [{ from: "p", to: "out", rate: 1 }],
    },
  ],
});

test.each([
  [["run", "absent.csv"], /absent\.csv: there is no such file/],
  [["run", folder], /a folder/],
  [["run", "src/formats/cases/typo.csv"], /typo\.csv: line 3, column 4: "2O"/],
  [["run", unknownPin], /pin\.json: .*Z/],
  [["run", "--circuits", "1.5"], /--circuits.*whole number from 0 to 100,000/],
  [["run", "--seed", ""], /--seed/],
  [["run", "--strategy", "best"], /refined, relaxation, optimal/],
  [["run", "--frobnicate"], /unknown option/],
  [["--port", "70000"], /65,535/],
  [["m.csv"], /unknown command 'm\.csv'/],
])("bad input %# exits 2 with one line", async (args, message) => {
  const { code, out, err } = await tautline(...args);
  expect({ code, out }).toEqual({ code: 2, out: "" });
  expect(err).toMatch(/^error: .*\n$/);
  expect(err).toMatch(message);
});

test.each(["--help", "help"])("%s lists the commands", async (word) => {
  expect(await tautline(word)).toMatchObject({ code: 0, out: expect.stringContaining("run [options] [file]") });
});

test("serves the app and nothing beside it, and explains a taken port", async () => {
  expect(await tautline("--port", "0")).toMatchObject({ code: 2, err: expect.stringContaining("npm run build") });
  write("app/index.html", "the page");
  const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec((await tautline("--port", "0")).out);
  expect(await (await fetch(address)).text()).toBe("the page");
  for (const path of ["m.csv", "..%2fm.csv"]) expect((await fetch(address + path)).status).toBe(404);
  expect(await tautline("--port", port)).toMatchObject({ code: 2, err: expect.stringContaining(`${port} is taken`) });
});
