import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compileDefinition } from '../../src/clean/compile.ts';
import { inferDefinition } from '../../src/infer/infer.ts';
import { JsonText } from '../../src/model/basics/json.ts';
import { BrokenEntry } from '../../src/model/records.ts';

const rows = (count: number, make: (i: number) => object) => Array.from({ length: count }, (_, i) => make(i));
const withSku = (records: object[]) => records.map((record, i) => ({ sku: `S${i}`, ...record }));

/** What is proposed for one column beside a good key. It must accept every record. */
function column(name: string, values: unknown[], locale?: string) {
  const result = inferDefinition([withSku(values.map((value) => ({ [name]: value })))], { locale });
  expect(result.sample.accepted).toBe(values.length);
  const { from, label, ...field } = Object.values(result.definition.fields ?? {})[1] ?? {};
  return { field, locale: result.definition.locale, warnings: result.warnings.join('\n') };
}

describe('types', () => {
  it.each<[string, unknown[], string | object]>([
    ['price', [3, 4.5], 'money'],
    ['Kaltmiete', ['850,50 €', '1.200 €'], 'money'],
    ['Цена', ['1 290,00 ₽'], 'money'],
    ['offer', ['£4.50', '£12'], 'money'],
    ['price', ['$5', 'Call us', '$7', 'N/A'], 'money'],
    ['price_cents', [1299], { type: 'money', scale: '0.01' }],
    ['price_currency', ['EUR', 'usd'], 'currency'],
    ['price_tier', [1, 2], 'integer'],
    ['views', ['10', '7'], 'integer'],
    ['rating', [4, 5], 'decimal'],
    ['ratio', ['0.5', new JsonText('0.1')], 'decimal'],
    ['shop', ['007', '120'], 'text'],
    ['seller_id', [17, 18], 'text'],
    ['zip', [10115, 80331], 'text'],
    ['tweet', [new JsonText('1669700100971536389')], 'text'],
    ['remote', ['Yes', 'No'], 'boolean'],
    ['country', ['NO', 'NO'], 'text'],
    ['in_stock', ['1', '0'], 'boolean'],
    ['bathrooms', ['1', '0'], 'integer'],
    ['availability', ['https://schema.org/InStock'], 'boolean'],
    ['link', ['https://shop.example/a'], 'url'],
    ['released', ['2026-03-04', 'March 5, 2026'], 'date'],
    ['published', ['2026-03-04T10:00:00Z'], 'timestamp'],
    ['created_at', [1772618400], 'timestamp'],
    ['closes', ['25/04/2026 9:30 PM'], { type: 'timestamp', formats: ['d/M/yyyy h:mm a'] }],
    ['closes', ['03/04/2026', '25/04/2026'], { type: 'date', formats: ['d/M/yyyy'] }],
    ['closes', ['03/04/2026 9:30', '04/25/2026 17:00'], { type: 'timestamp', formats: ['M/d/yyyy H:mm'] }],
    ['weight', ['500 g', '250 g'], { type: 'quantity', unit: 'g' }],
    ['pack', ['500 g', '2 l'], 'text'],
    ['about', ['<p>Fine</p>'], { type: 'text', strip_html: true }],
    ['tags', [['a'], ['a', 'b']], { type: 'list', of: 'text' }],
    ['photos', [['https://shop.example/a.jpg']], { type: 'list', of: 'url' }],
    ['reviews', [[{ stars: 1 }, { stars: 2 }]], 'json'],
  ])('%s of %j is %j', (name, values, type) => {
    expect(column(name, values).field).toEqual(typeof type === 'string' ? { type } : type);
  });

  it.each([
    ['price', ['1.299', '2.499'], /locale/],
    ['salary', ['$50,000 - $70,000', '$60,000 - $80,000'], /range/],
    ['closes', ['03/04/2026', '05/04/2026'], /day and month/],
  ])('leaves %s of %j as text rather than guess, and says why', (name, values, why) => {
    expect(column(name, values)).toMatchObject({ field: { type: 'text' }, warnings: expect.stringMatching(why) });
  });

  it('lets a given locale settle numbers and dates', () => {
    expect(column('price', ['1.299'], 'de-DE').field).toEqual({ type: 'money' });
    expect(column('closes', ['03/04/2026'], 'en-GB').field).toEqual({ type: 'date' });
  });

  it('keeps money for a rare bad price, and reports the record', () => {
    const records = withSku(rows(30, (i) => ({ price: i === 7 ? '5 € - 9 €' : `${i} €` })));
    const { definition, sample, warnings } = inferDefinition([[...records, new BrokenEntry('{', 'line 31 is cut')]]);
    expect(definition.fields).toMatchObject({ price: { type: 'money' }, currency: { type: 'currency' } });
    expect(sample).toEqual({ records: 31, accepted: 29 });
    expect(warnings.join()).toMatch(/1 record would be quarantined as ambiguous in price/);
  });

  it('adds no currency field to prices in two currencies', () => {
    const { definition, sample } = inferDefinition([withSku([{ price_uk: '£5', price_de: '6 €' }])]);
    expect([definition.track, sample.accepted]).toEqual([['price_uk', 'price_de'], 1]);
  });
});

describe('the locale', () => {
  it.each([
    [['12,50 €', '1.299 €'], 'de-DE'],
    [['1 299,00 €'], 'fr-FR'],
    [['£45.17'], 'en-GB'],
    [['$1,299.00'], 'en-US'],
    [['1,29,999'], 'en-IN'],
    [[12.5], undefined],
    [['12,50', '12.50'], undefined],
  ])('of the prices %j is %s', (prices, locale) => {
    expect(column('price', prices).locale).toBe(locale);
  });

  it('is not proven for prices by a plain decimal in another column', () => {
    const { definition } = inferDefinition([withSku([{ price: '1.299 €', rating: '4.5' }])]);
    expect(definition).not.toHaveProperty('locale');
  });

  it('is kept from a column that it would misread', () => {
    const records = withSku(['52.5201', '52.520'].map((lat) => ({ price: '1,50 €', lat })));
    expect(inferDefinition([records]).definition).toMatchObject({ locale: 'de-DE', fields: { lat: { type: 'text' } } });
  });

  it('never decides day and month when only the numbers proved it', () => {
    const records = withSku([{ price: '$1.50', closes: '03/04/2026 9:30 AM' }]);
    expect(inferDefinition([records]).definition.fields?.closes).toEqual({ type: 'text' });
    expect(inferDefinition([withSku([{ price: '$1.50', scraped_at: '03/04/2026' }])]).sample.accepted).toBe(0);
  });
});

describe('names', () => {
  it('reads every input into a valid field of its own', () => {
    const record = JSON.parse(
      '{"Artikel-Nr.":"a","Größe":"b","Цвет":"c","备注":"d","Название":"e","2nd line":"f","_id":"g","id":"h",' +
        '"constructor":"i","__proto__":"j","seller":{"shopName":"k"},"seller_shop_name":"l"}',
    );
    const { definition } = inferDefinition([[record]]);
    expect(Object.keys(definition.fields ?? {}).join(' ')).toBe(
      'artikel_nr grosse tsvet bei_zhu nazvanie field_2nd_line id_2 id constructor proto seller_shop_name_2 seller_shop_name',
    );
    const cleaned = compileDefinition(definition).clean(record, { source: 's', fetchedAt: 0, now: 0 });
    expect(cleaned).toMatchObject({ content: { values: [...'abcdefghijkl'], extra: null } });
  });

  it("opens a loader's lists and a single offer", () => {
    const { definition } = inferDefinition([[{ sku: ['A'], title: ['\n', 'Tea'], offers: [{ price: 5 }] }]]);
    expect(definition.fields).toEqual({
      sku: { type: 'text' },
      title: { type: 'text' },
      offers_price: { type: 'money', from: ['offers.price'] },
    });
  });

  it.each([
    ['scrapedAt', undefined],
    ['Crawl Date', ['Crawl Date']],
    ['timestamp', ['timestamp']],
  ])('takes %s for the time of scraping, not a field', (name, paths) => {
    const { definition } = inferDefinition([withSku(rows(5, (i) => ({ [name]: `2020-03-04T10:00:0${i}Z` })))]);
    expect([Object.keys(definition.fields ?? {}), definition.fetched_at]).toEqual([['sku'], paths]);
  });

  it('keeps a timestamp that spans weeks as a field', () => {
    expect(column('timestamp', ['2020-03-04T10:00:00Z', '2020-04-04T10:00:00Z']).field).toEqual({ type: 'timestamp' });
  });
});

describe('the key', () => {
  const url = (i: number) => `https://shop.example/p/${i}`;

  it.each<[string, (i: number) => object, string[]]>([
    ['an id before a URL', (i) => ({ title: `T ${i}`, url: url(i), id: `00${i}` }), ['id']],
    ['a URL before a title', (i) => ({ title: `T ${i}`, image: `${url(i)}.jpg`, link: url(i) }), ['link']],
    ['a URL before an id that counts the rows', (i) => ({ id: i + 1, url: url(i) }), ['url']],
    ['a title before a price or a row number', (i) => ({ n: i, rank: i + 1, price: i, title: `T ${i}` }), ['title']],
    ['a URL before a shared id', (i) => ({ seller_id: `X${i % 4}`, url: url(i) }), ['url']],
    ['a URL before an id that is often missing', (i) => ({ ean: i % 3 ? `40${i}` : '', url: url(i) }), ['url']],
    ['an id with a variant', (i) => ({ id: `P${Math.floor(i / 3)}`, size: ['S', 'M', null][i % 3] }), ['id', 'size']],
    ['an id that is met twice', (i) => ({ row: i, id: `P${i % 15}`, title: `T ${i % 15}` }), ['id']],
    [
      'an id seen on several days',
      (i) => ({ id: `P${i % 10}`, price: i, scraped_at: `2020-03-1${Math.floor(i / 10)}` }),
      ['id'],
    ],
  ])('is %s', (_, make, key) => {
    const { definition, keys, sample } = inferDefinition([rows(30, make)]);
    expect([definition.key, keys[0]?.key, sample.accepted]).toEqual([key, key, 30]);
  });

  it('is judged by canonical URLs', () => {
    const { keys } = inferDefinition([rows(10, (i) => ({ sku: `S${i}`, url: `${url(i % 5)}?utm_source=${i}` }))]);
    expect(keys.find(({ key }) => key.join() === 'url')).toMatchObject({ uniqueness: 0.5, survival: null });
  });

  it('is what survives from one crawl to the next', () => {
    const crawl = (run: number) => rows(20, (i) => ({ id: `${run}-${i}`, url: url(i + 2 * run) }));
    expect(inferDefinition([crawl(0), crawl(1)]).keys).toMatchObject([
      { key: ['url'], survival: 0.9, reason: expect.stringMatching(/URL.*90% found again/) },
      { key: ['id'], survival: 0 },
    ]);
  });

  it('is not an id that the second crawl shows to be a row number', () => {
    const crawl = (run: number) => rows(20, (i) => ({ id: i + 1, title: `T ${i + run}` }));
    expect(inferDefinition([crawl(0), crawl(1)]).definition.key).toEqual(['title']);
  });

  it('comes with a warning if it is a title', () => {
    expect(inferDefinition([rows(3, (i) => ({ title: `T ${i}` }))]).warnings).toEqual([
      expect.stringMatching(/a title/),
      expect.stringMatching(/nothing is tracked/),
    ]);
  });

  it('can be given, by the name of the input or of the field', () => {
    const crawls = [withSku(rows(3, (i) => ({ 'Job Title': `T ${i}`, Цвет: 'red' })))];
    expect(inferDefinition(crawls, { key: ['Job Title', 'tsvet'] }).definition.key).toEqual(['job_title', 'tsvet']);
  });

  it('leaves a row number out of the content', () => {
    expect(inferDefinition([withSku(rows(5, (i) => ({ '#': i + 1 })))]).definition.ignore).toEqual(['#']);
  });
});

describe('the sample', () => {
  it.each<[string, unknown[], object, RegExp]>([
    ['no record', [7], {}, /no record/],
    ['nothing like a key', rows(9, (i) => ({ row: i, price: i, colour: 'red' })), {}, /Name one as key: price, colour/],
    ['no such key', [{ sku: 'A' }], { key: ['ean'] }, /"ean".*sku/],
    ['an unknown locale', [{ sku: 'A' }], { locale: 'x_1' }, /not a known locale/],
  ])('is refused with %s', (_, entries, options, message) => {
    expect(() => inferDefinition([entries], options)).toThrow(message);
  });

  it('is cut short when it is long, with a warning', () => {
    const { sample, warnings } = inferDefinition([withSku(rows(5001, () => ({})))]);
    expect([sample.records, warnings]).toEqual([5000, expect.arrayContaining([expect.stringMatching(/5000 of 5001/)])]);
  });

  it('may hold a record of 100,000 levels', () => {
    const deep = JSON.parse('['.repeat(100_000) + ']'.repeat(100_000));
    expect(inferDefinition([[{ sku: 'A' }, { sku: 'B', deep }]]).sample).toEqual({ records: 2, accepted: 1 });
  });

  it('is accepted by its own definition, whatever else its records hold', () => {
    const name = fc.oneof(
      fc.constantFrom('price', 'url', 'a.b', 'A b', 'currency', 'date', ''),
      fc.string({ maxLength: 4 }),
    );
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom('1.299', '5 €', '€', 'EUR', '03/04/2026', 'N/A'),
    );
    const property = fc.property(fc.array(fc.dictionary(name, value), { minLength: 1, maxLength: 4 }), (records) => {
      const { sample } = inferDefinition([withSku(records)], { key: ['sku'] });
      expect(sample.accepted).toBe(records.length);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

it('warns that a date in the key splits a history, and gives a remedy that works', () => {
  const history = (name: string) =>
    rows(6, (i) => ({ sku: `S${i % 3}`, price: i, [name]: `2024-01-0${i < 3 ? 1 : 2}` }));
  expect(inferDefinition([history('date')]).warnings.join()).toContain('rename that column to fetched_at');
  expect(inferDefinition([history('fetched_at')])).toMatchObject({ definition: { key: ['sku'] }, warnings: [] });
});

it.each(['05/04/2026 9:30 PM', '03/03/2026', '25/04/26'])(
  'does not let the prices order a field of dates like %s',
  (closes) => {
    const sample = [withSku([{ price: '$3.50', closes }])];
    const { definition, warnings } = inferDefinition(sample);
    expect(definition.fields?.closes).toEqual({ type: 'text' });
    expect(warnings.join()).toContain('order of day and month');
    expect(inferDefinition(sample, { locale: 'en-GB' }).definition.fields?.closes?.type).not.toBe('text');
  },
);

describe('schema.org variants', () => {
  const variant = (sku: string) => ({ sku, offers: { price: '19.99', priceCurrency: 'EUR' } });
  const groups = rows(4, (i) => ({
    ...{ '@type': 'ProductGroup', productGroupID: `G${i}`, name: `Cap ${i}` },
    hasVariant: [variant(`${i}-S`), variant(`${i}-M`)],
  }));

  it('get the preset, which stores each with its price', () => {
    const { definition, keys, sample } = inferDefinition([groups, groups.slice(2)]);
    const { resolved } = compileDefinition({ extends: 'product' });
    expect(compileDefinition(definition).resolved).toEqual(resolved);
    expect(keys).toMatchObject([{ key: ['sku'], fill: 1, uniqueness: 1, survival: 0.5 }]);
    expect(sample).toEqual({ records: 12, accepted: 12 });
  });

  it.each([
    ['another key is given', groups, ['productGroupID']],
    ['it would reject them', groups.map((group, i) => ({ ...group, hasVariant: [{ sku: `${i}` }] })), undefined],
  ])('do not get it if %s', (_, records, key) => {
    expect(inferDefinition([records], { key }).definition.extends).toBeUndefined();
  });
});
