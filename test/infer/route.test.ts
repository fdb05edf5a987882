import { expect, it } from 'vitest';
import { useService } from '../support/service.ts';

const api = await useService();
const CSV = { 'content-type': 'text/csv' };
const FILE = 'Preisliste\n\nArtikel-Nr.;Name;Preis\n007;Tee;4,50 €\n008;Kanne;1.299 €\n';

it('proposes a definition that can be stored as it is', async () => {
  const { status, json } = await api.call('POST', '/v1/infer', FILE, CSV);
  expect([status, json.definition.key, json.sample]).toEqual([200, ['artikel_nr'], { records: 2, accepted: 2 }]);
  expect((await api.call('PUT', '/v1/datasets/tea', json.definition)).status).toBe(201);

  const dataset = api.dataset('tea');
  await dataset.post(FILE, {}, CSV);
  expect(await dataset.list('records')).toMatchObject([
    { artikel_nr: '007', preis: '4.5', currency: 'EUR' },
    { artikel_nr: '008', preis: '1299' },
  ]);
});

it('takes a key, a locale and a second crawl', async () => {
  const body = `${FILE}008;Kanne;1.199 €\n009;Sieb;3 €\n`;
  const { json } = await api.call('POST', '/v1/infer?key=Name&locale=de-AT&split=2', body, CSV);
  expect(json.definition).toMatchObject({ key: ['name'], locale: 'de-AT' });
  expect(json.keys[0].survival).toBe(0.5);
});

it.each(['split=2', 'key=ean', 'locale=x_1'])('refuses %s', async (query) => {
  const { status, json } = await api.call('POST', `/v1/infer?${query}`, FILE, CSV);
  expect([status, json.detail]).toEqual([400, expect.stringContaining(query.split('=')[1] ?? '')]);
});
