/** Posts and reads the raw pages of an invented shop. */

import { createHash } from 'node:crypto';
import type { Api, DatasetApi } from '../support/api.ts';
import { runSql } from '../support/database.ts';
import { product } from '../support/shop.ts';

const MENU = Array.from(
  { length: 60 },
  (_, n) => `<li class="menu-item"><a href="/${sha(`${n}`)}">Shelf ${n}</a></li>`,
);

export function sha(bytes: string | Buffer) {
  return createHash('sha256').update(bytes).digest('hex');
}

/** Large enough to be compressed after a template. */
export function page(n: number, priceClass = 'price') {
  const { sku, name, price } = product(n);
  return `<!doctype html><body class="product postid-${n}"><ul class="menu">${MENU.join('')}</ul>
<main id="product-${n}" data-sku="${sku}"><h1 class="title">${name}</h1><p class="${priceClass}">€${price}</p></main>`;
}

export function line(body: string | Buffer, more: Record<string, unknown> = {}) {
  const url = `https://hardware.example/${sha(body).slice(0, 8)}`;
  return { url, content_type: 'text/html', body_base64: Buffer.from(body).toString('base64'), ...more };
}

export async function postLines(d: DatasetApi, lines: unknown[], query = {}) {
  const body = lines.map((item) => (typeof item === 'string' ? item : JSON.stringify(item))).join('\n');
  return (await d.ok('POST', '/pages.jsonl', query, body, { 'content-type': 'application/x-ndjson' })).json;
}

export async function postPage(d: DatasetApi, body: string | Buffer, query = {}, type = 'text/html') {
  return (await d.ok('POST', '/pages', { url: 'https://hardware.example/', ...query }, body, { 'content-type': type }))
    .json;
}

export async function download(d: DatasetApi, query = {}) {
  const { text } = await d.ok('GET', '/pages.jsonl', query);
  return text
    .split('\n')
    .filter(Boolean)
    .map((item) => JSON.parse(item));
}

export function bodyOf(fetch: { body_base64: string }) {
  return Buffer.from(fetch.body_base64, 'base64').toString();
}

export function range(count: number, from = 0) {
  return Array.from({ length: count }, (_, n) => from + n);
}

export async function idOf(api: Api, d: DatasetApi): Promise<number> {
  return (await runSql(api.databaseUrl, 'select id from scrapesink.datasets where name = $1', [d.name]))[0].id;
}
