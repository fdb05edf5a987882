import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { useService } from '../support/service.ts';
import { day } from '../support/shop.ts';
import { line, postLines, range, sha } from './support.ts';

const SCRIPT = fileURLToPath(new URL('../../examples/reparse/reparse.mjs', import.meta.url));
const SCRAPESINK_TOKEN = 'example-token';
const api = await useService({ SCRAPESINK_TOKEN });

test('the example parses a run again, and the history is corrected until that is undone', async () => {
  const d = await api.define();
  const markups = [
    '<p class="price">€20</p>',
    '<s class="price">€25</s><p class="price-now">€15</p>',
    '<p class="price">€21</p>',
  ];
  for (const [i, price] of ['€20', '€25', '€21'].entries()) {
    const query = { source: 'shop', run: `r${i + 1}` };
    const seen = range(30).map((n) => ({
      html: `<h1 class="name">Hinge ${n}</h1><p class="sku">H-${n}</p>${markups[i]}`,
      where: { url: `https://hardware.example/${n}`, fetched_at: day(i + 1) },
    }));
    await postLines(d, [line('<h1>All hinges</h1>'), ...seen.map(({ html, where }) => line(html, where))], query);
    await d.post(
      seen.map(({ html, where }, n) => ({ sku: `H-${n}`, name: `Hinge ${n}`, price, ...where, _page: sha(html) })),
      query,
    );
  }
  const history = async () => (await d.list('history', { key: 'H-7' })).map(({ _at, price }) => [_at, Number(price)]);
  const daily = (...prices: number[]) => prices.map((price, i) => [day(i + 1), price]);
  expect(await history()).toEqual(daily(20, 25, 21));

  const env = { SCRAPESINK_URL: api.base, SCRAPESINK_TOKEN };
  const { stdout } = await promisify(execFile)(process.execPath, [SCRIPT, d.name, 'shop', 'r2'], { env });
  expect(JSON.parse(stdout)).toMatchObject({ run: 'r2-reparsed', late: 30, quarantined: 0 });
  expect(await history()).toEqual(daily(20, 15, 21));

  await d.act('r2-reparsed', 'undo', { source: 'shop' });
  expect(await history()).toEqual(daily(20, 25, 21));
});
