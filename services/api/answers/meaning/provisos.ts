// What a query has done to a column that its name would not lead anyone to expect.
import type { Profile } from '../../../../shared/contracts/profile.ts';
import { say } from '../../../../shared/contracts/words/say.ts';
import type { Checked } from '../../../../shared/lineage/checked.ts';
import { cutsUnder } from '../../../../shared/lineage/limited-rows.ts';
import type { Term, Trace } from '../../../../shared/lineage/trace.ts';
import type { TracedQuery } from '../../../../shared/lineage/trace-query.ts';
import type { Meaning, Proviso } from './meaning.ts';

const NAMING = /(?:[_ ]?(?:name|名称|姓名|名))$/;
const IDENTIFYING = /(?:[_ ](?:id|no|nr|number|code|key|ref)|_?(?:id|编号|编码|代码|号))$/;
/** How far below the truth an estimate of distinct values may lie. */
const ESTIMATE = 0.95;

/** The things of which one may be in several rows, as a customer is among orders. */
function repeatingIn(table: string, { columns, rowCount }: Profile): Proviso[] {
  const things = columns
    .filter(({ name, type }) => type === 'text' || IDENTIFYING.test(name))
    .map(({ name, distinct, nulls, estimated }) => ({
      column: name,
      thing: name.replace(NAMING, '').replace(IDENTIFYING, ''),
      repeats: distinct < (rowCount - nulls) * (estimated ? ESTIMATE : 1),
    }));
  // Two customers of one name are still two rows of the customers.
  const isOfOwnRows = ({ column, thing }: (typeof things)[number]): boolean =>
    (table.startsWith(thing) && !IDENTIFYING.test(column)) || things.some((one) => one.thing === thing && !one.repeats);
  return things
    .filter((one) => one.repeats && one.thing !== '' && !isOfOwnRows(one))
    .map(({ column, thing }) => ({ kind: 'rows', repeating: thing, said: say('claim.countsRows', { table, column }) }));
}

function rowsCounted(term: Term, { conditions }: Trace, { profiles }: Checked): Proviso[] {
  const take = term.summary === 'count' ? term.takes.find(({ summary }) => summary === 'count') : undefined;
  const { among = [], value } = take ?? {};
  // A join that keeps only the rows with no match has none of the other table's.
  const isAbsent = conditions.flatMap(({ test, values, term }) =>
    among.length > 1 && test === 'other' && values.length === 0 ? term.owners : [],
  );
  return among
    .filter((rows) => (value?.owners.length ? value.owners.includes(rows) : !isAbsent.includes(rows)))
    .flatMap(({ table = '' }) => {
      const profile = profiles.get(table);
      return profile ? repeatingIn(table, profile) : [];
    });
}

/** For the column at `place`. */
export async function provisosOf(
  place: number,
  { columns }: Meaning,
  traced: TracedQuery | null,
  checked: Checked,
): Promise<Proviso[]> {
  const provisos: Proviso[] = [];
  const term = traced?.outputs.length === columns.length ? traced.outputs[place] : undefined;
  if (traced && term) {
    provisos.push(...rowsCounted(term, traced.trace, checked));
    if ((await cutsUnder([term], traced.trace, checked)).length > 0)
      provisos.push({ kind: 'firstRows', said: say('claim.firstRows') });
  }
  const { scope, sideScopes = [] } = columns[place] ?? {};
  for (const { like, values } of [scope, ...sideScopes].flatMap((one) => one?.filters ?? [])) {
    const [text = ''] = values;
    const isShown = columns.some(({ names, summary }) => !summary && names[0] === like?.column);
    if (like && !isShown && (await checked.counts.takesMore(like.table, like.column, like.pattern, text)))
      provisos.push({ kind: 'pattern', said: say('claim.widerPattern', { column: like.column, text }) });
  }
  return provisos;
}
