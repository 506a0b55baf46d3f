import type { Picture } from "../../core/simulation/picture.ts";
import type { SpaceScene } from "../draw-circuits.ts";
import type { Layer } from "../drawing.ts";
import type { LegendItem } from "../legend.ts";
import type { Theme } from "../palette.ts";

export function drawTraffic(_back: Layer, _front: Layer, _scene: SpaceScene): void {}

export function trafficKey(_picture: Picture, _theme: Theme): LegendItem[] {
  return [];
}
