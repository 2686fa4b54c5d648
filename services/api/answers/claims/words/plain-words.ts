import { phraseTable } from '../../../../../shared/language/stems.ts';

/** Words that leave a figure's meaning as it is. Any other has to be accounted for by the result, its query or the question. */
export const PLAIN_WORDS = phraseTable([
  [
    true,
    `a an the is are was were be been being has have had having do does did s there here we our us you your i as out into
    over also too just only still already even again now then than very quite fairly relatively really actually exactly precisely
    about around roughly approximately approx nearly almost some close closely nearby well far much many slightly marginally
    significantly substantially considerably sharply steadily modestly clearly comfortably easily narrowly notably dramatically
    respectively alone itself themselves own same single one two three four five six seven eight nine ten eleven twelve
    meanwhile similarly likewise finally specifically namely contrast hand terms way back off again further additionally
    yes indeed okay note summary short_answer in_short in_fact so_far to_date up_to round_out rounds_out rack_up ring_up end_up
    who whose where when what how whom
    come came go went gone get got gotten give gave given take took taken see saw seen show shown stand stood sit sat hold held
    keep kept put run ran make bring brought sell sold buy bought find found say said tell told look work
    generate post record log hit deliver contribute produce achieve manage register report notch tally clock land
    finish end start begin began open close remain stay settle receive handle process place_order capture claim secure
    see draw drew attract add amount_to equal yield provide drive drove accumulate collect bank score_of boast carry
    list appear seem turn move continue consist comprise include contain cover involve reflect represent_a leave left
    perform performer performance result figure number count data dataset table query row record entry line breakdown
    level mark size sized scale base based according accord overview detail period time span_of combined_total
    strong solid healthy modest slight small large big huge sharp steep significant substantial notable impressive clear wide narrow
    distant respectable mere good steady major main key nice decent
    business company contributor seller earner generator source driver group name label id point percent
    calculate compute measure rounded sorted ordered_by listed broken follows_as as_follows following respective corresponding
    after another such full half_year individual perhaps surprisingly unsurprisingly interestingly essentially basically virtually
    effectively largely mainly mostly broadly generally currently recently lately ultimately eventually initially consistently
    markedly noticeably comfortable dramatic marginal slim tiny minor moderate massive considerable remarkable robust
    volatile stable flat level_with tied tie similar comparable identical equally evenly even_split balanced uneven
    stand_out highlight picture story pattern trend overall_trend field pack pair trio duo group_of rival peer counterpart
    spread_over spread_across split distributed concentrated made_of coming going getting arriving arrive sent send
    issue issued book booked raise raised file filed submit create created ship shipped serve served treat on_top staffed
    use used spend_time last_for host welcome enrol enroll offer supply supplied make_it makes weigh
    account_for_the fill boast_a command enjoy pull pulled rack fetch mean means imply put_it leaving giving bringing
    currently_stand network portfolio organisation organization firm operation board chain fleet catalogue catalog range_of
    thing area_of part portion_of piece_of side front case option way_to choice one_to each_other respectively_for
    answer fiscal wide_margin narrow_margin large_margin paid yes_but still_only yet_another any either whole_period throughout since until till around_the
    alongside along plus_another together_with like unlike instead rather therefore thus hence consequently accordingly
    time times period_of stretch season run_of start_of end_of beginning middle mid early earlier half
    equivalent translate work_out come_out come_in came_in
    的 了 是 为 有 约 大约 约为 近 将近 左右 则 也 还 又 仅 只 只有 仅有 就 才 已 已经 都是 分别 依次 各 各自 各个 个 笔 条 次 杯 座 辆 箱 瓶 套 门 场 批 例 双 艘 架 名 位 家 项 份 张 台 种 人 行 款 起 类 间
    中 里 内 上 下 之 之间 期间 当中 方面 来看 来说 而言 看 从中 按 按照 根据 据 显示 表示 可见 可以 看出 如下 以下 下面 情况 结果 数据 查询 统计 记录 明细 汇总 数字 数值 数 量 额 值
    实现 贡献 带来 创造 产生 取得 获得 录得 完成了 拥有 卖出 售出 卖了 卖 卖得 做到 收到 处理 发生 出现 来自 处于 保持 维持 排 列 表现 高达 多达 仅为 低至 相当于 等于 即 也就是 折合 合 计 得
    明显 显著 大幅 小幅 略 略有 稍 稍微 有所 持续 继续 进一步 远 远远 遥遥 再 再次 同时 另外 此外 并 且 并且 以来 以前 之前 以后 之后 后 此后 最终 最后 目前 当前 本期 同期 当月 该月 当年 单月 一 二 两 三 四 五 六 七 八 九 十
    仍 仍然 却 大 小 很 较为 比较 非常 十分 相当 基本 几乎 大致 大体 差不多 持平 接近 相近 相仿 并列 稳定 平稳 波动 稳步 逐步 逐月 逐渐 快速 迅速 急剧 一路 连 连续 一直 始终
    更 尤其 特别 尤为 格外 突出 亮眼 不错 良好 强劲 较高 较低 可观 确实 的确 其实 实际 实际上 总之 综上 整体来看 相比之下 与此同时 值得注意 注意 不仅 而且 以及 甚至 至于 关于 对于 就是 便 才是 正是 乃
    分列 分居 位次 依旧 依然 照样 只是 不过是 刚 刚好 正好 恰好 整整 足足 多出来 上下 出头 一些 些 点 一点 部分 方 面 段 期 阶段 时段 时间 时期 年内 月内 年初 年末 年底 月初 月末 开始 起初 最初 初 末 底
    完成 接待 服务 办理 受理 生产 产出 发出 发 送 运 开出 开 收 收获 拿下 占据 占有 覆盖 涉及 分布 集中 构成 组成 用 用了 用时 耗时 做 算 计算 算下来 下来 来算 换算
    变 成为 成 呈 呈现 走势 趋势 态势 格局 结构 梯队 主力 支柱 来源 核心 重要 方式 类别的 组合 对象 单位 全 总的 本 此 那 哪 每个 各类 各地 各项 多个 几 若干 双方 彼此 同 相同 一样 同样
    成交 成交量 绝对 总盘 大盘 盘子 全部的 共有 累积 高于其他 均为 均有 均在 各为 达成 实收 录 创下 创 刷新 拉开 拉动 带动 推动 支撑 撑起 领衔 跟随 紧跟 紧追 排名的 情形 状况 状态下 期内 区间内 年度内 所在 所属 旗下 名下 本身 自身 自己
分 第 前 倒 水平 规模 幅度 公司 我们 您 你 所 被 把 对 向 给 出 过 着 来 去 者 地 时 是的 具体 主要 其它的 对应 相应 总的来说 总体来看`,
  ],
]);

/** What Chinese counts things by. */
export const CLASSIFIER = /^[件个笔条次名位家项份张台种人杯座所间辆箱瓶套门场批例只双本部艘架]$/;

/** These make a figure a part of the whole, or no fact at all, wherever they stand. */
export const NARROWING_WORDS = phraseTable([
  [
    true,
    `will can if whether need require owe would could should might may expect forecast projected predict estimate target goal quota planned potential
    new repeat returning existing active inactive online offline retail wholesale domestic international export local foreign
    net gross adjusted pre post_tax cancel cancelled canceled failed pending overdue unpaid late delayed lost churned damaged
    defective rejected approved completed closed won weekend weekday holiday male female women men free premium
    预计 预测 预期 估计 目标 计划 将 会 能 可 要 将会 如果 假如 若 新 新增 新客 老客 复购 活跃 线上 线下 零售 批发 国内 海外 境外 出口 进口 本地 净 毛 税后 税前
    取消 失败 待 逾期 欠 迟到 延迟 延误 流失 丢失 损坏 破损 不良 拒绝 驳回 周末 工作日 节假日 男 女 男性 女性 免费 付费 夜间 白天`,
  ],
]);
