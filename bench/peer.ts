import type { Browser, Page } from "@playwright/test";
import type { ForceGraph3DInstance } from "3d-force-graph";
import {
  dragProducer,
  lapOfNodes,
  type Pace,
  type Point,
  paceAlong,
  sweep,
  WARM_UP_MOVES,
} from "./browser/dragging.ts";
import { VIEWPORT, withSettledPage } from "./browser/settled-page.ts";
import { FRAME_MARK } from "./browser/trace.ts";
import { median, verdict } from "./timing.ts";

const PEER_SCRIPT = "node_modules/3d-force-graph/dist/3d-force-graph.min.js";
const LONGEST_TASK_MS = 50;

declare const ForceGraph3D: new (element: HTMLElement) => ForceGraph3DInstance;

interface Graph {
  nodes: { id: number; x?: number; y?: number; z?: number }[];
  links: { source: number; target: number }[];
}

function graphOf(page: Page): Promise<Graph> {
  return page.evaluate(() => {
    const { names, links } = window.tautline.picture()?.network ?? {};
    if (!names || !links) throw new Error("The scene has no links.");
    return {
      nodes: names.map((_, id) => ({ id })),
      links: Array.from({ length: links.length / 2 }, (_, i) => ({ source: links[2 * i], target: links[2 * i + 1] })),
    };
  });
}

/** The peer with its default settings, laid out and fitted, and one of its nodes dragged along `lap`. */
async function dragInPeer(browser: Browser, graph: Graph, lap: Point[]): Promise<Pace> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.setContent('<body style="margin:0"><div></div></body>');
  await page.addScriptTag({ path: PEER_SCRIPT });
  const shown = await page.evaluateHandle(
    async ({ graph, mark }) => {
      const peer = new ForceGraph3D(document.body.children[0] as HTMLElement);
      await new Promise<void>((resolve) =>
        peer.warmupTicks(100).cooldownTicks(0).onEngineStop(resolve).graphData(graph),
      );
      // The objects take their places only in the next frame, and the camera in the one after.
      await new Promise(requestAnimationFrame);
      peer.cooldownTicks(Number.POSITIVE_INFINITY).zoomToFit(0);
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      const renderer = peer.renderer();
      const render = renderer.render.bind(renderer);
      renderer.render = (scene, camera) => {
        render(scene, camera);
        console.timeStamp(mark);
      };
      const { x = 0, y = 0, z = 0 } = graph.nodes[0];
      const shown = { grip: peer.graph2ScreenCoords(x, y, z), drags: 0 };
      peer.onNodeDrag(() => shown.drags++);
      return shown;
    },
    { graph, mark: FRAME_MARK },
  );
  const { grip } = await shown.jsonValue();
  await page.mouse.move(grip.x, grip.y);
  await page.mouse.down();
  await sweep(page, lap.slice(-WARM_UP_MOVES));
  const pace = await paceAlong(page, browser, lap);
  if ((await shown.jsonValue()).drags === 0) throw new Error("The press did not take hold of the peer's node.");
  return pace;
}

function row({ framesPerSecond, scriptMs, longestTaskMs }: Pace): Record<string, number> {
  return {
    "Frames a second": Number(framesPerSecond.toPrecision(3)),
    "Script a frame, median (ms)": Number(median(scriptMs).toPrecision(3)),
    "Longest task (ms)": Number(longestTaskMs.toPrecision(3)),
  };
}

export async function run(): Promise<void> {
  console.log(`A drag over the same 1,550 nodes and their links, ${VIEWPORT.width}×${VIEWPORT.height}.`);
  console.log("Tautline also draws 1,000 circuits and the load map. The peer runs its layout on the main thread.");
  const [ours, peer] = await withSettledPage(1000, async (page, browser) => {
    const [graph, lap] = [await graphOf(page), await lapOfNodes(page)];
    const ours = await dragProducer(page, browser);
    await page.close();
    return [ours, await dragInPeer(browser, graph, lap)];
  });
  console.table({ Tautline: row(ours), "3d-force-graph": row(peer) });
  console.log(`Frames a second: ${verdict(ours.framesPerSecond / peer.framesPerSecond, "at least", 10)}`);
  console.log(`Script a frame: ${verdict(median(ours.scriptMs) / median(peer.scriptMs), "at most", 0.1)}`);
  console.log(
    `Longest task, over ${LONGEST_TASK_MS} ms: ${verdict(ours.longestTaskMs / LONGEST_TASK_MS, "at most", 1)}`,
  );
}
