/** Sends a message in the form that its receiver calls for. */

import type { Message, Receiver } from '../../model/alerts.ts';
import { proseOf } from '../wording.ts';
import { discordPost, slackPost, webhookPost } from './bodies.ts';
import { type Smtp, sendMail } from './email.ts';
import type { Limits, TryResult } from './outcome.ts';
import { postJson } from './post.ts';

export interface AlertSettings {
  /** Gets the trouble and the recovery of every source. */
  notify?: Receiver;
  smtp?: Smtp;
  /** Where people find the console, without a final slash. */
  publicUrl?: string;
}

/** Between two messages to one address. Slack takes one a second, and a channel of Discord 30 a minute. */
export const GAP_MS: Partial<Record<Receiver['kind'], number>> = { slack: 1100, discord: 2100 };

export const NO_SMTP =
  'Mail needs SCRAPESINK_SMTP_URL, such as smtps://user:password@mail.example.com. Set it, and restart.';

const CHAT_LINES = 10;
const MAIL_LINES = 50;

export async function send(
  { kind, address, secret }: Receiver,
  message: Message & { reached: string[] },
  { smtp, publicUrl }: AlertSettings,
  limits: Limits,
): Promise<TryResult> {
  if (kind === 'webhook') return postJson(address, webhookPost(message, secret, Date.now()), limits);
  const prose = proseOf(message, publicUrl, kind === 'email' ? MAIL_LINES : CHAT_LINES);
  if (kind !== 'email') return postJson(address, (kind === 'slack' ? slackPost : discordPost)(prose), limits);
  return smtp ? sendMail(smtp, address, message, prose, limits) : { status: null, error: NO_SMTP };
}
