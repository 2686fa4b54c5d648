import { useMutation } from '@tanstack/react-query';
import type { FormEvent, ReactNode } from 'react';
import type { EntryOptions } from '../../../shared/contracts/account.ts';
import { useApi } from '../api/queries.ts';
import { authenticate } from '../api/session.ts';
import { Button } from '../ui/button.tsx';
import { Failure } from '../ui/feedback.tsx';

const FIELD = 'mt-1 block h-9 w-full rounded-md border px-2.5';

export function SignInForm(): ReactNode {
  const maySignUp = useApi<EntryOptions>('/entry').data?.signUp;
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
      <label className="block">
        E-mail
        <input name="email" type="email" autoComplete="email" required className={FIELD} />
      </label>
      <label className="block">
        Password
        <input
          name="password"
          type="password"
          autoComplete="current-password"
          required
          minLength={8}
          className={FIELD}
        />
      </label>
      <div className="flex gap-2">
        <Button look="primary" type="submit" name="way" value="sign-in" disabled={submit.isPending}>
          Sign in
        </Button>
        {maySignUp && (
          <Button type="submit" name="way" value="sign-up" disabled={submit.isPending}>
            Create an account
          </Button>
        )}
      </div>
      <Failure error={submit.error} />
    </form>
  );
}
