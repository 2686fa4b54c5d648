import type { ReactNode } from 'react';
import { Link } from 'wouter';
import logo from './logo.svg';
import { Preferences } from './preferences.tsx';

export function Brand(): ReactNode {
  return (
    <Link href="/" className="flex items-center gap-2 text-base font-semibold">
      <img src={logo} alt="" className="size-6" />
      Tablespeak
    </Link>
  );
}

/** The frame for someone who is not signed in. */
export function Outside({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex h-dvh flex-col">
      <header className="flex items-center justify-between border-b bg-panel px-4 py-2 sm:px-6">
        <Brand />
        <Preferences />
      </header>
      <main className="flex min-h-0 flex-1 flex-col">{children}</main>
    </div>
  );
}
