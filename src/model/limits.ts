/** The limits of a request, as docs/api.md states them. */

export const MAX_BODY_BYTES = 32 * 1024 * 1024;
export const MAX_BATCH_RECORDS = 100_000;
export const MAX_RECORD_BYTES = 1024 * 1024;
export const MAX_RECORD_DEPTH = 64;
export const MAX_FIELDS = 250;
