import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ResultExport } from '../../../shared/contracts/derived.ts';
import type { ExportResult } from '../../../shared/contracts/tables.ts';
import { runJob } from '../api/http.ts';
import { t } from '../language/language.ts';
import { IconButton } from './button.tsx';
import { FormDialog, openDialog } from './dialog.tsx';
import { SelectField } from './fields.tsx';

interface DownloadProps {
  /** Saves the rows that the page has. */
  saveShown(): unknown;
  /** Given where those are not all, and the reader may run the query. */
  whole?: false | { sourceId: string; query: Pick<ResultExport, 'sql' | 'plan'> };
  label?: string;
}

export function DownloadRows({ saveShown, whole, label = t('Download as CSV', '下载 CSV') }: DownloadProps): ReactNode {
  if (!whole) return <IconButton label={label} icon={Download} onClick={saveShown} />;
  const title = t('Download all rows', '下载全部行');
  const download = async (form: FormData): Promise<void> =>
    location.assign(
      (await runJob<ExportResult>(`/sources/${whole.sourceId}/exports`, { ...whole.query, format: form.get('format') }))
        .url,
    );
  const dialog = (
    <FormDialog title={title} action={t('Download', '下载')} onSubmit={download}>
      <p className="text-soft">
        {t(
          'Only the first rows are shown here. For the file, the query runs again, to its end.',
          '这里只显示了前面的行。生成文件时会重新查询，包含全部行。',
        )}
      </p>
      <SelectField
        label={t('Format', '格式')}
        name="format"
        options={[
          ['csv', 'CSV'],
          ['xlsx', 'Excel'],
        ]}
      />
    </FormDialog>
  );
  return <IconButton label={title} icon={Download} onClick={() => openDialog(dialog)} />;
}
