import { Archive, EyeOff, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import type { Action, State } from '../../../../core/course/lifecycle.ts';
import { lifecycleWords } from '../../../../core/messages/pages/lifecycle.ts';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { ConfirmButton } from '../ui/actions.tsx';
import { Panel } from '../ui/page.tsx';
import { CopyAssignment, CopyCourse } from './copy.tsx';

interface StateButtonsProps {
  state: State;
  change(action: Action): Promise<unknown>;
  /** The page whose bin will hold it. */
  binPath: string;
}

function StateButtons({ state, change, binPath }: StateButtonsProps): ReactElement {
  const t = useWords(lifecycleWords);
  const navigate = useNavigate();
  return (
    <>
      {state === 'published' && (
        <ConfirmButton
          label={t('unpublish')}
          icon={EyeOff}
          warning={t('unpublishWarning')}
          run={() => change('unpublish')}
        />
      )}
      {state !== 'archived' && (
        <ConfirmButton
          label={t('archive')}
          icon={Archive}
          warning={t('archiveWarning')}
          run={() => change('archive')}
        />
      )}
      <ConfirmButton
        label={t('delete')}
        worksWhileArchived
        icon={Trash2}
        warning={t('deleteWarning')}
        run={() => change('delete').then(() => navigate(binPath))}
      />
    </>
  );
}

export function ManageCourse(): ReactElement {
  const t = useWords(lifecycleWords);
  const { id, state } = useCourse();
  const change = (action: Action) => send('POST', '/courses/:course/state', { course: id }, { action });
  return (
    <Panel title={t('manageCourse')} help={t('manageHelp')}>
      <div className="row">
        <CopyCourse />
        <StateButtons state={state} change={change} binPath="/" />
      </div>
    </Panel>
  );
}

export function ManageAssignment(): ReactElement {
  const t = useWords(lifecycleWords);
  const course = useCourse();
  const { slug, state } = useAssignment();
  const change = (action: Action) => send('POST', '/assignments/:slug/state', { slug }, { action });
  return (
    <Panel title={t('manageAssignment')} help={t('manageHelp')}>
      <div className="row">
        <CopyAssignment />
        {course.state !== 'archived' && (
          <StateButtons state={state} change={change} binPath={`/courses/${course.id}/assignments`} />
        )}
      </div>
    </Panel>
  );
}
