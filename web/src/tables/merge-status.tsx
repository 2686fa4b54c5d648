import type { ReactNode } from 'react';
import { listed, t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { UploadStatus } from '../sources/upload-status.tsx';
import { Notice } from '../ui/feedback.tsx';
import type { Merge } from './use-merge.ts';

export function MergeStatus({ merge: { running, added, refused } }: { merge: Merge }): ReactNode {
  if (running) return <UploadStatus {...running} />;
  const names = listed(added);
  const message =
    added.length > 1
      ? `${names} are in. Undo takes them out again, one by one.`
      : `${names} is in. Undo takes it out again.`;
  return (
    <>
      {added.length > 0 && <Notice tone="good">{t(message, `已导入 ${names}，可以撤销。`)}</Notice>}
      {refused.map(({ name, error }) => (
        <Notice key={name} tone="bad">
          <p className="font-medium">{name}</p>
          <p>{serverText(error)}</p>
        </Notice>
      ))}
    </>
  );
}
