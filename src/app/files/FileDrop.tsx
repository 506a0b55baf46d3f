import { type ReactElement, useEffect, useState } from "react";
import { openFiles } from "../../store/opening.ts";

/** Lets a file be dropped, or its text pasted, anywhere on the page. */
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
      if (dataTransfer?.files[0]) void openFiles([...dataTransfer.files]);
    });
    const paste = ({ target, clipboardData }: ClipboardEvent): void => {
      if (
        !clipboardData ||
        (target instanceof Element && target.closest("input:not([type=range], [type=radio]), textarea"))
      )
        return;
      // A spreadsheet puts a picture of the cells beside their text.
      const text = clipboardData.getData("text/plain");
      const files =
        text.trim().includes("\n") || clipboardData.files.length === 0
          ? [new File([text], "Pasted text")]
          : [...clipboardData.files];
      if (files[0].size > 0) void openFiles(files);
    };
    window.addEventListener("paste", paste, { signal: stop.signal });
    return () => stop.abort();
  }, []);
  if (!over) return null;
  return (
    <div className="file-drop">
      <p>
        <strong>Drop a network, a scenario, a lesson or your circuits</strong>
        It is read on this machine and sent nowhere.
      </p>
    </div>
  );
}
