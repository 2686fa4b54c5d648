import type { ReactNode } from 'react';
import type { ImportPreview, RowRole } from '../../../shared/contracts/imports.ts';
import { t } from '../language/language.ts';
import { Scroller } from '../ui/cells.tsx';

const LEFT_OUT = 'text-soft italic';
const ROLES: Record<RowRole, { name: string; look: string }> = {
  title: { name: t('title', '标题'), look: LEFT_OUT },
  header: { name: t('header', '表头'), look: 'bg-accent-wash font-medium' },
  repeat: { name: t('about the header', '表头说明'), look: LEFT_OUT },
  data: { name: '', look: '' },
  total: { name: t('total', '合计'), look: 'bg-warn-wash' },
  note: { name: t('note', '备注'), look: LEFT_OUT },
};

/** The first rows of a file, each with what it is taken for. */
export function PreviewRows({
  rows,
  onChoose,
}: {
  rows: ImportPreview['rows'];
  onChoose(line: number): void;
}): ReactNode {
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  return (
    <Scroller label={t('The first rows of the file', '文件开头的几行')} className="h-64 rounded-lg border">
      <tbody>
        {rows.map(({ line, role, isImported, cells }) => (
          <tr key={line} className={`cursor-pointer hover:bg-panel ${ROLES[role].look}`} onClick={() => onChoose(line)}>
            <th scope="row" className="w-0 border-r border-b px-2 text-left font-normal whitespace-nowrap not-italic">
              <button
                type="button"
                aria-pressed={role === 'header'}
                aria-label={t(`Use row ${line} as the header`, `以第 ${line} 行为表头`)}
                className="min-w-6 py-1 text-right tabular-nums"
              >
                {line}
              </button>{' '}
              <span className="text-xs">
                {ROLES[role].name}
                {role === 'total' && !isImported && t(', left out', '，不导入')}
              </span>
            </th>
            {Array.from({ length: cells.length === 1 ? 1 : width }, (_, column) => (
              <td
                key={column}
                colSpan={cells.length === 1 ? width : 1}
                className="max-w-56 truncate border-b px-2 py-1"
              >
                {cells[column]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Scroller>
  );
}
