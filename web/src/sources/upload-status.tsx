import type { ReactNode } from 'react';
import { Progress } from '../ui/feedback.tsx';
import { STAGE_NAMES, type UploadProgress } from './upload-file.ts';

export function UploadStatus({ name, stage, fraction }: UploadProgress & { name: string }): ReactNode {
  const label = `${STAGE_NAMES[stage]} ${name}`;
  return (
    <div className="space-y-1.5">
      <p className="truncate">{label}</p>
      <Progress label={label} fraction={fraction} />
    </div>
  );
}
