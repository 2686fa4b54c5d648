import type { KeyboardEvent } from 'react';

/** With a Chinese input method, Enter picks a word. Safari tells so only by the key code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}
