import { usePage } from "../../store/store.ts";

/** Keeps `calm` in step with the system's wish for less motion. */
export function followReducedMotion(): void {
  const wish = matchMedia("(prefers-reduced-motion: reduce)");
  const follow = (): void => usePage.setState({ calm: wish.matches });
  wish.addEventListener("change", follow);
  follow();
}
