import type { ReactNode } from 'react';
import { lazy, Suspense, useState } from 'react';
import type { Explanation } from '../../../shared/contracts/drivers.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { COLON, t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { Caveats } from '../ui/caveats.tsx';
import { BODY_CELL, FIGURE_CELL, Headings, Scroller } from '../ui/cells.tsx';
import { Notice } from '../ui/feedback.tsx';
import { SelectField } from '../ui/fields.tsx';
import { ReadingText } from '../ui/reading.tsx';
import { EMPTY_GROUP, headingText, shownCell, shownChange } from '../ui/shown.ts';

const Waterfall = lazy(() => import('../charts/waterfall.tsx').then((loaded) => ({ default: loaded.Waterfall })));

export function ExplanationView({ explanation }: { explanation: Explanation }): ReactNode {
  const { before, after, change, from, to, heading, drivers, breakdowns, note, caveats } = explanation;
  const [place, setPlace] = useState(0);
  const shown = breakdowns[place];
  const text = (cell: Cell): string => shownCell(cell, heading) ?? '–';
  const moved = (cell: string | undefined): string => (cell === undefined ? '' : shownChange(cell, heading));
  const labelOf = ({ labels }: Explanation['breakdowns'][number]): string => t(labels.en, labels.zh);
  const named = drivers.flatMap(({ table, column, value, change }) => {
    const own = breakdowns.find((one) => one.table === table && one.column === column);
    return own ? `${labelOf(own)}${COLON}${value ?? EMPTY_GROUP} (${moved(change)})` : [];
  });
  const hasMix = shown?.groups[0]?.mix !== undefined;
  const rest = shown?.rest.count
    ? [{ label: t(`${shown.rest.count} others`, `其余 ${shown.rest.count} 项`), amount: shown.rest.change }]
    : [];
  const splitBy = t('Split by', '分解依据');
  return (
    <div className="space-y-3">
      <p role="status" className="text-base font-medium break-words">
        {headingText(heading)}
        {COLON}
        {text(before)} → {text(after)} {change !== null && `(${moved(change)})`}
      </p>
      <ReadingText of={explanation} className="text-soft" />
      <Caveats caveats={caveats} />
      {note ? (
        <Notice>{serverText(note)}</Notice>
      ) : (
        <Notice>
          <p>
            {t('These stand out from the rest: ', '以下分组的变化与其余部分不同：')}
            <b className="text-ink">{named.join(t('; ', '；'))}</b>
          </p>
        </Notice>
      )}
      {shown && (
        <>
          <div className="max-w-xs">
            <SelectField
              label={splitBy}
              value={place}
              options={breakdowns.map((one, at) => [String(at), labelOf(one)])}
              onChange={({ target }) => setPlace(Number(target.value))}
            />
          </div>
          <Suspense>
            <Waterfall
              steps={[
                ...shown.groups.map(({ value, change }) => ({ label: value ?? EMPTY_GROUP, amount: change })),
                ...rest,
              ]}
              format={heading}
              totalLabel={t('Whole change', '总变化')}
              height={220}
            />
          </Suspense>
          <Scroller label={t('Parts of the change', '变化的构成')} className="rounded-lg border">
            <Headings
              labels={[
                labelOf(shown),
                from,
                to,
                ...(hasMix ? [t('From its weight', '结构影响'), t('From its own figure', '自身变化影响')] : []),
                t('Part of the change', '对变化的贡献'),
              ]}
              figuresFrom={1}
            />
            <tbody>
              {shown.groups.map((group) => (
                <tr key={JSON.stringify(group.value)} className={group.standsOut ? 'bg-accent-wash font-medium' : ''}>
                  <td className={BODY_CELL}>{group.value ?? EMPTY_GROUP}</td>
                  {[
                    text(group.before),
                    text(group.after),
                    ...(hasMix ? [moved(group.mix), moved(group.rate)] : []),
                    moved(group.change),
                  ].map((cell, at) => (
                    <td key={at} className={FIGURE_CELL}>
                      {cell}
                    </td>
                  ))}
                </tr>
              ))}
              {rest.map(({ label, amount }) => (
                <tr key={label}>
                  <td colSpan={hasMix ? 5 : 3} className={BODY_CELL}>
                    {label}
                  </td>
                  <td className={FIGURE_CELL}>{moved(amount)}</td>
                </tr>
              ))}
            </tbody>
          </Scroller>
        </>
      )}
    </div>
  );
}
