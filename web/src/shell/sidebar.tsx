import { CircleUser, Database, House, type LucideIcon, Menu, MessageSquare } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { useConversations, useSources } from '../api/queries.ts';
import type { User } from '../api/session.ts';
import { Button } from '../ui/button.tsx';
import logo from './logo.svg';

export function Sidebar({ user }: { user: User }): ReactNode {
  const [location] = useLocation();
  // On a phone the menu is open for one address only, so following a link closes it.
  const [openAt, setOpenAt] = useState<string | null>(null);
  const isOpen = openAt === location;
  const sources = useSources().data?.sources ?? [];
  const conversations = useConversations().data?.conversations.filter(({ title }) => title) ?? [];

  const item = (href: string, Icon: LucideIcon, label: ReactNode): ReactNode => (
    <Link
      key={href}
      href={href}
      aria-current={location === href || location.startsWith(`${href}/`) ? 'page' : undefined}
      className="flex items-center gap-2 rounded-md px-2 py-1.5 hover:bg-line/60 aria-[current]:bg-line/60 aria-[current]:font-medium"
    >
      <Icon className="size-4 shrink-0 text-soft" />
      <span className="truncate">{label}</span>
    </Link>
  );
  const heading = (text: string): ReactNode => <p className="px-2 pt-4 pb-1 text-xs font-medium text-soft">{text}</p>;

  return (
    <aside className="flex max-h-[70dvh] shrink-0 flex-col border-b bg-panel md:max-h-none md:w-60 md:border-r md:border-b-0">
      <div className="flex items-center justify-between px-4 py-3">
        <Link href="/" className="flex items-center gap-2 text-base font-semibold">
          <img src={logo} alt="" className="size-6" />
          Tablespeak
        </Link>
        <span className="md:hidden">
          <Button aria-label="Menu" aria-expanded={isOpen} onClick={() => setOpenAt(isOpen ? null : location)}>
            <Menu />
          </Button>
        </span>
      </div>
      <nav aria-label="Main" className={`flex-1 overflow-y-auto px-2 pb-3 md:block ${isOpen ? '' : 'hidden'}`}>
        {item('/', House, 'Home')}
        {item('/account', CircleUser, user.isAnonymous ? 'Guest: keep your work' : user.email)}
        {heading('Data')}
        {sources.map(({ id, name }) => item(`/sources/${id}`, Database, name))}
        {conversations.length > 0 && heading('Conversations')}
        {conversations.map(({ id, title }) => item(`/conversations/${id}`, MessageSquare, title))}
      </nav>
    </aside>
  );
}
