import type { ReactElement } from "react";
import { chooseWorkspace, type Workspace } from "../../store/protocol.ts";
import { usePage } from "../../store/store.ts";
import { Segmented } from "../controls/Segmented.tsx";

const WORKSPACES: { value: Workspace; label: string; title: string }[] = [
  { value: "direct", label: "Direct", title: "One coordinator sees everything, and places every operator" },
  { value: "protocol", label: "Protocol", title: "No coordinator: the nodes place the operators, by messages" },
];

export function WorkspaceSwitch(): ReactElement {
  const workspace = usePage((page): Workspace => (page.protocol.on ? "protocol" : "direct"));
  return <Segmented label="Workspace" value={workspace} options={WORKSPACES} onChange={chooseWorkspace} />;
}
