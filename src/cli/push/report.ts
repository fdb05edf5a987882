/** Adds up what became of a push, and puts it into words. */

import type { Batch } from '../../client/deliver.ts';
import {
  type BatchReply,
  type Outcomes,
  type PagesReply,
  type ProblemCount,
  type Run,
  sumInto,
  zeroOutcomes,
} from '../../client/replies.ts';
import { counted, figure, outcomesText, table, typed } from '../print.ts';
import { reasonIn } from './batches.ts';

export interface RunReport extends Outcomes {
  source: string;
  run: string;
  /** Null until it is finished, and in a dry run. */
  status: Run['status'] | null;
  gone: number;
  drift: string[];
}

interface Reason extends ProblemCount {
  example: string | null;
}

/** The outcomes include the records that an earlier attempt sent, with the outcomes that they had then. */
export interface Report extends Outcomes {
  dataset: string;
  dry_run: boolean;
  already_sent: number;
  pages: number;
  runs: RunReport[];
  rejections: Reason[];
  /** Optional fields that became null. */
  nulled: ProblemCount[];
  warnings: string[];
}

const TOP_REASONS = 5;

export function newReport(dataset: string, dryRun = false): Report {
  const lists = { runs: [], rejections: [], nulled: [], warnings: [] };
  return { dataset, dry_run: dryRun, ...zeroOutcomes(), already_sent: 0, pages: 0, ...lists };
}

function runIn(report: Report, source: string, run: string): RunReport {
  const known = report.runs.findLast((item) => item.source === source && item.run === run);
  const item = known ?? { source, run, status: null, ...zeroOutcomes(), gone: 0, drift: [] };
  if (known === undefined) report.runs.push(item);
  return item;
}

function entryFor<T extends ProblemCount>(list: T[], blank: T): T {
  const known = list.find(({ field, code }) => field === blank.field && code === blank.code);
  if (known === undefined) list.push(blank);
  return known ?? blank;
}

export function countReply(report: Report, { query, lines }: Batch, reply: BatchReply, replayed: boolean): void {
  const run = runIn(report, String(query.source), String(query.run));
  sumInto(run, reply);
  sumInto(report, reply);
  if (replayed) report.already_sent += reply.received;
  if (reply.drift.length > 0) run.drift = reply.drift.map(({ message }) => message);
  for (const { index, field, code, message } of reply.errors) {
    const reason = entryFor(report.rejections, { field, code, count: 0, example: null });
    reason.count++;
    reason.example ??= reasonIn(lines[index]) ?? message;
  }
  for (const warning of reply.warnings) entryFor(report.nulled, { ...warning, count: 0 }).count += warning.count;
}

export function countPages(report: Report, { received, rejected, errors }: PagesReply): void {
  report.pages += received - rejected;
  if (rejected > 0) report.warnings.push(`The service refused ${counted(rejected, 'raw page')}: ${errors[0]?.message}`);
}

/** For a run that is stored whole already, and so is not sent. */
export function countStored(report: Report, run: Run): void {
  sumInto(runIn(report, run.source, run.run), run);
  sumInto(report, run);
  report.already_sent += run.received;
}

/** A reply lists only its first 100 errors, and a run counts them all. Its counts serve if it holds just this push. */
export function countFinished(report: Report, runs: Run[]): void {
  let isExact = true;
  for (const { source, run, status, gone, drift, quarantined } of runs) {
    const item = Object.assign(runIn(report, source, run), {
      status,
      gone,
      drift: drift.map(({ message }) => message),
    });
    isExact &&= item.quarantined === quarantined;
  }
  if (!isExact) return;
  for (const reason of report.rejections) reason.count = 0;
  for (const { count, ...kind } of runs.flatMap(({ rejections }) => rejections)) {
    entryFor(report.rejections, { ...kind, count: 0, example: null }).count += count;
  }
}

export function storedAny({ received, quarantined, held, pages }: Report): boolean {
  return received - quarantined - held + pages > 0;
}

export function whyNone({ held, rejections: [top] }: Report): string {
  if (held > 0) return 'a drift check held the run';
  return top ? `all were rejected, most as ${top.code}${top.field ? ` in ${top.field}` : ''}` : 'the input holds none';
}

export function linesOf(report: Report): string[] {
  const { dataset, runs, rejections, nulled, already_sent: again } = report;
  const isRepeat = again > 0 && again >= report.received;
  const lines = runs.flatMap((run) => runLines(dataset, run, isRepeat));
  if (runs.length > 1 && !isRepeat) lines.push(`In all, ${outcomesText(report)}.`);
  if (report.pages > 0) lines.push(`Sent ${counted(report.pages, 'raw page')}.`);
  if (again > 0) lines.push(...sentBeforeLines(report));
  if (rejections.length > 0) {
    const isPartial = rejections.reduce((sum, { count }) => sum + count, 0) < report.quarantined;
    lines.push('', `Top reasons for rejection${isPartial ? ' (among the first 100 of each batch)' : ''}:`);
    lines.push(...reasonLines(rejections));
    if (!report.dry_run && rejections.some(({ code }) => code !== 'key_conflict' && code !== 'malformed'))
      lines.push(`After a change of definition, try them again: scrapesink quarantine replay ${dataset}`);
  }
  if (nulled.length > 0) lines.push('', 'Optional values that became null:', ...reasonLines(nulled));
  if (report.warnings.length > 0) lines.push('', ...report.warnings.map((warning) => `Warning: ${warning}`));
  if (report.dry_run) lines.push('', 'This was a dry run: nothing was stored.');
  return lines;
}

function sentBeforeLines({ dataset, received, already_sent: again }: Report): string[] {
  return [
    again < received
      ? `Of these, ${figure(again)} had been sent before. They were not stored again, and their counts are from then.`
      : 'Nothing was stored, since all of it had been sent before.',
    `To apply a changed definition to what was sent: scrapesink datasets rebuild ${dataset} --dry-run`,
  ];
}

function runLines(dataset: string, item: RunReport, isRepeat: boolean): string[] {
  const { source, run, status, gone, drift } = item;
  const completeness = status === 'complete' ? ` It is complete, with ${figure(gone)} gone.` : '';
  const verbs = `scrapesink runs release ${dataset} ${typed(run)} --source ${typed(source)} (or else undo)`;
  return [
    `Run ${run} of ${source}, ${isRepeat ? `${counted(item.received, 'record')} sent before` : outcomesText(item)}.${completeness}`,
    ...drift.map((message) => `  Drift: ${message}`),
    ...(status === 'held' ? [`    What is held has changed no record. If it is right: ${verbs}`] : []),
  ];
}

function reasonLines(reasons: (ProblemCount & Partial<Reason>)[]): string[] {
  const top = reasons.toSorted((a, b) => b.count - a.count).slice(0, TOP_REASONS);
  return table(
    top.map(({ count, field, code, example }) => [figure(count), field ?? '-', code, example ?? '']),
    '  ',
  );
}
