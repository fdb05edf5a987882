/** The limits of a request, as docs/reference/api.md states them. */

export const MAX_BODY_BYTES = 32 * 1024 * 1024;
export const MAX_BATCH_RECORDS = 100_000;
export const MAX_RECORD_BYTES = 1024 * 1024;
export const MAX_RECORD_DEPTH = 64;
export const MAX_FIELDS = 250;

/** What the name of a dataset or a field must match. */
export const NAME_PATTERN = '[a-z][a-z0-9_]{0,47}';
export const NAME = new RegExp(`^${NAME_PATTERN}$`);

/** A body up to this size is read and worked on at once, so that large batches cannot hold up a scraper's usual ones. */
export const USUAL_BODY_BYTES = 256 * 1024;
