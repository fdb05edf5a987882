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

test('cells have their types, text stays text, and the header is frozen', async () => {
  const typed = await api.define(EVERY_TYPE);
  await typed.post(EVERY_VALUE);
  const { bytes } = await typed.ok('GET', '/records.xlsx', { fields: 'id,note,price,count,sold,released,checked' });
  const [frozen, [header, first, , last]] = JSON.parse(
    String(execFileSync('/usr/bin/python3', ['-c', READ], { input: bytes })),
  );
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
