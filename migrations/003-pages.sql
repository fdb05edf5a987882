-- Raw pages. The foreign keys are what keeps a fetch from ever pointing at a missing body.
-- No index starts with the plain dataset_id. For a dataset that the statistics lack, the planner would take that column
-- alone to be selective enough, and read all the dataset's rows for each look-up. A query that wants a dataset's rows
-- in the order of time asks for the index by a cast to bigint.

-- The start of a Brotli stream that many bodies share, as src/pages/codec.ts describes. `id` is its SHA-256.
create table scrapesink.page_templates (
  dataset_id integer not null references scrapesink.datasets on delete cascade,
  id bytea not null,
  bytes bytea not null,
  primary key (id, dataset_id)
);

create table scrapesink.page_bodies (
  dataset_id integer not null references scrapesink.datasets on delete cascade,
  -- The SHA-256 and the length of the page as it was posted.
  hash bytea not null,
  size integer not null,
  -- 'br', or 'br-template' for the rest of the stream that the template begins.
  codec text not null,
  template bytea,
  -- The compressed bytes are here or in an object.
  bytes bytea,
  bucket text,
  object text,
  primary key (hash, dataset_id),
  foreign key (template, dataset_id) references scrapesink.page_templates deferrable initially deferred,
  check ((bytes is null) <> (object is null))
);

create index page_bodies_by_template on scrapesink.page_bodies (template, dataset_id) where template is not null;

alter table scrapesink.page_templates alter bytes set storage external;
-- Out of line, a short body would pay for a second row and an index entry.
alter table scrapesink.page_bodies alter bytes set storage main;

create table scrapesink.page_fetches (
  dataset_id integer not null references scrapesink.datasets on delete cascade,
  -- A hash of all that tells one fetch from another, since a URL can be too long for an index.
  fingerprint bytea not null,
  id bigint generated always as identity,
  source text collate "C" not null,
  run text collate "C" not null,
  -- Empty for a page that was given none.
  type text collate "C" not null,
  url text collate "C" not null,
  fetched_at timestamptz not null,
  status smallint,
  content_type text not null,
  hash bytea not null,
  primary key (fingerprint, dataset_id),
  foreign key (hash, dataset_id) references scrapesink.page_bodies deferrable initially deferred
);

create index page_fetches_by_time on scrapesink.page_fetches ((dataset_id::bigint), fetched_at, id);
create index page_fetches_by_run on scrapesink.page_fetches (run, dataset_id, fetched_at, id);
create index page_fetches_by_hash on scrapesink.page_fetches (hash, dataset_id, fetched_at, id);
create index page_fetches_by_url on scrapesink.page_fetches (hashtextextended(url, 0), dataset_id, fetched_at, id);
create index page_fetches_by_type on scrapesink.page_fetches (source, dataset_id, type, fetched_at, id);

-- How the records that a run took from a page fared. The page itself may come later, or never.
create table scrapesink.page_verdicts (
  dataset_id integer not null references scrapesink.datasets on delete cascade,
  source text collate "C" not null,
  hash bytea not null,
  run text collate "C" not null,
  -- The run's. It changes when a run is undone and sent again, which leaves the old verdicts void.
  first_batch integer not null,
  -- A record was rejected, had a warning, or lacked a field that the source usually fills.
  flawed boolean not null,
  -- A record came in a batch that showed drift.
  drifted boolean not null,
  judged_at timestamptz not null default now(),
  primary key (hash, dataset_id, source, first_batch)
);

create index page_verdicts_by_time on scrapesink.page_verdicts ((dataset_id::bigint), judged_at);
create index page_verdicts_of_drift on scrapesink.page_verdicts (first_batch, dataset_id, source, flawed) where drifted;

-- Objects that no body refers to: uploads under way, and those of deleted bodies. Each is removed from its bucket once
-- it is due. No name is used twice, so a removal cannot hit a later upload of the same page.
create table scrapesink.page_litter (
  bucket text not null,
  object text collate "C" not null,
  due_at timestamptz not null,
  -- Its removal may have begun, so no body may refer to it any more.
  condemned boolean not null,
  primary key (object, bucket)
);

create index page_litter_by_time on scrapesink.page_litter (due_at);

create function scrapesink.litter_object() returns trigger language plpgsql as $$
begin
  insert into scrapesink.page_litter values (old.bucket, old.object, now(), true);
  return null;
end $$;

-- A trigger, so that the cascade from a deleted dataset empties the bucket too.
create trigger litter_object after delete on scrapesink.page_bodies
  for each row when (old.object is not null) execute function scrapesink.litter_object();
