import { Color, Scene, type WebGLRenderer } from "three";
import { fadeRange } from "../figures/camera.ts";
import type { Layer } from "../figures/drawing.ts";
import { toHex } from "../figures/palette.ts";
import { STILL_LAYERS } from "../figures/view-layers.ts";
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
  private readonly backdrop: Backdrop;
  /** Whatever decided the still layers' pixels in the last frame, and whether the backdrop holds them. */
  private setting: unknown[] = [];
  private kept = false;

  constructor(renderer: WebGLRenderer) {
    this.renderer = renderer;
    this.backdrop = new Backdrop(renderer);
  }

  paint({ panes, changed, pane, rig, project, layout, theme, scale }: Sheet): void {
    const { renderer, uniforms, objects, world } = this;
    for (const layer of changed) objects.get(layer)?.upload(project);
    uniforms.viewport.value.set(pane.width, pane.height).multiplyScalar(renderer.getPixelRatio());
    uniforms.scale.value = scale * renderer.getPixelRatio();
    uniforms.fadeRange.value.set(...fadeRange(project, layout));
    uniforms.background.value.set(...theme.background);
    renderer.autoClear = renderer.sortObjects = false;
    const draw = (from: number, to?: number): void => {
      for (const [i, layers] of panes.entries()) {
        // The order that objects are added in is the order that they are drawn in.
        world.clear();
        for (const layer of layers.slice(from, to)) {
          const object = objects.get(layer) ?? new LayerObject(layer, uniforms);
          if (!objects.has(layer)) object.upload(project);
          objects.set(layer, object);
          world.add(object);
        }
        renderer.setViewport(i * pane.width, 0, pane.width, pane.height);
        renderer.render(world, rig.camera);
      }
    };

    const { width, height } = renderer.domElement;
    const still = panes.flatMap((layers) => layers.slice(0, STILL_LAYERS));
    rig.camera.updateMatrixWorld();
    const camera = [...rig.camera.matrixWorld.elements, ...rig.camera.projectionMatrix.elements].map(Math.fround);
    const setting = [width, height, pane.width, scale, theme, ...uniforms.fadeRange.value, ...camera, ...still];
    const same =
      setting.length === this.setting.length &&
      setting.every((part, i) => part === this.setting[i]) &&
      !changed.some((layer) => still.includes(layer));
    this.setting = setting;
    if (same && this.kept) this.backdrop.show();
    else {
      renderer.setClearColor(new Color(toHex(theme.background)));
      renderer.clear(true, false, false);
      draw(0, STILL_LAYERS);
      // A moving camera would pay for copies that it never uses.
      if (same) this.backdrop.keep();
      this.kept = same;
    }
    draw(STILL_LAYERS);
  }

  /** After a lost context, whose pixels have gone with it. */
  forgetBackdrop(): void {
    this.kept = false;
  }

  release(): void {
    for (const object of this.objects.values()) object.release();
    this.objects.clear();
    this.backdrop.release();
    this.forgetBackdrop();
  }
}
