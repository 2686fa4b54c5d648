import type { Plan } from '../../../shared/contracts/plans.ts';
import type { ResultPreview } from '../../../shared/contracts/result-previews.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { post } from '../api/http.ts';
import { openDrill } from '../explore/drill-dialog.tsx';
import { titleOf } from '../explore/field-choices.ts';
import type { Owner } from './turn-props.ts';

/** A changed plan runs as a new turn, so the old answer stays true to its own, and a model can follow up. */
export async function askPlan({ source, onAsk }: Owner, plan: Plan): Promise<void> {
  // Tried first, so that a mistake is shown where it can be corrected, and not as a failed turn.
  await post(`/sources/${source.id}/explore`, { plan });
  await onAsk?.({ message: shorten(titleOf(source, plan), 3000), query: { plan } });
}

/** For a result that ran as a plan. */
export function drillInto(
  owner: Owner | undefined,
  { plan, headings }: ResultPreview,
): ((row: Cell[], column: number) => void) | undefined {
  if (!owner?.onAsk || !plan || !headings) return undefined;
  return (row, column) =>
    openDrill({ source: owner.source, plan, headings, row, column, onChange: (next) => askPlan(owner, next) });
}
