import type { Camera } from "../camera.ts";

export const FRAMES_PER_SECOND = 30;
export const SECONDS = { min: 2, max: 60 } as const;

/** What happens in a video. A `loadMax` of null leaves the end of the sweep to the scene. */
export type Story = { kind: "relaxation"; unfold: boolean } | { kind: "sweep"; loadMax: number | null };

/** How the story is shown. */
export interface Look {
  panes: "space" | "both" | "load";
  dark: boolean;
  /** Null fits each pane to its contents. */
  camera: Camera | null;
  /** Width over height of the pane that the camera was set in, so that all it showed stays in the frame. */
  cameraAspect: number;
  flat: boolean;
  showLinks: boolean;
  showStress: boolean;
  loadIsUp: boolean;
  onWorld: boolean;
}

export interface VideoSpec {
  story: Story;
  look: Look;
  /** The whole length, with the first and last frames' holds. */
  seconds: number;
}
