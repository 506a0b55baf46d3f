import { VALUES } from "../core/dissemination/goals.ts";
import type { TreeSummary } from "../core/dissemination/tree-frame.ts";
import { counted, grouped } from "../formats/messages.ts";
import { writtenGoal } from "../formats/scenario/tree-field.ts";
import type { Line } from "./report-table.ts";

const digits = new Intl.NumberFormat("en-US", {
  maximumFractionDigits: 0,
  maximumSignificantDigits: 4,
  roundingPriority: "morePrecision",
});

/** A tree's set-up and costs, for people. */
export function treeTable(summary: TreeSummary, root: string, seed: number): string {
  const { settings, references } = summary;
  const { goal, maxFanout, maxProfiles, maxLatencyMs } = settings;
  const value = VALUES[goal.value];
  // A product of latencies is in no unit worth naming.
  const unit = goal.fold === "product" && goal.scope !== "self" ? "" : value.unit;
  const cost = (amount: number | null): string =>
    amount === null ? "undefined: no broker counts" : `${digits.format(amount)} ${unit}`.trim();
  const written = writtenGoal(goal);
  const name =
    typeof written === "string"
      ? written
      : Object.entries(written)
          .map((part) => part.join("="))
          .join();
  const limits = [
    maxFanout !== null && `fanout ${grouped(maxFanout)}`,
    maxProfiles !== null && `${counted(maxProfiles, "profile")} stored`,
    maxLatencyMs !== null && `paths of ${digits.format(maxLatencyMs)} ms`,
  ].filter(Boolean);
  const sections: Line[][] = [
    [
      ["Brokers", `${grouped(summary.brokers)}, rooted at ${root}, seed ${seed}`],
      ["Clients", `${grouped(summary.clients)}, of ${summary.application}`],
      ["Goal", "generated" in value ? `${name}, with each link’s ${value.label} generated from the seed` : name],
      ["Constraints", `${limits.join(", ") || "none"}${summary.problem ? " (not kept)" : ""}`],
      ["Search", `${settings.mode}, in units of up to ${settings.levels} levels`],
    ],
    [
      ["Initial cost", cost(summary.initialCost)],
      ["Cost", cost(summary.cost)],
      ["Transformations", `${grouped(summary.transformations)}, in ${counted(summary.periods, "period")}`],
      ["Shape", `${counted(summary.depth, "hop")} deep, largest fanout ${grouped(summary.largestFanout)}`],
      ["Traffic", `${digits.format(summary.traffic)} KB/s, against ${digits.format(summary.flooding)} by flooding`],
    ],
    [
      ["With no constraint", ""],
      ["  Star", cost(references.star)],
      ["  Shortest paths", cost(references.shortestPaths)],
      ["  Minimum spanning", cost(references.minimumSpanning)],
    ],
  ];
  const width = Math.max(...sections.flat().map(([label]) => label.length));
  const row = ([label, text]: Line): string => `${`${label.padEnd(width)}  ${text}`.trimEnd()}\n`;
  return sections.map((lines) => lines.map(row).join("")).join("\n");
}
