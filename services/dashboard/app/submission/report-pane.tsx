import { Download, FileText, MessageSquarePlus } from 'lucide-react';
import { type ReactElement, useContext, useState } from 'react';
import { gradeWords } from '../../../../core/messages/pages/grade.ts';
import { commentWords } from '../../../../core/messages/pages/review.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import type { SubmissionView } from '../../../submissions/contract.ts';
import { Scroller } from '../../grade/marks.tsx';
import { ReaderIsStaff } from '../../grade/reader.ts';
import { useWords } from '../../language.ts';
import { urlOf } from '../client/api.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { Empty } from '../ui/states.tsx';
import { Stepper } from '../ui/stepper.tsx';
import type { Address } from './address.ts';
import { CommentCards, NewComment, useComments } from './comments.tsx';

export const shownReport = ({ reports, gradedReport }: SubmissionView): SubmissionView['reports'][number] | undefined =>
  reports.find(({ number }) => number === gradedReport) ?? reports.at(-1);

/** Shows one page of the PDF as an image that the sandbox rendered, so the browser never parses a student's file. */
export function ReportPane({
  address,
  view,
  page,
  onTurn,
}: {
  address: Address;
  view: SubmissionView;
  page: number;
  onTurn(page: number): void;
}): ReactElement {
  const t = useWords(submissionWords);
  const gradeText = useWords(gradeWords);
  const report = shownReport(view);
  const [zoomed, setZoomed] = useState(false);
  const pages = report?.pages ?? 0;
  const shown = Math.max(1, Math.min(page, pages));
  const label = t('pageOf', { page: shown, pages });
  const params = { ...address, report: report?.number ?? 0 };
  const commentText = useWords(commentWords);
  const mayComment = useContext(ReaderIsStaff) && report !== undefined;
  const comments = useComments(address).filter(
    ({ place }) => 'report' in place && place.report === report?.number && place.page === shown,
  );
  return (
    <section className="pane">
      <div className="row spread toolbar">
        <h2>{gradeText('report')}</h2>
        {pages > 0 && (
          <Stepper
            at={shown}
            total={pages}
            label={label}
            previous={t('previousPage')}
            next={t('nextPage')}
            onStep={onTurn}
          />
        )}
        <span className="stepper">
          {pages > 0 && (
            <button type="button" className="button quiet" aria-pressed={zoomed} onClick={() => setZoomed(!zoomed)}>
              {t(zoomed ? 'fit' : 'zoom')}
            </button>
          )}
          {report && (
            <a className="button quiet" download href={urlOf('/submissions/:id/reports/:report/file.pdf', params)}>
              <Download aria-hidden /> PDF
            </a>
          )}
        </span>
      </div>
      <Scroller label={gradeText('report')}>
        {(mayComment || comments.length > 0) && (
          <div className="stack tight page-comments">
            <CommentCards id={address.id} comments={comments} />
            {mayComment && (
              <DialogButton kind="quiet" icon={MessageSquarePlus} label={commentText('commentOnPage')}>
                <NewComment id={address.id} place={{ report: params.report, page: shown }} />
              </DialogButton>
            )}
          </div>
        )}
        {pages > 0 ? (
          <img
            className={zoomed ? 'pdf-page zoomed' : 'pdf-page'}
            alt={`${report?.name}: ${label}`}
            src={urlOf('/submissions/:id/reports/:report/pages/:page', { ...params, page: shown })}
          />
        ) : (
          <Empty icon={FileText} title={report ? t('noPages') : gradeText('noReport')} />
        )}
      </Scroller>
    </section>
  );
}
