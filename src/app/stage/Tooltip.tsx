import { type ReactElement, useEffect, useLayoutEffect, useRef } from "react";
import { isUnpinned, Role } from "../../core/circuits/circuit.ts";
import type { Details } from "../../core/simulation/details.ts";
import { counted, figure } from "../../figures/numbers.ts";
import { usePage } from "../../store/store.ts";
import { circuitFacts, type Fact, Facts, loadOf, nodeFacts, ROLE_NAMES, troubleOf } from "../details/Facts.tsx";

const OFFSET_PX = 16;

function describe(details: Details, link?: number): { title: string; facts: Fact[]; hint?: string } {
  const other = details.kind === "node" && details.links.find((own) => own.link === link);
  if (other) {
    const facts: Fact[] = [["Usual latency", `${figure(other.latencyMs)} ms`]];
    return { title: `Link from ${details.name} to ${other.name}`, facts, hint: "Click to cut, slow or mend it" };
  }
  if (details.kind === "node") return { title: `Node ${details.name}`, facts: nodeFacts(details) };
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
    : { title: `Node ${dropTarget}`, facts: [], hint: "" };
  return (
    <div ref={element} className="card tooltip" role="tooltip">
      <strong>{title}</strong>
      {details && !repeats && <Facts facts={facts} />}
      {hint && !repeats && <p className="help">{hint}</p>}
    </div>
  );
}
