import type { Report } from "../core/metrics/report.ts";
import type { Scenario } from "../core/scenario.ts";
import { counted, grouped } from "../formats/messages.ts";
import { digits, type Line, labelledLines } from "./labelled-lines.ts";

const amount = (unit: string) => (value: number) => `${digits(value)} ${unit}`;
const ratio = (value: number): string => `${value.toFixed(3)} ×`;
const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;

function orWhyNot(value: number | null, format: (value: number) => string, reason: string): string {
  return value === null ? `undefined: ${reason}` : format(value);
}

/** A run's set-up and metrics, for people. */
export function reportTable(
  { placement, seed, network: spec }: Scenario,
  { metrics, network, embedding }: Report,
  ...more: Line[][]
): string {
  const unlessNonePlaced = (reason: string): string => (metrics.placed === 0 ? "no circuit is placed" : reason);
  const noLinks = network.links === null ? "a matrix has no physical links" : "no circuit is placed";
  const modelled = spec.kind !== "transit-stub" && spec.modelled;
  const links =
    network.links === null
      ? `${modelled ? "modelled" : "measured"} matrix`
      : counted(network.links, modelled ? "modelled link" : "link");
  const usage = amount("KB/s · ms");
  const shared = `${counted(metrics.multicastServices, "multicast service")}, ${counted(metrics.reusedOperators, "reused operator")}`;
  const suspended = metrics.suspended > 0 ? `, ${grouped(metrics.suspended)} suspended` : "";
  const sections: Line[][] = [
    [
      ["Network", `${counted(network.nodes, "node")}, ${links}, diameter ${amount("ms")(network.diameterMs)}`],
      ["Latency space", `${embedding.dimensions} dimensions${embedding.height ? " and height" : ""}`],
      ["Strategy", `${placement.strategy}, seed ${seed}`],
      ["Load_max", placement.loadMax === null ? "no limit" : `${counted(placement.loadMax, "service")} a node`],
      ["Link_max", placement.linkMax === null ? "no limit" : `${amount("KB/s")(placement.linkMax)} a link`],
      ["Sharing", placement.share ? shared : "off"],
      ["Circuits", `${grouped(metrics.placed)} placed, ${grouped(metrics.rejected)} rejected${suspended}`],
    ],
    [
      ["Network usage", usage(metrics.networkUsage)],
      ["Optimal usage", usage(metrics.optimalUsage)],
      ["Usage over the optimum", orWhyNot(metrics.usageOverOptimal, ratio, unlessNonePlaced("the optimum is 0"))],
      ["Hop usage", orWhyNot(metrics.hopUsage, amount("KB/s · hops"), noLinks)],
      ["Mean delay stretch", orWhyNot(metrics.meanStretch, ratio, unlessNonePlaced("every direct delay is 0"))],
      ["Highest load", counted(metrics.maxLoad, "service")],
      ["Highest link stress", orWhyNot(metrics.maxLinkStress, amount("KB/s"), noLinks)],
      ["Nodes in use", grouped(metrics.nodesInUse)],
      ["Migrations", grouped(metrics.migrations)],
      ["Latencies measured", grouped(metrics.measurements)],
      [
        "Mean mapping error",
        orWhyNot(
          metrics.meanMappingError,
          (value) => `${percent(value)} of the diameter`,
          unlessNonePlaced("no resting point was mapped to a node"),
        ),
      ],
      ["Median coordinate error", percent(embedding.medianRelativeError)],
    ],
    ...more,
  ];
  return labelledLines(sections);
}
