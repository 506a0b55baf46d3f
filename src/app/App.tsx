import "./styles/lab.css";
import { type ReactElement, useLayoutEffect } from "react";
import { usePage } from "../store/store.ts";
import { Bar } from "./Bar.tsx";
import { FileDrop } from "./files/FileDrop.tsx";
import { PreviewDialog } from "./files/PreviewDialog.tsx";
import { useKeys } from "./keys.ts";
import { MetricsStrip } from "./MetricsStrip.tsx";
import { Panel } from "./panel/Panel.tsx";
import { Stage } from "./stage/Stage.tsx";
import { useTheme } from "./theme.ts";
import { Timeline } from "./timeline/Timeline.tsx";

export function App(): ReactElement {
  const theme = useTheme();
  const busy = usePage((page) => page.busy || page.opening !== null);
  useKeys();
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme.dark ? "dark" : "light";
  }, [theme]);
  return (
    <div className="app" data-busy={busy}>
      {LAYOUT}
    </div>
  );
}

/** Made once, so that a change of `busy` draws none of it again. */
const LAYOUT = (
  <>
    <Bar />
    <Panel />
    <Stage />
    <Timeline />
    <MetricsStrip />
    <PreviewDialog />
    <FileDrop />
  </>
);
