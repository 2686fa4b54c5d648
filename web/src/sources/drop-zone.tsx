import { Upload } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useLocation } from 'wouter';
import { Notice, Progress } from '../ui/feedback.tsx';
import { useUploads } from './use-uploads.ts';

/** Without a source, the files start a new one. */
export function DropZone({ sourceId }: { sourceId?: string }): ReactNode {
  const { uploads, upload } = useUploads(sourceId);
  const [isOver, setIsOver] = useState(false);
  const [, navigate] = useLocation();
  const isShown = useRef(true);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);

  async function take(files: FileList | null): Promise<void> {
    const done = await upload([...(files ?? [])]);
    // Someone who has moved on during a long upload is not pulled back.
    if (!done || !isShown.current) return;
    navigate(done.tableIds.length === 1 ? `/tables/${done.tableIds[0]}` : `/sources/${done.sourceId}`);
  }

  return (
    <div className="space-y-3">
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
        <Upload className="size-5 text-accent" />
        <span className="font-medium">Drop files here, or choose them</span>
        <span className="text-soft">CSV, TSV or Excel (.xlsx), just as they were saved</span>
        <input
          type="file"
          multiple
          accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xls"
          className="sr-only"
          onChange={({ target }) => {
            void take(target.files);
            target.value = '';
          }}
        />
      </label>
      {uploads.map(({ key, fileName, stage, fraction, error }) =>
        error ? (
          <Notice key={key} tone="bad">
            <b>{fileName}</b>: {error.message}
          </Notice>
        ) : (
          <div key={key} className="space-y-1.5">
            <p className="truncate">
              {stage} {fileName}
            </p>
            <Progress label={`${stage} ${fileName}`} fraction={fraction} />
          </div>
        ),
      )}
    </div>
  );
}
