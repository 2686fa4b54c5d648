// One Lambda instance: the globals of the Node runtime, the bundle in the working folder, and one event at a time.
import { Writable } from 'node:stream';
import { pathToFileURL } from 'node:url';

const streaming = new WeakSet();
globalThis.awslambda = {
  streamifyResponse: (handler) => streaming.add(handler) && handler,
  HttpResponseStream: {
    from: (stream, prelude) => Object.assign(stream, { prelude: `${JSON.stringify(prelude)}${'\0'.repeat(8)}` }),
  },
};

const [file, name] = process.env._HANDLER.split('.');
const loading = import(pathToFileURL(`${file}.mjs`).href);

process.on('disconnect', () => process.exit());
process.on('message', async ({ event, requestId, timeout }) => {
  const handler = (await loading)[name];
  const deadline = Date.now() + 1000 * timeout;
  const context = { awsRequestId: requestId, getRemainingTimeInMillis: () => deadline - Date.now() };
  // As on AWS, the status and headers go out only with the first write.
  const stream = new Writable({
    write(bytes, _encoding, done) {
      process.send({ chunk: Buffer.concat([Buffer.from(this.prelude ?? ''), bytes]).toString('base64') }, done);
      this.prelude = '';
    },
  });
  try {
    process.send({
      result: (await (streaming.has(handler) ? handler(event, stream, context) : handler(event, context))) ?? null,
    });
  } catch (error) {
    process.send({ error: error.message });
  }
});
