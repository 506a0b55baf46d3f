import { expose, transfer } from "comlink";
import { InputError } from "../src/core/input-error.ts";
import type { Scenario } from "../src/core/scenario.ts";
import type { Chart } from "../src/figures/chart.ts";
import { type Composed, composeFigure } from "../src/figures/paper/compose.ts";
import { type Described, describeFigure } from "../src/figures/paper/describe.ts";
import type { FigureSpec } from "../src/figures/paper/figure-spec.ts";
import { type PanelData, Studio } from "../src/figures/paper/prepare.ts";
import type { Figure } from "../src/figures/shapes.ts";
import { toSvg } from "../src/figures/svg.ts";
import { type Fonts, glyphWarnings, loadFonts } from "../src/figures/write/fonts.ts";
import { toPdf } from "../src/figures/write/pdf.ts";
import { finishPng, type Pixels, pixelsFor } from "../src/figures/write/png.ts";
import { toCsv } from "../src/formats/csv.ts";
import { figureMetadata, viewOfSpec } from "../src/formats/figure/index.ts";
import type { SavedView } from "../src/formats/scenario/saved-view.ts";
import { writeScenario } from "../src/formats/scenario/write-scenario.ts";
import { paintFigure } from "./paint-canvas.ts";

export type { FigureSpec };
export type Format = "pdf" | "svg" | "png";

/** What the dialog needs to know of a figure. Its shapes stay in the worker. */
export interface Drawn extends Pick<Composed, "warnings" | "legends" | "views"> {
  preview: ImageBitmap;
  inches: { width: number; height: number };
  pixels: Pixels;
  /** For each panel: its chart before any edit, or null for a 3-D view. */
  charts: (Chart | null)[];
  nodes: readonly string[];
  /** The nodes with most load, the busiest first. */
  busiest: string[];
  words: Record<"caption" | "description" | "latex" | "bibtex", string>;
}

interface Made {
  data: PanelData[];
  composed: Composed;
  described: Described;
  fonts: Fonts;
}

/** How soon a newer request is noticed. */
const SLICE_MS = 60;
const BUSIEST = 5;

let subject: { studio: Studio; view: SavedView; onProgress(share: number): void };
let latestDraw = 0;

const fontsReady = loadFonts().then(async (fonts) => {
  for (const { bytes, weight } of fonts.faces) {
    (self as unknown as { fonts: FontFaceSet }).fonts.add(
      await new FontFace(fonts.family, bytes.slice(), { weight: String(weight) }).load(),
    );
  }
  return fonts;
});

function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** Rejects once `isWanted` says no. What has been computed by then is kept. */
async function make(spec: FigureSpec, isWanted = (): boolean => true): Promise<Made> {
  const fonts = await fontsReady;
  const { studio, view, onProgress } = subject;
  const work = studio.prepare(spec.panels);
  for (;;) {
    await pause();
    if (!isWanted()) throw new Error("A newer figure was asked for.");
    const until = performance.now() + SLICE_MS;
    let step = work.next();
    while (!step.done && performance.now() < until) step = work.next();
    if (step.done) {
      const data = step.value;
      const composed = composeFigure(spec, data, fonts.measure);
      return { data, composed, fonts, described: describeFigure(spec, composed, data, studio.scenario, view.title) };
    }
    onProgress(step.value);
  }
}

function painted(figure: Figure, width: number, height: number, { family }: Fonts): OffscreenCanvas {
  const canvas = new OffscreenCanvas(Math.max(1, Math.round(width)), Math.max(1, Math.round(height)));
  paintFigure(canvas, figure, `"${family}", sans-serif`);
  return canvas;
}

function viewOf(spec: FigureSpec): SavedView {
  return viewOfSpec(spec, subject.studio.scenario.tree?.on ?? false, { ...subject.view, camera: null });
}

const api = {
  open(scenario: Scenario, view: SavedView, onProgress: (share: number) => void): void {
    subject = { studio: new Studio(scenario), view, onProgress };
  },

  /** Paints the figure to fit `box`, in pixels. `fileName` is for the LaTeX. */
  async draw(spec: FigureSpec, box: { width: number; height: number }, fileName: string): Promise<Drawn> {
    const ticket = ++latestDraw;
    const { data, composed, described, fonts } = await make(spec, () => ticket === latestDraw);
    const { figure, legends, views } = composed;
    const zoom = Math.min(box.width / figure.width, box.height / figure.height);
    const preview = painted(figure, zoom * figure.width, zoom * figure.height, fonts).transferToImageBitmap();
    const picture = data.find((panel) => "picture" in panel)?.picture;
    const nodes = picture?.network.names ?? [];
    const load = picture?.totals.load ?? [];
    const hosts = [...nodes.keys()].filter((node) => load[node] > 0).sort((a, b) => load[b] - load[a]);
    const { caption, description, bibtex } = described;
    const drawn: Drawn = {
      preview,
      inches: { width: figure.width / 72, height: figure.height / 72 },
      pixels: pixelsFor(figure, spec.dpi),
      warnings: [...composed.warnings, ...glyphWarnings(figure, fonts)],
      legends,
      views,
      charts: data.map((panel) => ("chart" in panel ? panel.chart : null)),
      nodes,
      busiest: hosts.slice(0, BUSIEST).map((node) => nodes[node]),
      words: { caption, description, bibtex, latex: described.latex(fileName) },
    };
    return transfer(drawn, [preview]);
  },

  /** A `bare` file holds the picture and nothing else. */
  async file(spec: FigureSpec, format: Format, bare: boolean): Promise<Blob> {
    const { composed, described, fonts } = await make(spec);
    const { figure } = composed;
    const metadata = bare ? undefined : figureMetadata(subject.studio.scenario, viewOf(spec), spec);
    const options = { fonts, metadata, description: bare ? undefined : described.description };
    if (format === "svg") return new Blob([toSvg(figure, options)], { type: "image/svg+xml" });
    if (format === "pdf") return new Blob([(await toPdf(figure, options)).slice()], { type: "application/pdf" });
    const { width, height, dpi } = pixelsFor(figure, spec.dpi);
    const png = await painted(figure, width, height, fonts)
      .convertToBlob()
      .catch(() => {
        throw new InputError("This browser could not make a picture that large. Try fewer pixels.");
      });
    const bytes = finishPng(new Uint8Array(await png.arrayBuffer()), { dpi, metadata });
    return new Blob([bytes.slice()], { type: "image/png" });
  },

  scenarioFile(spec: FigureSpec): Blob {
    return new Blob(writeScenario(subject.studio.scenario, viewOf(spec)), { type: "application/json" });
  },

  async numbers(spec: FigureSpec): Promise<Blob> {
    const { columns, rows } = (await make(spec)).described.table;
    return new Blob([toCsv(columns, rows)], { type: "text/csv" });
  },
};

export type FigureApi = typeof api;
expose(api);
