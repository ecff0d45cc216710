import { Download } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useNavigate } from 'react-router';
import type { RubricId } from '../../../../core/grade/grade.ts';
import { batchWords } from '../../../../core/messages/pages/batches.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { packWords, rubricWords } from '../../../../core/messages/pages/rubric.ts';
import type { PackChoice } from '../../../courses/packs/contract.ts';
import type { PackPreview, PackView } from '../../../grades/packs/contract.ts';
import { Notice } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { send, urlOf, useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { editedForms, useMayDiscard } from '../client/unsaved-edits.ts';
import { ActionButton } from '../ui/actions.tsx';
import { Dialog, DialogButton } from '../ui/dialog.tsx';
import { Editable } from '../ui/editable.tsx';
import { Input, TextArea } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { PackChoiceFields, packChoiceIn } from '../ui/pack-choice.tsx';
import { Person } from '../ui/person.tsx';
import { PointsChange } from '../ui/standing.tsx';
import { Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { PackNotices } from './pack-notices.tsx';
import { PackTrial } from './pack-trial.tsx';
import { ReuseRubric } from './reuse-rubric.tsx';
import { editedRubric, RubricFields } from './rubric-fields.tsx';

interface Proposal {
  choice: PackChoice;
  /** The revision of the pack that it was edited from. */
  revision: string | undefined;
  preview: PackPreview;
}

function WhoMoves({
  proposal: { choice, revision, preview },
  onClose,
}: {
  proposal: Proposal;
  onClose(): void;
}): ReactElement {
  const t = useWords(rubricWords);
  const commonText = useWords(commonWords);
  const batchText = useWords(batchWords);
  const { slug, base, parts, totalName } = useAssignment();
  const navigate = useNavigate();
  const packText = useWords(packWords);
  const { movers, submissions } = preview;
  const needsRegrade = preview.needsRegrade && submissions.length > 0;
  type Mover = (typeof movers)[number];
  const apply = async (entries: Entries) => {
    const batch = await send(
      'PUT',
      '/assignments/:slug/pack',
      { slug },
      { ...choice, revision, reason: entries.optional('reason') ?? undefined },
    );
    editedForms.clear();
    await navigate(`${base}/regrades/${batch.id}`);
  };
  const moveIn = (part: RubricId): Column<Mover> => ({
    title: commonText(part),
    numeric: true,
    cell({ rubrics }) {
      const move = rubrics.find((each) => each.rubric === part);
      return (
        move && (
          <>
            <PointsChange before={move.before.points} after={move.after.points} />
            {move.before.released && !move.after.released && <small>{t('withdrawn')}</small>}
          </>
        )
      );
    },
  });
  return (
    <Dialog
      title={
        needsRegrade ? packText('needsRegradeTitle') : t('whoMoves', { count: movers.length, total: preview.students })
      }
      onClose={onClose}
    >
      {needsRegrade && <Notice tone="warn">{packText('needsRegrade')}</Notice>}
      {submissions.length > 0 && <PackTrial choice={choice} submissions={submissions} />}
      <Form submit={t('apply')} send={apply} staysOpen>
        {movers.length === 0 ? (
          !needsRegrade && <p>{t('nobodyMoves')}</p>
        ) : (
          <div className="card flush">
            <Table
              label={t('preview')}
              rows={movers}
              keyOf={({ student }) => student.id}
              pageSize={8}
              columns={[
                { title: commonText('student'), cell: ({ student }) => <Person person={student} /> },
                ...parts
                  .filter((part) => movers.some(({ rubrics }) => rubrics.some((each) => each.rubric === part)))
                  .map(moveIn),
                {
                  title: totalName,
                  numeric: true,
                  sortBy: ({ total }) => (total.after ?? 0) - (total.before ?? 0),
                  cell: ({ total }) => <PointsChange {...total} />,
                },
              ]}
            />
          </div>
        )}
        <Input name="reason" label={batchText('optionalReason')} maxLength={2000} />
      </Form>
    </Dialog>
  );
}

function Editor({ pack }: { pack: PackView }): ReactElement {
  const { rubric } = pack;
  const t = useWords(rubricWords);
  const packText = useWords(packWords);
  const { slug } = useAssignment();
  const mayDiscard = useMayDiscard();
  const [asFile, setAsFile] = useState(false);
  const [proposal, setProposal] = useState<Proposal>();
  const propose = async (choice: PackChoice, revision: string | undefined = pack.revision) =>
    setProposal({ choice, revision, preview: await send('POST', '/assignments/:slug/pack/preview', { slug }, choice) });
  const original = useGet('/pack-library', {}).data?.packs.find(({ name }) => name === rubric.name);
  return (
    <>
      <PackNotices />
      <div className="row spread">
        <details>
          <summary>{packText('files', { count: pack.files.length })}</summary>
          <p className="mono typed">{pack.files.join('\n')}</p>
        </details>
        <a className="button" download href={urlOf('/assignments/:slug/pack.zip', { slug })}>
          <Download aria-hidden /> {packText('download')}
        </a>
      </div>
      <Editable>
        <div className="row spread">
          <p className="faint">{t('help')}</p>
          <div className="row">
            <DialogButton label={packText('replace')}>
              <Form submit={t('preview')} send={(entries) => propose(packChoiceIn(entries))}>
                <p>{packText('replaceHelp')}</p>
                <PackChoiceFields />
              </Form>
            </DialogButton>
            <ReuseRubric propose={propose} />
            {original && !pack.isDefault && (
              <ActionButton label={t('restore')} run={() => propose({ builtIn: original.name })} />
            )}
            <button type="button" className="button" onClick={() => mayDiscard(document) && setAsFile(!asFile)}>
              {t(asFile ? 'asForm' : 'asFile')}
            </button>
          </div>
        </div>
        <Form
          submit={t('preview')}
          key={String(asFile)}
          revision={pack.revision}
          onlyPreviews
          send={(entries, seen) =>
            propose(asFile ? { yaml: entries.raw('yaml') } : { rubric: editedRubric(rubric, entries) }, seen.revision)
          }
        >
          {asFile ? (
            <TextArea
              name="yaml"
              label={t('file')}
              help={t('fileHelp')}
              className="mono"
              rows={26}
              spellCheck={false}
              defaultValue={pack.yaml}
            />
          ) : (
            <RubricFields rubric={rubric} />
          )}
        </Form>
        {proposal && <WhoMoves proposal={proposal} onClose={() => setProposal(undefined)} />}
      </Editable>
    </>
  );
}

export function RubricEditor(): ReactElement {
  const { slug } = useAssignment();
  return (
    <Loaded query={useGet('/assignments/:slug/pack', { slug })} fresh>
      {(pack) => <Editor pack={pack} />}
    </Loaded>
  );
}
