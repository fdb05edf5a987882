/** Clean records of an invented hardware shop, for the preset `product`. */

const OUTCOMES = ['inserted', 'updated', 'unchanged', 'duplicate', 'late', 'quarantined', 'held'];

/** SKUs sort in the order of `n`. Every product is in stock, at a price from 10.25 to 99.25. */
export function product(n: number, more: Record<string, unknown> = {}): Record<string, unknown> {
  return {
    sku: `SKU-${String(n).padStart(6, '0')}`,
    name: `Brass hinge, model ${n}`,
    price: 10.25 + (n % 90),
    currency: 'EUR',
    in_stock: true,
    url: `https://hardware.example/hinges/${n}`,
    brand: `Maker ${n % 7}`,
    category: 'Hinges',
    ...more,
  };
}

/** Products 0 to `count` - 1. */
export function products(count: number, more: Record<string, unknown> = {}) {
  return Array.from({ length: count }, (_, n) => product(n, more));
}

/** Midnight UTC, where day 1 is 1 January 2025. */
export function day(n: number) {
  return new Date(Date.parse('2025-01-01') + (n - 1) * 86_400_000).toISOString();
}

/** The outcomes of a reply that are not zero. */
export function outcomes(reply: Record<string, unknown>) {
  return Object.fromEntries(Object.entries(reply).filter(([name, count]) => OUTCOMES.includes(name) && count !== 0));
}
