// "Why did sales fall in March?" is planned as "how much did they fall", and that change is then explained.

import type { DriversRequest, Explanation } from '../../../shared/contracts/drivers.ts';
import type { Picker } from '../../../shared/contracts/plan-text.ts';
import { listText, picking } from '../../../shared/contracts/plan-text.ts';
import type { Plan } from '../../../shared/contracts/plans.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import { textOf } from '../../../shared/contracts/words/say.ts';
import type { Question } from './question.ts';
import { asText } from './sentence.ts';

export const noReasons = (t: Picker): string => t('the reasons behind its figures', '数字背后的原因');

export const asksWhy = (question: Question): boolean => /why|为/i.test(question.cue('beyond')?.text ?? '');

export const asksWhyItChanged = (question: Question): boolean =>
  asksWhy(question) && !!question.cue('change') && question.clues.some(({ kind }) => kind === 'period');

/** The change that a plan works out, if it is that of one measure between two periods. */
export function changeIn({ measures, by = [], where }: Plan): DriversRequest | undefined {
  const [later, earlier] = measures.find(({ subtract }) => subtract)?.subtract ?? [];
  const [to, from] = [later, earlier].map((side) => side?.where?.findLast(({ test }) => test === 'during'));
  if (!later || !to?.value || !from?.value || by.some(({ grain }) => grain)) return undefined;
  const measure = { ...later, where: later.where?.filter((one) => one !== to) };
  return { measure, where, date: { table: to.table, column: to.column, via: to.via }, from: from.value, to: to.value };
}

/** Its figures are in the explanation above it. The question may have the direction wrong, so that is said first. */
export function whyText({ change, from, to, drivers, breakdowns, note }: Explanation, language: Language): string {
  const t = picking(language);
  const moved = [t('fell', '下降了'), t('did not change', '没有变化'), t('rose', '上升了')][
    Math.sign(Number(change)) + 1
  ];
  const named = drivers.slice(0, 3).map(({ table, column, value }) => {
    const label = breakdowns.find((one) => one.table === table && one.column === column)?.labels[language];
    return `${value ?? t('(empty)', '（空）')}${t(` (${label})`, `（${label}）`)}`;
  });
  const opening =
    change === null ? '' : t(`From ${from} to ${to} it ${moved}. `, `从 ${from} 到 ${to}，这个数字${moved}。`);
  const found = note
    ? textOf(note, language)
    : t(
        `What stands out: ${listText(named, t)}. That says where it changed, and not the reason.`,
        `突出的是：${listText(named, t)}。这只说明变化发生在哪里，并不是原因本身。`,
      );
  return asText(opening + found);
}
