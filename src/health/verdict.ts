/** Decides how a source is doing, why, and what to do about it. The API, the metrics and the alerts all say what this says. */

import type { Habits } from '../definition/habits.ts';
import { DAY_MS, HOUR_MS } from '../model/basics/durations.ts';
import type { Crawl, SourceFacts, Verdict } from '../model/health.ts';
import { quote } from '../model/problems.ts';
import type { Finding } from '../model/runs.ts';
import { rejecting } from './rejecting.ts';
import { silence } from './silence.ts';
import { learnUsual, type Usual } from './usual.ts';

/** A run under way takes the place of the one before it once it has this share of a whole crawl. */
const NEARLY_WHOLE = 0.85;

export function healthVerdict(facts: SourceFacts, habits: Habits, now: number): Verdict {
  const [latest, previous] = facts.crawls;
  if (facts.held) return held(facts.held);
  if (!latest) return { health: 'no_runs', reason: 'It has no run that stands.', nextStep: null, run: null };

  const usual = learnUsual(facts.history.slice(1));
  const isOver = hasEnded(latest, now);
  const trouble =
    broken(latest, usual, facts, habits) ??
    silence(facts, habits, now) ??
    (isOver ? short(latest, usual, facts, habits) : null);
  if (trouble) return trouble;

  // The first few batches of a crawl do not show that the scraper has been mended.
  if (previous && !isOver && latest.received < Math.max(1, NEARLY_WHOLE * wholeCrawl(usual, facts))) {
    const before = learnUsual(facts.history.slice(2));
    const standing = broken(previous, before, facts, habits) ?? short(previous, before, facts, habits);
    if (standing) return standing;
  }
  const reason = `Run ${quote(latest.name)} ${isOver ? 'sent' : 'has sent'} ${counted(latest.received)}.`;
  return { health: 'healthy', reason, nextStep: null, run: latest.name };
}

function held({ records, run, findings }: NonNullable<SourceFacts['held']>): Verdict {
  return {
    health: 'held',
    reason: `${counted(records)} ${records === 1 ? 'is' : 'are'} held. ${causes(findings)}`.trim(),
    nextStep: `Review run ${quote(run)}. Release it if its records are right, and else undo it (or discard only what is held) and mend the scraper.`,
    run,
  };
}

/** What a run shows as soon as its batches arrive. */
function broken(crawl: Crawl, usual: Usual, facts: SourceFacts, habits: Habits): Verdict | null {
  const findings = crawl.findings.filter(({ check }) => check !== 'rejection_spike' && check !== 'low_count');
  if (findings.length === 0 || isResent(crawl, facts)) return rejecting(crawl, usual, facts, habits);
  const run = crawl.name;
  if (crawl.discarded > 0) {
    const reason = `Run ${quote(run)} had ${counted(crawl.discarded)} discarded. ${causes(findings)}`;
    return { health: 'discarded', reason, nextStep: 'Mend the scraper, and crawl again.', run };
  }
  const nextStep = `Review run ${quote(run)}. Release it if the change is real, and else undo it and mend the scraper.`;
  return { health: 'drift', reason: causes(findings), nextStep, run };
}

/** Batches with the symptom would have been held again, so those that followed a discard are a mended scraper's. */
function isResent({ received, discarded, statistics }: Crawl, { liveRecords }: SourceFacts): boolean {
  const since = received - (statistics?.receivedAtDiscard ?? received);
  return discarded > 0 && since >= NEARLY_WHOLE * Math.min(discarded, liveRecords || discarded);
}

/** For a run that has ended. */
function short(crawl: Crawl, usual: Usual, facts: SourceFacts, { schedule }: Habits): Verdict | null {
  const run = crawl.name;
  const step = "Check the scraper's log: the crawl died, was blocked or lost its pagination.";
  const lowCount = crawl.findings.filter(({ check }) => check === 'low_count');
  if (lowCount.length > 0) {
    const nextStep = `${step} If the others really are gone, release run ${quote(run)}.`;
    return { health: 'short', reason: causes(lowCount), nextStep, run };
  }
  const sent = crawl.received + crawl.discarded;
  const whole = wholeCrawl(usual, facts);
  if (schedule === 'irregular' || (sent > 0 && (crawl.isComplete || sent * 2 >= whole))) return null;
  const against = whole > 0 ? `, and a whole crawl has ${whole}` : '';
  return { health: 'short', reason: `Run ${quote(run)} sent ${counted(sent)}${against}.`, nextStep: step, run };
}

/** A usual run has more records than are live if it holds several crawls, or if the shop has shrunk since. */
function wholeCrawl({ size }: Usual, { liveRecords }: SourceFacts): number {
  return Math.min(size, liveRecords);
}

/** A daily run collects batches until the day ends, however long it pauses. */
function hasEnded({ isFinished, kind, lastBatchAt }: Crawl, now: number): boolean {
  return isFinished || now - lastBatchAt > (kind === 'daily' ? DAY_MS : HOUR_MS);
}

/** A finding's message opens with a sentence that says what was found. The rest is advice. */
function causes(findings: Finding[]): string {
  return findings.map(({ message }) => message.split(/(?<=\.) (?=[A-Z])/, 1)[0]).join(' ');
}

function counted(records: number): string {
  return records === 1 ? '1 record' : `${records} records`;
}
