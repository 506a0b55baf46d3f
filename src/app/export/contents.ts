import type { StrategyName } from "../../core/scenario.ts";
import type { PanelSpec } from "../../figures/paper/figure-spec.ts";
import type { SceneFacts } from "../scene-facts.ts";
import { panelsOf } from "./first-spec.ts";

export const USUAL_THRESHOLDS = [null, 40, 10, 3];

export function mapsAt(thresholds: readonly (number | null)[]): PanelSpec[] {
  return thresholds.map((loadMax) => ({ kind: "load-map", placement: { loadMax } }));
}

/** The scene's own strategy, and those that it is most often held against. */
function rivalsOf({ strategy }: SceneFacts): StrategyName[] {
  return [...new Set<StrategyName>([strategy, "relaxation", "optimal", "consumer", "random"])].slice(0, 4);
}

const TREE_PANELS: { label: string; panel: PanelSpec }[] = [
  { label: "Latency space", panel: { kind: "space" } },
  { label: "Tree diagram", panel: { kind: "tree-diagram" } },
  { label: "Load map of traffic", panel: { kind: "load-map" } },
  { label: "Cost by transformation", panel: { kind: "tree-cost" } },
];

/** One panel of each kind that can be added. */
export function singlePanels(scene: SceneFacts, ofTree = false): { label: string; panel: PanelSpec }[] {
  if (ofTree) return TREE_PANELS;
  return [
    { label: "Latency space", panel: { kind: "space" } },
    { label: "Load map", panel: { kind: "load-map" } },
    { label: "CDF", panel: { kind: "cdf", metric: "networkUsage", strategies: rivalsOf(scene), seeds: 1 } },
    {
      label: "Sweep",
      panel: { kind: "sweep", swept: "loadMax", plotted: "networkUsage", strategies: [scene.strategy], seeds: 1 },
    },
  ];
}

/** Whole figures that are one choice away. */
export function usualContents(scene: SceneFacts, ofTree: boolean): { label: string; value: PanelSpec[] }[] {
  if (ofTree) {
    return [
      ...TREE_PANELS.map(({ label, panel }) => ({ label, value: [panel] })),
      { label: "Latency space and diagram", value: panelsOf("both", true) },
      { label: "Diagram and cost", value: [{ kind: "tree-diagram" }, { kind: "tree-cost" }] },
    ];
  }
  const [space, load, cdf, sweep] = singlePanels(scene).map(({ panel }) => [panel]);
  return [
    { label: "Latency space", value: space },
    { label: "Load map", value: load },
    { label: "Latency space and load map", value: panelsOf("both", false) },
    { label: "Load maps by Load_max", value: mapsAt(USUAL_THRESHOLDS) },
    {
      label: "Load maps by strategy",
      value: rivalsOf(scene).map((strategy) => ({ kind: "load-map", placement: { strategy } })),
    },
    { label: "CDF of network usage", value: cdf },
    { label: "Sweep of Load_max", value: sweep },
  ];
}

/** For a file's name. */
export function nameOf(panels: readonly PanelSpec[]): string {
  const kinds = [...new Set(panels.map(({ kind }) => kind))];
  if (kinds.length > 1) return kinds.join() === "space,load-map" ? "space-and-load" : "figure";
  return `${kinds[0] === "space" ? "latency-space" : kinds[0]}${panels.length > 1 ? "s" : ""}`;
}
