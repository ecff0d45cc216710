import { LoaderCircle } from 'lucide-react';
import { type ReactElement, type ReactNode, useContext } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { useWords } from '../../language.ts';
import { useAction } from '../client/api.ts';
import { CloseDialog } from './dialog.tsx';
import { Problem } from './states.tsx';

/** What was typed into a form, by field name. An empty field is null. */
export interface Entries {
  text(name: string): string;
  optional(name: string): string | null;
  number(name: string): number | null;
  checked(name: string): boolean;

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

    file(name) {
      const file = data.get(name);
      return file instanceof File && file.name !== '' ? file : null;
    },
  };
}

interface FormProps {
  /** The button's label. */
  submit: string;
  send(entries: Entries): Promise<unknown>;
  /** The confirmation to show once `send` has succeeded. */
  done?: string;
  /** Keeps the surrounding dialog open after success. */
  staysOpen?: boolean;
  disabled?: boolean;
  onChange?(form: HTMLFormElement): void;
  children?: ReactNode;
}

/** A form that sends itself: it shows progress, the refusal or the confirmation, and refreshes what is on screen. */
export function Form({ submit, send, done, staysOpen, disabled, onChange, children }: FormProps): ReactElement {
  const commonText = useWords(commonWords);
  const close = useContext(CloseDialog);
  const action = useAction(send);
  return (
    <form
      className="stack"
      onChange={(event) => {
        if (!action.isPending) action.reset();
        onChange?.(event.currentTarget);
      }}
      onSubmit={(event) => {
        event.preventDefault();
        // React passes a dialog's events on to the forms around the button that opened it.
        event.stopPropagation();
        if (action.isPending) return;
        action.mutate(entriesOf(event.currentTarget), { onSuccess: () => staysOpen || close?.() });
      }}
    >
      {children}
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
