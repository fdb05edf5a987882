/** What a webhook, Slack and Discord are sent. In the two chats, scraped text can neither mention nor format. */

import { createHmac } from 'node:crypto';
import type { Message } from '../../model/alerts.ts';
import { fitted, type Prose } from '../wording.ts';
import type { JsonRequest } from './post.ts';

/** Of a section's text. */
const SLACK_LENGTH = 3000;
const DISCORD_LENGTH = 2000;
const DISCORD_SUPPRESS_EMBEDS = 4;
const LINK_TEXT = 'Open the console';

/** By the Standard Webhooks scheme. Each try is signed anew, since receivers refuse an old timestamp. */
export function webhookPost(message: Message, secret: string | undefined, now: number): JsonRequest {
  const { id, dataset, alert, events, more } = message;
  const body = JSON.stringify({ id, dataset, alert, events, more });
  const timestamp = String(Math.floor(now / 1000));
  const headers = { 'webhook-id': id, 'webhook-timestamp': timestamp };
  if (secret === undefined) return { body, headers };
  const key = Buffer.from(secret.replace('whsec_', ''), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { body, headers: { ...headers, 'webhook-signature': `v1,${signature}` } };
}

/** The blocks are what a channel shows, and `text` is what a notification does. */
export function slackPost(prose: Prose): JsonRequest {
  const escaped = (text: string): string =>
    text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const text = fitted(prose, SLACK_LENGTH, escaped);
  const link = prose.link && { type: 'mrkdwn', text: `<${escaped(prose.link)}|${LINK_TEXT}>`, verbatim: true };
  const sections = [{ type: 'plain_text', text, emoji: false }, ...(link ? [link] : [])];
  const blocks = sections.map((section) => ({ type: 'section', text: section }));
  return { body: JSON.stringify({ text, blocks, mrkdwn: false, unfurl_links: false, unfurl_media: false }) };
}

export function discordPost(prose: Prose): JsonRequest {
  // A backslash does not stop a mention from looking like one, and a space of no width does.
  const escaped = (text: string): string => text.replace(/[\\*_~`|<>[\]#]|:(?=\S)/g, '\\$&').replaceAll('@', '@\u200b');
  const link = prose.link ? `\n[${LINK_TEXT}](<${prose.link}>)` : '';
  const ending = link.length < DISCORD_LENGTH / 2 ? link : '';
  const content = fitted(prose, DISCORD_LENGTH - ending.length, escaped) + ending;
  return { body: JSON.stringify({ content, allowed_mentions: { parse: [] }, flags: DISCORD_SUPPRESS_EMBEDS }) };
}
