import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Table } from '../../../shared/contracts/tables.ts';
import type { Key } from '../../../shared/contracts/words/say.ts';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { Notice } from '../ui/feedback.tsx';

const SHOWN = 3;
/** Those that could make a figure wrong come first. */
const LEFT_OUT: Key[] = [
  'report.uncalculated',
  'report.doubtfulHeader',
  'report.nextTable',
  'report.passedRows',
  'report.hiddenSheet',
  'report.corrected',
  'report.dayCounts',
  'report.titleRows',
  'report.skipped',
  'report.moreSkipped',
];

/** Says on a new table what of its file it does not hold, or may have misread. */
export function LeftOutNotice({ table }: { table: Table }): ReactNode {
  const notes = LEFT_OUT.flatMap((kind) => table.keyedImportNotes.filter(({ key }) => key === kind));
  if (notes.length === 0) return null;
  return (
    <Notice>
      {notes.slice(0, SHOWN).map((note) => (
        <p key={note.message} className="line-clamp-3">
          {serverText(note)}
        </p>
      ))}
      <Link href={`/tables/${table.id}/details`} className="link">
        {t('See how the file was read', '查看文件是如何读取的')}
      </Link>
    </Notice>
  );
}
