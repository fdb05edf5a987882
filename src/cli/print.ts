/** Words and tables for the terminal. */

import { OUTCOMES, type Outcomes } from '../client/replies.ts';

export function figure(count: number): string {
  return count.toLocaleString('en');
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as `3 records: 2 inserted, 1 quarantined`. */
export function outcomesText(outcomes: Outcomes): string {
  const parts = OUTCOMES.filter((name) => outcomes[name] > 0).map((name) => `${figure(outcomes[name])} ${name}`);
  return [counted(outcomes.received, 'record'), parts.join(', ')].filter(Boolean).join(': ');
}

export function table(rows: string[][], indent = ''): string[] {
  const widths = rows[0]?.map((_, column) =>
    rows.reduce((most, cells) => Math.max(most, cells[column]?.length ?? 0), 0),
  );
  return rows.map((cells) => (indent + cells.map((cell, i) => cell.padEnd(widths?.[i] ?? 0)).join('  ')).trimEnd());
}

/** A name as it is typed in a shell, for a command that the user may paste. */
export function typed(name: string): string {
  return /^[\w./:@+-]+$/.test(name) ? name : `'${name.replaceAll("'", `'\\''`)}'`;
}
