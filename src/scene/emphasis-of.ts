import { Role } from "../core/circuits/circuit.ts";
import type { Picture } from "../core/simulation/picture.ts";
import type { Emphasis, TreeEmphasis } from "../figures/emphasis.ts";
import { latestJourney } from "../figures/mechanism/trail-curves.ts";
import { FULL_CIRCUITS } from "../figures/space-scene.ts";
import { live } from "../store/live.ts";
import type { PageState } from "../store/store.ts";
import { useHand } from "./hand.ts";
import { shownRelief } from "./overlays-of.ts";

/** What the selection, the pointer and a drag single out. */
export function emphasisOf(page: PageState, picture: Picture, swings?: TreeEmphasis["swings"]): Emphasis {
  const { wiring, host } = picture;
  const { mechanism, trail, traffic } = live.getState();
  const { selected, selectedDetails: details, hovered, dragged, draft } = page;
  const circuits = dragged.map((service) => wiring.circuit[service]);
  const nodes = dragged.length > 0 ? [host[dragged[0]]] : [];
  const names = new Map<number, string>();
  if (selected?.kind === "circuit") circuits.unshift(selected.circuit);
  if (selected?.kind === "node") nodes.push(selected.node);
  if (hovered?.kind === "node") nodes.push(hovered.node);
  if (details?.kind === "node" && !picture.tree && dragged.length === 0) {
    circuits.push(...[...details.produces, ...details.consumes, ...details.hosts].map(({ circuit }) => circuit));
  }
  if (details?.kind === "circuit") {
    // Operators first, since the first labels get the best places.
    const operatorsFirst = details.services.toSorted(
      (a, b) => Number(b.role === Role.operator) - Number(a.role === Role.operator),
    );
    for (const { service, id } of operatorsFirst) names.set(service, id);
  }
  const hoveredCircuit =
    hovered?.kind === "service"
      ? wiring.circuit[hovered.service]
      : hovered?.kind === "circuit"
        ? hovered.circuit
        : null;
  // Closing the details asks for no frame, so the last mechanism may be of an operator that is no longer selected.
  const explains = mechanism && selected?.kind === "circuit" && selected.operator !== undefined;
  return {
    circuits: new Set([...new Set(circuits)].slice(0, FULL_CIRCUITS)),
    hovered: dragged.length > 0 ? null : hoveredCircuit,
    nodes: nodes.filter((node) => node >= 0),
    links: [selected, hovered].flatMap((target) => (target?.kind === "node" ? (target.link ?? []) : [])),
    names,
    draft: draft?.producers ?? [],
    why: details?.kind === "circuit" && !explains ? details.why : null,
    traffic: selected?.kind === "circuit" && selected.circuit === traffic?.circuit ? traffic : null,
    tree: picture.tree
      ? {
          selected: selected?.kind === "node" ? selected.node : undefined,
          hovered: hovered?.kind === "node" ? hovered.node : undefined,
          carried: useHand.getState().carried,
          swings,
        }
      : undefined,
    explained: explains
      ? { mechanism, trail: latestJourney(trail), relief: shownRelief(page, picture, mechanism) }
      : null,
  };
}
