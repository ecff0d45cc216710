import { stringify } from 'csv-stringify/browser/esm/sync';
import { Download } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Lang } from '../../../../core/language.ts';
import { rosterWords } from '../../../../core/messages/pages/roster.ts';
import { excelOptions } from '../../../csv/excel-options.ts';
import type { PersonRef } from '../../../http/schemas.ts';
import { Notice } from '../../grade/marks.tsx';
import { useLang, useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import type { AnswerOf } from '../client/routes-of-api.ts';
import { CopyField } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { nameOf, namesOf } from '../ui/person.tsx';
import { When } from '../ui/when.tsx';

type Made = AnswerOf<'POST', '/courses/:course/invitations'>;

/** Builds the file for a mail merge in the browser, because the service shows the links only once. */
function asCsvUrl({ invitations }: Made, lang: Lang): string {
  const csv = stringify(invitations, {
    ...excelOptions(lang),
    header: true,
    columns: ['login', 'name', 'email', 'url'],
  });
  return `data:text/csv;charset=utf-8,${encodeURIComponent(csv)}`;
}

/** Makes sign-in links for one person, or by default for everyone who has no password. */
export function Invitations({ course, person }: { course: number; person?: PersonRef }): ReactElement {
  const t = useWords(rosterWords);
  const lang = useLang();
  const [made, setMade] = useState<Made>();
  if (!made) {
    const make = () =>
      send('POST', '/courses/:course/invitations', { course }, { people: person && [person.id] }).then(setMade);
    return (
      <Form submit={t('makeLinks')} send={make} staysOpen>
        <p>{person ? t('inviteHelp', { name: nameOf(person) }) : t('inviteAllHelp')}</p>
      </Form>
    );
  }
  const { invitations, refused } = made;
  return (
    <>
      {invitations.length + refused.length === 0 && <Notice>{t('nobodyToInvite')}</Notice>}
      {refused.length > 0 && <Notice tone="warn">{t('refused', { names: namesOf(refused) })}</Notice>}
      {invitations[0] && (
        <div className="row spread">
          <small>
            {t('expires')} <When at={invitations[0].expiresAt} />
          </small>
          {invitations.length > 1 && (
            <a className="button" download="invitations.csv" href={asCsvUrl(made, lang)}>
              <Download aria-hidden /> {t('downloadLinks')}
            </a>
          )}
        </div>
      )}
      {invitations.map((each) => (
        <CopyField key={each.id} label={nameOf(each)} value={each.url} />
      ))}
    </>
  );
}
