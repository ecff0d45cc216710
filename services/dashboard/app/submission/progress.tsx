import { Circle, CircleCheck, LoaderCircle } from 'lucide-react';
import { type ReactElement, type ReactNode, useContext } from 'react';
import { stageLabels } from '../../../../core/messages/grade/labels.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import type { SubmissionView } from '../../../submissions/contract.ts';
import { Badge, type Tone } from '../../grade/marks.tsx';
import { ReaderIsStaff } from '../../grade/reader.ts';
import { useWords } from '../../language.ts';

const stages = [
  'checkout',
  'build',
  'observe',
  'recognise',
  'validate',
  'experiment',
  'profile',
  'score',
  'report',
] as const;
const stageNames = { ...stageLabels, report: submissionWords.readingReport };
const tones: Record<SubmissionView['status'], Tone> = {
  queued: 'plain',
  running: 'info',
  graded: 'good',
  failed: 'bad',
  superseded: 'plain',
};

function MayLeave(): ReactNode {
  const t = useWords(submissionWords);
  return !useContext(ReaderIsStaff) && <small>{t('mayLeave')}</small>;
}

export function RunBadge({ status, stage }: { status: SubmissionView['status']; stage?: string | null }): ReactElement {
  const t = useWords(submissionWords);
  const stageName = useWords(stageNames);
  const known = stages.find((each) => each === stage);
  return <Badge tone={tones[status]}>{known ? stageName(known) : t(status)}</Badge>;
}

function StageIcon({ isDone, isCurrent }: { isDone: boolean; isCurrent: boolean }): ReactElement {
  if (isDone) return <CircleCheck aria-hidden />;
  return isCurrent ? <LoaderCircle className="spin" aria-hidden /> : <Circle aria-hidden />;
}

/** Shows a submission's position or stage while it is queued or running. */
export function LiveProgress({ view }: { view: SubmissionView }): ReactNode {
  const t = useWords(submissionWords);
  const stageName = useWords(stageNames);
  const { status, stage, queuePosition, estimatedWaitSeconds: wait } = view;
  if (status !== 'queued' && status !== 'running') return null;
  const steps = stages.filter((each) => each !== 'report' || stage === 'report' || view.reports.length > 0);
  const current = steps.find((each) => each === stage);
  const reached = current ? steps.indexOf(current) : Number(view.commit !== null);
  const activity = current ? stageName(current) : t(status);
  return (
    <div className="card columns">
      <div className="stack tight" role="status">
        <h2>{queuePosition === null ? activity : t('position', { position: queuePosition })}</h2>
        {wait !== null && (
          <p>
            {wait < 90
              ? t('waitSeconds', { count: Math.ceil(wait) })
              : t('waitMinutes', { count: Math.round(wait / 60) })}
          </p>
        )}
        <MayLeave />
      </div>
      <ol className="stages">
        {steps.map((step, index) => (
          <li
            key={step}
            className={index < reached ? 'done' : undefined}
            aria-current={step === current ? 'step' : undefined}
          >
            <StageIcon isDone={index < reached} isCurrent={step === current} />
            {stageName(step)}
          </li>
        ))}
      </ol>
    </div>
  );
}
