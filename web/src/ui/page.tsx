import { type ReactNode, useEffect } from 'react';
import { Link, useLocation } from 'wouter';
import { t } from '../language/language.ts';
import { Empty } from './feedback.tsx';

interface PageProps {
  title: string;
  detail?: ReactNode;
  actions?: ReactNode;
  tabs?: { href: string; label: string }[];
  children: ReactNode;
}

export function useTitle(title?: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Tablespeak` : 'Tablespeak';
  }, [title]);
}

export function Page({ title, detail, actions, tabs, children }: PageProps): ReactNode {
  const [location] = useLocation();
  useTitle(title);
  return (
    <>
      <header className="border-b px-4 sm:px-6 paper:px-0">
        <div className="flex min-h-14 flex-wrap items-center gap-x-3 gap-y-2 py-3">
          {/* Names often differ only at their end, by a year or a month. */}
          <h1 className="line-clamp-2 text-base font-semibold wrap-anywhere sm:max-w-[55%]">{title}</h1>
          <div className="flex min-w-0 flex-auto flex-wrap items-center gap-x-3 gap-y-2">
            <p className="max-w-[calc(100%-3rem)] truncate text-soft">{detail}</p>
            <div className="ml-auto flex flex-wrap gap-2 paper:hidden">{actions}</div>
          </div>
        </div>
        {tabs && (
          <nav aria-label={t('Views', '视图')} className="-mb-px flex gap-4 whitespace-nowrap sm:gap-5">
            {tabs.map(({ href, label }) => (
              <Link
                key={href}
                href={href}
                aria-current={href === location ? 'page' : undefined}
                className="border-b-2 border-transparent pb-2 font-medium text-soft hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
              >
                {label}
              </Link>
            ))}
          </nav>
        )}
      </header>
      {children}
    </>
  );
}

export function Body({ isWide, children }: { isWide?: boolean; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
    <div tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2 paper:overflow-visible">
      <div className={`mx-auto space-y-6 p-4 sm:p-6 paper:px-0 paper:pb-0 ${isWide ? 'max-w-6xl' : 'max-w-3xl'}`}>
        {children}
      </div>
    </div>
  );
}

interface PartProps {
  title: string;
  hint?: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, hint, actions, children }: PartProps): ReactNode {
  return (
    <section className="min-w-0 space-y-3">
      <div className="flex flex-wrap items-center justify-end gap-2">
        <div className="min-w-40 flex-1">
          <h2 className="font-semibold">{title}</h2>
          {hint && <p className="break-words text-soft">{hint}</p>}
        </div>
        {actions && <div className="flex gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Card({ title, actions, children }: PartProps): ReactNode {
  return (
    <figure aria-label={title} className="@container min-w-0 space-y-2 rounded-lg border bg-page p-3 pt-1.5">
      <figcaption className="-mr-2 flex min-h-8 flex-wrap items-center justify-end">
        <span className="min-w-24 flex-1 font-medium break-words">{title}</span>
        <span className="flex items-center paper:hidden">{actions}</span>
      </figcaption>
      {children}
    </figure>
  );
}

export function List({ empty, children }: { empty?: string; children: ReactNode[] }): ReactNode {
  return children.length === 0 ? <Empty>{empty}</Empty> : <ul className="divide-y rounded-lg border">{children}</ul>;
}

interface ItemProps {
  title: ReactNode;
  href?: string;
  detail?: ReactNode;
  children?: ReactNode;
}

export function ListItem({ title, href, detail, children }: ItemProps): ReactNode {
  return (
    <li className="flex items-center gap-2 px-3 py-2">
      <div className="min-w-0 flex-1 break-words">
        <div className="font-medium">
          {href ? (
            <Link href={href} className="hover:underline">
              {title}
            </Link>
          ) : (
            title
          )}
        </div>
        <div className="text-[13px] text-soft">{detail}</div>
      </div>
      {children}
    </li>
  );
}
