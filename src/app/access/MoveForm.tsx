import { type ReactElement, useId, useState } from "react";
import { isUnpinned } from "../../core/circuits/circuit.ts";
import type { CircuitDetails } from "../../core/simulation/details.ts";
import { bridge } from "../../store/bridge.ts";
import { live } from "../../store/live.ts";
import { ROLE_NAMES } from "../details/Facts.tsx";
import { say } from "./speech.ts";

const MOST_SUGGESTIONS = 20;

/** A drag without a pointer: pins one of the circuit's services to a named node. */
export function MoveForm({ circuit }: { circuit: CircuitDetails }): ReactElement {
  const pinned = circuit.services.filter(({ role }) => !isUnpinned(role));
  const [service, setService] = useState(pinned[0].service);
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState("");
  const id = useId();
  const names = live.getState().picture?.network.names ?? [];
  const suggestions = names.filter((name) => name.toLowerCase().includes(typed.toLowerCase()));
  const move = (): void => {
    const node = names.indexOf(names.includes(typed) ? typed : typed.trim());
    setProblem(node < 0 ? `No node is named “${typed}”.` : "");
    if (node < 0) return;
    bridge.send({ type: "grab", service, alone: true });
    bridge.send({ type: "drag", node });
    bridge.send({ type: "drop" });
    say(`Moved to node ${names[node]}.`);
  };
  return (
    <form
      className="cluster wrap"
      aria-label={`Move a service of ${circuit.id}`}
      onSubmit={(event) => {
        event.preventDefault();
        move();
      }}
    >
      <select aria-label="Service to move" value={service} onChange={({ target }) => setService(Number(target.value))}>
        {pinned.map(({ service, id, role, name }) => (
          <option key={service} value={service}>
            {ROLE_NAMES[role]} {id}, on {name}
          </option>
        ))}
      </select>
      <label className="cluster">
        to node
        <input
          required
          list={id}
          value={typed}
          aria-invalid={problem !== ""}
          onChange={({ target }) => setTyped(target.value)}
        />
      </label>
      <datalist id={id}>
        {suggestions.slice(0, MOST_SUGGESTIONS).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <button type="submit">Move</button>
      {problem && (
        <p className="alarm" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
