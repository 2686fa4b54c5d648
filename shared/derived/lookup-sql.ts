import type { Lookup } from '../contracts/derived.ts';
import { AppError } from '../contracts/errors.ts';
import { say } from '../contracts/words/say.ts';
import { claimName } from '../tables/names.ts';
import type { TableRecord } from '../tables/table-record.ts';
import { columnNamed } from '../tables/typed-cell.ts';
import { type Compiled, carried, columnsOf, copyOf, keySql, sidesOf } from './sides.ts';

const WORDS = {
  en: { header: 'Match', none: 'no match', several: 'several matches', one: 'matched' },
  zh: { header: '匹配情况', none: '未匹配', several: '匹配多行', one: '已匹配' },
};

/** Each row on the left comes once, however many match it. Those that need a look come first. */
export function lookupSql({ keys, columns, language }: Lookup, tables: readonly TableRecord[]): Compiled {
  const sides = sidesOf(tables, keys);
  const { left, right } = sides;
  if (columns.some(({ table }) => table !== right.name)) throw new AppError('INVALID_VALUE', say('derived.twoTables'));
  const words = WORDS[language];
  const pairs = keys.map((pair) => columnsOf(sides, pair));
  const brought = columns.map(({ column }) => columnNamed(right, column));
  const taken = new Set(left.version.columns.map(({ name }) => name));
  const isNamed = brought.map(({ name }) => taken.has(name));
  const names = brought.map(({ name }, index) =>
    claimName(isNamed[index] ? `${right.name} ${name}` : name, name, taken),
  );
  const match = claimName(words.header, 'match', taken);

  const agreed = brought.map(({ name, type }, index) => {
    const [least, most] = (type === 'boolean' ? ['bool_and', 'bool_or'] : ['min', 'max']).map(
      (over) => `${over}(r.${name})`,
    );
    return `CASE WHEN ${least} = ${most} AND count(r.${name}) = count(*) THEN ${least} END AS ${names[index]}`;
  });
  const cells = [...left.version.columns.map(({ name }) => `l.${name}`), ...names.map((name) => `f.${name}`)].join(
    ', ',
  );
  const on = pairs.map((pair, index) => `${keySql('l', pair.left, pair.right)} = f."Key ${index}"`).join(' AND ');
  const sql = `WITH "Found" AS (
  SELECT ${pairs.map((pair, index) => `${keySql('r', pair.right, pair.left)} AS "Key ${index}"`).join(', ')}, count(*) AS "Rows",
    ${agreed.join(',\n    ')}
  FROM ${right.name} AS r GROUP BY ${pairs.map((_, index) => index + 1).join(', ')})
SELECT CASE WHEN f."Rows" > 1 THEN '${words.several}' ELSE '${words.none}' END AS ${match}, ${cells}
FROM ${left.name} AS l LEFT JOIN "Found" AS f ON ${on} WHERE f."Rows" IS DISTINCT FROM 1
UNION ALL
SELECT '${words.one}', ${cells}
FROM ${left.name} AS l JOIN "Found" AS f ON ${on} WHERE f."Rows" = 1`;
  return {
    sql,
    columns: [
      { header: words.header, isOrigin: true },
      ...left.version.columns.map((column) => ({ ...carried(column), ...copyOf('left', left, column) })),
      ...brought.map((column, index) => ({
        ...carried(column, isNamed[index] ? right : undefined),
        ...copyOf('right', right, column),
      })),
    ],
    summed: [],
    brought: {
      keys: pairs.map((pair) => 1 + left.version.columns.indexOf(pair.left)),
      places: brought.map((_, index) => 1 + left.version.columns.length + index),
      table: right,
      other: left.name,
      match: words.one,
    },
    notes: (rowsThat) => [
      ...(rowsThat(words.none) > 0
        ? [say('derived.unmatched', { table: right.name, count: rowsThat(words.none) })]
        : []),
      ...(rowsThat(words.several) > 0
        ? [say('derived.several', { table: right.name, count: rowsThat(words.several) })]
        : []),
    ],
  };
}
