import fontUrl from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import { proxy, type Remote, wrap } from "comlink";
import type { Encoding, Format, Still, VideoApi, VideoSpec } from "../../workers/video.ts";
import VideoWorker from "../../workers/video.ts?worker";
import { bridge } from "./bridge.ts";

export type { Encoding, Format, Still };

/** A worker with its own copy of the present set-up. `signal` ends it, even in the middle of a run. */
export class Recorder {
  private readonly api: Remote<VideoApi>;
  private readonly opened: Promise<void>;
  /** Fails every call in flight, which a dead worker would never answer. */
  private readonly ended: Promise<never>;

  constructor(signal: AbortSignal) {
    const worker = new VideoWorker();
    this.api = wrap<VideoApi>(worker);
    this.opened = bridge.scenario().then((scenario) => this.api.open(scenario, fontUrl));
    this.ended = new Promise((_, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      worker.addEventListener("error", ({ message }) =>
        reject(new Error(message ?? "The video recorder could not be loaded.")),
      );
    });
    this.ended.catch(() => worker.terminate());
  }

  canEncode(encoding: Encoding): Promise<boolean> {
    return this.call(() => this.api.canEncode(encoding));
  }

  still(spec: VideoSpec, share: number, size: Omit<Encoding, "format">): Promise<Still> {
    return this.call(() => this.api.still(spec, share, size));
  }

  record(spec: VideoSpec, encoding: Encoding, onProgress: (share: number) => void): Promise<Blob> {
    return this.call(() => this.api.record(spec, encoding, proxy(onProgress)));
  }

  private call<Result>(ask: () => Promise<Result>): Promise<Result> {
    return Promise.race([this.ended, this.opened.then(ask)]);
  }
}
