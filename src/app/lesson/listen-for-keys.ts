import { useHall } from "../../store/hall.ts";
import { type Place, useLesson } from "../../store/lesson.ts";
import { usePage } from "../../store/store.ts";
import { inTrees } from "../../store/workspace.ts";

interface Player {
  turn(by: 1 | -1): void;
  restore(): void;
  choose(choice: number): void;
  isAsking(place: Place): boolean;
}

const TEXT_FIELDS = "textarea, input:not([type=range], [type=radio], [type=checkbox], .number)";

function actionFor({ key, target }: KeyboardEvent, place: Place, player: Player): (() => void) | undefined {
  if (key === "PageDown" || key === "PageUp") return () => player.turn(key === "PageDown" ? 1 : -1);
  if (!useHall.getState().letterKeys) return undefined;
  const isIn = (selector: string): boolean => target instanceof Element && target.closest(selector) !== null;
  if (isIn(TEXT_FIELDS) || document.querySelector("dialog[open]")) return undefined;
  // In a tree, R takes the keyboard's cursor to the root.
  if (key.toLowerCase() === "r")
    return isIn(".scene-focus") && inTrees(usePage.getState()) ? undefined : player.restore;
  const choices = player.isAsking(place) ? place.lesson.steps[place.index].question?.choices : [];
  return choices?.[Number(key) - 1] && !isIn(".number") ? () => player.choose(Number(key)) : undefined;
}

/** Heard before any control, since a clicker cannot move the focus. */
export function listenForKeys(player: Player): void {
  const onKey = (event: KeyboardEvent): void => {
    const { place } = useLesson.getState();
    const action = place && !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event, place, player);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  window.addEventListener("keydown", onKey, { capture: true });
}
