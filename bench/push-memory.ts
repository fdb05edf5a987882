/**
 * The peak memory of `scrapesink push` on a large file, against a mock service that stores nothing.
 * Run it as `npm run bench push-memory [megabytes] [csv|jsonl|json] [path of main.js]`.
 */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { gunzipSync } from 'node:zlib';
import { zeroOutcomes } from '../src/client/replies.ts';

const [megabytes = '1024', format = 'csv', main = 'dist/main.js'] = process.argv.slice(2);
const REPORT_PEAK = 'process.on("exit",()=>console.log("Peak memory:",process.resourceUsage().maxRSS>>10,"MiB"))';

function product(n: number): Record<string, string> {
  return {
    sku: `SKU-${n}`,
    name: `Brass hinge for cabinet doors, model ${n}`,
    price: `${10 + (n % 90)}.25 €`,
    in_stock: 'In stock',
    url: `https://hardware.example/hinges/brass-hinge-for-cabinet-doors-${n}`,
    brand: `Maker ${n % 7}`,
    category: 'Hinges and brackets',
  };
}

function lineOf(n: number): string {
  if (format === 'csv') return `"${Object.values(product(n)).join('","')}"\n`;
  return `${format === 'json' && n > 0 ? ',' : ''}${JSON.stringify(product(n))}\n`;
}

function* content(): Generator<string> {
  if (format === 'csv') yield `${Object.keys(product(0))}\n`;
  if (format === 'json') yield '{"products":[';
  for (let n = 0, bytes = 0; bytes < Number(megabytes) * 2 ** 20; n += 1000) {
    const text = Array.from({ length: 1000 }, (_, i) => lineOf(n + i)).join('');
    bytes += Buffer.byteLength(text);
    yield text;
  }
  if (format === 'json') yield ']}';
}

const server = createServer(async (request, response) => {
  const body = await buffer(request);
  const isBatch = request.headers['content-encoding'] === 'gzip';
  const received = isBatch ? String(gunzipSync(body)).split('\n').length - 1 : 0;
  const query = new URLSearchParams(request.url?.split('?')[1]);
  // One object answers every call: for the definition, the runs, a batch and the finish.
  const lists = { items: [], next: null, errors: [], warnings: [], drift: [], rejections: [] };
  const run = { source: query.get('source'), run: 'bench', status: 'finished', ...zeroOutcomes(), received };
  response.end(JSON.stringify({ definition: { extends: 'product' }, ...lists, ...run, inserted: received }));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const folder = mkdtempSync(join(tmpdir(), 'scrapesink-bench-'));
try {
  const file = join(folder, `2026-03-04.${format}`);
  await pipeline(content(), createWriteStream(file));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const args = ['--import', `data:text/javascript,${REPORT_PEAK}`, main, 'push', 'products', file, '--run', 'bench'];
  const start = performance.now();
  await once(spawn(process.execPath, [...args, '--url', url], { stdio: 'inherit' }), 'exit');
  console.log(`${megabytes} MiB of ${format} took ${Math.round((performance.now() - start) / 1000)} s.`);
} finally {
  rmSync(folder, { recursive: true });
  server.close();
}
