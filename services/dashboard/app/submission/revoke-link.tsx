import { Link2Off } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { CopyField } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';

function RevokeForm({ id }: { id: string }): ReactElement {
  const t = useWords(submissionWords);
  const [link, setLink] = useState<string>();
  const revoke = async () => setLink((await send('POST', '/submissions/:id/revoke-status-url', { id })).statusUrl);
  if (link) return <CopyField label={t('newLink')} value={link} />;
  return (
    <Form submit={t('revokeLink')} send={revoke} staysOpen>
      <p>{t('revokeLinkHelp')}</p>
    </Form>
  );
}

export function RevokeLink({ id }: { id: string }): ReactElement {
  return (
    <DialogButton label={useWords(submissionWords)('revokeLink')} icon={Link2Off} worksWhileArchived kind="quiet">
      <RevokeForm id={id} />
    </DialogButton>
  );
}
