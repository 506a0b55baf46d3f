import "../access/access.css";
import { Scan, Table2 } from "lucide-react";
import { lazy, type ReactElement, Suspense, useSyncExternalStore } from "react";
import { HAS_WEBGL, Scene } from "../../scene/Scene.tsx";
import { stage } from "../../scene/stage.ts";
import { usePage } from "../../store/store.ts";
import { toggleTable, useTable } from "../../store/table.ts";
import { inTrees } from "../../store/workspace.ts";
import { followReducedMotion } from "../access/calm.ts";
import { describeScene } from "../access/describe-scene.ts";
import { NoWebGl } from "../access/NoWebGl.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { useTheme } from "../theme.ts";
import { Banner } from "./Banner.tsx";
import { NoticeCard } from "./NoticeCard.tsx";
import { PaneKeys } from "./PaneKeys.tsx";
import { Tooltip } from "./Tooltip.tsx";

const PlainCanvas = lazy(() => import("../access/PlainCanvas.tsx"));
const SceneFocus = lazy(() => import("../access/SceneFocus.tsx"));
const TreeDiagram = lazy(() => import("../tree-view/TreeDiagram.tsx"));
const TableView = lazy(() => import("../access/TableView.tsx"));

// On loading, since the first scene opens before anything is rendered.
followReducedMotion();

const PROJECTIONS = [
  { value: false, label: "3-D", title: "Drag to orbit, right-drag to pan, scroll to zoom" },
  { value: true, label: "Flat", title: "From above (2)" },
];

const GROUNDS = [
  { value: true, label: "World", title: "Stand the load map on the nodes’ places" },
  { value: false, label: "Latency", title: "Stand the load map on the latency plane" },
];

const watchFrames = (watcher: () => void): (() => void) => stage.watch(watcher);

export function Stage(): ReactElement {
  const flat = usePage((page) => page.flat);
  const onWorld = usePage((page) => page.onWorld);
  const diagram = usePage((page) => page.view === "both" && inTrees(page));
  const mappable = usePage((page) => page.view !== "space" && page.readout?.hasPlaces) && !diagram;
  const description = usePage(describeScene);
  const hasScene = usePage((page) => page.readout !== null);
  // What is not in the first picture loads after it.
  const drawn = useSyncExternalStore(watchFrames, () => stage.framesDrawn > 0);
  const tabled = useTable((table) => table.open);
  return (
    <main className="stage" data-unscaled={mappable && onWorld} data-diagram={diagram}>
      <Scene theme={useTheme()} description={description} fallback={PlainCanvas} />
      <Suspense>{diagram && <TreeDiagram />}</Suspense>
      <PaneKeys />
      <Suspense>{hasScene && drawn && <SceneFocus />}</Suspense>
      <div className="camera-tools cluster">
        {mappable && (
          <Segmented
            label="Ground"
            value={onWorld}
            options={GROUNDS}
            onChange={(onWorld) => usePage.setState({ onWorld })}
          />
        )}
        <Segmented
          label="Projection"
          value={flat}
          options={PROJECTIONS}
          onChange={(flat) => usePage.setState({ flat })}
        />
        <IconButton icon={Scan} label="Fit the view" shortcut="F" onClick={() => stage.fit()} />
        <span className="opens-table">
          <IconButton icon={Table2} label="Show as a table" shortcut="T" onClick={toggleTable} />
        </span>
      </div>
      <Suspense>{hasScene && tabled && <TableView />}</Suspense>
      <div className="messages">
        {!HAS_WEBGL && <NoWebGl />}
        <NoticeCard />
        <Banner />
      </div>
      <Tooltip />
    </main>
  );
}
