import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, Info, LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const TONES = {
  info: { Icon: Info, colours: 'bg-panel text-soft' },
  warn: { Icon: TriangleAlert, colours: 'bg-warn-wash text-warn' },
  bad: { Icon: CircleAlert, colours: 'bg-bad-wash text-bad' },
};

export function Notice({ tone = 'info', children }: { tone?: keyof typeof TONES; children: ReactNode }): ReactNode {
  const { Icon, colours } = TONES[tone];
  return (
    <div role={tone === 'bad' ? 'alert' : 'note'} className={`flex gap-2.5 rounded-lg px-3 py-2.5 ${colours}`}>
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="min-w-0 flex-1 space-y-1.5 break-words">{children}</div>
    </div>
  );
}

export function Failure({ error }: { error: { message: string } | null | undefined }): ReactNode {
  return error && <Notice tone="bad">{error.message}</Notice>;
}

export function Working({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return (
    <p role="status" className="flex items-center gap-2 text-soft">
      <LoaderCircle className="size-4 animate-spin" />
      {children}
    </p>
  );
}

export function Progress({ label, fraction }: { label: string; fraction: number }): ReactNode {
  const percent = Math.round(100 * fraction);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="h-1.5 overflow-hidden rounded-full bg-line"
    >
      <div className="h-full bg-accent transition-[width]" style={{ width: `${Math.max(2, percent)}%` }} />
    </div>
  );
}

/** Shows a query's loading and error states, and otherwise hands its data on. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return <div className="p-4">{query.error ? <Failure error={query.error} /> : <Working />}</div>;
}
