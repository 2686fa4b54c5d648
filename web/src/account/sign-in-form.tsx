import { useMutation } from '@tanstack/react-query';
import type { FormEvent, ReactNode } from 'react';
import { useEntry } from '../api/queries.ts';
import { authenticate } from '../api/session.ts';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Failure } from '../ui/feedback.tsx';
import { TextField } from '../ui/fields.tsx';

export function SignInForm(): ReactNode {
  const maySignUp = useEntry().data?.signUp;
  const submit = useMutation({
    mutationFn: (form: FormData) =>
      authenticate(`${form.get('way')}/email`, {
        name: form.get('email'),
        email: form.get('email'),
        password: form.get('password'),
      }),
    // A fresh page, so that nothing cached for the last user is left.
    onSuccess: () => location.reload(),
  });
  function send(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    submit.mutate(new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter));
  }
  return (
    <form onSubmit={send} className="max-w-sm space-y-3">
      <TextField label={t('E-mail', '邮箱')} name="email" type="email" autoComplete="email" required />
      <TextField
        label={t('Password', '密码')}
        name="password"
        type="password"
        autoComplete="current-password"
        required
        minLength={8}
      />
      <div className="flex gap-2">
        <Button look="primary" type="submit" name="way" value="sign-in" disabled={submit.isPending}>
          {t('Sign in', '登录')}
        </Button>
        {maySignUp && (
          <Button type="submit" name="way" value="sign-up" disabled={submit.isPending}>
            {t('Create an account', '注册')}
          </Button>
        )}
      </div>
      <Failure error={submit.error} />
    </form>
  );
}
