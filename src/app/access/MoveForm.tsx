import { type ReactElement, useState } from "react";
import { isUnpinned } from "../../core/circuits/circuit.ts";
import type { CircuitDetails } from "../../core/simulation/details.ts";
import { bridge } from "../../store/bridge.ts";
import { ROLE_NAMES } from "../details/wording.ts";
import { NodeNameForm } from "./NodeNameForm.tsx";
import { say } from "./speech.ts";

/** Pins one of the circuit's services to a named node. */
export function MoveForm({ circuit }: { circuit: CircuitDetails }): ReactElement {
  const pinned = circuit.services.filter(({ role }) => !isUnpinned(role));
  const [service, setService] = useState(pinned[0].service);
  const move = (node: number, name: string): void => {
    bridge.send({ type: "grab", service, alone: true });
    bridge.send({ type: "drag", node });
    bridge.send({ type: "drop" });
    say(`Moved to node ${name}.`);
  };
  return (
    <NodeNameForm name={`Move a service of ${circuit.id}`} label="to node" onPick={move}>
      <select aria-label="Service to move" value={service} onChange={({ target }) => setService(Number(target.value))}>
        {pinned.map(({ service, id, role, name }) => (
          <option key={service} value={service}>
            {ROLE_NAMES[role]} {id}, on {name}
          </option>
        ))}
      </select>
    </NodeNameForm>
  );
}
