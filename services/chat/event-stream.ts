/** CloudFront gives up on an origin that is silent for its read timeout. */
const HEARTBEAT_MS = 10_000;

/** Sending never waits and never fails, so a reader who is slow or gone cannot hold up the turn. */
export function eventStream<Event extends { event: string; data: object }>(
  produce: (send: (event: Event) => void) => Promise<void>,
): Response {
  let isOpen = true;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const write = (text: string): void => {
        if (isOpen) controller.enqueue(Buffer.from(text));
      };
      // A function URL sends the headers only with the first byte.
      write(': open\n\n');
      const heartbeat = setInterval(() => write(': still here\n\n'), HEARTBEAT_MS);
      void produce(({ event, data }) => write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`)).finally(() => {
        clearInterval(heartbeat);
        if (isOpen) controller.close();
      });
    },
    cancel() {
      isOpen = false;
    },
  });
  return new Response(body, {
    // The last keeps nginx from holding the events back.
    headers: {
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
    },
  });
}
