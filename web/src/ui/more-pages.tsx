import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { t } from '../language/language.ts';
import { Button } from './button.tsx';
import { Failure, Working } from './feedback.tsx';

export function MorePages({
  pages: { error, isFetching, hasNextPage, fetchNextPage },
}: {
  pages: UseInfiniteQueryResult;
}): ReactNode {
  if (isFetching) return <Working />;
  return (
    <>
      <Failure error={error} />
      {hasNextPage && <Button onClick={() => fetchNextPage()}>{t('Show more', '显示更多')}</Button>}
    </>
  );
}
