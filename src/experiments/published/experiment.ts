import type { NetworkSpec } from "../../core/network/network.ts";
import type { Scenario } from "../../core/scenario.ts";
import type { Groundwork } from "../../core/simulation/groundwork.ts";
import type { Work } from "../results.ts";
import type { Chart } from "./charts.ts";

export type Cell = string | number | null;

export interface Table {
  title: string;
  columns: string[];
  rows: Cell[][];
}

export interface View {
  title: string;
  kind: "space" | "load";
  scenario: Scenario;
}

export interface Outcome {
  /** Computed from our numbers. */
  finding: string;
  tables: Table[];
  charts: Chart[];
  /** Views of one kind belong side by side, on one scale. */
  views: View[];
}

export interface ExperimentOptions {
  seeds: number;
  matrix?: NetworkSpec;
}

export interface Experiment {
  id: string;
  title: string;
  /** What its authors found. */
  published: string;
  needsMatrix: boolean;
  /** The set-up to open live, and the view that suits it. */
  scenario(matrix?: NetworkSpec): Scenario;
  view: "space" | "load" | "both";
  run(options: ExperimentOptions, groundwork: Groundwork): Work<Outcome>;
}
