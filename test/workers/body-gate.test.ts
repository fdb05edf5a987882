import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createBodyGate } from '../../src/workers/body-gate.ts';

const MIB = 2 ** 20;

test('large bodies start in order as room is freed, also by a failure, and small ones never wait', async () => {
  const gate = createBodyGate();
  const started = new Map<string, { end(): void; fail(error: Error): void }>();
  const enter = (name: string, bytes: number) =>
    gate(bytes, () => new Promise<void>((end, fail) => started.set(name, { end, fail }))).catch(String);
  const failed = enter('first', 20 * MIB);
  for (const [name, mib] of Object.entries({ second: 12, largest: 32, last: 1, small: 0.2 }))
    void enter(name, mib * MIB);
  async function names() {
    await turn();
    return [...started.keys()].join(' ');
  }

  expect(await names()).toBe('small first second');
  started.get('first')?.fail(new Error('refused'));
  expect(await failed).toBe('Error: refused');
  expect(await names()).toBe('small first second');
  started.get('second')?.end();
  expect(await names()).toBe('small first second largest');
  started.get('largest')?.end();
  expect(await names()).toBe('small first second largest last');
});
