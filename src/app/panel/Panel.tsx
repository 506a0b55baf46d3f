import type { ReactElement } from "react";
import { DetailsCard } from "../details/DetailsCard.tsx";
import { CircuitsSection } from "./CircuitsSection.tsx";
import { LoadMaxSection } from "./LoadMaxSection.tsx";
import { MoreSettings } from "./MoreSettings.tsx";
import { NetworkSection } from "./NetworkSection.tsx";
import { StrategySection } from "./StrategySection.tsx";

export function Panel(): ReactElement {
  return (
    <aside className="panel" aria-label="Controls">
      <DetailsCard />
      <NetworkSection />
      <CircuitsSection />
      <StrategySection />
      <LoadMaxSection />
      <MoreSettings />
    </aside>
  );
}
