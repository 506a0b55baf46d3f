import { Scan } from "lucide-react";
import type { ReactElement } from "react";
import { Scene } from "../../scene/Scene.tsx";
import { stage } from "../../scene/stage.ts";
import { usePage } from "../../store/store.ts";
import { IconButton } from "../controls/IconButton.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { useTheme } from "../theme.ts";
import { Banner } from "./Banner.tsx";
import { NoticeCard } from "./NoticeCard.tsx";
import { PaneKeys } from "./PaneKeys.tsx";
import { Tooltip } from "./Tooltip.tsx";

const PROJECTIONS = [
  { value: false, label: "3-D", title: "Drag to orbit, right-drag to pan, scroll to zoom" },
  { value: true, label: "Flat", title: "From above (2)" },
];

const GROUNDS = [
  { value: true, label: "World", title: "Stand the load map on the nodes’ places" },
  { value: false, label: "Latency", title: "Stand the load map on the latency plane" },
];

export function Stage(): ReactElement {
  const flat = usePage((page) => page.flat);
  const onWorld = usePage((page) => page.onWorld);
  const mappable = usePage((page) => page.view !== "space" && page.readout?.hasPlaces);
  return (
    <main className="stage" data-unscaled={mappable && onWorld}>
      <Scene theme={useTheme()} />
      <PaneKeys />
      <div className="camera-tools cluster">
        {mappable && (
          <Segmented
            label="Ground"
            value={onWorld}
            options={GROUNDS}
            onChange={(onWorld) => usePage.setState({ onWorld })}
          />
        )}
        <Segmented
          label="Projection"
          value={flat}
          options={PROJECTIONS}
          onChange={(flat) => usePage.setState({ flat })}
        />
        <IconButton icon={Scan} label="Fit the view" shortcut="F" onClick={() => stage.fit()} />
      </div>
      <div className="messages">
        <NoticeCard />
        <Banner />
      </div>
      <Tooltip />
    </main>
  );
}
