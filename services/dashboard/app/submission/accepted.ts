import type { Grade, RubricId } from '../../../../core/grade/grade.ts';

/** Clears the review flags of accepted rubrics. The API keeps them, but a reader should no longer see them. */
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
