import type { ComponentProps, ReactNode } from 'react';

const LOOKS = {
  primary: 'bg-accent text-page hover:opacity-90',
  plain: 'border bg-page hover:bg-panel',
};

export function buttonClass(look: keyof typeof LOOKS): string {
  return `inline-flex h-8 shrink-0 items-center gap-1.5 rounded-md px-3 font-medium disabled:opacity-40 [&>svg]:size-4 ${LOOKS[look]}`;
}

export function Button({
  look = 'plain',
  ...props
}: ComponentProps<'button'> & { look?: keyof typeof LOOKS }): ReactNode {
  return <button type="button" className={buttonClass(look)} {...props} />;
}
