/** Seeded chance for the simulation. */

export interface Random {
  chance(probability: number): boolean;
  between(low: number, high: number): number;
  /** As likely in each order of magnitude as in the next, like the sizes of shops and their prices. */
  spread(low: number, high: number): number;
  pick<T>(items: readonly T[]): T;
}

export function seeded(seed: number): Random {
  let counter = seed;
  // A counter, scrambled by the finaliser of MurmurHash3.
  function next(): number {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
  return {
    chance: (probability) => next() < probability,
    between: (low, high) => low + next() * (high - low),
    spread: (low, high) => low * (high / low) ** next(),
    pick: <T>(items: readonly T[]) => items[Math.floor(next() * items.length)] as T,
  };
}
