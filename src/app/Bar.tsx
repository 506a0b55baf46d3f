import { FlaskConical, ImageDown, Moon, Pause, Play, RotateCcw, StepForward, Sun } from "lucide-react";
import { lazy, type ReactElement, Suspense, useEffect, useState } from "react";
import { chooseView, restart, setPlaying, singleStep } from "../store/actions.ts";
import { openExport, useFigure } from "../store/figure.ts";
import { usePage } from "../store/store.ts";
import { IconButton } from "./controls/IconButton.tsx";
import { Segmented } from "./controls/Segmented.tsx";
import { SaveMenu } from "./files/SaveMenu.tsx";
import { UndoButtons } from "./files/UndoButtons.tsx";
import { LessonsButton } from "./lesson/LessonsButton.tsx";
import { useTheme } from "./theme.ts";

const ExportDialog = lazy(async () => ({ default: (await import("./export/ExportDialog.tsx")).ExportDialog }));
const LabDialog = lazy(async () => ({ default: (await import("./lab/LabDialog.tsx")).LabDialog }));

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
const VIEWS = [
  { value: "space", label: "Latency space" },
  { value: "both", label: "Both" },
  { value: "load", label: "Load map" },
] as const;

export function Bar(): ReactElement {
  const playing = usePage((page) => page.playing);
  const speed = usePage((page) => page.speed);
  const view = usePage((page) => page.view);
  const { dark } = useTheme();
  const exported = useFigure((figure) => figure.request);
  const hasScene = usePage((page) => page.readout !== null);
  const [inLab, setInLab] = useState(false);
  const replacements = usePage((page) => Math.max(0, page.openings - 1));
  // The lab would hide a file that is dropped on it, and its notice.
  useEffect(() => {
    if (replacements > 0) setInLab(false);
  }, [replacements]);
  return (
    <header className="bar">
      <div className="cluster brand">
        <h1>
          <svg viewBox="0 0 32 32" aria-hidden>
            <path d="M4 5 15 16 4 27" fill="none" stroke="#2b8fcf" strokeWidth="3" strokeLinecap="round" />
            <path d="M15 9l7 6h3v2h-3l-7 6-7-7z" fill="#e69f00" />
            <path d="M25 13h6v6h-6z" fill="#009e73" />
          </svg>
          Tautline
        </h1>
        <UndoButtons />
      </div>
      <div className="cluster">
        <IconButton
          icon={playing ? Pause : Play}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          onClick={() => setPlaying(!playing)}
        />
        <IconButton icon={StepForward} label="Single step" shortcut="." onClick={singleStep} />
        <IconButton icon={RotateCcw} label="Reset: run these circuits again from the start" onClick={() => restart()} />
        <select
          className="quiet"
          aria-label="Speed"
          title="Speed: 1× is 60 steps a second"
          value={speed}
          onChange={({ target }) => usePage.setState({ speed: Number(target.value) })}
        >
          {SPEEDS.map((value) => (
            <option key={value} value={value}>
              {value}×
            </option>
          ))}
        </select>
        <RunState />
      </div>
      <Segmented label="View" value={view} options={VIEWS} onChange={chooseView} />
      <div className="cluster end">
        <IconButton
          icon={dark ? Sun : Moon}
          label={dark ? "Light theme" : "Dark theme"}
          onClick={() => usePage.setState({ dark: !dark })}
        />
        <LessonsButton />
        <button type="button" title="Sweeps, comparisons and the published experiments" onClick={() => setInLab(true)}>
          <FlaskConical aria-hidden /> Lab
        </button>
        <SaveMenu />
        <button type="button" className="primary" onClick={() => openExport("scene")}>
          <ImageDown aria-hidden /> Export
        </button>
      </div>
      <Suspense>{exported && hasScene && <ExportDialog request={exported} />}</Suspense>
      <Suspense>{inLab && <LabDialog onClose={() => setInLab(false)} />}</Suspense>
    </header>
  );
}

function RunState(): ReactElement {
  const words = usePage(({ readout, playing }) => {
    if (!playing) return `Paused at step ${readout?.step ?? 0}`;
    if (!readout || readout.embeddingProgress < 1) return "Embedding";
    return readout.settled ? "At rest" : "Relaxing";
  });
  return (
    <span className="run-state" data-testid="run-state">
      {words}
    </span>
  );
}
