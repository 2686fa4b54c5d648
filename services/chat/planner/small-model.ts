import type { PlanCondition } from '../../../shared/contracts/plans.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import type { BriefedColumn, Message } from '../../../shared/contracts/turns.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import { conceptsIn } from '../../../shared/language/concepts.ts';
import { isHan, stemsOf } from '../../../shared/language/stems.ts';
import type { Clue } from '../clues/clue.ts';
import { isProperName } from '../clues/find-clues.ts';
import { conceptOf } from '../clues/loose-matches.ts';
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
const MAX_CHOICES = 40;
const FEW_VALUES = 8;
const LETTERS = { en: '[a-zA-Z _-]', zh: '[\\u4e00-\\u9fff]' };

/** The few things that a small model is asked, each under a grammar. */
export class SmallModel {
  private readonly turn: Turn;
  private readonly provider: Provider;
  /** Of the source's names. */
  private readonly language: Language;
  private readonly prompt: ReturnType<typeof plannerPrompt>;

  constructor(turn: Turn, provider: Provider) {
    this.turn = turn;
    this.provider = provider;
    const names = turn.briefing.tables.flatMap(({ columns }) => columns.map(({ name }) => name));
    this.language = 2 * names.filter(isHan).length > names.length ? 'zh' : 'en';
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

  /** What the source calls the words that were not found in it. */
  async gloss(question: string, unknown: readonly Clue[]): Promise<Map<string, string[]>> {
    const glosses = new Map<string, string[]>();
    const isForeign = ({ text }: Clue): boolean => isHan(text) !== (this.language === 'zh');
    // A name has no synonyms, and those of a known thing have been tried: "profit" must not become "revenue".
    const open = unknown.filter((clue) => isForeign(clue) || (!isProperName(question, clue) && !conceptOf(clue.text)));
    for (const clue of open) {
      if (glosses.has(clue.text) || glosses.size === MAX_WORDS) continue;
      glosses.set(
        clue.text,
        await (isForeign(clue) ? this.otherWords(question, clue.text, 2) : this.sameThing(question, clue.text)),
      );
    }
    return glosses;
  }

  private async otherWords(question: string, text: string, most: number): Promise<string[]> {
    const rule = following('', upTo(most, freeText(LETTERS[this.language], 30), ', '), ';');
    return (await this.ask([askingForWords(question, text, this.language)], rule)) ?? [];
  }

  /** Asked for a name, it gives one for nearly anything. So the word's own characters, or its synonyms, must agree. */
  private async sameThing(question: string, text: string): Promise<string[]> {
    const tables = this.turn.briefing.tables.slice(0, MAX_CHOICES);
    const columns = tables.flatMap((table) => table.columns.slice(0, MAX_CHOICES));
    const valuesOf = ({ facts }: BriefedColumn): string[] =>
      facts && facts.distinct <= FEW_VALUES ? facts.commonValues : [];
    const isMoney = /[钱费款额]$/.test(text);
    const things = (isMoney ? columns.filter(({ type }) => isNumeric(type)) : [...tables, ...columns]).map(
      ({ name }) => name,
    );
    const names = ['none', ...things, ...(isMoney ? [] : columns.flatMap(valuesOf))];
    const chosen = await this.ask(
      [askingForName(question, text)],
      oneOf([...new Set(names)].map((name) => word(name, name))),
    );
    if (!chosen || chosen === 'none') return [];
    if (isHan(text) && things.includes(chosen) && [...text].some((character) => chosen.includes(character)))
      return [chosen];
    const stemsIn = (phrase: string): string[] => [...stemsOf(phrase), ...conceptsIn(phrase)];
    const synonyms = (await this.otherWords(question, text, 3)).flatMap(stemsIn);
    const values = columns.filter(({ name }) => name === chosen).flatMap(valuesOf);
    const value = values.find((one) => stemsOf(one).every((part) => synonyms.includes(part)));
    return value ? [value] : stemsIn(chosen).some((one) => synonyms.includes(one)) ? [chosen] : [];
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
