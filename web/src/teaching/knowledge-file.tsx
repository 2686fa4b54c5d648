import { useMutation } from '@tanstack/react-query';
import { Download, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import type { KnowledgeReport } from '../../../shared/contracts/knowledge.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import { get, post } from '../api/http.ts';
import { canEdit, refresh } from '../api/queries.ts';
import { COLON, t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { Button } from '../ui/button.tsx';
import { Failure, Notice } from '../ui/feedback.tsx';
import { chooseFiles, saveJson } from '../ui/files.ts';
import { Section } from '../ui/page.tsx';

export function KnowledgeFile({ source: { id, name, role } }: { source: Source }): ReactNode {
  const path = `/sources/${id}/knowledge`;
  const exporting = useMutation({
    mutationFn: async () => saveJson(name, await get(path)),
  });
  const importing = useMutation({
    async mutationFn(file: File) {
      const notOurs = t(
        `${file.name} is not a file that Tablespeak exported.`,
        `${file.name} 不是 Tablespeak 导出的文件。`,
      );
      return post<KnowledgeReport>(
        path,
        await file
          .text()
          .then(JSON.parse)
          .catch(() => Promise.reject(new Error(notOurs))),
      );
    },
    onSettled: () => refresh(`/sources/${id}`),
  });
  const report = importing.data;
  const actions = (
    <>
      <Button onClick={() => exporting.mutate()}>
        <Download /> {t('Export', '导出')}
      </Button>
      {canEdit({ role }) && (
        <Button disabled={importing.isPending} onClick={() => chooseFiles('.json', ([file]) => importing.mutate(file))}>
          <Upload /> {t('Import', '导入')}
        </Button>
      )}
    </>
  );
  return (
    <Section
      title={t('All of this as a file', '整体导出与导入')}
      hint={t(
        'With the descriptions, for another source that has the same tables.',
        '连同各项描述，可用于表结构相同的其他数据源。',
      )}
      actions={actions}
    >
      <Failure error={exporting.error ?? importing.error} />
      {report && (
        <Notice tone={report.skipped.length > 0 ? 'warn' : 'good'}>
          <p>
            {t(
              `Imported: ${report.imported}. Skipped: ${report.skipped.length}.`,
              `已导入 ${report.imported} 项，跳过 ${report.skipped.length} 项。`,
            )}
          </p>
          {report.skipped.map(({ name, error }, index) => (
            <p key={index}>
              <b>{name}</b>
              {COLON}
              {serverText(error)}
            </p>
          ))}
        </Notice>
      )}
    </Section>
  );
}
