import { Copy, Download, Table } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { FigureSpec } from "../../figures/paper/figure-spec.ts";
import type { FigureBridge, Format } from "../../store/figure-bridge.ts";
import { download } from "../download.ts";
import type { Drawing } from "./use-drawing.ts";

interface Props {
  drawing: Drawing;
  spec: FigureSpec;
  format: Format;
  /** Of the files, without an ending. */
  name: string;
}

function sizeOf({ size }: Blob): string {
  return size < 1e6 ? `${Math.ceil(size / 1e3)} KB` : `${(size / 1e6).toFixed(1)} MB`;
}

export function SaveBar({ drawing: { worker, status }, spec, format, name }: Props): ReactElement {
  const [bare, setBare] = useState(false);
  const [working, setWorking] = useState(false);
  const [outcome, setOutcome] = useState<{ spec: FigureSpec; text: string; failed: boolean } | null>(null);
  // Not while it is only drawing: leaving a field for a button starts a drawing, and the press must still count.
  const disabled = !worker || status === "failed";
  const run = (job: (worker: FigureBridge) => Promise<string>) => async (): Promise<void> => {
    if (!worker || working) return;
    setWorking(true);
    try {
      setOutcome({ spec, text: await job(worker), failed: false });
    } catch (error) {
      setOutcome({ spec, text: (error as Error).message, failed: true });
    }
    setWorking(false);
  };

  const save = run(async (worker) => {
    const file = await worker.ask((api) => api.file(spec, format, bare));
    download(`${name}.${format}`, file);
    if (bare) download(`${name}.tautline.json`, await worker.ask((api) => api.scenarioFile(spec)));
    return `Saved ${name}.${format} (${sizeOf(file)})${bare ? " and its scenario" : ""}`;
  });
  const saveNumbers = run(async (worker) => {
    download(`${name}.csv`, await worker.ask((api) => api.numbers(spec)));
    return `Saved ${name}.csv`;
  });
  const copy = run(async (worker) => {
    const png = worker.ask((api) => api.file(spec, "png", true));
    try {
      // Handed over as a promise, since Safari allows the write only during the click.
      await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
    } catch {
      await png;
      throw new Error("The browser did not allow copying. Save a PNG instead.");
    }
    return "Copied the picture";
  });

  const said = outcome?.spec === spec ? outcome : null;
  return (
    <footer>
      <div className="inside">
        <label className="check">
          <input type="checkbox" checked={bare} onChange={({ target }) => setBare(target.checked)} />
          Submission copy
        </label>
        <p className="help">
          {bare
            ? "The file holds only the picture. The scenario, with your network, is saved beside it."
            : "Your network and circuits are inside the file, so that it reopens here. Tick this to leave them out."}
        </p>
      </div>
      <p className={said?.failed ? "help alarm" : "help"} role="status">
        {working ? "Writing…" : said?.text}
      </p>
      <div className="cluster">
        <button type="button" title="The plotted numbers, as CSV" disabled={disabled} onClick={saveNumbers}>
          <Table aria-hidden /> Numbers
        </button>
        <button type="button" title="Copies the picture to the clipboard" disabled={disabled} onClick={copy}>
          <Copy aria-hidden /> Copy
        </button>
        <button type="button" className="primary" disabled={disabled} onClick={save}>
          <Download aria-hidden /> Save {format.toUpperCase()}
        </button>
      </div>
    </footer>
  );
}
