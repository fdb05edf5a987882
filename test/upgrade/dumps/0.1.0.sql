SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA scrapesink;
CREATE FUNCTION scrapesink.litter_object() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  insert into scrapesink.page_litter values (old.bucket, old.object, now(), true);
  return null;
end $$;
CREATE FUNCTION scrapesink.number_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
declare
  taken bigint;
begin
  update scrapesink.change_counters set last_position = last_position + 1
    where dataset_id = new.dataset_id returning last_position into taken;
  update scrapesink.changes set position = taken
    where dataset_id = new.dataset_id and source = new.source and id = new.id;
  return null;
end $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE scrapesink.change_counters (
    dataset_id integer NOT NULL,
    last_position bigint DEFAULT 0 NOT NULL
);
CREATE TABLE scrapesink.changes (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    id bigint NOT NULL,
    "position" bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    count integer NOT NULL,
    pack text NOT NULL
);
ALTER TABLE scrapesink.changes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scrapesink.changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scrapesink.datasets (
    id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    columns jsonb NOT NULL
);
ALTER TABLE scrapesink.datasets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scrapesink.datasets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scrapesink.definitions (
    dataset_id integer NOT NULL,
    version integer NOT NULL,
    definition json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE scrapesink.displaced (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    record_id integer NOT NULL,
    at timestamp with time zone NOT NULL,
    batch integer NOT NULL,
    content json NOT NULL
);
CREATE TABLE scrapesink.held_batches (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    id bigint NOT NULL,
    fetched_at timestamp with time zone NOT NULL,
    mode text NOT NULL,
    clear text[] NOT NULL,
    records text NOT NULL
);
ALTER TABLE scrapesink.held_batches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scrapesink.held_batches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scrapesink.idempotency (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    request_hash text NOT NULL,
    reply json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE scrapesink.mentions (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    ref text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE scrapesink.migrations (
    name text NOT NULL COLLATE pg_catalog."C",
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE scrapesink.page_bodies (
    dataset_id integer NOT NULL,
    hash bytea NOT NULL,
    size integer NOT NULL,
    codec text NOT NULL,
    template bytea,
    bytes bytea,
    bucket text,
    object text,
    CONSTRAINT page_bodies_check CHECK (((bytes IS NULL) <> (object IS NULL)))
);
ALTER TABLE ONLY scrapesink.page_bodies ALTER COLUMN bytes SET STORAGE MAIN;
CREATE TABLE scrapesink.page_fetches (
    dataset_id integer NOT NULL,
    fingerprint bytea NOT NULL,
    id bigint NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL COLLATE pg_catalog."C",
    fetched_at timestamp with time zone NOT NULL,
    status smallint,
    content_type text NOT NULL,
    hash bytea NOT NULL
);
ALTER TABLE scrapesink.page_fetches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scrapesink.page_fetches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scrapesink.page_litter (
    bucket text NOT NULL,
    object text NOT NULL COLLATE pg_catalog."C",
    due_at timestamp with time zone NOT NULL,
    condemned boolean NOT NULL
);
CREATE TABLE scrapesink.page_templates (
    dataset_id integer NOT NULL,
    id bytea NOT NULL,
    bytes bytea NOT NULL
);
ALTER TABLE ONLY scrapesink.page_templates ALTER COLUMN bytes SET STORAGE EXTERNAL;
CREATE TABLE scrapesink.page_verdicts (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    hash bytea NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    first_batch integer NOT NULL,
    flawed boolean NOT NULL,
    drifted boolean NOT NULL,
    judged_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE scrapesink.records_1 (
    first_seen_at timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    last_seen_at timestamp with time zone NOT NULL,
    gone_at timestamp with time zone,
    record_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    gone_run text COLLATE pg_catalog."C",
    page text COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    extra jsonb,
    raw jsonb,
    ref text NOT NULL COLLATE pg_catalog."C",
    long_key text,
    f1 text,
    f2 text,
    f3 numeric,
    f4 numeric,
    f5 text,
    f6 boolean,
    f7 text,
    f8 text,
    f9 text
)
WITH (fillfactor='50');
CREATE TABLE scrapesink.versions_1 (
    changed_at timestamp with time zone NOT NULL,
    last_seen_at timestamp with time zone NOT NULL,
    gone_at timestamp with time zone,
    record_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    gone_run text COLLATE pg_catalog."C",
    page text COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    extra jsonb,
    raw jsonb,
    f1 text,
    f2 text,
    f3 numeric,
    f4 numeric,
    f5 text,
    f6 boolean,
    f7 text,
    f8 text,
    f9 text
);
CREATE VIEW scrapesink.products_history AS
 SELECT r.source AS _source,
    COALESCE(r.long_key, r.ref) AS _key,
    v.changed_at AS _at,
    v.run AS _run,
    v.page AS _page,
    v.change AS _change,
    v.f1 AS sku,
    v.f2 AS name,
    v.f3 AS price,
    v.f4 AS regular_price,
    v.f5 AS currency,
    v.f6 AS in_stock,
    v.f7 AS url,
    v.f8 AS brand,
    v.f9 AS category
   FROM (scrapesink.records_1 r
     CROSS JOIN LATERAL ( SELECT compared.changed_at,
            compared.last_seen_at,
            compared.gone_at,
            compared.run,
            compared.page,
            compared.extra,
            compared.raw,
            compared.f1,
            compared.f2,
            compared.f3,
            compared.f4,
            compared.f5,
            compared.f6,
            compared.f7,
            compared.f8,
            compared.f9,
            compared.counts,
            compared.change
           FROM ( SELECT a.changed_at,
                    a.last_seen_at,
                    a.gone_at,
                    a.run,
                    a.page,
                    a.extra,
                    a.raw,
                    a.f1,
                    a.f2,
                    a.f3,
                    a.f4,
                    a.f5,
                    a.f6,
                    a.f7,
                    a.f8,
                    a.f9,
                    ((row_number() OVER by_time = 1) OR (a.f3 IS DISTINCT FROM lag(a.f3) OVER by_time) OR (a.f5 IS DISTINCT FROM lag(a.f5) OVER by_time) OR (a.f6 IS DISTINCT FROM lag(a.f6) OVER by_time)) AS counts,
                        CASE
                            WHEN (NOT (a.f5 IS DISTINCT FROM lag(a.f5) OVER by_time)) THEN trim_scale((a.f3 - lag(a.f3) OVER by_time))
                            ELSE NULL::numeric
                        END AS change
                   FROM ( SELECT e.changed_at,
                            e.last_seen_at,
                            e.gone_at,
                            e.run,
                            e.page,
                            e.extra,
                            e.raw,
                            e.f1,
                            e.f2,
                            e.f3,
                            e.f4,
                            e.f5,
                            e.f6,
                            e.f7,
                            e.f8,
                            e.f9
                           FROM scrapesink.versions_1 e
                          WHERE ((r.first_seen_at < r.changed_at) AND (e.source = r.source) AND (e.record_id = r.record_id))
                        UNION ALL
                         SELECT r.changed_at,
                            r.last_seen_at,
                            r.gone_at,
                            r.run,
                            r.page,
                            r.extra,
                            r.raw,
                            r.f1,
                            r.f2,
                            r.f3,
                            r.f4,
                            r.f5,
                            r.f6,
                            r.f7,
                            r.f8,
                            r.f9) a
                  WINDOW by_time AS (ORDER BY a.changed_at)) compared
          WHERE compared.counts) v);
CREATE VIEW scrapesink.products_records AS
 SELECT r.source AS _source,
    COALESCE(r.long_key, r.ref) AS _key,
    r.first_seen_at AS _first_seen_at,
    r.last_seen_at AS _last_seen_at,
    r.changed_at AS _changed_at,
    r.run AS _run,
    r.gone_at AS _gone_at,
    r.page AS _page,
    r.extra AS _extra,
    r.raw AS _raw,
    r.f1 AS sku,
    r.f2 AS name,
    r.f3 AS price,
    r.f4 AS regular_price,
    r.f5 AS currency,
    r.f6 AS in_stock,
    r.f7 AS url,
    r.f8 AS brand,
    r.f9 AS category
   FROM scrapesink.records_1 r;
CREATE TABLE scrapesink.quarantine (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    id bigint NOT NULL,
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    ref text COLLATE pg_catalog."C",
    key text,
    url text,
    record text NOT NULL,
    errors jsonb NOT NULL
);
ALTER TABLE scrapesink.quarantine ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scrapesink.quarantine_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scrapesink.quarantine_sends (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    item_id bigint NOT NULL,
    id bigint NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL,
    own_time boolean NOT NULL,
    mode text NOT NULL,
    clear text[] NOT NULL,
    page text COLLATE pg_catalog."C",
    received_at timestamp with time zone DEFAULT now() NOT NULL,
    replayed_by text COLLATE pg_catalog."C"
);
ALTER TABLE scrapesink.quarantine_sends ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scrapesink.quarantine_sends_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scrapesink.records_2 (
    first_seen_at timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    last_seen_at timestamp with time zone NOT NULL,
    gone_at timestamp with time zone,
    record_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    gone_run text COLLATE pg_catalog."C",
    page text COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    extra jsonb,
    raw jsonb,
    ref text NOT NULL COLLATE pg_catalog."C",
    long_key text,
    f1 text,
    f2 text,
    f3 text,
    f4 text,
    f5 numeric,
    f6 numeric,
    f7 numeric,
    f8 bigint,
    f9 boolean,
    f10 date,
    f11 timestamp with time zone,
    f12 text[],
    f13 jsonb,
    f14 text
)
WITH (fillfactor='50');
CREATE TABLE scrapesink.runs (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    first_batch integer NOT NULL,
    started_at timestamp with time zone NOT NULL,
    latest_at timestamp with time zone NOT NULL,
    last_batch_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    undone_at timestamp with time zone,
    claim text NOT NULL,
    complete_from timestamp with time zone,
    slack integer DEFAULT 0 NOT NULL,
    gone integer DEFAULT 0 NOT NULL,
    discarded integer NOT NULL,
    parser_version text,
    definition_version integer NOT NULL,
    outcomes jsonb NOT NULL,
    statistics jsonb NOT NULL,
    findings jsonb NOT NULL,
    accepted jsonb NOT NULL,
    recent json NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE scrapesink.sightings (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    first_at timestamp with time zone NOT NULL,
    batch integer NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    last_at timestamp with time zone NOT NULL,
    min_record_id integer NOT NULL,
    max_record_id integer NOT NULL,
    record_ids bytea NOT NULL,
    offsets bytea,
    pages bytea
);
ALTER TABLE ONLY scrapesink.sightings ALTER COLUMN record_ids SET STORAGE EXTERNAL;
ALTER TABLE ONLY scrapesink.sightings ALTER COLUMN offsets SET STORAGE EXTERNAL;
ALTER TABLE ONLY scrapesink.sightings ALTER COLUMN pages SET STORAGE EXTERNAL;
CREATE TABLE scrapesink.sources (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    last_record_id integer NOT NULL,
    last_batch integer NOT NULL,
    live_records integer NOT NULL,
    horizon timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    last_ingest_at timestamp with time zone NOT NULL
);
CREATE TABLE scrapesink.starter_datasets (
    name text NOT NULL
);
CREATE TABLE scrapesink.tokens (
    id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    scopes text[] NOT NULL,
    datasets text[],
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone
);
ALTER TABLE scrapesink.tokens ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scrapesink.tokens_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scrapesink.versions_2 (
    changed_at timestamp with time zone NOT NULL,
    last_seen_at timestamp with time zone NOT NULL,
    gone_at timestamp with time zone,
    record_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    gone_run text COLLATE pg_catalog."C",
    page text COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    extra jsonb,
    raw jsonb,
    f1 text,
    f2 text,
    f3 text,
    f4 text,
    f5 numeric,
    f6 numeric,
    f7 numeric,
    f8 bigint,
    f9 boolean,
    f10 date,
    f11 timestamp with time zone,
    f12 text[],
    f13 jsonb,
    f14 text
);
CREATE VIEW scrapesink.typed_history AS
 SELECT r.source AS _source,
    COALESCE(r.long_key, r.ref) AS _key,
    v.changed_at AS _at,
    v.run AS _run,
    v.page AS _page,
    v.change AS _change,
    v.f1 AS sku,
    v.f2 AS text,
    v.f3 AS url,
    v.f4 AS currency,
    v.f5 AS money,
    v.f6 AS "decimal",
    v.f7 AS quantity,
    v.f8 AS "integer",
    v.f9 AS "boolean",
    v.f10 AS date,
    v.f11 AS "timestamp",
    v.f12 AS list,
    v.f13 AS json,
    v.f14 AS retired
   FROM (scrapesink.records_2 r
     CROSS JOIN LATERAL ( SELECT compared.changed_at,
            compared.last_seen_at,
            compared.gone_at,
            compared.run,
            compared.page,
            compared.extra,
            compared.raw,
            compared.f1,
            compared.f2,
            compared.f3,
            compared.f4,
            compared.f5,
            compared.f6,
            compared.f7,
            compared.f8,
            compared.f9,
            compared.f10,
            compared.f11,
            compared.f12,
            compared.f13,
            compared.f14,
            compared.counts,
            compared.change
           FROM ( SELECT a.changed_at,
                    a.last_seen_at,
                    a.gone_at,
                    a.run,
                    a.page,
                    a.extra,
                    a.raw,
                    a.f1,
                    a.f2,
                    a.f3,
                    a.f4,
                    a.f5,
                    a.f6,
                    a.f7,
                    a.f8,
                    a.f9,
                    a.f10,
                    a.f11,
                    a.f12,
                    a.f13,
                    a.f14,
                    ((row_number() OVER by_time = 1) OR (a.f5 IS DISTINCT FROM lag(a.f5) OVER by_time) OR (a.f4 IS DISTINCT FROM lag(a.f4) OVER by_time) OR (a.f8 IS DISTINCT FROM lag(a.f8) OVER by_time) OR (a.f12 IS DISTINCT FROM lag(a.f12) OVER by_time) OR (a.f13 IS DISTINCT FROM lag(a.f13) OVER by_time) OR (a.f11 IS DISTINCT FROM lag(a.f11) OVER by_time)) AS counts,
                        CASE
                            WHEN (NOT (a.f4 IS DISTINCT FROM lag(a.f4) OVER by_time)) THEN trim_scale((a.f5 - lag(a.f5) OVER by_time))
                            ELSE NULL::numeric
                        END AS change
                   FROM ( SELECT e.changed_at,
                            e.last_seen_at,
                            e.gone_at,
                            e.run,
                            e.page,
                            e.extra,
                            e.raw,
                            e.f1,
                            e.f2,
                            e.f3,
                            e.f4,
                            e.f5,
                            e.f6,
                            e.f7,
                            e.f8,
                            e.f9,
                            e.f10,
                            e.f11,
                            e.f12,
                            e.f13,
                            e.f14
                           FROM scrapesink.versions_2 e
                          WHERE ((r.first_seen_at < r.changed_at) AND (e.source = r.source) AND (e.record_id = r.record_id))
                        UNION ALL
                         SELECT r.changed_at,
                            r.last_seen_at,
                            r.gone_at,
                            r.run,
                            r.page,
                            r.extra,
                            r.raw,
                            r.f1,
                            r.f2,
                            r.f3,
                            r.f4,
                            r.f5,
                            r.f6,
                            r.f7,
                            r.f8,
                            r.f9,
                            r.f10,
                            r.f11,
                            r.f12,
                            r.f13,
                            r.f14) a
                  WINDOW by_time AS (ORDER BY a.changed_at)) compared
          WHERE compared.counts) v);
CREATE VIEW scrapesink.typed_records AS
 SELECT r.source AS _source,
    COALESCE(r.long_key, r.ref) AS _key,
    r.first_seen_at AS _first_seen_at,
    r.last_seen_at AS _last_seen_at,
    r.changed_at AS _changed_at,
    r.run AS _run,
    r.gone_at AS _gone_at,
    r.page AS _page,
    r.extra AS _extra,
    r.raw AS _raw,
    r.f1 AS sku,
    r.f2 AS text,
    r.f3 AS url,
    r.f4 AS currency,
    r.f5 AS money,
    r.f6 AS "decimal",
    r.f7 AS quantity,
    r.f8 AS "integer",
    r.f9 AS "boolean",
    r.f10 AS date,
    r.f11 AS "timestamp",
    r.f12 AS list,
    r.f13 AS json,
    r.f14 AS retired
   FROM scrapesink.records_2 r;
INSERT INTO scrapesink.change_counters VALUES (2, 5);
INSERT INTO scrapesink.change_counters VALUES (1, 5);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 1, 1, '2026-12-31 05:21:37.41079+00', 3, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"},{"name":"retired","type":"text"}],"changes":[["new","K-0",1735689600000,"r1",null,["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","9007199254740990",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\":\"it''s\",\"sizes\":[0,null]}","kept","{\"undeclared\":0}"]],["new","K-1",1735689600000,"r1",null,["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","11.5","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\":\"it''s\",\"sizes\":[1,null]}","kept","{\"undeclared\":1}"]],["new","K-2",1735689600000,"r1",null,["K-2","Scharnier \"2\", groß 🔩","https://hardware.example/hinges/2","EUR","12.5","123.45678901234567892","3000","9007199254740992",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\2"],"{\"note\":\"it''s\",\"sizes\":[2,null]}","kept","{\"undeclared\":2}"]]]}');
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 2, 2, '2026-12-31 05:21:37.530951+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"}],"changes":[["changed","K-0",1735776000000,"part",["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","9007199254740990",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\": \"it''s\", \"sizes\": [0, null]}","{\"undeclared\": 0}"],["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","7",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\":\"it''s\",\"sizes\":[0,null]}","{\"undeclared\":0}"]]]}');
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 3, 3, '2026-12-31 05:21:37.610534+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"}],"changes":[["changed","K-1",1735862400000,"displaced",["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","11.5","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\": \"it''s\", \"sizes\": [1, null]}","{\"undeclared\": 1}"],["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","14","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\":\"it''s\",\"sizes\":[1,null]}","{\"undeclared\":1}"]]]}');
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 4, 4, '2026-12-31 05:21:37.643563+00', 3, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"}],"changes":[["new","long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-",1735862400000,"r3",null,["long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-","Scharnier \"3\", groß 🔩","https://hardware.example/hinges/3","EUR","13.5","123.45678901234567893","4000","9007199254740993",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\3"],"{\"note\":\"it''s\",\"sizes\":[3,null]}","{\"undeclared\":3}"]],["changed","K-0",1735862400000,"r3",["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","7",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\": \"it''s\", \"sizes\": [0, null]}","{\"undeclared\": 0}"],["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","9007199254740990",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\":\"it''s\",\"sizes\":[0,null]}","{\"undeclared\":0}"]],["changed","K-1",1735862400000,"r3",["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","14","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\": \"it''s\", \"sizes\": [1, null]}","{\"undeclared\": 1}"],["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","15","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\":\"it''s\",\"sizes\":[1,null]}","{\"undeclared\":1}"]]]}');
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 5, 5, '2026-12-31 05:21:37.694692+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"}],"changes":[["gone","K-2",1735862400000,"r3",null,null]]}');
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 6, 1, '2026-12-31 05:21:38.013131+00', 20, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000000",1735726200000,"r1",null,["SKU-000000","Brass hinge, model 0","10.25",null,"EUR",true,"https://hardware.example/hinges/0","Maker 0","Hinges",null]],["new","SKU-000001",1735726260000,"r1",null,["SKU-000001","Brass hinge, model 1","11.25",null,"EUR",true,"https://hardware.example/hinges/1","Maker 1","Hinges",null]],["new","SKU-000002",1735726320000,"r1",null,["SKU-000002","Brass hinge, model 2","12.25",null,"EUR",true,"https://hardware.example/hinges/2","Maker 2","Hinges",null]],["new","SKU-000003",1735726380000,"r1",null,["SKU-000003","Brass hinge, model 3","13.25",null,"EUR",true,"https://hardware.example/hinges/3","Maker 3","Hinges",null]],["new","SKU-000004",1735726440000,"r1",null,["SKU-000004","Brass hinge, model 4","14.25",null,"EUR",true,"https://hardware.example/hinges/4","Maker 4","Hinges",null]],["new","SKU-000005",1735726500000,"r1",null,["SKU-000005","Brass hinge, model 5","15.25",null,"EUR",true,"https://hardware.example/hinges/5","Maker 5","Hinges",null]],["new","SKU-000006",1735726560000,"r1",null,["SKU-000006","Brass hinge, model 6","16.25",null,"EUR",true,"https://hardware.example/hinges/6","Maker 6","Hinges",null]],["new","SKU-000007",1735726620000,"r1",null,["SKU-000007","Brass hinge, model 7","17.25",null,"EUR",true,"https://hardware.example/hinges/7","Maker 0","Hinges",null]],["new","SKU-000008",1735726680000,"r1",null,["SKU-000008","Brass hinge, model 8","18.25",null,"EUR",true,"https://hardware.example/hinges/8","Maker 1","Hinges",null]],["new","SKU-000009",1735726740000,"r1",null,["SKU-000009","Brass hinge, model 9","19.25",null,"EUR",true,"https://hardware.example/hinges/9","Maker 2","Hinges",null]],["new","SKU-000010",1735726800000,"r1",null,["SKU-000010","Brass hinge, model 10","20.25",null,"EUR",true,"https://hardware.example/hinges/10","Maker 3","Hinges",null]],["new","SKU-000011",1735726860000,"r1",null,["SKU-000011","Brass hinge, model 11","21.25",null,"EUR",true,"https://hardware.example/hinges/11","Maker 4","Hinges",null]],["new","SKU-000012",1735726920000,"r1",null,["SKU-000012","Brass hinge, model 12","22.25",null,"EUR",true,"https://hardware.example/hinges/12","Maker 5","Hinges",null]],["new","SKU-000013",1735726980000,"r1",null,["SKU-000013","Brass hinge, model 13","23.25",null,"EUR",true,"https://hardware.example/hinges/13","Maker 6","Hinges",null]],["new","SKU-000014",1735727040000,"r1",null,["SKU-000014","Brass hinge, model 14","24.25",null,"EUR",true,"https://hardware.example/hinges/14","Maker 0","Hinges",null]],["new","SKU-000015",1735727100000,"r1",null,["SKU-000015","Brass hinge, model 15","25.25",null,"EUR",true,"https://hardware.example/hinges/15","Maker 1","Hinges",null]],["new","SKU-000016",1735727160000,"r1",null,["SKU-000016","Brass hinge, model 16","26.25",null,"EUR",true,"https://hardware.example/hinges/16","Maker 2","Hinges",null]],["new","SKU-000017",1735727220000,"r1",null,["SKU-000017","Brass hinge, model 17","27.25",null,"EUR",true,"https://hardware.example/hinges/17","Maker 3","Hinges",null]],["new","SKU-000018",1735727280000,"r1",null,["SKU-000018","Brass hinge, model 18","28.25",null,"EUR",true,"https://hardware.example/hinges/18","Maker 4","Hinges",null]],["new","SKU-000019",1735727340000,"r1",null,["SKU-000019","Brass hinge, model 19","29.25",null,"EUR",true,"https://hardware.example/hinges/19","Maker 5","Hinges",null]]]}');
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 7, 2, '2026-12-31 05:21:38.058356+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["changed","SKU-000000",1735776000000,"r2",["SKU-000000","Brass hinge, model 0","10.25",null,"EUR",true,"https://hardware.example/hinges/0","Maker 0","Hinges",null],["SKU-000000","Brass hinge, model 0","11",null,"EUR",true,"https://hardware.example/hinges/0","Maker 0","Hinges",null]]]}');
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 8, 3, '2026-12-31 05:21:38.103594+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000040",1735776000000,"undone",null,["SKU-000040","Brass hinge, model 40","50.25",null,"EUR",true,"https://hardware.example/hinges/40","Maker 5","Hinges",null]]]}');
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 9, 4, '2026-12-31 05:21:38.141452+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["removed","SKU-000040",1798694498164,"undone",null,null]]}');
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 10, 5, '2026-12-31 05:21:38.229052+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000031",1735689600000,"replay-20261231T052138-2992b1",null,["SKU-000031",null,"41.25",null,"EUR",true,"https://hardware.example/hinges/31","Maker 3","Hinges",null]]]}');
INSERT INTO scrapesink.datasets OVERRIDING SYSTEM VALUE VALUES (2, 'typed', 2, '[{"id": 1, "name": "sku", "type": "text"}, {"id": 2, "name": "text", "type": "text"}, {"id": 3, "name": "url", "type": "url"}, {"id": 4, "name": "currency", "type": "currency"}, {"id": 5, "name": "money", "type": "money"}, {"id": 6, "name": "decimal", "type": "decimal"}, {"id": 7, "name": "quantity", "type": "quantity", "unit": "g"}, {"id": 8, "name": "integer", "type": "integer"}, {"id": 9, "name": "boolean", "type": "boolean"}, {"id": 10, "name": "date", "type": "date"}, {"id": 11, "name": "timestamp", "type": "timestamp"}, {"id": 12, "name": "list", "type": "list"}, {"id": 13, "name": "json", "type": "json"}, {"id": 14, "name": "retired", "type": "text"}]');
INSERT INTO scrapesink.datasets OVERRIDING SYSTEM VALUE VALUES (1, 'products', 2, '[{"id": 1, "name": "sku", "type": "text"}, {"id": 2, "name": "name", "type": "text"}, {"id": 3, "name": "price", "type": "money"}, {"id": 4, "name": "regular_price", "type": "money"}, {"id": 5, "name": "currency", "type": "currency"}, {"id": 6, "name": "in_stock", "type": "boolean"}, {"id": 7, "name": "url", "type": "url"}, {"id": 8, "name": "brand", "type": "text"}, {"id": 9, "name": "category", "type": "text"}]');
INSERT INTO scrapesink.definitions VALUES (1, 1, '{"extends":"product"}', '2026-12-31 05:21:36.370635+00');
INSERT INTO scrapesink.definitions VALUES (2, 1, '{"key":["sku"],"track":["money","currency","integer","list","json","timestamp"],"base_url":"https://hardware.example/","fields":{"sku":{"type":"text"},"text":{"type":"text"},"url":{"type":"url"},"currency":{"type":"currency"},"money":{"type":"money"},"decimal":{"type":"decimal"},"quantity":{"type":"quantity","unit":"g"},"integer":{"type":"integer"},"boolean":{"type":"boolean"},"date":{"type":"date"},"timestamp":{"type":"timestamp"},"list":{"type":"list","of":"text"},"json":{"type":"json"},"retired":{"type":"text"}}}', '2026-12-31 05:21:37.268809+00');
INSERT INTO scrapesink.definitions VALUES (2, 2, '{"key":["sku"],"track":["money","currency","integer","list","json","timestamp"],"base_url":"https://hardware.example/","fields":{"sku":{"type":"text"},"text":{"type":"text"},"url":{"type":"url"},"currency":{"type":"currency"},"money":{"type":"money"},"decimal":{"type":"decimal"},"quantity":{"type":"quantity","unit":"g"},"integer":{"type":"integer"},"boolean":{"type":"boolean"},"date":{"type":"date"},"timestamp":{"type":"timestamp"},"list":{"type":"list","of":"text"},"json":{"type":"json"}}}', '2026-12-31 05:21:37.483415+00');
INSERT INTO scrapesink.definitions VALUES (1, 2, '{"extends":"product","fields":{"name":{"required":false}}}', '2026-12-31 05:21:38.200064+00');
INSERT INTO scrapesink.displaced VALUES (2, 'default', 2, '2025-01-03 00:00:00+00', 3, '{"hash":"cdxLhVnMyOYC1_94YAh4j6","values":{"sku":"K-1","text":"Scharnier \"1\", groß 🔩","url":"https://hardware.example/hinges/1","currency":"EUR","money":"14","decimal":"123.45678901234567891","quantity":"2000","integer":"9007199254740991","boolean":false,"date":"2024-02-29","timestamp":"2024-12-31T22:59:59.999Z","list":["a,b","c\\1"],"json":"{\"note\": \"it''s\", \"sizes\": [1, null]}","retired":null},"extra":"{\"undeclared\": 1}","raw":"{\"url\": \"/hinges/1\", \"quantity\": \"2 kg\", \"timestamp\": \"2024-12-31T23:59:59.999+01:00\"}"}');
INSERT INTO scrapesink.held_batches OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 'held', 1, '2025-01-03 00:00:00+00', 'replace', '{}', '{"sku":"SKU-000000","name":"Brass hinge, model 0","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/0","brand":"Maker 0","category":"Hinges"}
{"sku":"SKU-000001","name":"Brass hinge, model 1","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/1","brand":"Maker 1","category":"Hinges"}
{"sku":"SKU-000002","name":"Brass hinge, model 2","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/2","brand":"Maker 2","category":"Hinges"}
{"sku":"SKU-000003","name":"Brass hinge, model 3","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/3","brand":"Maker 3","category":"Hinges"}
{"sku":"SKU-000004","name":"Brass hinge, model 4","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/4","brand":"Maker 4","category":"Hinges"}
{"sku":"SKU-000005","name":"Brass hinge, model 5","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/5","brand":"Maker 5","category":"Hinges"}
{"sku":"SKU-000006","name":"Brass hinge, model 6","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/6","brand":"Maker 6","category":"Hinges"}
{"sku":"SKU-000007","name":"Brass hinge, model 7","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/7","brand":"Maker 0","category":"Hinges"}
{"sku":"SKU-000008","name":"Brass hinge, model 8","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/8","brand":"Maker 1","category":"Hinges"}
{"sku":"SKU-000009","name":"Brass hinge, model 9","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/9","brand":"Maker 2","category":"Hinges"}
{"sku":"SKU-000010","name":"Brass hinge, model 10","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/10","brand":"Maker 3","category":"Hinges"}
{"sku":"SKU-000011","name":"Brass hinge, model 11","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/11","brand":"Maker 4","category":"Hinges"}
{"sku":"SKU-000012","name":"Brass hinge, model 12","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/12","brand":"Maker 5","category":"Hinges"}
{"sku":"SKU-000013","name":"Brass hinge, model 13","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/13","brand":"Maker 6","category":"Hinges"}
{"sku":"SKU-000014","name":"Brass hinge, model 14","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/14","brand":"Maker 0","category":"Hinges"}
{"sku":"SKU-000015","name":"Brass hinge, model 15","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/15","brand":"Maker 1","category":"Hinges"}
{"sku":"SKU-000016","name":"Brass hinge, model 16","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/16","brand":"Maker 2","category":"Hinges"}
{"sku":"SKU-000017","name":"Brass hinge, model 17","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/17","brand":"Maker 3","category":"Hinges"}
{"sku":"SKU-000018","name":"Brass hinge, model 18","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/18","brand":"Maker 4","category":"Hinges"}
{"sku":"SKU-000019","name":"Brass hinge, model 19","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/19","brand":"Maker 5","category":"Hinges"}');
INSERT INTO scrapesink.idempotency VALUES (1, 'Eisenwaren Süd', 'once', 'r2', 'UcnfrB5sjyVi3jH7qBQTdPfFQEEATQVP9Zv016f3iHI', '{"source":"Eisenwaren Süd","run":"r2","received":2,"inserted":0,"updated":1,"unchanged":0,"duplicate":0,"late":0,"quarantined":1,"held":0,"errors":[{"index":0,"field":"price","code":"unparseable","message":"\"Call us\" holds no amount"}],"warnings":[],"drift":[]}', '2026-12-31 05:21:38.058356+00');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000030', 'r1');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000031', 'r1');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000030', 'r2');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000000', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000001', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000002', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000003', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000004', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000005', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000006', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000007', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000008', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000009', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000010', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000011', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000012', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000013', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000014', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000015', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000016', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000017', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000018', 'held');
INSERT INTO scrapesink.mentions VALUES (1, 'Eisenwaren Süd', 'SKU-000019', 'held');
INSERT INTO scrapesink.migrations VALUES ('001-core.sql', '2026-12-31 05:21:35.995031+00');
INSERT INTO scrapesink.migrations VALUES ('002-tokens.sql', '2026-12-31 05:21:35.995031+00');
INSERT INTO scrapesink.migrations VALUES ('003-pages.sql', '2026-12-31 05:21:35.995031+00');
INSERT INTO scrapesink.migrations VALUES ('004-retention.sql', '2026-12-31 05:21:35.995031+00');
INSERT INTO scrapesink.page_bodies VALUES (1, '\x08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed7', 3999, 'br-template', '\xc09012b0e12afcd6217c1b2ee0019c79183ac10a97ec1f7cec027aed730b9373', '\xf07c004002200e8b31eb0040740303', NULL, NULL);
INSERT INTO scrapesink.page_bodies VALUES (1, '\x24dc709c8884026588b603f9e417075994973eacffcb877ddf9a3991af55e26a', 3999, 'br-template', '\xc09012b0e12afcd6217c1b2ee0019c79183ac10a97ec1f7cec027aed730b9373', '\xf07c004022a616382cc6530700a2330003', NULL, NULL);
INSERT INTO scrapesink.page_fetches OVERRIDING SYSTEM VALUE VALUES (1, '\x18c56bebb273b6ba87dffbb7cc95f679', 1, 'Eisenwaren Süd', 'r1', 'product', 'https://hardware.example/hinges/0', '2025-01-01 00:00:00+00', NULL, 'text/html', '\x08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed7');
INSERT INTO scrapesink.page_fetches OVERRIDING SYSTEM VALUE VALUES (1, '\x8e94a09a55e5eaf13e1f713fbfb85543', 2, 'Eisenwaren Süd', 'r1', 'product', 'https://hardware.example/hinges/1', '2025-01-01 00:00:00+00', NULL, 'text/html', '\x24dc709c8884026588b603f9e417075994973eacffcb877ddf9a3991af55e26a');
INSERT INTO scrapesink.page_templates VALUES (1, '\xc09012b0e12afcd6217c1b2ee0019c79183ac10a97ec1f7cec027aed730b9373', '\x0bcf0700448b3553f6a69a922cb7cf42be70cc6abf971989fb48f1ac648d3a02db2311aa472372d788c296280bcf370bd7c7b20af9066f858174b4c941f0efd1fbd5ff0fd75ebde71d5627975f58f07faebef68cc78efc5c722bd85288a8b1b4cda696bec97d1957c3b1cef0b1ac9d9a6523fd5ecee6dd3dd770d72cea7b63abe70dcd736aa3bb4a9d51a6ce884a3d87ab11ea3ca9ecaab3f7675287ea604a2f68e905597a790a16a21f918e0848c46a1e7584a1961456212289882044225ac230018609d79b5f04ea1053426de42084f7446f60c330e17a133d0c1be1557a871a8613fb055783774f182e4cefc0d2bbd0cbd5bbd15d8520521b5121843aa20f503242501fc6541962081124114043400201283589f73b42b08a91221829102349bca9d69e347d11e0a1f68b408829ae367210c27ba24fb06694307d891e460db12ab5518d2096da933710445ba0da13cbaf5ae8e5ea0bbaaa182da46f888ad1c04640060228b5318918420449046010d26edb1829fd488c21a8429040108490f6dcfd10c51839359953833149f998584dc9ef4f1051dbdbd7536deb6da035730cecce931e744e103dd6542b06ba33cf1eab2abefffe04d19f2906cf3ac238cc1183b40f12c4d40a91195989e8d2b40d3778e211c5608431983959697f59cf7607f0ff1e7972f17df5f3b33c3e3d5eae97b78fdbbbd78fdb479e18');
INSERT INTO scrapesink.page_verdicts VALUES (1, 'Eisenwaren Süd', '\x08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed7', 'r1', 1, false, false, '2026-12-31 05:21:38.013131+00');
INSERT INTO scrapesink.page_verdicts VALUES (1, 'Eisenwaren Süd', '\x24dc709c8884026588b603f9e417075994973eacffcb877ddf9a3991af55e26a', 'r1', 1, false, false, '2026-12-31 05:21:38.013131+00');
INSERT INTO scrapesink.quarantine OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 2, 'KcfbFUF6mrxytF4YRTjNcI', 'SKU-000031', 'SKU-000031', 'https://hardware.example/hinges/31', '{"sku":"SKU-000031","name":null,"price":41.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/31","brand":"Maker 3","category":"Hinges"}', '[{"code": "missing", "field": "name", "message": "name is required, and the record has none"}]');
INSERT INTO scrapesink.quarantine OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 1, 'u70hYgw3w7zp-nQ7bn48ys', 'SKU-000030', 'SKU-000030', 'https://hardware.example/hinges/30', '{"sku":"SKU-000030","name":"Brass hinge, model 30","price":"Call us","currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/30","brand":"Maker 2","category":"Hinges"}', '[{"code": "unparseable", "field": "price", "message": "\"Call us\" holds no amount"}]');
INSERT INTO scrapesink.quarantine_sends OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 1, 1, 'r1', '2025-01-01 00:00:00+00', false, 'replace', '{}', NULL, '2026-12-31 05:21:38.013131+00', NULL);
INSERT INTO scrapesink.quarantine_sends OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 1, 3, 'r2', '2025-01-02 00:00:00+00', false, 'replace', '{}', NULL, '2026-12-31 05:21:38.058356+00', NULL);
INSERT INTO scrapesink.quarantine_sends OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 2, 2, 'r1', '2025-01-01 00:00:00+00', false, 'replace', '{}', NULL, '2026-12-31 05:21:38.013131+00', 'replay-20261231T052138-2992b1');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:11:00+00', '2025-01-01 10:11:00+00', '2025-01-01 10:11:00+00', NULL, 2, 'Eisenwaren Süd', 'r1', NULL, '24dc709c8884026588b603f9e417075994973eacffcb877ddf9a3991af55e26a', '2ysOKdqcj_Wj-0BUS4Q5EC', NULL, NULL, 'SKU-000001', NULL, 'SKU-000001', 'Brass hinge, model 1', 11.25, NULL, 'EUR', true, 'https://hardware.example/hinges/1', 'Maker 1', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:12:00+00', '2025-01-01 10:12:00+00', '2025-01-01 10:12:00+00', NULL, 3, 'Eisenwaren Süd', 'r1', NULL, NULL, 'OTPoWnEa5BiQx9sZMhaYrW', NULL, NULL, 'SKU-000002', NULL, 'SKU-000002', 'Brass hinge, model 2', 12.25, NULL, 'EUR', true, 'https://hardware.example/hinges/2', 'Maker 2', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:13:00+00', '2025-01-01 10:13:00+00', '2025-01-01 10:13:00+00', NULL, 4, 'Eisenwaren Süd', 'r1', NULL, NULL, 'MMm9uNl3AF0PyPl_LiqTH7', NULL, NULL, 'SKU-000003', NULL, 'SKU-000003', 'Brass hinge, model 3', 13.25, NULL, 'EUR', true, 'https://hardware.example/hinges/3', 'Maker 3', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:14:00+00', '2025-01-01 10:14:00+00', '2025-01-01 10:14:00+00', NULL, 5, 'Eisenwaren Süd', 'r1', NULL, NULL, 'JBrgM4uCo9bw0bbUKIgxOY', NULL, NULL, 'SKU-000004', NULL, 'SKU-000004', 'Brass hinge, model 4', 14.25, NULL, 'EUR', true, 'https://hardware.example/hinges/4', 'Maker 4', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:15:00+00', '2025-01-01 10:15:00+00', '2025-01-01 10:15:00+00', NULL, 6, 'Eisenwaren Süd', 'r1', NULL, NULL, 'W3MAbUNOccpaAMvUQAL2uh', NULL, NULL, 'SKU-000005', NULL, 'SKU-000005', 'Brass hinge, model 5', 15.25, NULL, 'EUR', true, 'https://hardware.example/hinges/5', 'Maker 5', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:16:00+00', '2025-01-01 10:16:00+00', '2025-01-01 10:16:00+00', NULL, 7, 'Eisenwaren Süd', 'r1', NULL, NULL, 'Mg7VBL_LH3Z7h1syNSWQfm', NULL, NULL, 'SKU-000006', NULL, 'SKU-000006', 'Brass hinge, model 6', 16.25, NULL, 'EUR', true, 'https://hardware.example/hinges/6', 'Maker 6', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:17:00+00', '2025-01-01 10:17:00+00', '2025-01-01 10:17:00+00', NULL, 8, 'Eisenwaren Süd', 'r1', NULL, NULL, 'iW4UiM-IGS2LbNZW7fDZJF', NULL, NULL, 'SKU-000007', NULL, 'SKU-000007', 'Brass hinge, model 7', 17.25, NULL, 'EUR', true, 'https://hardware.example/hinges/7', 'Maker 0', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:18:00+00', '2025-01-01 10:18:00+00', '2025-01-01 10:18:00+00', NULL, 9, 'Eisenwaren Süd', 'r1', NULL, NULL, 'ATzcuYKH_1jQR7i9vDvjJ4', NULL, NULL, 'SKU-000008', NULL, 'SKU-000008', 'Brass hinge, model 8', 18.25, NULL, 'EUR', true, 'https://hardware.example/hinges/8', 'Maker 1', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:19:00+00', '2025-01-01 10:19:00+00', '2025-01-01 10:19:00+00', NULL, 10, 'Eisenwaren Süd', 'r1', NULL, NULL, 'rubbvnr9OrI-aixxHUHFrH', NULL, NULL, 'SKU-000009', NULL, 'SKU-000009', 'Brass hinge, model 9', 19.25, NULL, 'EUR', true, 'https://hardware.example/hinges/9', 'Maker 2', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:20:00+00', '2025-01-01 10:20:00+00', '2025-01-01 10:20:00+00', NULL, 11, 'Eisenwaren Süd', 'r1', NULL, NULL, '74RIocwAavsoogU_7e2A5i', NULL, NULL, 'SKU-000010', NULL, 'SKU-000010', 'Brass hinge, model 10', 20.25, NULL, 'EUR', true, 'https://hardware.example/hinges/10', 'Maker 3', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:21:00+00', '2025-01-01 10:21:00+00', '2025-01-01 10:21:00+00', NULL, 12, 'Eisenwaren Süd', 'r1', NULL, NULL, 'P9xD1iZXQ4nVxSv8r6bzbp', NULL, NULL, 'SKU-000011', NULL, 'SKU-000011', 'Brass hinge, model 11', 21.25, NULL, 'EUR', true, 'https://hardware.example/hinges/11', 'Maker 4', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:22:00+00', '2025-01-01 10:22:00+00', '2025-01-01 10:22:00+00', NULL, 13, 'Eisenwaren Süd', 'r1', NULL, NULL, 'wMggmt2ibZ_rWK1ygSPMdd', NULL, NULL, 'SKU-000012', NULL, 'SKU-000012', 'Brass hinge, model 12', 22.25, NULL, 'EUR', true, 'https://hardware.example/hinges/12', 'Maker 5', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:23:00+00', '2025-01-01 10:23:00+00', '2025-01-01 10:23:00+00', NULL, 14, 'Eisenwaren Süd', 'r1', NULL, NULL, 'WrFsil9DbJKQnbtLglEidH', NULL, NULL, 'SKU-000013', NULL, 'SKU-000013', 'Brass hinge, model 13', 23.25, NULL, 'EUR', true, 'https://hardware.example/hinges/13', 'Maker 6', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:24:00+00', '2025-01-01 10:24:00+00', '2025-01-01 10:24:00+00', NULL, 15, 'Eisenwaren Süd', 'r1', NULL, NULL, 'u62Uo59rHfLmh-MOtx8EBE', NULL, NULL, 'SKU-000014', NULL, 'SKU-000014', 'Brass hinge, model 14', 24.25, NULL, 'EUR', true, 'https://hardware.example/hinges/14', 'Maker 0', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:25:00+00', '2025-01-01 10:25:00+00', '2025-01-01 10:25:00+00', NULL, 16, 'Eisenwaren Süd', 'r1', NULL, NULL, 'xSVmJJNbn79J6vqDxLIFGI', NULL, NULL, 'SKU-000015', NULL, 'SKU-000015', 'Brass hinge, model 15', 25.25, NULL, 'EUR', true, 'https://hardware.example/hinges/15', 'Maker 1', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:26:00+00', '2025-01-01 10:26:00+00', '2025-01-01 10:26:00+00', NULL, 17, 'Eisenwaren Süd', 'r1', NULL, NULL, 'oI1XrOvCIV1MfRr7YPZT6t', NULL, NULL, 'SKU-000016', NULL, 'SKU-000016', 'Brass hinge, model 16', 26.25, NULL, 'EUR', true, 'https://hardware.example/hinges/16', 'Maker 2', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:27:00+00', '2025-01-01 10:27:00+00', '2025-01-01 10:27:00+00', NULL, 18, 'Eisenwaren Süd', 'r1', NULL, NULL, 'obHIXRGxrhTY5nUzuhuX-F', NULL, NULL, 'SKU-000017', NULL, 'SKU-000017', 'Brass hinge, model 17', 27.25, NULL, 'EUR', true, 'https://hardware.example/hinges/17', 'Maker 3', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:10:00+00', '2025-01-02 00:00:00+00', '2025-01-02 00:00:00+00', NULL, 1, 'Eisenwaren Süd', 'r2', NULL, NULL, 'QGrf9Z8qgdjaJYmDS9g9fB', NULL, NULL, 'SKU-000000', NULL, 'SKU-000000', 'Brass hinge, model 0', 11, NULL, 'EUR', true, 'https://hardware.example/hinges/0', 'Maker 0', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:28:00+00', '2025-01-01 10:28:00+00', '2025-01-01 10:28:00+00', NULL, 19, 'Eisenwaren Süd', 'r1', NULL, NULL, 'A_KmltQazdS7b8kqEZFbsD', NULL, NULL, 'SKU-000018', NULL, 'SKU-000018', 'Brass hinge, model 18', 28.25, NULL, 'EUR', true, 'https://hardware.example/hinges/18', 'Maker 4', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:29:00+00', '2025-01-01 10:29:00+00', '2025-01-01 10:29:00+00', NULL, 20, 'Eisenwaren Süd', 'r1', NULL, NULL, 'uqw3ETELtA3Glz-d4fW3t1', NULL, NULL, 'SKU-000019', NULL, 'SKU-000019', 'Brass hinge, model 19', 29.25, NULL, 'EUR', true, 'https://hardware.example/hinges/19', 'Maker 5', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 22, 'Eisenwaren Süd', 'replay-20261231T052138-2992b1', NULL, NULL, 'GE7l6CqZLcHUNmsu-e-dWW', NULL, NULL, 'SKU-000031', NULL, 'SKU-000031', NULL, 41.25, NULL, 'EUR', true, 'https://hardware.example/hinges/31', 'Maker 3', 'Hinges');
INSERT INTO scrapesink.records_2 VALUES ('2025-01-01 00:00:00+00', '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', NULL, 1, 'default', 'r3', NULL, NULL, 'FVF6QPPOkYT_sFPWhYExR8', '{"undeclared": 0}', '{"url": "/hinges/0", "money": "€10.50", "decimal": "123.45678901234567890", "quantity": "1 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-0', NULL, 'K-0', 'Scharnier "0", groß 🔩', 'https://hardware.example/hinges/0', 'EUR', 10.5, 123.4567890123456789, 1000, 9007199254740990, true, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\0"}', '{"note": "it''s", "sizes": [0, null]}', NULL);
INSERT INTO scrapesink.records_2 VALUES ('2025-01-01 00:00:00+00', '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', NULL, 2, 'default', 'r3', NULL, NULL, 'hRyupQ-rZ06PR3MxSdsHbf', '{"undeclared": 1}', '{"url": "/hinges/1", "quantity": "2 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-1', NULL, 'K-1', 'Scharnier "1", groß 🔩', 'https://hardware.example/hinges/1', 'EUR', 15, 123.45678901234567891, 2000, 9007199254740991, false, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\1"}', '{"note": "it''s", "sizes": [1, null]}', NULL);
INSERT INTO scrapesink.records_2 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-03 00:00:00+00', 3, 'default', 'r1', 'r3', NULL, 'F13gKM5RYUG0ViyaJixrGm', '{"undeclared": 2}', '{"url": "/hinges/2", "money": "€12.50", "quantity": "3 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-2', NULL, 'K-2', 'Scharnier "2", groß 🔩', 'https://hardware.example/hinges/2', 'EUR', 12.5, 123.45678901234567892, 3000, 9007199254740992, true, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\2"}', '{"note": "it''s", "sizes": [2, null]}', 'kept');
INSERT INTO scrapesink.records_2 VALUES ('2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', NULL, 4, 'default', 'r3', NULL, NULL, 'YGO7rDC5xzAcX72N2y_chO', '{"undeclared": 3}', '{"url": "/hinges/3", "money": "€13.50", "quantity": "4 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-kY8F1HOAa0-m04svrkND9kjKO_2GcT9GI8qQNSyq2Xw', 'long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-', 'long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-', 'Scharnier "3", groß 🔩', 'https://hardware.example/hinges/3', 'EUR', 13.5, 123.45678901234567893, 4000, 9007199254740993, false, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\3"}', '{"note": "it''s", "sizes": [3, null]}', NULL);
INSERT INTO scrapesink.runs VALUES (2, 'default', 'r1', 'named', 1, '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2026-12-31 05:21:37.431+00', NULL, NULL, 'no', NULL, 0, 0, 0, '1.0', 1, '{"held": 0, "late": 0, "updated": 0, "inserted": 3, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"filled": {"sku": 3, "url": 3, "date": 3, "json": 3, "list": 3, "text": 3, "money": 3, "boolean": 3, "decimal": 3, "integer": 3, "retired": 3, "currency": 3, "quantity": 3, "timestamp": 3}, "records": 3, "rejections": []}', '[]', '[]', '[{"check":"currency_shift","field":"currency","marks":""},{"check":"price_shift","field":"money","marks":""}]');
INSERT INTO scrapesink.runs VALUES (2, 'default', 'part', 'named', 2, '2025-01-02 00:00:00+00', '2025-01-02 00:00:00+00', '2026-12-31 05:21:37.541+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 2, '{"held": 0, "late": 0, "updated": 1, "inserted": 0, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"filled": {"sku": 1, "url": 1, "date": 1, "json": 1, "list": 1, "text": 1, "money": 1, "boolean": 1, "decimal": 1, "integer": 1, "currency": 1, "quantity": 1, "timestamp": 1}, "records": 1, "rejections": []}', '[]', '[]', '[{"check":"currency_shift","field":"currency","marks":"."},{"check":"price_shift","field":"money","marks":"."}]');
INSERT INTO scrapesink.runs VALUES (2, 'default', 'displaced', 'named', 3, '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', '2026-12-31 05:21:37.617+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 2, '{"held": 0, "late": 0, "updated": 1, "inserted": 0, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"filled": {"sku": 1, "url": 1, "date": 1, "json": 1, "list": 1, "text": 1, "money": 1, "boolean": 1, "decimal": 1, "integer": 1, "currency": 1, "quantity": 1, "timestamp": 1}, "records": 1, "rejections": []}', '[]', '[]', '[{"check":"currency_shift","field":"currency","marks":"."},{"check":"price_shift","field":"money","marks":"."}]');
INSERT INTO scrapesink.runs VALUES (2, 'default', 'r3', 'named', 4, '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', '2026-12-31 05:21:37.648+00', '2026-12-31 05:21:37.696+00', NULL, 'complete', '2025-01-03 00:00:00+00', 16, 1, 0, NULL, 2, '{"held": 0, "late": 0, "updated": 2, "inserted": 1, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"filled": {"sku": 3, "url": 3, "date": 3, "json": 3, "list": 3, "text": 3, "money": 3, "boolean": 3, "decimal": 3, "integer": 3, "currency": 3, "quantity": 3, "timestamp": 3}, "records": 3, "rejections": []}', '[]', '[]', '[{"check":"currency_shift","field":"currency","marks":".."},{"check":"price_shift","field":"money","marks":".."}]');
INSERT INTO scrapesink.runs VALUES (1, 'Eisenwaren Süd', 'r1', 'named', 1, '2025-01-01 00:00:00+00', '2025-01-01 10:29:00+00', '2026-12-31 05:21:38.015+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 1, '{"held": 0, "late": 0, "updated": 0, "inserted": 20, "duplicate": 0, "unchanged": 0, "quarantined": 2}', '{"filled": {"sku": 20, "url": 20, "name": 20, "brand": 20, "price": 20, "category": 20, "currency": 20, "in_stock": 20, "regular_price": 0}, "records": 20, "rejections": [{"code": "unparseable", "count": 1, "field": "price"}, {"code": "missing", "count": 1, "field": "name"}]}', '[]', '[]', '[{"check":"price_shift","field":"price","marks":""},{"check":"price_shift","field":"regular_price","marks":""},{"check":"currency_shift","field":"currency","marks":""}]');
INSERT INTO scrapesink.runs VALUES (1, 'Eisenwaren Süd', 'r2', 'named', 2, '2025-01-02 00:00:00+00', '2025-01-02 00:00:00+00', '2026-12-31 05:21:38.064+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 1, '{"held": 0, "late": 0, "updated": 1, "inserted": 0, "duplicate": 0, "unchanged": 0, "quarantined": 1}', '{"filled": {"sku": 1, "url": 1, "name": 1, "brand": 1, "price": 1, "category": 1, "currency": 1, "in_stock": 1, "regular_price": 0}, "records": 1, "rejections": [{"code": "unparseable", "count": 1, "field": "price"}]}', '[]', '[]', '[{"check":"field_lost","field":"name","marks":"."},{"check":"field_lost","field":"price","marks":"."},{"check":"price_shift","field":"price","marks":"."},{"check":"price_shift","field":"regular_price","marks":""},{"check":"field_lost","field":"currency","marks":"."},{"check":"currency_shift","field":"currency","marks":"."},{"check":"field_lost","field":"in_stock","marks":"."},{"check":"field_lost","field":"url","marks":"."},{"check":"field_lost","field":"brand","marks":"."},{"check":"field_lost","field":"category","marks":"."}]');
INSERT INTO scrapesink.runs VALUES (1, 'Eisenwaren Süd', 'undone', 'named', 3, '2025-01-02 00:00:00+00', '2025-01-02 00:00:00+00', '2026-12-31 05:21:38.118+00', NULL, '2026-12-31 05:21:38.144+00', 'no', NULL, 0, 0, 0, NULL, 1, '{"held": 0, "late": 0, "updated": 0, "inserted": 0, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"filled": {}, "records": 0, "rejections": []}', '[]', '[]', '[]');
INSERT INTO scrapesink.runs VALUES (1, 'Eisenwaren Süd', 'replay-20261231T052138-2992b1', 'replay', 4, '2025-01-01 00:00:00+00', '2025-01-02 00:00:00+00', '2026-12-31 05:21:38.231+00', '2026-12-31 05:21:38.259+00', NULL, 'no', NULL, 0, 0, 0, NULL, 2, '{"held": 0, "late": 0, "updated": 0, "inserted": 1, "duplicate": 0, "unchanged": 0, "quarantined": 2}', '{"filled": {"sku": 1, "url": 1, "name": 0, "brand": 1, "price": 1, "category": 1, "currency": 1, "in_stock": 1, "regular_price": 0}, "records": 1, "rejections": [{"code": "unparseable", "count": 2, "field": "price"}]}', '[]', '[]', '[]');
INSERT INTO scrapesink.runs VALUES (1, 'Eisenwaren Süd', 'held', 'named', 5, '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', '2026-12-31 05:21:38.294+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 2, '{"held": 20, "late": 0, "updated": 0, "inserted": 0, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"filled": {"sku": 20, "url": 20, "name": 20, "brand": 20, "price": 20, "category": 20, "currency": 20, "in_stock": 20, "regular_price": 0}, "records": 20, "rejections": []}', '[{"check": "price_shift", "field": "price", "message": "price is about 444.4 times the stored one in 20 of 20 known records. If it is misread (cents, a separator, another element), mend the scraper, discard the held batches and send them again. If it is right, release the run.", "examples": [{"key": "SKU-000000", "page": null, "after": "9000", "before": "11"}, {"key": "SKU-000001", "page": null, "after": "9000", "before": "11.25"}, {"key": "SKU-000002", "page": null, "after": "9000", "before": "12.25"}], "expected": 1, "observed": 444.4}]', '[]', '[{"check":"field_lost","field":"name","marks":"...................."},{"check":"field_lost","field":"price","marks":"...................."},{"check":"price_shift","field":"price","marks":"++++++++++++++++++++","examples":[{"key":"SKU-000000","before":"11","after":"9000","page":null},{"key":"SKU-000001","before":"11.25","after":"9000","page":null}]},{"check":"price_shift","field":"regular_price","marks":""},{"check":"field_lost","field":"currency","marks":"...................."},{"check":"currency_shift","field":"currency","marks":"...................."},{"check":"field_lost","field":"in_stock","marks":"...................."},{"check":"field_lost","field":"url","marks":"...................."},{"check":"field_lost","field":"brand","marks":"...................."},{"check":"field_lost","field":"category","marks":"...................."}]');
INSERT INTO scrapesink.sightings VALUES (2, 'default', '2025-01-01 00:00:00+00', 1, 'r1', '2025-01-01 00:00:00+00', 1, 3, '\x010000000200000003000000', NULL, NULL);
INSERT INTO scrapesink.sightings VALUES (2, 'default', '2025-01-02 00:00:00+00', 2, 'part', '2025-01-02 00:00:00+00', 1, 1, '\x01000000', NULL, NULL);
INSERT INTO scrapesink.sightings VALUES (2, 'default', '2025-01-03 00:00:00+00', 3, 'displaced', '2025-01-03 00:00:00+00', 2, 2, '\x02000000', NULL, NULL);
INSERT INTO scrapesink.sightings VALUES (2, 'default', '2025-01-03 00:00:00+00', 4, 'r3', '2025-01-03 00:00:00+00', 1, 4, '\x010000000200000004000000', NULL, NULL);
INSERT INTO scrapesink.sightings VALUES (1, 'Eisenwaren Süd', '2025-01-01 10:10:00+00', 1, 'r1', '2025-01-01 10:29:00+00', 1, 20, '\x0100000002000000030000000400000005000000060000000700000008000000090000000a0000000b0000000c0000000d0000000e0000000f0000001000000011000000120000001300000014000000', '\x0000000060ea0000c0d4010020bf020080a90300e0930400407e0500a068060000530700603d0800c027090020120a0080fc0a00e0e60b0040d10c00a0bb0d0000a60e0060900f00c07a100020651100', '\x08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed724dc709c8884026588b603f9e417075994973eacffcb877ddf9a3991af55e26a000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO scrapesink.sightings VALUES (1, 'Eisenwaren Süd', '2025-01-02 00:00:00+00', 2, 'r2', '2025-01-02 00:00:00+00', 1, 1, '\x01000000', NULL, NULL);
INSERT INTO scrapesink.sightings VALUES (1, 'Eisenwaren Süd', '2025-01-01 00:00:00+00', 4, 'replay-20261231T052138-2992b1', '2025-01-01 00:00:00+00', 22, 22, '\x16000000', NULL, NULL);
INSERT INTO scrapesink.sources VALUES (2, 'default', 4, 4, 3, '2025-01-03 00:00:00+00', '2026-12-31 05:21:37.41079+00', '2026-12-31 05:21:37.648+00');
INSERT INTO scrapesink.sources VALUES (1, 'Eisenwaren Süd', 22, 5, 21, NULL, '2026-12-31 05:21:38.013131+00', '2026-12-31 05:21:38.294+00');
INSERT INTO scrapesink.tokens OVERRIDING SYSTEM VALUE VALUES (1, 'reader', '8427b5fb32d936c69a23369455952bf7e18c7a06a38f65304ef89b90b73e944c', '{read}', '{typed}', '2026-12-31 05:21:36.320128+00', NULL);
INSERT INTO scrapesink.versions_1 VALUES ('2025-01-01 10:10:00+00', '2025-01-01 10:10:00+00', NULL, 1, 'Eisenwaren Süd', 'r1', NULL, '08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed7', 'VhxDomytnt2TixFgG6l2zI', NULL, NULL, 'SKU-000000', 'Brass hinge, model 0', 10.25, NULL, 'EUR', true, 'https://hardware.example/hinges/0', 'Maker 0', 'Hinges');
INSERT INTO scrapesink.versions_2 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 1, 'default', 'r1', NULL, NULL, 'P6xb-qLCakzVRCWBpPikEw', '{"undeclared": 0}', '{"url": "/hinges/0", "money": "€10.50", "decimal": "123.45678901234567890", "quantity": "1 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-0', 'Scharnier "0", groß 🔩', 'https://hardware.example/hinges/0', 'EUR', 10.5, 123.4567890123456789, 1000, 9007199254740990, true, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\0"}', '{"note": "it''s", "sizes": [0, null]}', 'kept');
INSERT INTO scrapesink.versions_2 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 2, 'default', 'r1', NULL, NULL, 'Fc1rtxDqYHrCLvVsXrlKgq', '{"undeclared": 1}', '{"url": "/hinges/1", "money": "€11.50", "quantity": "2 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-1', 'Scharnier "1", groß 🔩', 'https://hardware.example/hinges/1', 'EUR', 11.5, 123.45678901234567891, 2000, 9007199254740991, false, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\1"}', '{"note": "it''s", "sizes": [1, null]}', 'kept');
INSERT INTO scrapesink.versions_2 VALUES ('2025-01-02 00:00:00+00', '2025-01-02 00:00:00+00', NULL, 1, 'default', 'part', NULL, NULL, '89-RIrsyWZffob9URzwGva', '{"undeclared": 0}', '{"url": "/hinges/0", "money": "€10.50", "decimal": "123.45678901234567890", "quantity": "1 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-0', 'Scharnier "0", groß 🔩', 'https://hardware.example/hinges/0', 'EUR', 10.5, 123.4567890123456789, 1000, 7, true, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\0"}', '{"note": "it''s", "sizes": [0, null]}', 'kept');
SELECT pg_catalog.setval('scrapesink.changes_id_seq', 10, true);
SELECT pg_catalog.setval('scrapesink.datasets_id_seq', 2, true);
SELECT pg_catalog.setval('scrapesink.held_batches_id_seq', 1, true);
SELECT pg_catalog.setval('scrapesink.page_fetches_id_seq', 2, true);
SELECT pg_catalog.setval('scrapesink.quarantine_id_seq', 3, true);
SELECT pg_catalog.setval('scrapesink.quarantine_sends_id_seq', 3, true);
SELECT pg_catalog.setval('scrapesink.tokens_id_seq', 1, true);
ALTER TABLE ONLY scrapesink.change_counters
    ADD CONSTRAINT change_counters_pkey PRIMARY KEY (dataset_id);
ALTER TABLE ONLY scrapesink.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (dataset_id, source, id);
ALTER TABLE ONLY scrapesink.datasets
    ADD CONSTRAINT datasets_name_key UNIQUE (name);
ALTER TABLE ONLY scrapesink.datasets
    ADD CONSTRAINT datasets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY scrapesink.definitions
    ADD CONSTRAINT definitions_pkey PRIMARY KEY (dataset_id, version);
ALTER TABLE ONLY scrapesink.displaced
    ADD CONSTRAINT displaced_pkey PRIMARY KEY (dataset_id, source, record_id, at, batch);
ALTER TABLE ONLY scrapesink.held_batches
    ADD CONSTRAINT held_batches_pkey PRIMARY KEY (dataset_id, source, run, id);
ALTER TABLE ONLY scrapesink.idempotency
    ADD CONSTRAINT idempotency_pkey PRIMARY KEY (dataset_id, source, key);
ALTER TABLE ONLY scrapesink.mentions
    ADD CONSTRAINT mentions_pkey PRIMARY KEY (dataset_id, source, ref, run);
ALTER TABLE ONLY scrapesink.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY scrapesink.page_bodies
    ADD CONSTRAINT page_bodies_pkey PRIMARY KEY (hash, dataset_id);
ALTER TABLE ONLY scrapesink.page_fetches
    ADD CONSTRAINT page_fetches_pkey PRIMARY KEY (fingerprint, dataset_id);
ALTER TABLE ONLY scrapesink.page_litter
    ADD CONSTRAINT page_litter_pkey PRIMARY KEY (object, bucket);
ALTER TABLE ONLY scrapesink.page_templates
    ADD CONSTRAINT page_templates_pkey PRIMARY KEY (id, dataset_id);
ALTER TABLE ONLY scrapesink.page_verdicts
    ADD CONSTRAINT page_verdicts_pkey PRIMARY KEY (hash, dataset_id, source, first_batch);
ALTER TABLE ONLY scrapesink.quarantine
    ADD CONSTRAINT quarantine_fingerprint_dataset_id_source_key UNIQUE (fingerprint, dataset_id, source);
ALTER TABLE ONLY scrapesink.quarantine
    ADD CONSTRAINT quarantine_pkey PRIMARY KEY (dataset_id, source, id);
ALTER TABLE ONLY scrapesink.quarantine_sends
    ADD CONSTRAINT quarantine_sends_pkey PRIMARY KEY (dataset_id, source, item_id, id);
ALTER TABLE ONLY scrapesink.records_1
    ADD CONSTRAINT records_1_pkey PRIMARY KEY (source, ref);
ALTER TABLE ONLY scrapesink.records_2
    ADD CONSTRAINT records_2_pkey PRIMARY KEY (source, ref);
ALTER TABLE ONLY scrapesink.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (dataset_id, source, run);
ALTER TABLE ONLY scrapesink.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (dataset_id, source, first_at, batch);
ALTER TABLE ONLY scrapesink.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (dataset_id, source);
ALTER TABLE ONLY scrapesink.starter_datasets
    ADD CONSTRAINT starter_datasets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY scrapesink.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY scrapesink.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY scrapesink.versions_1
    ADD CONSTRAINT versions_1_pkey PRIMARY KEY (source, record_id, changed_at);
ALTER TABLE ONLY scrapesink.versions_2
    ADD CONSTRAINT versions_2_pkey PRIMARY KEY (source, record_id, changed_at);
CREATE INDEX changes_by_position ON scrapesink.changes USING btree (dataset_id, "position") WHERE ("position" IS NOT NULL);
CREATE INDEX idempotency_by_age ON scrapesink.idempotency USING btree (created_at);
CREATE INDEX page_bodies_by_template ON scrapesink.page_bodies USING btree (template, dataset_id) WHERE (template IS NOT NULL);
CREATE INDEX page_fetches_by_hash ON scrapesink.page_fetches USING btree (hash, dataset_id, fetched_at, id);
CREATE INDEX page_fetches_by_run ON scrapesink.page_fetches USING btree (run, dataset_id, fetched_at, id);
CREATE INDEX page_fetches_by_time ON scrapesink.page_fetches USING btree (((dataset_id)::bigint), fetched_at, id);
CREATE INDEX page_fetches_by_type ON scrapesink.page_fetches USING btree (source, dataset_id, type, fetched_at, id);
CREATE INDEX page_fetches_by_url ON scrapesink.page_fetches USING btree (hashtextextended(url, (0)::bigint), dataset_id, fetched_at, id);
CREATE INDEX page_litter_by_time ON scrapesink.page_litter USING btree (due_at);
CREATE INDEX page_verdicts_by_time ON scrapesink.page_verdicts USING btree (((dataset_id)::bigint), judged_at);
CREATE INDEX page_verdicts_of_drift ON scrapesink.page_verdicts USING btree (first_batch, dataset_id, source, flawed) WHERE drifted;
CREATE INDEX quarantine_sends_by_age ON scrapesink.quarantine_sends USING btree (received_at);
CREATE INDEX quarantine_sends_by_run ON scrapesink.quarantine_sends USING btree (run, dataset_id, source);
CREATE INDEX runs_by_start ON scrapesink.runs USING btree (dataset_id, source, started_at);
CREATE INDEX sightings_by_run ON scrapesink.sightings USING btree (run, dataset_id, source, first_at, batch);
CREATE UNIQUE INDEX tokens_by_name ON scrapesink.tokens USING btree (name) WHERE (revoked_at IS NULL);
CREATE TRIGGER litter_object AFTER DELETE ON scrapesink.page_bodies FOR EACH ROW WHEN ((old.object IS NOT NULL)) EXECUTE FUNCTION scrapesink.litter_object();
CREATE CONSTRAINT TRIGGER number_change AFTER INSERT ON scrapesink.changes DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION scrapesink.number_change();
ALTER TABLE ONLY scrapesink.change_counters
    ADD CONSTRAINT change_counters_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.definitions
    ADD CONSTRAINT definitions_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.page_bodies
    ADD CONSTRAINT page_bodies_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.page_bodies
    ADD CONSTRAINT page_bodies_template_dataset_id_fkey FOREIGN KEY (template, dataset_id) REFERENCES scrapesink.page_templates(id, dataset_id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY scrapesink.page_fetches
    ADD CONSTRAINT page_fetches_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.page_fetches
    ADD CONSTRAINT page_fetches_hash_dataset_id_fkey FOREIGN KEY (hash, dataset_id) REFERENCES scrapesink.page_bodies(hash, dataset_id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY scrapesink.page_templates
    ADD CONSTRAINT page_templates_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.page_verdicts
    ADD CONSTRAINT page_verdicts_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.runs
    ADD CONSTRAINT runs_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.sources
    ADD CONSTRAINT sources_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
