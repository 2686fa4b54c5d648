import { expect, test } from 'vitest';
import { checkedReplies } from '../support/scripted-model.ts';
import { useSharedAppWithModel } from '../support/shared-app.ts';
import { ask, button, dialog, inspect, LANGUAGES, useBrowser } from './browser.ts';

const { app, model } = useSharedAppWithModel();
const visit = useBrowser(app);

test.each(LANGUAGES)('a failed answer leads to its cause and cure ($locale)', async ({ locale, t }) => {
  const page = await visit({ locale });
  model.script({ status: 401 }, { status: 401 }, ...checkedReplies());
  await ask(page, 'How many orders?');
  await page.getByText(t('refused the credentials', '拒绝了密钥或模型')).waitFor();
  await button(page, t('Find out why', '查找原因')).click();
  await dialog(page).getByText(t('Set OPENAI_API_KEY', '请把 OPENAI_API_KEY')).waitFor();
  await inspect(page, 'model-check');

  await button(dialog(page), t('Check again', '重新检查')).click();
  await dialog(page).getByText(t('The model works.', '模型工作正常。')).waitFor();
  await page.keyboard.press('Escape');

  model.script(...checkedReplies());
  await button(page, t('Check the model', '检查模型')).click();
  await dialog(page).getByText(t('The model works.', '模型工作正常。')).waitFor();
  expect(model.requests).toHaveLength(3);
});
