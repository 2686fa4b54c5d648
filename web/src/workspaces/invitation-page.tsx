import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { AcceptedInvitation, Invitation } from '../../../shared/contracts/workspaces.ts';
import { SignInForm } from '../account/sign-in-form.tsx';
import { post } from '../api/http.ts';
import { refresh, useApi } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Failure, Loaded } from '../ui/feedback.tsx';
import { Body, Page, Section } from '../ui/page.tsx';
import { ROLE_HINTS, ROLE_NAMES } from './roles.ts';

/** Joining takes a click, so that a mail program which opens the link does not use it up. */
export default function InvitationPage({ secret, isGuest }: { secret: string; isGuest: boolean }): ReactNode {
  const [, navigate] = useLocation();
  const join = useMutation({
    mutationFn: () => post<AcceptedInvitation>(`/invitations/${secret}/accept`),
    async onSuccess({ workspaceId }) {
      await refresh('/workspaces', '/sources', '/boards');
      navigate(`/workspaces/${workspaceId}`, { replace: true });
    },
  });
  return (
    <Page title={t('Invitation', '邀请')}>
      <Body>
        <Loaded query={useApi<Invitation>(`/invitations/${secret}`)}>
          {({ name, role }) => (
            <>
              <Section
                title={t(`You are invited to “${name}”`, `邀请你加入“${name}”`)}
                hint={t(`Your role: ${ROLE_NAMES[role]}. `, `你的角色是${ROLE_NAMES[role]}。`) + ROLE_HINTS[role]}
              >
                <Failure error={join.error} />
                <Button look={isGuest ? 'plain' : 'primary'} disabled={join.isPending} onClick={() => join.mutate()}>
                  {isGuest ? t('Join as a guest', '以访客身份加入') : t('Join', '加入')}
                </Button>
              </Section>
              {isGuest && (
                <Section
                  title={t('Or sign in first', '或者先登录')}
                  hint={t(
                    'Then your colleagues see who you are, and you can use any browser.',
                    '登录后同事能看到你是谁，你也可以在任何浏览器中使用。',
                  )}
                >
                  <SignInForm usual="sign-up" />
                </Section>
              )}
            </>
          )}
        </Loaded>
      </Body>
    </Page>
  );
}
