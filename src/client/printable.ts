/** Keeps scraped text from sending the terminal commands. */

export function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, ' ');
}
