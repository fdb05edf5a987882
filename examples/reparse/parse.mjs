// The corrected parser. Put your own here: it turns a page into a record, or into null if the page has none.

import { DomUtils, parseDocument } from 'htmlparser2';

export function parse(html) {
  const { children } = parseDocument(html);
  function text(className) {
    const element = DomUtils.findOne(({ attribs }) => attribs.class?.split(/\s+/).includes(className), children);
    return element && DomUtils.textContent(element);
  }
  const sku = text('sku');
  // The crawl read `price`, which the shop had begun to use for the crossed-out price.
  return sku ? { sku, name: text('name'), price: text('price-now') ?? text('price') } : null;
}
