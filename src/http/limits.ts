/** The limits of the HTTP server itself, as docs/reference/security.md states them. */

const MIB = 1024 * 1024;

/** Room for a key that is an 8 KB URL, percent-encoded in a query. */
export const MAX_HEADER_BYTES = 64 * 1024;

/** A name of 200 characters, each four bytes of UTF-8, each byte percent-encoded. */
export const MAX_PATH_PARAMETER_LENGTH = 200 * 4 * 3;

export const HEADERS_TIMEOUT_MS = 30_000;
export const REQUEST_TIMEOUT_MS = 300_000;
/** The longest pause in the middle of a body. */
export const SILENCE_TIMEOUT_MS = 30_000;

/** The inflated bodies in memory at once. src/workers/body-gate.ts bounds how many of them are worked on. */
export const IN_FLIGHT_BYTES = 96 * MIB;
/** Large bodies stop here, so that the rest is always left for small ones. */
export const LARGE_IN_FLIGHT_BYTES = 64 * MIB;
export const SMALL_BODY_BYTES = MIB;
/** What a request costs however short its body is. */
export const LEAST_REQUEST_BYTES = 4096;
