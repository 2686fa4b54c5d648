import type { Entries } from './entry.ts';

/** `resultId` is null for a chart that is kept with its query. */
export const CHARTS = {
  'chart.noResult': ({ resultId }: { resultId: string }) => [
    `There is no result named ${resultId}. Use the resultId that runSql returned.`,
    `没有名为 ${resultId} 的结果，请使用 runSql 返回的 resultId。`,
  ],
  'chart.noColumn': ({ resultId, column, columns }: { resultId: string | null; column: string; columns: string[] }) => [
    `${resultId ?? 'The result'} has no column named ${column}. It has: ${columns.join(', ')}.`,
    `结果中没有名为 ${column} 的列。现有的列：${columns.join('、')}。`,
  ],
  'chart.noRows': ({ resultId }: { resultId: string | null }) => [
    `${resultId ?? 'The result'} has no rows to draw.`,
    '结果中没有可以绘制的行。',
  ],
  'chart.notNumbers': ({ column }: { column: string }) => [
    `${column} does not hold numbers, so it cannot be drawn as a measure.`,
    `${column} 不是数字，不能作为图表的数值。`,
  ],
  'chart.tooMuch': [
    'That is too much to draw. Group the rows, or shorten their labels.',
    '内容太多，无法绘制。请先分组，或缩短标签。',
  ],
  'chart.oneFigure': [
    'A figure shows one number: one row and one y column.',
    '数字卡片只显示一个数：一行、一个数值列。',
  ],
  'chart.seriesOfOne': ['With series, choose one y column.', '按系列拆分时只能选一个数值列。'],
  'chart.manySeries': ({ series, limit }: { series: string; limit: number }) => [
    `${series} has too many values to draw, or one named like x. Keep ${limit} at most.`,
    `${series} 的取值太多，或有取值与横轴同名。最多保留 ${limit} 个。`,
  ],
  'chart.sharedPoint': ({ x, series }: { x: string; series: string }) => [
    `Several rows share one ${x} and ${series}. Group by those two.`,
    `有多行的 ${x} 和 ${series} 相同，请按这两列分组。`,
  ],
  'chart.pieOfOne': [
    'A pie shows one y column. Choose one, or draw bars.',
    '饼图只能显示一个数值列。请选择一列，或改用柱状图。',
  ],
  'chart.manySlices': ({ limit }: { limit: number }) => [
    `A pie is unreadable past ${limit} slices. Draw bars, or group the rest as "Other".`,
    `超过 ${limit} 块的饼图难以阅读。请改用柱状图，或把其余归为“其他”。`,
  ],
  'chart.comboOfTwo': [
    'Bars with a line need two y columns: the bars, then the line.',
    '柱状图加折线需要两个数值列：先是柱，再是线。',
  ],
  'chart.secondAxis': [
    'The second axis takes some of the y columns, and not all.',
    '第二坐标轴只能用于部分数值列，不能是全部。',
  ],
  'chart.waterfallOfOne': ['A waterfall adds up one y column.', '瀑布图只能累加一个数值列。'],
  'chart.needsSeries': ['A heatmap needs two labels: x and series.', '热力图需要两个标签列：x 和 series。'],
  'chart.sharedLabel': ({ x }: { x: string }) => [
    `Several rows share one ${x}. Group by it.`,
    `有多行的 ${x} 相同，请按这一列分组。`,
  ],
  'chart.kpiOfWhat': [
    'A figure with its comparison needs one y column by period, or one row with two: the figure, then what it is held against.',
    '“数字及对比”需要按期间排列的一个数值列，或者一行两个数值：先是数字，再是对比值。',
  ],
  'chart.otherType': [
    'The type of chart that was chosen cannot show these figures truthfully, so they are drawn in another.',
    '原来选择的图表类型无法如实显示这些数字，已改用其他类型。',
  ],
  'chart.negativeSlice': ['A pie cannot show negative values. Draw bars.', '饼图不能显示负数，请改用柱状图。'],
} as const satisfies Entries;
