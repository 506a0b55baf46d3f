import { FLAT_ANGLES, USUAL_ANGLES } from "../../figures/camera.ts";
import {
  DEFAULT_FIGURE,
  type FigureSpec,
  isFreshRun,
  isTreeKind,
  type PanelSpec,
} from "../../figures/paper/figure-spec.ts";
import type { SavedView } from "../../formats/scenario/saved-view.ts";
import { stage } from "../../scene/stage.ts";
import { type FigureRequest, useFigure } from "../../store/figure.ts";
import { usePage } from "../../store/store.ts";
import { inTrees } from "../../store/workspace.ts";
import { useRemembered } from "./remembered.ts";

export function panelsOf(panes: SavedView["panes"], ofTree: boolean): PanelSpec[] {
  if (panes === "both") return [{ kind: "space" }, { kind: ofTree ? "tree-diagram" : "load-map" }];
  return [{ kind: panes === "space" ? "space" : "load-map" }];
}

/** Equal but for rounding, which a camera picks up on its way through the scene's controls. */
export function alike(a: unknown, b: unknown): boolean {
  const rounded = (_: string, value: unknown): unknown => (typeof value === "number" ? value.toFixed(4) : value);
  return JSON.stringify(a, rounded) === JSON.stringify(b, rounded);
}

function shownIn(
  { panes, camera, selected, flat, showLinks, showStress, loadIsUp, onWorld }: SavedView,
  ofTree: boolean,
): Partial<FigureSpec> {
  return {
    panels: panelsOf(panes, ofTree),
    camera: camera
      ? { target: camera.target, azimuth: camera.azimuth, polar: camera.polar, distance: camera.distance }
      : flat
        ? FLAT_ANGLES
        : USUAL_ANGLES,
    circuit: selected && "circuit" in selected ? selected.circuit : null,
    flat,
    showLinks,
    showStress,
    loadIsUp,
    onWorld,
  };
}

/** What the dialog opens on. The scene's last figure carries on, with whatever has changed on screen since. */
export function firstSpec(request: FigureRequest | "scene", view: SavedView): FigureSpec {
  const usual = { ...DEFAULT_FIGURE, ...useRemembered.getState().look };
  if (request !== "scene") return { ...usual, ...request.figure };
  const { last } = useFigure.getState();
  const cameraAspect = stage.pane.width / stage.pane.height;
  const ofTree = inTrees(usePage.getState());
  const shown = shownIn(view, ofTree);
  if (!last) return { ...usual, ...shown, cameraAspect };
  const before = shownIn(last.view ?? view, ofTree);
  const changed = Object.entries(shown).filter(([key, now]) => !alike(now, before[key as keyof FigureSpec]));
  const changes = Object.fromEntries(changed);
  // The last figure may be of the other workspace.
  const foreign = last.spec.panels.some((panel) => (ofTree ? isFreshRun(panel) : isTreeKind(panel.kind)));
  return {
    ...last.spec,
    ...(foreign && { panels: shown.panels, columns: null }),
    ...changes,
    ...("camera" in changes && { cameraAspect }),
  };
}
