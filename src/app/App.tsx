import { lazy, type ReactElement, Suspense, useLayoutEffect } from "react";
import { useFigure } from "../store/figure.ts";
import { isEmbedded, useHall, useShown } from "../store/hall.ts";
import { usePage } from "../store/store.ts";
import { Bar } from "./Bar.tsx";
import { FileDrop } from "./files/FileDrop.tsx";
import { useKeys } from "./keys.ts";
import { MetricsStrip } from "./MetricsStrip.tsx";
import { Panel } from "./panel/Panel.tsx";
import { Stage } from "./stage/Stage.tsx";
import { useTheme } from "./theme.ts";
import { ChartsButton, useChartsShown } from "./timeline/ChartsButton.tsx";
import { Timeline } from "./timeline/Timeline.tsx";

const PreviewDialog = lazy(async () => ({ default: (await import("./files/PreviewDialog.tsx")).PreviewDialog }));
const ExportDialog = lazy(async () => ({ default: (await import("./export/ExportDialog.tsx")).ExportDialog }));
const KeysDialog = lazy(async () => ({ default: (await import("./hall/KeysDialog.tsx")).KeysDialog }));
const TimeCharts = lazy(async () => ({ default: (await import("./timeline/TimeCharts.tsx")).TimeCharts }));
const FirstHints = lazy(async () => ({ default: (await import("./hall/FirstHints.tsx")).FirstHints }));

export function App(): ReactElement {
  const { dark } = useTheme();
  const busy = usePage((page) => page.busy || page.opening !== null);
  const presenting = useHall((hall) => hall.presenting);
  const hidden = useHall((hall) => hall.hidden.join(" "));
  const inLesson = useHall((hall) => hall.stepControls !== null);
  useKeys();
  useLayoutEffect(() => {
    Object.assign(document.documentElement.dataset, { theme: dark ? "dark" : "light", presenting });
  }, [dark, presenting]);
  return (
    <div className="app" data-busy={busy} data-hidden={hidden} data-in-lesson={inLesson}>
      {LAYOUT}
    </div>
  );
}

function Layout(): ReactElement {
  const shown = useShown();
  return (
    <>
      {shown("bar") && <Bar />}
      <Panel />
      <Stage />
      <Time />
      {shown("metrics") && <MetricsStrip />}

      {shown("network") && <FileDrop />}
      <Overlays />
    </>
  );
}

function Time(): ReactElement {
  const shown = useShown();
  const charted = useChartsShown();
  return (
    <div className="time">
      {shown("timeline") && <Timeline>{shown("charts") && <ChartsButton />}</Timeline>}
      <Suspense>{charted && shown("timeline") && shown("charts") && <TimeCharts />}</Suspense>
    </div>
  );
}

function Overlays(): ReactElement {
  const shown = useShown();
  const preview = usePage((page) => page.preview);
  const exported = useFigure((figure) => figure.request);
  const hasScene = usePage((page) => page.readout !== null);
  const listingKeys = useHall((hall) => hall.listingKeys);
  return (
    <>
      <Suspense>{preview && <PreviewDialog preview={preview} />}</Suspense>
      <Suspense>{exported && hasScene && <ExportDialog request={exported} />}</Suspense>
      <Suspense>{listingKeys && <KeysDialog />}</Suspense>
      <Suspense>{hasScene && !isEmbedded && shown("hints") && <FirstHints />}</Suspense>
    </>
  );
}

/** Made once, so that a change of `busy` draws none of it again. */
const LAYOUT = <Layout />;
