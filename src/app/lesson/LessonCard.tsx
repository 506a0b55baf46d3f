import { lazy, type ReactElement, Suspense } from "react";
import { useLesson } from "../../store/lesson.ts";

const StepCard = lazy(async () => ({ default: (await import("./StepCard.tsx")).StepCard }));
const Editor = lazy(async () => ({ default: (await import("./editor/Editor.tsx")).Editor }));

export function LessonCard(): ReactElement {
  const place = useLesson((lesson) => lesson.place);
  const editing = useLesson((lesson) => lesson.editing);
  return <Suspense>{place ? <StepCard place={place} /> : editing && <Editor />}</Suspense>;
}
