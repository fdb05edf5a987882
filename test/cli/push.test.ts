import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import type { PushOptions } from '../../src/cli/push/options.ts';
import { push } from '../../src/cli/push/push.ts';
import { faultyProxy } from '../client/proxy.ts';
import { runCommand, scratchFolder } from '../support/process.ts';
import { useService } from '../support/service.ts';
import { day, outcomes, product, products } from '../support/shop.ts';

const token = 'an-admin-token-for-the-push-tests';
const api = await useService({ SCRAPESINK_TOKEN: token });
const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
vi.spyOn(console, 'error').mockImplementation(() => {});

const jsonLines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

function file(name: string, content: string | unknown[], folder = scratchFolder()) {
  fs.writeFileSync(path.join(folder, name), typeof content === 'string' ? content : jsonLines(content));
  return path.join(folder, name);
}

async function pushed(dataset: string, files: string[], options: PushOptions = {}) {
  await push(dataset, files, { url: api.base, token, json: true, ...options });
  return JSON.parse(printed.mock.lastCall?.[0]);
}

describe('dating', () => {
  test('sends files oldest first, each as a run dated by its name', async () => {
    const set = await api.define();
    const files = [
      file('2025-01-02.jsonl', [product(1, { price: 9 }), product(2)]),
      file('2025-01-01.jsonl', products(3)),
    ];
    const report = await pushed(set.name, files, { complete: true });
    expect(report.runs).toMatchObject([{ inserted: 3 }, { updated: 1, unchanged: 1, gone: 1, status: 'complete' }]);
    expect((await set.list('runs')).map((run) => run.started_at)).toEqual([day(2), day(1)]);
  });

  test('calls the parts of one crawl complete only together', async () => {
    const set = await api.define();
    const files = [file('a.jsonl', [product(1)]), file('b.jsonl', [product(2)])];
    const options = { fetchedAt: 'now', complete: true };
    await expect(pushed(set.name, files, options)).rejects.toThrow('Add --run');
    expect((await pushed(set.name, files, { ...options, run: 'r' })).runs).toMatchObject([
      { inserted: 2, gone: 0, status: 'complete' },
    ]);
  });

  test('lets an undated file only into a source that holds nothing else', async () => {
    const set = await api.define();
    const [first, second] = [file('a.jsonl', [product(1)]), file('a.jsonl', [product(2)])];
    await expect(pushed(set.name, [first, second])).rejects.toThrow('goes to the same source');
    const { runs } = await pushed(set.name, [first]);
    expect(await pushed(set.name, [first])).toMatchObject({ already_sent: 1 });
    await expect(pushed(set.name, [second])).rejects.toThrow('--fetched-at');
    expect(await pushed(set.name, [second], { source: 'other' })).toMatchObject({ inserted: 1 });
    await set.act(runs[0].run, 'undo');
    expect(await pushed(set.name, [second])).toMatchObject({ inserted: 1 });
  });

  test('does not take a relative time for a date, but counts it back from one', async () => {
    const set = await api.define();
    await pushed(set.name, [file('new.jsonl', [product(1, { scraped_at: day(5) })])]);
    const old = [file('old.jsonl', [product(2, { scraped_at: '24 hours ago' })])];
    await expect(pushed(set.name, old)).rejects.toThrow('1 record with no time');
    await pushed(set.name, old, { fetchedAt: day(2) });
    expect((await set.list('records')).map((record) => record._last_seen_at)).toEqual([day(5), day(1)]);
  });

  test('takes equal bytes that a later crawl wrote as new, with --fetched-at now', async () => {
    const [set, folder] = [await api.define(), scratchFolder()];
    for (const [i, price] of [5, 6, 5].entries()) {
      fs.utimesSync(file('a.jsonl', [product(1, { price })], folder), i, i);
      await pushed(set.name, [path.join(folder, 'a.jsonl')], { fetchedAt: 'now' });
    }
    expect((await set.list('history')).map((row) => row.price)).toEqual(['5', '6', '5']);
  });

  test('works with an ingest token if the records are dated', async () => {
    const set = await api.define();
    const made = await runCommand(['token', 'create', 'pusher', '--scope', 'ingest'], {
      DATABASE_URL: api.databaseUrl,
    });
    const options = { token: made.stdout.trim() };
    const dated = file('a.csv', `Export\nsku,name,price,Scraped At\n1,Tea,4,${day(1)}\n`);
    expect(await pushed(set.name, [dated], options)).toMatchObject({ inserted: 1, already_sent: 0 });
    expect(await pushed(set.name, [dated], options)).toMatchObject({ already_sent: 1 });
    await expect(pushed(set.name, [file('b.jsonl', products(1))], options)).rejects.toThrow('token cannot see');
  });
});

describe('repeating', () => {
  test.each([{}, { fetchedAt: 'now' }, { fetchedAt: day(1), run: 'mine' }])(
    'interrupted and run again with %o, it counts nothing twice',
    async (options) => {
      const set = await api.define();
      const files = [file('a.jsonl', [{ sku: 'nameless' }, ...products(5100)])];
      const proxy = await faultyProxy(api.base, ({ key }, batches) => (key && batches.length === 2 ? 401 : undefined));
      await expect(pushed(set.name, files, { ...options, url: proxy.url })).rejects.toThrow('401');
      expect(await pushed(set.name, files, options)).toMatchObject({ inserted: 5100, already_sent: 5000 });
      expect(await set.list('runs')).toMatchObject([{ received: 5101, quarantined: 1, status: 'finished' }]);
      expect(await set.list('quarantine')).toMatchObject([{ count: 1 }]);
    },
  );

  test.each([undefined, 'mine'])('stores a changed file of the same name, with the run %s', async (run) => {
    const set = await api.define();
    for (const price of [5, 6]) await pushed(set.name, [file('2025-01-01.jsonl', [product(1, { price })])], { run });
    expect(await set.list('records')).toMatchObject([{ price: '6' }]);
  });

  test('warns of a key that repeats across batches, where the service cannot see it', async () => {
    const set = await api.define();
    const report = await pushed(set.name, [
      file('a.jsonl', [...products(5000), product(1), product(2, { price: 11 })]),
    ]);
    expect(report).toMatchObject({
      quarantined: 0,
      warnings: [expect.stringMatching(/1 record .*SKU-000002.*coarse/)],
    });
  });
});

describe('inputs', () => {
  test('does not say that a run changed nothing if only its later part is held', async () => {
    const set = await api.define();
    const crawl = products(120);
    await pushed(set.name, [file('2025-01-01.jsonl', crawl)]);
    const parts = [
      file('a.jsonl', [product(1, { price: 9 })]),
      file(
        'b.jsonl',
        crawl.slice(2).map((record) => ({ ...record, currency: 'JPY', price: 900 })),
      ),
    ];
    await push(set.name, parts, { url: api.base, token, run: 'r', fetchedAt: day(2) });
    expect(printed.mock.lastCall?.[0]).toMatch(/1 updated, 118 held.*What is held has changed no record/s);
  });

  test('quarantines a broken line with its number in the file, and counts every reason', async () => {
    const set = await api.define();
    const rows = Array.from({ length: 150 }, (_, i) => `${i},,4\n`).join('');
    const report = await pushed(set.name, [file('a.csv', `sku,name,price\n\nA,Tea,4\nB,Tea, green,4\n${rows}`)]);
    expect(report.rejections).toMatchObject([
      { field: 'name', code: 'missing', count: 150 },
      { code: 'malformed', count: 1, example: expect.stringMatching(/^line 4 has 4 cells/) },
    ]);
    const [{ record }] = await set.list('quarantine', { code: 'malformed' });
    expect(record).toMatch(/^line 4 .*\nB,Tea, green,4$/);
  });

  test('does not call a file complete that is cut off in a record', async () => {
    const set = await api.define();
    const cut = [file('2025-01-02.jsonl', jsonLines(products(3)).slice(0, -9))];
    await expect(pushed(set.name, cut, { complete: true })).rejects.toThrow('may be cut short');
    expect(await set.list('runs')).toEqual([]);
    expect(outcomes(await pushed(set.name, cut))).toMatchObject({ inserted: 2, quarantined: 1 });
  });

  test('fails if a file that should be complete is too short to count as such', async () => {
    const set = await api.define();
    const files = [file('2025-01-01.jsonl', products(30)), file('2025-01-02.jsonl', products(5))];
    await expect(pushed(set.name, files, { complete: true })).rejects.toThrow(
      /2025-01-02.* does not count as complete/,
    );
    expect(await set.list('records')).toHaveLength(30);
  });

  test('stores nothing of any file if one cannot be read', async () => {
    const set = await api.define();
    const files = [file('a.jsonl', products(2)), file('b.json', '[{"sku":1},nothing]')];
    await expect(pushed(set.name, files, { fetchedAt: 'now' })).rejects.toThrow(/b\.json: It is not valid JSON/);
    expect(await set.list('runs')).toEqual([]);
  });

  test('takes the source from a field', async () => {
    const set = await api.define();
    const files = [file('a.jsonl', [product(1, { Shop: 'a' }), product(1, { Shop: 'b' }), product(1)])];
    await expect(pushed(set.name, files, { sourceField: 'shop' })).rejects.toThrow('has no source');
    await pushed(set.name, files, { sourceField: 'shop', source: 'c' });
    expect((await set.list('records')).map((record) => record._source)).toEqual(['a', 'b', 'c']);
  });

  test('never calls a killed crawl complete, and says what it lacks', async () => {
    const set = await api.define();
    const cut = [file('2025-01-02.json', `[\n${JSON.stringify(product(1))},\n,\n`)];
    await expect(pushed(set.name, cut, { complete: true })).rejects.toThrow('may be cut short');
    expect(await pushed(set.name, cut)).toMatchObject({
      inserted: 1,
      warnings: [expect.stringContaining('1 comma with no item'), expect.stringContaining('cut short on line 4')],
    });
  });

  test("reads a folder of crawls, and leaves out another spider's", async () => {
    const [set, folder] = [await api.define(), scratchFolder()];
    for (const inner of ['2025-01-01', 'other-spider']) fs.mkdirSync(path.join(folder, inner));
    file('2025-01-01/items.csv', 'sku,name,price\nA,Tea,4\n', folder);
    file('20250102.json', '[{"sku":"A","name":"Tea","price":5}]', folder);
    for (const other of ['other-spider/2025-01-03.jsonl', '.2025-01-03.jsonl', 'log.txt'])
      file(other, products(1), folder);
    await pushed(set.name, [folder], { complete: true });
    expect(await set.list('history')).toMatchObject([
      { _at: day(1), price: '4' },
      { _at: day(2), price: '5' },
    ]);
  });

  test('judges the parts of a merge together in the dry run of a new dataset, as the real run does', async () => {
    const parts = ['A', 'B'].flatMap((sku) => [
      { sku, name: `Tea ${sku}` },
      { sku, price: '4.50 €' },
    ]);
    const options = { create: true, key: 'sku', mode: 'merge' } as const;
    const rehearsed = await pushed('parts', [file('a.jsonl', parts)], { ...options, dryRun: true });
    expect(outcomes(rehearsed)).toEqual({ inserted: 2, duplicate: 2 });
    expect(outcomes(await pushed('parts', [file('a.jsonl', parts)], options))).toEqual(outcomes(rehearsed));
  });

  test("dates a new dataset's files by their folders, for inference and in a dry run", async () => {
    const folder = scratchFolder();
    fs.mkdirSync(path.join(folder, '2025-01-02'));
    file('2025-01-02/items.csv', 'sku,price,stand\nA,4 €,2025-01-02\nB,5 €,2025-01-02\n', folder);
    await pushed('dated', [folder], { create: true });
    expect((await api.call('GET', '/v1/datasets/dated')).json.definition.fetched_at).toEqual(['stand']);

    const twice = [file('2025-01-02.jsonl', [product(1, { fetched_at: day(2) }), product(1)])];
    const rehearsed = await pushed('twice', twice, { create: true, key: 'sku', dryRun: true });
    expect(outcomes(rehearsed)).toEqual({ inserted: 1, duplicate: 1 });
  });

  test('reads a Crawlee dataset folder', async () => {
    const [set, folder] = [await api.define(), scratchFolder()];
    file('__metadata__.json', '{"itemCount":2}', folder);
    await expect(pushed(set.name, [folder])).rejects.toThrow('Crawlee');
    file('000000001.json', JSON.stringify(product(1), null, 2), folder);
    file('000000002.json', '{"sku":', folder);
    expect(outcomes(await pushed(set.name, [folder]))).toEqual({ inserted: 1, quarantined: 1 });
  });

  test('creates a dataset from the file, but not in a dry run', async () => {
    const files = [file('tea.csv', 'Artikel;Preis\nA-1;1.299,00 €\nA-2;4,50 €\n')];
    const options = { create: true, key: 'Artikel' };
    await expect(pushed('teas', files)).rejects.toThrow('Add --create');
    expect(await pushed('teas', files, { ...options, dryRun: true })).toMatchObject({ inserted: 2 });
    expect((await api.call('GET', '/v1/datasets/teas')).status).toBe(404);
    await pushed('teas', files, options);
    expect(await pushed('teas', files, options)).toMatchObject({ already_sent: 2 });
    expect(await api.dataset('teas').list('records')).toMatchObject([
      { _key: 'A-1', currency: 'EUR' },
      { _key: 'A-2' },
    ]);
  });

  test('says where the token comes from if it is refused', async () => {
    const { stderr } = await runCommand(['runs', 'list', 'products', '--url', api.base, '--token', 'wrong']);
    expect(stderr).toContain('SCRAPESINK_TOKEN');
  });

  test('reads standard input, keeps long numbers, and exits with 1 if it stored nothing', async () => {
    const set = await api.define();
    const run = (input: string, ...more: string[]) =>
      runCommand(
        ['push', set.name, '-', '--fetched-at', 'now', ...more],
        { SCRAPESINK_URL: api.base, SCRAPESINK_TOKEN: token },
        input,
      );
    const good = '{"sku":12345678901234567891,"name":"Tea","price":4}';
    expect(await run(good, '--dry-run')).toMatchObject({ code: 0, stdout: expect.stringContaining('dry run') });
    expect(await run(good)).toMatchObject({ code: 0, stdout: expect.stringContaining('1 record: 1 inserted') });
    expect(await set.list('records')).toMatchObject([{ sku: '12345678901234567891' }]);
    expect(await run('{"sku":2}')).toMatchObject({ code: 1, stdout: expect.stringMatching(/name +missing/) });
  });
});
