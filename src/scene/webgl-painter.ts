import { Color, Scene, type WebGLRenderer } from "three";
import { sameItems } from "../core/same-items.ts";
import { fadeRange } from "../figures/camera.ts";
import type { Layer } from "../figures/drawing.ts";
import { toHex } from "../figures/palette.ts";
import { Backdrop } from "./backdrop.ts";
import { LayerObject } from "./layer-object.ts";
import { viewUniforms } from "./materials.ts";
import type { Painter, Sheet } from "./painter.ts";

/** Keeps each layer on the GPU from when it is first shown, and uploads it again only if it has changed. */
export class WebGlPainter implements Painter {
  private readonly renderer: WebGLRenderer;
  private readonly uniforms = viewUniforms();
  private readonly objects = new Map<Layer, LayerObject>();
  private readonly world = new Scene();
  /** For each group of steady layers, the canvas once that is drawn. The first `kept` are up to date. */
  private readonly backdrops: Backdrop[] = [];
  private kept = 0;
  /** Whatever else decided their pixels in the last frame. */
  private setting: unknown[] = [];

  constructor(renderer: WebGLRenderer) {
    this.renderer = renderer;
  }

  paint({ panes, steady, changed, pane, rig, project, layout, theme, scale }: Sheet): void {
    const { renderer, uniforms, objects, world } = this;
    for (const layer of changed) objects.get(layer)?.upload(project);
    uniforms.viewport.value.set(pane.width, pane.height).multiplyScalar(renderer.getPixelRatio());
    uniforms.scale.value = scale * renderer.getPixelRatio();
    uniforms.fadeRange.value.set(...fadeRange(project, layout));
    uniforms.background.value.set(...theme.background);
    renderer.autoClear = renderer.sortObjects = false;
    const draw = (wanted: (layer: Layer) => boolean): void => {
      for (const [i, layers] of panes.entries()) {
        // The order that objects are added in is the order that they are drawn in.
        world.clear();
        for (const layer of layers.filter(wanted)) {
          const object = objects.get(layer) ?? new LayerObject(layer, uniforms);
          if (!objects.has(layer)) object.upload(project);
          objects.set(layer, object);
          world.add(object);
        }
        if (world.children.length === 0) continue;
        renderer.setViewport(i * pane.width, 0, pane.width, pane.height);
        renderer.render(world, rig.camera);
      }
    };

    const { width, height } = renderer.domElement;
    rig.camera.updateMatrixWorld();
    const camera = [...rig.camera.matrixWorld.elements, ...rig.camera.projectionMatrix.elements].map(Math.fround);
    const setting = [width, height, pane.width, scale, theme, ...uniforms.fadeRange.value, ...camera, ...panes.flat()];
    const firstChanged = steady.findIndex((group) => group.some((layer) => changed.includes(layer)));
    const unchanged = sameItems(setting, this.setting) ? (firstChanged < 0 ? steady.length : firstChanged) : 0;
    this.setting = setting;
    const kept = Math.min(this.kept, unchanged);
    if (kept > 0) this.backdrops[kept - 1].show();
    else {
      renderer.setClearColor(new Color(toHex(theme.background)));
      renderer.clear(true, false, false);
    }
    for (let group = kept; group < steady.length; group++) {
      draw((layer) => steady[group].includes(layer));
      // What has just changed may well change again, and would pay for a copy that it never uses.
      if (group >= unchanged) continue;
      this.backdrops[group] ??= new Backdrop(renderer);
      this.backdrops[group].keep();
    }
    this.kept = unchanged;
    draw((layer) => !steady.some((group) => group.includes(layer)));
  }

  /** After a lost context, whose pixels have gone with it. */
  forgetBackdrop(): void {
    this.kept = 0;
  }

  release(): void {
    for (const object of this.objects.values()) object.release();
    this.objects.clear();
    for (const backdrop of this.backdrops) backdrop.release();
    this.forgetBackdrop();
  }
}
