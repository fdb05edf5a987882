/** Bounds the number of series: a client can invent any number of sources. */

const NAMED_SOURCES = 200;

/** The label of a dataset's source, given how many others came before it. */
export function sourceLabel(source: string, before: number): string {
  return before < NAMED_SOURCES ? source : 'other';
}
