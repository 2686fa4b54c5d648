import { ACCOUNTS } from './accounts.ts';
import { APPENDS } from './appends.ts';
import { BOARDS } from './boards.ts';
import { CAVEATS } from './caveats.ts';
import { CHARTS } from './charts.ts';
import { CHECKS } from './checks.ts';
import { CLAIMS } from './claims.ts';
import { CLEANING } from './cleaning.ts';
import { COMMANDS } from './commands.ts';
import { DERIVED } from './derived.ts';
import { FILES } from './files.ts';
import { FORMULAS } from './formulas.ts';
import { IMPORTS } from './imports.ts';
import { INPUT } from './input.ts';
import { MASKS } from './masks.ts';
import { MODELS } from './models.ts';
import { OIDC } from './oidc.ts';
import { PLANS } from './plans.ts';
import { PROBLEMS } from './problems.ts';
import { QUERIES } from './queries.ts';
import { READINGS } from './readings.ts';
import { REQUESTS } from './requests.ts';
import { RESHAPING } from './reshaping.ts';
import { SQL_HINTS } from './sql-hints.ts';
import { TABLES } from './tables.ts';
import { TEACHING } from './teaching.ts';
import { TEAMS } from './teams.ts';
import { TURNS } from './turns.ts';

/** All that the server says to a user, in both languages. */
export const CATALOGUE = {
  ...ACCOUNTS,
  ...APPENDS,
  ...BOARDS,
  ...CAVEATS,
  ...CHARTS,
  ...CLAIMS,
  ...CHECKS,
  ...CLEANING,
  ...COMMANDS,
  ...DERIVED,
  ...FORMULAS,
  ...FILES,
  ...IMPORTS,
  ...INPUT,
  ...MASKS,
  ...MODELS,
  ...OIDC,
  ...PLANS,
  ...PROBLEMS,
  ...QUERIES,
  ...READINGS,
  ...REQUESTS,
  ...RESHAPING,
  ...SQL_HINTS,
  ...TABLES,
  ...TEACHING,
  ...TEAMS,
  ...TURNS,
};
