import { type Entries, followedBy, type Nested } from './entry.ts';
import { KINDS_IN_CHINESE, type Kind } from './kinds.ts';
import { counted, groupDigits, grouped } from './numbers.ts';

interface Found {
  column: string;
  count: number;
  example: string;
}

interface Span {
  column: string;
  from: string;
  to: string;
}

/** Why a file cannot join a table, or stops at a preview first. */
export const APPENDS = {
  'append.otherColumns': ({ faults }: { faults: Nested[] }) => {
    const [english, chinese] = followedBy(
      ["The file's columns do not match the table's.", '文件的列与表不一致。'],
      faults,
    );
    return [`${english} Nothing was changed.`, `${chinese}数据没有任何改动。`];
  },
  'append.lacks': ({ columns }: { columns: string }) => [`It lacks ${columns}.`, `缺少 ${columns}。`],
  'append.extra': ({ columns }: { columns: string }) => [
    `It has ${columns}, which the table's file did not.`,
    `多出了 ${columns}。`,
  ],
  'append.otherSheets': ({ sheets }: { sheets: string[] }) => [
    `This workbook has a sheet that is new, and was not read: ${sheets.join(', ')}. If it belongs here, upload the workbook by itself and combine the tables.`,
    `这个工作簿有新的工作表没有读取：${sheets.join('、')}。如果它也属于这张表，请单独上传这个工作簿，再合并各表。`,
  ],
  'append.knownSheets': ({ sheets }: { sheets: string[] }) => [
    `Only the new sheets were read, and not ${sheets.join(', ')}. If those have changed, replace the table with the workbook instead.`,
    `只读取了新的工作表，没有读取 ${sheets.join('、')}。如果它们有改动，请改用这个工作簿替换整张表。`,
  ],
  'append.editedPivot': [
    "The table was edited after its pivot. This file's amounts are not added to a cell that was typed over, or to a row that was deleted.",
    '这张表在行转列之后被手动修改过。这个文件的金额不会加到已改写的单元格或已删除的行中。',
  ],
  'append.noSheet': ({ sheet }: { sheet: string }) => [
    `The file has no sheet named ${sheet}.`,
    `文件中没有名为 ${sheet} 的工作表。`,
  ],
  'append.twoUploads': ['Combine the tables of one upload at a time.', '一次只能合并同一次上传产生的表。'],
  'append.changedPart': ({ table }: { table: string }) => [
    `${table} has been edited or cleaned, and combining reads its file as it was uploaded. Undo those changes, or stack the tables instead.`,
    `${table} 已被修改或清洗，而合并读取的是上传时的原始文件。请先撤销这些改动，或改用纵向拼接。`,
  ],
  'append.otherOptions': [
    "These tables were read from their file with different settings, and combining would read them all with the first one's. Stack them instead.",
    '这些表是用不同的设置从文件读取的，而合并会全部按第一张表的设置读取。请改用纵向拼接。',
  ],
  'mapping.noHeader': ({ header }: { header: string }) => [
    `The mapping names "${header}", which the file does not have.`,
    `对应关系中的“${header}”在文件中不存在。`,
  ],
  'mapping.twice': ({ column }: { column: string }) => [
    `Two of the file's columns are mapped to ${column}.`,
    `文件中有两列都对应到了 ${column}。`,
  ],
  'mapping.made': ({ column }: { column: string }) => [
    `${column} is made by the table's recipe, so no file can fill it.`,
    `${column} 由清洗步骤生成，不能由文件填入。`,
  ],
  'mapping.nothing': ['The mapping leaves out every column.', '对应关系去掉了所有的列。'],
  'append.severalSheets': ({ sheets }: { sheets: string[] }) => [
    `The sheets "${sheets.join('", "')}" all fit this table. Upload the one that is meant as a file of its own.`,
    `工作表“${sheets.join('”、“')}”都与这张表匹配，请把需要的那一张单独上传。`,
  ],
  'append.loadedBefore': ({ fileName }: { fileName: string }) => [
    `This very file has been loaded before, as ${fileName}.`,
    `这个文件之前已经导入过，当时名为 ${fileName}。`,
  ],
  'append.knownKeys': ({ count, column, example }: { count: number; column: string; example: string }) => [
    `${counted(count, 'new row has', 'new rows have')} a value of ${column} that the table holds already, such as ${example}.`,
    `有 ${grouped(count)} 个新行的 ${column} 在表中已经存在，例如 ${example}。`,
  ],
  'append.repeatedRows': ({ count }: { count: number }) => [
    `${counted(count, 'new row repeats', 'new rows repeat')} another row, and would be counted twice.`,
    `有 ${grouped(count)} 个新行与其他行完全相同，会被重复计算。`,
  ],
  'append.otherHeader': ({ header, usual }: { header: string; usual: string }) => [
    `The file has "${header}" where the table has "${usual}". Check that they hold the same thing, in the same unit.`,
    `文件中是“${header}”，表中是“${usual}”。请确认两者含义和单位都相同。`,
  ],
  'append.cutRows': ({ count }: { count: number }) => [
    `The end of the file is left out as a footer, as the table's first file's was, but ${counted(count, 'row')} there could be data. Upload it with the right number of footer rows.`,
    `按照表的第一个文件的设置，文件末尾被当作表尾略去，但其中有 ${grouped(count)} 行像是数据。请指定正确的表尾行数后重新上传。`,
  ],
  'append.otherSign': ({ column, isNegative }: { column: string; isNegative: boolean }) => [
    `In ${column} this file's values are ${isNegative ? 'negative' : 'positive'}, and all the table's are ${isNegative ? 'positive' : 'negative'}. Check that the sign means the same.`,
    `这个文件的 ${column} 都是${isNegative ? '负' : '正'}数，而表中都是${isNegative ? '正' : '负'}数。请确认正负号的含义相同。`,
  ],
  'append.otherTitle': ({ unit, usual }: { unit: string; usual: string }) => [
    `By its title lines this file is in ${unit}, and the table is in ${usual}. Its amounts would be taken as they stand, with no conversion.`,
    `根据标题行，这个文件的单位是 ${unit}，而表的单位是 ${usual}。它的数值将按原样写入，不做换算。`,
  ],
  'append.overlap': ({ column, from, to }: Span) => [
    `The periods overlap: the table already has rows with ${column} from ${from} to ${to}.`,
    `期间有重叠：表中已有 ${column} 在 ${from} 至 ${to} 之间的行。`,
  ],
  'append.gap': ({ column, from, to }: Span) => [
    `There is a gap: no row has ${column} between ${from} and ${to}. Is a file missing?`,
    `期间有空缺：${column} 在 ${from} 与 ${to} 之间没有任何行。是否漏了文件？`,
  ],
  'append.becomesText': ({ column, count, example }: Found) =>
    count === 0
      ? [
          `${column} would become text, and could no longer be calculated with.`,
          `${column} 将变为文本，无法再用于计算。`,
        ]
      : [
          `${column} would become text, and could no longer be calculated with, because of ${counted(count, 'value')} such as "${example}".`,
          `有 ${grouped(count)} 个值（如“${example}”）不符合 ${column} 的类型，这一列将变为文本，无法再用于计算。`,
        ],
  'append.unread': ({ column, count, example }: Found) => [
    `In ${column}, ${counted(count, 'value')} such as "${example}" could not be read, and would stay as written.`,
    `${column} 中有 ${grouped(count)} 个值（如“${example}”）无法识别，将保持原样。`,
  ],
  'append.becomesTyped': ({ column, family }: { column: string; family: Kind }) => [
    `${column} was text. Now all of its values can be read as ${family}s, those of the earlier rows too.`,
    `${column} 原为文本，现在所有值（包括原有的行）都可以读作${KINDS_IN_CHINESE[family]}。`,
  ],
  'append.gainsUnit': ({ column, unit }: { column: string; unit: string }) => [
    `In ${column} this file is in ${unit}, and the earlier rows named no unit. They would be taken as ${unit} too.`,
    `这个文件的 ${column} 以 ${unit} 为单位，原有的行没有注明单位，也将按 ${unit} 处理。`,
  ],
  'append.totalsLeftOut': ({ count }: { count: number }) => [
    `The file has ${counted(count, 'total row')}, which would count everything twice and ${count === 1 ? 'is' : 'are'} left out.`,
    `文件中有 ${grouped(count)} 个合计行，会造成重复计算，已排除。`,
  ],
  'append.totalsKept': ({ count }: { count: number }) => [
    `The table would gain ${counted(count, 'total row')}, which its sums would include. Cleaning can remove total rows.`,
    `表中将多出 ${grouped(count)} 个合计行，求和时会被算入。可以通过清洗删除。`,
  ],
  'append.respelled': ({ column, value, usual }: { column: string; value: string; usual: string }) => [
    `In ${column} this file has "${value}", and the table "${usual}". They would be counted apart.`,
    `${column} 在这个文件中写作“${value}”，在表中写作“${usual}”，两者会被分开统计。`,
  ],
  'append.otherSize': ({ column, value, usual }: { column: string; value: string; usual: string }) => [
    `A typical ${column} is ${groupDigits(value)} in this file, and ${groupDigits(usual)} in the table. Is the unit the same?`,
    `${column} 的典型值在这个文件中是 ${groupDigits(value)}，在表中是 ${groupDigits(usual)}。单位是否相同？`,
  ],
  'append.removesEarlier': ({ count, edited }: { count: number; edited: number }) => [
    `The recipe would remove ${counted(count, 'earlier row')}${edited > 0 ? `, of which you edited ${grouped(edited)}` : ''}.`,
    `清洗方案将删除 ${grouped(count)} 个原有的行${edited > 0 ? `，其中 ${grouped(edited)} 行你曾手动修改` : ''}。`,
  ],
  'append.changesEarlier': ({ count }: { count: number }) => [
    `${counted(count, 'earlier row')} would change too, since the recipe goes by all rows.`,
    `清洗方案依据所有行计算，因此有 ${grouped(count)} 个原有的行也会改变。`,
  ],
  'append.noRows': ['The file has a header but no rows.', '文件只有表头，没有数据行。'],
  'append.shrinks': ({ before, after }: { before: number; after: number }) => [
    `The table would go from ${counted(before, 'row')} to ${grouped(after)}.`,
    `表将从 ${grouped(before)} 行减少到 ${grouped(after)} 行。`,
  ],
  'append.ownExport': [
    "This looks like the table's own export, so its values are taken as they are, and the recipe is not run on them again.",
    '这个文件看起来是这张表导出的，因此按原值读取，不再执行清洗方案。',
  ],
  'append.cleanedBefore': [
    "Some of this file's rows are as the recipe has left them in the table, and it would change them again. If the file is an export of this table, discard it and correct a new export instead.",
    '这个文件中有些行已经是清洗后的样子，清洗方案会再次改动它们。如果它是从这张表导出的，请放弃它，重新导出后再修改。',
  ],
  'append.forgetsTotals': ({ count }: { count: number }) => [
    `The table has ${counted(count, 'total row')} that cleaning made look like any other. If the file still has ${count === 1 ? 'it' : 'them'}, sums will count twice with no warning. Remove total rows, then export again.`,
    `表中有 ${grouped(count)} 行合计在清洗后看起来与其他行无异。如果文件中仍有这些行，求和会重复计算且没有提示。请先删除合计行，再重新导出。`,
  ],
  'append.uncheckedStep': ({ step, isFilling }: { step: number; isFilling: boolean }) => [
    `The earlier rows are only kept as the recipe left them, so step ${step} ${isFilling ? 'fills in values from' : 'finds duplicates among'} the later files alone.`,
    `原有的行只保留了清洗后的样子，因此第 ${step} 步${isFilling ? '只根据后来的文件填充' : '只在后来的文件中查找重复行'}。`,
  ],
  'append.overtaken': ({ warning }: { warning: Nested }) =>
    followedBy(
      [
        'Another file has joined the table since this preview. Nothing was changed; preview it again.',
        '预览之后已有其他文件加入，数据没有改动，请重新预览。',
      ],
      [warning],
    ),
  'append.otherTable': [
    "The table's columns have changed since this file was uploaded. Upload it again.",
    '上传这个文件之后，表的列已经改变，请重新上传。',
  ],
  'append.notTakenOut': ['The table has no such appended file to take out.', '这张表中没有可以移出的这个追加文件。'],
  'append.notWaiting': ['No file is waiting in this preview.', '这个预览中没有等待处理的文件。'],
} as const satisfies Entries;
