import type { Entries, Nested } from './entry.ts';
import { KINDS_IN_CHINESE, type Kind } from './kinds.ts';
import { counted, grouped, inMegabytes } from './numbers.ts';

const DELIMITERS = new Map([
  [',', ['separated by commas', '以逗号分隔']],
  [';', ['separated by semicolons', '以分号分隔']],
  ['\t', ['separated by tabs', '以制表符分隔']],
  [null, ['with a single column', '只有一列']],
]);

type Place = { unit: 'line' | 'row'; line: number };
const ROLES = {
  repeat: ['repeats or explains the header', '重复或解释了表头'],
  total: ['is a total', '是合计'],
  note: ['is a note', '是备注'],
};

/** The import report, and the rows that cannot be imported. */
export const IMPORTS = {
  'report.text': ({ encoding, delimiter }: { encoding: string; delimiter: string | null }) => {
    const [english, chinese] = DELIMITERS.get(delimiter) ?? [`separated by "${delimiter}"`, `以“${delimiter}”分隔`];
    return [`Read as ${encoding} text, ${english}.`, `按 ${encoding} 编码读取，${chinese}。`];
  },
  'report.page': ({ encoding }: { encoding: string }) => [
    `Read as a web page in ${encoding}.`,
    `按 ${encoding} 编码的网页读取。`,
  ],
  'report.sheet': ({ sheet }: { sheet: string }) => [`Read from the sheet "${sheet}".`, `读取自工作表“${sheet}”。`],
  'report.hiddenSheet': ({ sheet }: { sheet: string }) => [
    `Skipped the hidden sheet "${sheet}".`,
    `跳过了隐藏的工作表“${sheet}”。`,
  ],
  'report.uncalculated': ({ count }: { count: number }) => [
    `Left ${counted(count, 'formula')} empty, since no value was saved. Open and save the workbook to fill them in.`,
    `有 ${grouped(count)} 个公式没有保存结果，已留空。打开工作簿并保存一次即可补上。`,
  ],
  'report.noHeader': [
    'There is no header: the first row is read as data, and the columns are numbered.',
    '没有表头：第一行按数据读取，各列以序号命名。',
  ],
  'report.header': ({ unit, lines }: { unit: 'line' | 'row'; lines: number[] }) =>
    lines.length === 1
      ? [`The header is ${unit} ${lines[0]}.`, `表头在第 ${lines[0]} 行。`]
      : [`The header joins ${unit}s ${lines.join(' and ')}.`, `表头由第 ${lines.join('、')} 行合并而成。`],
  'report.titleRows': ({ count }: { count: number }) => [
    `Kept ${counted(count, 'title row')} as the table's description.`,
    `${grouped(count)} 行标题已保存为表的说明。`,
  ],
  'report.passedRows': ({ count }: { count: number }) => [
    `Left out ${counted(count, 'row')} further up, as part of another table.`,
    `上方的 ${grouped(count)} 行属于另一张表，没有导入。`,
  ],
  'report.skipped': ({ unit, line, role, text }: Place & { role: keyof typeof ROLES; text: string }) => [
    `Left out ${unit} ${line}, which ${ROLES[role][0]}: ${text}`,
    `第 ${line} 行${ROLES[role][1]}，没有导入：${text}`,
  ],
  'report.moreSkipped': ({ count }: { count: number }) => [
    `Left out ${counted(count, 'more row')} of these kinds.`,
    `另有 ${grouped(count)} 行同类内容没有导入。`,
  ],
  'report.nextTable': ({ unit, line, column }: Place & { column?: number }) => [
    `Another table starts ${column ? `in column ${column}` : `on ${unit} ${line}`}, and its rows are not in this one.`,
    `第 ${column ? `${column} 列` : `${line} 行`}起是另一张表，它的数据不在这张表里。`,
  ],
  'report.doubtfulHeader': ({ unit, line, column }: Place & { column?: string }) =>
    column === undefined
      ? [
          `Kept ${unit} ${line} and the rows below it, though it looks like the header of another table.`,
          `第 ${line} 行像是另一张表的表头，它和下面的行仍已导入。`,
        ]
      : [
          `A block with a title of its own starts on ${unit} ${line}. The added column "${column}" gives each row's title.`,
          `第 ${line} 行起是另有标题的一组数据。新增的“${column}”列给出了每一行所属的标题。`,
        ],
  'report.corrected': ({ count }: { count: number }) => [
    `In ${counted(count, 'cell')}, left out text that is struck out, and kept what stands beside it.`,
    `有 ${grouped(count)} 个单元格中带删除线的文字没有导入，只保留了其余部分。`,
  ],
  'report.mergedLabels': ({ count }: { count: number }) => [
    `Filled ${counted(count, 'cell')} with the label that was merged down over them.`,
    `向下合并的标签已填入它覆盖的 ${grouped(count)} 个单元格。`,
  ],
  'report.formatUnits': ({ column }: { column: string }) => [
    `The number formats of ${column} show different currencies, units or sides, so each value is kept as text with its own.`,
    `${column} 的数字格式显示了不同的货币、单位或借贷方向，因此每个值连同其单位保留为文本。`,
  ],
  'report.mergedAmounts': ({ column }: { column: string }) => [
    `In ${column}, a number that is merged over several rows stands only in the first, so that a sum takes it once.`,
    `${column} 中跨行合并的数字只保留在第一行，以免求和时重复计算。`,
  ],
  'report.versions': ({ column }: { column: string }) => [
    `${column} stays text: it looks like version or section numbers, where 1.1 is not 1.10.`,
    `${column} 保留为文本：它像是版本号或章节号，1.1 和 1.10 并不相同。`,
  ],
  'report.lists': ({ column }: { column: string }) => [
    `${column} stays text: it looks like lists of options, where 1,3 is not a decimal.`,
    `${column} 保留为文本：它像是选项列表，1,3 并不是小数。`,
  ],
  'report.compactDates': ({ column }: { column: string }) => [
    `In ${column}, numbers such as 20250128 were read as dates.`,
    `${column} 中 20250128 这样的数字已读作日期。`,
  ],
  'report.dayCounts': ({ column }: { column: string }) => [
    `${column} stays numbers, though they look like Excel's counts of days. Cleaning can read them as dates.`,
    `${column} 保留为数字，但它们像是 Excel 的日期序列号，可以在清洗时读作日期。`,
  ],
  'report.emptyRows': ({ count }: { count: number }) => [
    `Skipped ${counted(count, 'empty row')}.`,
    `跳过了 ${grouped(count)} 个空行。`,
  ],
  'report.shortRows': ({ count }: { count: number }) => [
    `Padded ${counted(count, 'short row')} with empty cells.`,
    `有 ${grouped(count)} 行缺少单元格，已用空值补齐。`,
  ],
  'report.settled': ({ column, value, read }: { column: string; value: string; read: string | null }) => [
    `In ${column}, "${value}" was read as ${read}, going by the rest of the file.`,
    `根据文件其余部分，${column} 中的“${value}”被读作 ${read}。`,
  ],
  'report.unsettled': ({ column, value }: { column: string; value: string }) => [
    `${column} stays text, because "${value}" can be read in two ways. Cleaning can be told which.`,
    `${column} 保留为文本，因为“${value}”有两种读法，可以在清洗时指定。`,
  ],

  'import.place': ({ line, sheet }: { line: number; sheet: string | null }) =>
    sheet === null
      ? [`line ${line}`, `第 ${line} 行`]
      : [`row ${line} of sheet "${sheet}"`, `工作表“${sheet}”第 ${line} 行`],
  'import.onlyTitles': ['No rows are left once the title rows are skipped.', '跳过标题行之后没有剩下任何行。'],
  'import.noColumn': ({ column }: { column: string }) => [
    `The file has no column named ${column}.`,
    `文件中没有名为 ${column} 的列。`,
  ],
  'import.manyRows': ({ limit }: { limit: number }) => [
    `A table may have ${counted(limit, 'row')} at most, and this one has more.`,
    `一张表最多有 ${grouped(limit)} 行，已超出上限。`,
  ],
  'import.manyTables': ({ limit }: { limit: number }) => [
    `A sheet may hold ${limit} tables one under the other at most. Put the rest in other sheets.`,
    `一张工作表中上下排列的表最多 ${limit} 张，请把其余的放到别的工作表。`,
  ],
  'import.manyColumns': ({ limit }: { limit: number }) => [
    `A table may have ${counted(limit, 'column')} at most, and this one has more.`,
    `一张表最多有 ${grouped(limit)} 列，已超出上限。`,
  ],
  'import.extraCells': ({ line, cells, columns }: { line: number; cells: number; columns: number }) => [
    `Line ${line} has ${counted(cells, 'cell')}, but the table has ${counted(columns, 'column')}. A value that holds the delimiter needs quotes around it.`,
    `第 ${line} 行有 ${grouped(cells)} 个单元格，而表只有 ${grouped(columns)} 列。含有分隔符的值需要加上引号。`,
  ],
  'import.largeCell': ({ limit, place }: { limit: number; place: Nested }) => [
    `A cell may hold ${inMegabytes(limit)} at most, and one on ${place} holds more.`,
    `单元格最大为 ${inMegabytes(limit)}，${place}有一个超出了上限。`,
  ],
  'import.misfit': ({ value, place, type }: { value: string; place: Nested; type: Kind }) => [
    `"${value}" on ${place} cannot be read as ${type}. Import the column as text, then clean it.`,
    `${place}的“${value}”无法读作${KINDS_IN_CHINESE[type]}。请先按文本导入这一列，再清洗。`,
  ],
  'import.twoReadings': ({ column, type, value }: { column: string; type: Kind; value: string }) => [
    `${column} cannot be imported as ${type}: "${value}" can be read in two ways; cleaning can be told which.`,
    `${column} 不能按${KINDS_IN_CHINESE[type]}导入：“${value}”有两种读法，可以在清洗时指定。`,
  ],
  'import.otherType': ({ column, type, needed }: { column: string; type: Kind; needed: Kind }) => [
    `${column} cannot be imported as ${type}: its values need ${needed}.`,
    `${column} 不能按${KINDS_IN_CHINESE[type]}导入：它的值需要${KINDS_IN_CHINESE[needed]}类型。`,
  ],
  'import.severalFiles': [
    'This table holds rows from several files. Undo the appends before importing its first file again.',
    '这张表的数据来自多个文件。请先撤销追加，再重新导入第一个文件。',
  ],
  'import.notFailed': ['Only an import that has failed can be tried again.', '只有失败的导入才能重试。'],
} as const satisfies Entries;
