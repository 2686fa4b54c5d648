import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

const LOOKS = {
  primary: 'bg-accent px-3 font-medium text-page hover:opacity-95',
  danger: 'bg-bad px-3 font-medium text-page hover:opacity-95',
  plain: 'border bg-page px-3 font-medium hover:bg-panel',
  quiet: 'px-2 text-[13px] text-soft hover:bg-line/60 hover:text-ink aria-pressed:bg-line/60 aria-pressed:text-ink',
};
export type Look = keyof typeof LOOKS;

export function buttonClass(look: Look): string {
  return `inline-flex h-8 max-w-full shrink-0 items-center gap-1.5 rounded-md whitespace-nowrap disabled:opacity-40 [&>svg]:size-4 [&>svg]:shrink-0 ${LOOKS[look]}`;
}

type ButtonProps = ComponentProps<'button'> & { look?: Look };

export function Button({ look = 'plain', ...props }: ButtonProps): ReactNode {
  return <button type="button" className={buttonClass(look)} {...props} />;
}

export function IconButton({
  label,
  icon: Icon,
  ...props
}: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return (
    <Button look="quiet" aria-label={label} title={label} {...props}>
      <Icon />
    </Button>
  );
}
