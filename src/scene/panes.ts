import { ABSENT } from "../core/dissemination/tree.ts";
import { type Camera, FLAT_ANGLES, fitCamera, pointsToFit, type Size, USUAL_ANGLES } from "../figures/camera.ts";
import { TALLEST_COLUMN } from "../figures/draw-load-map.ts";
import { type Layout, positionAt } from "../figures/layout.ts";
import type { SpaceScene } from "../figures/space-scene.ts";
import { live } from "../store/live.ts";
import type { View } from "../store/store.ts";

export type PaneKind = "space" | "load" | "diagram";

/** Beside latency space stands the load map or, for a tree, its diagram. */
export function panesOf(view: View, ofTree = Boolean(live.getState().picture?.tree)): PaneKind[] {
  return view === "both" ? ["space", ofTree ? "diagram" : "load"] : [view];
}

/** The share of a pane that a fitted scene fills, which leaves room for its title and legend. */
const FILL = { width: 0.92, height: 0.78 };
/** Up to this many brokers, a fitted camera holds even the outliers. */
const FITTED_BROKERS = 100;

/** The one camera that fits what all the panes show. */
export function cameraForPanes(
  panes: PaneKind[],
  { layout, picture }: SpaceScene,
  mapLayout: Layout,
  pane: Size,
): Camera {
  const points = [
    ...(panes.includes("space") ? pointsToFit(layout, true, null) : []),
    ...(panes.includes("load") ? pointsToFit(mapLayout, false, TALLEST_COLUMN) : []),
  ];
  if (picture.tree && (picture.summary.tree?.brokers ?? 0) <= FITTED_BROKERS && panes.includes("space")) {
    for (const [node, parent] of picture.tree.parent.entries())
      if (parent !== ABSENT) points.push(positionAt(layout.nodes, node));
  }
  return fitCamera(points, layout.flat ? FLAT_ANGLES : USUAL_ANGLES, pane, FILL);
}
