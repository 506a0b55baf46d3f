import "./table.css";
import { X } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useEffect, useRef, useState } from "react";
import { usePage } from "../../store/store.ts";
import { toggleTable } from "../../store/table.ts";
import { inTrees } from "../../store/workspace.ts";
import { IconButton } from "../controls/IconButton.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { BrokerTable } from "../tree/BrokerTable.tsx";
import { CircuitTable } from "./CircuitTable.tsx";
import { NodeTable } from "./NodeTable.tsx";

const LISTS = [
  { value: "circuits", label: "Circuits" },
  { value: "nodes", label: "Nodes" },
];

function onKeyDown(event: KeyboardEvent): void {
  // In a field that holds text, Escape clears it or closes its suggestions.
  if (event.key !== "Escape" || (event.target as Element).matches("[type=search]:not(:placeholder-shown)")) return;
  event.stopPropagation();
  toggleTable();
}

/** Stands in for the canvas. */
export default function TableView(): ReactElement {
  const [list, setList] = useState("circuits");
  const [typed, setTyped] = useState("");
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    element.current?.focus();
    return () => {
      if (document.activeElement === document.body) document.querySelector<HTMLElement>(".opens-table button")?.focus();
    };
  }, []);
  const search = typed.trim().toLowerCase();
  const trees = usePage(inTrees);
  const Table = trees ? BrokerTable : list === "circuits" ? CircuitTable : NodeTable;
  return (
    <section
      ref={element}
      className="scene-table"
      aria-label="The scene as a table"
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <div className="row">
        {trees ? <h2>Brokers</h2> : <Segmented label="List" value={list} options={LISTS} onChange={setList} />}
        <input
          type="search"
          aria-label="Search by name"
          placeholder={trees ? "Node or parent" : list === "circuits" ? "Circuit or node" : "Node"}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <IconButton icon={X} label="Close the table" shortcut="T" onClick={toggleTable} />
      </div>
      <Table search={search} />
    </section>
  );
}
