/** Recognises columns of dates and times, and the one that says when the records were scraped. */

import type { FieldDefinition } from '../definition/schema.ts';
import type { Column } from './columns.ts';
import { roleOf, wordsOf } from './roles.ts';
import { firstFit, type Trial, textOf, tryField } from './trial.ts';

const DAY_MS = 86_400_000;
const UNREAD_TIMES = 0.05;
const EPOCH = /^1\d{9}(?:\d{3}|\.\d+)?$/;
const DATE_LIKE = /\d{4}[-/.年]\s?\d|\d[-/.]\d\d?[-/.]\d{4}|\p{L}{3}.*\b\d{4}\b|\bago$/u;
const DAY_OR_MONTH_FIRST = /^\d\d?([-/.])\d\d?\1\d{4}( \d\d?:\d\d(?::\d\d)?)?$/;

export const ORDER_UNPROVEN = "the order of day and month is not proven. Give the site's locale";

/** A locale that the numbers proved says nothing of the order of day and month. One that the user gave does. */
export interface Locales {
  given: string | undefined;
  inForce: string | undefined;
}

export function fitTime(column: Column, texts: string[], locales: Locales): Trial | string | undefined {
  const role = roleOf(column.path);
  if ((role === 'time' || role === 'scrape_time') && texts.every((text) => EPOCH.test(text))) {
    return firstFit(column, [{ type: 'timestamp' }], undefined);
  }
  if (!texts.some((text) => text.length <= 60 && DATE_LIKE.test(text))) return undefined;
  const type = texts.some((text) => /\d:\d\d|hour|minute/.test(text)) ? 'timestamp' : 'date';
  const [, separator, clock = ''] = DAY_OR_MONTH_FIRST.exec(texts.find(isOrderOpen) ?? '') ?? [];
  // Without a format, the proven locale would order the day and month of later records.
  const unlessGuessed = (trial: Trial | undefined): Trial | string | undefined =>
    trial && locales.inForce !== locales.given && needsOrder(texts) ? ORDER_UNPROVEN : trial;
  if (separator === undefined || locales.given) {
    return unlessGuessed(
      firstFit(column, [{ type }], needsOrder(texts) ? locales.given : locales.inForce, UNREAD_TIMES),
    );
  }

  const time = clock.replace(/\d+/, 'H').replace(/\d+/, 'mm').replace(/\d+/, 'ss');
  const inOrder = (order: string[]): FieldDefinition => ({ type, formats: [`${order.join(separator)}${time}`] });
  const above12 = (part: number): boolean =>
    texts.some((text) => isOrderOpen(text) && Number(text.split(separator)[part]) > 12);
  const [dayFirst, monthFirst] = [above12(0), above12(1)];
  if (dayFirst === monthFirst) return dayFirst ? undefined : unlessGuessed(firstFit(column, [{ type }], undefined));
  return firstFit(column, [inOrder(dayFirst ? ['d', 'M', 'yyyy'] : ['M', 'd', 'yyyy'])], locales.inForce, UNREAD_TIMES);
}

/** Whether a locale would decide how some of these dates are read. */
export function needsOrder(texts: string[]): boolean {
  return texts.some((text) => /(?<![\d./-])\d\d?([-/.])\d\d?\1\d\d/.test(text));
}

export function isOrderOpen(text: string): boolean {
  return DAY_OR_MONTH_FIRST.test(text);
}

/**
 * Whether the column is named for the scrape, or is called just `timestamp` or the like and stays within a day
 * in each crawl. A record whose time is unreadable or ahead is quarantined, so every one must be good.
 */
export function isScrapeTime(column: Column, crawlOf: number[], locale: string | undefined): boolean {
  const named = roleOf(column.path) === 'scrape_time';
  const generic = /^(?:timestamp|ts|time|datetime|date time|zeitstempel)$/.test(wordsOf(column.path));
  if (column.form !== 'scalar' || !(named || generic)) return false;
  const trial = firstFit(column, [{ type: 'timestamp' }], locale);
  if (trial === undefined || trial.values.size < column.cells.size) return false;
  if ([...column.cells.values()].map(textOf).some((text) => !EPOCH.test(text) && !DATE_LIKE.test(text))) return false;

  const starts = new Map<number | undefined, number>();
  for (const [row, value] of trial.values) {
    const at = Date.parse(String(value));
    const start = starts.get(crawlOf[row]) ?? at;
    starts.set(crawlOf[row], start);
    if (at > Date.now() + DAY_MS || (!named && Math.abs(at - start) > DAY_MS)) return false;
  }
  return true;
}

/** The hour of each record that has a readable time in the column. */
export function hoursOf(column: Column, locale: string | undefined): Map<number, string> {
  const { values } = tryField(column, { type: 'timestamp' }, locale, 1);
  return new Map([...values].map(([row, value]) => [row, String(value).slice(0, 13)]));
}
