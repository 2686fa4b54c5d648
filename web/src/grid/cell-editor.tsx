import type { KeyboardEvent, ReactNode } from 'react';
import { isComposing } from '../ui/keys.ts';
import type { Draft, Editing } from './use-editing.ts';

interface EditorProps {
  draft: Draft;
  editing: Editing;
  /** Hands the keyboard back to the grid, this many rows and columns on. */
  onLeave(rows: number, columns: number): void;
}

function focusAtEnd(field: HTMLTextAreaElement | null): void {
  field?.focus({ preventScroll: true });
  field?.setSelectionRange(field.value.length, field.value.length);
}

export function CellEditor({ draft, editing, onLeave }: EditorProps): ReactNode {
  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Enter' && !event.shiftKey) editing.save(draft, () => onLeave(1, 0));
    else if (event.key === 'Tab') editing.save(draft, () => onLeave(0, event.shiftKey ? -1 : 1));
    else if (event.key === 'Escape') {
      editing.setDraft(undefined);
      onLeave(0, 0);
    } else return;
    event.preventDefault();
  }
  return (
    <textarea
      ref={focusAtEnd}
      aria-label={draft.column}
      aria-invalid={editing.error !== null}
      value={draft.text}
      onChange={({ target }) => editing.setDraft({ ...draft, text: target.value })}
      onKeyDown={onKeyDown}
      onBlur={() => !editing.error && document.hasFocus() && editing.save(draft)}
      className="absolute inset-0 size-full resize-none bg-page px-3 leading-8 outline-2 -outline-offset-2 aria-invalid:outline-bad"
    />
  );
}
