import { expect, test } from 'vitest';
import { findClues } from '../../../services/chat/clues/find-clues.ts';
import { vocabularyOf } from '../../../services/chat/clues/vocabulary.ts';

const text = (name, ...commonValues) => ({ name, header: null, type: 'text', facts: { commonValues } });
const briefing = {
  glossary: [],
  metrics: [{ name: 'Net takings', synonyms: ['净收入'] }],
  tables: [
    {
      name: 'trades',
      columns: [
        ...['order_no', 'share_price', 'total_without_tax', 'rating'].map((name) => text(name)),
        text('plan', 'Growth', 'Other'),
        text('country', 'France', 'Japan', 'United Kingdom'),
        text('grade', 'A', 'B'),
        text('状态', '已退款', '未完成', '已完成'),
        text('城市', '上海市'),
        text('campaign', 'Summer Sale 2025'),
      ],
    },
  ],
};
const calendar = { today: '2026-03-18', dataDays: ['2024-01-01', '2025-10-31'] };
const find = (question, previous) =>
  findClues(question, { vocabulary: vocabularyOf(briefing, []), calendar: { ...calendar, previous } });
const periods = (question, previous) => find(question, previous).flatMap(({ days }) => days?.join('/') ?? []);

test.each([
  ['in 2025', '2025-01-01/2025-12-31'],
  ['q3 2024', '2024-07-01/2024-09-30'],
  ['the second half of 2024', '2024-07-01/2024-12-31'],
  ['2024年下半年', '2024-07-01/2024-12-31'],
  ['the last quarter of 2024', '2024-10-01/2024-12-31'],
  ['2025年前三个月', '2025-01-01/2025-03-31'],
  ['in march', '2025-03-01/2025-03-31'],
  ['in December', '2024-12-01/2024-12-31'],
  ['February last year', '2025-02-01/2025-02-28'],
  ['去年第三季度', '2025-07-01/2025-09-30'],
  ['前年', '2024-01-01/2024-12-31'],
  ['last month', '2026-02-01/2026-02-28'],
  ['上个月', '2026-02-01/2026-02-28'],
  ['last week', '2026-03-09/2026-03-15'],
  ['this quarter', '2026-01-01/2026-03-31'],
  ['the past 30 days', '2026-02-17/2026-03-18'],
  ['最近三个月', '2025-12-19/2026-03-18'],
  ['year to date', '2026-01-01/2026-03-18'],
  ['yesterday', '2026-03-17/2026-03-17'],
  ['on 2025-03-04', '2025-03-04/2025-03-04'],
  ['March 1-15, 2025', '2025-03-01/2025-03-15'],
  ['between 1 March and 15 April 2025', '2025-03-01/2025-04-15'],
  ['from March to May 2025', '2025-03-01/2025-05-31'],
  ['2025 年 11 月 1 日到 11 日', '2025-11-01/2025-11-11'],
  ['二〇二五年三月五日', '2025-03-05/2025-03-05'],
  ['since June 2024', '2024-06-01/8999-12-31'],
  ['2025年之前', '1000-01-01/2024-12-31'],
  ['after Q1 2025', '2025-04-01/8999-12-31'],
  ['from 2024 to 2025', '2024-01-01/2025-12-31'],
  ['the change from 2024 to 2025', '2024-01-01/2024-12-31', '2025-01-01/2025-12-31'],
  ['prices over 2000'],
  ['May I see the trades?'],
  ['trades settled within 3 days'],
  ['trades of Summer Sale 2025'],
])('the period in "%s"', (question, ...days) => {
  expect(periods(question)).toEqual(days);
});

test.each([
  ['and the year before?', ['2024-03-01', '2024-03-31'], '2023-03-01/2023-03-31'],
  ['and last year?', ['2025-01-01', '2025-12-31'], '2024-01-01/2024-12-31'],
  ['and last year?', ['2026-01-01', '2026-12-31'], '2025-01-01/2025-12-31'],
  ['前一个月呢？', ['2024-03-01', '2024-03-31'], '2024-02-01/2024-02-29'],
  ['and April?', ['2024-03-01', '2024-03-31'], '2024-04-01/2024-04-30'],
])('"%s" leans on the period before it', (question, previous, days) => {
  expect(periods(question, previous)).toEqual([days]);
});

const told = (question) =>
  find(question).flatMap((clue) => {
    const not = clue.negation ? 'not ' : clue.isIncluded ? 'also ' : '';
    if (clue.kind === 'value') return not + clue.values[0].value;
    if (clue.kind === 'name') return not + (clue.places[0].column ?? clue.places[0].table);
    if (clue.kind === 'number') return `${clue.test ?? ''} ${clue.value}`.trim();
    return clue.kind === 'unknown' ? `${clue.text}?` : (clue.metric ?? []);
  });

test.each([
  ['the share price of order no 17', 'share_price', 'order_no', '17'],
  ['the total without tax', 'total_without_tax'],
  ['Growth trades', 'Growth', 'trades'],
  ['the growth of other countries', 'country'],
  ['a grade A trade', 'grade', 'A', 'trades'],
  ['French and Japanese trades', 'France', 'Japan', 'trades'],
  ['trades in the UK', 'trades', 'United Kingdom'],
  ['日本的净收入', 'Japan', 'Net takings'],
  ['excluding France and Japan', 'not France', 'not Japan'],
  ['France excluded', 'not France'],
  ['trades, Japan included', 'trades', 'also Japan'],
  ['不算退款的', 'not 已退款'],
  ['未完成的', '未完成'],
  ['住在上海的', '上海市'],
  ['trades with no ratings', 'trades', 'not rating'],
  ['the refund rate', '已退款'],
  ['no more than 1,500.5', 'atMost 1500.5'],
  ['fewer than a hundred thousand', 'lessThan 100000'],
  ['10笔或以上', 'atLeast 10'],
  ['超过2万', 'greaterThan 20000'],
  ['between 5 and 9', 'atLeast 5', 'atMost 9'],
  ['the average age', 'age?'],
  ['平均年龄', '年龄?'],
])('what "%s" names', (question, ...named) => {
  expect(told(question)).toEqual(named);
});
