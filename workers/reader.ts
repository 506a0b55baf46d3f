import { expose } from "comlink";
import type { CircuitSpec } from "../src/core/circuits/circuit-spec.ts";
import type { Scenario } from "../src/core/scenario.ts";
import { BUILT_IN } from "../src/formats/built-in.ts";
import { circuitsTemplate, looksLikeCircuits, readCircuits } from "../src/formats/circuits/read-circuits.ts";
import { parseJson } from "../src/formats/json.ts";
import { type LessonRead, readLesson } from "../src/formats/lesson/read-lesson.ts";
import { decodeLink } from "../src/formats/link.ts";
import { inFile } from "../src/formats/messages.ts";
import { type InputFile, LessonFound, type OpenedFile, type OpenOptions, openFiles } from "../src/formats/open-file.ts";
import { defaultScenario } from "../src/formats/scenario/read-scenario.ts";
import { checkFileSize, textOf } from "../src/formats/text.ts";

export type Choices = Pick<OpenOptions, "unit" | "as" | "column" | "zerosAreMissing">;

export interface CircuitsRead {
  kind: "circuits";
  circuits: CircuitSpec[];
  warnings: string[];
}

async function bytesOf(file: File): Promise<InputFile> {
  inFile(file.name, () => checkFileSize(file.size));
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

const api = {
  /** `nodeNames` are the open network's, in case the file holds circuits for it. */
  async open(
    files: File[],
    choices: Choices,
    nodeNames: readonly string[],
    onProgress: (share: number) => void,
  ): Promise<OpenedFile | CircuitsRead | LessonRead> {
    const read = await Promise.all(files.map(bytesOf));
    const [{ name, bytes }] = read;
    if (read.length === 1 && looksLikeCircuits(bytes))
      return { kind: "circuits", ...readCircuits(name, bytes, nodeNames) };
    let reported = 0;
    const report = (share: number): void => {
      if (Math.abs(share - reported) < 0.01) return;
      reported = share;
      onProgress(share);
    };
    try {
      return openFiles(read, { ...choices, onProgress: report });
    } catch (error) {
      if (error instanceof LessonFound) return inFile(name, () => readLesson(error.document));
      throw error;
    }
  },

  async circuits(file: File, nodeNames: readonly string[]): Promise<CircuitsRead> {
    const { name, bytes } = await bytesOf(file);
    return { kind: "circuits", ...readCircuits(name, bytes, nodeNames) };
  },

  async lesson(file: File): Promise<LessonRead> {
    const { name, bytes } = await bytesOf(file);
    return inFile(name, () => readLesson(parseJson(textOf(bytes))));
  },

  template: circuitsTemplate,
  link: decodeLink,
  builtIn: (): { id: string; title: string; help: string }[] =>
    BUILT_IN.map(({ id, title, help }) => ({ id, title, help })),

  network(id: string): Scenario {
    const [{ load }] = BUILT_IN.filter((network) => network.id === id);
    return { ...defaultScenario(load()), workload: { shape: "simple", count: 3 } };
  },
};

export type ReaderApi = typeof api;
expose(api);
