import { afterAll, beforeAll, beforeEach } from 'vitest';
import { ScriptedModel } from '../../eval/scripted-model.ts';

export const sql = (text) => ({ calls: [{ name: 'runSql', input: { sql: text } }] });
export const call = (name, input) => ({ calls: [{ name, input }] });
export const say = (text) => ({ text });

/** One chunk of a stream, and a call that fits in one. */
export const delta = (content, finish_reason = null) => ({ choices: [{ index: 0, delta: content, finish_reason }] });
export const whole = (id, n) => ({
  id,
  type: 'function',
  function: { name: 'runSql', arguments: `{"sql":"SELECT ${n}"}` },
});

/** The first cell of each result of a turn, or its error's code. */
export const firstCells = (events) =>
  events
    .filter(({ event }) => event === 'tool_result')
    .map(({ data }) => data.output.rows?.[0][0] ?? data.output.error.code);

/** Passes the check of a model. */
export const checkedReplies = () => [
  say('One, two, three, four.'),
  sql('SELECT sum(weight) FROM parcels'),
  ({ messages }) => say(`It is ${JSON.parse(messages.at(-1).content).rows[0][0]}.`),
];

/** A model that gives the replies it is handed, in order. */
export function newScriptedModel() {
  let replies = [];
  const model = {
    requests: [],
    paths: [],
    script(...next) {
      replies = next;
      model.requests = [];
      model.paths = [];
    },
    settings: (prefix = 'OPENAI') => ({ [`${prefix}_API_KEY`]: 'test-key-123456', [`${prefix}_BASE_URL`]: server.url }),
    /** The system prompt of the first request. */
    prompt: () => model.requests[0].messages[0].content,
    /** Its question, after the notes on it. */
    asked: () => model.requests[0].messages.at(-1).content,
  };
  const server = new ScriptedModel((request, path) => {
    model.requests.push(request);
    model.paths.push(path);
    const next = replies.shift() ?? { status: 400, message: 'The script has run out' };
    return typeof next === 'function' ? next(request) : next;
  });
  return { model, server };
}

/** Call this before useApp. */
export function useScriptedModel() {
  const { model, server } = newScriptedModel();
  beforeAll(() => server.start());
  beforeEach(() => model.script());
  afterAll(() => server.stop());
  return model;
}
