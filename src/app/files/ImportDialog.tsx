import type { ReactElement } from "react";
import { report } from "../../store/actions.ts";
import { circuitsTemplate, importCircuits } from "../../store/opening.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { FileButton } from "../controls/FileButton.tsx";
import { download } from "../download.ts";

function saveTemplate(): void {
  circuitsTemplate().then(
    (text) => download("circuits.csv", new Blob([text], { type: "text/csv" })),
    (error) => report("The template could not be made", error),
  );
}

export function ImportDialog({ onClose }: { onClose(): void }): ReactElement {
  return (
    <Dialog title="Add your own circuits" className="import" onClose={onClose}>
      <p>
        Choose a CSV with a row for each link: its circuit, its two services, its rate in KB/s, and the node of each
        pinned service. The template is filled in with this network’s nodes.
      </p>
      <p>Or choose another scenario, to add its circuits to this network.</p>
      <div className="cluster end">
        <button type="button" onClick={saveTemplate}>
          Save the template
        </button>
        <FileButton
          className="primary"
          data-first
          onPick={([file]) => {
            void importCircuits(file);
            onClose();
          }}
        >
          Choose a file…
        </FileButton>
      </div>
    </Dialog>
  );
}
