import { PARAMETERS } from "../../core/parameters.ts";
import type { PlacementSettings } from "../../core/scenario.ts";
import { CDFS } from "../cdf-chart.ts";
import { figure } from "../numbers.ts";
import { PLOTTED } from "../sweep-chart.ts";
import type { PanelSpec } from "./figure-spec.ts";

/** The given settings, in a few words each. */
export function settingsWords({ strategy, loadMax, linkMax, share, loadWeight }: Partial<PlacementSettings>): string[] {
  return [
    strategy,
    loadMax !== undefined && (loadMax === null ? "no limit" : `Load_max ${figure(loadMax)}`),
    linkMax !== undefined && (linkMax === null ? "no link limit" : `Link_max ${figure(linkMax)} KB/s`),
    share !== undefined && (share ? "shared" : "unshared"),
    loadWeight !== undefined && `load weight ${figure(loadWeight)} ms`,
  ].filter((words) => typeof words === "string");
}

/** What a panel calls itself. */
export function ownTitle(panel: PanelSpec): string {
  if (panel.kind === "chart") return panel.chart.title ?? panel.chart.y.label;
  if (panel.kind === "tree-diagram") return "Tree diagram";
  if (panel.kind === "tree-cost") return "Cost by transformation";
  if (panel.kind === "cdf") return CDFS[panel.metric].title;
  if (panel.kind === "sweep")
    return `${PLOTTED[panel.plotted].label} against ${PARAMETERS[panel.swept].label.replace(/^[A-Z](?!.*_)/, (first) => first.toLowerCase())}`;
  return settingsWords(panel.placement ?? {}).join(", ") || (panel.kind === "space" ? "Latency space" : "Load map");
}

export function letterOf(panel: number): string {
  return `(${String.fromCharCode(97 + panel)})`;
}
