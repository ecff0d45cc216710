import { LoaderCircle } from 'lucide-react';
import type { ReactElement } from 'react';
import { useAction } from '../client/api.ts';
import { type ButtonLook, Dialog, DialogButton, useIsDisabled } from './dialog.tsx';
import { Form } from './form.tsx';
import { Problem } from './states.tsx';

interface ActionProps extends ButtonLook {
  run(): Promise<unknown>;
}

/** A button that asks the service for something at once, and shows a refusal in a dialog. */
export function ActionButton({ label, icon: Icon, kind, run, ...look }: ActionProps): ReactElement {
  const disabled = useIsDisabled(look);
  const action = useAction<void>(run);
  return (
    <>
      <button
        type="button"
        className={`button ${kind ?? ''}`}
        disabled={disabled || action.isPending}
        onClick={() => action.mutate()}
      >
        {action.isPending ? <LoaderCircle className="spin" aria-hidden /> : Icon && <Icon aria-hidden />}
        {label}
      </button>
      {action.error && (
        <Dialog title={label} onClose={action.reset}>
          <Problem error={action.error} />
        </Dialog>
      )}
    </>
  );
}

/** A button that asks for confirmation before it runs its action. */
export function ConfirmButton({ run, warning, ...look }: ActionProps & { warning: string }): ReactElement {
  return (
    <DialogButton {...look}>
      <Form submit={look.label} send={run}>
        <p>{warning}</p>
      </Form>
    </DialogButton>
  );
}
