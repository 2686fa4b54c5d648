import type { Grain } from '../../../shared/contracts/plans.ts';
import { Phrases } from './words.ts';

/** The words that say what a question does with the things that it names. A name of the source's own comes before them. */
const CUE_WORDS = {
  count: `how_many number_of numbers_of count_of count counts how_often 多少 几 个数 笔数 次数 条数 人数 总数 数目 数量 数`,
  sum: `total totals sum altogether in_all in_total add_up combined how_much 总 一共 总共 合计 总计 共计 总和 加起来`,
  average: `average averages avg mean typical typically aov 客单价 平均 均值 平均值 均`,
  median: `median 中位数`,
  distinct: `distinct different unique 不同 去重 不重复`,
  most: `most highest largest biggest greatest top best maximum max longest latest newest busiest heaviest tallest priciest
    most_expensive most_recent most_popular leading peak slowest 最高 最多 最大 最好 最长 最贵 最晚 最新 最近 最重 最久 最慢 最畅销 最受欢迎 前`,
  least: `least fewest lowest smallest bottom worst minimum min shortest earliest oldest cheapest lightest fastest quickest
    least_expensive 最低 最少 最小 最差 最短 最便宜 最早 最轻 最快 倒数`,
  first: `first 第一 首`,
  last: `last 最后`,
  sort: `sort sorted ordered_by order_by ordered_from order_the order_them ranked rank ranking arranged arrange in_order in_the_order
    排序 排列 排名 排行 顺序`,
  descending: `descending descending_order decreasing_order high_to_low 从高到低 从多到少 从大到小 由高到低 降序`,
  ascending: `ascending ascending_order increasing_order low_to_high 从低到高 从少到多 从小到大 由低到高 升序`,
  alphabetical: `alphabetical alphabetically ordered_alphabetically alphabetical_order 字母顺序`,
  inTime: `chronological chronologically calendar_order chronological_order date_order 时间顺序`,
  each: `each every by across for_all broken_down break_down break_it_down break_that_down break_this_down split breakdown 各 各个 每 每个 每种 每位 每家 每一 每类 按 按照 分 各种`,
  per: `per`,
  which: `which what who 哪 哪个 哪一 哪种 哪位 哪家 哪一个 谁 什么`,
  list: `list 哪些 列出 名单 有哪几 清单`,
  day: `day days 天 日`,
  week: `week weeks 周 星期`,
  month: `month months 月 个月 月份 月末`,
  quarter: `quarter quarters 季度 个季度 季`,
  year: `year years 年 年份`,
  daily: `daily 逐日 日均`,
  weekly: `weekly 逐周 周均`,
  monthly: `monthly 月度 逐月 月均`,
  quarterly: `quarterly 逐季`,
  yearly: `yearly annual annually over_the_years 年度 逐年 历年 年均`,
  trend: `trend trends over_time 趋势 走势`,
  span: `how_long 多久 多长时间`,
  percent: `percent percentage percentages per_cent pct % 百分之几 百分之多少 百分比 占比 比重 几成 占`,
  ratio: `ratio ratios proportion fraction relative_to divided_by 比例 比率 比值 之比 几倍 多少倍`,
  share: `share shares 份额`,
  rate: `rate rates 率`,
  to: `to 与`,
  outOf: `out_of of_all to_all to_the_total of_the_total of_total among 全部 所有`,
  change: `go_up go_down went_up went_down gone_up gone_down up_or_down change changed changes grow grew grown growth increase increased decrease decreased rise rose risen fall fell fallen
    drop dropped decline declined gain gained difference 变化 变动 增长 增加 增幅 增速 增长率 变化率 上升 上涨 下降 减少 下滑 涨 跌 相差 差 差额`,
  above: `more_than greater_than higher_than larger_than above exceed exceeds exceeded exceeding 高于 大于 多于 超过 超出`,
  below: `less_than fewer_than lower_than smaller_than below short_of 低于 小于 少于 不足 不到 未达到`,
  minus: `minus net_of subtract subtracting 减去 减`,
  compare: `compare compared comparison versus vs against than more fewer less higher lower 比 相比 对比 比较 较`,
  onYear: `yoy year_over_year year_on_year same_period_last_year a_year_earlier a_year_before 同比 去年同期 上年同期`,
  onPrevious: `mom qoq month_over_month month_on_month quarter_over_quarter quarter_on_quarter week_over_week week_on_week 环比`,
  running: `cumulative cumulatively running_total running_sum 累计 累积`,
  not: `not n't non outside neither nor 不 不是 非 未`,
  except: `excluding exclude except other_than apart_from aside_from not_including not_counting ignoring ignore leaving_out leave_out
    除 除了 除去 不算 不含 不包括 不包含 不计 排除 剔除 去掉 扣除`,
  no: `no never without lack lacks lacking zero none waiting_to_be yet_to_be awaiting 没 没有 无 从未 从没 从来没 从来没有 未曾 尚未 还没 还没有`,
  leftOut: `excluded left_out aside 除外 以外 之外 不算在内`,
  included: `included including counting_in inclusive regardless 也算 也算上 算在内 也算在内 包括 包括在内 含 算上 不论 无论`,
  empty: `missing blank empty unknown null 为空 空 缺失 未知 未填 没填 空白`,
  known: `known filled_in 已知`,
  late: `on_time 按时 准时 late later_than after_the after_its after_their past_the past_its past_their 晚于 迟于 超期 逾期 延误 迟到 超时`,
  ongoing: `still current currently active open 在职 在用 仍然 还在`,
  startsWith: `start_with starts_with starting_with begin_with begins_with beginning_with 开头`,
  contains: `contain contains containing mention mentions mentioning 包含 含有 带有`,
  and: `and 和 及 以及 跟`,
  or: `or either 或 或者`,
  both: `both 都 既`,
  same: `same_as the_same 相同 同一`,
  be: `is are was were has have had come comes came do does did went go goes get got 是 有 来自`,
  again: `what_about how_about instead only just those them these ones of_which that_down same_for same_but again now
    呢 其中 那 那么 只看 只要 只算 换成 改成 再 拆开 这些 它们 他们`,
  /** No plan can say these. */
  intricate: `second_highest second_largest second_most second_best second_lowest third_highest third_largest day_of_the_week day_of_week
    days_of_the_week weekday weekdays weekend weekends hour_of_the_day time_of_day correlation correlate standard_deviation percentile
    consecutive moving_average rolling 第二 第三 星期几 周几 周末 工作日 几点 时段 标准差 相关性 连续 移动平均`,
  beyond: `why forecast predict prediction projection 为什么 为何 预测 预计`,
};
export type Cue = keyof typeof CUE_WORDS;

export const CUES = new Phrases<Cue>('text').addLines(Object.entries(CUE_WORDS) as [Cue, string][]);

export const GRAINS = ['day', 'week', 'month', 'quarter', 'year'] as const;
export const GRAIN_BY_ADVERB: Partial<Record<Cue, Grain>> = {
  daily: 'day',
  weekly: 'week',
  monthly: 'month',
  quarterly: 'quarter',
  yearly: 'year',
};
