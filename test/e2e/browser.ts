import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

export const PHONE = { width: 375, height: 800 };
const DESKTOP = { width: 1280, height: 860 };

/** `t` picks a text as the site does. */
export const LANGUAGES = [
  { locale: 'en-US', t: (english, _chinese) => english },
  { locale: 'zh-CN', t: (_english, chinese) => chinese },
];

/** There is no GPU, so drawing needs no process of its own. */
const FLAGS = ['--disable-quic', '--disable-gpu', '--in-process-gpu'];
const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');
const inBothLanguages = new WeakSet();

function findChromium() {
  // The shell is the same engine, without the window that the whole browser draws for each visitor.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? onPath.find((candidate) => existsSync(candidate));
  if (!path) throw new Error('Install Chromium, or name its program in CHROMIUM.');
  return path;
}

/**
 * Returns a function that opens the site as a new visitor. Its test fails on any error in the page. Chromium also logs
 * each refused request, so a test that provokes some lists their statuses in `refusals`.
 */
export function useBrowser(app) {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  });
  afterAll(() => browser?.close());

  return async ({ url = app.url, refusals = [], ...options } = {}) => {
    const context = await browser.newContext({
      viewport: DESKTOP,
      locale: 'en-US',
      reducedMotion: 'reduce',
      ...options,
    });
    const page = await context.newPage();
    if (options.locale) inBothLanguages.add(page);
    const errors = [];
    page.setDefaultTimeout(40_000);
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      expect(errors.map((error) => Number(/responded with a status of (\d+)/.exec(error)?.[1]) || error)).toEqual(
        refusals,
      );
    });
    await page.goto(url);
    return page;
  };
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const link = (scope, name) => scope.getByRole('link', { name, exact: true });
export const field = (scope, name) => scope.getByLabel(name, { exact: true });
export const dialog = (page) => page.getByRole('dialog');

export async function choose(page, menu, item, scope = page) {
  await button(scope, menu).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

const asFile = (name, content) => ({ name, buffer: Buffer.from(content), mimeType: 'application/octet-stream' });

export function upload(page, files) {
  return page.locator('input[type=file]').setInputFiles(Object.entries(files).map((file) => asFile(...file)));
}

export function pickFile(page, open, name, content) {
  return pickFiles(page, open, { [name]: content });
}

export async function pickFiles(page, open, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), open()]);
  await chooser.setFiles(Object.entries(files).map((file) => asFile(...file)));
}

export async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

/** Selects all of the SQL and types over it, as a person would. */
export async function retype(page, sql) {
  await field(page, 'SQL query').press('ControlOrMeta+a');
  await page.keyboard.insertText(sql);
}

export async function ask(page, question) {
  await page.getByLabel(/^(Your question|你的问题)$/).fill(question);
  await page.keyboard.press('Enter');
}

/** Runs in the page. A finding has its rule's impact, so the lesser rules need not run. */
async function seriousFaults() {
  const lesser = axe._audit.rules.filter(({ impact }) => impact === 'minor' || impact === 'moderate');
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, resultTypes: ['violations'], preload: false, selectors: false });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

/** Runs in the page. */
function cutLabels() {
  const labels = [...document.querySelectorAll('label:not(.sr-only)')];
  return labels.filter((label) => label.scrollWidth > label.clientWidth).map((label) => label.textContent);
}

/**
 * Holds a view, on a desktop in light and a phone in dark, to no serious axe finding, cut label or sideways scroll.
 * With SCREENSHOTS set to a folder, it also leaves pictures there, in all four looks.
 */
export async function inspect(page, name) {
  const folder = process.env.SCREENSHOTS;
  const looks = [
    ...(folder
      ? [
          ['light', PHONE],
          ['dark', DESKTOP],
        ]
      : []),
    ['dark', PHONE],
    ['light', DESKTOP],
  ];
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(AXE);
  const language = await page.evaluate('document.documentElement.lang');
  for (const [colorScheme, viewport] of looks) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    // What is still to appear would not be judged.
    await page.evaluate(() =>
      Promise.allSettled(document.getAnimations().map((move) => move instanceof CSSTransition && move.finished)),
    );
    // A test that runs in both languages shares the two looks out between them, since axe is slow.
    const isSpared = inBothLanguages.has(page) && (language === 'zh-CN') !== (viewport === PHONE);
    const faults = isSpared ? [] : await page.evaluate(seriousFaults);
    const look = `${name}-${language}-${colorScheme}-${viewport.width}`;
    if (folder) await page.screenshot({ path: join(folder, `${look}.png`) });
    expect(faults, look).toEqual([]);
    expect(await page.evaluate(cutLabels), look).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth'), look).toBeLessThanOrEqual(viewport.width);
  }
}

/** A taller picture, for the README. */
export async function picture(page, name, height) {
  if (!process.env.SCREENSHOTS) return;
  await page.setViewportSize({ ...DESKTOP, height });
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}
