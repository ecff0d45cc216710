import type { Finding, Grade, Remark } from '../../../core/grade/grade.ts';

/** A finding, or a note, which has no costs. */
export type AnyRemark = Remark & Partial<Pick<Finding, 'costs' | 'failingCase'>>;

export interface RemarkGroup {
  key: string;
  first: AnyRemark;
  all: AnyRemark[];
}

/** Gathers the remarks that say the same, so that twenty unchecked calls do not bury the rest. */
export function groupRemarks(remarks: AnyRemark[]): RemarkGroup[] {
  const groups = new Map<string, RemarkGroup>();
  for (const remark of remarks) {
    const key = JSON.stringify([remark.code, remark.variant, remark.message]);
    const group = groups.get(key) ?? { key, first: remark, all: [] };
    group.all.push(remark);
    groups.set(key, group);
  }
  return [...groups.values()];
}

export const uniqueBy = <Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

export const taskTitle = (grade: Grade, task: Remark['task']): string | undefined =>
  grade.tasks.find(({ id }) => id === task)?.title;

export const criterionTitle = (grade: Grade, id: string): string =>
  grade.rubrics.flatMap(({ criteria }) => criteria).find((criterion) => criterion.id === id)?.title ?? id;
