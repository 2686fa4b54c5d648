import { join } from 'node:path';
import { FolderStore } from '../../../lib/local/files/folder-store.ts';
import { useApp } from '../../support/app.ts';
import { fileStoreContract } from '../../support/file-store-contract.ts';

const app = useApp();
fileStoreContract(
  () => new FolderStore({ folder: join(app.folder, 'files'), origin: app.url, stageSecret: app.stageSecret }),
);
