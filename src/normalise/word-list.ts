/** The notation of the vocabulary tables. */

/** The entries of a list that white space separates. An underscore stands for a space within an entry. */
export function wordList(list: string): string[] {
  return list
    .trim()
    .split(/\s+/)
    .map((entry) => entry.replaceAll('_', ' '));
}
