import type { ReactNode } from 'react';
import type { LocalModelStatus } from '../../../shared/contracts/providers.ts';
import { Notice, Progress, Working } from '../ui/feedback.tsx';
import { formatBytes } from '../ui/format.ts';

const SET_A_KEY = (
  <>
    start Tablespeak with a key: <code>OPENAI_API_KEY=… npm start</code>
  </>
);

export function NoModel({ reason }: { reason: string }): ReactNode {
  return (
    <Notice tone="warn">
      <p>{reason}</p>
      <p>To ask questions, {SET_A_KEY}. Uploading, cleaning and the SQL tab work without a model.</p>
    </Notice>
  );
}

export function ModelStatus({ model, status }: { model: string; status: LocalModelStatus }): ReactNode {
  switch (status.state) {
    case 'absent':
      return (
        <Notice>
          Your first question downloads {model}
          {status.totalBytes && ` (${formatBytes(status.totalBytes)})`}, which then answers on this machine. For quicker
          answers, {SET_A_KEY}
        </Notice>
      );
    case 'installing':
      return <Working>Installing the runtime for the model (about 80 MB)…</Working>;
    case 'downloading':
      return (
        <Notice>
          <p>
            Downloading {model}: {formatBytes(status.receivedBytes)} of {formatBytes(status.totalBytes)}
          </p>
          <Progress label="Model download" fraction={status.receivedBytes / Math.max(1, status.totalBytes)} />
        </Notice>
      );
    case 'loading':
      return <Working>Loading {model}…</Working>;
    case 'failed':
      return <NoModel reason={status.reason} />;
    case 'ready':
      return null;
  }
}
