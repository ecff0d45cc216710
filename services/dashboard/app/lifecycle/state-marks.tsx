import type { ReactElement, ReactNode } from 'react';
import type { Action, State } from '../../../../core/course/lifecycle.ts';
import { lifecycleWords } from '../../../../core/messages/pages/lifecycle.ts';
import { Badge, Notice } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { ActionButton } from '../ui/actions.tsx';

export function StateBadge({ state }: { state: State }): ReactNode {
  const t = useWords(lifecycleWords);
  return state !== 'published' && <Badge tone={state === 'draft' ? 'warn' : 'plain'}>{t(state)}</Badge>;
}

function StateNotice({ text, children }: { text: string; children: ReactNode }): ReactElement {
  return (
    <Notice tone="warn">
      <div className="row spread">
        <p>{text}</p>
        {children}
      </div>
    </Notice>
  );
}

/** Says that the page's course or assignment is a draft or archived, and offers an instructor the way out. */
export function StateNotices(): ReactNode {
  const t = useWords(lifecycleWords);
  const course = useCourse();
  const { slug, state } = useAssignment();
  if (course.state === 'published' && state === 'published') return null;
  const forCourse = (action: Action, label: string) =>
    course.isInstructor && (
      <ActionButton
        label={label}
        worksWhileArchived
        run={() => send('POST', '/courses/:course/state', { course: course.id }, { action })}
      />
    );
  const forAssignment = (action: 'publish' | 'unarchive') =>
    course.isInstructor && (
      <ActionButton
        label={t(action)}
        worksWhileArchived
        run={() => send('POST', '/assignments/:slug/state', { slug }, { action })}
      />
    );
  return (
    <div className="stack tight state-notices">
      {course.state === 'archived' ? (
        <StateNotice text={t('courseArchived')}>{forCourse('unarchive', t('unarchive'))}</StateNotice>
      ) : (
        <>
          {course.state === 'draft' && (
            <StateNotice text={t('courseDraft')}>{forCourse('publish', t('publishCourse'))}</StateNotice>
          )}
          {state === 'draft' && <StateNotice text={t('assignmentDraft')}>{forAssignment('publish')}</StateNotice>}
          {state === 'archived' && (
            <StateNotice text={t('assignmentArchived')}>{forAssignment('unarchive')}</StateNotice>
          )}
        </>
      )}
    </div>
  );
}
