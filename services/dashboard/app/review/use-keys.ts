import { useEffect, useEffectEvent } from 'react';

/** Runs an action for a bare key, unless the key is being typed into a field or a dialog is open. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector('dialog[open]')) {
      return;
    }
    const field =
      event.target instanceof HTMLElement &&
      event.target.closest<HTMLElement>('input:not([type=radio], [type=checkbox]), textarea, select');
    if (field) {
      if (event.key === 'Escape') field.blur();
      return;
    }
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    document.addEventListener('keydown', press);
    return () => document.removeEventListener('keydown', press);
  }, []);
}
