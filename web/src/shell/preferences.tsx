import { Languages } from 'lucide-react';
import type { ReactNode } from 'react';
import { switchLanguage, t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import type { Theme } from './theme.ts';
import { chooseTheme, currentTheme } from './theme.ts';

export function Preferences(): ReactNode {
  return (
    <div className="flex items-center gap-1">
      <Button look="quiet" lang={t('zh-CN', 'en')} onClick={switchLanguage}>
        <Languages /> {t('中文', 'English')}
      </Button>
      {/* The browser's own list, since a menu's library would be a tenth of the first screen's script. */}
      <select
        aria-label={t('Theme', '外观')}
        defaultValue={currentTheme()}
        onChange={({ target }) => chooseTheme(target.value as Theme)}
        className="h-8 min-w-0 rounded-md bg-panel px-1 text-[13px] text-soft"
      >
        <option value="system">{t('System theme', '跟随系统')}</option>
        <option value="light">{t('Light', '浅色')}</option>
        <option value="dark">{t('Dark', '深色')}</option>
      </select>
    </div>
  );
}
