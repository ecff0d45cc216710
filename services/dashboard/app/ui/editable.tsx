import type { ReactElement, ReactNode } from 'react';
import { useIsArchived } from '../client/scope.ts';

/** Disables the controls inside it while the page's course or assignment is archived. */
export function Editable({ children }: { children: ReactNode }): ReactElement {
  return (
    <fieldset className="stack editable" disabled={useIsArchived()}>
      {children}
    </fieldset>
  );
}
