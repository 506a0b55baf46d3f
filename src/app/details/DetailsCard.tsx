import { Trash2, X } from "lucide-react";
import { lazy, type ReactElement, Suspense, useEffect, useRef } from "react";
import { deleteCircuit, select } from "../../store/actions.ts";
import { usePage } from "../../store/store.ts";
import { inTrees } from "../../store/workspace.ts";
import { IconButton } from "../controls/IconButton.tsx";
import { CircuitBody } from "./CircuitBody.tsx";
import { NodeBody } from "./NodeBody.tsx";
import { nodeTitle } from "./wording.ts";

const BrokerBody = lazy(() => import("../tree/BrokerBody.tsx"));

/** At the top of the panel, where it hides nothing of the scene. */
export function DetailsCard(): ReactElement | null {
  const details = usePage((page) => page.selectedDetails);
  const trees = usePage(inTrees);
  const card = useRef<HTMLElement>(null);
  const isOpen = details !== null;
  useEffect(() => {
    if (isOpen) card.current?.parentElement?.scrollTo({ top: 0 });
  }, [isOpen]);
  if (!details || details.kind === "service") return null;
  return (
    <section ref={card} className="details" aria-label="Details">
      <div className="row">
        <h2>{details.kind === "node" ? nodeTitle(details) : `Circuit ${details.id}`}</h2>
        {details.kind === "circuit" && (
          <IconButton
            icon={Trash2}
            label="Delete this circuit"
            shortcut="Delete"
            onClick={() => deleteCircuit(details.circuit)}
          />
        )}
        <IconButton icon={X} label="Close" shortcut="Escape" onClick={() => select(null)} />
      </div>
      {details.kind === "circuit" ? (
        <CircuitBody key={details.circuit} circuit={details} />
      ) : (
        <Suspense>{trees ? <BrokerBody node={details} /> : <NodeBody node={details} />}</Suspense>
      )}
    </section>
  );
}
