/** Alerts, their events, and the messages that carry those. */

import type { FieldType } from './fields.ts';

export const EVENT_TYPES = [
  'source.unhealthy',
  'source.recovered',
  'price.fell',
  'price.rose',
  'price.low',
  'price.outlier',
  'price.undercut',
  'stock.back',
  'record.new',
  'record.gone',
] as const;

export type EventType = (typeof EVENT_TYPES)[number];

export const RECEIVER_KINDS = ['webhook', 'slack', 'discord', 'email'] as const;

export interface Receiver {
  kind: (typeof RECEIVER_KINDS)[number];
  /** A URL, or mail addresses parted by commas. */
  address: string;
  /** Signs a webhook. */
  secret?: string;
}

/** A filter as it was written, and as it was read for a field of this type. */
export interface StoredFilter {
  text: string;
  field: string;
  type: FieldType;
  op: string;
  value: string | null;
}

export interface Rule {
  on: EventType[];
  minPercent?: number;
  source?: string;
  filters: StoredFilter[];
  /** For a daily digest, its time in UTC, such as 08:00. */
  digestAt?: string;
}

export interface Alert {
  datasetId: number;
  name: string;
  rule: Rule;
  receiver: Receiver;
  /** Only changes beyond this position of the feed concern it. */
  since: number;
}

/** The name of the alert that this variable gives to every dataset. No other alert can have capitals. */
export const NOTIFY = 'SCRAPESINK_NOTIFY';

export interface AlertEvent {
  type: EventType;
  source: string;
  key: string | null;
  name: string | null;
  url: string | null;
  at: string;
  /** Prices, as decimal text. */
  before: string | null;
  after: string | null;
  currency: string | null;
  /** The size of the move, or of an undercut's gap. It is negative for a fall. */
  percent: number | null;
  message: string;
  /** For `price.undercut`, the offer of the alert's own source, in the currency of the comparison. */
  undercuts?: { source: string; key: string; price: string; currency: string | null };
}

/** What a message says. `more` counts the events that it had no room for. */
export interface Contents {
  events: AlertEvent[];
  more: number;
}

export interface Message extends Contents {
  id: string;
  dataset: string;
  alert: string;
}

export const MAX_EVENTS = 100;

export interface Try {
  at: string;
  /** Of HTTP or SMTP. Null if there was no answer. */
  status: number | null;
  /** Null for a success. It never quotes the reply or the address. */
  error: string | null;
  ms: number;
  /** The recipients that have the mail so far, and get no retry. The API leaves it out. */
  reached?: string[];
}

/** `offer` notes serve undercuts, and may have to wait for matching. */
export type NoteKind = 'change' | 'offer' | 'outlier';

/** A record that a run has changed, and how it stood before. For an outlier, the price is the one that is in doubt. */
export interface Note {
  run: string;
  kind: NoteKind;
  key: string;
  was: 'absent' | 'gone' | 'live';
  price: string | null;
  currency: string | null;
  inStock: boolean | null;
  firstAt: number;
  lastAt: number;
}

export function isAboutHealth(type: EventType): boolean {
  return type.startsWith('source.');
}

export function watchesRecords({ on }: Rule): boolean {
  return !on.every(isAboutHealth);
}

/** A digest is `collecting` until it is due. */
export const DELIVERY_STATUSES = ['collecting', 'pending', 'delivered', 'failed'] as const;

/** An alert as the API shows it. */
export interface AlertItem {
  name: string;
  on: EventType[];
  min_percent?: number;
  source?: string;
  filter: string[];
  digest?: 'daily';
  digest_at?: string;
  to: Record<string, string>;
  signed: boolean;
}

/** A message as the API shows it. */
export interface DeliveryItem extends Contents {
  id: string;
  alert: string;
  status: (typeof DELIVERY_STATUSES)[number];
  test: boolean;
  created_at: string;
  next_try_at: string | null;
  tries: Try[];
}
