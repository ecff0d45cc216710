import { type LucideIcon, X } from 'lucide-react';
import {
  type Context,
  createContext,
  type ReactElement,
  type ReactNode,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { createPortal } from 'react-dom';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { useWords } from '../../language.ts';
import { useIsArchived } from '../client/scope.ts';
import { useMayDiscard } from '../client/unsaved-edits.ts';

/** Closes the dialog around a component; null outside one. */
export const CloseDialog: Context<(() => void) | null> = createContext<(() => void) | null>(null);

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ReactNode;
}): ReactElement {
  const commonText = useWords(commonWords);
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => dialog.current?.close();
  const mayDiscard = useMayDiscard();
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input, select, textarea')?.focus();
  }, []);
  return createPortal(
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onCancel={(event) => {
        // A file chooser that is dismissed also sends `cancel`.
        if (event.target === dialog.current && !mayDiscard(dialog.current)) event.preventDefault();
      }}
      onClose={(event) => event.target === dialog.current && onClose()}
    >
      <div className="stack">
        <div className="row spread">
          <h2 id={id} className="grow">
            {title}
          </h2>
          <button
            type="button"
            className="button quiet"
            aria-label={commonText('close')}
            onClick={() => mayDiscard(dialog.current) && close()}
          >
            <X aria-hidden />
          </button>
        </div>
        <CloseDialog value={close}>{children}</CloseDialog>
      </div>
    </dialog>,
    document.body,
  );
}

export interface ButtonLook {
  label: string;
  icon?: LucideIcon;
  kind?: 'primary' | 'quiet';
  disabled?: boolean;
  /** By default a button is disabled on the pages of what is archived, because the service would refuse it. */
  worksWhileArchived?: boolean;
}

export function useIsDisabled({ disabled = false, worksWhileArchived }: Omit<ButtonLook, 'label'>): boolean {
  return (useIsArchived() && !worksWhileArchived) || disabled;
}

/** A button that opens its children in a dialog. The children are mounted afresh each time. */
export function DialogButton({
  label,
  icon: Icon,
  kind,
  title = label,
  children,
  ...look
}: ButtonLook & { title?: string; children: ReactNode }): ReactElement {
  const disabled = useIsDisabled(look);
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className={`button ${kind ?? ''}`} disabled={disabled} onClick={() => setOpen(true)}>
        {Icon && <Icon aria-hidden />}
        {label}
      </button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          {children}
        </Dialog>
      )}
    </>
  );
}
