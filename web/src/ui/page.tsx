import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';

interface PageProps {
  title: ReactNode;
  detail?: ReactNode;
  actions?: ReactNode;
  tabs?: { href: string; label: string }[];
  children: ReactNode;
}

export function Page({ title, detail, actions, tabs, children }: PageProps): ReactNode {
  const [location] = useLocation();
  return (
    <>
      <header className="border-b px-4 sm:px-6">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-2 py-3">
          <h1 className="min-w-0 truncate text-base font-semibold">{title}</h1>
          <p className="flex-1 whitespace-nowrap text-soft">{detail}</p>
          <div className="flex flex-wrap gap-2">{actions}</div>
        </div>
        {tabs && (
          <nav aria-label="Views" className="-mb-px flex gap-5">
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
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className={`mx-auto space-y-6 p-4 sm:p-6 ${isWide ? 'max-w-6xl' : 'max-w-3xl'}`}>{children}</div>
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="space-y-3">
      <h2 className="font-semibold">{title}</h2>
      {children}
    </section>
  );
}
