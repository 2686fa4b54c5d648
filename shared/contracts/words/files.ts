import type { Entries } from './entry.ts';
import { inMegabytes } from './numbers.ts';

const SAVE_AGAIN = [
  'Open it in a spreadsheet program and save it as .xlsx or CSV.',
  '请用表格软件打开，另存为 .xlsx 或 CSV。',
];
const SEND_A_TABLE = ['Upload a CSV or TSV file, or a workbook.', '请上传 CSV、TSV 文件或工作簿。'];

const SIZED = {
  guestFile: ["A guest's file", '访客的文件'],
  csv: ['A CSV file', 'CSV 文件'],
  workbook: ['A workbook', '工作簿'],
  unpackedWorkbook: ['Unpacked, a workbook', '解压后的工作簿'],
  workbookText: ["A workbook's distinct text", '工作簿中不重复的文本'],
  workbookIndex: ["A workbook's list of styles or sheets", '工作簿的样式或工作表清单'],
  result: ['A result', '查询结果'],
  board: ["A board's rows", '看板中的数据'],
  cell: ['A cell', '单元格'],
  deletion: ['A selection of rows to delete or change', '一次删除或修改的行'],
};
export type Sized = keyof typeof SIZED;

/** Files that cannot be sent, opened or written. */
export const FILES = {
  'upload.badLink': ['This link is not valid, or has run out.', '这个链接无效或已过期。'],
  'upload.badForm': ['This form is not valid, or has run out.', '这次上传已失效，请重新上传。'],
  'upload.partForm': ['Post a whole multipart form: its fields first, and then "file".', '上传的内容不完整，请重试。'],
  'upload.overDeclared': ['The file is larger than the size that was declared for it.', '文件比声明的大小更大。'],
  'upload.gone': ['The file is no longer there. Please upload it again.', '文件已不存在。请重新上传。'],
  'upload.neverArrived': ['The file never arrived. Please upload it again.', '没有收到文件。请重新上传。'],

  'file.tooLarge': ({ what, limit }: { what: Sized; limit: number }) => [
    `${SIZED[what][0]} may be ${inMegabytes(limit)} at most, and this one is larger.`,
    `${SIZED[what][1]}最大为 ${inMegabytes(limit)}，已超出上限。`,
  ],
  'file.empty': ['The file is empty.', '文件是空的。'],
  'file.noRows': ['The file is empty: it has no rows to import.', '文件是空的，没有可以导入的行。'],
  'file.image': [`This file is an image, not a table. ${SEND_A_TABLE[0]}`, `这是图片，不是表格。${SEND_A_TABLE[1]}`],
  'file.pdf': [
    `This file is a PDF document, not a table. ${SEND_A_TABLE[0]}`,
    `这是 PDF 文档，不是表格。${SEND_A_TABLE[1]}`,
  ],
  'file.json': [`This file is JSON, not a table. ${SEND_A_TABLE[0]}`, `这是 JSON，不是表格。${SEND_A_TABLE[1]}`],
  'file.archive': [
    'This file is a compressed archive. Unpack it, and upload the table inside.',
    '这是压缩包，请解压后上传其中的表格。',
  ],
  'file.markup': [
    `This file is a web page or XML with no table in it, whatever its name says. ${SAVE_AGAIN[0]}`,
    `不论文件名如何，这其实是网页或 XML，其中没有表格。${SAVE_AGAIN[1]}`,
  ],

  'file.badBytes': ({ encoding }: { encoding: string }) => [
    `The file holds bytes that are not valid in the encoding ${encoding}. Choose another encoding.`,
    `文件含有不符合 ${encoding} 编码的字节，请选择其他编码。`,
  ],
  'workbook.older': [
    `This workbook is from before Excel 95, or is a web archive. ${SAVE_AGAIN[0]}`,
    `这个工作簿早于 Excel 95，或者是单个文件网页。${SAVE_AGAIN[1]}`,
  ],
  'workbook.encrypted': [
    'This file is encrypted. Save a copy without a password.',
    '这个文件已加密，请另存一份没有密码的副本。',
  ],
  'workbook.otherZip': [
    'This file is a zip archive or another kind of document, not a workbook. Save it as .xlsx or CSV.',
    '这是 zip 压缩包或其他文档，不是工作簿。请另存为 .xlsx 或 CSV。',
  ],
  'workbook.damaged': [
    'This workbook is damaged or incomplete. Download or save it again.',
    '这个工作簿已损坏或不完整，请重新下载或保存。',
  ],
  'workbook.manyParts': ['This workbook holds too many parts to read.', '这个工作簿的组成部分太多，无法读取。'],
  'workbook.longRow': ['A cell or row of this workbook is over 16 MB long.', '这个工作簿有单元格或行超过 16 MB。'],
  'workbook.manyStyles': [
    'This workbook holds too many styles or distinct texts to read. Save it as CSV.',
    '这个工作簿的样式或不同文本太多，无法读取。请另存为 CSV。',
  ],

  'csv.unknownEncoding': ({ encoding }: { encoding: string }) => [
    `The encoding ${encoding} cannot be read. Save the file as CSV UTF-8.`,
    `无法读取 ${encoding} 编码，请另存为 CSV UTF-8。`,
  ],
  'csv.binary': ({ line }: { line: number }) => [
    `This is a binary file, not text: line ${line} holds a zero byte. Save it as CSV UTF-8 or .xlsx.`,
    `这是二进制文件而不是文本：第 ${line} 行含有零字节。请另存为 CSV UTF-8 或 .xlsx。`,
  ],
  'csv.badBytes': ({ line, encoding }: { line: number; encoding: string }) => [
    `Line ${line} holds bytes that are not valid in the encoding ${encoding}. Choose another encoding, or save the file as CSV UTF-8.`,
    `第 ${line} 行含有不符合 ${encoding} 编码的字节。请选择其他编码，或另存为 CSV UTF-8。`,
  ],
  'csv.longRow': ({ line }: { line: number }) => [
    `The row on line ${line} is over 16 MB long. It may hold a quote that is never closed.`,
    `第 ${line} 行超过 16 MB，可能有引号没有闭合。`,
  ],
  'csv.openQuote': ({ line }: { line: number }) => [
    `A quote that opens on line ${line} is not closed where its cell ends. Close it, or double each quote inside the cell.`,
    `第 ${line} 行开始的引号没有在单元格末尾闭合。请补上引号，或把单元格内的每个引号写两遍。`,
  ],

  'export.manyRows': [
    'A sheet holds 1,048,575 rows under its header at most. Export this table as CSV.',
    '一张工作表在表头之下最多有 1,048,575 行。请把这张表导出为 CSV。',
  ],
  'export.longCell': [
    'A cell is longer than the 32,767 characters that Excel allows. Export this table as CSV.',
    '有单元格超过了 Excel 允许的 32,767 个字符。请把这张表导出为 CSV。',
  ],
} as const satisfies Entries;
