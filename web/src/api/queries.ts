import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useLocation } from 'wouter';
import type { Conversation, ConversationSummary } from '../../../shared/contracts/conversations.ts';
import type { Profile } from '../../../shared/contracts/profile.ts';
import type { ProviderList } from '../../../shared/contracts/providers.ts';
import type { Source, SourceSummary } from '../../../shared/contracts/sources.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { get, queryClient } from './http.ts';

/** A query's key is its path, then whatever else should make it load again. */
export function useApi<Reply>(path: string, ...versions: unknown[]): UseQueryResult<Reply> {
  return useQuery({ queryKey: [path, ...versions], queryFn: () => get<Reply>(path) });
}

export async function refresh(...paths: string[]): Promise<void> {
  await Promise.all(paths.map((path) => queryClient.invalidateQueries({ queryKey: [path] })));
}

export const useSources = (): UseQueryResult<{ sources: SourceSummary[] }> => useApi('/sources');
export const useSource = (id: string): UseQueryResult<Source> => useApi(`/sources/${id}`);
export const useTable = (id: string): UseQueryResult<Table> => useApi(`/tables/${id}`);
export const useConversations = (): UseQueryResult<{ conversations: ConversationSummary[] }> =>
  useApi('/conversations');

export function useProfile({ id, revision, profileStatus }: Table): UseQueryResult<Profile> {
  return useApi(`/tables/${id}/profile`, revision, profileStatus);
}

export function refreshTable({ id, sourceId }: Table): Promise<void> {
  return refresh(`/tables/${id}`, `/sources/${sourceId}`);
}

/** After a reload, a turn may still be running with no stream to follow. */
export function useConversation(id: string): UseQueryResult<Conversation> {
  return useQuery({
    queryKey: [`/conversations/${id}`],
    queryFn: () => get<Conversation>(`/conversations/${id}`),
    refetchInterval: ({ state }) => (state.data?.turns.at(-1)?.status === 'running' ? 1000 : false),
  });
}

export function useProviders(isWatching: boolean): UseQueryResult<ProviderList> {
  return useQuery({
    queryKey: ['/chat/providers'],
    queryFn: () => get<ProviderList>('/chat/providers'),
    refetchInterval: ({ state }) => {
      const local = state.data?.providers.find(({ status }) => status)?.status?.state;
      return local && (isWatching || ['installing', 'downloading', 'loading'].includes(local)) ? 700 : false;
    },
  });
}

/** Goes home from the page of something that has just been deleted. */
export function useLeave(): () => Promise<void> {
  const [, navigate] = useLocation();
  return () => {
    navigate('/');
    return refresh('/sources', '/conversations');
  };
}
