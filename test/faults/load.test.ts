import { expect, test } from 'vitest';
import { useService } from '../support/service.ts';
import { audit, type Sent } from './harness/audit.ts';
import { FAULTS, type Fault, runTrial } from './harness/trial.ts';
import { type Batch, workload } from './harness/workload.ts';

const api = await useService();

test('under kills, crashes, cuts and lost replies, every batch counts once or, if abandoned, whole or not at all', async () => {
  const trial = await runTrial((Object.keys(FAULTS) as Fault[]).filter((fault) => fault !== 'fill the disk'));
  expect(trial.differences).toEqual([]);
  expect(trial.jobsStarted).toBeGreaterThan(0);
  expect(trial.told).toBeGreaterThan(2);
  expect(trial.refused).toBeGreaterThan(0);
  expect(trial.replayed).toBeGreaterThanOrEqual(2);
}, 300_000);

test.each([
  ['lost', 0, ['record', 'versions', 'quarantine', 'run', 'feed']],
  ['stored once', 1, []],
  ['doubled', 2, ['quarantine', 'run']],
])('the audit tells a batch that was %s', async (_, times, found) => {
  const dataset = await api.define();
  const batch: Batch = workload().next().value;
  const sent: Sent = { batch, reply: { inserted: batch.valid.length, quarantined: batch.rejects.length } };
  for (let i = 0; i < times; i++) {
    await dataset.post([...batch.valid, ...batch.rejects], {
      source: batch.source,
      run: batch.run,
      fetched_at: batch.at,
    });
  }
  const { differences } = await audit(dataset, [sent], await dataset.list('changes'));
  expect([...new Set(differences.map((difference) => difference.split(' ')[0]))]).toEqual(found);
});
