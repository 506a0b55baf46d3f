import { expose } from "comlink";
import type { Scenario } from "../src/core/scenario.ts";
import { Groundwork } from "../src/core/simulation/groundwork.ts";
import type { Work } from "../src/experiments/results.ts";
import { type Bench, type Finding, type Task, workOf } from "./lab-tasks.ts";

export interface Slice {
  /** Of the whole task, from 0 to 1. */
  share: number;
  done: boolean;
  /** Those made since the last slice. */
  findings: Finding[];
}

/** The page asks for one slice at a time, so this is also how soon it can stop the work. */
const SLICE_MS = 40;

const groundwork = new Groundwork();
const jobs = new Map<number, { work: Work<unknown>; findings: Finding[] }>();
let bench: Bench;

const api = {
  /** A null network keeps the last one, and with it the routes and coordinates already found. */
  setUp(scenario: Omit<Scenario, "network">, network: Scenario["network"] | null): void {
    bench = { scenario: { ...scenario, network: network ?? bench.scenario.network }, groundwork, points: new Map() };
  },

  start(id: number, task: Task): void {
    const findings: Finding[] = [];
    jobs.set(id, { work: workOf(task, bench, (finding) => findings.push(finding)), findings });
  },

  advance(id: number): Slice {
    const job = jobs.get(id);
    if (!job) throw new Error(`The lab has no job ${id}`);
    const until = performance.now() + SLICE_MS;
    let step = job.work.next();
    while (!step.done && performance.now() < until) step = job.work.next();
    return { share: step.done ? 1 : step.value, done: Boolean(step.done), findings: job.findings.splice(0) };
  },

  drop(id: number): void {
    jobs.delete(id);
  },
};

export type LabApi = typeof api;
expose(api);
