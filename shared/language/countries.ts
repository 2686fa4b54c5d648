const NAMES = ['en', 'zh'].map((language) => new Intl.DisplayNames(language, { type: 'region', fallback: 'none' }));
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
let known: Map<string, string[]> | undefined;

/** A country's English and Chinese names, by either of them or by its two-letter code. */
export function namesOfCountry(value: string): string[] {
  known ??= new Map(
    LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).flatMap((code) => {
      const names = NAMES.flatMap((one) => one.of(code) ?? []);
      return [code, ...names].map((key) => [key, names] as const);
    }),
  );
  return known.get(value) ?? [];
}

const LANGUAGES = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
const REGIONS: Record<string, string> = {
  British: 'GB',
  UK: 'GB',
  American: 'US',
  USA: 'US',
  US: 'US',
  Swiss: 'CH',
  Portuguese: 'PT',
  English: 'GB',
};

/** For "French" or "UK". Most peoples are named as their language is. */
export function namesOfPeoplesCountry(word: string): string[] {
  if (!/^[A-Z]/.test(word)) return [];
  const language = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).find(
    (code) => LANGUAGES.of(code) === word,
  );
  const region = REGIONS[word] ?? (language && new Intl.Locale(language).maximize().region);
  return region
    ? [region, ...namesOfCountry(region), ...Object.keys(REGIONS).filter((name) => REGIONS[name] === region)]
    : [];
}
