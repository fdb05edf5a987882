import { expect, test } from 'vitest';
import { compareMarkup } from '../../src/pages/compare.ts';
import { range } from './support.ts';

function lines(before: string, after: string) {
  return compareMarkup(Buffer.from(before), Buffer.from(after)).changes.map(({ message }) => message);
}

const TEA = { id: 101, slug: 'green-tea', shelf: 'tea', stock: 'in-stock', stars: 'Three', tags: 2 };
const MUG = { id: 2077, slug: 'green-tea-mug', shelf: 'tea-ware', stock: 'out-of-stock', stars: 'Five', tags: 40 };

function shop(
  { id, slug, shelf, stock, stars, tags }: typeof TEA,
  price: string,
  related = '<b class="from">€1.00</b>',
) {
  return `<!doctype html><body class="single postid-${id} product-${slug}"><script>let a = '<p class="x${id}">'</script>
    <div id="product-${id}" class="product cat-${shelf} ${stock}" data-id="${id}" data-name="${slug}" data-v-${id}a>
      <h1 id="${slug}" class="title">${slug}</h1><p class="stars ${stars}"></p><p class="stock ${stock}">${stock}</p>
      <ul>${range(tags, id)
        .map((n) => `<li id="tag-${n}" class="tag tag-${slug}${n}">Tag`)
        .join('')}</ul>
      ${id === MUG.id ? '<p class="sale-badge">Save €2.00</p>' : ''}${price}
      <select id="size-${id}"><option data-value="${id}">€${id}.00</select>
    </div><aside><div>${related}</div></aside>`;
}

test.each([
  ['alone', '<p class="price">€4.50</p>', '<p class="price-now">€9.00</p>'],
  ['beside another class', '<p class="big price">4</p>', '<p class="big price-now">9</p>'],
  ['around other tags', '<p class=price><b><i>€</i>4</b></p>', '<p class=price-now><b><i>€</i>9</b></p>'],
  ['in a new wrapper', '<p class="price">€4.50</p>', '<div class="buy"><span class="price-now">€9.00</span></div>'],
  ['with no text', '<p class="price"></p>', '<p class="price-now"></p>'],
  [
    'beside a new old price',
    '<p class="price">€4.50</p>',
    '<p><s class="price-was">€11.00</s></p><p class="price-now">€9.00</p>',
  ],
])('a rename comes first, %s, for one product or two', (_, before, after) => {
  const first = 'class "price" became "price-now"';
  expect(lines(shop(TEA, before), shop(TEA, after))[0]).toBe(first);
  expect(lines(shop(TEA, before), shop(MUG, after))[0]).toBe(first);
  expect(lines(shop(MUG, before), shop(TEA, after))[0]).toBe(first);
  if (after.includes('buy')) return;
  const related = '<span class="price">€1.00</span>';
  expect(lines(shop(TEA, before, related), shop(MUG, after, related))[0]).toBe(first);
});

test.each([
  ['<p class="price">€4.50</p>', '<p class="css-k3xq">€9.00</p>', 'class "price" became "css-k3xq"'],
  ['<p id="cost">€4.50</p>', '<p id="costNow">€9.00</p>', 'id "cost" became "costNow"'],
  ['<p data-price="4">€4.50</p>', '<p data-amount="9">€9.00</p>', 'attribute "data-price" became "data-amount"'],
  [
    '<p data-testid="price">€4.50</p>',
    '<p data-testid="price-now">€9.00</p>',
    'attribute "data-testid=price" became "data-testid=price-now"',
  ],
])('%s to %s comes first between two products', (before, after, first) => {
  expect(lines(shop(TEA, before), shop(MUG, after))[0]).toBe(first);
});

test.each([
  ['<p class="a b" data-sku="1">x</p>', '<P CLASS=" b\na" DATA-SKU="2">y</P><!-- <p class="c"> -->', []],
  ['<p class="a" data-x>', '<div id="b">', ['class "a" vanished', 'attribute "data-x" vanished', 'id "b" appeared']],
  ['<p id="item-1">', '<p id="item-2">', ['id "item-1" vanished', 'id "item-2" appeared']],
  ['', '<p class="__proto__ a&amp;b">', ['class "__proto__" appeared', 'class "a&b" appeared']],
])('%j against %j gives %j', (before, after, expected) => {
  expect(lines(before, after)).toEqual(expected);
});

test('a change says where it is, and what the element holds', () => {
  const [before, after] = ['a', 'a-b'].map((name) =>
    Buffer.from(`<main><ul><li>1<li class="${name}">\n &euro;<b>5</b></ul>`),
  );
  expect(compareMarkup(before, after).changes).toMatchObject([
    { change: 'renamed', kind: 'class', before: 'a', after: 'a-b', count: 1, path: 'main > ul > li', text: '€5' },
  ]);
});

test('a page of unclosed tags and endless names is compared, and the list is cut', () => {
  const hostile = (mark: string) =>
    Buffer.from(
      range(30_000)
        .map((n) => `<div class="${mark}${n.toString(36)}"></x>`)
        .join(''),
    );
  const { changes, more } = compareMarkup(hostile('a-'), hostile('a-b-'));
  expect(changes.length).toBeLessThanOrEqual(600);
  expect(more).toBeGreaterThan(30_000);
});
