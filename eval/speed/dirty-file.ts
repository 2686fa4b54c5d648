import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import ExcelJS from 'exceljs';

const HEADERS = 'order_id,order_date,customer,city,product,quantity,amount,discount,paid,note'.split(',');
const CITIES = ['Shanghai', 'Leeds', 'Lyon', '苏州', '杭州', 'Windhoek', 'Toronto', 'Osaka'];
const NOTES = ['', '', '', 'gift', 'rush order', 'N/A', 'call before delivery', '加急'];
const ANSWERS = ['yes', 'no', 'Yes', 'No', 'Y', 'N'];

/** The same rows on every run: stray spaces, markers, currency, percentages, two date forms, and 2% repeats. */
function* dirtyRows(count: number): Generator<string[]> {
  let seed = 7;
  const below = (limit: number): number => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const pick = (items: string[]): string => items[below(items.length)] as string;
  let row: string[] = [];
  for (let n = 1; n <= count; n++) {
    if (n === 1 || below(50) > 0) {
      const day = new Date(Date.UTC(2024, 0, 1 + below(730))).toISOString().slice(0, 10);
      const amount = (below(500_000) / 100).toFixed(2);
      const customer = `Customer ${1 + below(20_000)} Ltd`;
      row = [
        `SO-${String(n).padStart(8, '0')}`,
        below(10) === 0 ? day.replaceAll('-', '/') : day,
        below(20) === 0 ? ` ${customer}  ` : customer,
        pick(CITIES),
        `Product ${1 + below(500)}`,
        below(100) === 0 ? 'N/A' : String(1 + below(20)),
        below(100) === 0 ? '-' : below(3) === 0 ? `$${amount.replace(/(\d)(\d{3}\.)/, '$1,$2')}` : amount,
        below(2) === 0 ? `${below(30)}%` : String(below(30) / 100),
        pick(ANSWERS),
        pick(NOTES),
      ];
    }
    yield row;
  }
}

export async function writeDirtyCsv(path: string, count: number): Promise<void> {
  await pipeline(function* () {
    let text = `${HEADERS}\n`;
    for (const row of dirtyRows(count)) {
      text += `${row.map((cell) => (cell.includes(',') ? `"${cell}"` : cell))}\n`;
      if (text.length < 1 << 20) continue;
      yield text;
      text = '';
    }
    yield text;
  }, createWriteStream(path));
}

/** With shared strings, as Excel writes it. */
export async function writeDirtyXlsx(path: string, count: number): Promise<void> {
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ filename: path, useSharedStrings: true });
  const sheet = workbook.addWorksheet('Sales');
  sheet.addRow(HEADERS).commit();
  for (const row of dirtyRows(count))
    sheet.addRow(row.map((cell) => (/^[\d.]+$/.test(cell) ? Number(cell) : cell || null))).commit();
  await workbook.commit();
}
