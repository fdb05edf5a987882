/** Sends the requests of spool files as they are, with their keys, so that one whose reply was lost counts once. */

import { hasStatus } from '../../client/client.ts';
import type { Batch } from '../../client/deliver.ts';
import { readSpoolLine } from '../../client/spool.ts';
import { lineReader } from '../../decode/lines.ts';
import { openInput } from '../files/input.ts';
import { textOf } from '../files/text.ts';
import { finishRuns, type Sending, sendBatch } from './send.ts';

/** Returns whether every line was delivered. A line that cannot be costs only itself. */
export async function pushSpools(sending: Sending, files: string[], complete: boolean): Promise<boolean> {
  const { report, bar } = sending;
  for (const file of files) {
    let number = 0;
    for await (const line of linesIn((await openInput(file)).path)) {
      number++;
      const problem = line.trim() === '' ? null : await sendLine(sending, readSpoolLine(line));
      if (problem !== null) report.warnings.push(`Line ${number} of ${file} was not sent. ${problem}`);
      bar.show(file, report.received);
    }
  }
  const isWhole = report.warnings.length === 0;
  await finishRuns(sending, complete && isWhole, []);
  return isWhole;
}

async function* linesIn(path: string): AsyncGenerator<string> {
  const lines: string[] = [];
  const reader = lineReader((text) => lines.push(text));
  for await (const piece of textOf(path)) {
    reader.write(piece);
    yield* lines.splice(0);
  }
  reader.end();
  yield* lines;
}

async function sendLine(sending: Sending, batch: Batch | null): Promise<string | null> {
  const { dataset, dry_run } = sending.report;
  if (batch === null) return 'It is not a whole spooled request; its writer may have been killed.';
  if (batch.dataset !== dataset) return `It is for the dataset ${batch.dataset}. Push the file to that one.`;
  if (dry_run && batch.kind === 'pages') return null;
  try {
    await sendBatch(sending, dry_run ? { ...batch, query: { ...batch.query, dry_run } } : batch);
    return null;
  } catch (error) {
    if (hasStatus(error, 400, 413, 415, 422)) return (error as Error).message;
    throw error;
  }
}
