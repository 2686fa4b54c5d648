import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { useApp } from '../../support/app.ts';
import { end, piece, start, THROTTLED, useBedrock } from '../../support/bedrock.ts';
import { firstCells as cells, delta, say, sql, useScriptedModel, whole } from '../../support/scripted-model.ts';

const KEYED = ['openai', 'anthropic', 'deepseek', 'gemini', 'openrouter'];
const model = useScriptedModel();
const bedrock = useBedrock();
const app = useApp(() => Object.assign(bedrock.settings(), ...KEYED.map((id) => model.settings(id.toUpperCase()))));
let user;
let conversation;

beforeAll(async () => {
  user = await app.guest();
});
beforeEach(async () => {
  conversation = await user.conversation((await user.demo()).id);
  bedrock.requests = [];
});

const ask = (provider) => user.ask(conversation, 'Go', { provider });
const saidBack = () => model.requests.at(-1).messages.filter(({ role }) => role === 'assistant');

test('the configured providers are listed without their keys', async () => {
  const list = await user.get('/api/chat/providers');
  expect(list.providers.map(({ id }) => id)).toEqual([...KEYED, 'bedrock']);
  expect(JSON.stringify(list)).not.toMatch(/test-key|127\.0\.0\.1/);
  await expect(ask('other')).rejects.toMatchObject({ status: 400 });
});

describe('through the openai package', () => {
  test.each(KEYED)('%s gets its own token field, and no temperature', async (provider) => {
    model.script(sql('SELECT 7'), say('Seven'));
    expect(cells(await ask(provider))).toEqual(['7']);
    const { messages, tools, model: name, stream, stream_options, ...rest } = model.requests[0];
    expect(rest).toEqual(
      provider === 'openai'
        ? { max_completion_tokens: 8192, reasoning_effort: 'none' }
        : { max_tokens: provider === 'deepseek' ? 65_536 : 8192 },
    );
  });

  test("DeepSeek's reasoning is given back to it in later turns, and to no one else", async () => {
    const thinking = [
      delta({ reasoning_content: 'Let me ' }),
      delta({ reasoning_content: 'see' }),
      delta({ tool_calls: [{ index: 0, ...whole('a', 1) }] }, 'tool_calls'),
    ];
    model.script({ chunks: thinking }, say('One'), say('Two'), say('Three'));
    expect(JSON.stringify(await ask('deepseek'))).not.toContain('Let me');
    await ask('openai');
    expect(JSON.stringify(saidBack())).not.toContain('reasoning');
    await ask('deepseek');
    expect(saidBack().map(({ reasoning_content }) => reasoning_content)).toEqual(['Let me see', '', '']);
  });

  test.each([
    ['no index', [whole('a', 1), whole('b', 2)]],
    [
      'the same index',
      [
        { index: 0, ...whole('a', 1) },
        { index: 0, ...whole('b', 2) },
      ],
    ],
    [
      'neither index nor id',
      [
        whole('', 1),
        { function: { name: 'runSql', arguments: '{"sql":' } },
        { function: { arguments: '"SELECT 2"}' } },
      ],
    ],
  ])("Gemini's calls with %s are told apart, and its signature is given back", async (_, [first, ...rest]) => {
    const extra_content = { google: { thought_signature: 'signed' } };
    model.script(
      {
        chunks: [
          ...[{ ...first, extra_content }, ...rest].map((piece) => delta({ tool_calls: [piece] })),
          delta({}, 'stop'),
        ],
      },
      say('Done'),
    );
    expect(cells(await ask('gemini'))).toEqual(['1', '2']);
    expect(saidBack()[0].tool_calls[0].extra_content).toEqual(extra_content);
  });

  test("OpenRouter's comments are skipped, and its reasoning details are given back", async () => {
    const reasoning_details = [{ type: 'reasoning.encrypted', data: 'x' }];
    model.script(
      {
        chunks: [
          ': OPENROUTER PROCESSING',
          delta({ reasoning_details, tool_calls: [{ index: 0, ...whole('a', 1) }] }, 'tool_calls'),
        ],
      },
      say('Done'),
    );
    await ask('openrouter');
    expect(saidBack()[0].reasoning_details).toEqual(reasoning_details);
  });

  test('broken arguments are a tool error, and are not sent back', async () => {
    model.script(
      {
        chunks: [
          delta(
            { tool_calls: [{ index: 0, id: 'a', function: { name: 'runSql', arguments: '{"sql": "SEL' } }] },
            'length',
          ),
        ],
      },
      say('Sorry'),
    );
    expect(cells(await ask('openai'))).toEqual(['BAD_REQUEST']);
    expect(saidBack()[0].tool_calls[0].function.arguments).toBe('{}');
  });

  test('a 429 before any output is tried again', async () => {
    model.script({ status: 429 }, say('Hello'));
    expect((await ask('anthropic')).at(-1).event).toBe('done');
  });

  test.each([
    ['a lasting 429', Array(3).fill({ status: 429 }), /rate limit/],
    ['a refused key', [{ status: 401, message: 'Incorrect API key: test-k***456' }], /refused the credentials/],
    [
      'an error that quotes the key',
      [{ status: 400, message: 'Bad request for test-key-123456' }],
      /Bad request for \[key\]/,
    ],
    [
      'an error in mid-stream',
      [{ chunks: [delta({ content: 'Half' }), { error: { message: 'Upstream died' } }] }],
      /Upstream died/,
    ],
    ['a stream that just stops', [{ chunks: [delta({ content: 'Half' })] }], /broke off/],
  ])('%s ends the turn in an error, without the key', async (_, replies, message) => {
    model.script(...replies);
    const events = await ask('openrouter');
    expect(events.at(-1)).toMatchObject({ event: 'error', data: { message: expect.stringMatching(message) } });
    expect([JSON.stringify(events).includes('test-k'), model.requests.length]).toEqual([false, replies.length]);
  });
});

describe('Bedrock', () => {
  const answer = [piece(0, { text: '结果是 ' }), piece(0, { text: '7。' }), ...end('end_turn')];

  test('joins blocks by index, and gets reasoning and results back in the form that it demands', async () => {
    bedrock.replies = [
      [
        piece(0, { reasoningContent: { text: 'Hmm' } }),
        piece(0, { reasoningContent: { signature: 'signed' } }),
        piece(1, { text: ' ' }),
        start(2, 'a', 'runSql'),
        start(3, 'b', 'getSchema'),
        piece(2, { toolUse: { input: '{"sql": "SEL' } }),
        piece(2, { toolUse: { input: 'ECT 7"}' } }),
        ...end('tool_use'),
      ],
      answer,
    ];
    expect((await ask('bedrock')).at(-1).data).toMatchObject({
      figures: [{ text: '7', verified: true }],
      usage: { inputTokens: 100, outputTokens: 10 },
    });
    expect(bedrock.requests[1]).toMatchObject({
      path: '/model/us.test.model/converse-stream',
      inferenceConfig: { maxTokens: 8192 },
      toolConfig: { tools: { length: 8 } },
      messages: [
        { role: 'user' },
        {
          role: 'assistant',
          content: [
            { reasoningContent: { reasoningText: { text: 'Hmm', signature: 'signed' } } },
            { toolUse: { input: { sql: 'SELECT 7' } } },
            { toolUse: { input: {} } },
          ],
        },
        { role: 'user', content: [{ toolResult: { toolUseId: 'a' } }, { toolResult: { toolUseId: 'b' } }] },
      ],
    });
  });

  test("takes over another provider's conversation", async () => {
    model.script({ chunks: [delta({ tool_calls: [whole('call/1', 7)] }, 'stop')] }, say('Seven'));
    await ask('gemini');
    bedrock.replies = [THROTTLED, answer];
    expect((await ask('bedrock')).at(-1).event).toBe('done');
    const { messages } = bedrock.requests[1];
    expect(messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'user', 'assistant', 'user']);
    expect(messages[2].content[0].toolResult.toolUseId).toBe('call_1');
  });

  test.each([
    [
      'throttling in mid-stream',
      [piece(0, { text: 'Half' }), ['throttlingException', { message: 'Slow down' }]],
      /rate limit/,
    ],
    ['a stream that just stops', [piece(0, { text: 'Half' })], /broke off/],
  ])('%s ends the turn in an error, and is not tried again', async (_, reply, message) => {
    bedrock.replies = [reply];
    expect(await ask('bedrock')).toMatchObject([
      { event: 'text' },
      { event: 'error', data: { message: expect.stringMatching(message) } },
    ]);
    expect(bedrock.requests).toHaveLength(1);
  });
});
