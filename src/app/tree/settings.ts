import { create } from "zustand";
import type { SearchSettings } from "../../core/dissemination/optimiser.ts";
import type { TreeSummary } from "../../core/dissemination/tree-frame.ts";
import { bridge } from "../../store/bridge.ts";

/** Settings that the worker has yet to answer. A control must not spring back meanwhile. */
const useAsked = create<{ asked: Partial<SearchSettings> }>(() => ({ asked: {} }));

export function useSettings({ settings }: TreeSummary): SearchSettings {
  return { ...settings, ...useAsked().asked };
}

export async function setSettings(settings: Partial<SearchSettings>): Promise<void> {
  const asked = { ...useAsked.getState().asked, ...settings };
  useAsked.setState({ asked });
  bridge.send({ type: "tree-settings", settings });
  await bridge.caughtUp();
  if (useAsked.getState().asked === asked) useAsked.setState({ asked: {} });
}
