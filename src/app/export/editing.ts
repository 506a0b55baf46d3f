import type { FigureSpec, PanelSpec } from "../../figures/paper/figure-spec.ts";
import type { Drawn } from "../../store/figure-bridge.ts";

/** What each of the dialog's sections is given. `drawn` may be a moment behind `spec`. */
export interface Editing {
  spec: FigureSpec;
  drawn: Drawn | null;
  edit(change: Partial<FigureSpec>): void;
}

export type ChartPanel = Extract<PanelSpec, { kind: "cdf" | "sweep" | "chart" | "tree-cost" }>;

export function isChart(panel: PanelSpec): panel is ChartPanel {
  return panel.kind !== "space" && panel.kind !== "load-map" && panel.kind !== "tree-diagram";
}

export function isView({ kind }: PanelSpec): boolean {
  return kind === "space" || kind === "load-map";
}
