import { type ReactElement, useEffect, useState } from "react";
import { counted } from "../../figures/numbers.ts";
import { report } from "../../store/actions.ts";
import { type Autosave, listAutosaves } from "../../store/autosaves.ts";
import { isEmbedded } from "../../store/hall.ts";
import { openBuiltIn, openFiles } from "../../store/opening.ts";
import { withReader } from "../../store/reader.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { FileButton } from "../controls/FileButton.tsx";
import { GENERATED } from "../scene-facts.ts";
import { keeper } from "./keeper.ts";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function NetworksDialog({ onClose }: { onClose(): void }): ReactElement {
  const [builtIn, setBuiltIn] = useState<{ id: string; title: string; help: string }[]>([]);
  const [recent, setRecent] = useState<Autosave[] | null>([]);
  useEffect(() => {
    withReader((reader) => reader.builtIn()).then(setBuiltIn, (error) =>
      report("The networks could not be listed", error),
    );
    listAutosaves().then(setRecent, () => setRecent(null));
  }, []);
  const leaveFor = (opening: Promise<boolean>): void => {
    void opening;
    onClose();
  };
  return (
    <Dialog title="Networks and recent work" className="networks" onClose={onClose}>
      <div className="halves">
        <section aria-label="Built in">
          <h3>Built in</h3>
          {builtIn.map(({ id, title, help }) => (
            <button key={id} type="button" className="choice" onClick={() => leaveFor(openBuiltIn(id, title))}>
              {title} <span className="help">{help}</span>
            </button>
          ))}
        </section>
        <section aria-label="Recent work" hidden={isEmbedded}>
          <h3>Recent work</h3>
          {!recent?.length && (
            <p className="help">
              {recent
                ? "Whatever you change is kept here, in this browser."
                : "This browser does not let the page store anything."}
            </p>
          )}
          {recent?.map((autosave) => (
            <button
              key={autosave.id}
              type="button"
              className="choice"
              onClick={() => leaveFor(keeper.resume(autosave))}
            >
              {autosave.title ?? GENERATED}{" "}
              <span className="help">
                {counted(autosave.circuits, "circuit")} · {WHEN.format(autosave.savedAt)}
              </span>
            </button>
          ))}
        </section>
      </div>
      <div className="row">
        <p className="help">
          Your own: a ping table, a list of links or places, GraphML, GML, JSON, GT-ITM or BRITE. Drop or paste it
          anywhere on the page. Several tables of the same nodes make a trace.
        </p>
        <FileButton multiple className="primary" onPick={(files) => leaveFor(openFiles(files))}>
          Choose files…
        </FileButton>
      </div>
    </Dialog>
  );
}
