import type { PlanCondition } from '../../../shared/contracts/plans.ts';
import type { Message } from '../../../shared/contracts/turns.ts';
import { conceptsIn } from '../../../shared/language/concepts.ts';
import { isHan } from '../../../shared/language/stems.ts';
import type { Clue, Place } from '../clues/clue.ts';
import { isProperName } from '../clues/find-clues.ts';
import { asking, askingForName, askingForSql, askingForWords, plannerPrompt } from '../prompts/planner-text.ts';
import type { Provider } from '../providers/provider.ts';
import { takeStep } from '../providers/take-step.ts';
import type { Turn } from '../turn.ts';
import type { Rule } from './grammar.ts';
import { following, freeText, grammarOf, oneOf, readWhole, sequence, upTo, word } from './grammar.ts';
import type { Option } from './options.ts';
import type { Question } from './question.ts';
import type { Sketch } from './sketch.ts';
import { conditionText, metricName, sketchRule } from './sketch.ts';

const SQL_RULE = sequence(
  [oneOf([word('SELECT ', 'SELECT '), word('WITH ', 'WITH ')]), freeText('[^;`]', 1500), word(';')],
  ([start, rest]) => start + rest,
);
const MAX_WORDS = 4;
const LETTERS = { en: '[a-zA-Z _-]', zh: '[\\u4e00-\\u9fff]' };

/** The few things that a small model is asked, each under a grammar. */
export class SmallModel {
  private readonly turn: Turn;
  private readonly provider: Provider;
  private readonly prompt: ReturnType<typeof plannerPrompt>;

  constructor(turn: Turn, provider: Provider) {
    this.turn = turn;
    this.provider = provider;
    this.prompt = plannerPrompt(turn.briefing, provider.promptTokens);
  }

  private async ask<Value>(texts: readonly string[], rule: Rule<Value>): Promise<Value | undefined> {
    const { turn, provider, prompt } = this;
    const own = texts.map(
      (text, place): Message =>
        place % 2 === 0 ? { role: 'user', text } : { role: 'assistant', provider: provider.id, text, toolCalls: [] },
    );
    turn.steps++;
    const { signal, usage } = turn;
    const request = {
      system: prompt.system,
      messages: [...prompt.messages, ...own],
      grammar: grammarOf(rule),
      signal,
      usage,
    };
    const { text } = await takeStep(provider, { ...request, tools: [], toolUse: 'forbidden', onText() {} });
    return readWhole(rule, text.trim());
  }

  /** Other words, in the source's language, for those that were not found in it. Asked for a column, it would name any. */
  async gloss(question: string, unknown: readonly Clue[]): Promise<Map<string, string[]>> {
    const names = this.turn.briefing.tables.flatMap(({ columns }) => columns.map(({ name }) => name));
    const language = 2 * names.filter(isHan).length > names.length ? 'zh' : 'en';
    // A name has no synonyms, and those of a known thing have been tried: "profit" must not become "revenue".
    const isOpen = (clue: Clue): boolean =>
      isHan(clue.text) !== (language === 'zh') || (!isProperName(question, clue) && conceptsIn(clue.text).length === 0);
    const glosses = new Map<string, string[]>();
    for (const text of [...new Set(unknown.filter(isOpen).map((clue) => clue.text))].slice(0, MAX_WORDS)) {
      const most = isHan(text) === (language === 'zh') ? 3 : 2;
      glosses.set(
        text,
        (await this.ask(
          [askingForWords(question, text, language)],
          following('', upTo(most, freeText(LETTERS[language], 30), ', '), ';'),
        )) ?? [],
      );
    }
    return glosses;
  }

  /** A synonym stands only if the model, asked the other way round, comes to the same column. */
  async confirmed(question: string, clues: readonly Clue[]): Promise<Clue[]> {
    const { tables } = this.turn.briefing;
    const kept: Clue[] = [];
    for (const clue of clues) {
      const places: Place[] = clue.kind === 'value' ? clue.values : clue.kind === 'name' ? clue.places : [];
      const taken = places.flatMap((place) => [
        place.column ?? place.table,
        ...('value' in place ? [String(place.value)] : []),
      ]);
      const names = tables
        .slice(0, 40)
        .flatMap(({ name, columns }) => [name, ...columns.slice(0, 40).map((column) => column.name)]);
      const isSynonym = clue.isGuess && taken.length > 0 && isHan(taken.at(-1) ?? '') === isHan(clue.text);
      const choices = oneOf([...new Set(['none', ...taken, ...names])].map((name) => word(name, name)));
      const isMeant =
        !isSynonym || taken.includes((await this.ask([askingForName(question, clue.text)], choices)) ?? '');
      const { at, end, text, clause } = clue;
      kept.push(isMeant ? clue : { kind: 'unknown', at, end, text, clause });
    }
    return kept;
  }

  sketch(question: Question, options: readonly Option[], earlier = ''): Promise<Sketch | undefined> {
    return this.ask(
      [asking(`${earlier} ${question.text}`.trim(), foundText(question, options))],
      sketchRule(question, options),
    );
  }

  /** `tries` are its earlier queries, each followed by what was wrong with it. */
  sql(question: string, notes: readonly string[], tries: readonly string[]): Promise<string | undefined> {
    return this.ask([askingForSql(question, notes), ...tries], SQL_RULE);
  }
}

function foundText(question: Question, options: readonly Option[]): string {
  const { map } = question;
  const found = question.clues.flatMap((clue) => {
    const option = options.find((one) => one.clue === clue);
    const isSaid = (candidate: PlanCondition): boolean => question.says(candidate);
    const candidates = option?.candidates.some(isSaid) ? option.candidates.filter(isSaid) : (option?.candidates ?? []);
    const conditions = [...new Set(candidates.map(conditionText))];
    if (option?.isRequired && conditions.length <= 2) return conditions.join(' or ');
    if (clue.kind === 'metric') return metricName(clue.metric);
    if (clue.kind !== 'name') return [];
    const places = question
      .meant(clue)
      .filter((place, _, all) => !place.column || !map.isId(place) || all.every(({ column }) => column));
    const names = [...new Set(places.map(({ table, column }) => column ?? table))].slice(0, 3).join(' or ');
    return isHan(clue.text) === isHan(names) && !clue.isGuess ? names : `${clue.text}: ${names}`;
  });
  return [...new Set(found)].filter((one, _, all) => !all.some((other) => other.startsWith(`${one} `))).join('; ');
}
