import type { ReactElement, ReactNode } from 'react';
import { useAssignment, useCourse } from '../client/scope.ts';

/** Disables the controls inside it while the page's course or assignment is archived. */
export function Editable({ children }: { children: ReactNode }): ReactElement {
  const states = [useCourse().state, useAssignment().state];
  return (
    <fieldset className="stack editable" disabled={states.includes('archived')}>
      {children}
    </fieldset>
  );
}
