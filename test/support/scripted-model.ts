import { afterAll, beforeAll, beforeEach } from 'vitest';
import { ScriptedModel } from '../../eval/scripted-model.ts';

export const sql = (text) => ({ calls: [{ name: 'runSql', input: { sql: text } }] });
export const call = (name, input) => ({ calls: [{ name, input }] });
export const say = (text) => ({ text });

/** A model that gives the replies it is handed, in order. Call this before useApp. */
export function useScriptedModel() {
  let replies = [];
  const model = {
    requests: [],
    script(...next) {
      replies = next;
      model.requests = [];
    },
    settings: (prefix = 'OPENAI') => ({ [`${prefix}_API_KEY`]: 'test-key-123456', [`${prefix}_BASE_URL`]: server.url }),
    /** The system prompt of the first request. */
    prompt: () => model.requests[0].messages[0].content,
  };
  const server = new ScriptedModel((request) => {
    model.requests.push(request);
    const next = replies.shift() ?? { status: 400, message: 'The script has run out' };
    return typeof next === 'function' ? next(request) : next;
  });
  beforeAll(() => server.start());
  beforeEach(() => model.script());
  afterAll(() => server.stop());
  return model;
}
