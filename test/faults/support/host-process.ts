// The product in a process of its own, so that a test can kill it. It answers any message with its worker's id.
import { followHost } from '../../../lib/local/child-process.ts';
import { startHost } from '../../../lib/local/host.ts';

followHost();
const host = await startHost(process.env);
process.on('message', () => process.send(host.workerPid()));
process.send(host.url);
