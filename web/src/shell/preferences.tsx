import { Languages, Monitor, Moon, Sun, SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';
import { switchLanguage, t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Menu } from '../ui/menu.tsx';
import { chooseTheme } from './theme.ts';

export function Preferences(): ReactNode {
  return (
    <div className="flex items-center gap-1">
      <Button look="quiet" lang={t('zh-CN', 'en')} onClick={switchLanguage}>
        <Languages /> {t('中文', 'English')}
      </Button>
      <Menu
        label={t('Theme', '外观')}
        icon={SunMoon}
        items={[
          { label: t('Light', '浅色'), icon: Sun, run: () => chooseTheme('light') },
          { label: t('Dark', '深色'), icon: Moon, run: () => chooseTheme('dark') },
          { label: t('As the system', '跟随系统'), icon: Monitor, run: () => chooseTheme('system') },
        ]}
      />
    </div>
  );
}
