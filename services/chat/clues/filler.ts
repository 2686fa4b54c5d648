import { Phrases } from './words.ts';
// Any word of a question that is neither here, nor a cue, nor found in the source has to be accounted for.

/** Words that ask for nothing. */
export const FILLER = new Phrases<true>('stem').addLines([
  [
    true,
    `a an the of in on at for from with into onto within during over under about around as up down out off through between
    be been being am will would can could should shall may might must done doing having there here it its s t they their theirs whose whom
    we our ours us i me my you your he she his her him this that some any all anything everything something ever yet
    so far then also too but if when where while how much many very really exactly please thanks well own else other
    such one once at_least_one single whole entire overall today respective respectively of_any_kind
    corresponding associated related relation linked given according based terms way square
    show tell give gave find found display get see look know want need like let put provide calculate compute
    work_out figure check plot chart graph draw summarise summarize summary overview detail info information
    data database dataset table spreadsheet sheet file row record entry result number called named titled letter word
    make made take took taken bring brought collect generate produce achieve reach contribute account_for add hold held
    keep kept run ran pass stand sit live located locate belong part serve write wrote written present handle exist occur happen
    appear involve cover carry flow go gone vary differ perform people person someone anyone thing times use using
    return_the return_all return_only return_each break work come turn go_by going whatever set back look_after run_up end_up calendar full company_wide yuan dollar euro rmb usd cny onwards
    的 了 着 过 得 地 之 在 于 从 到 至 由 对 给 为 把 被 将 以 向 就 才 也 还 又 但 但是 而 且 并 并且 则 所 其 该 这 此 这个 那个 这种
    吗 吧 啊 呀 么 怎么 怎样 怎么样 如何 请 请问 帮 帮我 我 我们 咱们 你 想 要 需要 可以 能 会 知道 告诉 看 看看 看一下 一下 查 查询 查看 统计 计算
    算 显示 展示 给出 求 找 找出 分析 汇总 画 图 情况 数据 表 记录 行 结果 数字 明细 信息 分别 各自 依次 目前 现在 当前 至今 已 已经 曾 曾经
    个 笔 条 次 位 名 家 项 种 款 批 人 类 道 间 本 部 门 所 座 支 场 趟 每单 每笔 一 一笔 一个 至少一 里 中 内 上 下 里面 当中 之中 之间 期间 时 时候 方面 截至 当天 那天 末 底
    卖 卖出 卖了 卖得 售出 销售出 买 购买 买过 做 拿 带来 产生 贡献 实现 达到 收到 获得 发生 出现 属于 住 位于 叫 叫做 用 使用 表现
    来 去 出 起 新 元 块 块钱 人民币 整体 总体 全 全年 整个 额 量 值 大概 大约 到底 究竟 些 那些 这儿 那儿 后来 水平 接 接到 收 挣 赚 换 掉 用掉 干 跑 却 连 带 加 算下来 多 少 高 低 大 小`,
  ],
]);

/** Words that may be a part of a column's name, and that ask for nothing where they are not. */
export const LIGHT_WORDS = new Phrases<true>('stem').addLines([
  [
    true,
    `name id ids kind type value level size amount money worth date time period line point start end beginning report view
    place sell sold buy bought purchase earn receive offer publish submit raise log enter register create process send sent
    pay owe business address method new volume
    钱 名字 名称 方式 类型 日期 时间 金额 编号 份 张 台 辆 杯 套 票`,
  ],
]);
