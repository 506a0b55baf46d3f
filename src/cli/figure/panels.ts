import { InputError } from "../../core/input-error.ts";
import { strategiesFor } from "../../core/placement/strategies.ts";
import type { Scenario } from "../../core/scenario.ts";
import { SWEPT } from "../../experiments/results.ts";
import { FIGURE_LIMITS, type PanelSpec } from "../../figures/paper/figure-spec.ts";
import { counted } from "../../formats/messages.ts";
import { flagOf, sweptBy } from "../scenario-flags.ts";
import type { FigureFlags, Kind, Listed } from "./flags.ts";

type Panel<Of> = Extract<PanelSpec, { kind: Of }>;
type View = Panel<"space" | "load-map">;

/** The settings that can differ from one view of a grid to the next. */
const GRIDDED: readonly Listed[] = ["strategy", "loadMax", "linkMax", "loadWeight"];

export function isView(panel: PanelSpec): panel is View {
  return panel.kind === "space" || panel.kind === "load-map";
}

/** The panels of --kind, or else a figure's own, with the flags laid over them. */
export function panelsFor(flags: FigureFlags, own: PanelSpec[], scenario: Scenario): PanelSpec[] {
  const flagged = (flags.kind?.map((kind) => usualPanel(kind, scenario)) ?? own).flatMap((panel): PanelSpec[] => {
    if (isView(panel)) return views(panel, flags);
    if (panel.kind !== "cdf" && panel.kind !== "sweep") return [panel];
    const runs = { strategies: [...new Set(flags.strategy ?? panel.strategies)], seeds: flags.seeds ?? panel.seeds };
    if (panel.kind === "sweep") return sweeps({ ...panel, ...runs }, flags);
    return (flags.metric ?? [panel.metric]).map((metric) =>
      metric === panel.metric ? { ...panel, ...runs } : { kind: "cdf", metric, ...runs },
    );
  });
  // A flag can make panels the same that differed only in its setting.
  const panels = [...new Map(flagged.map((panel) => [JSON.stringify(panel), panel])).values()];

  for (const name of SWEPT.filter((name) => (flags[name]?.length ?? 0) > 1)) {
    const inGrid = GRIDDED.includes(name);
    if (panels.some((panel) => (isView(panel) ? inGrid : panel.kind === "sweep" && panel.swept === name))) continue;
    const kinds = inGrid ? "space, load-map or sweep" : "sweep";
    throw new InputError(`${flagOf(name)} lists several values, which needs --kind ${kinds}.`);
  }
  if (panels.length > FIGURE_LIMITS.panels) {
    throw new InputError(`a figure has at most ${FIGURE_LIMITS.panels} panels, and these flags make ${panels.length}.`);
  }
  const titles = flags.title ?? [];
  if (titles.length > panels.length) {
    throw new InputError(`--title is given ${titles.length} times, for ${counted(panels.length, "panel")}.`);
  }
  return panels.map((panel, i) => (i < titles.length ? { ...panel, title: titles[i] } : panel));
}

function usualPanel(kind: Kind, { network, placement }: Scenario): PanelSpec {
  if (kind === "cdf") return { kind, metric: "networkUsage", strategies: [...strategiesFor(network)], seeds: 1 };
  if (kind !== "sweep") return { kind };
  return { kind, swept: "loadMax", plotted: "networkUsage", strategies: [placement.strategy], seeds: 1 };
}

/** One for each combination of the listed values. A setting that a flag gives is no longer the panel's own. */
function views(panel: View, flags: FigureFlags): View[] {
  const own = Object.entries(panel.placement ?? {});
  const kept = own.filter(([name]) => flags[name as keyof FigureFlags] === undefined);
  let placements: Record<string, unknown>[] = [Object.fromEntries(kept)];
  for (const name of GRIDDED) {
    const values: (string | number)[] = flags[name] ?? [];
    if (values.length < 2) continue;
    placements = placements.flatMap((placement) =>
      values.map((value) => ({ ...placement, [name]: value === "none" ? null : value })),
    );
  }
  if (placements.length === 1 && kept.length === own.length) return [panel];
  return placements.map((placement) => ({ kind: panel.kind, ...(Object.keys(placement).length > 0 && { placement }) }));
}

function sweeps(panel: Panel<"sweep">, flags: FigureFlags): Panel<"sweep">[] {
  const swept = sweptBy(SWEPT, flags, flags.over) ?? panel.swept;
  const listed = flags[swept] ?? [];
  const own = swept === panel.swept ? panel.values : undefined;
  // A sweep of a limit always ends with no limit.
  const values = listed.length > 1 ? [...new Set(listed.filter((value) => value !== "none"))] : own;
  const { strategies, seeds } = panel;
  return (flags.plot ?? [panel.plotted]).map((plotted) =>
    plotted === panel.plotted && swept === panel.swept
      ? { ...panel, values }
      : { kind: "sweep", swept, plotted, strategies, seeds, values },
  );
}
