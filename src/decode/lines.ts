/** Cuts text that arrives in pieces into numbered lines. */

/** Takes a text in pieces of any size. What it gives does not depend on where the pieces were cut. */
export interface TextReader {
  write(piece: string): void;
  end(): void;
}

/**
 * A line ends at LF, CRLF or CR, in any mixture, and never at U+2028. A byte-order mark is dropped from the start of
 * every line, since files that were joined have one in the middle.
 */
export function lineReader(onLine: (text: string, line: number) => void, onEnd?: () => void): TextReader {
  let partial = '';
  let line = 0;
  let afterReturn = false;
  const give = (text: string): void => onLine(text.startsWith('\uFEFF') ? text.slice(1) : text, ++line);
  return {
    write(piece) {
      if (piece === '') return;
      const text = piece.includes('\r') ? piece.replace(/\r\n?/g, '\n') : piece;
      let start = afterReturn && piece.startsWith('\n') ? 1 : 0;
      afterReturn = piece.endsWith('\r');
      for (let end = text.indexOf('\n', start); end !== -1; end = text.indexOf('\n', start)) {
        give(partial + text.slice(start, end));
        partial = '';
        start = end + 1;
      }
      partial += text.slice(start);
    },
    end() {
      if (partial !== '') give(partial);
      onEnd?.();
    },
  };
}
