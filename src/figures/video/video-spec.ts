import type { Camera } from "../camera.ts";
import type { FigureSpec } from "../paper/figure-spec.ts";

export const FRAMES_PER_SECOND = 30;
export const SECONDS = { min: 2, max: 60 } as const;

/** What happens in a video. A `loadMax` of null leaves the end of the sweep to the scene. */
export type Story = { kind: "relaxation"; unfold: boolean } | { kind: "sweep"; loadMax: number | null };

/** How the story is shown. */
export interface Look
  extends Pick<FigureSpec, "cameraAspect" | "flat" | "showLinks" | "showStress" | "loadIsUp" | "onWorld"> {
  panes: "space" | "both" | "load";
  dark: boolean;
  /** Null fits each pane to its contents. */
  camera: Camera | null;
}

export interface VideoSpec {
  story: Story;
  look: Look;
  /** The whole length, with the first and last frames' holds. */
  seconds: number;
}
