import { report } from "../../store/actions.ts";
import { bridge, type Exportable } from "../../store/bridge.ts";
import { usePage } from "../../store/store.ts";
import { download } from "../download.ts";
import { presentView } from "./present-view.ts";

/** The network's name, as the start of a file's name. */
export function fileStem(): string {
  const source = usePage.getState().source ?? "transit-stub";
  return (
    source
      .replace(/(\.tautline)?\.\w{1,7}$/, "")
      .replace(/[^\p{L}\p{N}_]+/gu, "-")
      .slice(0, 60) || "scene"
  );
}

export async function saveScenario(): Promise<void> {
  try {
    download(`${fileStem()}.tautline.json`, await bridge.file(presentView()));
  } catch (error) {
    report("The scenario could not be saved", error);
  }
}

export async function saveExport(what: Exportable): Promise<void> {
  try {
    download(`${fileStem()}-${what}`, await bridge.exported(what));
  } catch (error) {
    report("That could not be exported", error);
  }
}

export async function copyLink(): Promise<void> {
  const url = new URL(location.href);
  try {
    url.hash = await bridge.link(presentView());
  } catch (error) {
    const action = { label: "Save as a file", run: saveScenario };
    usePage.setState({
      notice: { tone: "info", title: "This scene does not fit in a link", lines: [(error as Error).message], action },
    });
    return;
  }
  const local = url.protocol === "file:" || ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  const lines = ["It holds the whole scene, the network included."];
  if (local)
    lines.push(
      "This page runs on your own machine. For others, put the part from # onwards after the address of their copy.",
    );
  try {
    await navigator.clipboard.writeText(url.href);
    usePage.setState({ notice: { tone: "info", title: "Link copied", lines } });
  } catch {
    usePage.setState({ notice: { tone: "info", title: "Copy this link", lines, text: url.href } });
  }
}
