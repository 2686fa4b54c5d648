import { Check, Copy } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import { t } from '../language/language.ts';
import { Button } from './button.tsx';

const CONTROL = 'min-h-8 w-full min-w-0 rounded-md border bg-page px-2 py-1 placeholder:text-soft';

interface Labelled {
  label: string;
  /** For a field whose place already says what it is. */
  hidesLabel?: boolean;
}

function Field({ label, hidesLabel, children }: Labelled & { children(id: string): ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="relative flex min-w-0 flex-1 flex-col justify-end">
      <label htmlFor={id} className={hidesLabel ? 'sr-only' : 'mb-1 font-medium wrap-anywhere'}>
        {label}
      </label>
      {children(id)}
    </div>
  );
}

export function TextField({ label, hidesLabel, ...input }: Labelled & ComponentProps<'input'>): ReactNode {
  return <Field {...{ label, hidesLabel }}>{(id) => <input id={id} className={CONTROL} {...input} />}</Field>;
}

export function LongTextField({ label, ...input }: Labelled & ComponentProps<'textarea'>): ReactNode {
  return <Field label={label}>{(id) => <textarea id={id} rows={3} className={CONTROL} {...input} />}</Field>;
}

/** Each option is a value and its label. */
export type Options = readonly (readonly [string, string])[];

export function SelectField({
  label,
  hidesLabel,
  options,
  ...select
}: Labelled & ComponentProps<'select'> & { options: Options }): ReactNode {
  return (
    <Field {...{ label, hidesLabel }}>
      {(id) => (
        <select id={id} className={`${CONTROL} truncate`} {...select}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function CheckField({ label, ...input }: { label: ReactNode } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="flex min-w-0 cursor-pointer items-center gap-2">
      <input type="checkbox" className="size-4 shrink-0 accent-accent" {...input} />
      <span className="min-w-0 break-words">{label}</span>
    </label>
  );
}

interface CheckGroupProps {
  label: string;
  name: string;
  options: readonly string[];
  initial?: readonly string[];
}

export function CheckGroup({ label, name, options, initial = [] }: CheckGroupProps): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{label}</legend>
      <div className="flex max-h-48 flex-wrap gap-y-1.5 overflow-y-auto p-0.5 max-sm:fades-below *:min-w-1/2 *:pr-2">
        {options.map((option) => (
          <CheckField
            key={option}
            label={option}
            name={name}
            value={option}
            defaultChecked={initial.includes(option)}
          />
        ))}
      </div>
    </fieldset>
  );
}

export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  const [isCopied, setIsCopied] = useState(false);
  return (
    <div className="flex items-end gap-2">
      <TextField label={label} readOnly value={value} onFocus={({ target }) => target.select()} />
      {/* A page on plain HTTP has no clipboard. */}
      {isSecureContext && (
        <Button onClick={() => navigator.clipboard.writeText(value).then(() => setIsCopied(true))}>
          {isCopied ? <Check /> : <Copy />} {isCopied ? t('Copied', '已复制') : t('Copy', '复制')}
        </Button>
      )}
    </div>
  );
}
