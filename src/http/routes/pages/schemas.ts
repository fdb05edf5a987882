/** The parameters and the items of the routes for raw pages. */

import { Type } from '@sinclair/typebox';
import { Instant, Label, orNull } from '../../../model/formats.ts';
import { PageStatus, PageUrl } from '../../../pages/lines.ts';
import { SourceQuery } from '../listings/schemas.ts';

export const PageHash = Type.String({ pattern: '^[0-9a-fA-F]{64}$', description: "The page's SHA-256, in hex." });

export const FetchQuery = {
  ...SourceQuery,
  run: Type.Optional({ ...Label, description: 'Only this run.' }),
  type: Type.Optional({ ...Label, description: 'Only this kind of page.' }),
  url: Type.Optional({ ...PageUrl, description: 'Only this URL, exactly as it was posted.' }),
  hash: Type.Optional({ ...PageHash, description: 'Only the fetches of this page.' }),
  from: Type.Optional({ ...Instant, description: 'Only fetches of this instant or later.' }),
  to: Type.Optional({ ...Instant, description: 'Only fetches of this instant or earlier.' }),
};

export const FetchItem = Type.Object({
  url: PageUrl,
  source: Type.String(),
  run: Type.String(),
  fetched_at: Type.String({ format: 'date-time' }),
  type: orNull(Type.String()),
  status: orNull(PageStatus),
  content_type: Type.String(),
  hash: PageHash,
  size: Type.Integer({ description: 'In bytes, as posted.' }),
});

export const Download = Type.Unknown({ type: 'string', format: 'binary' });
