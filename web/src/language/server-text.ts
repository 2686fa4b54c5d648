import type { ErrorCode } from '../../../shared/contracts/errors.ts';
import { IS_CHINESE } from './language.ts';

let chinese: typeof import('./chinese/index.ts') | undefined;

/** The API speaks English, to programs and models alike. Its Chinese is loaded only for those who read it. */
export async function loadServerText(): Promise<void> {
  if (IS_CHINESE) chinese = await import('./chinese/index.ts');
}

export function serverText(text: string): string {
  return chinese?.translate(text) ?? text;
}

export function errorText(error: { message: string; code?: ErrorCode }): string {
  return chinese?.translateError(error) ?? error.message;
}
