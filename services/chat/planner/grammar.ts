// One description gives both the grammar that a model must write in, and the reading of what it wrote.

export interface Rule<Value> {
  /** In GBNF. `rules` collects the named ones that it uses. */
  spell(rules: Map<string, string>): string;
  /** Each way to read `text` from `at`, with where that ends. */
  read(text: string, at: number): [Value, number][];
}

type Values<Rules> = { [Place in keyof Rules]: Rules[Place] extends Rule<infer Value> ? Value : never };

/** GBNF escapes a literal as JSON does. */
export function word<Value>(written: string, value: Value): Rule<Value>;
export function word(written: string): Rule<undefined>;
export function word(written: string, value?: unknown): Rule<unknown> {
  return {
    spell: () => JSON.stringify(written),
    read: (text, at) => (text.startsWith(written, at) ? [[value, at + written.length]] : []),
  };
}

const NEVER = '';

/** With no options, it takes whatever needs it out of the grammar. */
export function oneOf<Value>(options: readonly (Rule<Value> | false)[]): Rule<Value> {
  const open = options.filter((option) => option !== false);
  return {
    spell(rules) {
      const spelled = [...new Set(open.map((option) => option.spell(rules)))].filter((one) => one !== NEVER);
      return spelled.length > 0 ? `(${spelled.join(' | ')})` : NEVER;
    },
    read: (text, at) => open.flatMap((option) => option.read(text, at)),
  };
}

export function sequence<const Parts extends readonly Rule<unknown>[], Value>(
  parts: Parts,
  make: (values: Values<Parts>) => Value,
): Rule<Value> {
  return {
    spell(rules) {
      const spelled = parts.map((part) => part.spell(rules));
      return spelled.includes(NEVER) ? NEVER : spelled.join(' ');
    },
    read: (text, at) =>
      parts
        .reduce(
          (soFar: [unknown[], number][], part) =>
            soFar.flatMap(([values, from]) =>
              part.read(text, from).map(([value, end]): [unknown[], number] => [[...values, value], end]),
            ),
          [[[], at]],
        )
        .map(([values, end]) => [make(values as Values<Parts>), end]),
  };
}

export const following = <Value>(lead: string, rule: Rule<Value>, tail = ''): Rule<Value> =>
  sequence([word(lead), rule, word(tail)], ([, value]) => value);

export const optional = <Value>(rule: Rule<Value>): Rule<Value | undefined> =>
  oneOf<Value | undefined>([rule, word('')]);

/** A bound keeps a small model from going round for ever. */
export function upTo<Value>(most: number, rule: Rule<Value>, between: string): Rule<Value[]> {
  const rest = most > 1 ? optional(following(between, upTo(most - 1, rule, between))) : word('');
  return sequence([rule, rest], ([first, others]) => [first, ...(others ?? [])]);
}

/** Spelled once, however often it is used. */
export function named<Value>(name: string, rule: Rule<Value>): Rule<Value> {
  return {
    read: rule.read,
    spell(rules) {
      if (!rules.has(name)) rules.set(name, rule.spell(rules));
      return rules.get(name) === NEVER ? NEVER : name;
    },
  };
}

/** `character` is a class, which GBNF spells as a regular expression does. */
export function freeText(character: string, most: number): Rule<string> {
  return {
    spell: () => `${character}{1,${most}}`,
    read(text, at) {
      const found = new RegExp(`^${character}+`).exec(text.slice(at))?.[0];
      return found ? [[found, at + found.length]] : [];
    },
  };
}

export function grammarOf(root: Rule<unknown>): string {
  const rules = new Map<string, string>();
  named('root', root).spell(rules);
  return [...rules].flatMap(([name, spelled]) => (spelled === NEVER ? [] : `${name} ::= ${spelled}`)).join('\n');
}

export const readWhole = <Value>(root: Rule<Value>, text: string): Value | undefined =>
  root.read(text, 0).find(([, end]) => end === text.length)?.[0];
