import { useQuery } from '@tanstack/react-query';
import type { ProviderList } from '../../../shared/contracts/providers.ts';
import { get, queryClient } from '../api/http.ts';

const KEY = 'provider';
const BUSY_STATES = ['installing', 'downloading', 'loading'];

type Providers = ProviderList['providers'];

export function chooseProvider(id: string): void {
  localStorage.setItem(KEY, id);
  queryClient.setQueryData([KEY], id);
}

/** The one that was chosen last, if it is still there. The local model's state is followed while it may change. */
export function useProvider(isWatching: boolean): { providers?: Providers; provider?: Providers[number] } {
  const chosen = useQuery({ queryKey: [KEY], queryFn: () => localStorage.getItem(KEY) }).data;
  const providers = useQuery({
    queryKey: ['/chat/providers'],
    queryFn: () => get<ProviderList>('/chat/providers'),
    refetchInterval: ({ state }) => {
      const local = state.data?.providers.find(({ status }) => status)?.status?.state;
      return local && (isWatching || BUSY_STATES.includes(local)) ? 700 : false;
    },
  }).data?.providers;
  return { providers, provider: providers?.find(({ id }) => id === chosen) ?? providers?.[0] };
}
