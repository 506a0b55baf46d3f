import { type ReactElement, useEffect, useState } from "react";
import { openFile } from "../store/actions.ts";

/** Lets a file be dropped anywhere on the page. */
export function FileDrop(): ReactElement | null {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void => {
      const filesOnly = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event);
      };
      window.addEventListener(type, filesOnly, { signal: stop.signal });
    };
    listen("dragover", () => setOver(true));
    listen("dragleave", ({ relatedTarget }) => setOver(relatedTarget !== null));
    listen("drop", ({ dataTransfer }) => {
      setOver(false);
      if (dataTransfer?.files[0]) void openFile(dataTransfer.files[0]);
    });
    return () => stop.abort();
  }, []);
  if (!over) return null;
  return (
    <div className="file-drop">
      <p>
        <strong>Drop a latency matrix or a scenario</strong>
        It is read on this machine and sent nowhere.
      </p>
    </div>
  );
}
