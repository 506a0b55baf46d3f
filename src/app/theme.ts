import { useSyncExternalStore } from "react";
import { DARK, LIGHT, type Theme } from "../figures/palette.ts";
import { usePage } from "../store/store.ts";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function onSystemChange(notify: () => void): () => void {
  systemIsDark.addEventListener("change", notify);
  return () => systemIsDark.removeEventListener("change", notify);
}

export function useTheme(): Theme {
  const system = useSyncExternalStore(onSystemChange, () => systemIsDark.matches);
  return (usePage((page) => page.dark) ?? system) ? DARK : LIGHT;
}
