import { expect, test } from 'vitest';
import { runTrial } from '../faults/harness/trial.ts';

// Only root can mount the small disk.
test.runIf(process.getuid?.() === 0)(
  'a full disk gives 503, costs no acknowledged batch, and needs no restart of the service',
  async () => {
    expect((await runTrial(['fill the disk', 'fill the disk'], 200)).differences).toEqual([]);
  },
  300_000,
);
