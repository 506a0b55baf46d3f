import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

const FILES = {
  regular: "@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf",
  semibold: "@expo-google-fonts/inter/600SemiBold/Inter_600SemiBold.ttf",
  subsetter: "harfbuzzjs/dist/harfbuzz-subset.wasm",
};

/** "#font-files" in Node; a browser gets src/figures/write/font-files.ts. */
export function readFontFile(name: keyof typeof FILES): Promise<Uint8Array> {
  return readFile(createRequire(import.meta.url).resolve(FILES[name]));
}
