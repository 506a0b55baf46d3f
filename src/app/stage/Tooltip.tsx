import { type ReactElement, useEffect, useLayoutEffect, useRef } from "react";
import { isUnpinned, Role } from "../../core/circuits/circuit.ts";
import type { Details, NodeDetails } from "../../core/simulation/details.ts";
import { counted, figure } from "../../figures/numbers.ts";
import { canLift } from "../../scene/pointer.ts";
import { live } from "../../store/live.ts";
import { usePage } from "../../store/store.ts";
import { type Fact, Facts } from "../controls/Facts.tsx";
import { circuitFacts, loadOf, nodeFacts, nodeTitle, ROLE_NAMES, troubleOf } from "../details/wording.ts";

const OFFSET_PX = 16;

interface Description {
  title: string;
  facts: Fact[];
  hint?: string;
}

function brokerHint({ node, broker }: NodeDetails): string | undefined {
  if (!broker) return undefined;
  if (broker.parent < 0) return "Click for its merged profile";
  if (usePage.getState().view === "load") return undefined;
  return `${canLift(node) ? "Drag" : "Click, then drag"} it onto a new parent`;
}

function describe(details: Details, link?: number): Description {
  const other = details.kind === "node" && details.links.find((own) => own.link === link);
  if (other) {
    const facts: Fact[] = [["Usual latency", `${figure(other.latencyMs)} ms`]];
    return { title: `Link from ${details.name} to ${other.name}`, facts, hint: "Click to cut, slow or mend it" };
  }
  if (details.kind === "node")
    return { title: nodeTitle(details), facts: nodeFacts(details), hint: brokerHint(details) };
  if (details.kind === "circuit") return { title: `Circuit ${details.id}`, facts: circuitFacts(details) };
  const { role, id, node, circuit, users } = details;
  const alone = users.length === 1 && role !== Role.multicast;
  const title = alone
    ? `${ROLE_NAMES[role]} ${id} of ${circuit.id}`
    : `${ROLE_NAMES[role]} for ${counted(users.length, "circuit")}`;
  const facts: Fact[] = node
    ? [
        [isUnpinned(role) ? "Host" : "Node", node.name],
        ["Load there", loadOf(node)],
      ]
    : [];
  const trouble = node && troubleOf(node);
  if (trouble) facts.push(["That node", trouble]);
  if (node && role === Role.producer && node.producers > 1) facts.push(["Producers there", String(node.producers)]);
  if (alone) facts.push(...circuitFacts(circuit));
  return {
    title,
    facts,
    hint:
      role === Role.operator
        ? "Click to explain it, then drag to move it"
        : isUnpinned(role)
          ? undefined
          : "Drag to move it",
  };
}

/** Follows the pointer outside React, and flips to stay in the window. */
function follow(element: HTMLElement | null, { x, y }: { x: number; y: number }): void {
  if (!element) return;
  const across = x > innerWidth - 280 ? `calc(${x - OFFSET_PX}px - 100%)` : `${x + OFFSET_PX}px`;
  const down = y > innerHeight - 260 ? `calc(${y - OFFSET_PX}px - 100%)` : `${y + OFFSET_PX}px`;
  element.style.translate = `${across} ${down}`;
}

export function Tooltip(): ReactElement | null {
  const details = usePage((page) => page.hoveredDetails);
  const dropTarget = usePage((page) => page.dropTarget);
  const selected = usePage((page) => page.selected);
  const link = usePage(({ hovered }) => (hovered?.kind === "node" ? hovered.link : undefined));
  const element = useRef<HTMLDivElement>(null);
  const pointer = useRef({ x: 0, y: 0 });
  useEffect(() => {
    const onMove = ({ clientX: x, clientY: y }: PointerEvent): void => {
      pointer.current = { x, y };
      follow(element.current, pointer.current);
    };
    window.addEventListener("pointermove", onMove);
    return () => window.removeEventListener("pointermove", onMove);
  }, []);
  useLayoutEffect(() => follow(element.current, pointer.current));
  // The details card already says it all, and the tooltip would cover what was just picked.
  const open = details?.kind === "service" ? details.circuit : details;
  const repeats =
    open?.kind === "node"
      ? selected?.kind === "node" && selected.node === open.node
      : selected?.kind === "circuit" && selected.circuit === open?.circuit;
  if (!details && dropTarget === null) return null;
  const { title, facts, hint } = details
    ? describe(details, link)
    : { title: `${live.getState().picture?.tree ? "Broker" : "Node"} ${dropTarget}`, facts: [], hint: "" };
  return (
    <div ref={element} className="card tooltip" role="tooltip">
      <strong>{title}</strong>
      {details && !repeats && <Facts facts={facts} />}
      {hint && !repeats && <p className="help">{hint}</p>}
    </div>
  );
}
