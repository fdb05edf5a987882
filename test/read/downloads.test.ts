/** Downloads as transfers: their headers, their snapshot, and how they end. */

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { gunzipSync } from 'node:zlib';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { quarantineListing } from '../../src/db/listings/quarantine.ts';
import { connect, POOL_SIZES } from '../../src/db/pool/connection.ts';
import { download } from '../../src/read/download.ts';
import { XLSX } from '../../src/read/formats/xlsx.ts';
import { runSql } from '../support/database.ts';
import { startService, useService } from '../support/service.ts';
import { day, product, products } from '../support/shop.ts';

const api = await useService({ LOG_LEVEL: 'silent' });
const DOWNLOADING = `from pg_stat_activity
  where datname = current_database() and pid <> pg_backend_pid() and state = 'active' and query like '%order by r.source%'`;
const downloading = async () => (await runSql(api.databaseUrl, `select ${DOWNLOADING}`)).length;

// More than the buffers of two sockets hold, even compressed, so that a download that is not read stays unfinished.
const COUNT = 2400;
const big = await api.define();
for (let start = 0; start < COUNT; start += 800) {
  await big.post(
    Array.from({ length: 800 }, (_, n) => product(start + n, { blob: randomBytes(18_000).toString('base64') })),
  );
}
const small = await api.define();
await small.post(products(500), { fetched_at: day(1) });

beforeEach(async () => {
  await vi.waitUntil(async () => (await downloading()) === 0, { timeout: 60_000 });
});

async function begin(extension: string, base = api.base) {
  const request = http.get(`${base}/v1/datasets/${big.name}/records.${extension}`, { agent: false });
  onTestFinished(() => void request.destroy());
  const [response] = await once(
    request.on('error', () => {}),
    'response',
  );
  return response.on('error', () => {}) as http.IncomingMessage;
}

test.each([
  ['csv', 'gzip, br', 'gzip'],
  ['jsonl', 'GZIP;q=0.5', 'gzip'],
  ['csv', 'gzip;q=0', null],
  ['csv', 'identity', null],
  ['parquet', 'gzip', null],
])('.%s for a client that accepts %s has a name and the encoding %s', async (extension, accepted, encoding) => {
  const query = { as_of: day(2) };
  const get = (sent = {}) => small.ok('GET', `/records.${extension}`, query, undefined, sent);
  const { headers, bytes } = await get({ 'accept-encoding': accepted });
  expect(headers.get('content-encoding')).toBe(encoding);
  expect(headers.get('content-disposition')).toBe(
    `attachment; filename="${small.name}-records-2025-01-02.${extension}"`,
  );
  expect((encoding ? gunzipSync(bytes) : bytes).equals((await get()).bytes)).toBe(true);
});

test('a large download arrives whole when it is compressed', async () => {
  const { bytes } = await big.ok('GET', '/records.jsonl', {}, undefined, { 'accept-encoding': 'gzip' });
  expect(gunzipSync(bytes).toString().trimEnd().split('\n')).toHaveLength(COUNT);
});

test('HEAD gives the headers, and frees its connection', async () => {
  expect((await big.ok('HEAD', '/records.csv')).headers.get('content-type')).toBe('text/csv; charset=utf-8');
  await expect.poll(downloading).toBe(0);
});

test('a download shows one snapshot, and a full pool of them holds up neither writing nor paging', async () => {
  const responses = await Promise.all(Array.from({ length: POOL_SIZES.downloads }, () => begin('jsonl')));
  expect(await downloading()).toBe(POOL_SIZES.downloads);
  await big.post([product(0, { sku: 'ZZZ' })]);
  expect(await big.list('records', { key: 'ZZZ' })).toHaveLength(1);
  expect((await buffer(responses[0])).toString().trimEnd().split('\n')).toHaveLength(COUNT);
});

test.each(['csv', 'parquet', 'xlsx'])('a cancelled .%s frees its connection', async (extension) => {
  const response = await begin(extension);
  expect(await downloading()).toBe(1);
  response.destroy();
  await expect.poll(downloading).toBe(0);
});

test('a stalled download is broken off and frees its connection', async () => {
  const impatient = await startService({ DATABASE_URL: api.databaseUrl, SCRAPESINK_TIMEOUTS: 'stalledDownload=200' });
  onTestFinished(impatient.stop);
  const response = await begin('csv', impatient.base);
  await expect.poll(downloading).toBe(0);
  await expect(finished(response.resume())).rejects.toThrow();
});

test.each(['csv', 'parquet', 'xlsx'])(
  'a .%s that loses its database connection is a broken transfer',
  async (extension) => {
    const response = await begin(extension);
    await runSql(api.databaseUrl, `select pg_terminate_backend(pid) ${DOWNLOADING}`);
    await expect(finished(response.resume())).rejects.toThrow();
  },
);

test('more rows than a sheet holds are refused before the first byte', async () => {
  const rejects = await api.define();
  await rejects.post(products(3, { name: null }));
  const [{ id }] = await runSql(api.databaseUrl, 'select id from scrapesink.datasets where name = $1', [rejects.name]);
  const database = connect(api.databaseUrl);
  onTestFinished(database.close);
  const send = vi.fn(async () => {});
  const withRows = (rows: number) =>
    download(
      database,
      quarantineListing(id, {}),
      { ...XLSX, maxRows: rows },
      { signal: new AbortController().signal, send },
    );
  await expect(withRows(2)).rejects.toThrow('There are 3 rows, and .xlsx holds 2.');
  await withRows(3);
  expect(send).toHaveBeenCalledOnce();
});
