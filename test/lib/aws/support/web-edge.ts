import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { request as forward } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { runInNewContext } from 'node:vm';
import { listen } from '../../../../lib/local/listen.ts';
import { matches } from './templates.ts';

async function serve(cleanup, handler) {
  const listener = await listen(0);
  cleanup.defer(() => listener.close());
  listener.serve((request, response) =>
    handler(request, response).catch((error) => response.writeHead(502).end(error.message)),
  );
  return `http://127.0.0.1:${listener.port}`;
}

/** Returns each service's URL. A function that streams when its URL does not, or the reverse, fails. */
export async function serveFunctionUrls(assembly, lambdas, cleanup) {
  const urls = {};
  for (const { id, TargetFunctionArn, InvokeMode } of assembly.resolve(assembly.all('Lambda::Url'))) {
    const service = lambdas.serviceOf(TargetFunctionArn);
    urls[service] = await serve(cleanup, async (request, response) => {
      const { cookie, ...headers } = request.headers;
      const [rawPath, rawQueryString = ''] = request.url.split(/\?(.*)/);
      const event = {
        ...{ version: '2.0', rawPath, rawQueryString, headers, cookies: cookie ? cookie.split('; ') : undefined },
        ...{ body: (await buffer(request)).toString('base64') || undefined, isBase64Encoded: true },
        requestContext: { http: { method: request.method } },
      };
      const begin = ({ statusCode, headers, cookies }) =>
        response.writeHead(statusCode, { ...headers, 'set-cookie': cookies });
      if (InvokeMode !== 'RESPONSE_STREAM') {
        const reply = await lambdas.invoke(service, event);
        return begin(reply).end(reply.body);
      }
      await lambdas.invoke(service, event, (bytes) => {
        if (response.headersSent) return response.write(bytes);
        const end = bytes.indexOf(Buffer.alloc(8));
        begin(JSON.parse(bytes.subarray(0, end))).write(bytes.subarray(end + 8));
      });
      response.end();
    });
    assembly.made[id] = { FunctionUrl: `${urls[service]}/` };
  }
  return urls;
}

/** Follows the distribution's behaviours, origins and function, as the template has them. */
export function serveDistribution(assembly, cleanup) {
  const [{ DistributionConfig: config }] = assembly.resolve(assembly.all('CloudFront::Distribution'));
  const onRequest = runInNewContext(`${assembly.all('CloudFront::Function')[0].FunctionCode}; handler`);
  const site = assembly.resources.find(({ kind }) => kind === 'Custom::CDKBucketDeployment').SourceObjectKeys[0];
  const secretIn = (reference) => Object.values(assembly.made).find(({ Ref }) => reference.includes(Ref)).value;
  const each = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

  return serve(cleanup, async (request, response) => {
    const { pathname, search } = new URL(request.url, 'http://site');
    const behaviour =
      config.CacheBehaviors.find(({ PathPattern }) => matches(PathPattern, pathname)) ?? config.DefaultCacheBehavior;
    const given = { uri: pathname, headers: each(request.headers, (value) => ({ value })) };
    const { uri, headers } = behaviour.FunctionAssociations
      ? onRequest({ request: given, viewer: { ip: '203.0.113.7' } })
      : given;
    const origin = config.Origins.find(({ Id }) => Id === behaviour.TargetOriginId);
    if (origin.S3OriginConfig)
      return response.end(await readFile(join(assembly.folder, `asset.${site.replace('.zip', '')}`, uri)));

    const { host: _, ...passed } = each(headers, ({ value }) => value);
    // The real one is served over HTTPS.
    if (passed.origin) passed.origin = passed.origin.replace('http:', 'https:');
    for (const { HeaderName, HeaderValue } of origin.OriginCustomHeaders) passed[HeaderName] = secretIn(HeaderValue);
    const options = { method: request.method, headers: { ...passed, 'x-amz-cf-id': `cf-${randomUUID()}` } };
    const onward = forward(`http://${origin.DomainName}${uri}${search}`, options, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    });
    request.pipe(onward.on('error', () => response.destroy()));
  });
}
