import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MAX_BODY_BYTES } from '../../src/model/limits.ts';
import { column, textOf, useBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/process.ts';
import { useService } from '../support/service.ts';
import { day, product } from '../support/shop.ts';

const api = await useService();
const open = await useBrowser();

function fileOf(name: string, content: string | Buffer) {
  const file = path.join(scratchFolder(), name);
  fs.writeFileSync(file, content);
  return file;
}

test('a dropped file is loaded under its inferred definition, but not without its date', async () => {
  const page = await open(api.base, 'upload');
  const file = fileOf('teas-2025.csv', 'sku;name;price\nT-1;Green tea;4,50 €\nT-2;Black tea;1.204,50 €\n');
  const { x = 0, y = 0 } = (await page.locator('.drop').boundingBox()) ?? {};
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, x: x + 200, y: y + 50, data });
  }
  await textOf(column(page, 'Fields', 2)).toContain('money');

  await page.getByRole('button', { name: 'Create and load' }).click();
  expect(await page.locator('input:invalid:focus').getAttribute('type')).toBe('datetime-local');
  await page.getByLabel('Crawled at').fill('2025-03-04T10:00');
  await page.getByRole('button', { name: 'Create and load' }).click();
  await page.getByRole('link', { name: 'See the records' }).click();
  await textOf(column(page, 'Records', 3)).toBe('4.50\n1204.50');
  expect((await api.dataset('teas').list('records'))[0]._last_seen_at).toBe('2025-03-04T10:00:00.000Z');
});

test("an old file goes into a dataset's history, and leaves its definition and today's price alone", async () => {
  const set = await api.define();
  await set.post([product(1, { price: 20 })], { fetched_at: day(9) });
  const page = await open(api.base, 'upload');
  await page.locator('input[type=file]').setInputFiles(fileOf('old.jsonl.gz', gzipSync(JSON.stringify(product(1)))));
  await page.getByLabel('Dataset').fill(set.name);
  await page.getByLabel('Crawled at').fill('2025-01-02T00:00');
  await page.getByRole('button', { name: 'Load', exact: true }).click();
  await textOf(page.locator('.figures')).toMatch(/Late\s+1/);
  expect(await set.list('records')).toMatchObject([{ price: '20', _first_seen_at: day(2) }]);
  expect((await set.ok('GET', '')).json.version).toBe(1);
});

test.each([
  ['large.csv', () => Buffer.alloc(MAX_BODY_BYTES + 1, 'a\n')],
  ['large.csv.gz', () => gzipSync(Buffer.alloc(MAX_BODY_BYTES + 1, 'a\n'))],
  ['book.xlsx', () => 'PK'],
])('%s is refused with the command that takes it', async (name, content) => {
  const page = await open(api.base, 'upload');
  await page.locator('input[type=file]').setInputFiles(fileOf(name, content()));
  await textOf(page.getByRole('alert')).toContain('scrapesink push');
});
