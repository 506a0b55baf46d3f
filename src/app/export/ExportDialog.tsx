import "../styles/export.css";
import { X } from "lucide-react";
import { lazy, type ReactElement, Suspense, useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { closeExport, type FigureRequest } from "../../store/figure.ts";
import { IconButton } from "../controls/IconButton.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { useShowsTree } from "./editing.ts";
import { FigureTab } from "./FigureTab.tsx";

const VideoTab = lazy(async () => ({ default: (await import("../video/VideoTab.tsx")).VideoTab }));

const TABS = [
  { value: "figure", label: "Figure" },
  { value: "video", label: "Video" },
] as const;

export function ExportDialog({ request }: { request: FigureRequest | "scene" }): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const [tab, setTab] = useState<"figure" | "video">("figure");
  const ofTree = useShowsTree();
  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    // A button that disables or removes itself drops the focus on the page, whose keys would then act on the scene.
    const keep = (event: KeyboardEvent): void => event.stopPropagation();
    document.addEventListener("keydown", keep);
    return () => document.removeEventListener("keydown", keep);
  }, []);
  // Outside the bar, whose styles would reach into it.
  return createPortal(
    <dialog ref={dialog} className="export" aria-labelledby="export-title" onClose={closeExport}>
      <header>
        <h2 id="export-title">Export</h2>
        {request === "scene" && <Segmented label="What to export" value={tab} options={TABS} onChange={setTab} />}
        <span className="end">
          <IconButton icon={X} label="Close" shortcut="Esc" onClick={() => dialog.current?.close()} />
        </span>
      </header>
      {/* Only hidden, so that a look at the other tab loses no work. */}
      <FigureTab request={request} hidden={tab !== "figure"} />
      {tab === "video" && (
        <div className="export-video">
          {ofTree ? (
            <p className="help">
              Video records the placement of circuits, and cannot record a dissemination tree. To show how the tree
              improved, export the figure “Cost by transformation”.
            </p>
          ) : (
            <Suspense>
              <VideoTab />
            </Suspense>
          )}
        </div>
      )}
    </dialog>,
    document.body,
  );
}
