import { lazy, type ReactNode, Suspense } from 'react';
import { Route, Switch } from 'wouter';
import { AccountPage } from '../account/account-page.tsx';
import { SignInForm } from '../account/sign-in-form.tsx';
import { useSession } from '../api/session.ts';
import { HomePage } from '../home/home-page.tsx';
import { SourcePage } from '../sources/source-page.tsx';
import { Loaded, Notice, Working } from '../ui/feedback.tsx';
import { Body } from '../ui/page.tsx';
import { Sidebar } from './sidebar.tsx';

const ConversationPage = lazy(() =>
  import('../chat/conversation-page.tsx').then((page) => ({ default: page.ConversationPage })),
);
const TablePage = lazy(() => import('../tables/table-page.tsx').then((page) => ({ default: page.TablePage })));

export function App(): ReactNode {
  return (
    <Loaded query={useSession()}>
      {(user) =>
        user === null ? (
          <main className="mx-auto max-w-sm space-y-4 p-6 pt-24">
            <h1 className="text-xl font-semibold">Sign in to Tablespeak</h1>
            <SignInForm />
          </main>
        ) : (
          <div className="flex h-dvh flex-col md:flex-row">
            <Sidebar user={user} />
            <main className="flex min-h-0 min-w-0 flex-1 flex-col">
              <Suspense
                fallback={
                  <Body>
                    <Working />
                  </Body>
                }
              >
                <Switch>
                  <Route path="/" component={HomePage} />
                  <Route path="/account" component={AccountPage} />
                  <Route path="/sources/:id/:tab?">{({ id, tab }) => <SourcePage key={id} id={id} tab={tab} />}</Route>
                  <Route path="/tables/:id/:tab?">{({ id, tab }) => <TablePage key={id} id={id} tab={tab} />}</Route>
                  <Route path="/conversations/:id">{({ id }) => <ConversationPage key={id} id={id} />}</Route>
                  <Route>
                    <Body>
                      <Notice>There is no page at this address.</Notice>
                    </Body>
                  </Route>
                </Switch>
              </Suspense>
            </main>
          </div>
        )
      }
    </Loaded>
  );
}
