import { currencyInName } from './currencies.ts';
import { isHan, phraseTable, stemsOf } from './stems.ts';

// The things that business data is about, in the words of both languages.

const MONEY = {
  revenue: `revenue sales turnover takings income earnings gmv proceeds billings 收入 销售额 营收 营业额 销售 业绩 流水 成交额
    mrr arr 票房 营业收入 销售收入 销售金额`,
  amount: 'amount value money 金额 总额 款项 价值 钱',
  spend: 'spend spent expense expenditure outlay 支出 花费 消费 开支 花了 paid_out 投放 花销 投入',
  cost: 'cost cogs 成本 费用 cost_line 造价',
  profit: 'profit 利润 毛利 盈利 净利 毛利润 净利润',
  price: 'price fare 价格 单价 售价 均价 定价 ticket_price 票价 房价 客单价',
  budget: 'budget 预算',
  fee: 'fee charge freight 运费 手续费 收费 shipping_cost premium tuition rent 学费 保费 租金 房租',
  tax: 'tax vat 税 税额',
  salary: 'salary wage payroll 工资 薪资 薪水 薪酬 compensation 月薪 年薪',
  balance: 'balance 余额 receivable debt 欠款',
};

const COUNTS = {
  order: 'order purchase transaction 订单 订单量 订单数 单量 单 交易',
  unit: 'unit quantity qty piece item volume 销量 数量 件 件数 销售量 杯量 台数 产量',
  customer: `customer client buyer shopper account member 客户 顾客 会员 买家
    guest patient student subscriber 患者 学生 客人 病人`,
  user: 'user visitor 用户 访客',
  employee:
    'employee staff headcount rep salesperson worker 员工 业务员 销售员 people person agent worker 人数 人员 职工',
  product: 'product sku goods 商品 产品',
  invoice: 'invoice bill 发票 账单',
  ticket: 'ticket 工单',
  booking: 'booking reservation 预订',
  payment: 'payment 付款 支付',
  shipment: 'shipment delivery parcel 发货 配送 包裹',
  seat: 'seat 席位',
  visit: 'visit 访问 session appointment 就诊 门诊 人次',
  review: 'review 评论 评价',
  stock: 'stock inventory 库存',
  store: 'store shop branch outlet 门店 店铺 分店 site location 网点 店',
  supplier: 'supplier vendor 供应商',
  project: 'project 项目',
};

const OTHERS = {
  refund: 'refund return 退款 退货',
  cancelled: 'cancel cancelled canceled cancellation 取消 作废',
  discount: 'discount 折扣 优惠',
  rating: 'score stars 评分 分数 得分 成绩 均分 平均分',
  region: 'region regional area territory 地区 区域 大区 区 片区',
  city: 'city town 城市 城',
  province: 'province 省份 省 省区',
  country: 'country nation market 国家',
  category: 'category type kind 类别 品类 分类 类型 类目',
  channel: 'channel 渠道',
  department: 'department dept team 部门 团队',
  brand: 'brand 品牌',
  status: 'status 状态',
  priority: 'priority 优先级',
  plan: 'plan tier 套餐',
  segment: 'segment 客群 细分',
  weight: 'weight 重量',
  area: 'floor_area 面积',
  duration: 'duration 时长',
  distance: 'distance 距离 里程',
  day: 'day daily date 天 日 日期 每日 每天',
  week: 'week weekly 周 星期',
  month: 'month monthly 月 月份 月度 个月',
  quarter: 'quarter quarterly 季度',
  year: 'year yearly annual annually 年 年度 年份 全年',
  running: 'cumulative running ytd 累计',
  distinct: 'distinct unique different 不同 去重',
  rate: 'rate ratio margin 率 比率',
};

const UNITS = {
  second: 'secs 秒',
  minute: 'minute min mins 分钟',
  hour: 'hour h hr hrs 小时 工时',
  night: 'night 晚 间夜',
  gram: 'gram 克',
  kilogram: 'kg kilo kilogram 公斤 千克',
  tonne: 'tonne ton t 吨',
  pound: 'lb lbs 磅',
  litre: 'litre liter 公升',
  kilometre: 'km kilometre kilometer 公里 千米',
  mile: 'mile 英里',
  metre: 'metre meter 米',
  squareMetre: 'sqm m2 square_metre square_meter 平方米 平米',
  squareFoot: 'sqft sq_ft square_feet square_foot',
  kilowattHour: 'kwh kilowatt_hour 千瓦时',
  megawattHour: 'mwh megawatt_hour 兆瓦时',
  gigawattHour: 'gwh gigawatt_hour 吉瓦时',
};

export const isUnit = (concept: string): boolean => concept in UNITS || /^(?:day|week|month|year)$/.test(concept);

/** What a unit measures. */
export function measuredBy(unit: Concept): Concept | undefined {
  const units = { duration: /second|minute|^hour/, weight: /gram|tonne|pound/, area: /square/, distance: /metre|mile/ };
  return (Object.keys(units) as (keyof typeof units)[]).find((name) => units[name].test(unit));
}

const SIZES: Partial<Record<Concept, number>>[] = [
  { second: 1, minute: 60, hour: 3600, day: 86_400 },
  { gram: 1, kilogram: 1000, tonne: 1e6 },
  { metre: 1, kilometre: 1000 },
  { kilowattHour: 1, megawattHour: 1000, gigawattHour: 1e6 },
];

/** What turns a value of the column with these terms into this unit, if both measure one thing. */
export function unitFactor(terms: ReadonlySet<string>, unit: Concept | undefined): number | undefined {
  const sizes = unit && SIZES.find((family) => unit in family);
  const own = Object.entries(sizes ?? {}).find(([name]) => terms.has(`#${name}`));
  return own && unit && own[1] / (sizes?.[unit] ?? 1);
}

/** It happens to some rows only, so it narrows a figure wherever it is said. */
export const isEvent = (concept: Concept): boolean =>
  ['refund', 'cancelled', 'discount', 'rating', 'stock', 'review'].includes(concept);

/** Less of it is better. */
export const isUnwanted = (name: string): boolean =>
  /late|delay|overdue|wait|defect|scrap|error|fail|refund|return|cancel|churn|attrition|absen|complaint|breach|downtime|no_show|bounce|cost|cpa|cpc|hours|minutes|days|逾期|延误|等待|不良|次品|故障|退|取消|流失|离职|缺勤|投诉|成本|时长/i.test(
    name,
  );

export type Concept = keyof typeof UNITS | keyof typeof MONEY | keyof typeof COUNTS | keyof typeof OTHERS;
export const CONCEPTS = phraseTable(
  Object.entries({ ...MONEY, ...COUNTS, ...OTHERS, ...UNITS }) as [Concept, string][],
);
const HAN_PHRASES = new RegExp(
  [...CONCEPTS.keys()]
    .filter(isHan)
    .sort((a, b) => b.length - a.length)
    .join('|'),
  'g',
);

export const kindOf = (concept: Concept | undefined): 'money' | 'count' | undefined =>
  concept && (concept in MONEY ? 'money' : concept in COUNTS ? 'count' : undefined);

export function conceptsIn(text: string): Concept[] {
  const words = [...stemsOf(text).filter((word) => !isHan(word)), ...(text.match(HAN_PHRASES) ?? [])];
  return words.flatMap((word) => CONCEPTS.get(word) ?? []);
}

/** By its last telling word: `order_value` is money, and `sales_quantity` a count. */
export function kindOfName(name: string): 'money' | 'count' | undefined {
  if (currencyInName(name)) return 'money';
  if (/(?:^|[_ ])(?:count|cnt|num|number|n)(?:[_ ]|$)|[笔人个次]数|[数量]$/i.test(name)) return 'count';
  const concepts = conceptsIn(name.split(/[_ ]per[_ ]/i)[0] ?? '').filter(
    (one) => kindOf(one) || one in UNITS || one === 'rating',
  );
  return /(?:^|[_ ])(?:sub)?total$/i.test(name) && concepts.length === 0 ? 'money' : kindOf(concepts.at(-1));
}
