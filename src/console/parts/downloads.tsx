/** Download buttons. */

import type { JSX } from 'preact';
import { apiUrl } from '../api/client.ts';
import { saveDownload } from '../api/save.ts';
import { token } from '../api/session.ts';
import { useTask } from '../lib/load.ts';
import type { Query } from '../lib/route.ts';
import { Failure } from './states.tsx';

const FORMATS = { csv: 'CSV', xlsx: 'Excel', jsonl: 'JSON Lines', parquet: 'Parquet' };

export function Downloads({
  dataset,
  listing,
  query,
}: {
  dataset: string;
  listing: string;
  query: Query;
}): JSX.Element {
  const day = String(query.as_of ?? new Date().toISOString()).slice(0, 10);
  return (
    <nav class="downloads" aria-label="Downloads">
      <span class="muted wide">Download</span>
      {Object.entries(FORMATS).map(([extension, label]) => (
        <Download
          label={label}
          path={`datasets/${dataset}/${listing}.${extension}`}
          query={query}
          name={`${dataset}-${listing}-${day}.${extension}`}
        />
      ))}
    </nav>
  );
}

/** A stored page is someone else's HTML. Under this name, opening the saved file does not run it. */
export function PageDownload({ dataset, hash, label }: { dataset: string; hash: string; label: string }): JSX.Element {
  return (
    <Download
      label={label}
      path={`datasets/${dataset}/pages/${hash}`}
      query={{}}
      name={`page-${hash.slice(0, 12)}.txt`}
    />
  );
}

function Download({
  label,
  path,
  query,
  name,
}: {
  label: string;
  path: string;
  query: Query;
  name: string;
}): JSX.Element {
  const task = useTask();
  if (token.get() === null) {
    return (
      <a class="button small" href={apiUrl(path, query)}>
        {label}
      </a>
    );
  }
  return (
    <>
      <button
        type="button"
        class="small"
        aria-busy={task.busy}
        onClick={() => task.start(() => saveDownload(path, query, name))}
      >
        {label}
      </button>
      <Failure error={task.error} />
    </>
  );
}
