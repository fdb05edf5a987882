/** Opens an XLSX download with openpyxl, which shares no code with the service. */

import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { EVERY_TYPE, EVERY_VALUE } from '../read/support.ts';
import { useService } from '../support/service.ts';

const READ = `
import io, json, sys, openpyxl
sheet = openpyxl.load_workbook(io.BytesIO(sys.stdin.buffer.read())).active
print(json.dumps([sheet.freeze_panes, [[f"{c.data_type} {c.value}" for c in row] for row in sheet.rows]]))`;

const api = await useService();

function read(bytes: Buffer) {
  return JSON.parse(String(execFileSync('/usr/bin/python3', ['-c', READ], { input: bytes, maxBuffer: 2 ** 24 })));
}

test('cells have their types, text stays text, and the header is frozen', async () => {
  const typed = await api.define(EVERY_TYPE);
  await typed.post(EVERY_VALUE);
  const { bytes } = await typed.ok('GET', '/records.xlsx', { fields: 'id,note,price,count,sold,released,checked' });
  const [frozen, [header, first, , last]] = read(bytes);
  expect([frozen, header[0]]).toEqual(['A2', 's id']);
  expect(first).toEqual([
    's 007',
    's =1+1',
    'n -2.5',
    's 9007199254740993',
    'b True',
    'd 1975-05-11 00:00:00',
    'd 2025-03-04 10:00:00.123000',
  ]);
  expect(last).toEqual(['s c', ...Array(6).fill('n None')]);
});

test.each([[['é'.repeat(32_767)]], [['é'.repeat(32_767), '=']], [['😀'.repeat(16_383), '😀'.repeat(16_383), '😀']]])(
  'a text goes on in as many further columns as it needs, case %#',
  async (pieces) => {
    const typed = await api.define(EVERY_TYPE);
    await typed.post([
      { id: 'a', note: pieces.join('') },
      { id: 'b', note: 'short' },
    ]);
    const [, [header, long, short]] = read((await typed.ok('GET', '/records.xlsx', { fields: 'note,id' })).bytes);
    const [own, ...further] = pieces.map((piece) => `s ${piece}`);
    expect(header).toEqual(['s note', 's id', ...further.map((_, i) => `s _note_${i + 2}`)]);
    expect(long).toEqual([own, 's a', ...further]);
    expect(short).toEqual(['s short', 's b', ...further.map(() => 'n None')]);
  },
);
