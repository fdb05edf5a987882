import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useService } from '../support/service.ts';
import { type Claims, expectedState, type Sent } from './model.ts';

const api = await useService();

// For a longer search: SEED=7 SCALE=20 npx vitest run central-rule
const SEED = Number(process.env.SEED ?? 20260304);
const SCALE = Number(process.env.SCALE ?? 1);
const START = Date.parse('2025-01-01T00:00:00Z');
const HOUR = 3_600_000;

// Every field that a check could hold on is optional or absent, so that no finding but low_count arises.
const DEFINITION = {
  key: ['key'],
  track: ['price'],
  fields: { key: { type: 'text' }, name: { type: 'text' }, price: { type: 'decimal', required: true } },
};

async function storedState(dataset) {
  const [records, versions, history, runs] = await Promise.all([
    dataset.list('records', { status: 'all' }),
    dataset.list('versions'),
    dataset.list('history'),
    dataset.list('runs'),
  ]);
  const line = (row, at) => [row._key, at, row._last_seen_at, row._gone_at, row._run, row.price, row.name].join(' ');
  return {
    records: records.map((row) => `${row._first_seen_at} ${line(row, row._changed_at)}`),
    versions: versions.map((row) => line(row, row._at)),
    history: history.map((row) => `${row._key} ${row._at} ${row.price}`),
    complete: runs
      .filter(({ status }) => status === 'complete')
      .map(({ run, gone }) => `${run} ${gone}`)
      .sort(),
  };
}

async function expectFeedToGiveRecords(dataset) {
  const copy = new Map();
  for (const { type, _key, fields } of await dataset.list('changes')) {
    if (type !== 'removed') expect(copy.has(_key), `${type} of ${_key}`).toBe(type === 'changed' || type === 'gone');
    const changed = Object.entries(fields).map(([name, { to }]) => [name, to]);
    if (type === 'gone' || type === 'removed') copy.delete(_key);
    else copy.set(_key, { ...copy.get(_key), ...Object.fromEntries(changed) });
  }
  const records = await dataset.list('records', { fields: 'key,name,price' });
  expect([...copy.keys()].sort().map((key) => copy.get(key))).toEqual(records);
}

function send(dataset, run: string, records: Omit<Sent, 'run'>[]) {
  const body = records.map(({ at, ...record }) => ({ ...record, fetched_at: new Date(at).toISOString() }));
  return dataset.post(body, { run });
}

/** Plays the steps against the service and the model, and compares them after each step that `check`s. */
async function play(steps) {
  const dataset = await api.define(DEFINITION);
  let sent: Sent[] = [];
  const claims: Claims = new Map();
  for (const { verb, run, records, force, check } of steps) {
    if (verb === 'post') {
      await send(dataset, run, records);
      sent.push(...records.map((record) => ({ ...record, run })));
    } else if (!sent.some((record) => record.run === run)) {
      continue;
    } else if (verb === 'undo') {
      await dataset.act(run, 'undo');
      sent = sent.filter((record) => record.run !== run);
      claims.delete(run);
    } else {
      await dataset.act(run, 'finish', {}, { complete: true, force });
      claims.set(run, force ? 'forced' : (claims.get(run) ?? 'complete'));
    }
    if (check) expect(await storedState(dataset)).toEqual(expectedState(sent, claims));
  }
  expect(await storedState(dataset)).toEqual(expectedState(sent, claims));
  await expectFeedToGiveRecords(dataset);
}

function assertForAll(arbitrary, runs: number, check) {
  return fc.assert(fc.asyncProperty(arbitrary, check), { seed: SEED, numRuns: runs * SCALE, endOnFailure: true });
}

const rarely = (times: number) => fc.nat(times - 1).map((n) => n === times - 1);

/** Few values, so that instants tie and prices come back. The gaps range from an hour to months. */
const sighting = fc.record({
  key: fc.constantFrom('a', 'b', 'c', 'd'),
  at: fc.constantFrom(0, 1, 24, 25, 48, 72, 96, 500, 524, 3000).map((hours) => START + hours * HOUR),
  price: fc.constantFrom(10, 10, 10, 12),
  name: fc.constantFrom('x', 'x', 'x', 'x', 'y'),
});

const batchOf = (record) =>
  fc.uniqueArray(record, { minLength: 1, maxLength: 5, selector: ({ key, at }) => `${key} ${at}` });

function stepsOf(run, records, maxLength: number) {
  const check = rarely(4);
  const step = fc.oneof(
    { weight: 7, arbitrary: fc.record({ verb: fc.constant('post'), run, records, check }) },
    { weight: 3, arbitrary: fc.record({ verb: fc.constant('finish'), run, force: rarely(5), check }) },
    { weight: 1, arbitrary: fc.record({ verb: fc.constant('undo'), run, check }) },
  );
  return fc.array(step, { minLength: maxLength / 2, maxLength });
}

test('sightings give one history however they are shuffled, repeated, batched and raced', async () => {
  const sightings = fc.uniqueArray(sighting, {
    minLength: 10,
    maxLength: 35,
    selector: ({ key, at }) => `${key} ${at}`,
  });
  const deliveries = sightings.chain((all) =>
    fc.tuple(
      fc.constant(all),
      fc.shuffledSubarray([...all, ...all], { minLength: all.length * 2 }),
      fc.integer({ min: 1, max: 20 }),
    ),
  );
  await assertForAll(deliveries, 15, async ([all, shuffled, size]) => {
    const dataset = await api.define(DEFINITION);
    const batches = Array.from({ length: Math.ceil(shuffled.length / size) }, (_, i) =>
      shuffled.slice(i * size, (i + 1) * size),
    );
    const replies = await Promise.all(batches.map((batch) => send(dataset, 'r', batch)));
    const sent = all.map((record) => ({ ...record, run: 'r' }));
    expect(await storedState(dataset)).toEqual(expectedState(sent, new Map()));
    expect(replies.reduce((sum, { inserted }) => sum + inserted, 0)).toBe(new Set(all.map(({ key }) => key)).size);
    await expectFeedToGiveRecords(dataset);
  });
});

test('complete runs, ties, rejects and undo give what the model gives, in any order', async () => {
  const record = fc.tuple(sighting, rarely(10)).map(([seen, isBad]) => (isBad ? { ...seen, price: null } : seen));
  await assertForAll(stepsOf(fc.constantFrom('r1', 'r2', 'r3', 'r4', 'r5', 'r6'), batchOf(record), 30), 30, play);
});

test('low_count is judged again as older crawls arrive or are undone', async () => {
  const crawl = fc.record({
    day: fc.nat(5),
    first: fc.nat(25),
    count: fc.integer({ min: 3, max: 30 }),
    price: fc.constantFrom(10, 12),
  });
  const steps = stepsOf(fc.nat(5), crawl, 20).map((all) =>
    all.map(({ run, records: part, ...step }) => ({
      ...step,
      run: `r${run}`,
      records: Array.from({ length: part?.count ?? 0 }, (_, i) => ({
        key: `k${String(part.first + i).padStart(2, '0')}`,
        at: START + (run * 24 + part.day) * HOUR,
        price: part.price,
        name: 'x',
      })),
    })),
  );
  await assertForAll(steps, 15, play);
});
