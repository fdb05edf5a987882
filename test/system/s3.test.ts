import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { CreateBucketCommand, ListObjectsV2Command, S3Client } from '@aws-sdk/client-s3';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { prunePages } from '../../src/db/pages/prune.ts';
import { connect } from '../../src/db/pool/connection.ts';
import { bodyOf, download, idOf, line, page, postLines, postPage, range, sha } from '../pages/support.ts';
import type { Api, DatasetApi } from '../support/api.ts';
import { createDatabase, runSql } from '../support/database.ts';
import { spawnService, startService } from '../support/service.ts';
import { day } from '../support/shop.ts';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'scrapesink-s3-'));
// Debian's own Python is the one that has its packages.
const server = spawn('/usr/bin/python3', [fileURLToPath(new URL('s3-server.py', import.meta.url)), folder], {
  env: {},
  stdio: ['ignore', 'pipe', 'inherit'],
});
const exited = once(server, 'exit');
afterAll(async () => {
  server.kill('SIGKILL');
  await exited;
  fs.rmSync(folder, { recursive: true });
});
const endpoint = String(await Promise.race([once(server.stdout, 'data'), exited])).trim();
if (!endpoint.startsWith('http://127.0.0.1:')) throw new Error('Swift did not start. Install python3-swift.');

const credentials = { accessKeyId: 'test:tester', secretAccessKey: 'secret' };
const s3 = new S3Client({ endpoint, credentials, region: 'us-east-1', forcePathStyle: true, defaultsMode: 'standard' });
let buckets = 0;

/** A new bucket and a new database. */
async function setUp() {
  const Bucket = `pages-${++buckets}`;
  await s3.send(new CreateBucketCommand({ Bucket }));
  const env = {
    DATABASE_URL: (await createDatabase()).url,
    SCRAPESINK_S3_BUCKET: Bucket,
    SCRAPESINK_S3_ENDPOINT: endpoint,
    SCRAPESINK_S3_ACCESS_KEY_ID: credentials.accessKeyId,
    SCRAPESINK_S3_SECRET_ACCESS_KEY: credentials.secretAccessKey,
  };
  const objects = async () => (await s3.send(new ListObjectsV2Command({ Bucket }))).Contents?.length ?? 0;
  return { env, objects, sql: (text: string) => runSql(env.DATABASE_URL, text) };
}

async function serve(env: Record<string, string>) {
  const api = await startService(env);
  onTestFinished(api.stop);
  return api;
}

async function pruner(api: Api, d: DatasetApi) {
  const [database, id] = [connect(api.databaseUrl), await idOf(api, d)];
  onTestFinished(database.close);
  return async (before: string) => {
    while ((await prunePages(database, id, Date.parse(before))) > 0);
  };
}

const lines = (count: number, when = 1, from = 0) =>
  range(count, from).map((n) => line(page(n), { fetched_at: day(when) }));

test('each body is one object, which goes with its last fetch or its dataset', async () => {
  const { env, objects, sql } = await setUp();
  const api = await serve(env);
  const d = api.dataset('products');
  await Promise.all([postLines(d, lines(10)), postLines(d, lines(10)), postLines(d, lines(4, 2))]);
  expect((await d.ok('GET', `/pages/${sha(page(3))}`)).text).toBe(page(3));
  expect(await sql('select from scrapesink.page_bodies where bytes is not null')).toEqual([]);
  await expect.poll(objects).toBe(10);
  await (await pruner(api, d))(day(2));
  await expect.poll(objects).toBe(4);
  expect((await download(d)).map(bodyOf).sort()).toEqual(range(4).map((n) => page(n)));
  await d.ok('DELETE', '', { confirm: d.name });
  await expect.poll(objects).toBe(0);
  await expect.poll(() => sql('select from scrapesink.page_litter')).toEqual([]);
});

test("clean-up moves bodies off an expired page's template, and leaves one object for each", async () => {
  const { env, objects, sql } = await setUp();
  const d = (await serve(env)).dataset('products');
  await postLines(d, [...lines(1), line(page(1)), line(page(2))]);
  await serve({ ...env, SCRAPESINK_PAGES_DAYS: '7' });
  await expect
    .poll(() => sql(`select from scrapesink.page_templates where encode(id, 'hex') ^@ '${sha(page(0))}'`))
    .toEqual([]);
  await expect.poll(objects).toBe(2);
  expect((await download(d)).map(bodyOf).sort()).toEqual([page(1), page(2)]);
});

test('bodies stay readable after a switch to a bucket, to another and back', async () => {
  const [first, second] = [await setUp(), await setUp()];
  const { DATABASE_URL } = first.env;
  const moved = { ...second.env, DATABASE_URL };
  const settings = [{ DATABASE_URL }, first.env, moved, { ...moved, SCRAPESINK_PAGE_STORE: 'postgres' }];
  for (const [n, env] of settings.entries()) {
    const d = (await serve(env)).dataset('products');
    await postPage(d, page(n), { fetched_at: day(n) });
    expect((await download(d)).map(bodyOf)).toEqual(range(n + 1).map((each) => page(each)));
  }
  expect([await first.objects(), await second.objects()]).toEqual([1, 1]);
  const without = (await serve({ DATABASE_URL })).dataset('products');
  expect((await without.send('GET', `/pages/${sha(page(1))}`)).json.detail).toContain('SCRAPESINK_S3_BUCKET');
});

test.each([
  [{ SCRAPESINK_S3_BUCKET: 'missing' }, 'NoSuchBucket'],
  [{ SCRAPESINK_S3_SECRET_ACCESS_KEY: 'wrong' }, 'SignatureDoesNotMatch'],
])('with %j a page is refused, and leaves no fetch', async (flaw, cause) => {
  const d = (await serve({ ...(await setUp()).env, ...flaw, LOG_LEVEL: 'silent' })).dataset('products');
  const { status, json } = await d.send('POST', '/pages', { url: 'https://a.example/' }, page(1));
  expect([status, json.detail]).toEqual([503, expect.stringContaining(cause)]);
  expect(await d.list('pages')).toEqual([]);
});

test('a page that is posted again during its removal keeps its body', async () => {
  const { env, objects } = await setUp();
  const api = await serve(env);
  const d = api.dataset('products');
  const prune = await pruner(api, d);
  for (const round of range(10, 1)) await Promise.all([prune(day(round)), postLines(d, lines(4, round))]);
  await prune(day(10));
  await postLines(d, lines(4, 11));
  await expect.poll(objects).toBe(4);
  expect((await download(d)).map(bodyOf)).toHaveLength(8);
});

test('a kill in the middle of the uploads leaves no fetch without a body, and later no stray object', async () => {
  const { env, objects, sql } = await setUp();
  const doomed = await spawnService(env);
  onTestFinished(() => void doomed.stop('SIGKILL'));
  await postLines(doomed.dataset('products'), lines(3));
  const cutOff = postLines(doomed.dataset('products'), lines(500, 2, 3)).catch(() => 'cut off');
  await expect.poll(objects).toBeGreaterThan(10);
  await doomed.stop('SIGKILL');
  expect(await cutOff).toBe('cut off');

  const d = (await serve(env)).dataset('products');
  await postLines(d, lines(2, 2, 3));
  await sql('update scrapesink.page_litter set due_at = now()');
  await expect.poll(objects).toBe(5);
  expect((await download(d)).map(bodyOf).sort()).toEqual(range(5).map((n) => page(n)));
});

test('a wrong region is named, with the variable to change', async () => {
  const api = await serve({ ...(await setUp()).env, AWS_REGION: 'eu-west-1', LOG_LEVEL: 'silent' });
  const { json } = await api.dataset('products').send('POST', '/pages', { url: 'https://shop.example/' }, '<p>');
  expect(json.detail).toMatch(/region us-east-1, not eu-west-1.*SCRAPESINK_S3_REGION/);
});
