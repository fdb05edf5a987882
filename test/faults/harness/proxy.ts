/** A TCP proxy on loopback that fails in the ways that a network does. */

import { once } from 'node:events';
import net from 'node:net';

type Direction = 'request' | 'reply';

interface Link {
  server: net.Socket;
  cut(): void;
  /** From now on it passes nothing, not even a close, and reads no more. */
  stall(): void;
}

type Act = (link: Link, chunk: Buffer) => void;

export async function startProxy(target: () => number) {
  const links = new Set<Link>();
  const traps = new Set<(direction: Direction, chunk: Buffer, link: Link) => boolean>();
  let isSilent = false;

  const listener = net.createServer({ noDelay: true }, (client) => {
    const server = net.connect({ port: target(), host: '127.0.0.1', noDelay: true });
    let isStalled = false;
    const link: Link = {
      server,
      cut() {
        links.delete(link);
        for (const socket of [client, server]) socket.destroy();
      },
      stall() {
        isStalled = true;
        for (const socket of [client, server]) socket.pause();
      },
    };
    function relay(direction: Direction, from: net.Socket, to: net.Socket) {
      from.on('error', () => {});
      from.on('data', (chunk) => {
        if ([...traps].some((trap) => trap(direction, chunk, link)) || to.write(chunk)) return;
        from.pause();
        to.once('drain', () => isStalled || from.resume());
      });
      from.on('close', () => isStalled || to.end(link.cut));
    }
    links.add(link);
    relay('request', client, server);
    relay('reply', server, client);
    if (isSilent) link.stall();
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const { port } = listener.address() as net.AddressInfo;

  /** Hands the next chunk that matches to `act`, instead of passing it on. */
  function trap(direction: Direction, matches: (chunk: Buffer, link: Link) => boolean, act: Act) {
    return new Promise<void>((resolve) => {
      traps.add(function spring(found, chunk, link) {
        if (found !== direction || !matches(chunk, link)) return false;
        traps.delete(spring);
        act(link, chunk);
        resolve();
        return true;
      });
    });
  }

  function cut() {
    for (const link of links) link.cut();
  }

  return {
    port,
    trap,
    cut,
    /** Accepts connections and answers none. Returns the function that lets new ones through again. */
    silence() {
      isSilent = true;
      for (const link of links) link.stall();
      return () => {
        isSilent = false;
      };
    },
    close() {
      listener.close();
      cut();
    },
  };
}

export function cutLink(link: Link) {
  link.cut();
}

export function saying(text: string) {
  return (chunk: Buffer) => chunk.includes(text);
}

/** In the first thing that a source's writer sends, ahead of its first reads. */
export const BEGIN = 'begin isolation';

const SOURCE_LOCKS = /pg_advisory_xact_lock_shared\(.*; select from pg_advisory_xact_lock\(/;

/** A proxy before a database, with the URL that leads through it. Its traps spare the service's background work. */
export async function proxyDatabase(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const target = Number(url.port);
  const proxy = await startProxy(() => target);
  url.port = String(proxy.port);

  const writers = new WeakSet<Link>();
  function noteWriter(chunk: Buffer, link: Link) {
    if (SOURCE_LOCKS.test(chunk.toString('latin1'))) writers.add(link);
    else if (chunk.includes(BEGIN)) writers.delete(link);
    return false;
  }
  void proxy.trap('request', noteWriter, () => {});
  function trap(direction: Direction, matches: (chunk: Buffer) => boolean, act: Act) {
    return proxy.trap(direction, (chunk, link) => writers.has(link) && matches(chunk), act);
  }
  return { ...proxy, url: url.href, trap };
}

export type DatabaseProxy = Awaited<ReturnType<typeof proxyDatabase>>;
