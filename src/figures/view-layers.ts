import type { Picture } from "../core/simulation/picture.ts";
import { drawCircuits, type SpaceScene } from "./draw-circuits.ts";
import { drawChangedLinks, drawLostNodes } from "./draw-conditions.ts";
import { drawColumns, drawLoadAxis, drawLoadEmphasis, drawPlan, type LoadMap } from "./draw-load-map.ts";
import { drawGround, drawNames, drawNetwork, drawStress, LARGE_NETWORK } from "./draw-network.ts";
import { Layer } from "./drawing.ts";
import { positionAt } from "./layout.ts";

/** So many of each view's first layers change only with the network, and not with the circuits. */
export const STILL_LAYERS = 2;

/** Each view's layers from back to front, with the means to draw again only those whose inputs changed. */
export class ViewLayers {
  private readonly ground = new Layer(0.3);
  private readonly network = new Layer(0.6);
  private readonly crowd = new Layer(0.5);
  private readonly stress = new Layer(0.15);
  private readonly tree = [new Layer(0), new Layer(0.35), new Layer(0.1)];
  readonly circuits = new Layer(0.1);
  private readonly faults = new Layer(0.1);
  private readonly floor = new Layer(0.3);
  private readonly plan = new Layer(0.5);
  private readonly axis = new Layer(0);
  private readonly columns = new Layer(0, true);
  private readonly chosen = new Layer(0);
  readonly space = [this.ground, this.network, this.crowd, this.stress, ...this.tree, this.circuits, this.faults];
  readonly load = [this.floor, this.plan, this.axis, this.columns, this.chosen];
  drawTree: ((layers: readonly Layer[], scene: SpaceScene) => void) | null = null;

  /** These return the layers that they drew. */
  drawStill({ picture, layout, theme }: SpaceScene, showLinks: boolean, mapLayout = layout): Layer[] {
    drawGround(this.ground.clear(), layout, theme);
    drawLostNodes(this.network.clear(), this.faults.clear(), picture, (node) => positionAt(layout.nodes, node), theme);
    drawChangedLinks(this.faults, picture, layout, theme);
    // Until Vivaldi is done every link is long, and a large network's would take longer to draw than to embed.
    const tangled = picture.space.progress < 1 && picture.network.names.length > LARGE_NETWORK;
    drawNetwork(this.network, picture.network, layout, theme, showLinks && !tangled, picture.tree ? 0.35 : 1);
    drawGround(this.floor.clear(), mapLayout, theme);
    drawPlan(this.plan.clear(), mapLayout, theme, picture);
    return [this.ground, this.network, this.faults, this.floor, this.plan];
  }

  /** Follows `drawStill`. A figure leaves this out, and labels the nodes that it is asked to. */
  drawNames({ picture, layout, theme }: SpaceScene): void {
    drawNames(this.network, picture.network, layout, theme);
  }

  /** Or the tree, in its workspace. */
  drawCircuits(scene: SpaceScene): Layer[] {
    drawCircuits(this.crowd.clear(), this.circuits.clear(), scene);
    for (const layer of this.tree) layer.clear();
    this.drawTree?.(this.tree, scene);
    return [this.crowd, ...this.tree, this.circuits];
  }

  drawStress({ picture, layout, theme }: SpaceScene, shown: boolean): Layer[] {
    this.stress.clear();
    if (shown) drawStress(this.stress, picture, layout, theme);
    return [this.stress];
  }

  drawLoads(map: LoadMap, picture: Picture, emphasis: SpaceScene["emphasis"]): Layer[] {
    drawLoadAxis(this.axis.clear(), map);
    drawColumns(this.columns.clear(), map);
    drawLoadEmphasis(this.chosen.clear(), map, picture, emphasis);
    return [this.axis, this.columns, this.chosen];
  }
}
