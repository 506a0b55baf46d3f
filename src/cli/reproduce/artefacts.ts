import type { Groundwork } from "../../core/simulation/groundwork.ts";
import { foldFrame } from "../../core/simulation/picture.ts";
import { Simulation } from "../../core/simulation/simulation.ts";
import type { Outcome, Table, View } from "../../experiments/published/index.ts";
import { chartFigure } from "../../figures/chart-figure.ts";
import { estimateText } from "../../figures/estimate-text.ts";
import { LIGHT } from "../../figures/palette.ts";
import { picturesFigure } from "../../figures/pictures-figure.ts";
import type { Figure } from "../../figures/shapes.ts";
import { toSvg } from "../../figures/svg.ts";
import { toCsv } from "../../formats/csv.ts";

const CHART_SIZE = { width: 680, height: 440 };
const LONE_VIEW_SIZE = { width: 900, height: 680 };

export interface Artefact {
  file: string;
  title: string;
  content: string;
  /** What a CSV file was written from. */
  table?: Table;
}

/** An outcome's files: a CSV for each table, an SVG for each chart, and an SVG for the views of each kind. */
export function artefactsOf(id: string, { tables, charts, views }: Outcome, groundwork: Groundwork): Artefact[] {
  const svg = (name: string, title: string, figure: Figure): Artefact => ({
    file: `${id}-${name}.svg`,
    title,
    content: toSvg(figure),
  });
  return [
    ...tables.map((table, i) => ({
      file: `${id}-table-${i + 1}.csv`,
      title: table.title,
      content: toCsv(table.columns, table.rows),
      table,
    })),
    ...charts.map((chart, i) =>
      svg(`plot-${i + 1}`, chart.title ?? chart.y.label, chartFigure(chart, CHART_SIZE, LIGHT, estimateText)),
    ),
    ...[...new Set(views.map(({ kind }) => kind))].map((kind) => {
      const panels = views.filter((view) => view.kind === kind);
      return svg(kind, panels.map(({ title }) => title).join(", "), viewsFigure(kind, panels, groundwork));
    }),
  ];
}

function viewsFigure(kind: View["kind"], views: View[], groundwork: Groundwork): Figure {
  const panels = views.map(({ title, scenario }) => {
    const simulation = new Simulation(scenario, groundwork);
    simulation.settle();
    return { title, picture: foldFrame(null, simulation.frame()) };
  });
  return picturesFigure(kind, panels, LIGHT, estimateText, panels.length === 1 ? { size: LONE_VIEW_SIZE } : {});
}
