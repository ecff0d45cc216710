import { MessageSquare } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { appealWords } from '../../../../core/messages/pages/appeals.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { reviewWords } from '../../../../core/messages/pages/review.ts';
import type { RegradeRequestView } from '../../../grades/appeals/contract.ts';
import { Badge } from '../../grade/marks.tsx';
import { useLang, useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment, useCourse, useIsArchived } from '../client/scope.ts';
import { Dialog } from '../ui/dialog.tsx';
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
  const isArchived = useIsArchived();
  // The dialog outlives its button, so that a colleague's answer does not take away what is being typed.
  const [isReplying, setReplying] = useState(false);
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
          <button type="button" className="button" disabled={isArchived} onClick={() => setReplying(true)}>
            <MessageSquare aria-hidden />
            {t('reply')}
          </button>
        )}
        {isReplying && (
          <Dialog title={t('reply')} onClose={() => setReplying(false)}>
            <Form submit={t('send')} send={reply}>
              <blockquote className="typed">{message}</blockquote>
              <TextArea name="answer" label={t('answer')} help={t('answerHelp')} required maxLength={2000} />
            </Form>
          </Dialog>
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
  // A request that is answered while it is on screen stays there, with any reply that is being typed.
  const [seenOpen] = useState(new Set<number>());
  for (const { id, answer } of requests) if (answer === null) seenOpen.add(id);
  return requests
    .filter(({ id, submission }) => submissions.includes(submission) && (!onlyOpen || seenOpen.has(id)))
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
