// Parses a run's stored pages again, and posts the records at their original times. Nothing is crawled.
// Usage: node reparse.mjs DATASET SOURCE RUN, with SCRAPESINK_URL and SCRAPESINK_TOKEN as needed.

import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { parse } from './parse.mjs';

const BATCH_SIZE = 500;

const [dataset, source, run] = process.argv.slice(2);
if (!run) throw new Error('Usage: node reparse.mjs DATASET SOURCE RUN');
const { SCRAPESINK_URL = 'http://127.0.0.1:8080', SCRAPESINK_TOKEN } = process.env;

async function call(path, query, body) {
  const response = await fetch(`${SCRAPESINK_URL}/v1/datasets/${dataset}/${path}?${new URLSearchParams(query)}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      'content-type': 'application/json',
      ...(SCRAPESINK_TOKEN && { authorization: `Bearer ${SCRAPESINK_TOKEN}` }),
    },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  return response;
}

// A run of its own can be undone by itself, which brings the first reading back.
const target = { source, run: `${run}-reparsed` };
const totals = { inserted: 0, updated: 0, unchanged: 0, duplicate: 0, late: 0, quarantined: 0, held: 0 };
const records = [];

async function flush() {
  const reply = await (await call('records', target, records.splice(0))).json();
  for (const outcome of Object.keys(totals)) totals[outcome] += reply[outcome];
}

const download = await call('pages.jsonl', { source, run });
for await (const line of createInterface({ input: Readable.fromWeb(download.body) })) {
  const page = JSON.parse(line);
  const record = parse(Buffer.from(page.body_base64, 'base64').toString());
  // Of two sightings at one instant the later arrival counts, so this one replaces the wrong one in the history.
  if (record) records.push({ ...record, url: page.url, fetched_at: page.fetched_at, _page: page.hash });
  if (records.length === BATCH_SIZE) await flush();
}
if (records.length > 0) await flush();

console.log(JSON.stringify({ run: target.run, ...totals }));
if (totals.held > 0)
  console.error(`The correction looks like drift, and was held. If it is right, release ${target.run}.`);
