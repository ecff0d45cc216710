import { Send } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useNavigate } from 'react-router';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import type { StudentView } from '../../../grades/students/contract.ts';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { UploadReport } from '../submission/actions.tsx';
import { HandInWarnings } from '../submission/hand-in-warnings.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Checkbox, Input, Select } from '../ui/fields.tsx';
import { type Entries, Form, type Sending } from '../ui/form.tsx';
import { When } from '../ui/when.tsx';
import { codeForReport } from './code-for-report.ts';

/** The branch to offer again. A tag or a commit is not offered, because it would hand in the same code. */
function rememberedRef([latest]: StudentView['submissions']): string {
  if (!latest?.ref) return '';
  return latest.commit === null ? latest.ref : (latest.branch ?? '');
}

function RepositoryFields({ work }: { work: StudentView }): ReactElement {
  const t = useWords(submissionWords);
  const { submissions } = work;
  return (
    <>
      <Input
        name="repoUrl"
        label={t('repoUrl')}
        inputMode="url"
        autoCapitalize="none"
        required
        placeholder="https://"
        defaultValue={work.repoUrl ?? submissions[0]?.repoUrl}
      />
      <Input
        name="ref"
        label={t('ref')}
        help={t('refHelp')}
        autoCapitalize="none"
        defaultValue={rememberedRef(submissions)}
      />
    </>
  );
}

function CodeForm({ work }: { work: StudentView }): ReactElement {
  const t = useWords(submissionWords);
  const { slug, base, parts } = useAssignment();
  const courseId = useCourse().id;
  const navigate = useNavigate();
  const { code, profiling, submissions } = work;
  const [isReportOnly, setReportOnly] = useState(!code.open);
  const [isUpload, setUpload] = useState(Boolean(submissions[0]?.uploadName));
  const [hasFile, setHasFile] = useState(false);
  const handedIn = parts.filter((part) => (part === 'code' ? !isReportOnly : isReportOnly || hasFile));
  const submit = async (entries: Entries, { idempotencyKey }: Sending) => {
    const { id } = await send(
      'POST',
      '/submissions',
      {},
      {
        assignment: slug,
        course: courseId,
        student: work.student.login,
        repoUrl: entries.optional('repoUrl') ?? undefined,
        file: entries.file('file') ?? undefined,
        ref: entries.optional('ref'),
        reportOnly: !code.open || entries.checked('reportOnly'),
        report: entries.file('report') ?? undefined,
      },
      idempotencyKey,
    );
    await navigate(`${base}/submissions/${id}`);
  };
  return (
    <Form submit={t('send')} send={submit} staysOpen>
      <Select
        label={t('handInAs')}
        options={[
          ['repository', t('asRepository')],
          ['file', t('asFile')],
        ]}
        value={isUpload ? 'file' : 'repository'}
        onChange={({ target }) => setUpload(target.value === 'file')}
      />
      {isUpload ? (
        <Input name="file" label={t('workFile')} help={t('workFileHelp')} type="file" required />
      ) : (
        <RepositoryFields work={work} />
      )}
      {profiling.open && (
        <Input
          name="report"
          label={t('optionalPdf')}
          help={code.open && t('laterHelp')}
          type="file"
          onChange={({ target }) => setHasFile(target.value !== '')}
          accept=".pdf,application/pdf"
        />
      )}
      {profiling.open && (code.attempts.length > 0 || !code.open) && (
        <Checkbox
          name="reportOnly"
          label={t('reportOnly')}
          help={t('reportOnlyHelp')}
          onChange={({ target }) => setReportOnly(target.checked)}
          defaultChecked={!code.open}
          disabled={!code.open}
        />
      )}
      <HandInWarnings person={work.student.id} parts={handedIn} />
    </Form>
  );
}

export function HandInCode({ work }: { work: StudentView }): ReactElement {
  const t = useWords(submissionWords);
  const { hasReport } = useAssignment();
  const { code, profiling } = work;
  return (
    <DialogButton
      label={t(code.open || !hasReport ? 'handInCode' : 'handInForReport')}
      icon={Send}
      kind={code.open ? 'primary' : undefined}
      disabled={!code.open && !profiling.open}
    >
      <CodeForm work={work} />
    </DialogButton>
  );
}

export function HandInReport({ work }: { work: StudentView }): ReactElement {
  const t = useWords(submissionWords);
  const { base } = useAssignment();
  const navigate = useNavigate();
  const { attempts, standing } = work.code;
  const code = codeForReport({ submissions: work.submissions, attempts, lastCounts: standing.counted?.by === 'last' });
  if (!code) return <small>{t('codeFirst')}</small>;
  return (
    <UploadReport
      address={{ id: code.id }}
      against={<When at={code.receivedAt} />}
      kind="primary"
      disabled={!work.profiling.open}
      onSent={() => navigate(`${base}/submissions/${code.id}`)}
    />
  );
}
