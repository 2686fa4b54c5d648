import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { EntryOptions } from '../../../shared/contracts/account.ts';
import { t } from '../language/language.ts';
import { get, request } from './http.ts';

export interface User {
  email: string;
  isAnonymous: boolean;
}

/** Better Auth words its refusals in its own way. */
export async function authenticate(path: string, body: object = {}): Promise<User> {
  const response = await request('POST', `/auth/${path}`, body);
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.message ?? reply.error?.message ?? t('Signing in failed.', '登录失败。'));
  return reply.user;
}

/** Null if the visitor has to sign in first. */
async function currentOrGuest(): Promise<User | null> {
  const session = await get<{ user: User } | null>('/auth/get-session');
  if (session && !session.user.isAnonymous) return session.user;
  return (await get<EntryOptions>('/entry')).guests ? (session?.user ?? authenticate('sign-in/anonymous')) : null;
}

export function useSession(): UseQueryResult<User | null> {
  return useQuery({ queryKey: ['session'], queryFn: currentOrGuest, staleTime: Number.POSITIVE_INFINITY });
}
