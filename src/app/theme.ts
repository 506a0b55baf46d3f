import { DARK, HALL_DARK, HALL_LIGHT, LIGHT, type Theme } from "../figures/palette.ts";
import { useHall } from "../store/hall.ts";
import { usePage } from "../store/store.ts";
import { useMedia } from "./controls/use-media.ts";

export function useTheme(): Theme {
  const system = useMedia("(prefers-color-scheme: dark)");
  const dark = usePage((page) => page.dark) ?? system;
  const presenting = useHall((hall) => hall.presenting);
  if (presenting) return dark ? HALL_DARK : HALL_LIGHT;
  return dark ? DARK : LIGHT;
}
