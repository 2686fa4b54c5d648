import type { KeyboardEvent, ReactNode } from 'react';
import { isComposing } from '../ui/keys.ts';

interface EditorProps {
  label: string;
  text: string;
  /** It was opened by typing over the cell, so the arrows go on to the next one, as in a spreadsheet. */
  isTypedOver: boolean;
  onChange(text: string): void;
  onSave(): void;
  onCancel(): void;
  /** Hands the keyboard back to the grid, this many rows and columns on. */
  onLeave(rows: number, columns: number): void;
}

function focusAtEnd(field: HTMLTextAreaElement | null): void {
  field?.focus({ preventScroll: true });
  field?.setSelectionRange(field.value.length, field.value.length);
}

export function CellEditor({ label, text, isTypedOver, onChange, onSave, onCancel, onLeave }: EditorProps): ReactNode {
  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const moves: Record<string, [number, number] | false> = {
      Enter: !shiftKey && [1, 0],
      Tab: [0, shiftKey ? -1 : 1],
      ArrowDown: isTypedOver && [1, 0],
      ArrowUp: isTypedOver && [-1, 0],
      Escape: [0, 0],
    };
    const move = !isComposing(event) && moves[key];
    if (!move) return;
    event.preventDefault();
    (key === 'Escape' ? onCancel : onSave)();
    onLeave(...move);
  }
  return (
    <textarea
      ref={focusAtEnd}
      aria-label={label}
      value={text}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={onKeyDown}
      onBlur={() => document.hasFocus() && onSave()}
      className="absolute inset-0 size-full resize-none bg-page px-3 leading-8 outline-2 -outline-offset-2"
    />
  );
}
