import { type ReactElement, type ReactNode, useContext, useState } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { commentWords } from '../../../../core/messages/pages/review.ts';
import type { CommentPlace, CommentView } from '../../../submissions/comments/contract.ts';
import { PageLink, PlaceLink } from '../../grade/links.tsx';
import { ReaderIsStaff } from '../../grade/reader.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { ConfirmButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Input, type Options, Select, TextArea } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import type { Address } from './address.ts';

const longestOption = 90;

export function useComments({ id, statusKey }: Address): CommentView[] {
  return useGet('/submissions/:id/comments', { id, statusKey }).data ?? [];
}

/** The text of a comment, which can be filled from those that the class has already been given. */
function CommentText({ initial = '' }: { initial?: string }): ReactElement {
  const t = useWords(commentWords);
  const [text, setText] = useState(initial);
  const used = useGet('/assignments/:slug/comments', { slug: useAssignment().slug }).data ?? [];
  const options: Options = used.map(({ text, uses }) => [
    text,
    `${text.length > longestOption ? `${text.slice(0, longestOption)}…` : text} (${uses})`,
  ]);
  return (
    <>
      <TextArea
        name="text"
        label={t('comment')}
        help={t('help')}
        required
        maxLength={2000}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {used.length > 0 && (
        <Select
          label={t('reuse')}
          options={[['', t('writeNew')], ...options]}
          value={used.some((each) => each.text === text) ? text : ''}
          onChange={({ target }) => setText(target.value)}
        />
      )}
    </>
  );
}

export function NewComment({ id, place }: { id: string; place: CommentPlace }): ReactElement {
  const t = useWords(commentWords);
  const add = (entries: Entries) => {
    const chosen = 'file' in place ? { ...place, line: entries.number('line') ?? place.line } : place;
    return send('POST', '/submissions/:id/comments', { id }, { place: chosen, text: entries.text('text') });
  };
  return (
    <Form submit={useWords(commonWords)('save')} send={add}>
      <CommentText />
      {'file' in place && (
        <Input
          name="line"
          label={t('line')}
          help={place.file}
          type="number"
          min={1}
          required
          defaultValue={place.line}
        />
      )}
    </Form>
  );
}

function CommentActions({ id, comment }: { id: string; comment: CommentView }): ReactElement {
  const t = useWords(commentWords);
  const commonText = useWords(commonWords);
  const params = { id, comment: comment.id };
  return (
    <>
      <DialogButton kind="quiet" label={commonText('edit')} title={t('editTitle')}>
        <Form
          submit={commonText('save')}
          revision={comment.revision}
          send={(entries, { revision }) =>
            send('PUT', '/submissions/:id/comments/:comment', params, { text: entries.text('text'), revision })
          }
        >
          <CommentText initial={comment.text} />
        </Form>
      </DialogButton>
      <ConfirmButton
        kind="quiet"
        label={t('delete')}
        warning={t('deleteWarning')}
        run={() => send('DELETE', '/submissions/:id/comments/:comment', params)}
      />
    </>
  );
}

/** Shows comments, which staff can edit and delete. With `linked`, each one leads to its line or page. */
export function CommentCards({
  id,
  comments,
  linked,
}: {
  id: string;
  comments: CommentView[];
  linked?: boolean;
}): ReactNode {
  const isStaff = useContext(ReaderIsStaff);
  return comments.map((comment) => (
    <article key={comment.id} className="remark info written">
      <div className="row">
        <b>{comment.by}</b>
        {linked &&
          ('file' in comment.place ? <PlaceLink place={comment.place} /> : <PageLink page={comment.place.page} />)}
        <span className="grow" />
        {isStaff && <CommentActions id={id} comment={comment} />}
      </div>
      <p className="typed">{comment.text}</p>
    </article>
  ));
}

/** Every comment on the source and on the report that is shown, so that none goes unseen in a file nobody opens. */
export function AllComments({ address, report }: { address: Address; report: number | undefined }): ReactNode {
  const t = useWords(commentWords);
  const comments = useComments(address).filter(({ place }) => 'file' in place || place.report === report);
  if (comments.length === 0) return null;
  return (
    <section className="stack tight">
      <h2>{t('comments')}</h2>
      <CommentCards id={address.id} comments={comments} linked />
    </section>
  );
}
