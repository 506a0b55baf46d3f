import { sameItems } from "../core/same-items.ts";
import type { Picture } from "../core/simulation/picture.ts";
import { drawCircuits } from "./draw-circuits.ts";
import { drawChangedLinks, drawLostNodes } from "./draw-conditions.ts";
import { crowdSetting, drawCrowd } from "./draw-crowd.ts";
import { drawColumns, drawLoadAxis, drawLoadEmphasis, drawPlan, type LoadMap } from "./draw-load-map.ts";
import { drawGround, drawNames, drawNetwork, drawStress, LARGE_NETWORK } from "./draw-network.ts";
import { Layer } from "./drawing.ts";
import { positionAt } from "./layout.ts";
import { inFull, type SpaceScene } from "./space-scene.ts";

/** Each view's layers from back to front, with the means to draw again only those whose inputs changed. */
export class ViewLayers {
  private readonly ground = new Layer(0.3);
  private readonly network = new Layer(0.6);
  private readonly crowd = new Layer(0.5);
  private readonly behind = new Layer(0.5);
  private readonly stress = new Layer(0.15);
  private readonly tree = [new Layer(0), new Layer(0.35), new Layer(0.1)];
  readonly circuits = new Layer(0.1);
  private readonly faults = new Layer(0.1);
  private readonly floor = new Layer(0.3);
  private readonly plan = new Layer(0.5);
  private readonly axis = new Layer(0);
  private readonly columns = new Layer(0, true);
  private readonly chosen = new Layer(0);
  readonly space = [
    this.ground,
    this.network,
    this.crowd,
    this.behind,
    this.stress,
    ...this.tree,
    this.circuits,
    this.faults,
  ];
  readonly load = [this.floor, this.plan, this.axis, this.columns, this.chosen];
  /** The first layers of each view seldom change: some only with the network, and then the crowd, which a drag leaves be. */
  readonly steady = [[this.ground, this.network, this.floor, this.plan], [this.crowd]];
  drawTree: ((layers: readonly Layer[], scene: SpaceScene) => void) | null = null;
  private crowdSetting: unknown[] | null = null;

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

  /** Or the tree, in its workspace. Given the services that have `moved` since, it leaves a crowd that is as it was. */
  drawCircuits(scene: SpaceScene, moved?: readonly Int32Array[]): Layer[] {
    const full = inFull(scene);
    const setting = crowdSetting(scene);
    const same =
      setting !== null &&
      sameItems(setting, this.crowdSetting) &&
      moved?.every((services) => services.every((service) => full[service]));
    this.crowdSetting = setting;
    if (!same) drawCrowd(this.crowd.clear(), scene, full);
    drawCircuits(this.behind.clear(), this.circuits.clear(), scene, full);
    for (const layer of this.tree) layer.clear();
    this.drawTree?.(this.tree, scene);
    return [...(same ? [] : [this.crowd]), this.behind, ...this.tree, this.circuits];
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
