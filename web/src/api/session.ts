import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { get, request } from './http.ts';

export interface User {
  email: string;
  isAnonymous: boolean;
}

/** Better Auth words its refusals in its own way. */
export async function authenticate(path: string, body: object = {}): Promise<User> {
  const response = await request('POST', `/auth/${path}`, body);
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.message ?? reply.error?.message ?? 'Signing in failed.');
  return reply.user;
}

async function currentOrGuest(): Promise<User> {
  const session = await get<{ user: User } | null>('/auth/get-session');
  return session?.user ?? authenticate('sign-in/anonymous');
}

export function useSession(): UseQueryResult<User> {
  return useQuery({ queryKey: ['session'], queryFn: currentOrGuest, staleTime: Number.POSITIVE_INFINITY });
}
