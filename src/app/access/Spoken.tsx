import { type ReactElement, useCallback, useEffect, useRef, useState } from "react";
import { type Readout, usePage } from "../../store/store.ts";
import { describeTreeChange } from "../tree/tree-summaries.ts";
import { useCursor } from "./cursor.ts";
import { useSpeech } from "./speech.ts";
import { describeChange } from "./summaries.ts";

/** A slider or a held key rests between its steps, and only the last rest is news. */
const QUIET_MS = 600;
/** A simulation with a clock never rests, so its news is told this often. */
const BULLETIN_MS = 5000;

/** What a screen reader says: replies to keys, and what has changed once things come to rest. */
export function Spoken(): ReactElement {
  const { words, count } = useSpeech();
  const holding = useCursor(({ held }) => held !== null);
  const atRest = usePage(({ busy, dragged, readout }) =>
    !busy && dragged.length === 0 && readout?.embeddingProgress === 1 ? readout : null,
  );
  const told = useRef<Readout | null>(null);
  const [change, setChange] = useState("");
  const ticking = usePage(({ playing, readout }) => playing && readout?.hasClock);
  const tell = useCallback((now: Readout | null): void => {
    if (!now) return;
    const before = told.current;
    const news = now.tree
      ? describeTreeChange(before?.tree ?? null, now.tree)
      : describeChange(before && !before.tree ? before.metrics : null, now.metrics);
    told.current = now;
    if (news) setChange(news);
  }, []);
  useEffect(() => {
    if (!atRest || holding) return;
    const timer = setTimeout(() => tell(atRest), QUIET_MS);
    return () => clearTimeout(timer);
  }, [atRest, holding, tell]);
  useEffect(() => {
    if (!ticking || holding) return;
    const timer = setInterval(() => tell(usePage.getState().readout), BULLETIN_MS);
    return () => clearInterval(timer);
  }, [ticking, holding, tell]);
  return (
    <div className="spoken">
      <p aria-live="polite" data-testid="spoken-cursor">
        <span key={count}>{words}</span>
      </p>
      <p aria-live="polite" data-testid="spoken-change">
        {change}
      </p>
    </div>
  );
}
