import { FlaskConical, Upload as UploadIcon } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useRef, useState } from 'react';
import { Link, useLocation } from 'wouter';
import sample from '../../../docs/samples/dirty-sales.csv?raw';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import { queryClient } from '../api/http.ts';
import { COLON, t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { Button } from '../ui/button.tsx';
import { openDialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/feedback.tsx';
import { useLeaveWarning } from '../ui/use-leave-warning.ts';
import { alikeTables } from './alike-tables.ts';
import { SPREADSHEETS } from './upload-file.ts';
import { UploadStatus } from './upload-status.tsx';
import { isMisread, type Upload, useUploads } from './use-uploads.ts';

const ImportOptionsDialog = lazy(() =>
  import('./import-options.tsx').then((loaded) => ({ default: loaded.ImportOptionsDialog })),
);

/** Without a source, the files start a new one. */
export function DropZone({ sourceId }: { sourceId?: string }): ReactNode {
  const { uploads, upload } = useUploads(sourceId);
  const [isOver, setIsOver] = useState(false);
  const [, navigate] = useLocation();
  const zone = useRef<HTMLDivElement>(null);

  async function take(files: Iterable<File> | null, options?: ImportOptions): Promise<void> {
    const done = await upload([...(files ?? [])], options);
    // Someone who has moved on during a long upload is not pulled back.
    if (!done || !zone.current) return;
    const tables = queryClient.getQueryData<Source>([`/sources/${done.sourceId}`])?.tables ?? [];
    const isOffered = alikeTables(tables).some(({ others }) => others.some(({ id }) => done.tableIds.includes(id)));
    if (isOffered) zone.current.closest('[tabindex]')?.scrollTo(0, 0);
    navigate(done.tableIds.length === 1 && !isOffered ? `/tables/${done.tableIds[0]}` : `/sources/${done.sourceId}`, {
      state: { isNew: true },
    });
  }

  useLeaveWarning(uploads.some(({ stage, error }) => stage !== 'reading' && !error));

  return (
    <div ref={zone} className="space-y-3">
      <label
        className={`relative flex cursor-pointer flex-col items-center gap-1.5 rounded-xl border-2 border-dashed px-4 py-8 text-center focus-within:border-accent hover:bg-panel ${isOver ? 'border-accent bg-accent-wash' : ''}`}
        onDragOver={(event) => {
          event.preventDefault();
          setIsOver(true);
        }}
        onDragLeave={() => setIsOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setIsOver(false);
          void take(event.dataTransfer.files);
        }}
      >
        <UploadIcon className="size-5 text-accent" />
        <span className="font-medium">{t('Drop files here, or choose them', '把文件拖到这里，或点击选择')}</span>
        <span className="text-soft">
          {t(
            'CSV, TSV, Excel or OpenDocument, just as they were saved',
            'CSV、TSV、Excel 或 OpenDocument，无需事先整理',
          )}
        </span>
        <input
          type="file"
          multiple
          accept={SPREADSHEETS}
          className="sr-only"
          onChange={({ target }) => {
            void take(target.files);
            target.value = '';
          }}
        />
      </label>
      {!sourceId && (
        <Button onClick={() => take([new File([sample], 'dirty-sales.csv')])}>
          <FlaskConical /> {t('Try a messy sample', '试试一份杂乱的示例')}
        </Button>
      )}
      {uploads.map((one, index) => (
        <Outcome key={index} upload={one} onRetry={(options) => void take([one.file], options)} />
      ))}
    </div>
  );
}

function Outcome({ upload, onRetry }: { upload: Upload; onRetry(options: ImportOptions): void }): ReactNode {
  const { file, error, tableIds, jobId, options: initial = {} } = upload;
  if (tableIds) {
    return (
      <Notice tone="good">
        {t('Imported', '已导入')}{' '}
        <Link href={`/tables/${tableIds[0]}`} className="link">
          {file.name}
        </Link>
      </Notice>
    );
  }
  if (!error) return <UploadStatus name={file.name} {...upload} />;
  const { status = 500 } = error instanceof AppError ? error : {};
  const mayPass = status >= 429;
  const settings = (
    <Suspense>
      <ImportOptionsDialog
        title={file.name}
        path={`/jobs/${jobId}`}
        initial={initial}
        onSubmit={async (options) => onRetry(options)}
      />
    </Suspense>
  );
  return (
    <Notice tone="bad">
      <p>
        <b>{file.name}</b>
        {COLON}
        {serverText(error)}
      </p>
      {isMisread(error) && jobId && (
        <Button onClick={() => openDialog(settings)}>{t('Try other settings', '换一种设置再试')}</Button>
      )}
      {mayPass && <Button onClick={() => onRetry({})}>{t('Try again', '重试')}</Button>}
    </Notice>
  );
}
