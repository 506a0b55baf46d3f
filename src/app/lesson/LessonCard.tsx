import { lazy, type ReactElement, Suspense } from "react";
import { useLesson } from "../../store/lesson.ts";

const StepCard = lazy(async () => ({ default: (await import("./StepCard.tsx")).StepCard }));

export function LessonCard(): ReactElement {
  const place = useLesson((lesson) => lesson.place);
  return <Suspense>{place && <StepCard place={place} />}</Suspense>;
}
