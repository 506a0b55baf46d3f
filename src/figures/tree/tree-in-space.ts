import { nodeSize } from "../draw-network.ts";
import type { Layer } from "../drawing.ts";
import { positionAt } from "../layout.ts";
import type { SpaceScene } from "../space-scene.ts";
import { drawTree } from "./draw-tree.ts";

export function drawTreeInSpace(layers: readonly Layer[], { picture, layout, theme, emphasis }: SpaceScene): void {
  const brokers = picture.summary.tree?.brokers ?? 1;
  drawTree(layers, {
    picture,
    theme,
    emphasis: emphasis.tree ?? {},
    at: (node) => positionAt(layout.nodes, node),
    size: nodeSize(brokers),
    // In a large tree the trunk stands out, and the twigs are a haze.
    faint: Math.min(0.7, 3.2 / Math.sqrt(brokers)),
  });
}
