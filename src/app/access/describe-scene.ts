import { counted } from "../../figures/numbers.ts";
import { circuitCount } from "../../figures/space-scene.ts";
import type { PageState } from "../../store/store.ts";

const SHOWN = { space: "Latency space", load: "Load map", both: "Latency space and load map" };

/** The canvas's name. It leaves out the figures that change with every frame, which the summaries speak. */
export function describeScene({ readout, view, flat }: PageState): string {
  if (!readout) return "The scene is loading";
  const { tree, nodes } = readout;
  const on = tree
    ? `a tree of ${counted(tree.brokers, "broker")}`
    : counted(circuitCount({ summary: readout }), "circuit");
  const contents = `${counted(nodes, "node")} and ${on}`;
  return `${tree && view === "both" ? "Latency space and the tree’s diagram" : SHOWN[view]}, ${flat ? "from above" : "in 3-D"}: ${contents}. The table lists them.`;
}
