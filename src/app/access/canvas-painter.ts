import { toHex } from "../../figures/palette.ts";
import { layerShapes } from "../../figures/project.ts";
import type { Painter } from "../../scene/painter.ts";
import { paintOnScreen } from "../controls/paint.ts";

/** Paints on a 2-D canvas, with the same shapes as an export. */
export function canvasPainter(canvas: HTMLCanvasElement): Painter {
  return {
    paint({ panes, pane, project, layout, theme, scale }) {
      const size = { width: panes.length * pane.width, height: pane.height };
      paintOnScreen(canvas, {
        ...size,
        background: toHex(theme.background),
        shapes: panes.map((layers, i) => ({
          kind: "group",
          x: i * pane.width,
          y: 0,
          clip: pane,
          shapes: layerShapes(layers, layout, project, pane, { scale, theme }),
        })),
      });
    },
  };
}
