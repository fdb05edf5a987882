/** Says what differs between two pages' markup, with what most likely broke a selector first. */

import { type Mark, readMarkup } from './markup.ts';
import { findRenames, type UnmatchedMark, unmatchedMarks } from './renames.ts';

export const CHANGES = ['renamed', 'vanished', 'appeared'] as const;

export interface MarkupChange {
  change: (typeof CHANGES)[number];
  kind: Mark['kind'];
  before: string | null;
  after: string | null;
  /** How many elements have it, in the page that has it. */
  count: number;
  path: string;
  /** The start of an element's text, from the later page if that has the mark. */
  text: string;
  message: string;
}

export interface Comparison {
  changes: MarkupChange[];
  /** How many more there are than are listed. */
  more: number;
}

/** Of each sort of change. */
const LISTED = 200;

export function compareMarkup(before: Buffer, after: Buffer): Comparison {
  const [old, now] = [readMarkup(before), readMarkup(after)];
  const [lost, gained] = [unmatchedMarks(old, now), unmatchedMarks(now, old)];
  const renames = findRenames(lost, gained);
  const told = new Set(renames.flatMap(({ from, to }) => [from.mark, to.mark]));
  const untold = ({ mark, isOwn }: UnmatchedMark): boolean => isOwn && !told.has(mark) && Boolean(told.add(mark));
  const [vanished, appeared] = [lost.filter(untold), gained.filter(untold)];
  const changes = [
    ...renames.slice(0, LISTED).map(({ from, to }) => changeOf('renamed', from.mark, to.mark, to)),
    ...vanished.slice(0, LISTED).map((from) => changeOf('vanished', from.mark, null, from)),
    ...appeared.slice(0, LISTED).map((to) => changeOf('appeared', null, to.mark, to)),
  ];
  return { changes, more: renames.length + vanished.length + appeared.length - changes.length };
}

function changeOf(
  change: MarkupChange['change'],
  from: Mark | null,
  to: Mark | null,
  shown: UnmatchedMark,
): MarkupChange {
  const { mark, path, element } = shown;
  const [before, after] = [from?.name ?? null, to?.name ?? null];
  const subject = `${mark.kind === 'data' ? 'attribute' : mark.kind} ${JSON.stringify(before ?? after)}`;
  const message = change === 'renamed' ? `${subject} became ${JSON.stringify(after)}` : `${subject} ${change}`;
  return { change, kind: mark.kind, before, after, count: mark.count, path, text: element.text.trim(), message };
}
