import type { ReactElement, ReactNode } from 'react';
import { Logo } from '../../grade/marks.tsx';
import { LanguageSwitch } from './language-choice.tsx';

/** The frame of a page that needs no account. */
export function Bare({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="bare stack">
      <header className="row spread">
        <Logo />
        <LanguageSwitch />
      </header>
      <main className="stack">{children}</main>
    </div>
  );
}
