import type { Step, StepOf } from '../../../shared/contracts/recipes.ts';
import type { Stage, StepContext, StepHandler } from '../work.ts';
import { dates } from './dates.ts';
import { dropRows } from './drop-rows.ts';
import { dropDuplicates } from './duplicates.ts';
import { formula } from './formula.ts';
import { dropMissing, fillMissing } from './missing.ts';
import { extract, origin } from './new-columns.ts';
import { numbers } from './numbers.ts';
import { pivot } from './pivot.ts';
import { mapValues, replace } from './replace.ts';
import { dropColumns, rename, split, unpivot } from './reshape.ts';
import { halfWidth, letterCase, nullMarkers, trim } from './text.ts';
import { dropTotals } from './totals.ts';
import { booleans, setType } from './types.ts';

const HANDLERS: { [Kind in Step['kind']]: StepHandler<Kind> } = {
  trim,
  halfWidth,
  letterCase,
  nullMarkers,
  numbers,
  dates,
  booleans,
  setType,
  fillMissing,
  dropMissing,
  dropTotals,
  dropDuplicates,
  dropRows,
  mapValues,
  replace,
  rename,
  dropColumns,
  split,
  unpivot,
  pivot,
  formula,
  extract,
  origin,
};

export function stageFor<Kind extends Step['kind']>(step: StepOf<Kind> & { kind: Kind }, context: StepContext): Stage {
  const handler: StepHandler<Kind> = HANDLERS[step.kind];
  return handler(step, context);
}
