/** A definition with a field of every type, each named for its type, and clean records for it. */

export const EVERY_TYPE = {
  key: ['sku'],
  track: ['money', 'currency', 'integer', 'list', 'json', 'timestamp'],
  base_url: 'https://hardware.example/',
  fields: {
    sku: { type: 'text' },
    text: { type: 'text' },
    url: { type: 'url' },
    currency: { type: 'currency' },
    money: { type: 'money' },
    decimal: { type: 'decimal' },
    quantity: { type: 'quantity', unit: 'g' },
    integer: { type: 'integer' },
    boolean: { type: 'boolean' },
    date: { type: 'date' },
    timestamp: { type: 'timestamp' },
    list: { type: 'list', of: 'text' },
    json: { type: 'json' },
  },
};

export function typedRecord(n: number, more: Record<string, unknown> = {}): Record<string, unknown> {
  return {
    sku: `K-${n}`,
    text: `Scharnier "${n}", groß 🔩`,
    url: `/hinges/${n}`,
    currency: 'EUR',
    money: `€${10 + n}.50`,
    decimal: `123.4567890123456789${n}`,
    quantity: `${n + 1} kg`,
    integer: `900719925474099${n}`,
    boolean: n % 2 === 0,
    date: '2024-02-29',
    timestamp: '2024-12-31T23:59:59.999+01:00',
    list: ['a,b', `c\\${n}`],
    json: { sizes: [n, null], note: "it's" },
    undeclared: n,
    ...more,
  };
}

export function typedRecords(count: number, more: Record<string, unknown> = {}) {
  return Array.from({ length: count }, (_, n) => typedRecord(n, more));
}
