import { useEffect } from "react";
import { stage } from "../scene/stage.ts";
import { chooseDraftConsumer, deleteCircuit, select, setPlaying, singleStep, stepBack } from "../store/actions.ts";
import { bridge } from "../store/bridge.ts";
import { isShown, type Part, useHall } from "../store/hall.ts";
import { type PageState, usePage } from "../store/store.ts";
import { toggleTable } from "../store/table.ts";
import { saveScenario } from "./files/saving.ts";
import { setPresenting, togglePresenting } from "./hall/presenting.ts";

interface Shortcut {
  /** As events name them, in lower case. `ctrl+` stands for Command too. */
  keys: string[];
  label: string;
  does: string;
  /** The key is off while this is hidden. */
  part?: Part;
  /** It has no use in the tree's workspace. */
  ofCircuits?: boolean;
  run(page: PageState, event: KeyboardEvent): unknown;
}

function backOut({ draft, selected, notice }: PageState): void {
  if (draft) usePage.setState({ draft: null });
  else if (selected) select(null);
  else if (notice) usePage.setState({ notice: null });
  else if (isShown("present")) setPresenting(false);
}

export const SHORTCUTS: Shortcut[] = [
  { keys: [" "], label: "Space", does: "Play or pause", part: "play", run: ({ playing }) => setPlaying(!playing) },
  { keys: ["."], label: ".", does: "One step forward (full stop)", part: "step", run: singleStep },
  { keys: [","], label: ",", does: "One step back (comma)", part: "step", run: stepBack },
  { keys: ["f"], label: "F", does: "Fit the view", part: "camera", run: () => stage.fit() },
  {
    keys: ["2"],
    label: "2",
    does: "Flat or 3-D",
    part: "camera",
    run: ({ flat }) => usePage.setState({ flat: !flat }),
  },
  { keys: ["t"], label: "T", does: "The scene as a table", part: "table", run: toggleTable },
  { keys: ["p"], label: "P", does: "Present, or stop", part: "present", run: togglePresenting },
  {
    keys: ["enter"],
    label: "Enter",
    does: "While building, go on to the consumer",
    ofCircuits: true,
    run: chooseDraftConsumer,
  },
  {
    keys: ["delete", "backspace"],
    label: "Delete",
    does: "Delete the selected circuit",
    part: "details",
    ofCircuits: true,
    run: ({ selected }) => selected?.kind === "circuit" && deleteCircuit(selected.circuit),
  },
  { keys: ["escape"], label: "Esc", does: "Cancel, deselect or close", run: backOut },
  {
    keys: ["ctrl+z"],
    label: "Ctrl+Z",
    does: "Undo; with Shift, redo",
    part: "undo",
    run: (_, { shiftKey }) => bridge.travel(shiftKey ? "redo" : "undo"),
  },
  { keys: ["ctrl+y"], label: "Ctrl+Y", does: "Redo", part: "undo", run: () => bridge.travel("redo") },
  { keys: ["ctrl+s"], label: "Ctrl+S", does: "Save the scenario", part: "save", run: saveScenario },
  { keys: ["?"], label: "?", does: "This list", part: "keys", run: () => useHall.setState({ listingKeys: true }) },
];

const TEXT_FIELDS = "textarea, input:not([type=range], [type=radio], [type=checkbox])";

/** Whether a dialog or the focused control has its own use for the key. */
function isTaken({ target, key }: KeyboardEvent, { part }: Shortcut): boolean {
  // Not by the focus, which falls to the page when a dialog's button disables or removes itself.
  if (document.querySelector("dialog[open]")) return true;
  if (part === "save" || !(target instanceof Element)) return false;
  // A field whose text has gone to the scene leaves undo to the scene.
  if (part === "undo") return target.matches(TEXT_FIELDS) && !target.matches("[data-typing=false]");
  if (target.closest(`select, ${TEXT_FIELDS}`)) return true;
  if (key === "Escape") return document.querySelector(":popover-open") !== null;
  return (key === " " || key === "Enter") && target.closest("button, summary, [type=checkbox], [type=radio]") !== null;
}

function onKey(event: KeyboardEvent): void {
  const isChord = event.ctrlKey || event.metaKey;
  const name = (isChord ? "ctrl+" : "") + event.key.toLowerCase();
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(name));
  if (!shortcut || event.altKey || event.defaultPrevented || isTaken(event, shortcut)) return;
  if ((shortcut.part && !isShown(shortcut.part)) || (/^\S$/.test(name) && !useHall.getState().letterKeys)) return;
  event.preventDefault();
  shortcut.run(usePage.getState(), event);
}

export function useKeys(): void {
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}
