import { getRequestListener } from '@hono/node-server';
import { afterAll, beforeAll } from 'vitest';
import { listen } from '../../lib/local/listen.ts';
import { createApi, policySchema } from '../../services/api/entry.ts';
import { createChat } from '../../services/chat/entry.ts';
import { fileLimitsSchema } from '../../shared/storage/file-limits.ts';

/** A chat service of its own, which takes the scripted model for the one on this machine. Call it after useApp. */
export function useSmallModel(app, model) {
  let [inner, chat] = [];
  beforeAll(async () => {
    const { db, databaseUrl, stageSecret } = app;
    const policy = policySchema.parse({ RATE_LIMITS: 'off' });
    const settings = { origins: [app.url], limits: fileLimitsSchema.parse({}), policy };
    inner = await listen(0);
    const api = createApi({ db, databaseUrl, stageSecret, serviceSecret: 'test', ...settings });
    inner.serve(getRequestListener(api.fetch, { overrideGlobalObjects: false }));
    const local = {
      baseUrl: model.settings().OPENAI_BASE_URL,
      apiKey: 'test-key-123456',
      model: 'small',
      promptTokens: 6000,
    };
    chat = createChat({ apiUrl: `http://127.0.0.1:${inner.port}`, serviceSecret: 'test' }, {}, local);
  });
  afterAll(() => inner.close());

  return async (user, request) => {
    const response = await chat.request('/api/chat', {
      method: 'POST',
      headers: { cookie: user.cookie },
      body: JSON.stringify(request),
    });
    const stream = await response.text();
    const events = [...stream.matchAll(/^event: (.+)\ndata: (.+)$/gm)].map(([, event, data]) => ({
      event,
      data: JSON.parse(data),
    }));
    return { stream, events };
  };
}

/** Some text that a GBNF grammar allows. `pick(n)` chooses one of n. */
export function sampleOf(grammar, pick) {
  const rules = Object.fromEntries(
    grammar.split('\n').map((line) => [line.split(' ::= ', 1)[0], line.slice(line.indexOf(' ::= ') + 5)]),
  );
  function expand(name) {
    const tokens = rules[name].match(/"(?:\\.|[^"\\])*"|\[(?:\\.|[^\]\\])*\]\{[\d,]+\}|[a-z]+|[()|]/g);
    function choice() {
      const options = [[]];
      for (let token = tokens.shift(); token && token !== ')'; token = tokens.shift()) {
        if (token === '|') options.push([]);
        else if (token === '(') options.at(-1).push(choice());
        else options.at(-1).push(() => (token[0] === '"' ? JSON.parse(token) : token[0] === '[' ? 'x' : expand(token)));
      }
      return () => options[pick(options.length)].map((part) => part()).join('');
    }
    return choice()();
  }
  return expand('root');
}
