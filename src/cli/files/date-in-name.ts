/** Reads the time of a crawl from the name of its file or folder. */

import { DAY_MS } from '../../model/basics/durations.ts';
import { instantOf } from '../../model/formats.ts';

/** Only with the year first, since 03-04-2026 has two readings. The time is as Scrapy's `%(time)s` writes it. */
const DATE =
  /(?<!\d)(?<year>(?:19|20)\d\d)(?<dash>[-_.]?)(?<month>\d\d)\k<dash>(?<day>\d\d)(?:[T_ -]?(?<hour>[01]\d|2[0-3])(?<colon>[-_.:]?)(?<minute>[0-5]\d)(?:\k<colon>(?<second>[0-5]\d))?(?<offset>\+\d\d[-:]?\d\d)?)?(?!\d)/g;

/** In UTC. Undefined if the name holds two dates, or one that lies ahead and so is more likely an id. */
export function dateInName(name: string, now: number): number | undefined {
  const times = [...name.matchAll(DATE)].map(({ groups = {} }) => {
    const { year, month, day, hour = '00', minute = '00', second = '00', offset = 'Z' } = groups;
    return instantOf(`${year}-${month}-${day}T${hour}:${minute}:${second}${offset.replace('-', ':')}`);
  });
  const [time, other] = new Set(times.filter((at) => at <= now + DAY_MS));
  return other === undefined ? time : undefined;
}
