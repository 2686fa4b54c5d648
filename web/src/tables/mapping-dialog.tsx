import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { Fitting } from '../../../shared/contracts/imports.ts';
import type { ImportResult } from '../../../shared/contracts/sources.ts';
import { awaitJob, runJob } from '../api/http.ts';
import { t } from '../language/language.ts';
import { FormDialog, openDialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/feedback.tsx';
import type { Options } from '../ui/fields.tsx';
import { SelectField } from '../ui/fields.tsx';

type Mapping = NonNullable<Fitting['mapping']>;
type Finish = (jobId: string, onProgress?: (fraction: number) => void) => Promise<ImportResult>;

/** No column's name has a space in it. */
const [ADD, LEAVE] = ['a new one', 'left out'];

const letters = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
const isSame = (name: string, header: string): boolean => letters(name) === letters(header);

/**
 * Returns a function that waits for a file to join a table, and asks the user how if its headers differ. The server
 * remembers an answer once the file is in, and this does so for files that are still waiting.
 */
export function mappingAsker(): (fileName: string) => Finish {
  const answers = new Map<string, Mapping>();
  return (fileName) => (jobId, onProgress) =>
    awaitJob<ImportResult>(jobId, onProgress).catch(async (error) => {
      if (!(error instanceof AppError && error.proposal)) throw error;
      const headers = JSON.stringify(Object.keys(error.proposal).sort());
      const mapping =
        answers.get(headers) ??
        (await new Promise<Mapping | undefined>((onClose) =>
          openDialog(<MappingDialog key={jobId} {...{ fileName, error, onClose }} />),
        ));
      if (!mapping) throw error;
      const result = await runJob<ImportResult>(`/jobs/${jobId}/retry`, { mapping }, onProgress);
      answers.set(headers, mapping);
      return result;
    });
}

interface MappingProps {
  fileName: string;
  error: AppError;
  onClose(mapping: Mapping | undefined): void;
}

function MappingDialog({ fileName, error: { proposal = {}, examples }, onClose }: MappingProps): ReactNode {
  const ofTable = new Map(Object.entries(examples?.table ?? {}));
  const lines = (examples?.headers ?? []).map((header) => [header, proposal[header] ?? null] as const);
  const [choices, setChoices] = useState(lines.map(([, to]) => (to === null ? LEAVE : ofTable.has(to) ? to : ADD)));
  const answer = useRef<Mapping>(undefined);
  useEffect(() => () => onClose(answer.current), [onClose]);

  const choose = (index: number, choice: string): void =>
    setChoices(
      choices.map((other, at) => (at === index ? choice : other === choice && ofTable.has(choice) ? ADD : other)),
    );
  function newName(header: string, proposed: string | null): string {
    if (proposed !== null && !ofTable.has(proposed) && !isSame(proposed, header)) return proposed;
    return [...ofTable.keys()].some((name) => isSame(name, header)) ? `${header} 2` : header;
  }
  async function save(): Promise<void> {
    answer.current = Object.fromEntries(
      lines.map(([header, proposed], index) => {
        const choice = choices[index] ?? LEAVE;
        return [header, choice === LEAVE ? null : choice === ADD ? newName(header.slice(0, 190), proposed) : choice];
      }),
    );
  }
  const options: Options = [
    ...[...ofTable.keys()].map((name) => [name, name] as const),
    [ADD, t('New column', '作为新列加入')],
    [LEAVE, t('Leave it out', '不导入')],
  ];
  const lacking = [...ofTable.keys()].filter((name) => !choices.includes(name));
  const samples = (values: string[] = []): ReactNode => (
    <p className="min-h-4 truncate text-xs text-soft">{values.join(' · ')}</p>
  );
  return (
    <FormDialog
      title={t(`Match the columns of ${fileName}`, `匹配 ${fileName} 的各列`)}
      action={t('Use these', '按此导入')}
      onSubmit={save}
    >
      <p className="text-soft">
        {t(
          "Its headers differ from the table's. Check where each goes: the next file like it will go the same way.",
          '它的表头与这张表不同。请确认每一列的去向，以后同样的文件会沿用。',
        )}
      </p>
      <ul className="divide-y rounded-lg border">
        {lines.map(([header], index) => (
          <li
            key={header}
            className={`grid grid-cols-2 gap-3 px-3 py-1.5 ${isSame(choices[index] ?? '', header) ? '' : 'bg-panel'}`}
          >
            <div className="min-w-0">
              <p className="py-1.5 font-medium wrap-anywhere">{header}</p>
              {samples(examples?.file[header])}
            </div>
            <div className="min-w-0">
              <SelectField
                label={header}
                hidesLabel
                options={options}
                value={choices[index]}
                onChange={({ target }) => choose(index, target.value)}
              />
              {samples(ofTable.get(choices[index] ?? ''))}
            </div>
          </li>
        ))}
      </ul>
      {lacking.length > 0 && (
        <Notice tone="warn">
          {t(
            `This file's rows will be empty in: ${lacking.join(', ')}.`,
            `这个文件的行在以下列中为空：${lacking.join('、')}。`,
          )}
        </Notice>
      )}
    </FormDialog>
  );
}
