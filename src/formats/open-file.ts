import { InputError } from "../core/input-error.ts";
import type { Scenario } from "../core/scenario.ts";
import type { FigureSpec } from "../figures/paper/figure-spec.ts";
import { pictureFormat, readFigure } from "./figure/read-figure.ts";
import { type Inspection, inspect } from "./inspection.ts";
import { looksLikeJson, parseJson } from "./json.ts";
import { isLesson } from "./lesson/read-lesson.ts";
import { inFile } from "./messages.ts";
import { readNetworkDocument, readNetworkFile } from "./network-file.ts";
import { addPlaces } from "./places/add-places.ts";
import { type FileReading, type ReadOptions, stage } from "./reading.ts";
import { defaultScenario, readScenario } from "./scenario/read-scenario.ts";
import type { SavedView } from "./scenario/saved-view.ts";
import { textOf } from "./text.ts";
import { readTrace } from "./trace.ts";

export type { Inspection } from "./inspection.ts";

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export interface OpenOptions extends ReadOptions {
  /** Fetches the network file that a scenario names. Only the command line can. */
  resolve?: (path: string) => InputFile;
}

export interface OpenedFile {
  scenario: Scenario;
  kind: "scenario" | "network";
  warnings: string[];
  /** Only for a scenario that was saved from the page. */
  view?: SavedView;
  /** Only for an exported figure. */
  figure?: FigureSpec;
  /** For a network file, also one that a scenario names. */
  inspection?: Inspection;
}

/** A lesson holds many scenes and is none itself. Whoever can play one catches this, and reads `document`. */
export class LessonFound extends InputError {
  readonly document: unknown;

  constructor(name: string, document: unknown) {
    super(
      `${name}: this is a lesson, not a scenario. Play it by opening it in the page, where Save gives any step's scenario.`,
    );
    this.document = document;
  }
}

export function openFile(name: string, bytes: Uint8Array, options: OpenOptions = {}): OpenedFile {
  return openFiles([{ name, bytes }], options);
}

/**
 * The one way in for outside data. The content chooses the reader; names are only for messages, and for the order of
 * several files, which are a trace. Circuits are checked against the network when a simulation starts.
 */
export function openFiles(files: InputFile[], options: OpenOptions = {}): OpenedFile {
  if (files.length === 0) throw new InputError("there is no file to open.");
  const opened = files.length === 1 ? openOne(files[0], options) : openedNetwork(readSeveral(files, options));
  options.onProgress?.(1);
  return opened;
}

function openOne({ name, bytes }: InputFile, options: OpenOptions): OpenedFile {
  const { resolve } = options;
  const opened = inFile(name, (): OpenedFile | LessonFound => {
    const figure = readFigure(bytes);
    if (figure) return { kind: "scenario", ...figure };
    const text = textOf(bytes);
    if (!looksLikeJson(text)) return openedNetwork(readNetworkFile(text, options));
    const document = parseJson(text);
    if (isLesson(document)) return new LessonFound(name, document);
    const reading = readNetworkDocument(document, options);
    if (reading) return openedNetwork(reading);

    let named: FileReading | undefined;
    const openNetwork =
      resolve &&
      ((path: string): FileReading => {
        named = readNamed(resolve(path), options);
        return named;
      });
    const opened = readScenario(document, openNetwork);
    const { unit, as, column, zerosAreMissing } = options;
    if (!named && (unit || as || column || zerosAreMissing)) {
      opened.warnings.push("The options for reading a network file have no effect: this scenario holds its network.");
    }
    return { kind: "scenario", ...opened, ...(named && { inspection: inspect(named) }) };
  });
  if (opened instanceof LessonFound) throw opened;
  return opened;
}

function readSeveral(files: InputFile[], options: OpenOptions): FileReading {
  // "Data_2" comes before "Data_10".
  const { compare } = new Intl.Collator("en", { numeric: true });
  const sorted = files.toSorted((a, b) => compare(a.name, b.name));
  const baseName = ({ name }: InputFile): string => name.split(/[/\\]/).at(-1) ?? name;
  const areDistinct = new Set(files.map(baseName)).size === files.length;
  const slices = sorted.map((file) => ({
    label: areDistinct ? baseName(file) : file.name,
    read: (staged: ReadOptions) => readNamed(file, staged),
  }));
  if (slices.length > 2) return readTrace(slices, options);

  // Of two files, one may say where the other's nodes are.
  const readings = slices.map(({ read }, i) => read(stage(options, i / 2, (i + 1) / 2)));
  const [places, network] = readings[0].placeIds ? readings : readings.toReversed();
  if (places.placeIds && !network.placeIds) return addPlaces(network, places);
  return readTrace(
    slices.map(({ label }, i) => ({ label, read: () => readings[i] })),
    {},
  );
}

function readNamed({ name, bytes }: InputFile, options: ReadOptions): FileReading {
  return inFile(name, () => {
    if (pictureFormat(bytes)) throw new InputError("this is a picture, not a network file. Open a figure by itself.");
    return readNetworkFile(textOf(bytes), options);
  });
}

function openedNetwork(reading: FileReading): OpenedFile {
  const { spec, warnings } = reading;
  return { kind: "network", scenario: defaultScenario(spec), warnings, inspection: inspect(reading) };
}
