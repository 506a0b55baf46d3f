import { type KeyboardEvent, type ReactElement, useEffect, useId, useRef, useState } from "react";
import { stage } from "../../scene/stage.ts";
import { hover } from "../../store/actions.ts";
import { live } from "../../store/live.ts";
import { usePage } from "../../store/store.ts";
import { useTable } from "../../store/table.ts";
import { inTrees } from "../../store/workspace.ts";
import { describeBroker } from "../tree/tree-summaries.ts";
import { putDown } from "./carry.ts";
import { type Held, positionOf, type Spot, useCursor } from "./cursor.ts";
import { pressInScene, settleCursor } from "./keyboard.ts";
import { Spoken } from "./Spoken.tsx";
import { say } from "./speech.ts";
import { describeSpot } from "./summaries.ts";

const CAMERA = "WASD + − camera";

function reminder(spot: Spot | null, held: Held | null, choosing: string | undefined): string {
  if (held?.how === "pull") return "Arrows pull · Shift pulls further · Enter lets go";
  if (held) return "Arrows move it · Shift strides · Enter drops · Esc cancels";
  if (choosing === "producers") return "Arrows step · Enter adds a producer · Shift+Enter goes on to the consumer";
  if (choosing) return "Arrows step · Enter chooses the consumer";
  if (spot?.kind === "node") return `Arrows step · Shift strides · Enter selects · C circuits · ${CAMERA}`;
  return `← → services · ↑ ↓ circuits · Enter selects · M moves · N nodes · ${CAMERA}`;
}

function treeReminder(carrying: boolean): string {
  const walk = "Arrows step · R root · U up · C child · N sibling";
  return `${walk} · ${carrying ? "Enter hangs it here · Esc cancels" : `Enter selects · M moves · ${CAMERA}`}`;
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || !pressInScene(event.key.toLowerCase(), event.shiftKey)) return;
  event.preventDefault();
  event.stopPropagation();
}

function onFocus(): void {
  settleCursor();
  useCursor.setState({ focused: true });
}

function onBlur(): void {
  putDown(false);
  useCursor.setState({ focused: false, carried: null });
  hover(null);
}

/** The scene's stop in the tab order. The pointer goes through it, so only a keyboard ever brings up its cursor. */
export default function SceneFocus(): ReactElement {
  const { focused, spot, held, carried } = useCursor();
  const trees = usePage(inTrees);
  const choosing = usePage((page) => page.draft?.choosing);
  const covered = useTable((table) => table.open);
  const element = useRef<HTMLDivElement>(null);
  const keys = useId();
  // Build, if started by keyboard, goes on by keyboard. A click that a key made has no count.
  useEffect(() => {
    let { draft } = usePage.getState();
    const stop = new AbortController();
    const before = (): void => {
      ({ draft } = usePage.getState());
    };
    const after = ({ detail }: MouseEvent): void => {
      const now = usePage.getState().draft;
      if (detail === 0 && now && now !== draft) element.current?.focus();
    };
    window.addEventListener("click", before, { signal: stop.signal, capture: true });
    window.addEventListener("click", after, { signal: stop.signal });
    return () => stop.abort();
  }, []);
  useEffect(
    () =>
      usePage.subscribe((page, before) => {
        if (page.sceneId !== before.sceneId) useCursor.setState({ held: null, carried: null });
        if (page.openings !== before.openings) useCursor.setState({ spot: null });
        // After a deletion, or in another scene, the cursor needs somewhere to be.
        if (page.readout !== before.readout && useCursor.getState().focused) settleCursor();
      }),
    [],
  );
  return (
    <>
      <div
        ref={element}
        className="scene-focus"
        role="application"
        aria-label="Scene"
        aria-describedby={keys}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys
        tabIndex={0}
        hidden={covered}
        onKeyDown={onKeyDown}
        onFocus={onFocus}
        onBlur={onBlur}
      >
        {focused && spot && <Cursor spot={spot} holding={held !== null || carried !== null} />}
        <p id={keys} className="card key-reminder" hidden={!focused}>
          {trees ? treeReminder(carried !== null) : reminder(spot, held, choosing)}
        </p>
      </div>
      <Spoken />
    </>
  );
}

function Cursor({ spot, holding }: { spot: Spot; holding: boolean }): ReactElement {
  const ring = useRef<HTMLDivElement>(null);
  const isHovered = usePage(({ hovered }) => JSON.stringify(hovered) === JSON.stringify(spot));
  const details = usePage((page) => page.hoveredDetails);
  const [caption, setCaption] = useState("");
  const spoken = useRef<Spot | null>(null);
  // Hovering lights the spot up and brings its details. A new scene forgets it, so it is asked for again.
  const unhovered = usePage((page) => page.hovered === null);
  useEffect(() => hover(spot), [spot]);
  useEffect(() => {
    if (unhovered) hover(spot);
  }, [unhovered, spot]);
  useEffect(() => {
    if (!isHovered || !details) return;
    const { picture } = live.getState();
    const words =
      picture?.tree && details.kind === "node" ? describeBroker(details, picture.network.names) : describeSpot(details);
    setCaption(words);
    // Once for each spot, or a migrating operator would chatter. Picking up has said its own piece.
    if (spoken.current !== spot && !(holding && spoken.current?.kind === "service")) say(words);
    spoken.current = spot;
  }, [isHovered, details, spot, holding]);
  useEffect(() => {
    const place = (): void => {
      const at = positionOf(spot);
      if (!ring.current) return;
      ring.current.hidden = !at;
      if (!at) return;
      const [x, y] = stage.project(at);
      ring.current.style.translate = `${x}px ${y}px`;
    };
    place();
    return stage.watch(place);
  }, [spot]);
  return (
    <>
      <div ref={ring} className="scene-cursor" data-holding={holding} data-hovered={isHovered} />
      {caption && (
        <p className="card cursor-caption" aria-hidden>
          {caption}
        </p>
      )}
    </>
  );
}
