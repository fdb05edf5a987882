/** Writes a message as a mail, and hands it to the SMTP server. */

import { setTimeout as sleep } from 'node:timers/promises';
import { escapeUTF8 } from 'entities';
import { fitted, type Prose } from '../wording.ts';
import { type Limits, type TryResult, timedOut, unreachable } from './outcome.ts';

export interface Smtp {
  url: string;
  from: string;
}

export function mailOf(prose: Prose): { subject: string; text: string; html: string } {
  const { title, lines, more, link } = prose;
  const anchor = (url: string, text: string): string => `<a href="${escapeUTF8(url)}">${text}</a>`;
  const items = lines.map(
    ({ text, url }) =>
      `<li>${escapeUTF8(text)}${url && /^https?:\/\//.test(url) ? ` ${anchor(url, 'View')}` : ''}</li>`,
  );
  const html = [
    `<p><strong>${escapeUTF8(title)}</strong></p>`,
    `<ul>\n${items.join('\n')}\n</ul>`,
    more > 0 && `<p>…and ${more} more.</p>`,
    link && `<p>${anchor(link, 'Open the console')}</p>`,
  ];
  return {
    // A mail reader would decode "=?" as the start of encoded text.
    subject: title.replaceAll('=?', '= ?'),
    text: [fitted(prose, Number.POSITIVE_INFINITY, String), link].filter(Boolean).join('\n\n'),
    html: html.filter(Boolean).join('\n'),
  };
}

/** Every try has the same Message-ID, by which a mailbox may drop a repeat. It goes to those not yet `reached`. */
export async function sendMail(
  smtp: Smtp,
  to: string,
  { id, reached }: { id: string; reached: string[] },
  prose: Prose,
  limits: Limits,
): Promise<TryResult> {
  const { createTransport } = await import('nodemailer');
  // The library reports an address in its own spelling, with the domain in lower case or Punycode.
  const { default: MimeNode } = await import('nodemailer/lib/mime-node/index.js');
  const whole = new MimeNode().setHeader({ from: smtp.from, to }).getEnvelope();
  const envelope = { from: whole.from || '', to: whole.to.filter((address) => !reached.includes(address)) };
  if (envelope.to.length === 0) return { status: 250, error: null };

  const { timeoutMs } = limits;
  const timeouts = { connectionTimeout: timeoutMs, greetingTimeout: timeoutMs, socketTimeout: timeoutMs };
  const transport = createTransport({ url: smtp.url, ...timeouts });
  const headers = { 'Auto-Submitted': 'auto-generated' };
  const mail = { ...mailOf(prose), from: smtp.from, to, envelope, messageId: `<${id}@scrapesink>`, headers };
  const sent = transport.sendMail(mail).then(
    ({ accepted, rejectedErrors = [] }) => outcomeOf(250, [...reached, ...accepted.map(String)], rejectedErrors),
    (error) =>
      reached.length > 0 && error.rejectedErrors
        ? outcomeOf(error.responseCode, reached, error.rejectedErrors)
        : failureOf(error),
  );
  const late = sleep(timeoutMs, null, { signal: limits.signal, ref: false }).then(() => timedOut(limits), unreachable);
  return Promise.race([sent, late]).finally(() => transport.close());
}

/** For a mail that some recipients have. The others must not keep later messages from them. */
function outcomeOf(status: number, reached: string[], refusals: { responseCode?: number }[]): TryResult {
  if (refusals.length === 0) return { status, error: null };
  const error = `The mail server refused ${refusals.length} of the recipients.`;
  const isFinal = refusals.every(({ responseCode = 0 }) => responseCode >= 500);
  return { status, error, isRefused: true, isFinal, reached };
}

function failureOf(error: { responseCode?: number; code?: string }): TryResult {
  const { responseCode: status, code } = error;
  if (status === undefined) return unreachable(error);
  const advice = code === 'EAUTH' ? ' Check the user and the password in SCRAPESINK_SMTP_URL.' : '';
  return { status, error: `The mail server answered ${status}.${advice}`, isRefused: status >= 500 };
}
