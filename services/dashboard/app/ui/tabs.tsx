import type { ReactElement } from 'react';
import { Link, type To } from 'react-router';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { Badge } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';

export interface Tab {
  to: To;
  label: string;
  current: boolean;
  count?: number;
}

/** The sections of one page. They are links, because each has its own address. */
export function Tabs({ tabs }: { tabs: Tab[] }): ReactElement {
  return (
    <nav className="tabs" aria-label={useWords(commonWords)('sections')}>
      {tabs.map(({ to, label, current, count }) => (
        <Link key={label} to={to} preventScrollReset className="tab" aria-current={current ? 'page' : undefined}>
          {label}
          {!!count && <Badge>{count}</Badge>}
        </Link>
      ))}
    </nav>
  );
}
