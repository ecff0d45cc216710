import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { packWords } from '../../../../core/messages/pages/rubric.ts';
import { Notice } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { ActionButton } from '../ui/actions.tsx';

/** As many ids as fit in one request. The notice stays for any others. */
const mostAtOnce = 1500;

/** What the pack needs of an instructor: a reference corrected, or submissions regraded. */
export function PackNotices(): ReactNode {
  const t = useWords(packWords);
  const { slug, base } = useAssignment();
  const navigate = useNavigate();
  const { toRegrade = [], fault } = useGet('/assignments/:slug/pack', { slug }).data ?? {};
  const regrade = async () => {
    const { id } = await send(
      'POST',
      '/assignments/:slug/regrade',
      { slug },
      { submissions: toRegrade.slice(0, mostAtOnce) },
    );
    await navigate(`${base}/regrades/${id}`);
  };
  return (
    <>
      {fault && (
        <Notice tone="bad">
          <p>{t('fault')}</p>
          <p className="mono typed">{fault}</p>
        </Notice>
      )}
      {toRegrade.length > 0 && (
        <Notice tone="warn">
          <div className="row spread">
            {t('outdated', { count: toRegrade.length })}
            <ActionButton label={t('regrade')} kind="primary" run={regrade} />
          </div>
        </Notice>
      )}
    </>
  );
}
