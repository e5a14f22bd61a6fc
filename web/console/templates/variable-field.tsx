import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, IconButton } from '../../ui/button';
import { Checkbox, FieldError, TextArea, TextField } from '../../ui/fields';
import type { RequestError } from '../../ui/request';
import { useFieldError } from '../kit/refusal';
import type { Variable } from './types';
import { useWordText } from './word-messages';

type Item = Record<string, string>;
export type Typed = string | Item[];

interface VariableFieldProps {
  variable: Variable;
  value: Typed | undefined;
  /** How many lines of text its place takes. */
  lines?: number;
  error: RequestError | null;
  onChange: (value: Typed) => void;
}

/** A Word tag is written `data_de_inicio`, and reads better as "Data de inicio". */
function labelOf(name: string): string {
  return name.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
}

/** What the refusal says of a param, until that param is typed in again. */
function useFaults(error: RequestError | null): { errorIn(param: string): string | null; mend(param: string): void } {
  const errorIn = useFieldError(error);
  const [mended, setMended] = useState({ of: error, params: new Set<string>() });
  const params = mended.of === error ? mended.params : new Set<string>();
  return {
    errorIn: (param) => (params.has(param) ? null : errorIn(param)),
    mend: (param) => setMended({ of: error, params: new Set(params).add(param) }),
  };
}

export function VariableField(props: VariableFieldProps): ReactNode {
  const { variable, value, lines = 1, error, onChange } = props;
  const { name, required, flag, columns, takes } = variable;
  const t = useWordText();
  const { errorIn, mend } = useFaults(error);
  if (columns) return <ListField {...props} columns={columns} />;
  const text = typeof value === 'string' ? value : '';
  const label = labelOf(name);
  if (flag) {
    return (
      <Checkbox label={label} checked={text !== ''} onChange={({ target }) => onChange(target.checked ? 'sim' : '')} />
    );
  }
  const field = {
    label,
    optional: !required,
    autoComplete: 'off',
    placeholder: takes && t(`example.${takes}`),
    value: text,
    error: errorIn(`variables.${name}`),
    onChange: ({ target }: { target: { value: string } }) => {
      mend(`variables.${name}`);
      onChange(target.value);
    },
  };
  return lines > 1 || text.includes('\n') ? (
    <TextArea rows={Math.min(lines, 6)} {...field} />
  ) : (
    <TextField {...field} />
  );
}

function ListField({
  variable,
  columns,
  value,
  error,
  onChange,
}: VariableFieldProps & { columns: string[] }): ReactNode {
  const t = useWordText();
  const { errorIn, mend } = useFaults(error);
  const items: Item[] = Array.isArray(value) ? value : [{}];
  const [list, at] = [labelOf(variable.name), `variables.${variable.name}`];
  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="eyebrow">{list}</legend>
      {items.map((item, index) => (
        <fieldset
          key={index}
          aria-label={t('item', { list, number: index + 1 })}
          className="flex min-w-0 items-end gap-2 rounded-lg border border-line p-3"
        >
          <div className="grid min-w-0 flex-1 grid-cols-[repeat(auto-fit,minmax(8rem,1fr))] gap-3">
            {columns.map((column) => (
              <TextField
                key={column}
                label={labelOf(column)}
                autoComplete="off"
                value={Object.hasOwn(item, column) ? item[column] : ''}
                error={errorIn(`${at}[${index}].${column}`)}
                onChange={({ target }) => {
                  mend(`${at}[${index}].${column}`);
                  onChange(items.map((one) => (one === item ? { ...item, [column]: target.value } : one)));
                }}
              />
            ))}
          </div>
          <IconButton
            icon={Trash2}
            label={t('removeItem', { number: index + 1 })}
            onClick={() => onChange(items.filter((one) => one !== item))}
          />
        </fieldset>
      ))}
      {errorIn(at) && <FieldError>{errorIn(at)}</FieldError>}
      <Button variant="secondary" size="sm" icon={Plus} onClick={() => onChange([...items, {}])}>
        {t('addItem')}
      </Button>
    </fieldset>
  );
}
