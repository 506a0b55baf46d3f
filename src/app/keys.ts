import { useEffect } from "react";
import { stage } from "../scene/stage.ts";
import { chooseDraftConsumer, deleteCircuit, select, setPlaying, singleStep } from "../store/actions.ts";
import { bridge } from "../store/bridge.ts";
import { type PageState, usePage } from "../store/store.ts";
import { saveScenario } from "./files/saving.ts";

function deleteSelected({ selected }: PageState): void {
  if (selected?.kind === "circuit") deleteCircuit(selected.circuit);
}

const KEYS: Record<string, (page: PageState) => void> = {
  " ": ({ playing }) => setPlaying(!playing),
  ".": singleStep,
  f: () => stage.fit(),
  "2": ({ flat }) => usePage.setState({ flat: !flat }),
  enter: chooseDraftConsumer,
  delete: deleteSelected,
  backspace: deleteSelected,
  escape({ draft, selected }) {
    if (draft) usePage.setState({ draft: null });
    else if (selected) select(null);
    else usePage.setState({ notice: null });
  },
};

/** With Ctrl, or with Command on a Mac. */
const CHORDS: Record<string, (event: KeyboardEvent) => unknown> = {
  z: ({ shiftKey }) => bridge.travel(shiftKey ? "redo" : "undo"),
  y: () => bridge.travel("redo"),
  s: saveScenario,
};

/** Whether the focused control has its own use for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, select, textarea, input:not([type=range], [type=radio], [type=checkbox])")) return true;
  return (key === " " || key === "Enter") && target.closest("button, summary, [type=checkbox], [type=radio]") !== null;
}

export function useKeys(): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const chord = (event.ctrlKey || event.metaKey) && !event.altKey && CHORDS[event.key.toLowerCase()];
      // A field keeps undo for itself only while it holds something half typed.
      if (chord && !(event.target instanceof Element && event.target.closest("dialog, [data-typing=true]"))) {
        event.preventDefault();
        chord(event);
      }
      const action = KEYS[event.key.toLowerCase()];
      if (!action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
      event.preventDefault();
      action(usePage.getState());
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}
