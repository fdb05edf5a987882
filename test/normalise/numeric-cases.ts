/** What the tests of money, numbers and quantities share. */

import { Unreadable } from '../../src/normalise/reading.ts';

export const settings = (more = {}) => ({ timezone: 'UTC', ...more });

/** A reading as the tables write it: the value, or the code of the refusal. */
export const outcome = (reading) => (reading instanceof Unreadable ? reading.code : (reading.amount ?? reading));

/** Table rows for inputs that all have one outcome. */
export const all = (want, ...inputs) => inputs.map((input) => [input, want]);
