import { Save, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import type { Exportable } from "../../store/bridge.ts";
import { isEmbedded } from "../../store/hall.ts";
import { useLesson } from "../../store/lesson.ts";
import { usePage } from "../../store/store.ts";
import { inTrees } from "../../store/workspace.ts";
import { copyLink, saveExport, saveScenario } from "./saving.ts";

const AUTOSAVE = {
  saved: isEmbedded ? "Inside another page, changes are not autosaved." : "Your changes are kept in this browser.",
  saving: "Your changes are kept in this browser.",
  full: "Autosave is off: the browser’s storage is full.",
  blocked: "Autosave is off: the browser blocks storage.",
};
const PLACEMENTS: [Exportable, string][] = [
  ["placements.json", "JSON"],
  ["placements.csv", "CSV"],
  ["placements.xml", "XML"],
];
const CLOSES = { type: "button", popoverTarget: "save-menu", popoverTargetAction: "hide" } as const;

export function SaveMenu(): ReactElement {
  const autosave = usePage((page) => page.autosave);
  const inLesson = useLesson(({ place }) => place !== null);
  const trees = usePage(inTrees);
  const words = inLesson ? "A lesson’s scenes are not autosaved." : AUTOSAVE[autosave];
  const failing = autosave === "full" || autosave === "blocked";
  return (
    <>
      <button type="button" popoverTarget="save-menu" data-autosave={autosave} title={words}>
        {failing ? <TriangleAlert className="alarm" aria-hidden /> : <Save aria-hidden />} Save
      </button>
      <div id="save-menu" popover="auto" className="card menu">
        <button {...CLOSES} className="choice" onClick={() => void saveScenario()}>
          Save the scenario{" "}
          <span className="help">
            One file with the network, {trees ? "tree, clients" : "circuits, hosts"} and view
          </span>
        </button>
        <button {...CLOSES} className="choice" onClick={() => void copyLink()}>
          Copy a link <span className="help">The same, in an address</span>
        </button>
        {trees ? (
          <div className="row">
            <span>Brokers and parents</span>
            <button
              {...CLOSES}
              aria-label="Brokers and parents as CSV"
              onClick={() => void import("../tree/broker-rows.ts").then(({ saveBrokers }) => saveBrokers())}
            >
              CSV
            </button>
          </div>
        ) : (
          <>
            <div className="row">
              <span>Placements</span>
              {PLACEMENTS.map(([what, label]) => (
                <button
                  key={what}
                  {...CLOSES}
                  aria-label={`Placements as ${label}`}
                  onClick={() => void saveExport(what)}
                >
                  {label}
                </button>
              ))}
            </div>
            <div className="row">
              <span>Coordinates and loads</span>
              <button
                {...CLOSES}
                aria-label="Coordinates and loads as CSV"
                onClick={() => void saveExport("nodes.csv")}
              >
                CSV
              </button>
            </div>
          </>
        )}
        <p className={failing ? "help alarm" : "help"}>{words}</p>
      </div>
    </>
  );
}
