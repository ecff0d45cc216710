import { useEffect } from 'react';
import { useBlocker } from 'react-router';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { useWords } from '../../language.ts';

/** The forms that hold something typed and not yet saved. */
export const editedForms: Set<HTMLFormElement> = new Set();

function hasEdits(within: Node | null): boolean {
  for (const form of editedForms) if (!form.isConnected) editedForms.delete(form);
  return [...editedForms].some((form) => within?.contains(form));
}

/** Returns a function that says whether a part of the page may go away. It asks first if edits would be lost. */
export function useMayDiscard(): (within: Node | null) => boolean {
  const question = useWords(commonWords)('discardEdits');
  return (within) => !hasEdits(within) || window.confirm(question);
}

/** Asks before a link, the back button or closing the tab loses edits. The router takes only one such guard. */
export function UnsavedEditsGuard(): null {
  const mayDiscard = useMayDiscard();
  useBlocker(
    ({ currentLocation, nextLocation }) => currentLocation.pathname !== nextLocation.pathname && !mayDiscard(document),
  );
  useEffect(() => {
    const warn = (event: BeforeUnloadEvent) => {
      if (hasEdits(document)) event.preventDefault();
    };
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, []);
  return null;
}
