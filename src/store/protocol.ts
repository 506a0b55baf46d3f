import { type ProtocolSettings, protocolObstacle } from "../core/overlay/settings.ts";
import { DEFAULT_PLACEMENT } from "../core/scenario.ts";
import { setPlacement, setPlaying } from "./actions.ts";
import { bridge } from "./bridge.ts";
import { usePage } from "./store.ts";

export type Workspace = "direct" | "protocol";

const NOT_YET = "The protocol cannot run with these settings";

export function setProtocol(protocol: Partial<ProtocolSettings>): void {
  usePage.setState((page) => ({ protocol: { ...page.protocol, ...protocol } }));
  bridge.send({ type: "set-protocol", protocol });
}

export function chooseWorkspace(workspace: Workspace): void {
  const { placement, notice } = usePage.getState();
  if (notice?.title === NOT_YET) usePage.setState({ notice: null });
  const obstacle = workspace === "protocol" && protocolObstacle(placement);
  if (obstacle) offerFix(obstacle);
  else setProtocol({ on: workspace === "protocol" });
}

function offerFix(obstacle: string): void {
  const { strategy, share, linkMax } = usePage.getState().placement;
  const knowsAll = protocolObstacle({ ...DEFAULT_PLACEMENT, strategy }) !== null;
  const changes = [
    knowsAll && `use ${DEFAULT_PLACEMENT.strategy}`,
    share && "stop sharing",
    linkMax !== null && "lift Link_max",
  ];
  const words = changes.filter(Boolean).join(", ");
  const run = (): void => {
    setPlacement({ ...(knowsAll && { strategy: DEFAULT_PLACEMENT.strategy }), share: false, linkMax: null });
    chooseWorkspace("protocol");
  };
  const label = `${words[0].toUpperCase()}${words.slice(1)} and switch`;
  usePage.setState({ notice: { tone: "info", title: NOT_YET, lines: [obstacle], action: { label, run } } });
}

/** Its messages need time to travel, so a paused run plays. */
export function lookUp(service: number): void {
  bridge.send({ type: "look-up", service });
  setPlaying(true);
}
