import { LOCAL_PROVIDER } from '../../../shared/contracts/providers.ts';
import type { ColumnType } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import type { BriefedColumn, Briefing, Message } from '../../../shared/contracts/turns.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import { isHan } from '../../../shared/language/stems.ts';
import { literal, quoted } from './quoting.ts';
import { firstOfShape } from './schema-text.ts';
import { estimateTokens } from './tokens.ts';

// What a small model is shown. All but the last message is the same for every question to a source, so it is read once.

const SYSTEM = `You turn a question about some tables into one short SQL query.
- Tables are joined for you. Never write JOIN or AS.
- Rows are grouped by the plain columns that you select.
- Percentages, changes and running totals are worked out for you. Select only the plain figure.
- Sometimes I ask about one word instead.`;

const PRACTICE = `Tables:
members(member_id, name, town, tier ['gold', 'basic'], joined date)
visits(visit_id, member_id -> members, room ['pool', 'gym'], visit_date date, fee number, minutes number, state ['attended', 'missed'])`;

const query = (question: string, found: string, sql: string): [string, string] => [asking(question, found), sql];

export const asking = (question: string, found: string): string =>
  `Question: ${question}\nFound: ${found || 'nothing'}\nQuery?`;

export function askingForWords(question: string, word: string, language: Language): string {
  const wanted =
    isHan(word) === (language === 'zh') ? 'Synonyms of' : `${language === 'zh' ? 'Chinese' : 'English'} for`;
  return `Question: ${question}\n${wanted} ${quoted(word)}:`;
}

export const askingForName = (question: string, word: string): string =>
  `Question: ${question}\nWhich name in the tables means ${quoted(word)}?`;

const EXAMPLES = [
  query(
    'How many gold members joined in 2022?',
    "tier = 'gold'; members; joined IN '2022'",
    "SELECT COUNT(*) FROM members WHERE tier = 'gold' AND joined IN '2022';",
  ),
  [askingForWords('缺席的会员有多少？', '缺席', 'en'), 'missed, absent;'],
  query(
    'What did each tier pay for attended visits?',
    "tier; state = 'attended'; visits",
    "SELECT tier, SUM(fee) FROM visits WHERE state = 'attended';",
  ),
  [askingForWords('Which village has most members?', 'village', 'en'), 'town, settlement, place;'],
  [askingForName('Which village has most members?', 'village'), 'town'],
  query(
    '来得最多的三位会员是谁？',
    '会员: members',
    'SELECT name, COUNT(*) FROM visits ORDER BY COUNT(*) DESC LIMIT 3;',
  ),
  query(
    'What percentage of visits were missed in each month?',
    "visits; state = 'missed'",
    "SELECT MONTH(visit_date), COUNT(*) FROM visits WHERE state = 'missed';",
  ),
  [askingForName('What is the average height of members?', 'height'), 'none'],
  query(
    'List the members of the basic tier, newest first.',
    "members; tier = 'basic'",
    "SELECT name, joined FROM members WHERE tier = 'basic' ORDER BY joined DESC;",
  ),
  query(
    'Which towns have over 50 members?',
    'town; members',
    'SELECT town, COUNT(*) FROM members HAVING COUNT(*) > 50;',
  ),
  [askingForWords('Which courier is cheapest?', 'courier', 'zh'), '快递员, 快递公司;'],
  query(
    'Give the ratio of visits to members, and the average minutes, by town.',
    'visits; members; minutes; town',
    'SELECT town, COUNT(visits) / COUNT(members), AVG(minutes) FROM visits;',
  ),
];

const TYPES: Partial<Record<ColumnType, string>> = {
  date: 'date',
  timestamp: 'date',
  integer: 'number',
  decimal: 'number',
  boolean: 'boolean',
};

function columnText(table: string, column: BriefedColumn, { relationships }: Briefing, isBrief: boolean): string {
  const { name, type, facts, description } = column;
  const parent = relationships.find(({ from }) => from.table === table && from.column === name)?.to.table;
  if (parent) return `${name} -> ${parent}`;
  const isFew =
    !isBrief &&
    facts &&
    facts.commonValues.length > 0 &&
    facts.commonValues.length >= facts.distinct &&
    facts.distinct <= 8;
  const values =
    isFew && facts.commonValues.join('').length <= 80 ? `[${facts.commonValues.map(literal).join(', ')}]` : undefined;
  const kind = /(?:^|_)\w?id$/.test(name) ? undefined : TYPES[type];
  return [name, values ?? kind, !isBrief && description && description.length > 30 && quoted(description, 60)]
    .filter(Boolean)
    .join(' ');
}

/** Its grammar has the names that do not fit here, and so has what is found in each question. */
function tablesText(briefing: Briefing, tokens: number): string {
  const linesOf = (isBrief: boolean): string[] =>
    briefing.tables.map((table) => {
      const model = firstOfShape(briefing.tables, table);
      const columns =
        model === table
          ? table.columns.map((column) => columnText(table.name, column, briefing, isBrief)).join(', ')
          : `like ${model.name}`;
      return `${table.name}(${columns})`;
    });
  const whole = linesOf(false).join('\n');
  return estimateTokens(whole) <= tokens
    ? whole
    : shorten(
        linesOf(true)
          .map((line) => shorten(line, 600))
          .join('\n'),
        tokens,
      );
}

export function plannerPrompt(briefing: Briefing, tokens: number): { system: string; messages: Message[] } {
  const exchanges = [
    [PRACTICE, 'Ready.'],
    ...EXAMPLES,
    [`Now other tables:\n${tablesText(briefing, tokens / 3)}`, 'Ready.'],
  ];
  return {
    system: SYSTEM,
    messages: exchanges.flatMap(([asked = '', text = '']): Message[] => [
      { role: 'user', text: asked },
      { role: 'assistant', provider: LOCAL_PROVIDER, text, toolCalls: [] },
    ]),
  };
}

export function askingForSql(question: string, notes: readonly string[]): string {
  const request =
    'For this question only, write complete PostgreSQL on these tables, with every JOIN, GROUP BY and subquery that it needs.';
  return [request, ...notes, `Question: ${question}`].join('\n');
}
