import type { Chart } from "../../figures/chart.ts";
import { chartFigure } from "../../figures/chart-figure.ts";
import { LIGHT } from "../../figures/palette.ts";
import type { Figure } from "../../figures/shapes.ts";
import { toSvg } from "../../figures/svg.ts";
import { toCsv } from "../../formats/csv.ts";
import { measureText } from "../../scene/text.ts";
import { download } from "../download.ts";

const SAVED_CHART = { width: 720, height: 450 };

export function saveSvg(name: string, figure: Figure): void {
  download(`tautline-${name}.svg`, new Blob([toSvg(figure)], { type: "image/svg+xml" }));
}

/** In the light theme whatever the page's, since a file is most often for print. */
export function saveChart(name: string, chart: Chart): void {
  saveSvg(name, chartFigure(chart, SAVED_CHART, LIGHT, measureText));
}

export function saveCsv(name: string, columns: string[], rows: (string | number | null)[][]): void {
  download(`tautline-${name}.csv`, new Blob([toCsv(columns, rows)], { type: "text/csv" }));
}
