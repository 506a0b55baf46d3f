import { Redo2, Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import { bridge } from "../../store/bridge.ts";
import { usePage } from "../../store/store.ts";
import { IconButton } from "../controls/IconButton.tsx";

export function UndoButtons(): ReactElement {
  const undo = usePage((page) => page.nextUndo);
  const redo = usePage((page) => page.nextRedo);
  return (
    <div className="cluster">
      <IconButton
        icon={Undo2}
        label={`Undo ${undo ?? ""}`.trim()}
        shortcut="Ctrl+Z"
        disabled={!undo}
        onClick={() => void bridge.travel("undo")}
      />
      <IconButton
        icon={Redo2}
        label={`Redo ${redo ?? ""}`.trim()}
        shortcut="Ctrl+Shift+Z"
        disabled={!redo}
        onClick={() => void bridge.travel("redo")}
      />
    </div>
  );
}
