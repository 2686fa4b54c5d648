import { createContext, Script } from 'node:vm';
import postgresql from 'node-sql-parser/build/postgresql.js';

/** This parser backtracks: a valid 267-byte query has taken it 11 s. Only `vm` can interrupt it. */
const DEADLINE_MS = 50;

const parser = new postgresql.Parser();
const script = new Script('listTables()');
const sandbox = createContext({});

/** An independent parser's veto on writes and catalog reads. It abstains on whatever it cannot parse in time. */
export function isVetoed(sql: string): boolean {
  sandbox.listTables = () => parser.tableList(sql, { database: 'postgresql' });
  try {
    const uses: string[] = script.runInContext(sandbox, { timeout: DEADLINE_MS });
    return uses.some((use) => !use.startsWith('select::') || /::(?:pg_|information_schema::)/i.test(use));
  } catch {
    return false;
  }
}
