import { type Context, createContext, useContext } from 'react';
import { useParams } from 'react-router';
import type { State } from '../../../../core/course/lifecycle.ts';
import type { Me } from '../../../accounts/contract.ts';
import type { CourseView } from '../../../courses/contract.ts';

export interface Scope {
  me: Me;
  courses: CourseView[];
  /** The course that the address names, by its id or through one of its assignments. */
  course: CourseView | undefined;
}

export const ScopeContext: Context<Scope | null> = createContext<Scope | null>(null);

export function useScope(): Scope {
  const scope = useContext(ScopeContext);
  if (!scope) throw new Error('This page belongs under SignedIn.');
  return scope;
}

export function useCourse(): CourseView & { isStaff: boolean; isInstructor: boolean } {
  const { course } = useScope();
  if (!course) throw new Error('This page belongs under Admit.');
  return { ...course, isStaff: course.role !== 'student', isInstructor: course.role === 'instructor' };
}

/** The assignment in the address. `base` is the address of its first page, and `state` leaves its course's out. */
export function useAssignment(): { slug: string; title: string; base: string; state: State } {
  const { slug = '' } = useParams();
  const { title = slug, state = 'published' } = useCourse().assignments.find((each) => each.slug === slug) ?? {};
  return { slug, title, state, base: `/assignments/${slug}` };
}

/** Whether the page's course or assignment is archived. A page that names neither is not. */
export function useIsArchived(): boolean {
  const { slug } = useParams();
  const course = useContext(ScopeContext)?.course;
  return [course, course?.assignments.find((each) => each.slug === slug)].some((each) => each?.state === 'archived');
}
