/**
 * Lets the writes of one source wait their turn in the process, so that a busy source takes one connection. Posts that
 * have waited together share a transaction, and so one commit.
 */

import type { Database } from '../db/connection.ts';
import { Refusal } from '../model/errors.ts';
import { takeDisjoint } from './batch.ts';
import { type Answer, canJoin, type Post, writePosts } from './post.ts';

/** Beyond this many records, sharing a transaction saves nothing. */
const JOINED_RECORDS = 2000;

interface Waiting {
  post: Post;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

interface Line {
  /** Settles when all that is in the line has had its turn. */
  end: Promise<unknown>;
  /** The posts at the end of the line, which later ones may join. */
  open: Waiting[] | null;
}

export interface Queue {
  post(post: Post): Promise<Answer>;
  alone<T>(dataset: string, source: string, work: () => Promise<T>): Promise<T>;
}

export function createQueue(database: Database): Queue {
  const lines = new Map<string, Line>();

  function enter<T>(id: string, open: Waiting[] | null, work: () => Promise<T>): Promise<T> {
    const result = (lines.get(id)?.end ?? Promise.resolve()).then(work);
    const leave = (): unknown => lines.get(id) === line && lines.delete(id);
    const line: Line = { open, end: result.then(leave, leave) };
    lines.set(id, line);
    return result;
  }

  async function drain(id: string, waiting: Waiting[]): Promise<void> {
    while (waiting.length > 0) {
      const group = takeDisjoint(waiting, ({ post }) => post.batch, fits);
      const answers = await writePosts(
        database,
        group.map(({ post }) => post),
      ).catch((error: unknown) => {
        for (const { reject } of group) reject(error);
        return [];
      });
      answers.forEach((answer, i) => {
        if (answer instanceof Refusal) group[i]?.reject(answer);
        else group[i]?.resolve(answer);
      });
    }
    const line = lines.get(id);
    if (line?.open === waiting) line.open = null;
  }

  return {
    post: (post) =>
      new Promise((resolve, reject) => {
        const id = `${post.dataset.name} ${post.source}`;
        const open = lines.get(id)?.open;
        const waiting = open ?? [];
        waiting.push({ post, resolve, reject });
        if (!open) void enter(id, waiting, () => drain(id, waiting));
      }),
    alone: (dataset, source, work) => enter(`${dataset} ${source}`, null, work),
  };
}

function fits({ post }: Waiting, taken: Waiting[]): boolean {
  const posts = taken.map((waiting) => waiting.post);
  const records = posts.reduce((sum, { batch }) => sum + batch.inputs.length, post.batch.inputs.length);
  return records <= JOINED_RECORDS && canJoin(post, posts);
}
