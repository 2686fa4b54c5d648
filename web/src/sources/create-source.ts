import type { Created } from '../../../shared/contracts/sources.ts';
import { post } from '../api/http.ts';

/** In the reader's own time zone. */
export async function createSource(name: string, workspaceId?: string): Promise<string> {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return (await post<Created>('/sources', { name, timeZone, workspaceId })).id;
}
