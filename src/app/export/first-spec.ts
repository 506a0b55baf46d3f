import { FLAT_ANGLES, USUAL_ANGLES } from "../../figures/camera.ts";
import { DEFAULT_FIGURE, type FigureSpec, type PanelSpec } from "../../figures/paper/figure-spec.ts";
import type { SavedView } from "../../formats/scenario/saved-view.ts";
import { panesOf, stage } from "../../scene/stage.ts";
import { type FigureRequest, useFigure } from "../../store/figure.ts";
import { useRemembered } from "./remembered.ts";

export function panelsOf(panes: SavedView["panes"]): PanelSpec[] {
  return panesOf(panes).map((pane) => ({ kind: pane === "space" ? "space" : "load-map" }));
}

/** Equal but for rounding, which a camera picks up on its way through the scene's controls. */
export function alike(a: unknown, b: unknown): boolean {
  const rounded = (_: string, value: unknown): unknown => (typeof value === "number" ? value.toFixed(4) : value);
  return JSON.stringify(a, rounded) === JSON.stringify(b, rounded);
}

function shownIn({
  panes,
  camera,
  selected,
  flat,
  showLinks,
  showStress,
  loadIsUp,
  onWorld,
}: SavedView): Partial<FigureSpec> {
  return {
    panels: panelsOf(panes),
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
  if (!last) return { ...usual, ...shownIn(view), cameraAspect };
  const before = shownIn(last.view ?? view);
  const changed = Object.entries(shownIn(view)).filter(([key, now]) => !alike(now, before[key as keyof FigureSpec]));
  const changes = Object.fromEntries(changed);
  return { ...last.spec, ...changes, ...("camera" in changes && { cameraAspect }) };
}
