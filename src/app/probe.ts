import type { Picture } from "../core/simulation/picture.ts";
import type { ReadingName, Readings } from "../core/simulation/readings.ts";
import type { Camera } from "../figures/camera.ts";
import { onColumn } from "../figures/draw-load-map.ts";
import { positionAt } from "../figures/layout.ts";
import { servicePosition } from "../figures/space-scene.ts";
import { panesOf } from "../scene/panes.ts";
import { stage } from "../scene/stage.ts";
import { bridge } from "../store/bridge.ts";
import { usePage } from "../store/store.ts";

/** A read-only window on the canvas, so that tests and benchmarks can aim a real pointer. Not a stable interface. */
export interface Probe {
  /** As last drawn. */
  picture(): Picture | undefined;
  camera(): Camera;
  counters(): { framesDrawn: number; ticks: number };
  read(names: ReadingName[]): Promise<Readings>;
  /** In client pixels. A column is located by its top, and a broker in the tree's diagram. */
  locate(kind: "node" | "service" | "column" | "broker", index: number): { x: number; y: number } | null;
}

declare global {
  interface Window {
    tautline: Probe;
  }
}

export function exposeProbe(): void {
  window.tautline = {
    picture: () => stage.scene?.picture,
    camera: () => stage.rig.view,
    counters: () => ({ framesDrawn: stage.framesDrawn, ticks: bridge.ticks }),
    read: (names) => bridge.read(names, usePage.getState().selected),
    locate(kind, index) {
      if (kind === "broker") return stage.locateInDiagram?.(index) ?? null;
      const { scene, loadMap } = stage;
      const box = document.querySelector(".scene canvas")?.getBoundingClientRect();
      const pane = panesOf(usePage.getState().view).indexOf(kind === "column" ? "load" : "space");
      if (!scene || !loadMap || !box || pane < 0) return null;
      const inSpace = (): ReturnType<typeof positionAt> =>
        kind === "node" ? positionAt(scene.layout.nodes, index) : servicePosition(scene, index);
      const [x, y] = stage.project(kind === "column" ? onColumn(loadMap, index, loadMap.load[index]) : inSpace());
      return { x: box.left + pane * stage.pane.width + x, y: box.top + y };
    },
  };
}
