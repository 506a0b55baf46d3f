import type { Lesson, Step } from "../../lessons/lesson.ts";
import { block, fields, inline, type Parts, record } from "../scenario/json-parts.ts";

/** The words come first, a field to a line, and the bulky scenes last. */
export function writeLesson({ lesson, title, summary, steps, scenes }: Lesson): string {
  const named = Object.entries(scenes).map(([name, scene]) => [
    `${inline(name)}: `,
    ...record(given(scene as object), 2),
  ]);
  const parts = fields(
    {
      lesson: inline(lesson),
      title: inline(title),
      summary: inline(summary),
      steps: block("[]", steps.map(writeStep), 1),
      scenes: block("{}", named, 1),
    },
    0,
  );
  return `${parts.join("")}\n`;
}

function writeStep({ question, ...step }: Step): Parts {
  const lines = Object.entries(given(step)).map(([key, value]) => [key, inline(value)]);
  return fields({ ...Object.fromEntries(lines), question: question && record(given(question), 3) }, 2);
}

function given(values: object): object {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}
