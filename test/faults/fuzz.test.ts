import { crc32, deflateRawSync } from 'node:zlib';
import Big from 'big.js';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { amountReadings, readAmount } from '../../shared/values/amounts.ts';
import { dateReadings, readDate } from '../../shared/values/dates.ts';
import { readTypedValue } from '../../shared/values/typed-value.ts';
import { useApp } from '../support/app.ts';
import { fixture } from '../support/fixtures.ts';
import { SHEET, workbookParts, zip } from '../support/workbook.ts';

const app = useApp();
const seed = Number(process.env.FAULT_SEED ?? 1);
const scale = Number(process.env.FAULT_ROUNDS ?? 200);
const SLOW = { timeout: 900_000 };

describe('value parsers', () => {
  const PIECES = [
    ...'0123456789.,-+/:()% TeE$¥万亿年月日',
    ...'00 12 31 29 02 2024 2025 0000 9999 24:00 23:59:60 13:05 PM Z +08:00 +99 Jan Feb e+308 元 kg'.split(' '),
  ];
  const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 9 }).map((pieces) => pieces.join(''));
  const nearDate = fc
    .tuple(fc.constantFrom('2024-02-', '0000/1/', '9999-12-', '1/2/', '30 Feb ', '2025-03-09 '), soup)
    .map((parts) => parts.join(''));
  const texts = fc.sample(fc.oneof(soup, nearDate, fc.string({ unit: 'binary' })), { seed, numRuns: 2000 * scale });

  test.each([
    ['numeric', (text) => [...amountReadings(text).values, readTypedValue(text, 'decimal', 'UTC')]],
    ['bigint', (text) => readTypedValue(text, 'integer', 'UTC')],
    ['boolean', (text) => readTypedValue(text, 'boolean', 'UTC')],
    ['date', (text) => dateReadings(text, 'UTC').filter((value) => value?.length === 10)],
    ['timestamp', (text) => readTypedValue(text, 'timestamp', 'America/New_York')],
  ])('read only what PostgreSQL stores as %s and prints back the same', SLOW, async (type, read) => {
    const values = [...new Set(texts.flatMap(read).filter((value) => value !== null))];
    expect(values.length).toBeGreaterThan(1);
    expect(
      await app.sql(`SELECT value FROM unnest($1::text[]) AS value WHERE value::${type}::text <> value`, [values]),
    ).toEqual([]);
  });

  test('read an amount back from the way that a locale prints it', () => {
    const locales = fc.constantFrom(
      ['en-US', '.'],
      ['en-IN', '.'],
      ['de-CH', '.'],
      ['zh-CN', '.'],
      ['de-DE', ','],
      ['fr-FR', ','],
    );
    const style = fc.constantFrom(
      {},
      { style: 'currency', currency: 'EUR' },
      { style: 'currency', currency: 'EUR', currencySign: 'accounting' },
    );
    const property = fc.property(
      fc.bigInt(-(10n ** 16n), 10n ** 16n),
      locales,
      style,
      (cents, [locale, mark], options) => {
        const amount = new Big(String(cents)).div(100).toFixed(2);
        const printed = new Intl.NumberFormat(locale, { minimumFractionDigits: 2, ...options }).format(amount);
        expect(readAmount(printed.replaceAll('\u00a0', ' '), mark)?.value).toBe(amount);
      },
    );
    fc.assert(property, { seed, numRuns: 20 * scale });
  });

  test('read a date back from the way that a locale prints it', () => {
    const days = fc.date({ min: new Date('1900-01-01'), max: new Date('2099-12-31'), noInvalidDate: true });
    const locales = fc.constantFrom(['en-US', 'mdy'], ['en-GB', 'dmy'], ['zh-CN', 'ymd']);
    const property = fc.property(
      days,
      locales,
      fc.constantFrom('numeric', 'short', 'long'),
      (day, [locale, order], month) => {
        const printed = day.toLocaleDateString(locale, { timeZone: 'UTC', year: 'numeric', month, day: 'numeric' });
        expect(readDate(printed, order, 'UTC')).toBe(day.toISOString().slice(0, 10));
      },
    );
    fc.assert(property, { seed, numRuns: 20 * scale });
  });
});

describe('the workbook reader', () => {
  const STRINGS = ['name', 'day', 'share', 'code', 'ok', 'Ann', '李'];
  const heading = (letter, index) => `<c r="${letter}1" t="s"><v>${index}</v></c>`;
  const row = (n) =>
    `<row r="${n}"><c r="A${n}" t="s"><v>${n + 3}</v></c><c r="B${n}" s="1"><v>4566${n}</v></c><c r="C${n}" s="2"><v>0.${n}5</v></c><c r="D${n}" s="3"><f>1+1</f><v>${n}</v></c><c r="E${n}" t="b"><v>1</v></c></row>`;
  const PARTS = workbookParts(`<row r="1">${[...'ABCDE'].map(heading).join('')}</row>${row(2)}${row(3)}`, STRINGS);
  const ODD = [
    '',
    '-1',
    '0',
    '99999999999',
    '1e999',
    '1e-999',
    'NaN',
    'XFD1048576',
    'ZZZZZZ9',
    'A0',
    'inlineStr',
    'e',
    'd',
    'str',
    '_x0000_',
    '_xD800_',
    '&#0;',
    '../..',
    '__proto__',
    '[h]:mm;;;"',
    '<',
    '2958466',
  ];
  let user;
  let sourceId;
  beforeAll(async () => {
    user = await app.guest();
    sourceId = await user.newSource();
  });

  /** The cells, or null for a refusal that says what is wrong with the file. */
  async function read(content) {
    const { error, result } = await user.job(await user.upload(sourceId, 'book.xlsx', new Blob([content])));
    if (error) expect(error.code).toMatch(/^(DAMAGED_FILE|UNSUPPORTED|EMPTY_FILE|TOO_LARGE|MALFORMED_CSV)$/);
    const cells = result && (await Promise.all(result.tableIds.map((id) => user.cells({ id }))));
    for (const id of result?.tableIds ?? []) await user.send('DELETE', `/api/tables/${id}`);
    return cells;
  }

  test('reads the workbook that the others are made from', async () => {
    expect(await read(zip(PARTS))).toEqual([
      [
        ['Ann', '2025-01-05', '0.25', '00002', 'true'],
        ['李', '2025-01-06', '0.35', '00003', 'true'],
      ],
    ]);
  });

  test('refuses a part that its checksum does not vouch for', async () => {
    const changed = PARTS[SHEET].replace('0.25', '0.26');
    const part = { deflated: deflateRawSync(changed), size: changed.length, crc: crc32(PARTS[SHEET]) };
    expect(await read(zip({ ...PARTS, [SHEET]: part }))).toBeNull();
  });

  test('gives a table or a coded error, whatever an attribute or a value holds', SLOW, () => {
    const SLOT = /(?<==")[^"]*|(?<=>)[^<>]+/g;
    const slots = Object.entries(PARTS).flatMap(([path, xml]) =>
      [...xml.matchAll(SLOT)].map(({ index }) => `${path} ${index}`),
    );
    const changes = fc.array(fc.tuple(fc.constantFrom(...slots), fc.constantFrom(...ODD)), {
      minLength: 1,
      maxLength: 3,
    });
    const property = fc.asyncProperty(fc.noBias(changes), async (list) => {
      const changed = new Map(list);
      const parts = Object.entries(PARTS).map(([path, xml]) => [
        path,
        xml.replace(SLOT, (was, index) => changed.get(`${path} ${index}`) ?? was),
      ]);
      await read(zip(Object.fromEntries(parts)));
    });
    return fc.assert(property, { seed, numRuns: 3 * scale, endOnFailure: true });
  });

  test('gives the right cells or a coded error, whichever bit of the file is flipped', SLOW, async () => {
    const whole = fixture('imports/cell-formats.xlsx');
    const right = await read(whole);
    // The first four bytes say that it is a workbook at all.
    const property = fc.asyncProperty(
      fc.noBias(fc.integer({ min: 4, max: whole.length - 1 })),
      fc.nat(7),
      async (at, bit) => {
        const flipped = Buffer.from(whole);
        flipped[at] ^= 1 << bit;
        expect([null, right]).toContainEqual(await read(flipped));
      },
    );
    await fc.assert(property, { seed, numRuns: 3 * scale, endOnFailure: true });
  });
});
