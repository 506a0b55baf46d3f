import { createStore } from "zustand/vanilla";
import type { Frame } from "../core/simulation/frame.ts";
import type { Picture } from "../core/simulation/picture.ts";

export interface Live {
  picture: Picture | null;
  /** The frame that made the picture. */
  frame: Frame | null;
}

/** The newest picture. The scene subscribes to it directly, so frames never pass through React. */
export const live = createStore<Live>(() => ({ picture: null, frame: null }));
