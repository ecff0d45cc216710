import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';

interface Props {
  /** The current position, counted from 1. */
  at: number;
  total: number;
  label: string;
  previous: string;
  next: string;
  onStep(to: number): void;
}

export function Stepper({ at, total, label, previous, next, onStep }: Props): ReactElement {
  return (
    <span className="stepper">
      <button
        type="button"
        className="button quiet"
        aria-label={previous}
        disabled={at <= 1}
        onClick={() => onStep(at - 1)}
      >
        <ChevronLeft aria-hidden />
      </button>
      <small role="status">{label}</small>
      <button
        type="button"
        className="button quiet"
        aria-label={next}
        disabled={at >= total}
        onClick={() => onStep(at + 1)}
      >
        <ChevronRight aria-hidden />
      </button>
    </span>
  );
}
