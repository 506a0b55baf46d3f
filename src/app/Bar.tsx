import { FlaskConical, ImageDown, Minimize, Presentation } from "lucide-react";
import { Fragment, lazy, type ReactElement, type ReactNode, Suspense, useEffect, useState } from "react";
import { chooseView } from "../store/actions.ts";
import { openExport } from "../store/figure.ts";
import { type Part, useHall, useShown } from "../store/hall.ts";
import { usePage } from "../store/store.ts";
import { inTrees } from "../store/workspace.ts";
import { IconButton } from "./controls/IconButton.tsx";
import { Segmented } from "./controls/Segmented.tsx";
import { useMedia } from "./controls/use-media.ts";
import { SaveMenu } from "./files/SaveMenu.tsx";
import { UndoButtons } from "./files/UndoButtons.tsx";
import { MoreMenu } from "./hall/MoreMenu.tsx";
import { togglePresenting } from "./hall/presenting.ts";
import { RunState, Speed, Transport } from "./hall/Transport.tsx";
import { LessonsButton } from "./lesson/LessonsButton.tsx";
import { WorkspaceSwitch } from "./WorkspaceSwitch.tsx";

const LabDialog = lazy(async () => ({ default: (await import("./lab/LabDialog.tsx")).LabDialog }));

const VIEWS = [
  { value: "space", label: "Latency space" },
  { value: "both", label: "Both" },
  { value: "load", label: "Load map" },
] as const;

const TREE_VIEWS = VIEWS.map((view) =>
  view.value === "both" ? { ...view, label: "With diagram", title: "Latency space beside the tree’s diagram" } : view,
);

/** The tools that move from the bar into its menu. */
function useFolded(): Part[] {
  const presenting = useHall((hall) => hall.presenting);
  const phone = useMedia("(width < 600px)");
  const narrow = useMedia("(width < 1024px)");
  const tight = useMedia(presenting ? "(width < 1000px), (aspect-ratio < 17/10)" : "(width < 920px)");
  const cramped = useMedia("(width < 760px)");
  if (phone) return ["workspace", "view", "speed", "undo", "present", "lab", "save", "export"];
  const view: Part[] = cramped ? ["workspace", "view"] : tight ? ["view"] : [];
  if (presenting) return [...view, "undo", "lab", "save", "export"];
  return narrow ? [...view, "undo", "lab", "save"] : [];
}

export function Bar(): ReactElement {
  const shown = useShown();
  const folded = useFolded();
  const presenting = useHall((hall) => hall.presenting);
  const view = usePage((page) => page.view);
  const trees = usePage(inTrees);
  const [inLab, setInLab] = useState(false);
  const replacements = usePage((page) => Math.max(0, page.openings - 1));
  // The lab would hide a file that is dropped on it, and its notice.
  useEffect(() => {
    if (replacements > 0) setInLab(false);
  }, [replacements]);
  const tools: Partial<Record<Part, ReactNode>> = {
    workspace: <WorkspaceSwitch />,
    undo: <UndoButtons />,
    speed: <Speed />,
    view: <Segmented label="View" value={view} options={trees ? TREE_VIEWS : VIEWS} onChange={chooseView} />,
    lessons: <LessonsButton />,
    lab: (
      <button
        type="button"
        className="shrinks"
        title="Lab: sweeps, comparisons and the published experiments"
        onClick={() => setInLab(true)}
      >
        <FlaskConical aria-hidden /> Lab
      </button>
    ),
    save: <SaveMenu />,
    export: (
      <button type="button" className="primary" title="Export a figure or a video" onClick={() => openExport("scene")}>
        <ImageDown aria-hidden /> Export
      </button>
    ),
    present: (
      <IconButton
        icon={presenting ? Minimize : Presentation}
        label={presenting ? "Stop presenting" : "Present"}
        shortcut="P"
        onClick={togglePresenting}
      />
    ),
  };
  const tool = (part: Part): ReactNode => <Fragment key={part}>{tools[part]}</Fragment>;
  const onBar = (...parts: Part[]): ReactNode[] =>
    parts.filter((part) => shown(part) && !folded.includes(part)).map(tool);
  return (
    <header className="bar">
      <div className="cluster brand">
        <h1>
          <svg viewBox="0 0 32 32" aria-hidden>
            <path d="M4 5 15 16 4 27" fill="none" stroke="#2b8fcf" strokeWidth="3" strokeLinecap="round" />
            <path d="M15 9l7 6h3v2h-3l-7 6-7-7z" fill="#e69f00" />
            <path d="M25 13h6v6h-6z" fill="#009e73" />
          </svg>
          <span>Tautline</span>
        </h1>
        {onBar("workspace", "undo")}
      </div>
      <div className="cluster transport">
        <Transport />
        {onBar("speed")}
        <RunState />
      </div>
      {onBar("view")}
      <div className="cluster end">
        {onBar("lessons", "lab", "save", "export", "present")}
        <MoreMenu tools={folded.filter((part) => shown(part)).map(tool)} />
      </div>
      <Suspense>{inLab && <LabDialog onClose={() => setInLab(false)} />}</Suspense>
    </header>
  );
}
