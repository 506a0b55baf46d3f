import type { ReactElement } from "react";
import { usePage } from "../store/store.ts";
import { chooseWorkspace, type Workspace, workspaceOf } from "../store/workspace.ts";
import { Segmented } from "./controls/Segmented.tsx";

const WORKSPACES: { value: Workspace; label: string; title: string }[] = [
  { value: "direct", label: "Direct", title: "One coordinator sees everything, and places every operator" },
  { value: "protocol", label: "Protocol", title: "No coordinator: the nodes place the operators, by messages" },
  { value: "trees", label: "Trees", title: "One root sends to many, down a tree that improves itself" },
];

export function WorkspaceSwitch(): ReactElement {
  const workspace = usePage(workspaceOf);
  return <Segmented label="Workspace" value={workspace} options={WORKSPACES} onChange={chooseWorkspace} />;
}
