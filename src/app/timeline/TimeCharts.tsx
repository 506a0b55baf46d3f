import "./time-charts.css";
import { type ReactElement, useMemo } from "react";
import { courseTo, useCourse } from "../../store/course.ts";
import { openExport } from "../../store/figure.ts";
import { useShown } from "../../store/hall.ts";
import { usePage } from "../../store/store.ts";
import { ChartView } from "../charts/ChartView.tsx";
import { CsvIcon, FigureIcon } from "../charts/SaveButtons.tsx";
import { saveCsv } from "../charts/save-csv.ts";
import { type CourseChart, courseCharts } from "./course-charts.ts";

/** The run up to the moment shown. */
export function TimeCharts(): ReactElement {
  const readings = useCourse((course) => course.readings);
  const moment = usePage(({ time }) => (time.at < time.end ? time.at : Number.POSITIVE_INFINITY));
  const charts = useMemo(() => courseCharts(courseTo(readings, moment)), [readings, moment]);
  return (
    <section className="time-charts" aria-label="Charts over time">
      {charts.map((chart) => (
        <TimeChart key={chart.name} {...chart} />
      ))}
    </section>
  );
}

function TimeChart({ name, title, unit, chart, columns, rows }: CourseChart): ReactElement {
  const shown = useShown();
  const bare = { ...chart, x: { ...chart.x, label: "" }, y: { ...chart.y, label: "" } };
  const file = `${name}-over-time`;
  const source = "Read from the live run, once a simulated second.";
  return (
    <div data-chart={name} data-readings={rows.length}>
      <div className="row">
        <h2 title={`${title} (${unit}), over simulated seconds`}>
          {title} <span className="unit">{unit}</span>
        </h2>
        {shown("save") && <CsvIcon what={title} onClick={() => saveCsv(file, columns, rows)} />}
        {shown("export") && (
          <FigureIcon
            what={title}
            disabled={rows.length < 2}
            onClick={() => openExport({ name: file, figure: { panels: [{ kind: "chart", chart, source }] } })}
          />
        )}
      </div>
      <ChartView chart={bare} label={`${title} (${unit}) over simulated seconds`} />
      <span className="unit seconds" aria-hidden>
        s
      </span>
    </div>
  );
}
