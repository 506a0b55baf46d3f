import { Color, Scene, type WebGLRenderer } from "three";
import { fadeRange } from "../figures/camera.ts";
import type { Layer } from "../figures/drawing.ts";
import { toHex } from "../figures/palette.ts";
import { LayerObject } from "./layer-object.ts";
import { viewUniforms } from "./materials.ts";
import type { Painter, Sheet } from "./painter.ts";

/** Keeps each layer on the GPU from when it is first shown, and uploads it again only if it has changed. */
export class WebGlPainter implements Painter {
  private readonly renderer: WebGLRenderer;
  private readonly uniforms = viewUniforms();
  private readonly objects = new Map<Layer, LayerObject>();
  private readonly world = new Scene();

  constructor(renderer: WebGLRenderer) {
    this.renderer = renderer;
  }

  paint({ panes, changed, pane, rig, project, layout, theme, scale }: Sheet): void {
    const { renderer, uniforms, objects, world } = this;
    for (const layer of changed) objects.get(layer)?.upload(project);
    uniforms.viewport.value.set(pane.width, pane.height).multiplyScalar(renderer.getPixelRatio());
    uniforms.scale.value = scale * renderer.getPixelRatio();
    uniforms.fadeRange.value.set(...fadeRange(project, layout));
    uniforms.background.value.set(...theme.background);
    renderer.autoClear = renderer.sortObjects = false;
    renderer.setClearColor(new Color(toHex(theme.background)));
    renderer.clear(true, false, false);
    for (const [i, layers] of panes.entries()) {
      // The order that objects are added in is the order that they are drawn in.
      world.clear();
      for (const layer of layers) {
        const object = objects.get(layer) ?? new LayerObject(layer, uniforms);
        if (!objects.has(layer)) object.upload(project);
        objects.set(layer, object);
        world.add(object);
      }
      renderer.setViewport(i * pane.width, 0, pane.width, pane.height);
      renderer.render(world, rig.camera);
    }
  }

  release(): void {
    for (const object of this.objects.values()) object.release();
    this.objects.clear();
  }
}
