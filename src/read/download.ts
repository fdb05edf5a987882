/** A whole listing as a file, from one snapshot and in bounded memory. */

import type { Database, Db } from '../db/connection.ts';
import { type Listing, type Row, wholeQuery } from '../db/read/listing.ts';
import { inSnapshot, liftTimeLimits, streamRows } from '../db/read/snapshot.ts';
import { survey } from '../db/read/survey.ts';
import { Refusal } from '../model/errors.ts';
import type { Format } from './formats/format.ts';

export interface Receiver {
  /** Aborts when nobody waits for the file any more. */
  signal: AbortSignal;
  /** Called once the query has begun to answer, so that an earlier failure can still be an error reply. */
  send(file: AsyncIterable<Uint8Array>): Promise<void>;
}

/** Holds one connection of the downloads' pool until `send` ends. */
export function download(
  database: Database,
  listing: Listing,
  format: Format,
  { signal, send }: Receiver,
): Promise<void> {
  return inSnapshot(database.downloads, async (db) => {
    await liftTimeLimits(db);
    await checkLimits(db, listing, format, signal);
    const batches = streamRows(db, wholeQuery(listing), signal);
    try {
      const first = await batches.next();
      async function* all(): AsyncGenerator<Row[]> {
        if (!first.done) yield first.value;
        yield* batches;
      }
      await send(format.encode(listing.outputs, all()));
    } finally {
      await batches.return(undefined);
    }
  });
}

async function checkLimits(
  db: Db,
  listing: Listing,
  { extension, limits }: Format,
  signal: AbortSignal,
): Promise<void> {
  if (!limits) return;
  const { rows, misfit } = await survey(db, listing, limits.misfit, signal);
  if (limits.rows !== undefined && rows > limits.rows) {
    const [found, most] = [rows, limits.rows].map((count) => count.toLocaleString('en'));
    const remedy = 'Narrow the download, for example by `source`, or take .csv, .jsonl or .parquet.';
    throw new Refusal('invalid', `There are ${found} rows, and .${extension} holds ${most}. ${remedy}`);
  }
  if (misfit !== null) {
    const remedy = 'Leave the field out with `fields`, or take .csv or .jsonl, which hold any value.';
    throw new Refusal('invalid', `\`${misfit}\` has ${limits.values}, which .${extension} cannot hold. ${remedy}`);
  }
}
