import { useMutation } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { readReply } from '../../../shared/contracts/errors.ts';
import { request } from '../api/http.ts';
import { Button } from './button.tsx';
import { Failure } from './feedback.tsx';

export function DeleteButton({
  what,
  path,
  onDeleted,
}: {
  what: string;
  path: string;
  onDeleted(): unknown;
}): ReactNode {
  const remove = useMutation({
    mutationFn: async () => readReply(await request('DELETE', path)),
    onSuccess: onDeleted,
  });
  return (
    <>
      <Button
        disabled={remove.isPending}
        onClick={() => confirm(`Delete ${what}? This cannot be undone.`) && remove.mutate()}
      >
        <Trash2 /> Delete
      </Button>
      <Failure error={remove.error} />
    </>
  );
}
