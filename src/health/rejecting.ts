/** Decides whether too much of a run lies in quarantine, unmended. */

import type { Habits } from '../definition/habits.ts';
import { outliersAmong } from '../drift/statistics.ts';
import { percent } from '../drift/wording.ts';
import type { Crawl, SourceFacts, Verdict } from '../model/health.ts';
import { quote } from '../model/problems.ts';
import type { Usual } from './usual.ts';

/** An accepted rate covers rates this far above it, since no two crawls reject the same share. */
const ACCEPTED_MARGIN = 0.1;

export function rejecting(crawl: Crawl, usual: Usual, facts: SourceFacts, habits: Habits): Verdict | null {
  const accepted = facts.acceptedRate === null ? 0 : facts.acceptedRate + ACCEPTED_MARGIN;
  const limit = Math.min(1, Math.max(habits.maxRejected, accepted));
  const spike = crawl.findings.find(({ check }) => check === 'rejection_spike');
  // In a crawl sorted by category, all the usual rejects of a whole run may come first.
  const excused = usual.rejectionRate < limit ? usual.rejectionRate * Math.max(0, usual.size - crawl.received) : 0;
  const rate = unmendedRate(crawl, facts.liveRecords, excused);
  // A spike is over once half of its excess has been mended.
  const spikes = spike !== undefined && rate >= (spike.expected + spike.observed) / 2;
  if (rate === 0 || (rate < limit && !spikes)) return null;

  const top = crawl.rejections.find(({ code }) => code !== 'outlier');
  const cause = top ? `, most often as ${top.field === null ? '' : `${top.field} `}${top.code}` : '';
  const share = percent(unmendedRate(crawl, facts.liveRecords, 0));
  const accept = spike ? 'release the run' : `raise the source's "max_rejected"`;
  return {
    health: 'rejecting',
    reason: `${share} of the records of run ${quote(crawl.name)} are in quarantine${cause}.`,
    nextStep: `Look at the quarantine. Mend the scraper, or change the definition and replay. If this rate is normal, ${accept}.`,
    run: crawl.name,
  };
}

function unmendedRate(crawl: Crawl, liveRecords: number, excused: number): number {
  // An outlier is a right record that waits to be confirmed, so it says nothing against the scraper.
  const outliers = outliersAmong(crawl.rejections);
  const rejected = Math.max(0, crawl.quarantined - outliers);
  // A record that was deleted from the quarantine is not in the sample, and has not been mended.
  const sample = crawl.rejectSample?.sends ? crawl.rejectSample : null;
  const sends = sample ? (rejected * sample.unmendedSends) / sample.sends : rejected;
  // Discarded records were sent too. Without them, a discard would turn a few rejects into a rate of 100%.
  const sent = Math.max(1, crawl.received + crawl.discarded);
  // A run may hold a whole day's crawls, whose good ones would hide that the last was rejected. So count records too.
  const records = crawl.rejectSample?.unmendedRecords ?? rejected;
  const catalogue = Math.max(1, liveRecords + (sample?.neverStored ?? 0));
  return Math.max(0, (sends - excused) / sent, (records - excused) / catalogue);
}
