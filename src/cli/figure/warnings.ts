import type { Scenario } from "../../core/scenario.ts";
import { withPlacement } from "../../experiments/runs.ts";
import type { FigureSpec, PanelSpec } from "../../figures/paper/figure-spec.ts";
import type { PanelData } from "../../figures/paper/prepare.ts";
import type { Figure } from "../../figures/shapes.ts";
import { pixelsFor } from "../../figures/write/png.ts";
import { grouped } from "../../formats/messages.ts";
import { idleSettings } from "../../formats/scenario/idle-settings.ts";
import { flagOf } from "../scenario-flags.ts";
import type { FigureFlags } from "./flags.ts";
import { isView } from "./panels.ts";

const VIEWS = ["space", "load-map"] as const;
/** The kinds of panel that heed each flag. */
const HEEDED_BY: [keyof FigureFlags, readonly PanelSpec["kind"][]][] = [
  ["metric", ["cdf"]],
  ["plot", ["sweep"]],
  ["over", ["sweep"]],
  ["seeds", ["cdf", "sweep"]],
  ["label", VIEWS],
  ["circuit", VIEWS],
  ["azimuth", VIEWS],
  ["tilt", VIEWS],
  ["flat", VIEWS],
];

const OF_CIRCUITS = ["strategy", "circuits", "queries", "loadMax", "linkMax", "loadWeight", "share"] as const;

/** Whatever was asked for and is not in the figure. */
export function unheeded(
  flags: FigureFlags,
  spec: FigureSpec,
  scenario: Scenario,
  data: readonly PanelData[],
  figure: Figure,
): string[] {
  const warnings = HEEDED_BY.filter(
    ([name, kinds]) => flags[name] !== undefined && !spec.panels.some(({ kind }) => kinds.includes(kind)),
  ).map(([name, kinds]) => `${flagOf(name)} has no effect: it is for --kind ${kinds.join(" or ")}.`);

  const ofTree = data.some(({ tree }) => tree);
  const idle = ofTree ? OF_CIRCUITS.filter((name) => flags[name] !== undefined) : [];
  warnings.push(...idle.map((name) => `${flagOf(name)} has no effect: this figure is of the dissemination tree.`));

  for (const panel of ofTree ? [] : spec.panels) {
    if (!isView(panel) && panel.kind !== "cdf" && panel.kind !== "sweep") continue;
    const own = isView(panel) ? withPlacement(scenario, panel.placement ?? {}) : scenario;
    warnings.push(...idleSettings(own, isView(panel) ? [own.placement.strategy] : panel.strategies));
  }

  const { circuit } = spec;
  const views = data.filter((panel) => "picture" in panel);
  if (circuit !== null && views.length > 0 && !views.some(({ circuits }) => circuits?.has(circuit))) {
    warnings.push(`There is no circuit “${circuit}” to draw.`);
  }

  const { width, height, dpi } = pixelsFor(figure, spec.dpi);
  if (flags.out.format !== "png" && flags.dpi) warnings.push("--dpi has no effect: it is for a PNG.");
  if (flags.out.format === "png" && dpi < spec.dpi) {
    warnings.push(`The PNG is lowered to ${dpi} dpi, which makes it ${grouped(width)} by ${grouped(height)} pixels.`);
  }
  return warnings;
}
