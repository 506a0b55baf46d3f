import type { Project, Size } from "../figures/camera.ts";
import type { Layer } from "../figures/drawing.ts";
import type { Layout } from "../figures/layout.ts";
import type { Theme } from "../figures/palette.ts";
import type { Rig } from "./rig.ts";

/** Everything in one frame but its labels. */
export interface Sheet {
  /** From left to right, each pane's layers from back to front. */
  panes: readonly (readonly Layer[])[];
  /** Groups of layers that seldom change, from back to front. In each pane they come before all the others. */
  steady: readonly (readonly Layer[])[];
  /** The layers that have been drawn again since the last sheet. */
  changed: readonly Layer[];
  pane: Size;
  rig: Rig;
  project: Project;
  layout: Layout;
  theme: Theme;
  /** Pixels for each pixel of a mark's size. */
  scale: number;
}

/** Puts layers on a canvas, and knows nothing of what they show. */
export interface Painter {
  paint(sheet: Sheet): void;
}
