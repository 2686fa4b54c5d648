import type { ColumnProfile } from '../../../shared/contracts/profile.ts';
import type { FileColumn } from '../../../shared/tables/lineage.ts';
import { readVersion } from '../../../shared/tables/read-version.ts';
import type { Version } from '../../../shared/tables/version.ts';
import { amountReadings } from '../../../shared/values/amounts.ts';
import { allForms, ColumnTyper, nameOfForm } from '../../../shared/values/column-typer.ts';
import { isReadable } from '../../../shared/values/convention-survey.ts';
import { DATE_ORDERS, dateReadings } from '../../../shared/values/dates.ts';
import type { Family } from '../../../shared/values/families.ts';
import { FAMILY_BY_TYPE } from '../../../shared/values/families.ts';
import { DECIMAL_MARKS } from '../../../shared/values/numbers.ts';
import { isGuarded, tidyWhitespace, toHalfWidth } from '../../../shared/values/text.ts';
import { Evidence } from '../evidence.ts';
import type { CleanerJob } from '../run-pipeline.ts';
import { Measures } from '../steps/units.ts';
/** What one column of a new file says of how it is written. */
export class ColumnSurvey {
  readonly marks = new Evidence(DECIMAL_MARKS);
  readonly orders = new Evidence(DATE_ORDERS);
  readonly measures = new Measures();
  /** For a column whose type is still open: it goes on from the forms that the earlier files left. */
  readonly typer: ColumnTyper | null;
  hasFractions = false;
  private readonly family: Family | null;
  private readonly timeZone: string;

  constructor(family: Family | null, typer: ColumnTyper | null, timeZone: string) {
    this.family = family;
    this.typer = typer;
    this.timeZone = timeZone;
  }

  add(text: string): void {
    const tidy = tidyWhitespace(toHalfWidth(text));
    if (tidy === '') return;
    this.typer?.observe(isGuarded(text) ? text : text.trim(), null);
    if (this.family === 'date' || this.typer) {
      const readings = dateReadings(tidy, this.timeZone);
      if (isReadable(readings)) this.orders.add(tidy, readings);
    }
    if (this.family === 'number' || this.typer) {
      const { values, unit } = amountReadings(tidy);
      const value = values[0] ?? values[1];
      if (!value) return;
      this.marks.add(tidy, values);
      this.measures.add(tidy, { value, unit });
      this.hasFractions ||= value.includes('.');
    }
  }
}

/** By column id. `columns` are those that the file is held against, and `shown` what the table makes of them now. */
export async function surveyFile(
  { snapshot, table }: CleanerJob,
  staged: Version,
  columns: readonly FileColumn[],
  shown: (column: FileColumn) => ColumnProfile | undefined,
  isWorkbook: boolean,
  stagedIds: Record<number, number>,
): Promise<Map<number, ColumnSurvey>> {
  const { timeZone } = table.locale;
  const forms = allForms(isWorkbook ? ['.'] : DECIMAL_MARKS, timeZone);
  const surveys = new Map<number, ColumnSurvey>();
  const watched = columns.flatMap((column) => {
    const { id, type, open } = column;
    const family = FAMILY_BY_TYPE[type] ?? FAMILY_BY_TYPE[shown(column)?.apparentType ?? 'text'];
    const typer =
      open && type === 'text'
        ? new ColumnTyper(
            forms.filter((form) => open.forms.includes(nameOfForm(form))),
            open.disputed,
          )
        : null;
    const survey = new ColumnSurvey(family, typer, timeZone);
    surveys.set(id, survey);
    const position = staged.columns.findIndex((other) => other.id === (stagedIds[id] ?? id) && other.type === 'text');
    return position >= 0 && (family || typer) ? [{ position, survey }] : [];
  });
  if (watched.length === 0) return surveys;

  for await (const batch of readVersion(snapshot, staged)) {
    for (const { cells } of batch) {
      for (const { position, survey } of watched) if (cells[position]) survey.add(cells[position]);
    }
  }
  return surveys;
}
