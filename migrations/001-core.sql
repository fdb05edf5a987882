-- The fixed tables. Each dataset also has tables of its own, made by src/db/dataset-tables.ts.
-- Names that users choose are compared as bytes (collation "C"), so that no locale upgrade can reorder an index.
-- No two indexes of a large table start alike: for a source that its statistics lack, the planner cannot tell them apart.
-- The large tables have no foreign keys: a check for each row would slow every batch, and one writer owns each source.

create table scrapesink.datasets (
  id integer generated always as identity primary key,
  name text collate "C" not null unique,
  version integer not null,
  -- The declared fields, then the removed ones, as {id, name, type, unit}. A field's column is f<id>.
  columns jsonb not null
);

create table scrapesink.definitions (
  dataset_id integer not null references scrapesink.datasets on delete cascade,
  version integer not null,
  -- json, not jsonb, because the order of the fields matters.
  definition json not null,
  created_at timestamptz not null default now(),
  primary key (dataset_id, version)
);

-- Datasets that the first start creates. Creating one deletes its row, so a user who removes it is rid of it.
create table scrapesink.starter_datasets (name text primary key);

insert into scrapesink.starter_datasets values ('products');

create table scrapesink.sources (
  dataset_id integer not null references scrapesink.datasets on delete cascade,
  source text collate "C" not null,
  last_record_id integer not null,
  last_batch integer not null,
  live_records integer not null,
  -- No run that was finished as complete begins after this instant.
  horizon timestamptz,
  created_at timestamptz not null default now(),
  last_ingest_at timestamptz not null,
  primary key (dataset_id, source)
);

create table scrapesink.runs (
  dataset_id integer not null references scrapesink.datasets on delete cascade,
  source text collate "C" not null,
  run text collate "C" not null,
  -- 'named' by the client, 'daily' if it took the default name, or 'replay'.
  kind text not null,
  -- The source's batch that created the run.
  first_batch integer not null,
  -- The times of its earliest and its latest record.
  started_at timestamptz not null,
  latest_at timestamptz not null,
  last_batch_at timestamptz not null,
  finished_at timestamptz,
  undone_at timestamptz,
  -- What the client said at finish: 'no', 'complete' or 'forced'.
  claim text not null,
  -- Set while the run counts as complete: the instant from which the records that it did not name are gone.
  complete_from timestamptz,
  -- How many records may change their past before low_count has to be judged again.
  slack integer not null default 0,
  gone integer not null default 0,
  discarded integer not null,
  parser_version text,
  definition_version integer not null,
  -- {inserted, updated, unchanged, duplicate, late, quarantined, held}
  outcomes jsonb not null,
  -- {records, filled: {field: count}, rejections: [{field, code, count}]}
  statistics jsonb not null,
  -- The findings that stand, and those that a release accepted.
  findings jsonb not null,
  accepted jsonb not null,
  -- The evidence of the run's last records, by which a small batch is judged.
  recent json not null,
  primary key (dataset_id, source, run)
) with (fillfactor = 50);

create index runs_by_start on scrapesink.runs (dataset_id, source, started_at);

-- Every sighting, packed as src/db/write/sighting-pack.ts describes: one row for each batch and UTC day.
create table scrapesink.sightings (
  dataset_id integer not null,
  source text collate "C" not null,
  first_at timestamptz not null,
  batch integer not null,
  run text collate "C" not null,
  last_at timestamptz not null,
  min_record_id integer not null,
  max_record_id integer not null,
  record_ids bytea not null,
  offsets bytea,
  pages bytea,
  primary key (dataset_id, source, first_at, batch)
);

create index sightings_by_run on scrapesink.sightings (run, dataset_id, source, first_at, batch);

-- The content of a sighting that lost to a later arrival at the same instant.
create table scrapesink.displaced (
  dataset_id integer not null,
  source text collate "C" not null,
  record_id integer not null,
  at timestamptz not null,
  batch integer not null,
  -- {hash, values: {field: value}, extra, raw}
  content json not null,
  primary key (dataset_id, source, record_id, at, batch)
);

-- Keys that a run named without a sighting: those of its quarantined and its held records.
create table scrapesink.mentions (
  dataset_id integer not null,
  source text collate "C" not null,
  ref text collate "C" not null,
  run text collate "C" not null,
  primary key (dataset_id, source, ref, run)
);

create table scrapesink.held_batches (
  dataset_id integer not null,
  source text collate "C" not null,
  run text collate "C" not null,
  id bigint generated always as identity,
  fetched_at timestamptz not null,
  mode text not null,
  clear text[] not null,
  -- The records as sent, in JSON Lines.
  records text not null,
  primary key (dataset_id, source, run, id)
);

create table scrapesink.quarantine (
  dataset_id integer not null,
  source text collate "C" not null,
  id bigint generated always as identity,
  -- A hash of the record without its time and its page.
  fingerprint text collate "C" not null,
  ref text collate "C",
  key text,
  url text,
  -- JSON text, whose escapes can hold the characters that jsonb refuses. A broken line is a JSON string.
  record text not null,
  -- [{field, code, message}], from the latest time that the record was tried.
  errors jsonb not null,
  primary key (dataset_id, source, id),
  unique (fingerprint, dataset_id, source)
);

-- One row for each time that a quarantined record was sent. An item is in quarantine while one is not yet replayed.
create table scrapesink.quarantine_sends (
  dataset_id integer not null,
  source text collate "C" not null,
  item_id bigint not null,
  id bigint generated always as identity,
  run text collate "C" not null,
  at timestamptz not null,
  own_time boolean not null,
  mode text not null,
  clear text[] not null,
  page text collate "C",
  received_at timestamptz not null default now(),
  replayed_by text collate "C",
  primary key (dataset_id, source, item_id, id)
);

create index quarantine_sends_by_run on scrapesink.quarantine_sends (run, dataset_id, source);

create table scrapesink.idempotency (
  dataset_id integer not null,
  source text collate "C" not null,
  key text collate "C" not null,
  run text collate "C" not null,
  request_hash text not null,
  reply json not null,
  created_at timestamptz not null default now(),
  primary key (dataset_id, source, key)
);

-- The change feed: one row for each write that changed current records, packed as src/model/changes.ts describes.
create table scrapesink.changes (
  dataset_id integer not null,
  source text collate "C" not null,
  id bigint generated always as identity,
  position bigint,
  created_at timestamptz not null default now(),
  count integer not null,
  pack text not null,
  primary key (dataset_id, source, id)
);

create index changes_by_position on scrapesink.changes (dataset_id, position) where position is not null;

create table scrapesink.change_counters (
  dataset_id integer primary key references scrapesink.datasets on delete cascade,
  last_position bigint not null default 0
);

-- Runs at commit and holds the counter's row until the commit is visible, so positions appear in order with no gaps,
-- and no writer waits on another's round trip.
create function scrapesink.number_change() returns trigger language plpgsql as $$
declare
  taken bigint;
begin
  update scrapesink.change_counters set last_position = last_position + 1
    where dataset_id = new.dataset_id returning last_position into taken;
  update scrapesink.changes set position = taken
    where dataset_id = new.dataset_id and source = new.source and id = new.id;
  return null;
end $$;

create constraint trigger number_change after insert on scrapesink.changes
  deferrable initially deferred for each row execute function scrapesink.number_change();

-- The default compression is slower than the rest of a batch together. A server without lz4 stores these as they are.
do $$
begin
  alter table scrapesink.changes alter pack set compression lz4;
  alter table scrapesink.held_batches alter records set compression lz4;
exception when feature_not_supported then
  alter table scrapesink.changes alter pack set storage external;
end $$;

alter table scrapesink.sightings
  alter record_ids set storage external, alter offsets set storage external, alter pages set storage external;
