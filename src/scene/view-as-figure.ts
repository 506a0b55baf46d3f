import { type Camera, markScale, type Size } from "../figures/camera.ts";
import { loadMapOf } from "../figures/draw-load-map.ts";
import { Drawings } from "../figures/drawings.ts";
import { loadKey, spaceKey } from "../figures/legend.ts";
import type { Theme } from "../figures/palette.ts";
import type { Figure } from "../figures/shapes.ts";
import { viewFigure } from "../figures/view-figure.ts";
import { usePage } from "../store/store.ts";
import { emphasisOf } from "./emphasis-of.ts";
import { overlaysOf } from "./overlays-of.ts";
import { panesOf, stage } from "./stage.ts";
import { measureText } from "./text.ts";

/** A figure is laid out at about this area and then scaled, so that it looks the same at any pixel size. */
const AREA = 1100 * 620;

/** The present view, with its legend, in the proportions of `pixels`. */
export function viewAsFigure(pixels: Size, theme: Theme): Figure | null {
  if (!stage.scene) return null;
  const page = usePage.getState();
  const { picture, layout } = stage.scene;
  const emphasis = emphasisOf({ ...page, hovered: null }, picture);
  const scene = { picture, layout, theme, emphasis, migrations: new Map() };
  const map = loadMapOf(picture, stage.loadMap?.layout ?? layout, theme);
  const drawings = new Drawings();
  drawings.drawStill(scene, page.showLinks, map.layout);
  drawings.drawCircuits(scene);
  const overlays = overlaysOf(page, picture);
  drawings.drawStress(scene, overlays.showStress);
  drawings.drawLoads(map, picture, emphasis);
  const keys = {
    space: spaceKey(picture, layout.flat, theme, page.showLinks, overlays),
    load: loadKey(map.scale.top, map.loadMax, layout.flat, theme, map.layout.coast !== undefined),
  };
  const panes = panesOf(page.view).map((kind) => ({ key: keys[kind], layers: drawings[kind], layout }));

  const cameraFor = (view: Size): Camera => {
    if (stage.rig.follows) return stage.fitted(scene, view, { width: 0.88, height: 0.92 });
    // In a narrower frame, step back until all that is on screen fits.
    const narrower = (stage.pane.width / stage.pane.height) * (view.height / view.width);
    return { ...stage.rig.view, distance: stage.rig.view.distance * Math.max(1, narrower) };
  };
  const shrink = Math.max(
    Math.sqrt(AREA / (pixels.width * pixels.height)),
    (380 * panes.length) / pixels.width,
    320 / pixels.height,
  );
  const size = { width: pixels.width * shrink, height: pixels.height * shrink };
  const scale = markScale({ width: size.width / panes.length, height: size.height });
  return viewFigure(panes, cameraFor, size, { size: 13, scale, theme, measure: measureText });
}
