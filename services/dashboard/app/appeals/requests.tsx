import { MessageSquare } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router';
import { appealWords } from '../../../../core/messages/pages/appeals.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { reviewWords } from '../../../../core/messages/pages/review.ts';
import type { RegradeRequestView } from '../../../grades/appeals/contract.ts';
import { Badge } from '../../grade/marks.tsx';
import { useLang, useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { TextArea } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { nameOf } from '../ui/person.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { When } from '../ui/when.tsx';

/** A criterion's title, from the assignment's rubric. */
export function useCriterionTitle(): (id: string) => string {
  const lang = useLang();
  const rubric = useGet('/assignments/:slug/rubric', { slug: useAssignment().slug }).data?.rubric;
  const criteria = Object.entries({ ...rubric?.code.criteria, ...rubric?.profiling.criteria });
  return (id) => criteria.find(([key]) => key === id)?.[1].title[lang] ?? id;
}

export function RequestCard({ request, linked }: { request: RegradeRequestView; linked?: boolean }): ReactElement {
  const t = useWords(appealWords);
  const commonText = useWords(commonWords);
  const reviewText = useWords(reviewWords);
  const titleOf = useCriterionTitle();
  const { slug, base } = useAssignment();
  const { isStaff } = useCourse();
  const { id, student, rubric, criterion, message, answer, createdAt, submission } = request;
  const reply = (entries: Entries) =>
    send(
      'POST',
      '/assignments/:slug/requests/:request/answer',
      { slug, request: id },
      { answer: entries.text('answer') },
    );
  return (
    <article className={`remark ${answer === null ? 'warn' : 'good'}`}>
      <div className="row">
        <Badge tone={answer === null ? 'warn' : 'good'}>{t(answer === null ? 'open' : 'answered')}</Badge>
        <b>{nameOf(student)}</b>
        <small>
          {commonText(rubric)}
          {criterion && ` · ${titleOf(criterion)}`} · <When at={createdAt} />
        </small>
        <span className="grow" />
        {isStaff && linked && (
          <Link className="button" to={`${base}/review/${submission}?request=${id}`}>
            {reviewText('review')}
          </Link>
        )}
        {isStaff && answer === null && (
          <DialogButton label={t('reply')} icon={MessageSquare}>
            <Form submit={t('send')} send={reply}>
              <blockquote className="typed">{message}</blockquote>
              <TextArea name="answer" label={t('answer')} help={t('answerHelp')} required maxLength={2000} />
            </Form>
          </DialogButton>
        )}
      </div>
      <p className="typed">{message}</p>
      {answer !== null && (
        <p className="typed">
          <b>{t('answer')}:</b> {answer}
        </p>
      )}
    </article>
  );
}

/** The requests about some submissions, and nothing where there are none. */
export function RequestsAbout({ submissions, onlyOpen }: { submissions: string[]; onlyOpen?: boolean }): ReactNode {
  const requests = useGet('/assignments/:slug/requests', { slug: useAssignment().slug }).data ?? [];
  return requests
    .filter(({ submission, answer }) => submissions.includes(submission) && !(onlyOpen && answer !== null))
    .map((request) => <RequestCard key={request.id} request={request} />);
}

export function RequestsTab(): ReactElement {
  const t = useWords(appealWords);
  return (
    <Loaded query={useGet('/assignments/:slug/requests', { slug: useAssignment().slug })}>
      {(requests) =>
        requests.length === 0 ? (
          <div className="card">
            <Empty icon={MessageSquare} title={t('noRequests')} />
          </div>
        ) : (
          <div className="stack tight">
            {requests
              .toSorted((a, b) => Number(a.answer !== null) - Number(b.answer !== null))
              .map((request) => (
                <RequestCard key={request.id} request={request} linked />
              ))}
          </div>
        )
      }
    </Loaded>
  );
}
