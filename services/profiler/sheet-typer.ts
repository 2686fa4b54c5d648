import type { DecimalMark } from '../../shared/contracts/recipes.ts';
import type { ColumnType } from '../../shared/contracts/tables.ts';
import type { FileColumn } from '../../shared/tables/lineage.ts';
import { nameColumns } from '../../shared/tables/names.ts';
import type { StoredColumn } from '../../shared/tables/version.ts';
import { allForms, ColumnTyper, type Form, type Verdict } from '../../shared/values/column-typer.ts';
import { FAMILY_BY_TYPE, isWideType } from '../../shared/values/families.ts';
import { DECIMAL_MARKS } from '../../shared/values/numbers.ts';
import type { Sheet } from './sheet.ts';
import { FormatUnits } from './workbook/format-units.ts';

export interface PlannedColumn extends Verdict {
  /** Its place in the sheet, which may start with empty columns. */
  index: number;
  stored: StoredColumn;
}

/** What the cells seen so far say of all of a sheet's columns. */
export class SheetTyper {
  /** A file that goes into an existing table takes that table's ids. */
  columnId = (_name: string, position: number): number => position + 1;
  /** The columns whose dates are written as 20250128. */
  readonly compactDates = new Set<number>();
  readonly units = new FormatUnits();
  private readonly sheet: Sheet;
  private readonly headers: (string | null)[];
  private readonly forms: Form[];
  private readonly typers: ColumnTyper[] = [];
  private readonly chosen = new Map<number, ColumnType>();

  constructor(sheet: Sheet, headers: readonly (string | null)[], timeZone: string) {
    this.sheet = sheet;
    this.headers = [...headers];
    // A workbook's own numbers always have a point, so no column of it may be read with decimal commas.
    this.forms = allForms(sheet.kind === 'workbook' ? ['.'] : DECIMAL_MARKS, timeZone);
    this.column(headers.length - 1);
  }

  column(index: number): ColumnTyper {
    while (this.typers.length <= index) this.typers.push(new ColumnTyper(this.forms));
    return this.typers[index] as ColumnTyper;
  }

  /** Starts a column afresh, with only the forms of the type that the user chose. */
  choose(index: number, type: ColumnType): void {
    this.column(index);
    this.typers[index] = new ColumnTyper(this.forms.filter(({ family }) => family === FAMILY_BY_TYPE[type]));
    this.chosen.set(index, type);
  }

  /** For a column that the file does not have, and that says something of each row's place in it. */
  add(index: number, header: string): void {
    if (this.headers[index] === header) return;
    this.headers[index] = header;
    this.choose(index, 'text');
  }

  chosenType(index: number): ColumnType | undefined {
    return this.chosen.get(index);
  }

  /** One file has one decimal mark, so a column that proves it settles those that do not. */
  decimalMark(): DecimalMark | undefined {
    const proven = new Set(this.typers.flatMap(({ provenForm }) => provenForm?.mark ?? []));
    return proven.size === 1 ? [...proven][0] : this.sheet.likelyMark;
  }

  /** A column with neither a heading nor a value is left out. */
  plan(): PlannedColumn[] {
    const mark = this.decimalMark();
    const kept = this.typers.flatMap((typer, index) => {
      const header = this.headers[index] ?? null;
      const isKept = header !== null || typer.hasValues || this.chosen.has(index);
      return isKept ? [{ index, header, verdict: typer.verdict(mark) }] : [];
    });
    const names = nameColumns(kept.map(({ header }) => header));
    return kept.map(({ index, header, verdict }, position) => {
      const type = this.widened(index, verdict);
      const name = names[position] as string;
      const stored: StoredColumn = { id: this.columnId(name, position), name, header, type };
      if (this.chosen.get(index) === 'text') stored.staysText = true;
      const unit = FAMILY_BY_TYPE[type] === 'number' && this.units.only(index);
      if (unit) stored.unit = unit;
      return { ...verdict, type, index, stored };
    });
  }

  /** What later files are to be held against. */
  fileColumns(): FileColumn[] {
    return this.plan().map((planned) => {
      const { index, form, disputed } = planned;
      const stored: FileColumn = planned.stored;
      const typer = this.column(index);
      if (this.compactDates.has(index)) stored.hasCompactDates = true;
      if (this.units.all(index).length > 0) stored.formatUnits = this.units.all(index);
      if (!form)
        return typer.isText || this.chosen.has(index)
          ? stored
          : { ...stored, open: { forms: typer.formNames, disputed } };
      const settled = typer.settledForm(planned);
      // A workbook's whole numbers have no mark, though it allows only one.
      const isTelling = this.sheet.kind !== 'workbook' || stored.type === 'decimal';
      return { ...stored, decimalMark: isTelling ? settled?.mark : undefined, dateOrder: settled?.order };
    });
  }

  private widened(index: number, { type, form }: Verdict): ColumnType {
    const chosen = this.chosen.get(index);
    return chosen && ((form !== null && isWideType(chosen)) || !this.column(index).hasValues) ? chosen : type;
  }
}

export function isSamePlan(a: readonly PlannedColumn[], b: readonly PlannedColumn[]): boolean {
  const isSame = (column: PlannedColumn, other: PlannedColumn | undefined): boolean =>
    column.index === other?.index && column.type === other.type && column.form === other.form;
  return a.length === b.length && a.every((column, position) => isSame(column, b[position]));
}
