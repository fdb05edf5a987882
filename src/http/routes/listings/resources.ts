/** The listings of a dataset: for each, its path, its parameters and the query that they make. */

import type { Static, TObject, TProperties, TSchema } from '@sinclair/typebox';
import type { Dataset } from '../../../catalog/catalog.ts';
import { historyListing, versionsListing } from '../../../db/listings/history.ts';
import type { Listing } from '../../../db/listings/listing.ts';
import { moveOutputs, movesListing } from '../../../db/listings/moves.ts';
import { priceColumn, pricesListing } from '../../../db/listings/prices.ts';
import { quarantineListing, summaryListing } from '../../../db/listings/quarantine.ts';
import { recordOutputs, recordsListing } from '../../../db/listings/records.ts';
import { DAY_MS } from '../../../model/basics/durations.ts';
import { Refusal } from '../../../model/errors.ts';
import { instantOf } from '../../../model/formats.ts';
import { selectOrder } from '../../../read/selection.ts';
import { parseFilter } from './filter.ts';
import * as schemas from './schemas.ts';

export interface Resource<P extends TProperties = TProperties> {
  path: string;
  summary: string;
  parameters: P;
  item: TSchema;
  downloadable: boolean;
  /** `now` ends a period that has no `to`. */
  listing(dataset: Dataset, query: Static<TObject<P>>, now?: number): Listing;
}

/** Checks `listing` against the resource's own parameters. */
function resource<P extends TProperties>(described: Resource<P>): Resource {
  return described as unknown as Resource;
}

function instant(text: string | undefined): number | undefined {
  return text === undefined ? undefined : instantOf(text);
}

export const RESOURCES = [
  resource({
    path: 'records',
    summary: 'The records, now or as they stood at an instant',
    parameters: schemas.RecordsQuery,
    item: schemas.RecordItem,
    downloadable: true,
    listing(dataset, { as_of, changed_since, new_since, filter = [], sort, ...rest }) {
      const { shape } = dataset.cleaner;
      const filters = filter.map((text) => parseFilter(text, recordOutputs(dataset, shape)));
      const listing = recordsListing(dataset, shape, {
        ...rest,
        asOf: instant(as_of),
        changedSince: instant(changed_since),
        newSince: instant(new_since),
        filters,
      });
      return selectOrder(listing, sort);
    },
  }),
  resource({
    path: 'history',
    summary: 'First sightings and changes of the tracked fields',
    parameters: schemas.HistoryQuery,
    item: schemas.HistoryItem,
    downloadable: true,
    listing: (dataset, { from, to, ...scope }) =>
      historyListing(dataset, dataset.cleaner.shape, { ...scope, from: instant(from), to: instant(to) }),
  }),
  resource({
    path: 'versions',
    summary: 'Every version of a record, with all its fields',
    parameters: schemas.ScopeQuery,
    item: schemas.VersionItem,
    downloadable: true,
    listing: (dataset, scope) => versionsListing(dataset, dataset.cleaner.shape, scope),
  }),
  resource({
    path: 'prices',
    summary: 'The low, high and average price of each live record',
    parameters: schemas.PricesQuery,
    item: schemas.PricesItem,
    downloadable: true,
    listing(dataset, { days, to, field, sort, ...scope }, now = Date.now()) {
      const { shape } = dataset.cleaner;
      const end = instant(to) ?? now;
      const price = priceColumn(dataset, shape, field);
      return selectOrder(pricesListing(dataset, shape, { ...scope, price, from: end - days * DAY_MS, to: end }), sort);
    },
  }),
  resource({
    path: 'moves',
    summary: 'The records whose price rose or fell between two instants',
    parameters: schemas.MovesQuery,
    item: schemas.MoveItem,
    downloadable: true,
    listing(dataset, { from, to, field, min_percent, filter = [], ...rest }, now = Date.now()) {
      const { shape } = dataset.cleaner;
      const end = instant(to) ?? now;
      const start = instant(from) ?? end - DAY_MS;
      if (start > end) throw new Refusal('invalid', '`from` is later than `to`, which is now unless you give it.');
      return movesListing(dataset, shape, {
        ...rest,
        price: priceColumn(dataset, shape, field),
        from: start,
        to: end,
        minPercent: min_percent,
        filters: filter.map((text) => parseFilter(text, moveOutputs(dataset, shape))),
      });
    },
  }),
  resource({
    path: 'quarantine',
    summary: 'The records that broke the definition',
    parameters: schemas.QuarantineQuery,
    item: schemas.QuarantineItem,
    downloadable: true,
    listing: (dataset, filter) => quarantineListing(dataset.id, filter),
  }),
  resource({
    path: 'quarantine/summary',
    summary: 'The quarantine by field and code, with examples',
    parameters: schemas.QuarantineQuery,
    item: schemas.SummaryItem,
    downloadable: false,
    listing: (dataset, filter) => summaryListing(dataset.id, filter),
  }),
];
