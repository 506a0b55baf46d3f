import { type ReactElement, useEffect, useRef, useState } from "react";
import { paintFigure } from "../../workers/paint-canvas.ts";
import type { Size } from "../figures/camera.ts";
import { DARK, LIGHT, type Theme } from "../figures/palette.ts";
import { viewAsFigure } from "../scene/view-as-figure.ts";
import { usePage } from "../store/store.ts";
import { NumberInput } from "./controls/NumberInput.tsx";
import { Segmented } from "./controls/Segmented.tsx";
import { download } from "./download.ts";
import { useTheme } from "./theme.ts";

const PIXELS = { min: 200, max: 8000, integer: true };
const PREVIEW = { width: 1400, height: 800 };
const SIZES = [
  { label: "HD", value: "1920×1080" },
  { label: "4K", value: "3840×2160" },
  { label: "4:3", value: "2400×1800" },
  { label: "Square", value: "2400×2400" },
];
const THEMES = [
  { label: "Light", value: LIGHT },
  { label: "Dark", value: DARK },
];
const FILE_NAMES = { space: "latency-space", load: "load-map", both: "space-and-load" };

function paintView(canvas: HTMLCanvasElement, size: Size, theme: Theme, zoom: number): void {
  const figure = viewAsFigure(size, theme);
  canvas.width = Math.round(size.width * zoom);
  canvas.height = Math.round(size.height * zoom);
  if (figure) paintFigure(canvas, figure);
}

export function ExportDialog({ onClose }: { onClose(): void }): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const preview = useRef<HTMLCanvasElement>(null);
  const [size, setSize] = useState({ width: 1920, height: 1080 });
  const [theme, setTheme] = useState(useTheme());
  const [problem, setProblem] = useState("");
  const busy = usePage((page) => page.busy);
  useEffect(() => dialog.current?.showModal(), []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the picture is drawn again when the scene comes to rest
  useEffect(() => {
    const zoom = Math.min(PREVIEW.width / size.width, PREVIEW.height / size.height);
    if (preview.current) paintView(preview.current, size, theme, zoom);
  }, [size, theme, busy]);

  const save = (): void => {
    const canvas = document.createElement("canvas");
    paintView(canvas, size, theme, 1);
    canvas.toBlob((png) => {
      if (!png) return setProblem("This browser could not make a picture that large. Try a smaller one.");
      download(`tautline-${FILE_NAMES[usePage.getState().view]}.png`, png);
      dialog.current?.close();
    });
  };
  const choose = (value: string): void => {
    const [width, height] = value.split("×").map(Number);
    setSize({ width, height });
  };

  return (
    <dialog ref={dialog} className="export" aria-labelledby="export-title" onClose={onClose}>
      <h2 id="export-title">Export the view</h2>
      <div className="preview">
        <canvas ref={preview} role="img" aria-label="Preview of the picture" />
      </div>
      <div className="row wrap">
        <Segmented label="Size" value={`${size.width}×${size.height}`} options={SIZES} onChange={choose} />
        <div className="cluster">
          <NumberInput
            parameter={{ ...PIXELS, label: "Width" }}
            value={size.width}
            onChange={(width) => setSize({ ...size, width })}
          />
          ×
          <NumberInput
            parameter={{ ...PIXELS, label: "Height" }}
            value={size.height}
            onChange={(height) => setSize({ ...size, height })}
          />
          <span className="unit">px</span>
        </div>
        <Segmented label="Theme" value={theme} options={THEMES} onChange={setTheme} />
        <div className="cluster end">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="button" className="primary" onClick={save}>
            Save PNG
          </button>
        </div>
      </div>
      {problem && <p role="alert">{problem}</p>}
    </dialog>
  );
}
