import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { test } from 'vitest';
import { EVERY_TYPE, typedRecords } from '../support/every-type.ts';
import { useService } from '../support/service.ts';
import { day } from '../support/shop.ts';
import { batch, body, postAll, readAll, undoAll } from './batches.ts';
import { expectSound, search } from './search.ts';
import { mostly, text } from './values.ts';

const api = await useService();

/** Quarantines every record, so that what it is given reaches the store by a replay. */
const DEMANDING = { ...EVERY_TYPE, fields: { ...EVERY_TYPE.fields, absent: { type: 'text', required: true } } };
/** Holds every batch that has enough records, so that they reach the store by a release. */
const HOLDING = { ...EVERY_TYPE, fields: { ...EVERY_TYPE.fields, absent: { type: 'text', completeness: 1 } } };

test.each([
  ['stored at once', EVERY_TYPE],
  ['replayed', DEMANDING],
  ['released', HOLDING],
])('no record costs its batch, and each can be read, erased and undone when %s', (_, definition) =>
  search(3, fc.array(batch, { minLength: 4, maxLength: 4 }), async (batches) => {
    const dataset = await api.define(definition);
    await dataset.post(typedRecords(25), { run: 'r1', fetched_at: day(1) });
    await postAll(dataset, batches);
    await dataset.ok('PUT', '', {}, EVERY_TYPE);
    await dataset.ok('POST', '/quarantine/replay');
    await dataset.ok('DELETE', '/records', { key: 'K-1' });
    await dataset.act('r1', 'release');
    await readAll(dataset);
    await undoAll(dataset);
  }),
);

const ENCODERS = { identity: (bytes: Buffer) => bytes, gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync };

const damage = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 3 })), { maxLength: 3 });

function damaged(bytes: Buffer, cuts: [at: number, length: number, insert: Uint8Array][]) {
  return cuts.reduce((whole, [place, length, insert]) => {
    const at = place % (whole.length + 1);
    return Buffer.concat([whole.subarray(0, at), insert, whole.subarray(at + length)]);
  }, bytes);
}

test('a damaged body is taken or refused by the service itself', async () => {
  const dataset = await api.define(EVERY_TYPE);
  const request = fc.record({
    body,
    path: fc.constantFrom(`/v1/datasets/${dataset.name}/records`, '/v1/infer'),
    query: fc.constantFrom('', '?mode=merge', '?dry_run=true'),
    charset: mostly(fc.constant('utf-8'), fc.oneof(fc.constantFrom('utf-16le', 'latin1'), text)),
    encoding: fc.constantFrom('identity', 'gzip', 'deflate', 'br'),
    inside: damage,
    outside: mostly(fc.constant([]), damage),
  });
  await search(60, request, async ({ body, path, query, charset, encoding, inside, outside }) => {
    const bytes = damaged(ENCODERS[encoding](damaged(Buffer.from(body.text), inside)), outside);
    const type = `${body.type}; charset=${charset.replace(/[^!-~]/g, '')}`;
    const target = path.endsWith('records') ? path + query : path;
    expectSound(await api.call('POST', target, bytes, { 'content-type': type, 'content-encoding': encoding }));
  });
});
