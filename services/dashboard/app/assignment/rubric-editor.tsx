import { type ReactElement, useState } from 'react';
import { useNavigate } from 'react-router';
import type { RubricId } from '../../../../core/grade/grade.ts';
import { batchWords } from '../../../../core/messages/pages/batches.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { rubricWords } from '../../../../core/messages/pages/rubric.ts';
import type { Rubric } from '../../../../core/rubric/rubric-schema.ts';
import type { RubricPreview } from '../../../grades/policy/contract.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { editedForms, useMayDiscard } from '../client/unsaved-edits.ts';
import { ActionButton } from '../ui/actions.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Editable } from '../ui/editable.tsx';
import { Input, TextArea } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Person } from '../ui/person.tsx';
import { PointsChange, rubricParts } from '../ui/standing.tsx';
import { Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { ReuseRubric } from './reuse-rubric.tsx';
import { editedRubric, RubricFields } from './rubric-fields.tsx';

interface Proposal {
  /** Null stands for the built-in rubric. */
  rubric: Rubric | string | null;
  /** The revision of the rubric that it was edited from. */
  revision: string | undefined;
  preview: RubricPreview;
}

function WhoMoves({
  proposal: { rubric, revision, preview },
  onClose,
}: {
  proposal: Proposal;
  onClose(): void;
}): ReactElement {
  const t = useWords(rubricWords);
  const commonText = useWords(commonWords);
  const batchText = useWords(batchWords);
  const { slug, base } = useAssignment();
  const navigate = useNavigate();
  const { movers } = preview;
  type Mover = (typeof movers)[number];
  const apply = async (entries: Entries) => {
    const batch = await send(
      'PUT',
      '/assignments/:slug/rubric',
      { slug },
      { rubric, revision, reason: entries.optional('reason') ?? undefined },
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
    <Dialog title={t('whoMoves', { count: movers.length, total: preview.students })} onClose={onClose}>
      <Form submit={t('apply')} send={apply} staysOpen>
        {movers.length === 0 ? (
          <p>{t('nobodyMoves')}</p>
        ) : (
          <div className="card flush">
            <Table
              label={t('preview')}
              rows={movers}
              keyOf={({ student }) => student.id}
              pageSize={8}
              columns={[
                { title: commonText('student'), cell: ({ student }) => <Person person={student} /> },
                ...rubricParts
                  .filter((part) => movers.some(({ rubrics }) => rubrics.some((each) => each.rubric === part)))
                  .map(moveIn),
                {
                  title: 'EC4',
                  numeric: true,
                  sortBy: ({ ec4 }) => (ec4.after ?? 0) - (ec4.before ?? 0),
                  cell: ({ ec4 }) => <PointsChange {...ec4} />,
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

export function RubricEditor(): ReactElement {
  const t = useWords(rubricWords);
  const { slug } = useAssignment();
  const mayDiscard = useMayDiscard();
  const [asFile, setAsFile] = useState(false);
  const [proposal, setProposal] = useState<Proposal>();
  const propose = async (rubric: Proposal['rubric'], revision: string | undefined) =>
    setProposal({
      rubric,
      revision,
      preview: await send('POST', '/assignments/:slug/rubric/preview', { slug }, { rubric }),
    });
  return (
    <Loaded query={useGet('/assignments/:slug/rubric', { slug })} fresh>
      {({ rubric, yaml, builtIn, revision }) => (
        <Editable>
          <div className="row spread">
            <p className="faint">{t('help')}</p>
            <div className="row">
              <ReuseRubric propose={(reused) => propose(reused, revision)} />
              {!builtIn && <ActionButton label={t('restore')} run={() => propose(null, revision)} />}
              <button type="button" className="button" onClick={() => mayDiscard(document) && setAsFile(!asFile)}>
                {t(asFile ? 'asForm' : 'asFile')}
              </button>
            </div>
          </div>
          <Form
            submit={t('preview')}
            key={String(asFile)}
            revision={revision}
            onlyPreviews
            send={(entries, seen) =>
              propose(asFile ? entries.raw('yaml') : editedRubric(rubric, entries), seen.revision)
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
                defaultValue={yaml}
              />
            ) : (
              <RubricFields rubric={rubric} />
            )}
          </Form>
          {proposal && <WhoMoves proposal={proposal} onClose={() => setProposal(undefined)} />}
        </Editable>
      )}
    </Loaded>
  );
}
