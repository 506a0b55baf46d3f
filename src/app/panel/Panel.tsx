import type { ReactElement } from "react";
import { DetailsCard } from "../details/DetailsCard.tsx";
import { LessonCard } from "../lesson/LessonCard.tsx";
import { VivaldiCard } from "../vivaldi/VivaldiCard.tsx";
import { CircuitsSection } from "./CircuitsSection.tsx";
import { LoadMaxSection } from "./LoadMaxSection.tsx";
import { MoreSettings } from "./MoreSettings.tsx";
import { NetworkSection } from "./NetworkSection.tsx";
import { SpringSettings } from "./SpringSettings.tsx";
import { StrategySection } from "./StrategySection.tsx";

export function Panel(): ReactElement {
  return (
    <aside className="panel" aria-label="Controls">
      <LessonCard />
      <VivaldiCard />
      <DetailsCard />
      <NetworkSection />
      <CircuitsSection />
      <StrategySection />
      <LoadMaxSection />
      <SpringSettings />
      <MoreSettings />
    </aside>
  );
}
