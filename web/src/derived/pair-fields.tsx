// The fields that name two tables, and columns on either side.

import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ColumnPair } from '../../../shared/contracts/derived.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import type { Column, Table } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { SelectField } from '../ui/fields.tsx';
import type { Target } from './make-table.tsx';

type Sides = Record<keyof ColumnPair, Table>;
const SIDES = ['left', 'right'] as const;

export function useSides(
  { source, table }: Target,
  first: Table | undefined,
  pair: ColumnPair | undefined,
  labels: Record<keyof ColumnPair, string>,
): { sides: Sides; fields: ReactNode; key: string } {
  const tables = source.tables.filter(({ id }) => id !== table?.id);
  const [names, setNames] = useState(() => {
    const left = pair?.left.table ?? (first ?? tables[0])?.name;
    return { left, right: pair?.right.table ?? tables.find(({ name }) => name !== left)?.name };
  });
  const [left, right] = SIDES.map((side) => tables.find(({ name }) => name === names[side]) ?? tables[0]) as [
    Table,
    Table,
  ];
  const sides = { left, right };
  const fields = (
    <div className="flex gap-2">
      {SIDES.map((side) => (
        <SelectField
          key={side}
          label={labels[side]}
          value={sides[side].name}
          options={tables.map(({ name }) => [name, name])}
          onChange={({ target }) => setNames({ ...names, [side]: target.value })}
        />
      ))}
    </div>
  );
  return { sides, fields, key: left.id + right.id };
}

interface PairProps {
  sides: Sides;
  name: string;
  label: string;
  /** It is left out if it is of other tables. */
  initial: ColumnPair | undefined;
  fits?(column: Column): boolean;
}

export function PairFields({ sides, name, label, initial, fits = () => true }: PairProps): ReactNode {
  return (
    <div className="flex gap-2">
      {SIDES.map((side) => (
        <SelectField
          key={side}
          label={t(`${label} in ${sides[side].name}`, `${sides[side].name} 的${label}`)}
          name={`${name} ${side}`}
          defaultValue={initial?.[side].table === sides[side].name ? initial[side].column : ''}
          options={[['', '—'], ...sides[side].columns.filter(fits).map(({ name }) => [name, name] as const)]}
        />
      ))}
    </div>
  );
}

export function KeyFields({ sides, initial }: { sides: Sides; initial: (ColumnPair | undefined)[] }): ReactNode {
  const [shown, setShown] = useState(Math.max(1, initial.length));
  return (
    <div className="space-y-2">
      {Array.from({ length: shown }, (_, index) => (
        <PairFields
          key={index}
          {...{ sides }}
          name="key"
          label={`${t('Key', '键')}${index > 0 ? ` ${index + 1}` : ''}`}
          initial={initial[index]}
        />
      ))}
      {shown < 5 && (
        <Button look="quiet" onClick={() => setShown(shown + 1)}>
          <Plus /> {t('And another key', '再加一个键')}
        </Button>
      )}
    </div>
  );
}

export function readPairs(form: FormData, sides: Sides, name: string): ColumnPair[] {
  const [lefts = [], rights = []] = SIDES.map((side) => form.getAll(`${name} ${side}`).map(String));
  return lefts.flatMap((left, index) => {
    const right = rights[index] ?? '';
    if (!left !== !right)
      throw new Error(t('Choose a column on both sides, or on neither.', '两侧都要选择一列，或者都不选。'));
    return left
      ? { left: { table: sides.left.name, column: left }, right: { table: sides.right.name, column: right } }
      : [];
  });
}

export function likelyPair(
  { left, right }: Sides,
  isPair: (left: Column, right: Column) => boolean,
): ColumnPair | undefined {
  for (const column of left.columns) {
    const other = right.columns.find((one) => isPair(column, one));
    if (other)
      return { left: { table: left.name, column: column.name }, right: { table: right.name, column: other.name } };
  }
}

/** A relationship's, or else the columns of one name that could hold a code. */
export function likelyKey({ relationships }: Source, sides: Sides): ColumnPair | undefined {
  const isRelated = (left: Column, right: Column): boolean =>
    relationships.some(({ from, to }) =>
      [
        [from, to],
        [to, from],
      ].some(
        ([a, b]) =>
          a?.table === sides.left.name &&
          a.column === left.name &&
          b?.table === sides.right.name &&
          b.column === right.name,
      ),
    );
  return (
    likelyPair(sides, isRelated) ??
    likelyPair(sides, (left, right) => left.name === right.name && (left.type === 'text' || left.type === 'integer'))
  );
}
