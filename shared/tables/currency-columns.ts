// A table may say in a column of its own which currency each row is in.

import type { ColumnProfile, TableProfile } from '../contracts/profile.ts';
import { kindOfName } from '../language/concepts.ts';
import { currenciesOf, currencyInName } from '../language/currencies.ts';

const CODES = new Set(Intl.supportedValuesOf('currency'));

export const namesCurrencies = (name: string): boolean =>
  /(?:^|_)(?:currency|ccy|curr)(?:_code)?$|币种|币别|货币|幣別/.test(name);
export const namesRate = (name: string): boolean => /rate|fx|汇率/.test(name);
export const isCurrencySign = (value: string): boolean => CODES.has(value) || /^[A-Z]{0,2}\p{Sc}$/u.test(value);

/** Beside a currency, these are money too. */
const LEDGER_NAME =
  /(?:^|_)(?:net|gross|debits?|credits?|paid|due|owed|outstanding|amt|val|q[1-4])$|^(?:借方|贷方|原币|[应实已未][收付])$/;
const YUAN = /^[百千万亿]*元$/;

/** Money whose name does not say in which currency. */
export const isOpenAmount = (name: string): boolean =>
  (kindOfName(name) ?? (LEDGER_NAME.test(name) && 'money')) === 'money' && !currencyInName(name);

/** A masked column has no values to show, but is still known by its name. */
export function currencyColumns(profile: TableProfile | undefined): ColumnProfile[] {
  return (profile?.columns ?? []).filter(
    ({ name, type, distinct, topValues }) =>
      type === 'text' &&
      distinct > 0 &&
      (namesCurrencies(name) ||
        (topValues.length > 0 && topValues.every(({ value }) => isCurrencySign(value) || YUAN.test(value)))),
  );
}

/** Those that a message may quote. It may be stored, and read by someone from whom the column is masked. */
export const quotable = (values: Iterable<string>): string[] =>
  [...new Set(values)]
    .filter((value) => isCurrencySign(value) || YUAN.test(value) || currenciesOf(value))
    .slice(0, 4)
    .sort();

export const currenciesIn = ({ topValues }: ColumnProfile): string[] => quotable(topValues.map(({ value }) => value));
