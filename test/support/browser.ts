/** Drives the console in the Chromium that is on the PATH. */

import fs from 'node:fs';
import path from 'node:path';
import { type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { buildConsole } from './console.ts';

/** For the top of a test file. A test fails if its page throws, breaks its policy or calls another origin. */
export async function useBrowser() {
  const candidates = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const executablePath = candidates.find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error('There is no chromium on the PATH. Install it, as .ci/run does.');
  await buildConsole();
  const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
  afterAll(() => browser.close());

  return async function open(base: string, view = '', options: BrowserContextOptions = {}) {
    const page = await (await browser.newContext(options)).newPage();
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      const isRefusal = message.text().startsWith('Failed to load resource');
      if (message.type() === 'error' && !isRefusal) faults.push(message.text());
    });
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== base) faults.push(request.url());
    });
    onTestFinished(async () => {
      await page.context().close();
      expect(faults).toEqual([]);
    });
    await page.goto(`${base}/#/${view}`);
    return page;
  };
}

/** Retries until the assertion holds. */
export function textOf(locator: Locator) {
  return expect.poll(async () => (await locator.allInnerTexts()).join('\n'), { timeout: 30_000 });
}

/** One column of a table, counted from 1. */
export function column(page: Page, table: string, number: number) {
  return page.getByRole('table', { name: table, exact: true }).locator(`td:nth-child(${number})`);
}

/** Presses an action's button and confirms it. Returns what the dialog said. */
export async function confirm(page: Page, label: string) {
  await page.getByRole('button', { name: `${label}…` }).click();
  const dialog = page.getByRole('dialog');
  const said = await dialog.innerText();
  await dialog.getByRole('button', { name: label }).click();
  return said;
}
