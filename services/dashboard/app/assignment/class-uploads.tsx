import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { classUploadWords } from '../../../../core/messages/pages/class-uploads.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import type { ClassItemView, ClassUploadView } from '../../../class-uploads/contract.ts';
import { Badge, Notice } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { saveFile, send, urlOf, useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { ColumnSelect, columnIn, PersonSelect } from '../connections/shared-fields.tsx';
import { RunBadge } from '../submission/progress.tsx';
import { ActionButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Input, Select } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Panel } from '../ui/page.tsx';
import { Person } from '../ui/person.tsx';
import { Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';

const isUnderWay = ({ status }: ClassItemView): boolean => status === 'queued' || status === 'running';

function GiveBack({ upload }: { upload: ClassUploadView }): ReactElement {
  const t = useWords(classUploadWords);
  const { slug, hasReport } = useAssignment();
  function save(entries: Entries): Promise<void> {
    const file = entries.text('file') === 'sheet' ? 'sheet.csv' : 'feedback.zip';
    const params = { slug, upload: upload.id, column: columnIn(entries), outOf: entries.number('outOf') };
    const url = urlOf(`/assignments/:slug/class-uploads/:upload/${file}`, params);
    return saveFile(url, `${slug}-${upload.layout}-${file}`);
  }
  return (
    <DialogButton label={t('giveBack')} icon={Download}>
      <Form submit={t('download')} send={save} staysOpen>
        <p>{t('giveBackHelp')}</p>
        <Select
          name="file"
          label={t('what')}
          options={(['sheet', 'feedback'] as const).map((kind) => [kind, t(kind)])}
        />
        <ColumnSelect hasReport={hasReport} />
        <Input name="outOf" label={t('outOf')} type="number" min={0.01} step="any" defaultValue={100} required />
      </Form>
    </DialogButton>
  );
}

function ChooseStudent({ upload, item }: { upload: number; item: ClassItemView }): ReactElement {
  const t = useWords(classUploadWords);
  const commonText = useWords(commonWords);
  const { slug } = useAssignment();
  const give = (entries: Entries) =>
    send(
      'POST',
      '/assignments/:slug/class-uploads/:upload/items/:item/student',
      { slug, upload, item: item.id },
      { person: Number(entries.text('person')) },
    );
  return (
    <DialogButton label={t('choose')}>
      <Form submit={commonText('save')} send={give}>
        <p>
          {t('sender')}: <b>{item.name}</b>
        </p>
        <PersonSelect />
      </Form>
    </DialogButton>
  );
}

function UploadPanel({ upload }: { upload: ClassUploadView }): ReactElement {
  const t = useWords(classUploadWords);
  const commonText = useWords(commonWords);
  const { slug, base } = useAssignment();
  const { id, name, layout, createdAt, strays, items } = upload;
  const waiting = items.filter(({ canBeGiven }) => canBeGiven);
  const finished = items.length - waiting.length - items.filter(isUnderWay).length;
  const progress = t('progress', { finished, total: items.length });
  const goOn = () => send('POST', '/assignments/:slug/class-uploads/:upload/continue', { slug, upload: id });
  const actions = (
    <>
      {waiting.length > 0 && <ActionButton label={t('continue')} run={goOn} />}
      {(layout === 'moodle' || layout === 'canvas') && <GiveBack upload={upload} />}
    </>
  );
  return (
    <Panel title={name} actions={actions} flush>
      <div className="stack tight padded">
        <p className="row spread" role="status">
          <When at={createdAt} /> <b>{progress}</b>
        </p>
        <progress aria-label={progress} value={finished} max={items.length} />
        {waiting.length > 0 && <Notice tone="warn">{t('waiting', { count: waiting.length })}</Notice>}
        {strays.length > 0 && <Notice tone="plain">{t('strays', { names: strays.join(', ') })}</Notice>}
      </div>
      <Table
        label={name}
        rows={[...waiting, ...items.filter(({ canBeGiven }) => !canBeGiven)]}
        keyOf={(item) => item.id}
        searchIn={(item) => `${item.name} ${item.student?.name} ${item.student?.login}`}
        stacks
        columns={[
          { title: t('sender'), sortBy: (item) => item.name, cell: (item) => item.name },
          {
            title: commonText('student'),
            cell: (item) =>
              item.student ? (
                <Person person={item.student} to={`${base}/submissions/${item.submission}`} />
              ) : (
                item.canBeGiven && <ChooseStudent upload={id} item={item} />
              ),
          },
          {
            title: commonText('state'),
            sortBy: ({ status }) => status,
            cell: ({ status, late }) => (
              <>
                {status ? <RunBadge status={status} /> : <Badge tone="warn">{t('notSubmitted')}</Badge>}{' '}
                {late && <Badge tone="warn">{t('late')}</Badge>}
              </>
            ),
          },
          { title: commonText('reason'), cell: ({ cause }) => cause },
        ]}
      />
    </Panel>
  );
}

export function ClassUploadsTab(): ReactElement {
  const t = useWords(classUploadWords);
  const { slug } = useAssignment();
  const uploads = useGet(
    '/assignments/:slug/class-uploads',
    { slug },
    (all) => all.some(({ items }) => items.some(isUnderWay)) && 3,
  );
  async function upload(entries: Entries): Promise<void> {
    const file = entries.file('file');
    if (file) await send('POST', '/assignments/:slug/class-uploads', { slug }, { file });
  }
  return (
    <>
      <Panel title={t('title')} help={t('help')}>
        <Form submit={t('send')} send={upload}>
          <Input name="file" label={t('file')} type="file" accept=".zip,.tar,.gz,.tgz" required />
        </Form>
      </Panel>
      <Loaded query={uploads}>{(all) => all.map((each) => <UploadPanel key={each.id} upload={each} />)}</Loaded>
    </>
  );
}
