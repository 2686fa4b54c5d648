import { IDENTIFIER_NAME } from '../../../shared/profile/identifiers.ts';
import { nameColumns } from '../../../shared/tables/names.ts';
import { amountReadings } from '../../../shared/values/amounts.ts';
import { isReadable } from '../../../shared/values/convention-survey.ts';
import { isBlank, type SheetRow } from '../sheet.ts';

const MAX_LABEL_LENGTH = 1000;
const PERIOD_NAME = /(?:^|_)(?:year|month|quarter|week|day)$|[年月周]份?$|年度|季度/;

/** A label that is merged down belongs to each of its rows. An amount does not: it would be added up once for each. */
export class MergedLabels {
  filled = 0;
  readonly amountColumns = new Set<number>();
  private readonly holdsLabels: boolean[];
  private open: { column: number; text: string; lastLine: number }[] = [];

  constructor(headers: readonly (string | null)[]) {
    const first = headers.findIndex((header) => header !== null);
    this.holdsLabels = nameColumns([...headers]).map(
      (name, column) => column === first || IDENTIFIER_NAME.test(name) || PERIOD_NAME.test(name),
    );
  }

  fill({ line, cells, spans }: SheetRow): string[] {
    if (!spans && this.open.length === 0) return cells;
    const whole = [...cells];
    this.open = this.open.filter(({ column, lastLine }) => lastLine >= line && isBlank(cells[column]));
    for (const { column, text } of this.open) {
      while (whole.length < column) whole.push('');
      whole[column] = text;
      this.filled++;
    }
    for (const { column, height } of spans ?? []) {
      const text = cells[column] ?? '';
      if (
        height < 2 ||
        isBlank(text) ||
        text.length > MAX_LABEL_LENGTH ||
        this.open.some((other) => other.column === column)
      )
        continue;
      if (!this.holdsLabels[column] && isReadable(amountReadings(text.trim()).values)) this.amountColumns.add(column);
      else this.open.push({ column, text, lastLine: line + height - 1 });
    }
    return whole;
  }
}
