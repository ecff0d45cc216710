import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { lifecycleWords } from '../../../../core/messages/pages/lifecycle.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { ActionButton } from '../ui/actions.tsx';
import { Panel } from '../ui/page.tsx';

interface Item {
  key: string | number;
  name: string;
  note?: string;
  restore(): Promise<unknown>;
}

function Bin({ items }: { items: Item[] }): ReactNode {
  const t = useWords(lifecycleWords);
  if (items.length === 0) return null;
  return (
    <Panel title={t('bin')} help={t('binHelp')}>
      {items.map(({ key, name, note, restore }) => (
        <div key={key} className="row spread">
          <p>
            <strong>{name}</strong> <small>{note}</small>
          </p>
          <ActionButton label={t('restore')} icon={Undo2} run={restore} />
        </div>
      ))}
    </Panel>
  );
}

export function DeletedCourses(): ReactNode {
  const items = (useGet('/bin', {}).data?.courses ?? []).map(({ id, name }) => ({
    key: id,
    name,
    restore: () => send('POST', '/courses/:course/state', { course: id }, { action: 'restore' }),
  }));
  return <Bin items={items} />;
}

export function DeletedAssignments({ courseId }: { courseId: number }): ReactNode {
  const t = useWords(lifecycleWords);
  const items = (useGet('/bin', {}).data?.assignments ?? [])
    .filter(({ course }) => course === courseId)
    .map(({ slug, title, submissions }) => ({
      key: slug,
      name: title,
      note: `${slug} · ${t('submissions', { count: submissions })}`,
      restore: () => send('POST', '/assignments/:slug/state', { slug }, { action: 'restore' }),
    }));
  return <Bin items={items} />;
}
