import type { NetworkFrame } from "../core/simulation/frame.ts";
import { markScale, type Project, projector, type Size, scaleBar } from "../figures/camera.ts";
import { type LoadMap, loadMapOf } from "../figures/draw-load-map.ts";
import type { Layer } from "../figures/drawing.ts";
import { LIGHT, type Theme } from "../figures/palette.ts";
import { placeLabels } from "../figures/place-labels.ts";
import type { SpaceScene } from "../figures/space-scene.ts";
import { ViewLayers } from "../figures/view-layers.ts";
import { live } from "../store/live.ts";
import { type PageState, usePage } from "../store/store.ts";
import { emphasisOf } from "./emphasis-of.ts";
import { useHand } from "./hand.ts";
import { showLabels } from "./label-overlay.ts";
import { Layouts } from "./layouts.ts";
import { Motion } from "./motion.ts";
import { overlaysOf } from "./overlays-of.ts";
import type { Painter } from "./painter.ts";
import { cameraForPanes, type PaneKind, panesOf } from "./panes.ts";
import { Rig } from "./rig.ts";
import { outdatedByFrame, outdatedByPage, type Part } from "./stale-parts.ts";
import { measureText } from "./text.ts";
import type { TreeKit } from "./tree-kit.ts";

/** After more frames than this with no drawing, the crowd is drawn again without asking what moved. */
const FRAMES_TRACKED = 16;

/** Draws the live picture. It works only when something has changed, and only on the layers that did. */
export class Stage {
  readonly rig = new Rig();
  /** What was drawn last, for picking and export. */
  scene: SpaceScene | null = null;
  loadMap: LoadMap | null = null;
  pane: Size = { width: 1, height: 1 };
  framesDrawn = 0;
  /** Of labels, in pixels. */
  typeSize = 12;
  /** For the tree's diagram, which follows both: times that circuits or tree were drawn, and that a fit was asked for. */
  readonly counts = { drawings: 0, fits: 0 };
  /** In client pixels, while the diagram is shown. */
  locateInDiagram: ((broker: number) => { x: number; y: number } | null) | null = null;
  treeKit: TreeKit | null = null;
  private wantsTreeKit = false;
  private readonly motion = new Motion();
  private readonly layouts = new Layouts();
  private loadIsUp = false;
  private readonly drawings = new ViewLayers();
  private readonly watchers = new Set<() => void>();
  private readonly stale = { layout: true, still: true, circuits: true, loads: true, stress: true, fit: true };
  /** The services of each frame since the circuits were drawn, unless there have been too many frames. */
  private moved?: Int32Array[];
  private theme = LIGHT;
  private snapToFit = true;
  /** The picture that was showing when a scene was opened; the new camera waits until that has gone. */
  private cameraWaitsFor: NetworkFrame | undefined;
  private opened = false;
  private lastDrawnAt = 0;
  private invalidate = (): void => {};

  /** Starts following the picture and the page. Returns the means to stop. */
  attach(invalidate: () => void, element: HTMLElement): () => void {
    this.invalidate = invalidate;
    const { controls } = this.rig;
    controls.connect(element);
    for (const event of ["control", "transitionstart"] as const) controls.addEventListener(event, invalidate);
    const stops = [
      live.subscribe(() => this.noteFrame()),
      useHand.subscribe(() => this.touch("circuits")),
      usePage.subscribe((page, before) => this.notePage(page, before)),
    ];
    const { picture, frame } = live.getState();
    if (picture && frame) this.motion.note({ ...frame, network: picture.network }, picture);
    this.moved = undefined;
    this.touch("layout");
    return () => {
      for (const stop of stops) stop();
      for (const event of ["control", "transitionstart"] as const) controls.removeEventListener(event, invalidate);
      controls.disconnect();
    };
  }

  /** Calls `watcher` after each frame is drawn. Returns the means to stop. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  setTheme(theme: Theme): void {
    this.theme = theme;
    this.touch("still", "circuits", "loads", "stress");
  }

  fit(): void {
    this.counts.fits++;
    this.rig.follows = true;
    this.touch("fit");
  }

  get project(): Project {
    return projector(this.rig.view, this.pane);
  }

  render(painter: Painter, size: Size, overlay: HTMLElement): void {
    const { picture } = live.getState();
    const page = usePage.getState();
    const panes = panesOf(page.view);
    const pane = { width: size.width / panes.length, height: size.height };
    if (!picture || pane.width < 1 || pane.height < 1) return;
    const { stale, theme, motion, rig } = this;
    const now = performance.now();
    const elapsedMs = this.lastDrawnAt === 0 ? 16 : Math.min(now - this.lastDrawnAt, 200);
    // With reduced motion, whatever glides has all the time it needs.
    const glideMs = page.calm ? Number.POSITIVE_INFINITY : elapsedMs;
    const eased = motion.advance(glideMs, picture);
    if (picture.tree) this.loadTreeKit();
    const swings = this.treeKit?.swings;
    const swung = swings?.advance(picture, glideMs, page.speed) ?? false;

    const { showStress, loadIsUp } = overlaysOf(page, picture);
    const renew = stale.layout || loadIsUp !== this.loadIsUp;
    this.loadIsUp = loadIsUp;
    stale.layout = renew || this.layouts.moving || (loadIsUp && eased.loads);
    const layout = this.layouts.update(picture, page.flat, loadIsUp ? motion.load : null, renew, glideMs);
    const scene = {
      picture,
      layout,
      theme,
      emphasis: emphasisOf(page, picture, swings?.byBroker),
      migrations: motion.migrations,
    };
    this.scene = scene;
    const { places } = picture.network;
    const mapped = page.onWorld && places && panes.includes("load");
    const mapLayout = mapped ? this.layouts.onWorld(layout, places, () => this.touch("still")) : layout;
    this.loadMap = { ...loadMapOf(picture, mapLayout, theme), load: motion.load, scale: motion.scale };
    rig.configure(pane, panes.length, layout.radius, layout.flat, page.calm);
    const resized = pane.width !== this.pane.width || pane.height !== this.pane.height;
    this.pane = pane;
    if (page.savedCamera && picture.network !== this.cameraWaitsFor) {
      rig.follows = false;
      rig.moveTo(page.savedCamera, false);
      usePage.setState({ savedCamera: null });
    }
    if ((stale.fit || stale.layout || resized) && rig.follows && rig.controls.enabled) {
      const glides = !page.calm && !this.snapToFit && !resized && picture.space.progress === 1;
      rig.moveTo(cameraForPanes(panes, scene, mapLayout, pane), glides);
      this.snapToFit = false;
    }
    const cameraMoved = rig.controls.update(elapsedMs / 1000);

    const drawn: Layer[] = [];
    if (stale.layout || stale.still) {
      drawn.push(...this.drawings.drawStill(scene, page.showLinks, mapLayout));
      this.drawings.drawNames(scene);
    }
    if (panes.includes("space") && (stale.layout || stale.circuits || eased.migrations || swung)) {
      this.counts.drawings++;
      drawn.push(...this.drawings.drawCircuits(scene, this.moved));
      this.moved = [];
    }
    if (panes.includes("load") && (stale.layout || stale.loads || eased.loads || cameraMoved)) {
      drawn.push(...this.drawings.drawLoads(this.loadMap, picture, scene.emphasis));
    }
    if (stale.layout || stale.stress || (showStress && stale.loads))
      drawn.push(...this.drawings.drawStress(scene, showStress));
    stale.layout = stale.still = stale.circuits = stale.loads = stale.stress = stale.fit = false;
    this.paint(painter, panes, drawn, scene, overlay);

    const moving = cameraMoved || swung || eased.migrations || eased.loads || this.layouts.moving;
    this.lastDrawnAt = moving ? now : 0;
    if (moving) this.invalidate();
  }

  private paint(painter: Painter, kinds: PaneKind[], changed: Layer[], scene: SpaceScene, overlay: HTMLElement): void {
    const { pane, project, rig } = this;
    const { layout, theme } = scene;
    const scale = markScale(pane) * (theme.weight ?? 1);
    // The diagram has a canvas of its own.
    const panes = kinds.map((kind) => (kind === "diagram" ? [] : this.drawings[kind]));
    painter.paint({ panes, steady: this.drawings.steady, changed, pane, rig, project, layout, theme, scale });
    // In a hall, labels keep their share of the screen, as the page's type does.
    const growth = theme.weight ? 0.85 * scale : scale ** 0.6;
    this.typeSize = Math.round(12 * Math.max(1, growth));
    const lettering = { size: this.typeSize, scale, theme, measure: measureText };
    const labels = panes.flatMap((layers, i) => {
      const wanted = layers.toReversed().flatMap((layer) => layer.labels);
      return placeLabels(wanted, project, pane, lettering).texts.map((label) => ({
        ...label,
        x: label.x + i * pane.width,
      }));
    });
    showLabels(overlay, labels, scaleBar(this.rig.view, pane));
    this.framesDrawn++;
    for (const watcher of this.watchers) watcher();
  }

  private loadTreeKit(): void {
    if (this.wantsTreeKit) return;
    this.wantsTreeKit = true;
    void import("./tree-kit.ts").then(({ treeKit }) => {
      this.treeKit = treeKit;
      this.drawings.drawTree = treeKit.draw;
      this.touch("circuits");
    });
  }

  private touch(...parts: Part[]): void {
    for (const part of parts) this.stale[part] = true;
    if (parts.length > 0) this.invalidate();
  }

  private noteFrame(): void {
    const { picture, frame } = live.getState();
    if (!picture || !frame) return;
    this.motion.note(frame, picture);
    this.moved = this.moved && this.moved.length < FRAMES_TRACKED ? [...this.moved, frame.moved.services] : undefined;
    // A new embedding has a new shape and size, so an old camera would point at nothing.
    if (frame.network && (picture.space.progress < 1 || this.opened || this.isAnotherNetwork(frame.network))) {
      this.rig.follows = this.snapToFit = true;
      this.opened = false;
    }
    if (frame.network) this.layouts.forget();
    this.touch(...outdatedByFrame(live.getState(), this.scene));
  }

  /** Undo also starts a new picture, but mostly of the same network, where the camera should stay. */
  private isAnotherNetwork({ names, diameterMs }: NetworkFrame): boolean {
    const shown = this.scene?.picture.network;
    return names.length !== shown?.names.length || diameterMs !== shown.diameterMs;
  }

  private notePage(page: PageState, before: PageState): void {
    if (page.openings !== before.openings) {
      this.opened = true;
      this.cameraWaitsFor = live.getState().picture?.network;
    }
    if (page.flat !== before.flat) this.rig.follows = true;
    this.touch(...outdatedByPage(page, before));
  }
}

export const stage = new Stage();
