import { useHall } from "../../store/hall.ts";

/** Full screen is a bonus: a frame or a phone may refuse it, and the large type is still worth having. */
export function setPresenting(presenting: boolean): void {
  useHall.setState({ presenting });
  if (presenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
}

export function togglePresenting(): void {
  setPresenting(!useHall.getState().presenting);
}

export function followFullScreen(): void {
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) useHall.setState({ presenting: false });
  });
}
