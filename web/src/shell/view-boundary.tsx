import { Component, type ReactNode, Suspense } from 'react';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Notice, Waiting } from '../ui/feedback.tsx';
import { Body } from '../ui/page.tsx';

/** Waits for a view's code, and keeps the rest of the page alive if the view cannot load or draw. */
export class ViewBoundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    if (!this.state.hasFailed) return <Suspense fallback={<Waiting />}>{this.props.children}</Suspense>;
    return (
      <Body>
        <Notice tone="bad">
          {t('This page could not be shown. Your data is safe.', '这个页面无法显示，你的数据不受影响。')}
        </Notice>
        <Button onClick={() => location.reload()}>{t('Reload', '重新加载')}</Button>
      </Body>
    );
  }
}
