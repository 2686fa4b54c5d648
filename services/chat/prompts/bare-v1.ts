import type { Prompt } from './prompt.ts';

/** The baseline that accuracy is measured against: plain DDL and one shot. */
export const bareV1: Prompt = {
  isOneShot: true,
  write({ briefing }) {
    const tables = briefing.tables.map(
      ({ name, columns }) => `CREATE TABLE ${name} (${columns.map((one) => `${one.name} ${one.type}`).join(', ')});`,
    );
    return {
      system: `Run one PostgreSQL query with runSql that answers the question, then give the answer.\n\n${tables.join('\n')}`,
      notes: [],
      hasWholeSchema: true,
    };
  },
};
