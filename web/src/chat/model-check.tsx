import { CircleCheck, CircleDashed, CircleX, LoaderCircle, Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import { PROBES, type Probe, type ProbeOutcome } from '../../../shared/contracts/model-check.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { COLON, t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Dialog, openDialog } from '../ui/dialog.tsx';
import { Failure, Notice } from '../ui/feedback.tsx';
import { DownloadDialog } from './download-consent.tsx';
import { ModelStatus } from './model-status.tsx';
import { useModelCheck } from './use-model-check.ts';
import { downloadFor, useProvider } from './use-provider.ts';

const TITLE = t('Check the model', '检查模型');

interface CheckProps {
  /** The one that is chosen, if this is missing. */
  provider: string | undefined;
}

/** A check starts at once, and would download a local model that is not here yet. */
async function openCheck(props: CheckProps): Promise<void> {
  const check = <ModelCheck {...props} />;
  const dialog = await downloadFor(props.provider).then(
    (download) => (download ? <DownloadDialog {...download} onAgree={async () => ({ next: check })} /> : check),
    (error: Error) => (
      <Dialog title={TITLE}>
        <Failure error={error} />
      </Dialog>
    ),
  );
  openDialog(dialog);
}

export function CheckModelIcon(props: CheckProps): ReactNode {
  return <IconButton label={TITLE} icon={Stethoscope} onClick={() => openCheck(props)} />;
}

export function CheckModelButton(props: CheckProps): ReactNode {
  return (
    <Button look="quiet" onClick={() => openCheck(props)}>
      <Stethoscope /> {t('Find out why', '查找原因')}
    </Button>
  );
}

function ModelCheck({ provider: id }: CheckProps): ReactNode {
  const { outcomes, isRunning, isOk, error, again } = useModelCheck(id);
  const { providers, provider: chosen } = useProvider(isRunning);
  const provider = providers?.find((one) => one.id === id) ?? chosen;
  const failure = outcomes.at(-1)?.failure;
  return (
    <Dialog title={TITLE}>
      <div className="space-y-3">
        <p className="break-words text-soft">
          {provider && `${serverText(provider.keyedLabel).trim()}${COLON}${provider.model}`}
        </p>
        <ul aria-busy={isRunning} className="space-y-2">
          {PROBES.map((probe, index) => (
            <ProbeLine
              key={probe}
              probe={probe}
              outcome={outcomes[index]}
              isRunning={isRunning && index === outcomes.length}
            />
          ))}
        </ul>
        {isRunning && provider?.status && <ModelStatus model={provider.model} status={provider.status} />}
        {isOk && <Notice tone="good">{t('The model works.', '模型工作正常。')}</Notice>}
        {failure && (
          <Notice tone="bad">
            <p>{serverText(failure.cause)}</p>
            <p className="font-medium">{serverText(failure.cure)}</p>
          </Notice>
        )}
        <Failure error={error} />
        <Button disabled={isRunning} onClick={again}>
          {t('Check again', '重新检查')}
        </Button>
      </div>
    </Dialog>
  );
}

function ProbeLine({
  probe,
  outcome,
  isRunning,
}: {
  probe: Probe;
  outcome?: ProbeOutcome;
  isRunning: boolean;
}): ReactNode {
  const [Icon, look, state] = outcome?.failure
    ? [CircleX, 'text-bad', t('failed', '失败')]
    : outcome
      ? [CircleCheck, 'text-accent', t(`passed in ${outcome.seconds} s`, `通过，用时 ${outcome.seconds} 秒`)]
      : isRunning
        ? [LoaderCircle, 'motion-safe:animate-spin text-soft', t('trying…', '正在检查…')]
        : [CircleDashed, 'text-soft', t('not tried', '未检查')];
  return (
    <li className="flex gap-2">
      <Icon className={`mt-0.5 size-4 shrink-0 ${look}`} />
      <span className="flex-1">
        {serverText(say(`check.${probe}`))}
        {outcome?.note && <span className="block text-xs text-soft">{serverText(outcome.note)}</span>}
      </span>
      <span className="text-soft">{state}</span>
    </li>
  );
}
