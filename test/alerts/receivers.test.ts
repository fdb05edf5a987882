import { once } from 'node:events';
import net from 'node:net';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { joined, nextDigest } from '../../src/alerts/enqueue.ts';
import { readReceiver, shownReceiver, toOf } from '../../src/alerts/receivers/address.ts';
import { discordPost, slackPost } from '../../src/alerts/receivers/bodies.ts';
import { mailOf, sendMail } from '../../src/alerts/receivers/email.ts';
import { isLinkLocal } from '../../src/alerts/receivers/link-local.ts';
import { fateOf, retryAfterMs } from '../../src/alerts/retry.ts';
import { readAlertSettings } from '../../src/alerts/settings.ts';
import { healthEvents } from '../../src/alerts/watch-health.ts';
import { proseOf, withMessage } from '../../src/alerts/wording.ts';
import type { AlertEvent } from '../../src/model/alerts.ts';
import type { Health } from '../../src/model/health.ts';

const HOSTILE = '<!channel> <@U1> @everyone **b** [x](https://e.example) <img src=x> & \r\nBcc: a@e.example';

function fall(more: Partial<AlertEvent> = {}): AlertEvent {
  const prices = { before: '10', after: '7.5', currency: 'EUR', percent: -25 };
  return withMessage({
    type: 'price.fell',
    source: 'shop',
    key: 'K',
    name: 'Kettle',
    url: null,
    at: '',
    ...prices,
    ...more,
  });
}

function prose(events: AlertEvent[], more = 0) {
  return proseOf({ id: 'msg_1', dataset: 'products', alert: 'mine', events, more }, 'https://sink.example', 10);
}

test.each([
  ['169.254.169.254', true],
  ['169.254.0.1', true],
  ['[fe80::1]', true],
  ['fe80::1%eth0', true],
  ['febf::1', true],
  ['::ffff:169.254.169.254', true],
  ['[::ffff:a9fe:a9fe]', true],
  ['64:ff9b::a9fe:a9fe', true],
  ['fd00:ec2::254', true],
  [new URL('http://0xa9fea9fe').hostname, true],
  ['169.253.255.255', false],
  ['127.0.0.1', false],
  ['10.0.0.1', false],
  ['::1', false],
  ['example.com', false],
])('whether %s is link-local', (host, expected) => {
  expect(isLinkLocal(host)).toBe(expected);
});

test.each([
  ['https://hooks.slack.com/services/T/B/x', { slack: 'https://hooks.slack.com/…' }],
  ['https://discord.com/api/webhooks/1/x', { discord: 'https://discord.com/…' }],
  ['https://user:x@hooks.slack.com.example/x?x', { webhook: 'https://hooks.slack.com.example/…' }],
  ['mailto:a@example.com, b@example.com', { email: 'a@example.com,b@example.com' }],
  ['a@example.com', { email: 'a@example.com' }],
])('%s calls for its form, and is shown without its secret', (address, shown) => {
  expect(shownReceiver(readReceiver(toOf(address)))).toEqual(shown);
});

test.each([
  [
    { SCRAPESINK_NOTIFY: 'hooks.example/private' },
    'SCRAPESINK_NOTIFY needs a URL that begins with https:// or http://.',
  ],
  [{ SCRAPESINK_NOTIFY: 'mailto:a@example.com' }, /^Mail needs SCRAPESINK_SMTP_URL/],
  [{ SCRAPESINK_NOTIFY: 'mailto:a@example.com\nBcc: b@example.com' }, /plain mail addresses/],
  [{ SCRAPESINK_SMTP_URL: 'user:private@host' }, /^SCRAPESINK_SMTP_URL is not a URL like/],
])('%j stops the start', (env: Record<string, string>, message) => {
  expect(() => readAlertSettings((name) => env[name])).toThrow(message);
});

test('a new low takes the place of its fall in a message for people', () => {
  expect(prose([fall(), fall({ type: 'price.low' }), fall({ key: 'L' })], 4)).toEqual({
    title: 'products, shop: 1 price fell, 1 new low, 4 more (mine)',
    lines: [
      { text: 'Kettle at shop fell from 10 to 7.50 EUR (-25%), its lowest yet.', url: null },
      { text: 'Kettle at shop fell from 10 to 7.50 EUR (-25%).', url: null },
    ],
    more: 4,
    link: 'https://sink.example/#/datasets/products/changes?source=shop',
  });
});

test('scraped text stays text', () => {
  const hostile = prose([fall({ name: HOSTILE, source: HOSTILE, url: 'javascript:alert(1)' })]);
  const slack = JSON.parse(slackPost(hostile).body);
  expect(slack.text).not.toMatch(/[<>]/);
  expect([slack.mrkdwn, slack.blocks[0].text.type]).toEqual([false, 'plain_text']);
  const discord = JSON.parse(discordPost({ ...hostile, link: null }).body);
  expect(discord.content).not.toMatch(/@\w|(?<!\\)[*<[]|https:\/\//);
  expect(discord.allowed_mentions).toEqual({ parse: [] });
  const mail = mailOf(hostile);
  expect(mail.subject).not.toMatch(/[\r\n]/);
  expect(mail.html).not.toMatch(/<img|<!|javascript/);
});

test('a message fits its chat however much escaping adds, and counts what it leaves out', () => {
  const long = prose(
    Array.from({ length: 100 }, () => fall({ name: '<'.repeat(300), source: '<'.repeat(200) })),
    5,
  );
  const texts = [
    [JSON.parse(slackPost(long).body).text, 3000],
    [JSON.parse(discordPost(long).body).content, 2000],
  ];
  for (const [text, limit] of texts) {
    expect(text.length).toBeLessThanOrEqual(limit);
    expect(text.split('•').length - 1 + Number(/and (\d+) more/.exec(text)?.[1])).toBe(105);
  }
});

test('a digest keeps the largest moves, and is due at its next time', () => {
  const small = { events: Array.from({ length: 100 }, () => fall()), more: 3 };
  const { events, more } = joined(small, { events: [fall({ percent: 80 })], more: 1 });
  expect([events.length, events[0]?.percent, more]).toEqual([100, 80, 5]);
  const now = Date.parse('2026-03-04T08:00Z');
  expect(['08:01', '08:00'].map((time) => nextDigest(time, now).getTime() - now)).toEqual([60_000, 86_400_000]);
});

test.each([
  [{ error: null }, 0, 1, { status: 'delivered' }],
  [{ error: 'x' }, 0, 1, { status: 'pending', dueInMs: 2000, holdsBack: true }],
  [{ error: 'x', isRefused: true }, 3, 1, { status: 'pending', dueInMs: 16_000, holdsBack: false }],
  [{ error: 'x' }, 5000, 1, { status: 'pending', dueInMs: 600_000, holdsBack: true }],
  [{ error: 'x', retryAfterMs: 7e6 }, 0, 1, { status: 'pending', dueInMs: 7e6, holdsBack: true }],
  [{ error: 'x', isRefused: true, isFinal: true }, 0, 1, { status: 'failed' }],
  [{ error: 'x' }, 150, 0, { status: 'failed' }],
])('the fate of %j after %i failures', (outcome, failures, leftMs, fate) => {
  expect(fateOf({ status: null, ...outcome }, { failures, leftMs })).toEqual(fate);
});

test('Retry-After is seconds or a date', () => {
  const headers = ['7', '0.5', 'Thu, 01 Jan 1970 00:01:00 GMT', 'soon', undefined];
  expect(headers.map((header) => retryAfterMs(header, 0))).toEqual([7000, 500, 60_000, 0, 0]);
});

test('a spell of trouble is told at its start and at its end', () => {
  const healths: Health[] = ['no_runs', 'healthy', 'held', 'discarded', 'no_runs', 'healthy', 'silent', 'silent'];
  let known = new Set<string>();
  const told = healths.map((health) => {
    const { events, troubled } = healthEvents(
      [{ source: 's', health, reason: '', nextStep: null, run: null }],
      known,
      '',
    );
    known = new Set(troubled);
    return events.map(({ type }) => type).join();
  });
  expect(told).toEqual(['', '', 'source.unhealthy', '', '', 'source.recovered', 'source.unhealthy', '']);
});

test('a mail is tried again only for the recipient that put it off', async () => {
  const received: string[][] = [];
  let refusals = 2;
  const server = net.createServer(async (socket) => {
    const recipients: string[] = [];
    let isBody = false;
    socket.on('error', () => {}).write('220 ready\r\n');
    for await (const line of createInterface(socket)) {
      if (isBody && line !== '.') continue;
      if (isBody) received.push(recipients);
      isBody = line === 'DATA';
      const address = /^RCPT TO:<(.+)>/.exec(line)?.[1];
      const isPutOff = address === 'b@example.com' && refusals-- > 0;
      if (address && !isPutOff) recipients.push(address);
      socket.write(`${isPutOff ? 450 : isBody ? 354 : 250} said\r\n`);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const smtp = { url: `smtp://127.0.0.1:${(server.address() as net.AddressInfo).port}`, from: 'Sink <s@example.com>' };
  const prose = proseOf({ id: 'm', dataset: 'd', alert: 'a', events: [fall()], more: 0 }, undefined, 50);
  const limits = { timeoutMs: 10_000, signal: new AbortController().signal };
  const send = (reached: string[] = []) =>
    sendMail(smtp, 'a@Example.com,b@example.com', { id: 'm', reached }, prose, limits);

  const { reached } = await send();
  expect(fateOf(await send(reached), { failures: 1, leftMs: 1 })).toMatchObject({
    status: 'pending',
    holdsBack: false,
  });
  expect(await send(reached)).toEqual({ status: 250, error: null });
  expect(received).toEqual([['a@example.com'], ['b@example.com']]);
});
