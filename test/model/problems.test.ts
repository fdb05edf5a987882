import { expect, test } from 'vitest';
import { quote } from '../../src/model/problems.ts';

test('a quoted text holds no control character, and reads back as it was', () => {
  const text = 'a\n\x1b[31m\x7f\x9b2J é';
  expect(quote(text)).not.toMatch(/\p{Cc}/u);
  expect(JSON.parse(quote(text))).toBe(text);
});
