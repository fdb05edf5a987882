// Crawls a shop with Crawlee, and sends its products and their pages to scrapesink.

import { CheerioCrawler } from '@crawlee/cheerio';
import { createSink } from 'scrapesink/client';

const start = process.argv[2] ?? 'http://127.0.0.1:8000/';
const sink = createSink({ dataset: 'products', source: new URL(start).host });

const crawler = new CheerioCrawler({
  async requestHandler({ request, $, body, enqueueLinks }) {
    if (request.label !== 'product') {
      await enqueueLinks({ selector: 'a.product', label: 'product' });
      await enqueueLinks({ selector: 'a[rel=next]' });
      return;
    }
    await sink.add({
      sku: $('main').attr('data-sku'),
      name: $('h1').text(),
      price: $('.price').text(),
      availability: $('.stock').text(),
      url: request.loadedUrl,
      _page: await sink.addPage({ url: request.loadedUrl, body, type: 'product' }),
    });
  },
});

const { requestsFailed } = await crawler.run([start]);
// The product on a page that failed would count as gone, so such a crawl is not complete.
const summary = await sink.close({ complete: requestsFailed === 0 });
console.log(summary);
if (summary.spooled > 0) process.exitCode = 1;
