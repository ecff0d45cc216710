import { type RefObject, useEffect, useRef } from 'react';

/** Brings a listing's current line into view whenever `cause` changes. In a pane, only that pane scrolls. */
export function useRevealed(cause: string): RefObject<HTMLDivElement | null> {
  const box = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the line is found in the document, and `cause` says when to look
  useEffect(() => {
    const line = box.current?.querySelector<HTMLElement>('.current');
    const pane = (line ?? box.current)?.closest('.scroller');
    if (pane) pane.scrollTop = line ? line.offsetTop - pane.clientHeight / 4 : 0;
    // This waits a frame, because the router first scrolls a new address to the top.
    else requestAnimationFrame(() => line?.scrollIntoView({ block: 'center' }));
  }, [cause]);
  return box;
}
