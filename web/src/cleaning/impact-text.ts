import type { Cleaning, ColumnImpact, Impact, MergeReport } from '../../../shared/contracts/cleanings.ts';
import type { Preset } from '../../../shared/contracts/recipes.ts';
import { t } from '../language/language.ts';
import { count, formatNumber } from '../ui/format.ts';

export const PRESET_NAMES: Record<Preset, string> = {
  conservative: t('Conservative', '保守'),
  standard: t('Standard', '标准'),
  aggressive: t('Aggressive', '彻底'),
};

export const isRetyped = ({ typeBefore, typeAfter }: ColumnImpact): boolean => typeBefore !== typeAfter;

export function hasEffect({ changedCells, removedRows, addedRows, columns, reshaped }: Impact): boolean {
  return changedCells + removedRows + addedRows > 0 || columns.some(isRetyped) || reshaped;
}

export function impactSentence(impact: Impact): string {
  const { changedCells, removedRows, addedRows, unresolvedCells, columns } = impact;
  const retyped = columns.filter((column) => column.typeBefore && isRetyped(column)).length;
  const parts = [
    changedCells > 0 && t(`${count(changedCells, 'cell')} changed`, `修改 ${count(changedCells, 'cell')}`),
    retyped > 0 && t(`${count(retyped, 'column')} retyped`, `转换 ${count(retyped, 'column')}的类型`),
    impact.reshaped && t('different columns', '列有变动'),
    removedRows > 0 && t(`${count(removedRows, 'row')} removed`, `删除 ${count(removedRows, 'row')}`),
    addedRows > 0 && t(`${count(addedRows, 'row')} added`, `新增 ${count(addedRows, 'row')}`),
  ].filter(Boolean);
  const summary =
    parts.length > 0
      ? t(`In all: ${parts.join(', ')}.`, `总计：${parts.join('，')}。`)
      : t('There is nothing to change.', '没有需要修改的内容。');
  const left = count(unresolvedCells, 'value');
  return unresolvedCells > 0
    ? summary + t(` Left as is, being unreadable or unclear: ${left}.`, `另有 ${left}无法确定，保持原样。`)
    : summary;
}

export function mergeSentence({ mode, fileName, fileRows }: MergeReport): string {
  const rows = count(fileRows, 'row');
  return {
    append: t(`${fileName} brings ${rows}.`, `从 ${fileName} 追加 ${rows}。`),
    replace: t(
      `${fileName} replaces the rows with its own ${formatNumber(fileRows)}.`,
      `用 ${fileName} 的 ${rows}替换现有数据。`,
    ),
    takeOut: t(`${fileName}, which brought ${rows}, is taken out.`, `移出 ${fileName}（当初导入了 ${rows}）。`),
  }[mode];
}

export const MERGE_NAMES: Record<MergeReport['mode'], string> = {
  append: t('Append', '追加'),
  replace: t('Replace', '替换'),
  takeOut: t('Take out', '移出'),
};

export function recipeName({ preset, recipeName: name }: Pick<Cleaning, 'preset' | 'recipeName'>): string {
  return preset ? PRESET_NAMES[preset] : (name ?? t('Own steps', '自定义步骤'));
}

export function runName(run: Pick<Cleaning, 'preset' | 'recipeName' | 'merge'>): string {
  return run.merge ? `${MERGE_NAMES[run.merge.mode]} ${run.merge.fileName}` : recipeName(run);
}
