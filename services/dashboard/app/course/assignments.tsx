import { ClipboardList, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { courseWords } from '../../../../core/messages/pages/course.ts';
import { lifecycleWords } from '../../../../core/messages/pages/lifecycle.ts';
import { useWords } from '../../language.ts';
import { queryClient, send } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { DeletedAssignments } from '../lifecycle/bin.tsx';
import { StateBadge } from '../lifecycle/state-marks.tsx';
import { Deadlines } from '../ui/deadlines.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Checkbox, Input } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { PackChoiceFields, packChoiceIn } from '../ui/pack-choice.tsx';
import { Page } from '../ui/page.tsx';
import { Empty } from '../ui/states.tsx';

export function Assignments(): ReactElement {
  const t = useWords(courseWords);
  const commonText = useWords(commonWords);
  const lifecycleText = useWords(lifecycleWords);
  const course = useCourse();
  const navigate = useNavigate();
  const create = async (entries: Entries) => {
    // The form can be sent before the library has arrived, and the assignment then gets the default pack.
    const { file, ...pack } = packChoiceIn(entries);
    const choice = file ? { file } : entries.checked('source') && { pack };
    const { slug } = await send(
      'POST',
      '/courses/:course/assignments',
      { course: course.id },
      { slug: entries.text('slug'), title: entries.text('title'), draft: entries.checked('draft'), ...choice },
    );
    await queryClient.invalidateQueries({ queryKey: ['/courses'] });
    await navigate(`/assignments/${slug}/settings`);
  };
  const button = (
    <DialogButton label={t('newAssignment')} icon={Plus} kind="primary">
      <Form submit={commonText('create')} send={create}>
        <Input name="title" label={t('title')} required maxLength={200} />
        <Input
          name="slug"
          label={t('slug')}
          help={t('slugHelp')}
          required
          pattern="[a-z0-9][a-z0-9\-]{0,59}"
          autoCapitalize="none"
        />
        <PackChoiceFields offersText />
        <Checkbox
          name="draft"
          label={lifecycleText('startAsDraft')}
          help={lifecycleText('startAsDraftHelp')}
          defaultChecked
        />
      </Form>
    </DialogButton>
  );
  return (
    <Page
      title={t('assignments')}
      subtitle={course.name}
      actions={course.isInstructor && course.state !== 'archived' && button}
    >
      {course.assignments.length === 0 && (
        <div className="card">
          <Empty icon={ClipboardList} title={t('noAssignments')} help={t('noAssignmentsHelp')} />
        </div>
      )}
      <div className="shelf">
        {course.assignments.map(({ slug, title, state }) => (
          <Link key={slug} to={`/assignments/${slug}`} className="card tile stack tight">
            <StateBadge state={state} />
            <h2>{title}</h2>
            <small>
              <Deadlines slug={slug} />
            </small>
          </Link>
        ))}
      </div>
      {course.isInstructor && <DeletedAssignments courseId={course.id} />}
    </Page>
  );
}
