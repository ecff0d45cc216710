import type { Grade, RubricId } from '../../../../core/grade/grade.ts';

/** An accepted grade keeps its flags in the API. A reader should no longer be told that it waits for review. */
export const withoutReviewMarks = (grade: Grade, isAccepted: (rubric: RubricId) => boolean): Grade => ({
  ...grade,
  rubrics: grade.rubrics.map((rubric) =>
    isAccepted(rubric.id)
      ? {
          ...rubric,
          needsReview: false,
          criteria: rubric.criteria.map((criterion) => ({ ...criterion, needsReview: false })),
        }
      : rubric,
  ),
});
