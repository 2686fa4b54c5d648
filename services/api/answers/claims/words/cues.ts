import { phraseTable } from '../../../../../shared/language/stems.ts';

/** The words that say what a sentence does with its figures. */
const CUE_WORDS = {
  rise: `rose rise risen grew grow grown growth increase up gain climb jump surge soar improve improvement expand rebound
    recover uptick picked_up 增长 增加 上升 上涨 提升 提高 增 涨 升 增幅 涨幅 回升 攀升 增速 增长率 上行 反弹 增量 走高
    spike leap leapt edged_up ticked_up rally accelerate swell ballooned 大增 激增 猛增 飙升 上扬 走强 净增
    微增 略增 小增 大涨 微涨 微升 upward`,
  fall: `fell fall fallen drop decline decrease down dip slip slid slide shrank shrink shrunk plunge reduce reduction sank
    tumble eased contraction 下降 减少 下滑 降低 下跌 降 跌 减 降幅 跌幅 回落 缩减 萎缩 走低
    ease slump plummet soften dwindle edged_down retreat contracted weaken 大跌 骤降 锐减 下行 回调 走弱 缩水
    微降 微跌 略降 downward`,
  change:
    'change shift swing delta variance mom qoq month_over_month month_on_month quarter_over_quarter quarter_on_quarter 变化 变动 环比 变化率 增减',
  yearly: 'yoy year_over_year year_on_year year_earlier year_before year_ago 同比 去年同期 上年同期',
  gap: 'gap difference differ spread apart separate 差距 相差 差额 差值 差异',
  more: `more higher larger greater bigger extra additional longer 多 高 更多 更高 更大
    pricier dearer heavier costlier busier stronger slower more_expensive 贵 更贵 更长 更慢 better 更好`,
  less: `less fewer lower smaller cheaper shorter 少 低 更少 更低 更小
    lighter quicker faster weaker quieter less_expensive 便宜 更短 更快 worse 更差`,
  ahead: `ahead above exceed beat outsold outsell outperform surpass outpace overtook outearn 超过 超出 高于 多于 大于 高出 多出
    edge_out edged_past eclipse dwarf outstrip outspent outscore 反超 好于 胜过 clear_of`,
  behind: 'behind below trail lag short 落后 低于 少于 小于 不及 不如',
  lead: 'lead led 领先',
  than: 'than versus vs compare comparison against relative as_much_as as_many_as 比 较 相比 对比 相较 相对',
  most: `highest largest biggest greatest most top best strongest maximum max busiest leader dominate dominant longest priciest
    sharpest steepest heaviest winner 最高 最多 最大 最好 最佳 最强 最长 最贵 最畅销 居首 榜首 首位 领跑 冠军 最受欢迎
    dearest costliest heads tops topped out_in_front in_front in_the_lead front_runner standout stood_out stands_out most_expensive 夺冠 最久 最重 最严重 最优 最旺 最忙 称王 居前 头名
    favourite favorite most_popular 见顶 最厉害`,
  peak: 'peak 峰值 高峰 顶峰 高点 high_point record_high 最高点',
  least: `lowest smallest least fewest bottom worst weakest minimum min cheapest shortest quietest trough 最低 最少 最小 最差 最弱 最短 最便宜 垫底 末位 低谷 低点 最后一
    low_point lightest slimmest thinnest poorest least_expensive brings_up_the_rear 最低点 最轻 最淡 谷底 末尾 最末
    谷值`,
  fastest: 'fastest quickest 最快',
  slowest: 'slowest 最慢',
  ranks: 'rank place position spot 排名 位居 位列 排在 名列 排行 居 高居 稳居 雄踞',
  next: 'follow runner_up next 其次 紧随 次之 其后 close_behind just_behind 紧随其后 接着 然后是',
  all: `all overall entire whole grand company_wide 全部 所有 整体 总体
    everything everyone across_the_board full_year 全公司 全国 全网 全体 全校 全院 全厂 全店`,
  total: 'total sum aggregate subtotal 共 总计 总共 一共 总 共计 总和 总数 总量',
  together: `together combined altogether collectively jointly between_them add_up 合计 之和 加起来 加在一起 两者 二者 三者
    both_combined 共同 合在一起`,
  average: 'average avg mean typical 平均 均值 平均值 平均数 月均 日均 人均 年均 单均',
  median: 'median 中位数',
  per: 'per 每',
  each: 'each every both apiece 都 均',
  share:
    'share account_for represent make_up made_up makes_up proportion portion percentage pct 占 占比 份额 比例 比重 百分比',
  of: 'of',
  from: 'from 从 由 自',
  to: 'to through reach 到 至 达到 达',
  between: 'between',
  range: 'range vary span 介于 区间 范围 as_long_as as_high_as as_low_as as_little_as as_short_as 不等',
  rest: 'other remaining remainder rest 其余 其他 剩余 剩下',
  except:
    'exclude except without besides apart_from other_than net_of outside aside_from barring but_for save_for ignore leave_out leaving_out not_counting 除 除了 除去 去掉 除外 以外 之外 不含 不包括 排除 不算 剔除 不计',
  not: 'not no never nor non neither isn wasn didn doesn haven hasn aren weren 不 没 没有 未 无 并非 不是 从未',
  it: 'it its they their them this that these those 其 该 它 这 这些 它们 其中 上述',
  previous: 'previous prior preceding month_before month_earlier quarter_before 上月 上个月 上一 上年 上季度 上期 前一',
  loss: 'loss lost deficit 亏损 亏',
  and: 'and or plus 和 与 及 以及 跟',
  but: 'while whereas but although though however yet despite 而 但 但是 不过 然而 虽然 虽 尽管 可是',
  including: 'including inclusive incl 包括 包含 含',
  later: 'then afterwards before later subsequently 随后 之后 此后 后来 继而',
  aside: 'which because thanks driven due so meaning suggesting indicating reflecting 因为 由于 说明 表明',
  in: 'in for during among amongst within on across 在 于',
  at: 'at with 以 凭借',
  by: 'by',
  earns: `took brought_in bring_in took_in take_in pull_in rake_in earned grossed netted worth made 赚 赚了
    earn billed 创收 进账`,
};

export type Cue = keyof typeof CUE_WORDS;
export const CUES = phraseTable(Object.entries(CUE_WORDS) as [Cue, string][]);

export const UP: readonly Cue[] = ['rise', 'more', 'ahead'];
export const DOWN: readonly Cue[] = ['fall', 'less', 'behind'];
export const OVER_TIME: readonly Cue[] = ['rise', 'fall', 'change', 'yearly'];
export const EXTREMES: readonly Cue[] = ['most', 'peak', 'least', 'fastest', 'slowest'];
/** What is named after one of these is what the subject is compared with. */
export const COMPARING: readonly Cue[] = ['than', 'ahead', 'behind'];
