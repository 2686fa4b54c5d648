import { useMutation } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../language/language.ts';
import { Button, IconButton, type Look } from './button.tsx';
import { Failure } from './feedback.tsx';

let show: (dialog: ReactNode) => void;
let opener: Element | null = null;

/** One at a time, from anywhere. */
export function openDialog(dialog: ReactNode): void {
  opener = document.activeElement;
  show(dialog);
}

export function closeDialog(): void {
  show(null);
}

export function DialogHost(): ReactNode {
  const [dialog, setDialog] = useState<ReactNode>(null);
  useEffect(() => {
    show = setDialog;
    addEventListener('popstate', closeDialog);
    return () => removeEventListener('popstate', closeDialog);
  }, []);
  return dialog;
}

interface DialogProps {
  title: string;
  isWide?: boolean;
  children?: ReactNode;
}

export function Dialog({ title, isWide, children }: DialogProps): ReactNode {
  return (
    <Primitive.Root open onOpenChange={closeDialog}>
      {/* The library's own overlay injects a style sheet, which the content security policy forbids. */}
      <div className="fixed inset-0 z-20 flex items-start justify-center bg-black/45 p-3 sm:pt-[10dvh]">
        <Primitive.Content
          aria-describedby={undefined}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          className={`relative max-h-full w-full space-y-4 overflow-y-auto rounded-xl border bg-page p-5 pb-1 break-words shadow-xl ${isWide ? 'max-w-4xl' : 'max-w-lg'}`}
        >
          <Primitive.Title className="pr-8 text-base font-semibold">{title}</Primitive.Title>
          {children}
          <span className="absolute top-4 right-3">
            <IconButton label={t('Close', '关闭')} icon={X} onClick={closeDialog} />
          </span>
        </Primitive.Content>
      </div>
    </Primitive.Root>
  );
}

interface FormDialogProps extends DialogProps {
  action: string;
  look?: Look;
  /** The dialog stays open, with all that was typed, if this fails. It may resolve with a dialog to show next. */
  onSubmit(form: FormData): Promise<{ next: ReactNode } | unknown>;
}

export function FormDialog({ action, look = 'primary', onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const submit = useMutation({
    mutationFn: onSubmit,
    onSuccess: (result) => show((result as { next?: ReactNode } | undefined)?.next),
  });
  return (
    <Dialog {...dialog}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate(new FormData(event.currentTarget));
        }}
      >
        {children}
        <Failure error={submit.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={closeDialog}>{t('Cancel', '取消')}</Button>
          <Button type="submit" look={look} disabled={submit.isPending}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
