import { type ReactNode, useState } from 'react';
import { type Preset, presetSchema } from '../../../shared/contracts/recipes.ts';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { PRESET_NAMES } from './impact-text.ts';

const HINTS: Record<Preset, string> = {
  conservative: t(
    'Tidies spaces and full-width characters, and empties cells such as N/A.',
    '整理空格和全角字符，并清空 N/A 之类的占位内容。',
  ),
  standard: t(
    'Also reads numbers, dates and yes/no, and removes totals and sure duplicates.',
    '还会识别数字、日期和“是/否”，并删除合计行和确定的重复行。',
  ),
  aggressive: t(
    'Also removes every repeated row, and empties what it cannot read.',
    '还会删除所有重复行，并清空无法识别的值。',
  ),
};

interface ChoiceProps {
  /** Null while other steps are previewed. */
  initial: Preset | null;
  /** False once there is a preview, whose Apply is then the main thing to do. */
  isMain: boolean;
  onPreview(preset: Preset): void;
  children: ReactNode;
}

export function PresetChoice({ initial, isMain, onPreview, children }: ChoiceProps): ReactNode {
  const [preset, setPreset] = useState(initial);
  return (
    <div className="space-y-3">
      <fieldset className="grid gap-2 sm:grid-cols-3">
        <legend className="mb-3 font-semibold">{t('How thorough?', '清洗到什么程度？')}</legend>
        {presetSchema.options.map((name) => (
          <label
            key={name}
            className="cursor-pointer space-y-1 rounded-lg border p-3 has-checked:border-accent has-checked:bg-accent-wash"
          >
            <span className="flex items-center gap-2 font-medium">
              <input
                type="radio"
                name="preset"
                className="accent-accent"
                checked={name === preset}
                onChange={() => setPreset(name)}
              />
              {PRESET_NAMES[name]}
            </span>
            <span className="block text-soft">{HINTS[name]}</span>
          </label>
        ))}
      </fieldset>
      <div className="flex flex-wrap items-center gap-2">
        <Button look={isMain ? 'primary' : 'plain'} onClick={() => onPreview(preset ?? 'standard')}>
          {t('Preview', '预览')}
        </Button>
        {children}
        <p className="pl-1 text-soft">
          {t('Nothing changes until you apply it.', '确认应用之前，数据不会有任何改动。')}
        </p>
      </div>
    </div>
  );
}
