// The thread that profiles a large table while its parent reads and converts the next rows.
import { parentPort, workerData } from 'node:worker_threads';
import { TableProfiler } from './table-profiler.ts';

const profiler = new TableProfiler(workerData.columns, workerData.locale);

parentPort?.on('message', (bytes: Uint8Array | null) => {
  if (bytes === null) return parentPort?.postMessage(profiler.finish());
  profiler.addEncoded(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  parentPort?.postMessage(null);
});
