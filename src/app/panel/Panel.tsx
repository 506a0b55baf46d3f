import { type ComponentType, lazy, type ReactElement, Suspense, useState } from "react";
import type { PanelControl } from "../../lessons/lesson.ts";
import { useHall, useShown } from "../../store/hall.ts";
import { usePage } from "../../store/store.ts";
import { inTrees } from "../../store/workspace.ts";
import { DetailsCard } from "../details/DetailsCard.tsx";
import { FaultsSection } from "../faults/FaultsSection.tsx";
import { LessonCard } from "../lesson/LessonCard.tsx";
import { ProtocolSection } from "../protocol/ProtocolSection.tsx";
import { VivaldiCard } from "../vivaldi/VivaldiCard.tsx";
import { CircuitsSection } from "./CircuitsSection.tsx";
import { LoadMaxSection } from "./LoadMaxSection.tsx";
import { MoreSettings } from "./MoreSettings.tsx";
import { NetworkSection } from "./NetworkSection.tsx";
import { SpringSettings } from "./SpringSettings.tsx";
import { StrategySection } from "./StrategySection.tsx";

const SECTIONS: [PanelControl, ComponentType][] = [
  ["details", DetailsCard],
  ["protocol", ProtocolSection],
  ["network", NetworkSection],
  ["circuits", CircuitsSection],
  ["strategy", StrategySection],
  ["load-max", LoadMaxSection],
  ["springs", SpringSettings],
  ["faults", FaultsSection],
  ["settings", MoreSettings],
];

const TREE_SECTIONS: typeof SECTIONS = [
  ["details", DetailsCard],
  ["network", NetworkSection],
  ["tree", lazy(() => import("../tree/TreeSection.tsx"))],
  ["audience", lazy(() => import("../tree/AudienceSection.tsx"))],
  ["faults", FaultsSection],
];

/** What a lecture needs outside a lesson. */
const LECTURE: readonly PanelControl[] = [
  "details",
  "protocol",
  "circuits",
  "strategy",
  "load-max",
  "springs",
  "tree",
  "audience",
  "faults",
];

/** While details are open, the controls that act on them come next. */
const WITH_DETAILS: readonly PanelControl[] = ["details", "protocol", "strategy", "load-max", "tree", "audience"];

export function Panel(): ReactElement {
  const shown = useShown();
  const chosen = useHall((hall) => hall.stepControls ?? (hall.presenting ? LECTURE : null));
  const [unfolded, setUnfolded] = useState(false);
  if (unfolded && !chosen) setUnfolded(false);
  const hasDetails = usePage((page) => page.selectedDetails !== null);
  const first = (name: PanelControl): number => Number(hasDetails && WITH_DETAILS.includes(name));
  const sections = usePage(inTrees) ? TREE_SECTIONS : SECTIONS;
  const allowed = sections.filter(([name]) => shown(name)).sort(([a], [b]) => first(b) - first(a));
  const folded = allowed.filter(([name]) => chosen?.includes(name) ?? true);
  return (
    <aside className="panel" aria-label="Controls">
      <LessonCard />
      {shown("vivaldi") && <VivaldiCard />}
      {(unfolded ? allowed : folded).map(([name, Section]) => (
        <Suspense key={name}>
          <Section />
        </Suspense>
      ))}
      {folded.length < allowed.length && (
        <div className="unfold">
          <button type="button" className="link" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            {unfolded ? "Fewer controls" : "All controls"}
          </button>
        </div>
      )}
    </aside>
  );
}
