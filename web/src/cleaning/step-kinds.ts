import type { Step, StepOf } from '../../../shared/contracts/recipes.ts';
import { t } from '../language/language.ts';
import { TYPE_NAMES } from '../ui/cells.tsx';

export interface FieldSpec {
  /** `lines` is a list of texts, one to a line. A `choice` of '' leaves its setting out. */
  control: 'columns' | 'column' | 'text' | 'formula' | 'lines' | 'check' | 'choice' | 'conditions' | 'mapping';
  label: string;
  options?: Record<string, string>;
  isOptional?: boolean;
}

type Fields<Kind extends Step['kind']> = Record<Exclude<keyof StepOf<Kind>, 'kind' | 'enabled'>, FieldSpec>;

const text = (label: string, isOptional = false): FieldSpec => ({ control: 'text', label, isOptional });
const choice = (label: string, options: Record<string, string>): FieldSpec => ({ control: 'choice', label, options });

const columns: FieldSpec = { control: 'columns', label: t('Columns', '列') };
const column: FieldSpec = { control: 'column', label: t('Column', '列') };
const newColumn = text(t('New column', '新列'));
const unreadable = choice(t('Values that cannot be read', '无法识别的值'), {
  keep: t('Keep them', '保留'),
  null: t('Empty them', '清空'),
});
const FROM_THE_DATA = { '': t('Judge by the data', '根据数据判断') };

/** A step's name, and a form field for each of its settings. */
export const STEP_KINDS: { [Kind in Step['kind']]: [name: string, fields: Fields<Kind>] } = {
  trim: [t('Trim stray spaces', '去除多余空格'), { columns }],
  halfWidth: [t('Narrow full-width characters', '全角转半角'), { columns }],
  letterCase: [
    t('Change letter case', '更改大小写'),
    {
      columns,
      to: choice(t('To', '改为'), {
        lower: t('lower case', '小写'),
        upper: t('UPPER CASE', '大写'),
        title: t('Title Case', '首字母大写'),
      }),
    },
  ],
  nullMarkers: [
    t('Empty stand-ins such as N/A', '清空 N/A 等占位内容'),
    { columns, markers: { control: 'lines', label: t('Stand-ins, one to a line', '占位内容，每行一个') } },
  ],
  numbers: [
    t('Read numbers', '识别数字'),
    {
      columns,
      decimalMark: choice(t('Decimal mark', '小数点'), { ...FROM_THE_DATA, '.': '1,234.5', ',': '1.234,5' }),
      unreadable,
    },
  ],
  dates: [
    t('Read dates', '识别日期'),
    {
      columns,
      order: choice(t('Order', '顺序'), {
        ...FROM_THE_DATA,
        dmy: t('Day, month, year', '日、月、年'),
        mdy: t('Month, day, year', '月、日、年'),
        ymd: t('Year, month, day', '年、月、日'),
      }),
      form: choice(t('Plain numbers', '纯数字'), {
        '': t('Are not dates', '不是日期'),
        yyyymmdd: '20250131',
        excelSerial: t('Excel day numbers (45688)', 'Excel 序列号（45688）'),
      }),
      unreadable,
    },
  ],
  booleans: [t('Read yes and no', '识别是与否'), { columns, unreadable }],
  setType: [t('Set a type', '指定类型'), { columns, type: choice(t('Type', '类型'), TYPE_NAMES), unreadable }],
  fillMissing: [
    t('Fill empty cells', '填充空单元格'),
    {
      columns,
      with: choice(t('With', '填充为'), {
        value: t('The value below', '下面的值'),
        mean: t('The mean', '平均数'),
        median: t('The median', '中位数'),
        mode: t('The most common value', '最常见的值'),
        previous: t('The value above it', '上一行的值'),
      }),
      value: text(t('Value', '值'), true),
    },
  ],
  dropMissing: [t('Remove rows with empty cells', '删除有空值的行'), { columns }],
  dropTotals: [t('Remove total rows', '删除合计行'), {}],
  dropDuplicates: [
    t('Remove repeated rows', '删除重复行'),
    {
      columns: {
        ...columns,
        label: t('Compare these columns, or with none ticked, all', '比较这些列，不选则比较整行'),
        isOptional: true,
      },
      keep: choice(t('Keep', '保留'), { first: t('The first', '第一行'), last: t('The last', '最后一行') }),
    },
  ],
  dropRows: [
    t('Remove matching rows', '删除符合条件的行'),
    { where: { control: 'conditions', label: t('Rows that meet all of these', '同时符合这些条件的行') } },
  ],
  mapValues: [
    t('Merge spellings', '合并不同写法'),
    { column, mapping: { control: 'mapping', label: t('Spellings', '写法') } },
  ],
  replace: [
    t('Find and replace', '查找并替换'),
    {
      columns,
      find: text(t('Find', '查找')),
      with: text(t('Replace with', '替换为'), true),
      matchCase: { control: 'check', label: t('Match letter case', '区分大小写') },
      wholeCell: { control: 'check', label: t('Only whole cells', '整个单元格匹配') },
    },
  ],
  rename: [t('Rename a column', '重命名列'), { column, to: text(t('New name', '新名称')) }],
  dropColumns: [t('Remove columns', '删除列'), { columns }],
  split: [
    t('Split a column', '拆分列'),
    {
      column,
      separator: text(t('Separator', '分隔符')),
      into: { control: 'lines', label: t('New columns, one to a line', '新的列名，每行一个') },
    },
  ],
  unpivot: [
    t('Turn columns into rows', '把列转成行'),
    {
      columns,
      nameColumn: text(t('New column for their names', '存放原列名的新列')),
      valueColumn: text(t('New column for their values', '存放值的新列')),
    },
  ],
  pivot: [
    t('Turn rows into columns', '把行转成列'),
    {
      columns: { ...columns, label: t('One row for each of', '行字段') },
      nameColumn: { ...column, label: t('One column for each value of', '列字段（每个取值一列）') },
      valueColumn: { ...column, label: t('Filled from', '值字段') },
      combine: choice(t('Several values', '有多个值时'), {
        sum: t('Add them up', '求和'),
        count: t('Count them', '计数'),
        min: t('Take the least', '取最小值'),
        max: t('Take the greatest', '取最大值'),
        only: t('Are an error', '视为错误'),
      }),
    },
  ],
  formula: [
    t('Add a column by a formula', '用公式添加列'),
    { name: newColumn, formula: { control: 'formula', label: t('Formula', '公式') } },
  ],
  extract: [
    t('Extract a part of a column', '提取列中的一部分'),
    {
      column,
      take: choice(t('Take', '提取'), {
        before: t('What is before the mark', '标记之前的内容'),
        after: t('What is after the mark', '标记之后的内容'),
        afterLast: t('What is after the last mark', '最后一个标记之后的内容'),
        between: t('What is between two marks', '两个标记之间的内容'),
        number: t('The first number', '第一个数字'),
        digits: t('All the digits', '所有数字字符'),
      }),
      mark: text(t('Mark', '标记'), true),
      end: text(t('Second mark', '第二个标记'), true),
      into: newColumn,
    },
  ],
  origin: [
    t('Add where each row came from', '添加每行的来源'),
    {
      name: newColumn,
      of: choice(t('It holds', '内容'), {
        file: t("The file's name", '文件名'),
        sheet: t("The sheet's name", '工作表名'),
      }),
    },
  ],
};
