import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { createClient, createSink, type SinkOptions } from '../../src/client/index.ts';
import { readSpoolLine, spool } from '../../src/client/spool.ts';
import { runCommand, scratchFolder } from '../support/process.ts';
import { useService } from '../support/service.ts';
import { day, outcomes, product, products } from '../support/shop.ts';
import { faultyProxy } from './proxy.ts';

const api = await useService();

async function open(options: Partial<SinkOptions> = {}) {
  const set = await api.define();
  const warnings: string[] = [];
  const spoolDir = scratchFolder();
  const base = { url: api.base, token: '', dataset: set.name, source: 'shop', spoolDir };
  const sink = createSink({ ...base, warn: (text) => warnings.push(text), ...options });
  async function addAll(records: object[]) {
    for (const record of records) await sink.add(record);
  }
  return { set, sink, warnings, spoolDir, addAll };
}

describe('sending', () => {
  test('batches by count, and finishes the run without calling it complete', async () => {
    const proxy = await faultyProxy(api.base, () => undefined);
    const { set, sink, addAll } = await open({ url: proxy.url, batchRecords: 4, parserVersion: 'v2' });
    await addAll(products(10));
    expect(await sink.close()).toMatchObject({ received: 10, inserted: 10, spooled: 0, status: 'finished' });
    expect(proxy.batches.map(({ lines }) => lines.length)).toEqual([4, 4, 2]);
    expect(await set.list('runs')).toMatchObject([{ source: 'shop', parser_version: 'v2' }]);
    await expect(sink.add(product(1))).rejects.toThrow('closed');
  });

  test.each([{ batchBytes: 10, batchMs: 600_000 }, { batchMs: 5 }])(
    'sends before it is closed with %o',
    async (options) => {
      const { set, sink } = await open(options);
      await sink.add(product(1));
      await expect.poll(() => set.list('records')).toHaveLength(1);
      expect(await sink.close({ complete: true })).toMatchObject({ status: 'complete' });
    },
  );

  test("stamps the time of adding, keeps a record's own, and keeps a BigInt's digits", async () => {
    const proxy = await faultyProxy(api.base, () => undefined);
    const { set, sink, addAll } = await open({ url: proxy.url });
    const before = Date.now();
    await addAll([product(1, { sku: 9007199254740993n }), product(2, { scrapedAt: new Date(day(3)) })]);
    await sink.close();
    expect(Date.parse(JSON.parse(proxy.batches[0].lines[0]).fetched_at)).toBeGreaterThanOrEqual(before);
    expect(await set.list('records')).toMatchObject([{ sku: '9007199254740993' }, { _last_seen_at: day(3) }]);
  });

  test('merges when asked to', async () => {
    const { set, sink } = await open({ mode: 'merge', clear: ['brand'] });
    await set.post([product(1)], { source: 'shop', fetched_at: day(1) });
    await sink.add({ sku: product(1).sku, price: 3 });
    await sink.close();
    expect(await set.list('records')).toMatchObject([{ name: product(1).name, price: '3', brand: null }]);
  });

  test('sends raw pages, names them by their hash, and tells of those that are not kept', async () => {
    const { set, sink, warnings } = await open();
    const _page = await sink.addPage({ url: 'https://shop.example/1', body: '<p>Thé</p>' });
    expect(await sink.addPage({ url: 'https://shop.example/2', body: Buffer.alloc(11 * 2 ** 20) })).toBeUndefined();
    await sink.addPage({ url: '', body: 'x' });
    await sink.add(product(1, { _page }));
    await sink.close();
    expect(await set.list('records')).toMatchObject([{ _page }]);
    expect((await set.ok('GET', `/pages/${_page}`)).text).toBe('<p>Thé</p>');
    expect(warnings).toEqual([expect.stringContaining('/2 is not kept'), expect.stringContaining('refused 1')]);
  });

  test('a crawl with no records leaves a run, which is never complete', async () => {
    const { set, sink, warnings } = await open();
    await set.post([product(1)], { source: 'shop', fetched_at: day(1) });
    const { run } = await sink.close({ complete: true });
    expect(await set.list('runs', { run })).toMatchObject([{ received: 0, status: 'finished', gone: 0 }]);
    expect(warnings).toEqual([expect.stringContaining('has no records')]);
  });

  test('tells the warnings of all batches once, added up', async () => {
    const { sink, warnings, addAll } = await open({ batchRecords: 2 });
    await addAll([1, 2, 3, 4, 5].map((n) => product(n, { in_stock: n === 1 ? 'N/A' : 'purple' })));
    expect((await sink.close()).warnings[0]).toEqual({ field: 'in_stock', code: 'unparseable', count: 4 });
    expect(warnings).toEqual([expect.stringContaining('4 unparseable in in_stock, 1 placeholder in in_stock')]);
  });

  test('prints no terminal command that a scraped address holds', async () => {
    const printed = vi.spyOn(console, 'warn').mockImplementationOnce(() => {});
    const { sink } = await open({ warn: undefined });
    await sink.addPage({ url: 'https://shop.example/\u001b[2J', body: Buffer.alloc(11 * 2 ** 20) });
    await sink.add(product(1));
    await sink.close();
    expect(printed.mock.lastCall?.[0]).toContain('shop.example/ [2J');
  });

  test('makes the crawl wait while the service is behind', async () => {
    let proceed = () => {};
    const stalled = new Promise<undefined>((resolve) => {
      proceed = () => resolve(undefined);
    });
    const proxy = await faultyProxy(api.base, () => stalled);
    const { sink } = await open({ url: proxy.url, batchRecords: 1 });
    let added = 0;
    const crawl = (async () => {
      for (; added < 12; added++) await sink.add(product(added));
    })();
    await breathe();
    expect(added).toBe(4);
    proceed();
    await crawl;
    expect(await sink.close()).toMatchObject({ inserted: 12 });
  });

  test('refuses a list as a record, and a token that would be printed in an error', async () => {
    const { sink } = await open();
    await expect(sink.add([product(1)])).rejects.toThrow('one plain object');
    expect(await sink.close()).toMatchObject({ received: 0 });
    expect(() => createClient({ token: 'sec\nret' })).toThrow('Copy it again');
  });
});

describe('failures', () => {
  test.each([429, 500, 503, 'lose'] as const)('tries again after %s, and counts the batch once', async (fault) => {
    const proxy = await faultyProxy(api.base, ({ key }, batches) => (key && batches.length === 1 ? fault : undefined));
    const { set, sink, addAll } = await open({ url: proxy.url });
    await addAll([product(1), { sku: 'nameless' }]);
    expect(outcomes({ ...(await sink.close()) })).toEqual({ inserted: 1, quarantined: 1 });
    expect(proxy.batches).toHaveLength(2);
    expect(await set.list('runs')).toMatchObject([{ received: 2 }]);
  });

  test('waits as long as Retry-After says', async () => {
    const proxy = await faultyProxy(api.base, ({ key }, batches) => {
      return key && batches.length === 1
        ? (response) => response.writeHead(429, { 'retry-after': 1 }).end()
        : undefined;
    });
    const { sink } = await open({ url: proxy.url });
    await sink.add(product(1));
    await sink.close();
    expect(proxy.batches[1].at - proxy.batches[0].at).toBeGreaterThan(990);
  });

  test.each([400, 401, 404, 302, 200])('spools at once after a bare %i', async (status) => {
    const proxy = await faultyProxy(api.base, () => status);
    const { sink, warnings } = await open({ url: proxy.url });
    await sink.add(product(1));
    const { spooled, spoolFile } = await sink.close();
    expect([spooled, proxy.batches.length]).toEqual([1, 1]);
    expect(warnings[0]).toContain(spoolFile);
  });

  test('splits a batch that is too large, and spools only a record that is so by itself', async () => {
    const proxy = await faultyProxy(api.base, ({ lines }) => (lines.join().length > 1000 ? 413 : undefined));
    const { sink, addAll } = await open({ url: proxy.url });
    await addAll([...products(9), product(9, { brand: 'x'.repeat(1000) })]);
    expect(await sink.close()).toMatchObject({ inserted: 9, spooled: 1 });
  });

  test('withholds complete after spooling, and push then stores each batch once', async () => {
    const proxy = await faultyProxy(api.base, ({ key }, batches) =>
      key ? [undefined, 'lose' as const, 503, 503][batches.length - 1] : undefined,
    );
    const { set, sink, addAll } = await open({ url: proxy.url, batchRecords: 2, retryMs: 0 });
    await addAll(products(4));
    await sink.add(product(4, { _page: await sink.addPage({ url: 'https://shop.example/4', body: 'four' }) }));
    const { spooled, spoolFile, status } = await sink.close({ complete: true });
    expect([spooled, status]).toEqual([4, 'finished']);

    const push = ['push', set.name, String(spoolFile), '--url', api.base, '--json'];
    const { code, stdout } = await runCommand([...push, '--complete']);
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { received: 3, already_sent: 2, pages: 1 }]);
    fs.appendFileSync(String(spoolFile), '{"scrapesink_spool":1,"data');
    expect(await runCommand(push)).toMatchObject({ code: 1, stdout: expect.stringContaining('Line 4') });
    expect(await set.list('runs')).toMatchObject([{ received: 5, inserted: 5, status: 'complete' }]);
    expect(await set.list('pages')).toHaveLength(1);
  });

  test('a spool line that was cut short does not cost the next one', () => {
    const file = `${scratchFolder()}/torn.spool.jsonl`;
    const batch = { dataset: 'd', kind: 'records' as const, query: { source: 's', run: 'r' }, key: 'k', lines: ['{}'] };
    spool(file, batch);
    fs.truncateSync(file, 30);
    for (const _ of [1, 2]) spool(file, batch);
    expect(fs.readFileSync(file, 'utf8').trimEnd().split('\n').map(readSpoolLine)).toMatchObject([null, batch, batch]);
  });

  test('fails loudly if it can neither deliver nor spool', async () => {
    const proxy = await faultyProxy(api.base, () => 401);
    const { sink } = await open({ url: proxy.url, spoolDir: `${import.meta.filename}/below` });
    await sink.add(product(1));
    await expect(sink.close()).rejects.toThrow('Nor could it be spooled');
  });
});

describe('the end of the process', () => {
  const alone =
    "const f = (s) => process.listenerCount(s) === 1 && process.off(s, f).kill(process.pid, s); process.on('SIGTERM', f);";
  const signal = "process.kill(process.pid, 'SIGTERM'); setTimeout(() => {}, 1000);";
  const closes = "process.once('SIGTERM', () => sink.close({ complete: true }));";

  test.each([
    ['an uncaught error', "throw new Error('crash')", [1, null], 1, []],
    ['a signal', signal, [null, 'SIGTERM'], 1, []],
    ['a signal whose other listener defers to the rest', alone + signal, [null, 'SIGTERM'], 1, []],
    ['a signal on which the program closes the sink', closes + signal, [0, null], 0, [{ status: 'finished' }]],
  ])('loses nothing on %s', async (_, ending, exit, spoolFiles, runs) => {
    const [set, spoolDir] = [await api.define(), scratchFolder()];
    const program = `
      import { createSink } from '${new URL('../../src/client/index.ts', import.meta.url)}';
      const sink = createSink(${JSON.stringify({ url: api.base, dataset: set.name, source: 'shop', spoolDir })});
      await sink.add(${JSON.stringify(product(1))});
      ${ending}`;
    const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', program], {
      stdio: 'ignore',
    });
    expect(await once(child, 'exit')).toEqual(exit);
    expect(fs.readdirSync(spoolDir)).toHaveLength(spoolFiles);
    expect(await set.list('runs')).toMatchObject(runs);
  });
});

test('the client imports only its own files and those of Node', () => {
  const folder = new URL('../../src/client/', import.meta.url);
  const sources = fs.readdirSync(folder).map((name) => fs.readFileSync(new URL(name, folder), 'utf8'));
  const imported = sources.flatMap((source) => [...source.matchAll(/from '(.+)';/g)].map((match) => match[1]));
  expect(imported).toContain('node:zlib');
  expect(imported.filter((name) => !/^(?:node:|\.\/)/.test(name))).toEqual([]);
});
