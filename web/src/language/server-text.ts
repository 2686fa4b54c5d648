import { type Said, textOf } from '../../../shared/contracts/words/say.ts';
import { LANGUAGE } from './language.ts';

/** A message of the server's, or an error of the page's own, in the reader's language. */
export function serverText(said: Said): string {
  return textOf(said, LANGUAGE);
}
