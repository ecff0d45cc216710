import {
  Activity,
  BookOpen,
  Cable,
  Inbox as InboxIcon,
  type LucideIcon,
  Settings,
  Users,
  UsersRound,
} from 'lucide-react';
import type { ReactElement } from 'react';
import type { courseWords } from '../../../core/messages/pages/course.ts';
import type { Role } from '../../http/schemas.ts';
import { instructors, members, staff } from './client/roles.ts';
import { Connections } from './connections/connections.tsx';
import { Inbox } from './connections/inbox.tsx';
import { Assignments } from './course/assignments.tsx';
import { CourseSettings } from './course/course-settings.tsx';
import { Queue } from './course/queue.tsx';
import { Roster } from './course/roster.tsx';
import { Teams } from './course/teams.tsx';

interface Section {
  /** The page's path under `/courses/:course/`. */
  path: string;
  title: keyof typeof courseWords;
  icon: LucideIcon;
  roles: readonly Role[];
  page: ReactElement;
}

/** A course's pages. An entry here is both a route and a link in the navigation. */
export const courseSections: Section[] = [
  { path: 'assignments', title: 'assignments', icon: BookOpen, roles: members, page: <Assignments /> },
  { path: 'roster', title: 'roster', icon: Users, roles: staff, page: <Roster /> },
  { path: 'teams', title: 'teams', icon: UsersRound, roles: staff, page: <Teams /> },
  { path: 'queue', title: 'queue', icon: Activity, roles: staff, page: <Queue /> },
  { path: 'inbox', title: 'inbox', icon: InboxIcon, roles: instructors, page: <Inbox /> },
  { path: 'connections', title: 'connections', icon: Cable, roles: instructors, page: <Connections /> },
  { path: 'settings', title: 'settings', icon: Settings, roles: instructors, page: <CourseSettings /> },
];
