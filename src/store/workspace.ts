import { protocolObstacle } from "../core/overlay/settings.ts";
import { DEFAULT_PLACEMENT } from "../core/scenario.ts";
import { ROOM_FOR_BOTH_PX, select, setPlacement, setProtocol } from "./actions.ts";
import { bridge } from "./bridge.ts";
import { type PageState, usePage } from "./store.ts";

export type Workspace = "direct" | "protocol" | "trees";

export function inTrees({ readout }: PageState): boolean {
  return Boolean(readout?.tree);
}

export function workspaceOf(page: PageState): Workspace {
  return inTrees(page) ? "trees" : page.protocol.on ? "protocol" : "direct";
}

const NOT_YET = "The protocol cannot run with these settings";

export function chooseWorkspace(workspace: Workspace): void {
  const page = usePage.getState();
  const { placement, protocol, notice } = page;
  if (notice?.title === NOT_YET) usePage.setState({ notice: null });
  const obstacle = workspace === "protocol" && protocolObstacle(placement);
  if (obstacle) {
    offerFix(obstacle);
    return;
  }
  if ((workspace === "trees") !== inTrees(page)) showTree(workspace === "trees");
  if ((workspace === "protocol") !== protocol.on) setProtocol({ on: !protocol.on });
}

function showTree(on: boolean): void {
  select(null);
  usePage.setState(({ view, viewIsChosen, readout }) => {
    const both = innerWidth >= ROOM_FOR_BOTH_PX && (on || Number(readout?.metrics.placed) > 1);
    return { draft: null, view: viewIsChosen ? view : both ? "both" : "space" };
  });
  bridge.send({ type: "show-tree", on });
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
