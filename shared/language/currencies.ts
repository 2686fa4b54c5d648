// The currencies that a word or a column's name states.

/** The currencies that each sign or word may mean. */
const CURRENCIES: [RegExp, string[]][] = [
  [/^(?:usd|us\$|美元|美金)$/, ['USD']],
  [/^(?:hkd|hk\$|港元|港币)$/, ['HKD']],
  [/^(?:cad|c\$)$/, ['CAD']],
  [/^(?:aud|a\$)$/, ['AUD']],
  [/^(?:\$|dollars?)$/, ['USD', 'CAD', 'AUD', 'HKD', 'SGD', 'NZD']],
  [/^(?:€|eur|euros?|欧元)$/, ['EUR']],
  [/^(?:£|gbp|pounds?|英镑)$/, ['GBP']],
  [/^(?:cny|rmb|yuan|人民币|元|块)$/, ['CNY']],
  [/^(?:jpy|yen|日元)$/, ['JPY']],
  [/^[¥￥]$/, ['CNY', 'JPY']],
  [/^(?:₹|inr|rupees?|卢比)$/, ['INR']],
  [/^(?:chf|francs?)$/, ['CHF']],
  [/^sgd$/, ['SGD']],
];
export const CURRENCY_WORD = String.raw`(?:US|HK|[AC])?\$|[€£¥￥₹]|(?<![A-Za-z])(?:USD|HKD|CAD|AUD|EUR|GBP|CNY|RMB|JPY|INR|CHF|SGD|dollars?|euros?|pounds?|yuan|yen|rupees?|francs?)(?![A-Za-z])|美[元金]|港[元币]|欧元|英镑|日元|人民币|卢比|(?<!单)元`;

export const currenciesOf = (word: string): string[] | undefined =>
  CURRENCIES.find(([sign]) => sign.test(word.toLowerCase()))?.[1];

export function currencyInName(name: string): string[] | undefined {
  return currenciesOf(new RegExp(CURRENCY_WORD, 'i').exec(name)?.[0] ?? '');
}

/** Undefined unless all the currencies that a text names may be one. */
export function onlyCurrencyIn(text: string): string[] | undefined {
  // In prose, 元 is a part of many words.
  const [first, ...rest] = [...text.matchAll(new RegExp(CURRENCY_WORD, 'g'))].flatMap(([word]) =>
    word === '元' ? [] : [currenciesOf(word) ?? []],
  );
  const shared = first?.filter((code) => rest.every((codes) => codes.includes(code)));
  return shared?.length ? shared : undefined;
}
