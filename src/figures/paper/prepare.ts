import type { TreeSummary } from "../../core/dissemination/tree-frame.ts";
import { InputError } from "../../core/input-error.ts";
import { PARAMETERS } from "../../core/parameters.ts";
import type { PlacementSettings, Scenario } from "../../core/scenario.ts";
import { Groundwork } from "../../core/simulation/groundwork.ts";
import { foldFrame, type Picture } from "../../core/simulation/picture.ts";
import { Simulation } from "../../core/simulation/simulation.ts";
import { shownTree } from "../../core/simulation/trees.ts";
import { runStrategy } from "../../experiments/compare.ts";
import { fillingSweep, type SweepFinding } from "../../experiments/filling-sweep.ts";
import type { StrategyResult, SweepPoint, Work } from "../../experiments/results.ts";
import { withPlacement } from "../../experiments/runs.ts";
import { each } from "../../experiments/work.ts";
import { CDFS, cdfChart } from "../cdf-chart.ts";
import type { Chart } from "../chart.ts";
import { LIGHT } from "../palette.ts";
import { isEntangled } from "../strategy-label.ts";
import { isLimit, sweepChart } from "../sweep-chart.ts";
import { treeCostChart } from "../tree-cost-chart.ts";
import { isFreshRun, isTreeKind, type PanelSpec } from "./figure-spec.ts";

interface OfTree {
  /** Only in a panel that shows a dissemination tree. */
  tree?: { summary: TreeSummary; ended: boolean };
}

export interface ViewData extends OfTree {
  picture: Picture;
  /** By circuit id: its number, and its services' ids by their numbers. */
  circuits?: Map<string, { circuit: number; names: Map<number, string> }>;
}

export interface ChartData extends OfTree {
  chart: Chart;
  /** Circuits that had no room, for each strategy that rejected any. */
  rejected: [strategy: string, circuits: number][];
}

export type PanelData = ViewData | ChartData;

/** Works out what panels show, for one scenario, and keeps it: a change of title or size computes nothing again. */
export class Studio {
  /** With its saved hosts, if it has any. */
  readonly scenario: Scenario;
  private readonly fresh: Scenario;
  private readonly groundwork: Groundwork;
  private readonly points = new Map<string, SweepPoint>();
  private readonly kept = new Map<string, unknown>();

  constructor(scenario: Scenario, groundwork = new Groundwork()) {
    this.scenario = scenario;
    this.fresh = { ...scenario, placed: undefined, protocol: undefined, tree: undefined };
    this.groundwork = groundwork;
  }

  prepare(panels: readonly PanelSpec[]): Work<PanelData[]> {
    const isOn = this.scenario.tree?.on;
    if (!isOn && panels.some(({ kind }) => isTreeKind(kind)))
      throw new InputError("This scene does not show a dissemination tree, so there is none to draw.");
    if (isOn && panels.some(isFreshRun) && panels.some((panel) => panel.kind !== "chart" && !isFreshRun(panel)))
      throw new InputError("A figure shows either the tree or the circuits, and these panels ask for both.");
    return each(panels, (panel) => this.panel(panel));
  }

  private *once<Result>(key: unknown[], work: () => Work<Result>): Work<Result> {
    const name = JSON.stringify(key);
    if (!this.kept.has(name)) this.kept.set(name, yield* work());
    return this.kept.get(name) as Result;
  }

  private *panel(panel: PanelSpec): Work<PanelData> {
    switch (panel.kind) {
      case "chart":
        return { chart: panel.chart, rejected: [] };
      case "cdf":
        return yield* this.cdf(panel);
      case "sweep":
        return yield* this.sweep(panel);
      case "tree-diagram":
        return yield* this.viewWith();
      case "tree-cost": {
        const { picture, tree } = yield* this.viewWith();
        return { chart: treeCostChart(picture), rejected: [], tree };
      }
      default:
        return yield* this.viewWith(panel.placement);
    }
  }

  private viewWith(placement?: Partial<PlacementSettings>): Work<ViewData> {
    const scenario = placement ? withPlacement(this.fresh, placement) : this.scenario;
    return this.once(["view", placement], () => (scenario.tree?.on ? this.treeView(scenario) : this.view(scenario)));
  }

  /** A saved tree is drawn as it stood, so that a search can be shown part-way. Any other is grown to rest. */
  private *treeView(scenario: Scenario): Work<ViewData> {
    yield 0;
    const simulation = new Simulation(
      { ...scenario, circuits: [], workload: null, placed: undefined },
      this.groundwork,
    );
    const tree = shownTree(simulation.world);
    if (!scenario.tree?.grown) tree?.settle();
    const picture = foldFrame(null, simulation.frame());
    // A figure is still, so it marks no move as the latest.
    if (picture.tree) picture.tree = { ...picture.tree, recent: { period: -1, step: 0, moves: [] } };
    picture.summary = { ...picture.summary, settled: true };
    const summary = picture.summary.tree;
    return { picture, tree: tree && summary ? { summary, ended: tree.state.search.done } : undefined };
  }

  private *view(scenario: Scenario): Work<ViewData> {
    yield 0;
    const simulation = new Simulation(scenario, this.groundwork);
    simulation.settle();
    const circuits: NonNullable<ViewData["circuits"]> = new Map();
    for (const circuit of simulation.world.circuits()) {
      const { circuit: tree, firstService } = simulation.world.entry(circuit);
      circuits.set(tree.id, { circuit, names: new Map(tree.services.map(({ id }, i) => [firstService + i, id])) });
    }
    return { picture: foldFrame(null, simulation.frame()), circuits };
  }

  private get entangled(): boolean {
    return isEntangled(this.fresh.placement, this.fresh.network.kind === "matrix");
  }

  private *cdf({ metric, strategies, seeds }: Extract<PanelSpec, { kind: "cdf" }>): Work<ChartData> {
    const results = yield* each(strategies, (strategy) =>
      this.once<StrategyResult>(["cdf", strategy, seeds], () =>
        runStrategy(this.fresh, strategy, seeds, this.groundwork),
      ),
    );
    const chart = cdfChart(metric, results, this.entangled);
    if (chart.series.length === 0) {
      const { title, whyNot } = CDFS[metric];
      throw new InputError(
        `${title} is undefined here: ${results.some(({ metrics }) => metrics.placed > 0) ? whyNot : "no circuit is placed"}.`,
      );
    }
    return {
      chart,
      rejected: results.flatMap(({ strategy, metrics }) =>
        metrics.rejected > 0 ? [[strategy, metrics.rejected]] : [],
      ),
    };
  }

  private *sweep({
    swept,
    plotted,
    strategies,
    seeds,
    values,
  }: Extract<PanelSpec, { kind: "sweep" }>): Work<ChartData> {
    const bench = { scenario: this.fresh, groundwork: this.groundwork, points: this.points };
    const findings = yield* this.once(["sweep", swept, strategies, seeds, values], function* () {
      const found: SweepFinding[] = [];
      yield* fillingSweep({ swept, strategies, seeds, values, workload: null }, bench, (finding) =>
        found.push(finding),
      );
      return found;
    });
    if (findings.some((finding) => finding.kind === "plan" && finding.values.length === 0)) {
      throw new InputError(`${PARAMETERS[swept].label} has no effect on this set-up, so there is nothing to sweep.`);
    }
    const entangled = this.entangled || isLimit(swept);
    return { chart: sweepChart(findings, { swept, plotted, strategies, entangled, theme: LIGHT }), rejected: [] };
  }
}
