-- Keeps what was sent. Each sighting names its input, and each batch its place in the order of arrival, so that a source
-- can be sent again from the database alone. src/db/upgrade/ then makes up the inputs of what is stored already.

-- A rebuild fills new tables, and then points the dataset at them. Until its first, a dataset's tables bear its id.
alter table scrapesink.datasets add tables_id integer;

-- Tables that no dataset uses: those that a rebuild is filling, and those that it has replaced. Their rows in the fixed
-- tables have the dataset_id -tables_id, so those tables cannot refer to the datasets.
create table scrapesink.spare_tables (
  tables_id integer primary key,
  drop_at timestamptz not null
);

alter table scrapesink.sources
  drop constraint sources_dataset_id_fkey,
  alter last_batch type bigint,
  -- No part of a merge has a later time.
  add last_part_at timestamptz,
  -- The fields that were added or removed, until the source's past has been read again.
  add unfilled text[] not null default '{}',
  -- Counts the changes to batches that had already arrived, such as an undo, which a rebuild under way must notice.
  add rewrites integer not null default 0,
  -- The sightings up to this batch have been compacted.
  add compacted_batch bigint not null default 0;

alter table scrapesink.runs
  drop constraint runs_dataset_id_fkey,
  alter first_batch type bigint,
  -- The run as it was before its last undo, for a redo.
  add before_undo json;

alter table scrapesink.displaced alter batch type bigint;
alter table scrapesink.page_verdicts alter first_batch type bigint;

-- The packed columns are described in src/db/sightings/pack.ts.
alter table scrapesink.sightings
  alter batch type bigint,
  add count integer,
  add inputs bytea,
  add times text,
  -- The length of the inputs, by which slow work bounds its memory.
  add bytes integer not null default 0,
  -- How many were inserted, updated, duplicate and late. The others were unchanged.
  add outcomes integer[] not null default '{0,0,0,0}',
  add mode text not null default 'replace',
  add clear text[] not null default '{}',
  add definition_version integer,
  -- The batch's own time, for the records that have none, and when it arrived.
  add fetched_at timestamptz,
  add received_at timestamptz,
  -- For what a replay stored, the run that sent it.
  add sent_by text collate "C";

update scrapesink.sightings s
set count = octet_length(record_ids) / 4, fetched_at = first_at, received_at = r.last_batch_at,
  definition_version = r.definition_version
from scrapesink.runs r where (r.dataset_id, r.source, r.run) = (s.dataset_id, s.source, s.run);

alter table scrapesink.sightings
  alter count set not null, alter definition_version set not null, alter fetched_at set not null,
  alter received_at set not null, alter inputs set storage external;

-- A query asks for an index by batch with a cast to bigint, so that no other query can be planned on it.
create index sightings_by_batch on scrapesink.sightings ((dataset_id::bigint), source, batch);
create index sightings_by_sender on scrapesink.sightings (sent_by, dataset_id, source) where sent_by is not null;

-- It now keeps discarded and undone records too, for 30 days.
alter table scrapesink.held_batches
  add batch bigint,
  add received_at timestamptz,
  -- What had become of the records: 'held', 'stored' or 'quarantined'.
  add was text not null default 'held',
  -- 'discard' or 'undo', and null while they are held.
  add removed_by text,
  add removed_at timestamptz;

create index held_batches_by_batch on scrapesink.held_batches ((dataset_id::bigint), source, batch);
create index held_batches_by_age on scrapesink.held_batches (removed_at) where removed_at is not null;

alter table scrapesink.quarantine_sends
  add batch bigint,
  -- The batch's own time, and the record's as it was written, unless that is `at` in ISO 8601.
  add fetched_at timestamptz,
  add time text,
  -- The replay that had stored it until it was undone, for a redo.
  add undone_replay text collate "C";

create index quarantine_sends_by_batch on scrapesink.quarantine_sends ((dataset_id::bigint), source, batch);
create index quarantine_sends_of_parts on scrapesink.quarantine_sends (source, dataset_id)
  where mode = 'merge' and replayed_by is null;
create index quarantine_by_key on scrapesink.quarantine (ref, dataset_id, source) where ref is not null;

-- Held and quarantined records had no place in the order of arrival. Each batch of them gets one after all others.
create sequence scrapesink.arrivals;

update scrapesink.held_batches h set batch = s.last_batch + numbered.n, received_at = r.last_batch_at
from scrapesink.sources s, scrapesink.runs r,
  (select id, nextval('scrapesink.arrivals') as n from (select id from scrapesink.held_batches order by id) ids) numbered
where numbered.id = h.id and (s.dataset_id, s.source) = (h.dataset_id, h.source)
  and (r.dataset_id, r.source, r.run) = (h.dataset_id, h.source, h.run);

update scrapesink.quarantine_sends q set batch = s.last_batch + numbered.n, fetched_at = at
from scrapesink.sources s, (
  select *, nextval('scrapesink.arrivals') as n from (
    select dataset_id, source, run, received_at, mode, clear from scrapesink.quarantine_sends
    group by 1, 2, 3, 4, 5, 6 order by min(id)) batches) numbered
where (s.dataset_id, s.source) = (q.dataset_id, q.source)
  and (numbered.dataset_id, numbered.source, numbered.run, numbered.received_at, numbered.mode, numbered.clear)
    = (q.dataset_id, q.source, q.run, q.received_at, q.mode, q.clear);

update scrapesink.sources set last_batch = last_batch + (select last_value from scrapesink.arrivals where is_called)
where (select is_called from scrapesink.arrivals);

drop sequence scrapesink.arrivals;

alter table scrapesink.held_batches alter batch set not null, alter received_at set not null;
alter table scrapesink.quarantine_sends alter batch set not null, alter fetched_at set not null;

-- Every dataset's own tables, as src/db/datasets/own-tables.ts makes and describes them.
do $$
declare
  dataset integer;
begin
  for dataset in select id from scrapesink.datasets loop
    execute format('alter table scrapesink.records_%s add last_input integer not null default 0, add input_hashes text collate "C"', dataset);
    execute format('create table scrapesink.inputs_%s (record_id integer not null, number integer not null,
      source text collate "C" not null, input text not null, primary key (source, number, record_id))', dataset);
  end loop;
end $$;

do $$
declare
  dataset integer;
begin
  alter table scrapesink.sightings alter times set compression lz4;
  for dataset in select id from scrapesink.datasets loop
    execute format('alter table scrapesink.inputs_%s alter input set compression lz4', dataset);
  end loop;
exception when feature_not_supported then
end $$;
