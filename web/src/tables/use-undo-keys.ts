import { useEffect, useEffectEvent } from 'react';

/** In a field or a dialog, the keys keep their own meaning. */
export function useUndoKeys(step: ((direction: 'undo' | 'redo') => void) | undefined): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    const isElsewhere = (event.target as Element).closest('textarea, input:not([type=checkbox]), [role=dialog]');
    if (!step || !(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y') || isElsewhere)
      return;
    event.preventDefault();
    step(key === 'y' || event.shiftKey ? 'redo' : 'undo');
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
