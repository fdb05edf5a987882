/** Cleans a body under a definition that no dataset has yet, so that it can be tried before one is created. */

import { compileDefinition } from '../../clean/compile.ts';
import { decodeBody } from '../../decode/body.ts';
import type { Resolved } from '../../definition/schema.ts';
import { JsonText, parseJson, stringifyJson } from '../../model/basics/json.ts';
import { Refusal } from '../../model/errors.ts';
import { countProblems, type ProblemCount } from '../../model/problems.ts';
import { cleanBatch } from './clean-batch.ts';
import { withItems } from './items.ts';
import type { PostRequest } from './receive.ts';
import { previewOf } from './reply.ts';

export interface PreviewRequest extends Pick<PostRequest, 'body' | 'contentType' | 'source' | 'fetchedAt'> {
  /** As JSON text. */
  definition: string;
}

export interface PreviewResult {
  resolved: Resolved;
  received: number;
  records: number;
  duplicate: number;
  quarantined: number;
  warnings: ProblemCount[];
  preview: JsonText;
}

export async function previewBody({
  definition,
  body,
  contentType,
  source,
  fetchedAt,
}: PreviewRequest): Promise<PreviewResult> {
  const cleaner = compileDefinition(definitionOf(definition));
  const now = Date.now();
  const divided = withItems(cleaner, await decodeBody(body, contentType, cleaner));
  const batch = cleanBatch(
    cleaner,
    { ...divided, mode: 'replace', clear: [], fetchedAt: () => fetchedAt ?? now },
    source,
    now,
  );
  return {
    resolved: cleaner.resolved,
    received: batch.inputs.length,
    records: batch.keys.size,
    duplicate: batch.duplicates.length,
    quarantined: batch.rejected.length,
    warnings: countProblems(batch.accepted.flatMap(({ record }) => record.warnings)),
    // It is as large as the batch, so it is serialised here and not in the main thread.
    preview: new JsonText(stringifyJson(previewOf(cleaner.shape.fields, batch))),
  };
}

function definitionOf(text: string): unknown {
  try {
    return parseJson(text);
  } catch (cause) {
    throw new Refusal('invalid', '`definition` is not valid JSON. Give what a PUT of the dataset would take.', {
      cause,
    });
  }
}
