// A shop of 60 products on loopback, for crawl.mjs to crawl.

import { createServer } from 'node:http';

const PAGES = 3;
const PER_PAGE = 20;

function listing(page) {
  const ids = Array.from({ length: PER_PAGE }, (_, i) => (page - 1) * PER_PAGE + i + 1);
  const links = ids.map((id) => `<a class="product" href="/tea/${id}">Tea no. ${id}</a>`);
  return links.join('\n') + (page < PAGES ? `<a rel="next" href="/page/${page + 1}">Next</a>` : '');
}

function product(id) {
  return `<main data-sku="TEA-${id}">
    <h1>Tea no. ${id}</h1>
    <span class="price">${4 + (id % 9)},50 €</span>
    <p class="stock">${id % 10 === 0 ? 'Out of stock' : 'In stock'}</p>
  </main>`;
}

const server = createServer((request, response) => {
  const [, kind, number] = request.url.split('/');
  response.setHeader('content-type', 'text/html; charset=utf-8');
  response.end(kind === 'tea' ? product(Number(number)) : listing(Number(number ?? 1)));
});
server.listen(Number(process.argv[2] ?? 8000), '127.0.0.1', () => {
  console.log(`The shop is at http://127.0.0.1:${server.address().port}/`);
});
