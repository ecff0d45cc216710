import { LoaderCircle } from 'lucide-react';
import { Fragment, type ReactElement, type ReactNode, useContext, useEffect, useRef, useState } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { useWords } from '../../language.ts';
import { useAction } from '../client/api.ts';
import { editedForms } from '../client/unsaved-edits.ts';
import { CloseDialog } from './dialog.tsx';
import { Problem } from './states.tsx';

/** What was typed into a form, by field name. An empty field is null. */
export interface Entries {
  text(name: string): string;
  optional(name: string): string | null;
  number(name: string): number | null;
  checked(name: string): boolean;

  /** The values of the ticked boxes that share a name. */
  all(name: string): string[];
  file(name: string): File | null;
  /** Untrimmed, for a password or a file's text. */
  raw(name: string): string;
}

export function entriesOf(form: HTMLFormElement): Entries {
  const data = new FormData(form);
  const raw = (name: string) => String(data.get(name) ?? '');
  const text = (name: string) => raw(name).trim();
  return {
    raw,
    text,
    optional: (name) => text(name) || null,
    number: (name) => (text(name) === '' ? null : Number(text(name))),
    checked: (name) => data.has(name),
    all: (name) => data.getAll(name).map(String),

    file(name) {
      const file = data.get(name);
      return file instanceof File && file.name !== '' ? file : null;
    },
  };
}

export interface Sending {
  /** The revision that the fields were filled from. */
  revision: string | undefined;
  /** It stays the same until the form is edited, so a second tap or a retry is not a second hand-in. */
  idempotencyKey: string;
}

/** `crypto.randomUUID` would need HTTPS, which a server on a campus network may lack. */
const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

interface FormProps {
  /** The button's label. */
  submit: string;
  send(entries: Entries, sending: Sending): Promise<unknown>;
  /** The revision of what the form edits. The fields follow a newer one only while nothing has been typed. */
  revision?: string | undefined;
  /** Sending only shows a preview, so the edits are still unsaved afterwards. */
  onlyPreviews?: boolean;
  /** The confirmation to show once `send` has succeeded. */
  done?: string;
  /** Keeps the surrounding dialog open after success. */
  staysOpen?: boolean;
  disabled?: boolean;
  onChange?(form: HTMLFormElement): void;
  children?: ReactNode;
}

/** A form that sends itself: it shows progress, the refusal or the confirmation, and refreshes what is on screen. */
export function Form({
  submit,
  send,
  revision,
  onlyPreviews,
  done,
  staysOpen,
  disabled,
  onChange,
  children,
}: FormProps): ReactElement {
  const commonText = useWords(commonWords);
  const close = useContext(CloseDialog);
  const element = useRef<HTMLFormElement>(null);
  const sending = useRef<Sending>({ revision, idempotencyKey: newKey() });
  const [fieldsKey, setFieldsKey] = useState(revision);
  useEffect(() => {
    const isEdited = element.current !== null && editedForms.has(element.current);
    if (isEdited || revision === sending.current.revision) return;
    sending.current.revision = revision;
    setFieldsKey(revision);
  }, [revision]);

  const action = useAction(async (form: HTMLFormElement) => {
    // The edits are forgotten before sending, because `send` may itself go to another page.
    const wasEdited = !onlyPreviews && editedForms.delete(form);
    try {
      const saved: { revision?: string } = Object(await send(entriesOf(form), { ...sending.current }));
      sending.current.revision = saved.revision ?? sending.current.revision;
    } catch (error) {
      if (wasEdited) editedForms.add(form);
      throw error;
    }
  });
  return (
    <form
      ref={element}
      className="stack"
      onChange={({ currentTarget: form, target }) => {
        if (!action.isPending) action.reset();
        sending.current.idempotencyKey = newKey();
        // A password is not worth a warning, and a dialog's fields belong to its own form.
        if (form.contains(target) && !form.querySelector('[type=password]')) editedForms.add(form);
        onChange?.(form);
      }}
      onSubmit={(event) => {
        event.preventDefault();
        // React passes a dialog's events on to the forms around the button that opened it.
        event.stopPropagation();
        if (action.isPending) return;
        action.mutate(event.currentTarget, { onSuccess: () => staysOpen || close?.() });
      }}
    >
      <Fragment key={fieldsKey}>{children}</Fragment>
      <Problem error={action.error} />
      <div className="row">
        <button type="submit" className="button primary" disabled={disabled} aria-busy={action.isPending}>
          {action.isPending && <LoaderCircle className="spin" aria-hidden />}
          {submit}
        </button>
        {close && (
          <button type="button" className="button" onClick={close}>
            {commonText('cancel')}
          </button>
        )}
        <span role="status">{action.isSuccess && done && <span className="badge good">{done}</span>}</span>
      </div>
    </form>
  );
}
