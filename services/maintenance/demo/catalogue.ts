// The invented shop: what it sells, where, and the names that its customers are drawn from.

export const REGIONS = [
  { name: 'East China', nameZh: '华东', weight: 33, cities: ['Shanghai', 'Hangzhou', 'Nanjing', 'Suzhou', 'Hefei'] },
  { name: 'South China', nameZh: '华南', weight: 23, cities: ['Guangzhou', 'Shenzhen', 'Foshan', 'Nanning'] },
  { name: 'North China', nameZh: '华北', weight: 18, cities: ['Beijing', 'Tianjin', 'Shijiazhuang', 'Taiyuan'] },
  { name: 'Central China', nameZh: '华中', weight: 10, cities: ['Wuhan', 'Changsha', 'Zhengzhou'] },
  { name: 'Southwest China', nameZh: '西南', weight: 9, cities: ['Chengdu', 'Chongqing', 'Kunming'] },
  { name: 'Northeast China', nameZh: '东北', weight: 4, cities: ['Shenyang', 'Dalian', 'Harbin'] },
  { name: 'Northwest China', nameZh: '西北', weight: 3, cities: ["Xi'an", 'Lanzhou'] },
] as const;

export type Season = 'summer' | 'winter';
type Product = [name: string, nameZh: string, yuan: number, season?: Season];

export const CATEGORIES: readonly { name: string; nameZh: string; products: Product[] }[] = [
  {
    name: 'Electronics',
    nameZh: '数码电子',
    products: [
      ['Noise-Cancelling Headphones', '降噪耳机', 899],
      ['Smart Watch', '智能手表', 1299],
      ['Bluetooth Speaker', '蓝牙音箱', 269],
      ['E-Reader', '电子阅读器', 998],
      ['Power Bank', '充电宝', 129],
      ['Mechanical Keyboard', '机械键盘', 459],
      ['27-Inch Monitor', '27英寸显示器', 1499],
      ['USB-C Charger', '快充充电器', 79],
    ],
  },
  {
    name: 'Home Appliances',
    nameZh: '家用电器',
    products: [
      ['Robot Vacuum', '扫地机器人', 2199],
      ['Air Purifier', '空气净化器', 1099, 'winter'],
      ['Tower Fan', '塔扇', 329, 'summer'],
      ['Space Heater', '取暖器', 299, 'winter'],
      ['Humidifier', '加湿器', 169, 'winter'],
      ['Hair Dryer', '吹风机', 249],
      ['Desk Lamp', '台灯', 139],
    ],
  },
  {
    name: 'Kitchen',
    nameZh: '厨房用品',
    products: [
      ['Espresso Machine', '意式咖啡机', 1699],
      ['Rice Cooker', '电饭煲', 399],
      ['Air Fryer', '空气炸锅', 349],
      ['Cast Iron Wok', '铸铁炒锅', 199],
      ['Electric Kettle', '电热水壶', 119],
      ['Vacuum Flask', '保温杯', 89, 'winter'],
      ["Chef's Knife", '厨师刀', 159],
    ],
  },
  {
    name: 'Clothing',
    nameZh: '服装',
    products: [
      ['Down Jacket', '羽绒服', 799, 'winter'],
      ['Wool Sweater', '羊毛衫', 329, 'winter'],
      ['Linen Shirt', '亚麻衬衫', 189, 'summer'],
      ['Cotton T-Shirt', '纯棉T恤', 69, 'summer'],
      ['Straight Jeans', '直筒牛仔裤', 239],
      ['Rain Jacket', '冲锋衣', 469],
    ],
  },
  {
    name: 'Sports and Outdoors',
    nameZh: '运动户外',
    products: [
      ['Running Shoes', '跑鞋', 529],
      ['Camping Tent', '露营帐篷', 699, 'summer'],
      ['Yoga Mat', '瑜伽垫', 99],
      ['Badminton Racket', '羽毛球拍', 279],
      ['Hiking Backpack', '登山包', 359],
      ['Swimming Goggles', '泳镜', 59, 'summer'],
    ],
  },
  {
    name: 'Beauty',
    nameZh: '美妆个护',
    products: [
      ['Face Serum', '精华液', 319],
      ['Sunscreen', '防晒霜', 109, 'summer'],
      ['Hand Cream', '护手霜', 39, 'winter'],
      ['Electric Toothbrush', '电动牙刷', 229],
      ['Shampoo', '洗发水', 65],
    ],
  },
  {
    name: 'Food and Drink',
    nameZh: '食品饮料',
    products: [
      ['Longjing Tea', '龙井茶', 188],
      ['Coffee Beans', '咖啡豆', 88],
      ['Mixed Nuts Gift Box', '坚果礼盒', 138, 'winter'],
      ['Sparkling Water Case', '气泡水整箱', 49, 'summer'],
      ['Dark Chocolate', '黑巧克力', 35],
    ],
  },
  {
    name: 'Office',
    nameZh: '办公用品',
    products: [
      ['Ergonomic Chair', '人体工学椅', 1399],
      ['Standing Desk', '升降桌', 1899],
      ['Fountain Pen', '钢笔', 168],
      ['Dotted Notebook', '点阵笔记本', 29],
    ],
  },
];

export const SURNAMES = `Wang Li Zhang Liu Chen Yang Huang Zhao Wu Zhou Xu Sun Ma Zhu Hu Guo He Lin Gao Luo Zheng Liang
  Xie Song Tang Han Feng Deng Cao Peng Zeng Xiao Tian Dong Pan Yuan Cai Jiang Yu Du`.split(/\s+/);

export const GIVEN_NAMES =
  `Wei Fang Min Jing Lei Yan Jun Tao Chao Ping Hui Ling Hao Xin Yue Kai Ting Bo Qian Rui Zihan Yuxuan
  Haoran Xinyi Jiahui Zhiqiang Xiaomei Jianguo Shuyi Yifan Mengqi Junjie Wenbo Siyu Tianyu Yuting Zixuan Lihua Guoqing
  Xiaolong Meiling Chenxi Ruoxi Minghao Jiayi`.split(/\s+/);

/** Spring Festival empties February; the 618 and Double Eleven sales fill June and November. */
export const MONTH_WEIGHTS = [95, 62, 84, 86, 94, 132, 88, 90, 96, 101, 168, 124] as const;
