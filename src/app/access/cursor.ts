import { create } from "zustand";
import { isUnpinned } from "../../core/circuits/circuit.ts";
import { Status } from "../../core/circuits/web.ts";
import type { Target } from "../../core/simulation/details.ts";
import type { Point } from "../../core/space/space.ts";
import { onColumn } from "../../figures/draw-load-map.ts";
import { type Position, positionAt } from "../../figures/layout.ts";
import { servicePosition } from "../../figures/space-scene.ts";
import { stage } from "../../scene/stage.ts";
import { usePage } from "../../store/store.ts";

export type Spot = Exclude<Target, { kind: "circuit" }>;

/** A pinned service is dragged. An operator is pulled, or moved where the strategy has no springs. */
export type Held = { service: number } & ({ how: "drag" | "move" } | { how: "pull"; point: Point });

/** Where the keyboard is in the scene. The spot is kept while the focus is elsewhere. */
export const useCursor = create<{
  focused: boolean;
  spot: Spot | null;
  held: Held | null;
  /** A broker on its way to a new parent. */
  carried: number | null;
}>(() => ({
  focused: false,
  spot: null,
  held: null,
  carried: null,
}));

/** In the first pane; null if the spot is not drawn there. */
export function positionOf(spot: Spot): Position | null {
  const { scene, loadMap } = stage;
  if (!scene || !loadMap) return null;
  const { host, status, wiring, network } = scene.picture;
  if (spot.kind === "service" && (status[spot.service] ?? Status.absent) === Status.absent) return null;
  const node = spot.kind === "node" ? spot.node : host[spot.service];
  const inSpace = usePage.getState().view !== "load";
  if (inSpace && spot.kind === "service" && isUnpinned(wiring.role[spot.service])) {
    return servicePosition(scene, spot.service);
  }
  if (node < 0 || node >= network.names.length) return null;
  return inSpace ? positionAt(scene.layout.nodes, node) : onColumn(loadMap, node, 0);
}
