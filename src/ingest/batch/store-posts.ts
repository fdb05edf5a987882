/** The transaction of a batch: lock the source, look up, decide, write. */

import type { Database } from '../../db/pool/connection.ts';
import type { Receipt } from '../../db/runs/receipts.ts';
import { Refusal } from '../../model/errors.ts';
import { countProblems, type ProblemCount, quote } from '../../model/problems.ts';
import { inTransaction, type TransactionOptions } from '../transaction.ts';
import { checkPosts } from './check-posts.ts';
import { errorsOf, sameMode } from './clean-batch.ts';
import { type KeyLookUp, lookUpBatchKeys } from './look-up.ts';
import type { Post } from './receive.ts';
import type { Reply } from './reply.ts';
import { write } from './write.ts';

export interface Answer {
  reply: Reply;
  /** Whether an earlier request with the same idempotency key did the work. */
  isRepeat: boolean;
  /** All of them, for the metrics, whereas the reply lists only the first. */
  rejections: ProblemCount[];
}

/** Whether a post can join others in one transaction, provided that they have no record key in common. */
export function canJoin(post: Post, others: Post[]): boolean {
  const [first] = others;
  if (
    first === undefined ||
    [post, first].some(({ dryRun, isWholeRun, batch }) => dryRun || isWholeRun || batch.isAhead)
  )
    return false;
  const hasSameKey = others.some(
    ({ idempotency }) => idempotency !== null && idempotency.key === post.idempotency?.key,
  );
  const sameRun = post.dataset === first.dataset && post.run === first.run && post.kind === first.kind;
  return sameRun && sameMode(post.batch, first.batch) && !hasSameKey;
}

/** Stores posts that `canJoin` in one transaction. Each is checked and answered as if it had come alone. */
export function storePosts(database: Database, posts: Post[]): Promise<(Answer | Refusal)[]> {
  const { dataset, source, run, dryRun } = posts[0] as Post;
  const options: TransactionOptions<KeyLookUp> = {
    dataset,
    source,
    run,
    dryRun,
    isNews: true,
    receiptKeys: posts.flatMap(({ idempotency }) => idempotency?.key ?? []),
    find: (scope) =>
      lookUpBatchKeys(
        scope,
        posts.map(({ batch }) => batch),
      ),
  };
  return inTransaction(database, options, async (tx, state, keys) => {
    const earlier = posts.map((post) => earlierAnswer(post, state.receipts));
    const fresh = posts.filter((_, i) => earlier[i] === null);
    if (fresh.length === 0) return earlier as (Answer | Refusal)[];

    const plan = await checkPosts(tx, fresh, state, keys);
    const replies = await write(tx, plan);
    const answers = plan.results.map(({ batch }, i) => ({
      reply: replies[i] as Reply,
      isRepeat: false,
      rejections: countProblems(errorsOf(batch)),
    }));
    return earlier.map((answer) => answer ?? (answers.shift() as Answer));
  });
}

function earlierAnswer({ idempotency }: Post, receipts: Receipt[]): Answer | Refusal | null {
  const receipt = receipts.find(({ key }) => key === idempotency?.key);
  if (receipt === undefined) return null;
  if (receipt.requestHash === idempotency?.requestHash)
    return { reply: receipt.reply as Reply, isRepeat: true, rejections: [] };
  const message = `The Idempotency-Key ${quote(receipt.key)} was used for another request. Give each batch its own key.`;
  return new Refusal('key_reused', message);
}
