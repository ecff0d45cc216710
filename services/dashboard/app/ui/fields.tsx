import { Check, Copy } from 'lucide-react';
import { type ComponentProps, type ReactElement, type ReactNode, useId, useRef, useState } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { useWords } from '../../language.ts';

interface Labelled {
  label: string;
  help?: ReactNode;
}

interface FieldProps extends Labelled {
  control(wiring: { id: string; 'aria-describedby': string | undefined }): ReactNode;
}

function Field({ label, help, control }: FieldProps): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, 'aria-describedby': help ? `${id}-help` : undefined })}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

export function Input({ label, help, ...props }: Labelled & ComponentProps<'input'>): ReactElement {
  return <Field label={label} help={help} control={(wiring) => <input {...wiring} {...props} />} />;
}

export function TextArea({ label, help, ...props }: Labelled & ComponentProps<'textarea'>): ReactElement {
  return <Field label={label} help={help} control={(wiring) => <textarea rows={3} {...wiring} {...props} />} />;
}

export type Options = [value: string, label: string][];

export function Select({
  label,
  help,
  options,
  ...props
}: Labelled & ComponentProps<'select'> & { options: Options }): ReactElement {
  const choices = options.map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));
  return (
    <Field
      label={label}
      help={help}
      control={(wiring) => (
        <select {...wiring} {...props}>
          {choices}
        </select>
      )}
    />
  );
}

export function Checkbox({ label, help, ...props }: Labelled & ComponentProps<'input'>): ReactElement {
  const id = useId();
  return (
    <div className="field check">
      <input type="checkbox" id={id} aria-describedby={help ? `${id}-help` : undefined} {...props} />
      <label htmlFor={id}>{label}</label>
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

/** A read-only field with a button that copies its value. */
export function CopyField({ label, help, value }: Labelled & { value: string }): ReactElement {
  const commonText = useWords(commonWords);
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    input.current?.select();
    // Only a page served over HTTPS or from this computer has a clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(value);
    else document.execCommand('copy');
    setCopied(true);
  };
  return (
    <Field
      label={label}
      help={help}
      control={(wiring) => (
        <div className="row">
          <input {...wiring} ref={input} className="grow mono" readOnly value={value} />
          <button type="button" className="button" onClick={copy}>
            {copied ? <Check aria-hidden /> : <Copy aria-hidden />} {commonText(copied ? 'copied' : 'copy')}
          </button>
        </div>
      )}
    />
  );
}
