/** How a key of any length becomes something that an index can hold. */

import { hash } from 'node:crypto';

const PREFIX_LENGTH = 200;

/**
 * A btree entry ends at 2,704 bytes, so a long key is indexed by its start and its hash. A short key is its own ref,
 * which costs no hashing and lists records in the order of their keys.
 */
export function refOf(key: string): string {
  if (key.length <= PREFIX_LENGTH) return key;
  return key.slice(0, PREFIX_LENGTH).toWellFormed() + hash('sha256', key, 'base64url');
}
