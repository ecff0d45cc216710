import { CircleUser, ClipboardList, LayoutGrid, LogOut, type LucideIcon, Menu } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link, NavLink, Outlet, useNavigate } from 'react-router';
import { accountWords } from '../../../core/messages/pages/account.ts';
import { commonWords } from '../../../core/messages/pages/common.ts';
import { courseWords } from '../../../core/messages/pages/course.ts';
import { Logo } from '../grade/marks.tsx';
import { useWords } from '../language.ts';
import { forgetEverything, send, useAction } from './client/api.ts';
import { useScope } from './client/scope.ts';
import { courseSections } from './course-sections.tsx';
import { StateNotices } from './lifecycle/state-marks.tsx';
import { LanguageSwitch } from './ui/language-choice.tsx';
import { Problem } from './ui/states.tsx';

/** The frame of a signed-in page: the course's navigation beside it, or above it on a phone. */
export function Shell(): ReactElement {
  const t = useWords(courseWords);
  const accountText = useWords(accountWords);
  const commonText = useWords(commonWords);
  const { course } = useScope();
  const navigate = useNavigate();
  const [open, setOpen] = useState(false);
  const signOut = useAction<void>(async () => {
    await send('DELETE', '/session', {});
    await navigate('/');
    await forgetEverything();
  });
  const item = (to: string, Icon: LucideIcon, label: string, end = false) => (
    <NavLink key={to} to={to} end={end} className="menu-item" onClick={() => setOpen(false)}>
      <Icon aria-hidden /> {label}
    </NavLink>
  );
  return (
    <div className="shell">
      <header className="sidebar">
        <a className="button skip" href="#content">
          {commonText('skip')}
        </a>
        <div className="row spread">
          <Link to="/" className="brand">
            <Logo />
          </Link>
          <button type="button" className="button menu-button" aria-expanded={open} onClick={() => setOpen(!open)}>
            <Menu aria-hidden /> {commonText('menu')}
          </button>
        </div>
        <nav className={open ? 'menu open' : 'menu'} aria-label={commonText('menu')}>
          {item('/', LayoutGrid, t('courses'), true)}
          {course && <p className="menu-title">{course.name}</p>}
          {course?.assignments.map(({ slug, title }) => item(`/assignments/${slug}`, ClipboardList, title))}
          {course &&
            courseSections
              .filter(({ roles }) => roles.includes(course.role))
              .map(({ path, icon, title }) => item(`/courses/${course.id}/${path}`, icon, t(title)))}
          <hr />
          {item('/account', CircleUser, accountText('account'))}
          <LanguageSwitch />
          <button type="button" className="menu-item" onClick={() => signOut.mutate()}>
            <LogOut aria-hidden /> {accountText('signOut')}
          </button>
          <Problem error={signOut.error} />
        </nav>
      </header>
      <main id="content" className="content" tabIndex={-1}>
        {course && <StateNotices />}
        <Outlet />
      </main>
    </div>
  );
}
