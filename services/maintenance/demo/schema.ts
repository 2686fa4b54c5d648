import type { RelationshipChoice } from '../../../shared/contracts/sources.ts';
import type { ColumnType } from '../../../shared/contracts/tables.ts';

interface DemoTable {
  description: string;
  columns: [name: string, type: ColumnType, description: string][];
}

export const DEMO = {
  name: 'Retail demo',
  timeZone: 'Asia/Shanghai',
  description: 'An invented retailer in China, over 2024 and 2025. Money is in yuan (CNY).',
  exampleQuestions: [
    'Which five products brought the most revenue?',
    '2025 年每月的销售趋势如何？',
    '各个地区的销售额占比是多少？',
  ],
};

export const DEMO_TABLES = {
  customers: {
    description: 'One row per registered customer. Some have never ordered.',
    columns: [
      ['id', 'integer', 'Customer id'],
      ['name', 'text', 'Full name; not unique'],
      ['email', 'text', 'NULL if not given'],
      ['city', 'text', 'NULL if not given'],
      ['region_id', 'integer', 'Home region'],
      ['segment', 'text', 'Kind of customer'],
      ['signup_date', 'date', 'Day of registration'],
    ],
  },
  categories: {
    description: 'Product categories.',
    columns: [
      ['id', 'integer', 'Category id'],
      ['name', 'text', 'English name'],
      ['name_zh', 'text', 'Chinese name'],
    ],
  },
  regions: {
    description: 'Sales regions.',
    columns: [
      ['id', 'integer', 'Region id'],
      ['name', 'text', 'English name'],
      ['name_zh', 'text', 'Chinese name'],
    ],
  },
  products: {
    description: 'One row per product.',
    columns: [
      ['id', 'integer', 'Product id'],
      ['name', 'text', 'English name'],
      ['name_zh', 'text', 'Chinese name'],
      ['category_id', 'integer', 'Its category'],
      ['list_price', 'decimal', 'Price before any discount'],
      ['unit_cost', 'decimal', 'What one unit costs the shop; NULL if unknown'],
    ],
  },
  orders: {
    description: 'One row per order, cancelled ones included.',
    columns: [
      ['id', 'integer', 'Order id'],
      ['customer_id', 'integer', 'The buyer'],
      ['region_id', 'integer', 'Region of the sale'],
      ['order_date', 'date', 'Day it was placed'],
      ['shipped_date', 'date', 'NULL if cancelled or pending'],
      ['status', 'text', 'Cancelled orders bring no revenue'],
      ['channel', 'text', 'Where it was placed'],
      ['payment_method', 'text', 'NULL if cancelled before payment'],
      ['total_amount', 'decimal', 'Sum of its lines; repeated on each line if joined to order_items'],
    ],
  },
  order_items: {
    description: 'One row per product in an order.',
    columns: [
      ['id', 'integer', 'Line id'],
      ['order_id', 'integer', 'Its order'],
      ['product_id', 'integer', 'The product sold'],
      ['quantity', 'integer', 'Units sold'],
      ['unit_price', 'decimal', 'Price of one unit before discount'],
      ['discount', 'decimal', 'Share taken off: 0.10 is 10%'],
      ['line_total', 'decimal', 'Amount charged for the line, after discount'],
    ],
  },
} satisfies Record<string, DemoTable>;

export type DemoTableName = keyof typeof DEMO_TABLES;
export type DemoRows = Record<DemoTableName, (string | number | null)[][]>;

function reference(table: DemoTableName, column: string, target: DemoTableName): RelationshipChoice {
  return { from: { table, column }, to: { table: target, column: 'id' }, status: 'confirmed' };
}

export const DEMO_RELATIONSHIPS: RelationshipChoice[] = [
  reference('customers', 'region_id', 'regions'),
  reference('products', 'category_id', 'categories'),
  reference('orders', 'customer_id', 'customers'),
  reference('orders', 'region_id', 'regions'),
  reference('order_items', 'order_id', 'orders'),
  reference('order_items', 'product_id', 'products'),
];
