import { lazy, type ReactElement, Suspense } from "react";
import { counted, figure, fixed } from "../../figures/numbers.ts";
import { useHand } from "../../scene/hand.ts";
import { chooseDraftConsumer } from "../../store/actions.ts";
import { useHall } from "../../store/hall.ts";
import { cancelReading } from "../../store/opening.ts";
import { type Draft, usePage } from "../../store/store.ts";
import { inTrees } from "../../store/workspace.ts";
import { circuitsIn } from "../scene-facts.ts";

const TreeBanner = lazy(() => import("../tree-view/TreeBanner.tsx"));

/** One line over the scene: what the page is doing, or what it is waiting for. */
export function Banner(): ReactElement | null {
  const draft = usePage((page) => page.draft);
  const opening = usePage((page) => (page.preview || !page.readout ? null : page.opening));
  const progress = usePage((page) => page.readout?.embeddingProgress ?? 0);
  const empty = usePage((page) => page.readout !== null && circuitsIn(page) === 0);
  const dragged = usePage((page) => page.dragged.length);
  const waiting = usePage(({ playing, readout }) => (playing ? 0 : (readout?.arriving ?? 0)));
  const doing = useHand((hand) => hand.doing);
  const ofTree = usePage(inTrees);
  const playing = usePage((page) => page.playing);
  // A lesson and the Vivaldi card say for themselves what is going on.
  const inLesson = useHall((hall) => hall.stepControls !== null);
  const explained = usePage((page) => page.showVivaldi) || inLesson;
  if (draft) return <DraftBanner draft={draft} />;
  if (doing === "move") return <Score />;
  if (doing === "pull") {
    return <p className="banner">Let go{playing ? "" : " and press Play"}, and its springs pull it back</p>;
  }
  if (opening) {
    return (
      <div className="banner asks">
        {opening.unstoppable ? "Preparing" : "Reading"} {opening.name}
        <progress aria-label="Reading" value={opening.share ?? undefined} />
        <button type="button" disabled={opening.unstoppable} onClick={cancelReading}>
          Stop
        </button>
      </div>
    );
  }
  if (progress < 1 && !explained) {
    return (
      <label className="banner">
        Vivaldi is finding each node’s coordinate
        <progress value={progress} />
      </label>
    );
  }
  if (ofTree)
    return (
      <Suspense>
        <TreeBanner quiet={explained} />
      </Suspense>
    );
  if (dragged > 0) {
    return <p className="banner">{counted(dragged, "circuit")} following · release to pin, Esc to cancel</p>;
  }
  if (waiting > 0 && !explained)
    return <p className="banner">{counted(waiting, "circuit")} not placed yet, and not in the figures. Press Play.</p>;
  return empty && !explained ? <p className="banner">No circuits yet. Add some from the panel.</p> : null;
}

/** The circuit whose operator is being moved by hand, against its optimum. */
function Score(): ReactElement | null {
  const details = usePage((page) => page.selectedDetails);
  if (details?.kind !== "circuit" || details.networkUsage === null) return null;
  const { networkUsage, optimalUsage } = details;
  const excess = networkUsage / optimalUsage - 1;
  const verdict =
    networkUsage <= optimalUsage * (1 + 1e-9)
      ? "the optimum"
      : `${optimalUsage > 0 ? `${excess < 0.001 ? "just" : `${fixed(100 * excess, 1)}%`} ` : ""}over the optimum of ${figure(optimalUsage)}`;
  return (
    <p className="banner" data-testid="score">
      <span>
        Usage {figure(networkUsage)} KB/s·ms: <strong>{verdict}</strong> · Esc to cancel
      </span>
    </p>
  );
}

function DraftBanner({ draft: { producers, choosing } }: { draft: Draft }): ReactElement {
  return (
    <div className="banner asks" role="status">
      {choosing === "consumer"
        ? "Now choose the consumer’s node"
        : `Choose a node for each producer (${producers.length} so far)`}
      {choosing === "producers" && (
        <button
          type="button"
          className="primary"
          title="Enter"
          disabled={producers.length === 0}
          onClick={chooseDraftConsumer}
        >
          Next: the consumer
        </button>
      )}
      <button type="button" title="Escape" onClick={() => usePage.setState({ draft: null })}>
        Cancel
      </button>
    </div>
  );
}
