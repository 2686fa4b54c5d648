import type { ReactNode } from 'react';
import type { Account } from '../../../shared/contracts/account.ts';
import type { Usage } from '../../../shared/contracts/chat.ts';
import { post } from '../api/http.ts';
import { useApi } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { DeleteButton } from '../ui/delete-button.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { formatBytes } from '../ui/format.ts';
import { Body, Page, Section } from '../ui/page.tsx';
import { SignInForm } from './sign-in-form.tsx';

const inWords = ({ inputTokens, outputTokens }: Usage): string =>
  `${inputTokens.toLocaleString()} read, ${outputTokens.toLocaleString()} written`;

export function AccountPage(): ReactNode {
  return (
    <Loaded query={useApi<Account>('/account')}>
      {({ email, storage, tokens }) => (
        <Page
          title={email ?? 'Guest'}
          actions={
            <>
              {email && (
                <Button onClick={() => post('/auth/sign-out').then(() => location.assign('/'))}>Sign out</Button>
              )}
              <DeleteButton
                what="your account, with all its data and conversations"
                path="/account"
                onDeleted={() => location.assign('/')}
              />
            </>
          }
        >
          <Body>
            {!email && (
              <Section title="Keep your work">
                <p className="text-soft">
                  As a guest, only this browser can reach your data. Signing in or up keeps all of it.
                </p>
                <SignInForm />
              </Section>
            )}
            <Section title="Use">
              <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-1 [&>dt]:text-soft">
                <dt>Storage</dt>
                <dd>
                  {formatBytes(storage.usedBytes)}
                  {storage.quotaBytes && ` of ${formatBytes(storage.quotaBytes)}`}
                </dd>
                <dt>Tokens today</dt>
                <dd>{inWords(tokens.today)}</dd>
                <dt>Tokens in all</dt>
                <dd>{inWords(tokens.total)}</dd>
              </dl>
            </Section>
          </Body>
        </Page>
      )}
    </Loaded>
  );
}
