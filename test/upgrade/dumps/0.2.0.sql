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
CREATE FUNCTION scrapesink.find_rows(like_row anyelement, key jsonb) RETURNS SETOF anyelement
    LANGUAGE plpgsql STABLE ROWS 1
    AS $$
begin
  return query execute (
    select format('select * from %s where %s', pg_typeof(like_row), string_agg(format('%I = %L', name, value), ' and '))
    from jsonb_each_text(key) as cell (name, value));
end $$;
CREATE FUNCTION scrapesink.find_run(dataset integer, of_source text, name text) RETURNS TABLE(first_batch bigint, undone_at timestamp with time zone, discarded integer, findings jsonb)
    LANGUAGE plpgsql STABLE ROWS 1
    AS $$
begin
  return query select r.first_batch, r.undone_at, r.discarded, r.findings from scrapesink.runs r
  where r.dataset_id = dataset and r.source = of_source and r.run = name;
end $$;
CREATE FUNCTION scrapesink.litter_object() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  insert into scrapesink.page_litter values (old.bucket, old.object, now(), true);
  return null;
end $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE scrapesink.alert_cursors (
    dataset_id integer NOT NULL,
    "position" bigint DEFAULT 0 NOT NULL
);
CREATE TABLE scrapesink.alert_notes (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    ref text NOT NULL COLLATE pg_catalog."C",
    was text NOT NULL,
    price numeric,
    currency text,
    in_stock boolean,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    noted_at timestamp with time zone DEFAULT now() NOT NULL,
    is_taken_up boolean DEFAULT true NOT NULL
);
CREATE TABLE scrapesink.alert_spells (
    dataset_id integer NOT NULL,
    alert text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE scrapesink.alerts (
    dataset_id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    rule jsonb NOT NULL,
    receiver jsonb NOT NULL,
    since bigint NOT NULL
);
CREATE TABLE scrapesink.change_counters (
    dataset_id integer NOT NULL,
    last_position bigint DEFAULT 0 NOT NULL,
    first_position bigint DEFAULT 1 NOT NULL
);
CREATE TABLE scrapesink.changes (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    id bigint NOT NULL,
    "position" bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    count integer NOT NULL,
    pack text NOT NULL,
    news_of integer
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
    columns jsonb NOT NULL,
    tables_id integer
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
CREATE TABLE scrapesink.deliveries (
    id text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    dataset_id integer NOT NULL,
    alert text NOT NULL COLLATE pg_catalog."C",
    events jsonb NOT NULL,
    more integer NOT NULL,
    is_test boolean NOT NULL,
    status text NOT NULL,
    tries jsonb DEFAULT '[]'::jsonb NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    holds_back boolean NOT NULL,
    due_at timestamp with time zone,
    lease uuid,
    give_up_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT deliveries_status_check CHECK ((status = ANY (ARRAY['collecting'::text, 'pending'::text, 'delivered'::text, 'failed'::text])))
);
ALTER TABLE scrapesink.deliveries ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scrapesink.deliveries_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scrapesink.displaced (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    record_id integer NOT NULL,
    at timestamp with time zone NOT NULL,
    batch bigint NOT NULL,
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
    records text NOT NULL,
    batch bigint NOT NULL,
    received_at timestamp with time zone NOT NULL,
    was text DEFAULT 'held'::text NOT NULL,
    removed_by text,
    removed_at timestamp with time zone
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
CREATE TABLE scrapesink.inputs_1 (
    record_id integer NOT NULL,
    number integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    input text NOT NULL
);
CREATE TABLE scrapesink.inputs_2 (
    record_id integer NOT NULL,
    number integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    input text NOT NULL
);
CREATE TABLE scrapesink.inputs_3 (
    record_id integer NOT NULL,
    number integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    input text NOT NULL
);
CREATE TABLE scrapesink.inputs_4 (
    record_id integer NOT NULL,
    number integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    input text NOT NULL
);
CREATE TABLE scrapesink.jobs (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    dataset_id integer,
    key text COLLATE pg_catalog."C",
    input text NOT NULL,
    result text,
    error text,
    status text DEFAULT 'queued'::text NOT NULL,
    done double precision DEFAULT 0 NOT NULL,
    total double precision DEFAULT 0 NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    cancelling boolean DEFAULT false NOT NULL,
    due_at timestamp with time zone DEFAULT now(),
    lease uuid,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    CONSTRAINT jobs_status_check CHECK ((status = ANY (ARRAY['queued'::text, 'running'::text, 'done'::text, 'failed'::text, 'cancelled'::text])))
);
CREATE TABLE scrapesink.match_decisions (
    id bigint NOT NULL,
    dataset_id integer NOT NULL,
    definition_version integer NOT NULL,
    a_source text NOT NULL COLLATE pg_catalog."C",
    a_ref text NOT NULL COLLATE pg_catalog."C",
    a_identity jsonb NOT NULL,
    b_source text NOT NULL COLLATE pg_catalog."C",
    b_ref text NOT NULL COLLATE pg_catalog."C",
    b_identity jsonb NOT NULL,
    status text NOT NULL,
    decided_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE scrapesink.match_decisions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scrapesink.match_decisions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scrapesink.match_members (
    dataset_id integer NOT NULL,
    id integer NOT NULL,
    product integer,
    fingerprint bigint,
    source text NOT NULL COLLATE pg_catalog."C",
    ref text NOT NULL COLLATE pg_catalog."C",
    amount numeric,
    unit text
);
CREATE TABLE scrapesink.match_states (
    dataset_id integer NOT NULL,
    definition_version integer DEFAULT 0 NOT NULL,
    "position" bigint DEFAULT 0 NOT NULL,
    seen_revision integer DEFAULT 0 NOT NULL,
    revision integer DEFAULT 0 NOT NULL,
    generation integer DEFAULT 0 NOT NULL,
    last_number integer DEFAULT 0 NOT NULL,
    changed integer DEFAULT 0 NOT NULL,
    matched_at timestamp with time zone,
    next_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE scrapesink.matches (
    dataset_id integer NOT NULL,
    a integer NOT NULL,
    b integer NOT NULL,
    reasons integer NOT NULL,
    likeness smallint,
    score smallint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C"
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
CREATE TABLE scrapesink.rates (
    base text NOT NULL COLLATE pg_catalog."C",
    currency text NOT NULL COLLATE pg_catalog."C",
    date date NOT NULL,
    rate numeric NOT NULL,
    CONSTRAINT rates_rate_check CHECK ((rate > (0)::numeric))
);
CREATE TABLE scrapesink.records_4 (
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
    last_input integer NOT NULL,
    input_hashes text COLLATE pg_catalog."C",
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
CREATE VIEW scrapesink.offers_compare AS
 SELECT p.product AS id,
    o._source,
    o._key,
    o.name,
    o.url,
    o.price,
    o.currency,
    o.in_stock,
    o._last_seen_at,
    o.compared_in,
    o.converted,
    o.unit_price,
    o.unit,
    o.excluded,
    o.rank
   FROM ( SELECT DISTINCT match_members.product
           FROM scrapesink.match_members
          WHERE ((match_members.dataset_id = 3) AND (match_members.product IS NOT NULL) AND true)
          ORDER BY match_members.product) p,
    LATERAL ( WITH shown AS (
                 SELECT m.source AS _source,
                    COALESCE(r.long_key, r.ref) AS _key,
                    COALESCE(v.f2,
                        CASE
                            WHEN (jsonb_typeof((v.extra -> 'title'::text)) = ANY (ARRAY['string'::text, 'number'::text])) THEN NULLIF(btrim(regexp_replace(((v.extra -> 'title'::text) #>> '{}'::text[]), '[\x01-\x1f]+'::text, ' '::text, 'g'::text)), ''::text)
                            ELSE NULL::text
                        END, NULL::text) AS name,
                    v.f7 AS url,
                    v.f3 AS price,
                    v.f5 AS currency,
                    v.f6 AS in_stock,
                    v.last_seen_at AS _last_seen_at,
                    m.amount,
                    m.unit,
                        CASE
                            WHEN (v.gone_at IS NOT NULL) THEN 'gone'::text
                            WHEN (NOT v.f6) THEN 'sold_out'::text
                            WHEN (v.last_seen_at < (now() - ((7)::double precision * '24:00:00'::interval))) THEN 'stale'::text
                            WHEN (v.f3 IS NULL) THEN 'no_price'::text
                            ELSE NULL::text
                        END AS excluded
                   FROM scrapesink.match_members m,
                    LATERAL ( SELECT records_4.first_seen_at,
                            records_4.changed_at,
                            records_4.last_seen_at,
                            records_4.gone_at,
                            records_4.record_id,
                            records_4.source,
                            records_4.run,
                            records_4.gone_run,
                            records_4.page,
                            records_4.hash,
                            records_4.extra,
                            records_4.raw,
                            records_4.ref,
                            records_4.long_key,
                            records_4.last_input,
                            records_4.input_hashes,
                            records_4.f1,
                            records_4.f2,
                            records_4.f3,
                            records_4.f4,
                            records_4.f5,
                            records_4.f6,
                            records_4.f7,
                            records_4.f8,
                            records_4.f9
                           FROM scrapesink.records_4
                          WHERE ((records_4.source = m.source) AND (records_4.ref = m.ref))
                         OFFSET 0) r,
                    LATERAL ( SELECT r.first_seen_at,
                            r.changed_at,
                            r.last_seen_at,
                            r.gone_at,
                            r.record_id,
                            r.source,
                            r.run,
                            r.gone_run,
                            r.page,
                            r.hash,
                            r.extra,
                            r.raw,
                            r.ref,
                            r.long_key,
                            r.last_input,
                            r.input_hashes,
                            r.f1,
                            r.f2,
                            r.f3,
                            r.f4,
                            r.f5,
                            r.f6,
                            r.f7,
                            r.f8,
                            r.f9) v
                  WHERE ((m.dataset_id = 3) AND (m.product = p.product))
                )
         SELECT shown._source,
            shown._key,
            shown.name,
            shown.url,
            shown.price,
            shown.currency,
            shown.in_stock,
            shown._last_seen_at,
            target.compared_in,
            amounts.converted,
            trim_scale(round((amounts.converted / shown.amount), 4)) AS unit_price,
            shown.unit,
            judged.excluded,
                CASE
                    WHEN (judged.excluded IS NULL) THEN rank() OVER (ORDER BY (judged.excluded IS NOT NULL), amounts.converted)
                    ELSE NULL::bigint
                END AS rank
           FROM shown,
            ( SELECT COALESCE(mode() WITHIN GROUP (ORDER BY shown_1.currency) FILTER (WHERE (shown_1.excluded IS NULL)), min(shown_1.currency)) AS compared_in
                   FROM shown shown_1) target,
            LATERAL ( SELECT
                        CASE
                            WHEN (shown.currency IS DISTINCT FROM target.compared_in) THEN (( WITH latest AS (
                                     SELECT DISTINCT ON (rates.base, rates.currency) rates.base,
                                        rates.currency,
                                        rates.date,
                                        rates.rate
                                       FROM scrapesink.rates
                                      WHERE (rates.date <= ((now() AT TIME ZONE 'UTC'::text))::date)
                                      ORDER BY rates.base DESC, rates.currency DESC, rates.date DESC
                                    ), legs AS (
                                     SELECT latest.base,
                                        latest.currency,
                                        latest.date,
                                        latest.rate
                                       FROM latest
                                    UNION
                                     SELECT latest.base,
                                        latest.base,
                                        'infinity'::date AS date,
                                        1
                                       FROM latest
                                    )
                             SELECT jsonb_object_agg(ways.pair, ways.factors) AS jsonb_object_agg
                               FROM ( SELECT DISTINCT ON ((f.currency || t.currency)) (f.currency || t.currency) AS pair,
                                        jsonb_build_array(t.rate, f.rate) AS factors
                                       FROM (legs f
                                         JOIN legs t ON (((t.base = f.base) AND (t.currency <> f.currency))))
                                      ORDER BY (f.currency || t.currency), LEAST(f.date, t.date) DESC, (f.currency <> f.base), (t.currency <> t.base), f.base) ways) -> (shown.currency || target.compared_in))
                            ELSE NULL::jsonb
                        END AS factors
                 OFFSET 0) conversion,
            LATERAL ( SELECT
                        CASE
                            WHEN (NOT (shown.currency IS DISTINCT FROM target.compared_in)) THEN shown.price
                            ELSE trim_scale(round(((shown.price * ((conversion.factors -> 0))::numeric) / ((conversion.factors -> 1))::numeric), 4))
                        END AS converted) amounts,
            LATERAL ( SELECT COALESCE(shown.excluded,
                        CASE
                            WHEN (amounts.converted IS NULL) THEN 'no_rate'::text
                            ELSE NULL::text
                        END) AS excluded) judged) o
  WHERE (( SELECT count(DISTINCT match_members.source) AS count
           FROM scrapesink.match_members
          WHERE ((match_members.dataset_id = 3) AND (match_members.product = p.product))) > 1);
CREATE TABLE scrapesink.versions_4 (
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
CREATE VIEW scrapesink.offers_history AS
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
   FROM (scrapesink.records_4 r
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
                           FROM scrapesink.versions_4 e
                          WHERE ((r.first_seen_at < r.changed_at) AND (e.source = r.source) AND (e.record_id = r.record_id) AND true)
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
                            r.f9
                          WHERE (true AND true)) a
                  WINDOW by_time AS (ORDER BY a.changed_at)) compared
          WHERE compared.counts) v);
CREATE VIEW scrapesink.offers_records AS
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
   FROM scrapesink.records_4 r;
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
    first_batch bigint NOT NULL,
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
    last_input integer NOT NULL,
    input_hashes text COLLATE pg_catalog."C",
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
                          WHERE ((r.first_seen_at < r.changed_at) AND (e.source = r.source) AND (e.record_id = r.record_id) AND true)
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
                            r.f9
                          WHERE (true AND true)) a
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
    replayed_by text COLLATE pg_catalog."C",
    batch bigint NOT NULL,
    fetched_at timestamp with time zone NOT NULL,
    "time" text,
    undone_replay text COLLATE pg_catalog."C"
);
ALTER TABLE scrapesink.quarantine_sends ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scrapesink.quarantine_sends_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scrapesink.receiver_turns (
    address_hash text NOT NULL COLLATE pg_catalog."C",
    next_at timestamp with time zone NOT NULL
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
    last_input integer NOT NULL,
    input_hashes text COLLATE pg_catalog."C",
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
CREATE TABLE scrapesink.records_3 (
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
    last_input integer NOT NULL,
    input_hashes text COLLATE pg_catalog."C",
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
CREATE TABLE scrapesink.runs (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    first_batch bigint NOT NULL,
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
    recent json NOT NULL,
    before_undo json,
    is_held boolean GENERATED ALWAYS AS (((outcomes -> 'held'::text) <> '0'::jsonb)) STORED NOT NULL,
    is_unsettled boolean GENERATED ALWAYS AS ((((claim <> 'no'::text) AND (slack < 0)) OR (complete_from IS DISTINCT FROM
CASE
    WHEN ((claim = 'forced'::text) OR ((claim = 'complete'::text) AND (findings = '[]'::jsonb))) THEN started_at
    ELSE NULL::timestamp with time zone
END))) STORED NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE scrapesink.sightings (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    first_at timestamp with time zone NOT NULL,
    batch bigint NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    last_at timestamp with time zone NOT NULL,
    min_record_id integer NOT NULL,
    max_record_id integer NOT NULL,
    record_ids bytea NOT NULL,
    offsets bytea,
    pages bytea,
    count integer NOT NULL,
    inputs bytea,
    times text,
    bytes integer DEFAULT 0 NOT NULL,
    outcomes integer[] DEFAULT '{0,0,0,0}'::integer[] NOT NULL,
    mode text DEFAULT 'replace'::text NOT NULL,
    clear text[] DEFAULT '{}'::text[] NOT NULL,
    definition_version integer NOT NULL,
    fetched_at timestamp with time zone NOT NULL,
    received_at timestamp with time zone NOT NULL,
    sent_by text COLLATE pg_catalog."C",
    suspects json
);
ALTER TABLE ONLY scrapesink.sightings ALTER COLUMN record_ids SET STORAGE EXTERNAL;
ALTER TABLE ONLY scrapesink.sightings ALTER COLUMN offsets SET STORAGE EXTERNAL;
ALTER TABLE ONLY scrapesink.sightings ALTER COLUMN pages SET STORAGE EXTERNAL;
ALTER TABLE ONLY scrapesink.sightings ALTER COLUMN inputs SET STORAGE EXTERNAL;
CREATE TABLE scrapesink.sources (
    dataset_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    last_record_id integer NOT NULL,
    last_batch bigint NOT NULL,
    live_records integer NOT NULL,
    horizon timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    last_ingest_at timestamp with time zone NOT NULL,
    last_part_at timestamp with time zone,
    unfilled text[] DEFAULT '{}'::text[] NOT NULL,
    rewrites integer DEFAULT 0 NOT NULL,
    compacted_batch bigint DEFAULT 0 NOT NULL
);
CREATE TABLE scrapesink.spare_tables (
    tables_id integer NOT NULL,
    drop_at timestamp with time zone NOT NULL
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
                          WHERE ((r.first_seen_at < r.changed_at) AND (e.source = r.source) AND (e.record_id = r.record_id) AND true)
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
                            r.f14
                          WHERE (true AND true)) a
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
CREATE TABLE scrapesink.versions_3 (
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
INSERT INTO scrapesink.alert_cursors VALUES (3, 0);
INSERT INTO scrapesink.alerts VALUES (3, 'new', '{"on": ["record.new"], "filters": []}', '{"kind": "webhook", "address": "http://127.0.0.1:43125/private-path"}', 7);
INSERT INTO scrapesink.change_counters VALUES (2, 0, 1);
INSERT INTO scrapesink.change_counters VALUES (3, 7, 5);
INSERT INTO scrapesink.change_counters VALUES (1, 5, 1);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 1, NULL, '2026-12-31 16:01:45.163952+00', 3, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"},{"name":"retired","type":"text"}],"changes":[["new","K-0",1735689600000,"r1",null,["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","9007199254740990",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\":\"it''s\",\"sizes\":[0,null]}","kept","{\"undeclared\":0}"]],["new","K-1",1735689600000,"r1",null,["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","11.5","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\":\"it''s\",\"sizes\":[1,null]}","kept","{\"undeclared\":1}"]],["new","K-2",1735689600000,"r1",null,["K-2","Scharnier \"2\", groß 🔩","https://hardware.example/hinges/2","EUR","12.5","123.45678901234567892","3000","9007199254740992",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\2"],"{\"note\":\"it''s\",\"sizes\":[2,null]}","kept","{\"undeclared\":2}"]]]}', 2);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 2, NULL, '2026-12-31 16:01:45.229933+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"},{"name":"retired","type":"text"}],"changes":[["changed","K-0",1735689600000,"r1",["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","9007199254740990",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\": \"it''s\", \"sizes\": [0, null]}","kept","{\"undeclared\": 0}"],["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","9007199254740990",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\":\"it''s\",\"sizes\":[0,null]}",null,"{\"retired\":\"kept\",\"undeclared\":0}"]]]}', 2);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 3, NULL, '2026-12-31 16:01:45.229933+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"},{"name":"retired","type":"text"}],"changes":[["changed","K-0",1735776000000,"part",["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","9007199254740990",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\": \"it''s\", \"sizes\": [0, null]}","kept","{\"retired\": \"kept\", \"undeclared\": 0}"],["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","7",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\":\"it''s\",\"sizes\":[0,null]}",null,"{\"retired\":\"kept\",\"undeclared\":0}"]]]}', 2);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 4, NULL, '2026-12-31 16:01:45.257364+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"},{"name":"retired","type":"text"}],"changes":[["changed","K-1",1735689600000,"r1",["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","11.5","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\": \"it''s\", \"sizes\": [1, null]}","kept","{\"undeclared\": 1}"],["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","11.5","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\":\"it''s\",\"sizes\":[1,null]}",null,"{\"retired\":\"kept\",\"undeclared\":1}"]]]}', 2);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 5, NULL, '2026-12-31 16:01:45.257364+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"},{"name":"retired","type":"text"}],"changes":[["changed","K-1",1735862400000,"displaced",["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","11.5","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\": \"it''s\", \"sizes\": [1, null]}","kept","{\"retired\": \"kept\", \"undeclared\": 1}"],["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","14","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\":\"it''s\",\"sizes\":[1,null]}",null,"{\"undeclared\":1}"]]]}', 2);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 6, NULL, '2026-12-31 16:01:45.275306+00', 3, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"},{"name":"retired","type":"text"}],"changes":[["new","long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-",1735862400000,"r3",null,["long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-","Scharnier \"3\", groß 🔩","https://hardware.example/hinges/3","EUR","13.5","123.45678901234567893","4000","9007199254740993",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\3"],"{\"note\":\"it''s\",\"sizes\":[3,null]}",null,"{\"undeclared\":3}"]],["changed","K-0",1735862400000,"r3",["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","7",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\": \"it''s\", \"sizes\": [0, null]}","kept","{\"retired\": \"kept\", \"undeclared\": 0}"],["K-0","Scharnier \"0\", groß 🔩","https://hardware.example/hinges/0","EUR","10.5","123.4567890123456789","1000","9007199254740990",true,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\0"],"{\"note\":\"it''s\",\"sizes\":[0,null]}",null,"{\"undeclared\":0}"]],["changed","K-1",1735862400000,"r3",["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","14","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\": \"it''s\", \"sizes\": [1, null]}",null,"{\"undeclared\": 1}"],["K-1","Scharnier \"1\", groß 🔩","https://hardware.example/hinges/1","EUR","15","123.45678901234567891","2000","9007199254740991",false,"2024-02-29","2024-12-31T22:59:59.999Z",["a,b","c\\1"],"{\"note\":\"it''s\",\"sizes\":[1,null]}",null,"{\"undeclared\":1}"]]]}', 2);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (2, 'default', 7, NULL, '2026-12-31 16:01:45.301174+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"text","type":"text"},{"name":"url","type":"url"},{"name":"currency","type":"currency"},{"name":"money","type":"money"},{"name":"decimal","type":"decimal"},{"name":"quantity","type":"quantity"},{"name":"integer","type":"integer"},{"name":"boolean","type":"boolean"},{"name":"date","type":"date"},{"name":"timestamp","type":"timestamp"},{"name":"list","type":"list"},{"name":"json","type":"json"},{"name":"retired","type":"text"}],"changes":[["gone","K-2",1735862400000,"r3",null,null]]}', 2);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 8, 1, '2026-12-31 16:01:45.37278+00', 20, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000000",1735726200000,"r1",null,["SKU-000000","Brass hinge, model 0","10.25",null,"EUR",true,"https://hardware.example/hinges/0","Maker 0","Hinges",null]],["new","SKU-000001",1735726260000,"r1",null,["SKU-000001","Brass hinge, model 1","11.25",null,"EUR",true,"https://hardware.example/hinges/1","Maker 1","Hinges",null]],["new","SKU-000002",1735726320000,"r1",null,["SKU-000002","Brass hinge, model 2","12.25",null,"EUR",true,"https://hardware.example/hinges/2","Maker 2","Hinges",null]],["new","SKU-000003",1735726380000,"r1",null,["SKU-000003","Brass hinge, model 3","13.25",null,"EUR",true,"https://hardware.example/hinges/3","Maker 3","Hinges",null]],["new","SKU-000004",1735726440000,"r1",null,["SKU-000004","Brass hinge, model 4","14.25",null,"EUR",true,"https://hardware.example/hinges/4","Maker 4","Hinges",null]],["new","SKU-000005",1735726500000,"r1",null,["SKU-000005","Brass hinge, model 5","15.25",null,"EUR",true,"https://hardware.example/hinges/5","Maker 5","Hinges",null]],["new","SKU-000006",1735726560000,"r1",null,["SKU-000006","Brass hinge, model 6","16.25",null,"EUR",true,"https://hardware.example/hinges/6","Maker 6","Hinges",null]],["new","SKU-000007",1735726620000,"r1",null,["SKU-000007","Brass hinge, model 7","17.25",null,"EUR",true,"https://hardware.example/hinges/7","Maker 0","Hinges",null]],["new","SKU-000008",1735726680000,"r1",null,["SKU-000008","Brass hinge, model 8","18.25",null,"EUR",true,"https://hardware.example/hinges/8","Maker 1","Hinges",null]],["new","SKU-000009",1735726740000,"r1",null,["SKU-000009","Brass hinge, model 9","19.25",null,"EUR",true,"https://hardware.example/hinges/9","Maker 2","Hinges",null]],["new","SKU-000010",1735726800000,"r1",null,["SKU-000010","Brass hinge, model 10","20.25",null,"EUR",true,"https://hardware.example/hinges/10","Maker 3","Hinges",null]],["new","SKU-000011",1735726860000,"r1",null,["SKU-000011","Brass hinge, model 11","21.25",null,"EUR",true,"https://hardware.example/hinges/11","Maker 4","Hinges",null]],["new","SKU-000012",1735726920000,"r1",null,["SKU-000012","Brass hinge, model 12","22.25",null,"EUR",true,"https://hardware.example/hinges/12","Maker 5","Hinges",null]],["new","SKU-000013",1735726980000,"r1",null,["SKU-000013","Brass hinge, model 13","23.25",null,"EUR",true,"https://hardware.example/hinges/13","Maker 6","Hinges",null]],["new","SKU-000014",1735727040000,"r1",null,["SKU-000014","Brass hinge, model 14","24.25",null,"EUR",true,"https://hardware.example/hinges/14","Maker 0","Hinges",null]],["new","SKU-000015",1735727100000,"r1",null,["SKU-000015","Brass hinge, model 15","25.25",null,"EUR",true,"https://hardware.example/hinges/15","Maker 1","Hinges",null]],["new","SKU-000016",1735727160000,"r1",null,["SKU-000016","Brass hinge, model 16","26.25",null,"EUR",true,"https://hardware.example/hinges/16","Maker 2","Hinges",null]],["new","SKU-000017",1735727220000,"r1",null,["SKU-000017","Brass hinge, model 17","27.25",null,"EUR",true,"https://hardware.example/hinges/17","Maker 3","Hinges",null]],["new","SKU-000018",1735727280000,"r1",null,["SKU-000018","Brass hinge, model 18","28.25",null,"EUR",true,"https://hardware.example/hinges/18","Maker 4","Hinges",null]],["new","SKU-000019",1735727340000,"r1",null,["SKU-000019","Brass hinge, model 19","29.25",null,"EUR",true,"https://hardware.example/hinges/19","Maker 5","Hinges",null]]]}', 1);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 9, 2, '2026-12-31 16:01:45.388423+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["changed","SKU-000000",1735776000000,"r2",["SKU-000000","Brass hinge, model 0","10.25",null,"EUR",true,"https://hardware.example/hinges/0","Maker 0","Hinges",null],["SKU-000000","Brass hinge, model 0","11",null,"EUR",true,"https://hardware.example/hinges/0","Maker 0","Hinges",null]]]}', 1);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 10, 3, '2026-12-31 16:01:45.403438+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000040",1735776000000,"undone",null,["SKU-000040","Brass hinge, model 40","50.25",null,"EUR",true,"https://hardware.example/hinges/40","Maker 5","Hinges",null]]]}', 1);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 11, 4, '2026-12-31 16:01:45.436155+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["removed","SKU-000040",1798732905458,"undone",null,null]]}', NULL);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 12, 5, '2026-12-31 16:01:45.480831+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000031",1735689600000,"replay-20261231T160145-64cbab",null,["SKU-000031",null,"41.25",null,"EUR",true,"https://hardware.example/hinges/31","Maker 3","Hinges",null]]]}', 1);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (-3, 'ours', 13, 1, '2026-12-31 16:01:45.542681+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000001",1735603200000,"r0",null,["SKU-000001","Steel kettle","21",null,"EUR",true,"https://hardware.example/hinges/1","Maker 1","Hinges","{\"gtin\":\"4006381333931\"}"]]]}', 3);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (-3, 'ours', 14, 2, '2026-12-31 16:01:45.552655+00', 2, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000002",1735689600000,"r1",null,["SKU-000002","Teapot","8",null,"EUR",true,"https://hardware.example/hinges/2","Maker 2","Hinges",null]],["changed","SKU-000001",1735689600000,"r1",["SKU-000001","Steel kettle","21",null,"EUR",true,"https://hardware.example/hinges/1","Maker 1","Hinges","{\"gtin\": \"4006381333931\"}"],["SKU-000001","Steel kettle","20",null,"EUR",true,"https://hardware.example/hinges/1","Maker 1","Hinges","{\"gtin\":\"4006381333931\"}"]]]}', 3);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (-3, 'theirs', 15, 3, '2026-12-31 16:01:45.56231+00', 2, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000007",1735689600000,"r1",null,["SKU-000007","Steel kettle","22",null,"USD",true,"https://hardware.example/hinges/7","Maker 0","Hinges","{\"gtin\":\"4006381333931\"}"]],["new","SKU-000008",1735689600000,"r1",null,["SKU-000008","Pot for tea","9",null,"EUR",true,"https://hardware.example/hinges/8","Maker 1","Hinges",null]]]}', 3);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (3, 'ours', 16, 5, '2026-12-31 16:01:45.589668+00', 1, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000001",1735603200000,"r0",null,["SKU-000001","Steel kettle","21",null,"EUR",true,"https://hardware.example/hinges/1","Maker 1","Hinges","{\"gtin\":\"4006381333931\"}"]]]}', NULL);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (3, 'ours', 17, 6, '2026-12-31 16:01:45.589668+00', 2, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000002",1735689600000,"r1",null,["SKU-000002","Teapot","8",null,"EUR",true,"https://hardware.example/hinges/2","Maker 2","Hinges",null]],["changed","SKU-000001",1735689600000,"r1",["SKU-000001","Steel kettle","21",null,"EUR",true,"https://hardware.example/hinges/1","Maker 1","Hinges","{\"gtin\": \"4006381333931\"}"],["SKU-000001","Steel kettle","20",null,"EUR",true,"https://hardware.example/hinges/1","Maker 1","Hinges","{\"gtin\":\"4006381333931\"}"]]]}', NULL);
INSERT INTO scrapesink.changes OVERRIDING SYSTEM VALUE VALUES (3, 'theirs', 18, 7, '2026-12-31 16:01:45.613119+00', 2, '{"fields":[{"name":"sku","type":"text"},{"name":"name","type":"text"},{"name":"price","type":"money"},{"name":"regular_price","type":"money"},{"name":"currency","type":"currency"},{"name":"in_stock","type":"boolean"},{"name":"url","type":"url"},{"name":"brand","type":"text"},{"name":"category","type":"text"}],"changes":[["new","SKU-000007",1735689600000,"r1",null,["SKU-000007","Steel kettle","22",null,"USD",true,"https://hardware.example/hinges/7","Maker 0","Hinges","{\"gtin\":\"4006381333931\"}"]],["new","SKU-000008",1735689600000,"r1",null,["SKU-000008","Pot for tea","9",null,"EUR",true,"https://hardware.example/hinges/8","Maker 1","Hinges",null]]]}', NULL);
INSERT INTO scrapesink.datasets OVERRIDING SYSTEM VALUE VALUES (2, 'typed', 2, '[{"id": 1, "name": "sku", "type": "text"}, {"id": 2, "name": "text", "type": "text"}, {"id": 3, "name": "url", "type": "url"}, {"id": 4, "name": "currency", "type": "currency"}, {"id": 5, "name": "money", "type": "money"}, {"id": 6, "name": "decimal", "type": "decimal"}, {"id": 7, "name": "quantity", "type": "quantity", "unit": "g"}, {"id": 8, "name": "integer", "type": "integer"}, {"id": 9, "name": "boolean", "type": "boolean"}, {"id": 10, "name": "date", "type": "date"}, {"id": 11, "name": "timestamp", "type": "timestamp"}, {"id": 12, "name": "list", "type": "list"}, {"id": 13, "name": "json", "type": "json"}, {"id": 14, "name": "retired", "type": "text"}]', NULL);
INSERT INTO scrapesink.datasets OVERRIDING SYSTEM VALUE VALUES (1, 'products', 2, '[{"id": 1, "name": "sku", "type": "text"}, {"id": 2, "name": "name", "type": "text"}, {"id": 3, "name": "price", "type": "money"}, {"id": 4, "name": "regular_price", "type": "money"}, {"id": 5, "name": "currency", "type": "currency"}, {"id": 6, "name": "in_stock", "type": "boolean"}, {"id": 7, "name": "url", "type": "url"}, {"id": 8, "name": "brand", "type": "text"}, {"id": 9, "name": "category", "type": "text"}]', NULL);
INSERT INTO scrapesink.datasets OVERRIDING SYSTEM VALUE VALUES (3, 'offers', 2, '[{"id": 1, "name": "sku", "type": "text"}, {"id": 2, "name": "name", "type": "text"}, {"id": 3, "name": "price", "type": "money"}, {"id": 4, "name": "regular_price", "type": "money"}, {"id": 5, "name": "currency", "type": "currency"}, {"id": 6, "name": "in_stock", "type": "boolean"}, {"id": 7, "name": "url", "type": "url"}, {"id": 8, "name": "brand", "type": "text"}, {"id": 9, "name": "category", "type": "text"}]', 4);
INSERT INTO scrapesink.definitions VALUES (1, 1, '{"extends":"product"}', '2026-12-31 16:01:44.765965+00');
INSERT INTO scrapesink.definitions VALUES (2, 1, '{"key":["sku"],"track":["money","currency","integer","list","json","timestamp"],"base_url":"https://hardware.example/","fields":{"sku":{"type":"text"},"text":{"type":"text"},"url":{"type":"url"},"currency":{"type":"currency"},"money":{"type":"money"},"decimal":{"type":"decimal"},"quantity":{"type":"quantity","unit":"g"},"integer":{"type":"integer"},"boolean":{"type":"boolean"},"date":{"type":"date"},"timestamp":{"type":"timestamp"},"list":{"type":"list","of":"text"},"json":{"type":"json"},"retired":{"type":"text"}}}', '2026-12-31 16:01:45.054925+00');
INSERT INTO scrapesink.definitions VALUES (2, 2, '{"key":["sku"],"track":["money","currency","integer","list","json","timestamp"],"base_url":"https://hardware.example/","fields":{"sku":{"type":"text"},"text":{"type":"text"},"url":{"type":"url"},"currency":{"type":"currency"},"money":{"type":"money"},"decimal":{"type":"decimal"},"quantity":{"type":"quantity","unit":"g"},"integer":{"type":"integer"},"boolean":{"type":"boolean"},"date":{"type":"date"},"timestamp":{"type":"timestamp"},"list":{"type":"list","of":"text"},"json":{"type":"json"}}}', '2026-12-31 16:01:45.202299+00');
INSERT INTO scrapesink.definitions VALUES (1, 2, '{"extends":"product","fields":{"name":{"required":false}}}', '2026-12-31 16:01:45.469308+00');
INSERT INTO scrapesink.definitions VALUES (3, 1, '{"extends":"product"}', '2026-12-31 16:01:45.520295+00');
INSERT INTO scrapesink.definitions VALUES (3, 2, '{"extends":"product","match":true}', '2026-12-31 16:01:45.628153+00');
INSERT INTO scrapesink.deliveries OVERRIDING SYSTEM VALUE VALUES ('msg_f71a500b045e49fe9129bce6f9414b31', 1, 3, 'new', '[{"at": "2026-12-31T16:01:46.317Z", "key": "SAMPLE", "url": null, "name": "A sample", "type": "record.new", "after": "15", "before": "20", "source": "sample", "message": "This is a test. A sample at sample is new, for 15 EUR.", "percent": -25, "currency": "EUR"}]', 0, true, 'delivered', '[{"at": "2026-12-31T16:01:46.323Z", "ms": 4, "error": null, "status": 200, "reached": []}]', 0, false, NULL, NULL, '2026-12-31 16:01:46.318626+00', '2026-12-31 16:01:46.318626+00');
INSERT INTO scrapesink.displaced VALUES (2, 'default', 2, '2025-01-03 00:00:00+00', 3, '{"hash":"cdxLhVnMyOYC1_94YAh4j6","values":{"sku":"K-1","text":"Scharnier \"1\", groß 🔩","url":"https://hardware.example/hinges/1","currency":"EUR","money":"14","decimal":"123.45678901234567891","quantity":"2000","integer":"9007199254740991","boolean":false,"date":"2024-02-29","timestamp":"2024-12-31T22:59:59.999Z","list":["a,b","c\\1"],"json":"{\"note\": \"it''s\", \"sizes\": [1, null]}","retired":null},"extra":"{\"undeclared\": 1}","raw":"{\"quantity\":\"2 kg\",\"timestamp\":\"2024-12-31T23:59:59.999+01:00\",\"url\":\"/hinges/1\"}"}');
INSERT INTO scrapesink.held_batches OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 'undone', 1, '2025-01-02 00:00:00+00', 'replace', '{}', '{"sku":"SKU-000040","name":"Brass hinge, model 40","price":50.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/40","brand":"Maker 5","category":"Hinges"}', 3, '2026-12-31 16:01:45.401+00', 'stored', 'undo', '2026-12-31 16:01:45.446+00');
INSERT INTO scrapesink.held_batches OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 'held', 2, '2025-01-03 00:00:00+00', 'replace', '{}', '{"sku":"SKU-000000","name":"Brass hinge, model 0","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/0","brand":"Maker 0","category":"Hinges"}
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
{"sku":"SKU-000019","name":"Brass hinge, model 19","price":9000,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/19","brand":"Maker 5","category":"Hinges"}', 6, '2026-12-31 16:01:45.5+00', 'held', NULL, NULL);
INSERT INTO scrapesink.idempotency VALUES (1, 'Eisenwaren Süd', 'once', 'r2', 'UcnfrB5sjyVi3jH7qBQTdPfFQEEATQVP9Zv016f3iHI', '{"source":"Eisenwaren Süd","run":"r2","received":2,"inserted":0,"updated":1,"unchanged":0,"duplicate":0,"late":0,"quarantined":1,"held":0,"errors":[{"index":0,"field":"price","code":"unparseable","message":"\"Call us\" holds no amount"}],"warnings":[],"drift":[]}', '2026-12-31 16:01:45.388423+00');
INSERT INTO scrapesink.inputs_1 VALUES (1, 1, 'Eisenwaren Süd', '{"sku":"SKU-000000","name":"Brass hinge, model 0","price":10.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/0","brand":"Maker 0","category":"Hinges","_page":"","fetched_at":}
{"sku":"SKU-000001","name":"Brass hinge, model 1","price":11.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/1","brand":"Maker 1","category":"Hinges","_page":"","fetched_at":}
{"sku":"SKU-000002","name":"Brass hinge, model 2","price":12.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/2","brand":"Maker 2","category":"Hinges","fetched_at":}
{"sku":"SKU-000003","name":"Brass hinge, model 3","price":13.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/3","brand":"Maker 3","category":"Hinges","fetched_at":}
{"sku":"SKU-000004","name":"Brass hinge, model 4","price":14.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/4","brand":"Maker 4","category":"Hinges","fetched_at":}
{"sku":"SKU-000005","name":"Brass hinge, model 5","price":15.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/5","brand":"Maker 5","category":"Hinges","fetched_at":}
{"sku":"SKU-000006","name":"Brass hinge, model 6","price":16.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/6","brand":"Maker 6","category":"Hinges","fetched_at":}
{"sku":"SKU-000007","name":"Brass hinge, model 7","price":17.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/7","brand":"Maker 0","category":"Hinges","fetched_at":}
{"sku":"SKU-000008","name":"Brass hinge, model 8","price":18.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/8","brand":"Maker 1","category":"Hinges","fetched_at":}
{"sku":"SKU-000009","name":"Brass hinge, model 9","price":19.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/9","brand":"Maker 2","category":"Hinges","fetched_at":}
{"sku":"SKU-000010","name":"Brass hinge, model 10","price":20.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/10","brand":"Maker 3","category":"Hinges","fetched_at":}
{"sku":"SKU-000011","name":"Brass hinge, model 11","price":21.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/11","brand":"Maker 4","category":"Hinges","fetched_at":}
{"sku":"SKU-000012","name":"Brass hinge, model 12","price":22.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/12","brand":"Maker 5","category":"Hinges","fetched_at":}
{"sku":"SKU-000013","name":"Brass hinge, model 13","price":23.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/13","brand":"Maker 6","category":"Hinges","fetched_at":}
{"sku":"SKU-000014","name":"Brass hinge, model 14","price":24.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/14","brand":"Maker 0","category":"Hinges","fetched_at":}
{"sku":"SKU-000015","name":"Brass hinge, model 15","price":25.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/15","brand":"Maker 1","category":"Hinges","fetched_at":}
{"sku":"SKU-000016","name":"Brass hinge, model 16","price":26.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/16","brand":"Maker 2","category":"Hinges","fetched_at":}
{"sku":"SKU-000017","name":"Brass hinge, model 17","price":27.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/17","brand":"Maker 3","category":"Hinges","fetched_at":}
{"sku":"SKU-000018","name":"Brass hinge, model 18","price":28.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/18","brand":"Maker 4","category":"Hinges","fetched_at":}
{"sku":"SKU-000019","name":"Brass hinge, model 19","price":29.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/19","brand":"Maker 5","category":"Hinges","fetched_at":}');
INSERT INTO scrapesink.inputs_1 VALUES (1, 2, 'Eisenwaren Süd', '{"sku":"SKU-000000","name":"Brass hinge, model 0","price":11,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/0","brand":"Maker 0","category":"Hinges"}');
INSERT INTO scrapesink.inputs_1 VALUES (22, 1, 'Eisenwaren Süd', '{"sku":"SKU-000031","name":null,"price":41.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/31","brand":"Maker 3","category":"Hinges"}');
INSERT INTO scrapesink.inputs_2 VALUES (1, 1, 'default', '{"sku":"K-0","text":"Scharnier \"0\", groß 🔩","url":"/hinges/0","currency":"EUR","money":"€10.50","decimal":"123.45678901234567890","quantity":"1 kg","integer":"9007199254740990","boolean":true,"date":"2024-02-29","timestamp":"2024-12-31T23:59:59.999+01:00","list":["a,b","c\\0"],"json":{"sizes":[0,null],"note":"it''s"},"undeclared":0,"retired":"kept"}
{"sku":"K-1","text":"Scharnier \"1\", groß 🔩","url":"/hinges/1","currency":"EUR","money":"€11.50","decimal":"123.45678901234567891","quantity":"2 kg","integer":"9007199254740991","boolean":false,"date":"2024-02-29","timestamp":"2024-12-31T23:59:59.999+01:00","list":["a,b","c\\1"],"json":{"sizes":[1,null],"note":"it''s"},"undeclared":1,"retired":"kept"}
{"sku":"K-2","text":"Scharnier \"2\", groß 🔩","url":"/hinges/2","currency":"EUR","money":"€12.50","decimal":"123.45678901234567892","quantity":"3 kg","integer":"9007199254740992","boolean":true,"date":"2024-02-29","timestamp":"2024-12-31T23:59:59.999+01:00","list":["a,b","c\\2"],"json":{"sizes":[2,null],"note":"it''s"},"undeclared":2,"retired":"kept"}');
INSERT INTO scrapesink.inputs_2 VALUES (1, 2, 'default', '{"sku":"K-0","integer":7}');
INSERT INTO scrapesink.inputs_2 VALUES (2, 2, 'default', '{"sku":"K-1","text":"Scharnier \"1\", groß 🔩","url":"/hinges/1","currency":"EUR","money":14,"decimal":"123.45678901234567891","quantity":"2 kg","integer":"9007199254740991","boolean":false,"date":"2024-02-29","timestamp":"2024-12-31T23:59:59.999+01:00","list":["a,b","c\\1"],"json":{"sizes":[1,null],"note":"it''s"},"undeclared":1}');
INSERT INTO scrapesink.inputs_2 VALUES (1, 3, 'default', '{"sku":"K-0","text":"Scharnier \"0\", groß 🔩","url":"/hinges/0","currency":"EUR","money":"€10.50","decimal":"123.45678901234567890","quantity":"1 kg","integer":"9007199254740990","boolean":true,"date":"2024-02-29","timestamp":"2024-12-31T23:59:59.999+01:00","list":["a,b","c\\0"],"json":{"sizes":[0,null],"note":"it''s"},"undeclared":0}
{"sku":"K-1","text":"Scharnier \"1\", groß 🔩","url":"/hinges/1","currency":"EUR","money":15,"decimal":"123.45678901234567891","quantity":"2 kg","integer":"9007199254740991","boolean":false,"date":"2024-02-29","timestamp":"2024-12-31T23:59:59.999+01:00","list":["a,b","c\\1"],"json":{"sizes":[1,null],"note":"it''s"},"undeclared":1}');
INSERT INTO scrapesink.inputs_2 VALUES (4, 1, 'default', '{"sku":"long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-","text":"Scharnier \"3\", groß 🔩","url":"/hinges/3","currency":"EUR","money":"€13.50","decimal":"123.45678901234567893","quantity":"4 kg","integer":"9007199254740993","boolean":false,"date":"2024-02-29","timestamp":"2024-12-31T23:59:59.999+01:00","list":["a,b","c\\3"],"json":{"sizes":[3,null],"note":"it''s"},"undeclared":3}');
INSERT INTO scrapesink.inputs_3 VALUES (1, 1, 'ours', '{"sku":"SKU-000001","name":"Steel kettle","price":21,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/1","brand":"Maker 1","category":"Hinges","gtin":"4006381333931"}');
INSERT INTO scrapesink.inputs_3 VALUES (1, 2, 'ours', '{"sku":"SKU-000001","name":"Steel kettle","price":"20,00 €","currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/1","brand":"Maker 1","category":"Hinges","gtin":"4006381333931"}');
INSERT INTO scrapesink.inputs_3 VALUES (2, 1, 'ours', '{"sku":"SKU-000002","name":"Teapot","price":8,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/2","brand":"Maker 2","category":"Hinges"}');
INSERT INTO scrapesink.inputs_3 VALUES (1, 1, 'theirs', '{"sku":"SKU-000007","name":"Steel kettle","price":22,"currency":"USD","in_stock":true,"url":"https://hardware.example/hinges/7","brand":"Maker 0","category":"Hinges","gtin":"4006381333931"}
{"sku":"SKU-000008","name":"Pot for tea","price":9,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/8","brand":"Maker 1","category":"Hinges"}');
INSERT INTO scrapesink.inputs_4 VALUES (1, 1, 'ours', '{"sku":"SKU-000001","name":"Steel kettle","price":21,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/1","brand":"Maker 1","category":"Hinges","gtin":"4006381333931"}');
INSERT INTO scrapesink.inputs_4 VALUES (1, 2, 'ours', '{"sku":"SKU-000001","name":"Steel kettle","price":"20,00 €","currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/1","brand":"Maker 1","category":"Hinges","gtin":"4006381333931"}');
INSERT INTO scrapesink.inputs_4 VALUES (2, 1, 'ours', '{"sku":"SKU-000002","name":"Teapot","price":8,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/2","brand":"Maker 2","category":"Hinges"}');
INSERT INTO scrapesink.inputs_4 VALUES (1, 1, 'theirs', '{"sku":"SKU-000007","name":"Steel kettle","price":22,"currency":"USD","in_stock":true,"url":"https://hardware.example/hinges/7","brand":"Maker 0","category":"Hinges","gtin":"4006381333931"}
{"sku":"SKU-000008","name":"Pot for tea","price":9,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/8","brand":"Maker 1","category":"Hinges"}');
INSERT INTO scrapesink.jobs VALUES ('expire_jobs', 'expire_jobs', NULL, NULL, 'null', NULL, NULL, 'queued', 0, 0, 0, false, '2026-12-31 17:01:45.109323+00', 'a8d79736-7bc7-4465-b917-ff3bc3fe50c1', '2026-12-31 16:01:45.037274+00', NULL);
INSERT INTO scrapesink.jobs VALUES ('expire_deliveries', 'expire_deliveries', NULL, NULL, 'null', NULL, NULL, 'queued', 0, 0, 0, false, '2026-12-31 17:01:45.122748+00', '5b90889f-b236-4672-b62b-3e774d7bcf39', '2026-12-31 16:01:45.068441+00', NULL);
INSERT INTO scrapesink.jobs VALUES ('watch_health', 'watch_health', NULL, NULL, 'null', NULL, NULL, 'queued', 0, 0, 0, false, '2026-12-31 16:01:47.636473+00', 'df805df8-29a2-4164-ae37-6cfcc3010604', '2026-12-31 16:01:45.048021+00', NULL);
INSERT INTO scrapesink.jobs VALUES ('watch_records', 'watch_records', NULL, NULL, 'null', NULL, NULL, 'queued', 0, 0, 0, false, '2026-12-31 16:01:46.653535+00', '9bcb550b-86e0-46eb-aa75-f994447859a1', '2026-12-31 16:01:45.044391+00', NULL);
INSERT INTO scrapesink.jobs VALUES ('dd8041b7-5215-4341-ad0f-f3b021ae0fd1', 'fill', 2, NULL, '{}', 'null', NULL, 'done', 0, 0, 1, false, NULL, 'b31203bf-384b-4ad6-9f46-56646cbf0f7d', '2026-12-31 16:01:45.202299+00', '2026-12-31 16:01:46.187845+00');
INSERT INTO scrapesink.match_decisions OVERRIDING SYSTEM VALUE VALUES (1, 3, 2, 'ours', 'SKU-000002', '{"key": ["sku"], "values": {"sku": "SKU-000002", "url": "https://hardware.example/hinges/2", "name": "Teapot", "brand": "Maker 2", "price": "8", "category": "Hinges", "currency": "EUR", "in_stock": "true"}}', 'theirs', 'SKU-000008', '{"key": ["sku"], "values": {"sku": "SKU-000008", "url": "https://hardware.example/hinges/8", "name": "Pot for tea", "brand": "Maker 1", "price": "9", "category": "Hinges", "currency": "EUR", "in_stock": "true"}}', 'linked', '2026-12-31 16:01:45.971304+00');
INSERT INTO scrapesink.match_members VALUES (3, 2, 1, -52379484702070, 'ours', 'SKU-000001', NULL, NULL);
INSERT INTO scrapesink.match_members VALUES (3, 4, 1, 104783119681448, 'theirs', 'SKU-000007', NULL, NULL);
INSERT INTO scrapesink.match_members VALUES (3, 3, 8, -75166471813359, 'ours', 'SKU-000002', NULL, NULL);
INSERT INTO scrapesink.match_members VALUES (3, 5, 8, 41110558689033, 'theirs', 'SKU-000008', NULL, NULL);
INSERT INTO scrapesink.match_states VALUES (3, 2, 7, 1, 1, 2, 8, 0, '2026-12-31 16:01:46.288+00', '2026-12-31 16:01:45.66625+00');
INSERT INTO scrapesink.matches VALUES (3, 2, 4, 10240, 765, 1000, 'linked');
INSERT INTO scrapesink.matches VALUES (3, 3, 5, 9216, 311, 1000, 'linked');
INSERT INTO scrapesink.matches VALUES (3, 3, 4, 40960, 83, 15, 'candidate');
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
INSERT INTO scrapesink.migrations VALUES ('001-core.sql', '2026-12-31 16:01:42.462785+00');
INSERT INTO scrapesink.migrations VALUES ('002-tokens.sql', '2026-12-31 16:01:42.462785+00');
INSERT INTO scrapesink.migrations VALUES ('003-pages.sql', '2026-12-31 16:01:42.462785+00');
INSERT INTO scrapesink.migrations VALUES ('004-retention.sql', '2026-12-31 16:01:42.462785+00');
INSERT INTO scrapesink.migrations VALUES ('005-inputs.sql', '2026-12-31 16:01:42.462785+00');
INSERT INTO scrapesink.migrations VALUES ('006-jobs.sql', '2026-12-31 16:01:42.462785+00');
INSERT INTO scrapesink.migrations VALUES ('007-matching.sql', '2026-12-31 16:01:42.462785+00');
INSERT INTO scrapesink.migrations VALUES ('008-drift.sql', '2026-12-31 16:01:42.462785+00');
INSERT INTO scrapesink.migrations VALUES ('009-health.sql', '2026-12-31 16:01:42.462785+00');
INSERT INTO scrapesink.migrations VALUES ('010-alerts.sql', '2026-12-31 16:01:42.462785+00');
INSERT INTO scrapesink.migrations VALUES ('011-citus.sql', '2026-12-31 16:01:42.462785+00');
INSERT INTO scrapesink.page_bodies VALUES (1, '\x08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed7', 3999, 'br-template', '\x08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed7c09012b0e12afcd6217c1b2ee0019c79', '\xf07c004002200e8b31eb0040740303', NULL, NULL);
INSERT INTO scrapesink.page_bodies VALUES (1, '\x24dc709c8884026588b603f9e417075994973eacffcb877ddf9a3991af55e26a', 3999, 'br-template', '\x08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed7c09012b0e12afcd6217c1b2ee0019c79', '\xf07c004022a616382cc6530700a2330003', NULL, NULL);
INSERT INTO scrapesink.page_fetches OVERRIDING SYSTEM VALUE VALUES (1, '\x18c56bebb273b6ba87dffbb7cc95f679', 1, 'Eisenwaren Süd', 'r1', 'product', 'https://hardware.example/hinges/0', '2025-01-01 00:00:00+00', NULL, 'text/html', '\x08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed7');
INSERT INTO scrapesink.page_fetches OVERRIDING SYSTEM VALUE VALUES (1, '\x8e94a09a55e5eaf13e1f713fbfb85543', 2, 'Eisenwaren Süd', 'r1', 'product', 'https://hardware.example/hinges/1', '2025-01-01 00:00:00+00', NULL, 'text/html', '\x24dc709c8884026588b603f9e417075994973eacffcb877ddf9a3991af55e26a');
INSERT INTO scrapesink.page_templates VALUES (1, '\x08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed7c09012b0e12afcd6217c1b2ee0019c79', '\x0bcf0700448b3553f6a69a922cb7cf42be70cc6abf971989fb48f1ac648d3a02db2311aa472372d788c296280bcf370bd7c7b20af9066f858174b4c941f0efd1fbd5ff0fd75ebde71d5627975f58f07faebef68cc78efc5c722bd85288a8b1b4cda696bec97d1957c3b1cef0b1ac9d9a6523fd5ecee6dd3dd770d72cea7b63abe70dcd736aa3bb4a9d51a6ce884a3d87ab11ea3ca9ecaab3f7675287ea604a2f68e905597a790a16a21f918e0848c46a1e7584a1961456212289882044225ac230018609d79b5f04ea1053426de42084f7446f60c330e17a133d0c1be1557a871a8613fb055783774f182e4cefc0d2bbd0cbd5bbd15d8520521b5121843aa20f503242501fc6541962081124114043400201283589f73b42b08a91221829102349bca9d69e347d11e0a1f68b408829ae367210c27ba24fb06694307d891e460db12ab5518d2096da933710445ba0da13cbaf5ae8e5ea0bbaaa182da46f888ad1c04640060228b5318918420449046010d26edb1829fd488c21a8429040108490f6dcfd10c51839359953833149f998584dc9ef4f1051dbdbd7536deb6da035730cecce931e744e103dd6542b06ba33cf1eab2abefffe04d19f2906cf3ac238cc1183b40f12c4d40a91195989e8d2b40d3778e211c5608431983959697f59cf7607f0ff1e7972f17df5f3b33c3e3d5eae97b78fdbbbd78fdb479e18');
INSERT INTO scrapesink.page_verdicts VALUES (1, 'Eisenwaren Süd', '\x08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed7', 'r1', 1, false, false, '2026-12-31 16:01:45.37278+00');
INSERT INTO scrapesink.page_verdicts VALUES (1, 'Eisenwaren Süd', '\x24dc709c8884026588b603f9e417075994973eacffcb877ddf9a3991af55e26a', 'r1', 1, false, false, '2026-12-31 16:01:45.37278+00');
INSERT INTO scrapesink.quarantine OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 2, 'KcfbFUF6mrxytF4YRTjNcI', 'SKU-000031', 'SKU-000031', 'https://hardware.example/hinges/31', '{"sku":"SKU-000031","name":null,"price":41.25,"currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/31","brand":"Maker 3","category":"Hinges"}', '[{"code": "missing", "field": "name", "message": "name is required, and the record has none"}]');
INSERT INTO scrapesink.quarantine OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 1, 'u70hYgw3w7zp-nQ7bn48ys', 'SKU-000030', 'SKU-000030', 'https://hardware.example/hinges/30', '{"sku":"SKU-000030","name":"Brass hinge, model 30","price":"Call us","currency":"EUR","in_stock":true,"url":"https://hardware.example/hinges/30","brand":"Maker 2","category":"Hinges"}', '[{"code": "unparseable", "field": "price", "message": "\"Call us\" holds no amount"}]');
INSERT INTO scrapesink.quarantine_sends OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 1, 1, 'r1', '2025-01-01 00:00:00+00', false, 'replace', '{}', NULL, '2026-12-31 16:01:45.35+00', NULL, 1, '2025-01-01 00:00:00+00', NULL, NULL);
INSERT INTO scrapesink.quarantine_sends OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 1, 3, 'r2', '2025-01-02 00:00:00+00', false, 'replace', '{}', NULL, '2026-12-31 16:01:45.386+00', NULL, 2, '2025-01-02 00:00:00+00', NULL, NULL);
INSERT INTO scrapesink.quarantine_sends OVERRIDING SYSTEM VALUE VALUES (1, 'Eisenwaren Süd', 2, 2, 'r1', '2025-01-01 00:00:00+00', false, 'replace', '{}', NULL, '2026-12-31 16:01:45.35+00', 'replay-20261231T160145-64cbab', 1, '2025-01-01 00:00:00+00', NULL, NULL);
INSERT INTO scrapesink.rates VALUES ('EUR', 'USD', '2025-01-01', 1.25);
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:11:00+00', '2025-01-01 10:11:00+00', '2025-01-01 10:11:00+00', NULL, 2, 'Eisenwaren Süd', 'r1', NULL, '24dc709c8884026588b603f9e417075994973eacffcb877ddf9a3991af55e26a', '2ysOKdqcj_Wj-0BUS4Q5EC', NULL, NULL, 'SKU-000001', NULL, 1, 'bPvpp9TxQEy', 'SKU-000001', 'Brass hinge, model 1', 11.25, NULL, 'EUR', true, 'https://hardware.example/hinges/1', 'Maker 1', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:12:00+00', '2025-01-01 10:12:00+00', '2025-01-01 10:12:00+00', NULL, 3, 'Eisenwaren Süd', 'r1', NULL, NULL, 'OTPoWnEa5BiQx9sZMhaYrW', NULL, NULL, 'SKU-000002', NULL, 1, 'fYCfD6RfDun', 'SKU-000002', 'Brass hinge, model 2', 12.25, NULL, 'EUR', true, 'https://hardware.example/hinges/2', 'Maker 2', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:13:00+00', '2025-01-01 10:13:00+00', '2025-01-01 10:13:00+00', NULL, 4, 'Eisenwaren Süd', 'r1', NULL, NULL, 'MMm9uNl3AF0PyPl_LiqTH7', NULL, NULL, 'SKU-000003', NULL, 1, 'fgSeOoKwcFN', 'SKU-000003', 'Brass hinge, model 3', 13.25, NULL, 'EUR', true, 'https://hardware.example/hinges/3', 'Maker 3', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:14:00+00', '2025-01-01 10:14:00+00', '2025-01-01 10:14:00+00', NULL, 5, 'Eisenwaren Süd', 'r1', NULL, NULL, 'JBrgM4uCo9bw0bbUKIgxOY', NULL, NULL, 'SKU-000004', NULL, 1, '7Oqmi5n5rtJ', 'SKU-000004', 'Brass hinge, model 4', 14.25, NULL, 'EUR', true, 'https://hardware.example/hinges/4', 'Maker 4', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:15:00+00', '2025-01-01 10:15:00+00', '2025-01-01 10:15:00+00', NULL, 6, 'Eisenwaren Süd', 'r1', NULL, NULL, 'W3MAbUNOccpaAMvUQAL2uh', NULL, NULL, 'SKU-000005', NULL, 1, 'By0qi9rCIUM', 'SKU-000005', 'Brass hinge, model 5', 15.25, NULL, 'EUR', true, 'https://hardware.example/hinges/5', 'Maker 5', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:16:00+00', '2025-01-01 10:16:00+00', '2025-01-01 10:16:00+00', NULL, 7, 'Eisenwaren Süd', 'r1', NULL, NULL, 'Mg7VBL_LH3Z7h1syNSWQfm', NULL, NULL, 'SKU-000006', NULL, 1, 'ilxYOAysqCy', 'SKU-000006', 'Brass hinge, model 6', 16.25, NULL, 'EUR', true, 'https://hardware.example/hinges/6', 'Maker 6', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:17:00+00', '2025-01-01 10:17:00+00', '2025-01-01 10:17:00+00', NULL, 8, 'Eisenwaren Süd', 'r1', NULL, NULL, 'iW4UiM-IGS2LbNZW7fDZJF', NULL, NULL, 'SKU-000007', NULL, 1, 'NqG1XkcsaYM', 'SKU-000007', 'Brass hinge, model 7', 17.25, NULL, 'EUR', true, 'https://hardware.example/hinges/7', 'Maker 0', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:18:00+00', '2025-01-01 10:18:00+00', '2025-01-01 10:18:00+00', NULL, 9, 'Eisenwaren Süd', 'r1', NULL, NULL, 'ATzcuYKH_1jQR7i9vDvjJ4', NULL, NULL, 'SKU-000008', NULL, 1, 'BB4XRQGkQVn', 'SKU-000008', 'Brass hinge, model 8', 18.25, NULL, 'EUR', true, 'https://hardware.example/hinges/8', 'Maker 1', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:19:00+00', '2025-01-01 10:19:00+00', '2025-01-01 10:19:00+00', NULL, 10, 'Eisenwaren Süd', 'r1', NULL, NULL, 'rubbvnr9OrI-aixxHUHFrH', NULL, NULL, 'SKU-000009', NULL, 1, 'yHHUKsnuJbv', 'SKU-000009', 'Brass hinge, model 9', 19.25, NULL, 'EUR', true, 'https://hardware.example/hinges/9', 'Maker 2', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:20:00+00', '2025-01-01 10:20:00+00', '2025-01-01 10:20:00+00', NULL, 11, 'Eisenwaren Süd', 'r1', NULL, NULL, '74RIocwAavsoogU_7e2A5i', NULL, NULL, 'SKU-000010', NULL, 1, '69TI0uFGFvB', 'SKU-000010', 'Brass hinge, model 10', 20.25, NULL, 'EUR', true, 'https://hardware.example/hinges/10', 'Maker 3', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:21:00+00', '2025-01-01 10:21:00+00', '2025-01-01 10:21:00+00', NULL, 12, 'Eisenwaren Süd', 'r1', NULL, NULL, 'P9xD1iZXQ4nVxSv8r6bzbp', NULL, NULL, 'SKU-000011', NULL, 1, 's2cG224G736', 'SKU-000011', 'Brass hinge, model 11', 21.25, NULL, 'EUR', true, 'https://hardware.example/hinges/11', 'Maker 4', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:22:00+00', '2025-01-01 10:22:00+00', '2025-01-01 10:22:00+00', NULL, 13, 'Eisenwaren Süd', 'r1', NULL, NULL, 'wMggmt2ibZ_rWK1ygSPMdd', NULL, NULL, 'SKU-000012', NULL, 1, 'YymXvD7PQtK', 'SKU-000012', 'Brass hinge, model 12', 22.25, NULL, 'EUR', true, 'https://hardware.example/hinges/12', 'Maker 5', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:23:00+00', '2025-01-01 10:23:00+00', '2025-01-01 10:23:00+00', NULL, 14, 'Eisenwaren Süd', 'r1', NULL, NULL, 'WrFsil9DbJKQnbtLglEidH', NULL, NULL, 'SKU-000013', NULL, 1, 'K7h2R7QSoK4', 'SKU-000013', 'Brass hinge, model 13', 23.25, NULL, 'EUR', true, 'https://hardware.example/hinges/13', 'Maker 6', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:24:00+00', '2025-01-01 10:24:00+00', '2025-01-01 10:24:00+00', NULL, 15, 'Eisenwaren Süd', 'r1', NULL, NULL, 'u62Uo59rHfLmh-MOtx8EBE', NULL, NULL, 'SKU-000014', NULL, 1, '1OvGk5merVI', 'SKU-000014', 'Brass hinge, model 14', 24.25, NULL, 'EUR', true, 'https://hardware.example/hinges/14', 'Maker 0', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:25:00+00', '2025-01-01 10:25:00+00', '2025-01-01 10:25:00+00', NULL, 16, 'Eisenwaren Süd', 'r1', NULL, NULL, 'xSVmJJNbn79J6vqDxLIFGI', NULL, NULL, 'SKU-000015', NULL, 1, 'F-RyIPWEz0j', 'SKU-000015', 'Brass hinge, model 15', 25.25, NULL, 'EUR', true, 'https://hardware.example/hinges/15', 'Maker 1', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:10:00+00', '2025-01-02 00:00:00+00', '2025-01-02 00:00:00+00', NULL, 1, 'Eisenwaren Süd', 'r2', NULL, NULL, 'QGrf9Z8qgdjaJYmDS9g9fB', NULL, NULL, 'SKU-000000', NULL, 2, '2h7CZN7adFR3UAsUotE_Kh', 'SKU-000000', 'Brass hinge, model 0', 11, NULL, 'EUR', true, 'https://hardware.example/hinges/0', 'Maker 0', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:26:00+00', '2025-01-01 10:26:00+00', '2025-01-01 10:26:00+00', NULL, 17, 'Eisenwaren Süd', 'r1', NULL, NULL, 'oI1XrOvCIV1MfRr7YPZT6t', NULL, NULL, 'SKU-000016', NULL, 1, 'u8MCsZd6_CF', 'SKU-000016', 'Brass hinge, model 16', 26.25, NULL, 'EUR', true, 'https://hardware.example/hinges/16', 'Maker 2', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:27:00+00', '2025-01-01 10:27:00+00', '2025-01-01 10:27:00+00', NULL, 18, 'Eisenwaren Süd', 'r1', NULL, NULL, 'obHIXRGxrhTY5nUzuhuX-F', NULL, NULL, 'SKU-000017', NULL, 1, 'gMZ6mi7QjsD', 'SKU-000017', 'Brass hinge, model 17', 27.25, NULL, 'EUR', true, 'https://hardware.example/hinges/17', 'Maker 3', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:28:00+00', '2025-01-01 10:28:00+00', '2025-01-01 10:28:00+00', NULL, 19, 'Eisenwaren Süd', 'r1', NULL, NULL, 'A_KmltQazdS7b8kqEZFbsD', NULL, NULL, 'SKU-000018', NULL, 1, 'Hns8_uL7Dw2', 'SKU-000018', 'Brass hinge, model 18', 28.25, NULL, 'EUR', true, 'https://hardware.example/hinges/18', 'Maker 4', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 10:29:00+00', '2025-01-01 10:29:00+00', '2025-01-01 10:29:00+00', NULL, 20, 'Eisenwaren Süd', 'r1', NULL, NULL, 'uqw3ETELtA3Glz-d4fW3t1', NULL, NULL, 'SKU-000019', NULL, 1, 'wuqRA1Lhh5F', 'SKU-000019', 'Brass hinge, model 19', 29.25, NULL, 'EUR', true, 'https://hardware.example/hinges/19', 'Maker 5', 'Hinges');
INSERT INTO scrapesink.records_1 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 22, 'Eisenwaren Süd', 'replay-20261231T160145-64cbab', NULL, NULL, 'GE7l6CqZLcHUNmsu-e-dWW', NULL, NULL, 'SKU-000031', NULL, 1, 'E9tCI-UWf_v', 'SKU-000031', NULL, 41.25, NULL, 'EUR', true, 'https://hardware.example/hinges/31', 'Maker 3', 'Hinges');
INSERT INTO scrapesink.records_2 VALUES ('2025-01-01 00:00:00+00', '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', NULL, 2, 'default', 'r3', NULL, NULL, 'hRyupQ-rZ06PR3MxSdsHbf', '{"undeclared": 1}', '{"url": "/hinges/1", "quantity": "2 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-1', NULL, 3, 'R_Jg7d20pQi8XqskVgFJn2Kh_NFd3BPKA', 'K-1', 'Scharnier "1", groß 🔩', 'https://hardware.example/hinges/1', 'EUR', 15, 123.45678901234567891, 2000, 9007199254740991, false, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\1"}', '{"note": "it''s", "sizes": [1, null]}', NULL);
INSERT INTO scrapesink.records_2 VALUES ('2025-01-01 00:00:00+00', '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', NULL, 1, 'default', 'r3', NULL, NULL, 'FVF6QPPOkYT_sFPWhYExR8', '{"undeclared": 0}', '{"url": "/hinges/0", "money": "€10.50", "decimal": "123.45678901234567890", "quantity": "1 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-0', NULL, 3, '2Xh2-k_JRH8UOGmjuzqLuG2l7DPCXyrso', 'K-0', 'Scharnier "0", groß 🔩', 'https://hardware.example/hinges/0', 'EUR', 10.5, 123.4567890123456789, 1000, 9007199254740990, true, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\0"}', '{"note": "it''s", "sizes": [0, null]}', NULL);
INSERT INTO scrapesink.records_2 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-03 00:00:00+00', 3, 'default', 'r1', 'r3', NULL, 'eiXKPliMLT3xe5F1FnEpLb', '{"retired": "kept", "undeclared": 2}', '{"url": "/hinges/2", "money": "€12.50", "quantity": "3 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-2', NULL, 1, 'zMEbonZJW_y', 'K-2', 'Scharnier "2", groß 🔩', 'https://hardware.example/hinges/2', 'EUR', 12.5, 123.45678901234567892, 3000, 9007199254740992, true, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\2"}', '{"note": "it''s", "sizes": [2, null]}', 'kept');
INSERT INTO scrapesink.records_2 VALUES ('2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', NULL, 4, 'default', 'r3', NULL, NULL, 'YGO7rDC5xzAcX72N2y_chO', '{"undeclared": 3}', '{"url": "/hinges/3", "money": "€13.50", "quantity": "4 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-kY8F1HOAa0-m04svrkND9kjKO_2GcT9GI8qQNSyq2Xw', 'long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-', 1, 'uWLe21Z2Rbm', 'long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-', 'Scharnier "3", groß 🔩', 'https://hardware.example/hinges/3', 'EUR', 13.5, 123.45678901234567893, 4000, 9007199254740993, false, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\3"}', '{"note": "it''s", "sizes": [3, null]}', NULL);
INSERT INTO scrapesink.records_3 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 2, 'ours', 'r1', NULL, NULL, 'o6Lnz_7mrYoH9l1cL6hny2', NULL, NULL, 'SKU-000002', NULL, 1, 'rHpOvKBDdRx', 'SKU-000002', 'Teapot', 8, NULL, 'EUR', true, 'https://hardware.example/hinges/2', 'Maker 2', 'Hinges');
INSERT INTO scrapesink.records_3 VALUES ('2024-12-31 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 1, 'ours', 'r1', NULL, NULL, 'xz1yxLv6wHwbOQ-Xn6aApY', '{"gtin": "4006381333931"}', '{"price": "20,00 €"}', 'SKU-000001', NULL, 2, 'e0f8luwwnpuEXkKOGqvrMh', 'SKU-000001', 'Steel kettle', 20, NULL, 'EUR', true, 'https://hardware.example/hinges/1', 'Maker 1', 'Hinges');
INSERT INTO scrapesink.records_3 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 1, 'theirs', 'r1', NULL, NULL, 'WEJSa3LWZ0XxB4JZWy_qZo', '{"gtin": "4006381333931"}', NULL, 'SKU-000007', NULL, 1, 'kw_3mnWLEIW', 'SKU-000007', 'Steel kettle', 22, NULL, 'USD', true, 'https://hardware.example/hinges/7', 'Maker 0', 'Hinges');
INSERT INTO scrapesink.records_3 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 2, 'theirs', 'r1', NULL, NULL, '_uIhyvNUwxym4z8sgOOrHw', NULL, NULL, 'SKU-000008', NULL, 1, 'OZbOGyMjpjf', 'SKU-000008', 'Pot for tea', 9, NULL, 'EUR', true, 'https://hardware.example/hinges/8', 'Maker 1', 'Hinges');
INSERT INTO scrapesink.records_4 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 2, 'ours', 'r1', NULL, NULL, 'o6Lnz_7mrYoH9l1cL6hny2', NULL, NULL, 'SKU-000002', NULL, 1, 'rHpOvKBDdRx', 'SKU-000002', 'Teapot', 8, NULL, 'EUR', true, 'https://hardware.example/hinges/2', 'Maker 2', 'Hinges');
INSERT INTO scrapesink.records_4 VALUES ('2024-12-31 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 1, 'ours', 'r1', NULL, NULL, 'xz1yxLv6wHwbOQ-Xn6aApY', '{"gtin": "4006381333931"}', '{"price": "20,00 €"}', 'SKU-000001', NULL, 2, 'e0f8luwwnpuEXkKOGqvrMh', 'SKU-000001', 'Steel kettle', 20, NULL, 'EUR', true, 'https://hardware.example/hinges/1', 'Maker 1', 'Hinges');
INSERT INTO scrapesink.records_4 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 1, 'theirs', 'r1', NULL, NULL, 'WEJSa3LWZ0XxB4JZWy_qZo', '{"gtin": "4006381333931"}', NULL, 'SKU-000007', NULL, 1, 'kw_3mnWLEIW', 'SKU-000007', 'Steel kettle', 22, NULL, 'USD', true, 'https://hardware.example/hinges/7', 'Maker 0', 'Hinges');
INSERT INTO scrapesink.records_4 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 2, 'theirs', 'r1', NULL, NULL, '_uIhyvNUwxym4z8sgOOrHw', NULL, NULL, 'SKU-000008', NULL, 1, 'OZbOGyMjpjf', 'SKU-000008', 'Pot for tea', 9, NULL, 'EUR', true, 'https://hardware.example/hinges/8', 'Maker 1', 'Hinges');
INSERT INTO scrapesink.runs VALUES (2, 'default', 'r1', 'named', 1, '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.098+00', NULL, NULL, 'no', NULL, 0, 0, 0, '1.0', 1, '{"held": 0, "late": 0, "updated": 0, "inserted": 3, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"bursts": [[1735689600000, 1735689600000, 3]], "filled": {"sku": 3, "url": 3, "date": 3, "json": 3, "list": 3, "text": 3, "money": 3, "boolean": 3, "decimal": 3, "integer": 3, "retired": 3, "currency": 3, "quantity": 3, "timestamp": 3}, "records": 3, "rejections": []}', '[]', '[]', '{"counts":{},"candidates":[],"fired":[],"newKeys":{"records":3,"fresh":3,"searched":3,"freshAtSearch":3,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":0,"changed":0,"factors":[],"compared":0,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (2, 'default', 'part', 'named', 2, '2025-01-02 00:00:00+00', '2025-01-02 00:00:00+00', '2026-12-31 16:01:45.22+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 2, '{"held": 0, "late": 0, "updated": 1, "inserted": 0, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"known": {"fields": {"sku": [1, 0], "url": [1, 0], "date": [1, 0], "json": [1, 0], "list": [1, 0], "text": [1, 0], "money": [1, 0], "boolean": [1, 0], "decimal": [1, 0], "integer": [1, 0], "currency": [1, 0], "quantity": [1, 0], "timestamp": [1, 0]}, "records": 1}, "bursts": [[1735776000000, 1735776000000, 1]], "filled": {"sku": 1, "url": 1, "date": 1, "json": 1, "list": 1, "text": 1, "money": 1, "boolean": 1, "decimal": 1, "integer": 1, "currency": 1, "quantity": 1, "timestamp": 1}, "records": 1, "rejections": []}', '[]', '[]', '{"counts":{"value_collapse integer 19074":{"stretch":{"shown":1,"records":1},"shownInRow":1,"soundInRow":0,"keys":[53616],"shown":1,"records":1}},"candidates":[["integer",{"value":19074,"replaced":{"11917":1}}]],"fired":[],"newKeys":{"records":1,"fresh":0,"searched":0,"freshAtSearch":0,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":1,"changed":1,"factors":[],"compared":1,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (1, 'Eisenwaren Süd', 'r1', 'named', 1, '2025-01-01 10:10:00+00', '2025-01-01 10:29:00+00', '2026-12-31 16:01:45.35+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 1, '{"held": 0, "late": 0, "updated": 0, "inserted": 20, "duplicate": 0, "unchanged": 0, "quarantined": 2}', '{"bursts": [[1735689600000, 1735689600000, 2], [1735726200000, 1735727340000, 20]], "filled": {"sku": 20, "url": 20, "name": 20, "brand": 20, "price": 20, "category": 20, "currency": 20, "in_stock": 20, "regular_price": 0}, "records": 20, "rejections": [{"code": "unparseable", "count": 1, "field": "price"}, {"code": "missing", "count": 1, "field": "name"}]}', '[]', '[]', '{"counts":{},"candidates":[],"fired":[],"newKeys":{"records":20,"fresh":20,"searched":20,"freshAtSearch":20,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":0,"changed":0,"factors":[],"compared":0,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (2, 'default', 'displaced', 'named', 3, '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', '2026-12-31 16:01:45.255+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 2, '{"held": 0, "late": 0, "updated": 1, "inserted": 0, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"known": {"fields": {"sku": [1, 0], "url": [1, 0], "date": [1, 0], "json": [1, 0], "list": [1, 0], "text": [1, 0], "money": [1, 0], "boolean": [1, 0], "decimal": [1, 0], "integer": [1, 0], "currency": [1, 0], "quantity": [1, 0], "timestamp": [1, 0]}, "records": 1}, "bursts": [[1735862400000, 1735862400000, 1]], "filled": {"sku": 1, "url": 1, "date": 1, "json": 1, "list": 1, "text": 1, "money": 1, "boolean": 1, "decimal": 1, "integer": 1, "currency": 1, "quantity": 1, "timestamp": 1}, "records": 1, "rejections": []}', '[]', '[]', '{"counts":{"value_collapse money 57848":{"stretch":{"shown":1,"records":1},"shownInRow":1,"soundInRow":0,"keys":[57830],"shown":1,"records":1}},"candidates":[["money",{"value":57848,"replaced":{"624":1}}]],"fired":[],"newKeys":{"records":1,"fresh":0,"searched":0,"freshAtSearch":0,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":1,"changed":1,"factors":[["money",1.217,1]],"compared":1,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (2, 'default', 'r3', 'named', 4, '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', '2026-12-31 16:01:45.273+00', '2026-12-31 16:01:45.302+00', NULL, 'complete', '2025-01-03 00:00:00+00', 0, 1, 0, NULL, 2, '{"held": 0, "late": 0, "updated": 2, "inserted": 1, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"known": {"fields": {"sku": [2, 0], "url": [2, 0], "date": [2, 0], "json": [2, 0], "list": [2, 0], "text": [2, 0], "money": [2, 0], "boolean": [2, 0], "decimal": [2, 0], "integer": [2, 0], "currency": [2, 0], "quantity": [2, 0], "timestamp": [2, 0]}, "records": 2}, "bursts": [[1735862400000, 1735862400000, 3]], "filled": {"sku": 3, "url": 3, "date": 3, "json": 3, "list": 3, "text": 3, "money": 3, "boolean": 3, "decimal": 3, "integer": 3, "currency": 3, "quantity": 3, "timestamp": 3}, "records": 3, "rejections": []}', '[]', '[]', '{"counts":{"value_collapse money 53614":{"stretch":{"shown":1,"records":1},"shownInRow":1,"soundInRow":0,"keys":[57830],"shown":1,"records":2},"value_collapse integer 11917":{"stretch":{"shown":1,"records":2},"shownInRow":0,"soundInRow":1,"keys":[53616],"shown":1,"records":2}},"candidates":[["money",{"value":53614,"replaced":{"57848":1}}],["integer",{"value":11917,"replaced":{"19074":1}}]],"fired":[],"newKeys":{"records":3,"fresh":1,"searched":0,"freshAtSearch":0,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":2,"changed":2,"factors":[["money",1.071,1]],"compared":2,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (1, 'Eisenwaren Süd', 'r2', 'named', 2, '2025-01-02 00:00:00+00', '2025-01-02 00:00:00+00', '2026-12-31 16:01:45.386+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 1, '{"held": 0, "late": 0, "updated": 1, "inserted": 0, "duplicate": 0, "unchanged": 0, "quarantined": 1}', '{"known": {"fields": {"sku": [1, 0], "url": [1, 0], "name": [1, 0], "brand": [1, 0], "price": [1, 0], "category": [1, 0], "currency": [1, 0], "in_stock": [1, 0], "regular_price": [0, 0]}, "records": 1}, "bursts": [[1735776000000, 1735776000000, 2]], "filled": {"sku": 1, "url": 1, "name": 1, "brand": 1, "price": 1, "category": 1, "currency": 1, "in_stock": 1, "regular_price": 0}, "records": 1, "rejections": [{"code": "unparseable", "count": 1, "field": "price"}]}', '[]', '[]', '{"counts":{"value_collapse price 5495":{"stretch":{"shown":1,"records":1},"shownInRow":1,"soundInRow":0,"keys":[51548],"shown":1,"records":1}},"candidates":[["price",{"value":5495,"replaced":{"25906":1}}]],"fired":[],"newKeys":{"records":1,"fresh":0,"searched":0,"freshAtSearch":0,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":1,"changed":1,"factors":[["price",1.073,1]],"compared":1,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (1, 'Eisenwaren Süd', 'replay-20261231T160145-64cbab', 'replay', 4, '2025-01-01 00:00:00+00', '2025-01-02 00:00:00+00', '2026-12-31 16:01:45.482+00', '2026-12-31 16:01:45.493+00', NULL, 'no', NULL, 0, 0, 0, NULL, 2, '{"held": 0, "late": 0, "updated": 0, "inserted": 1, "duplicate": 0, "unchanged": 0, "quarantined": 2}', '{"bursts": [[1735689600000, 1735689600000, 2], [1735776000000, 1735776000000, 1]], "filled": {"sku": 1, "url": 1, "name": 0, "brand": 1, "price": 1, "category": 1, "currency": 1, "in_stock": 1, "regular_price": 0}, "records": 1, "rejections": [{"code": "unparseable", "count": 2, "field": "price"}]}', '[]', '[]', '{}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (1, 'Eisenwaren Süd', 'undone', 'named', 3, '2025-01-02 00:00:00+00', '2025-01-02 00:00:00+00', '2026-12-31 16:01:45.401+00', NULL, '2026-12-31 16:01:45.44+00', 'no', NULL, 0, 0, 0, NULL, 1, '{"held": 0, "late": 0, "updated": 0, "inserted": 0, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"filled": {}, "records": 0, "rejections": []}', '[]', '[]', '{}', '{"name":"undone","firstBatch":3,"startedAt":1735776000000,"latestAt":1735776000000,"lastBatchAt":1798732905401,"finishedAt":null,"undoneAt":null,"finishedAs":"no","parserVersion":null,"definitionVersion":1,"completeFrom":null,"recountAfter":0,"hasUndo":false,"kind":"named","discarded":0,"outcomes":{"held":0,"late":0,"updated":0,"inserted":1,"duplicate":0,"unchanged":0,"quarantined":0},"statistics":{"bursts":[[1735776000000,1735776000000,1]],"filled":{"sku":1,"url":1,"name":1,"brand":1,"price":1,"category":1,"currency":1,"in_stock":1,"regular_price":0},"records":1,"rejections":[]},"findings":[],"accepted":[],"recent":{"counts":{},"candidates":[],"fired":[],"newKeys":{"records":1,"fresh":1,"searched":1,"freshAtSearch":1,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":0,"changed":0,"factors":[],"compared":0,"inputs":[]}},"gone":0}', DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (1, 'Eisenwaren Süd', 'held', 'named', 6, '2025-01-03 00:00:00+00', '2025-01-03 00:00:00+00', '2026-12-31 16:01:45.5+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 2, '{"held": 20, "late": 0, "updated": 0, "inserted": 0, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"held": {"filled": {"sku": 20, "url": 20, "name": 20, "brand": 20, "price": 20, "category": 20, "currency": 20, "in_stock": 20, "regular_price": 0}, "records": 20}, "known": {"fields": {"sku": [20, 0], "url": [20, 0], "name": [20, 0], "brand": [20, 0], "price": [20, 0], "category": [20, 0], "currency": [20, 0], "in_stock": [20, 0], "regular_price": [0, 0]}, "records": 20}, "bursts": [[1735862400000, 1735862400000, 20]], "filled": {"sku": 20, "url": 20, "name": 20, "brand": 20, "price": 20, "category": 20, "currency": 20, "in_stock": 20, "regular_price": 0}, "records": 20, "rejections": []}', '[{"check": "price_shift", "field": "price", "message": "price is about 444.4 times the stored one in 20 of 20 known records. If it is misread (cents, a separator, another element), undo the run (or discard only what is held) and mend the scraper. If it is right, release the run.", "examples": [{"key": "SKU-000000", "page": null, "after": "9000", "before": "11"}, {"key": "SKU-000001", "page": null, "after": "9000", "before": "11.25"}, {"key": "SKU-000002", "page": null, "after": "9000", "before": "12.25"}], "expected": 1, "observed": 444.4}, {"check": "value_collapse", "field": "price", "message": "price is now \"9000\" in 20 of 20 known records, where it used to differ. If its selector finds the wrong element, undo the run (or discard only what is held) and mend the scraper. If it is right, release the run.", "examples": [{"key": "SKU-000000", "page": null, "after": "9000", "before": "11"}, {"key": "SKU-000001", "page": null, "after": "9000", "before": "11.25"}, {"key": "SKU-000002", "page": null, "after": "9000", "before": "12.25"}], "expected": 0, "observed": 1}]', '[]', '{"counts":{"price_shift price":{"stretch":{"shown":20,"records":20},"shownInRow":20,"soundInRow":0,"keys":[51548,63946,43120,39142,3397,15827,27753,23807,16750,29176],"shown":20,"records":20},"price_shift price sold out":{"stretch":{"shown":20,"records":20},"shownInRow":20,"soundInRow":0,"keys":[51548,63946,43120,39142,3397,15827,27753,23807,16750,29176],"shown":20,"records":20},"value_collapse price 35832":{"stretch":{"shown":20,"records":20},"shownInRow":20,"soundInRow":0,"keys":[51548,63946,43120,39142,3397,15827,27753,23807,16750,29176],"shown":20,"records":20}},"candidates":[["price",{"value":35832,"replaced":{"599":1,"5495":1,"15086":1,"23947":1,"38144":1,"44473":1,"51932":1,"62053":1}}]],"fired":["price_shift price","price_shift price sold out","value_collapse price 35832"],"newKeys":{"records":20,"fresh":0,"searched":0,"freshAtSearch":0,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":20,"changed":20,"factors":[["price",444.4,1]],"compared":20,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (-3, 'ours', 'r0', 'named', 1, '2024-12-31 00:00:00+00', '2024-12-31 00:00:00+00', '2026-12-31 16:01:45.538+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 1, '{"held": 0, "late": 0, "updated": 0, "inserted": 1, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"bursts": [[1735603200000, 1735603200000, 1]], "filled": {"sku": 1, "url": 1, "name": 1, "brand": 1, "price": 1, "category": 1, "currency": 1, "in_stock": 1, "regular_price": 0}, "records": 1, "rejections": []}', '[]', '[]', '{"counts":{},"candidates":[],"fired":[],"newKeys":{"records":1,"fresh":1,"searched":1,"freshAtSearch":1,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":0,"changed":0,"factors":[],"compared":0,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (-3, 'ours', 'r1', 'named', 2, '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.551+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 1, '{"held": 0, "late": 0, "updated": 1, "inserted": 1, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"known": {"fields": {"sku": [1, 0], "url": [1, 0], "name": [1, 0], "brand": [1, 0], "price": [1, 0], "category": [1, 0], "currency": [1, 0], "in_stock": [1, 0], "regular_price": [0, 0]}, "records": 1}, "bursts": [[1735689600000, 1735689600000, 2]], "filled": {"sku": 2, "url": 2, "name": 2, "brand": 2, "price": 2, "category": 2, "currency": 2, "in_stock": 2, "regular_price": 0}, "records": 2, "rejections": []}', '[]', '[]', '{"counts":{"value_collapse price 30242":{"stretch":{"shown":1,"records":1},"shownInRow":1,"soundInRow":0,"keys":[63946],"shown":1,"records":1}},"candidates":[["price",{"value":30242,"replaced":{"18100":1}}]],"fired":[],"newKeys":{"records":2,"fresh":1,"searched":0,"freshAtSearch":0,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":1,"changed":1,"factors":[["price",0.9524,1]],"compared":1,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (-3, 'theirs', 'r1', 'named', 1, '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.561+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 1, '{"held": 0, "late": 0, "updated": 0, "inserted": 2, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"bursts": [[1735689600000, 1735689600000, 2]], "filled": {"sku": 2, "url": 2, "name": 2, "brand": 2, "price": 2, "category": 2, "currency": 2, "in_stock": 2, "regular_price": 0}, "records": 2, "rejections": []}', '[]', '[]', '{"counts":{},"candidates":[],"fired":[],"newKeys":{"records":2,"fresh":2,"searched":2,"freshAtSearch":2,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":0,"changed":0,"factors":[],"compared":0,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (3, 'theirs', 'r1', 'named', 1, '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.561+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 2, '{"held": 0, "late": 0, "updated": 0, "inserted": 2, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"bursts": [[1735689600000, 1735689600000, 2]], "filled": {"sku": 2, "url": 2, "name": 2, "brand": 2, "price": 2, "category": 2, "currency": 2, "in_stock": 2, "regular_price": 0}, "records": 2, "rejections": []}', '[]', '[]', '{"counts":{},"candidates":[],"fired":[],"newKeys":{"records":2,"fresh":2,"searched":2,"freshAtSearch":2,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":0,"changed":0,"factors":[],"compared":0,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (3, 'ours', 'r0', 'named', 1, '2024-12-31 00:00:00+00', '2024-12-31 00:00:00+00', '2026-12-31 16:01:45.538+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 2, '{"held": 0, "late": 0, "updated": 0, "inserted": 1, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"bursts": [[1735603200000, 1735603200000, 1]], "filled": {"sku": 1, "url": 1, "name": 1, "brand": 1, "price": 1, "category": 1, "currency": 1, "in_stock": 1, "regular_price": 0}, "records": 1, "rejections": []}', '[]', '[]', '{"counts":{},"candidates":[],"fired":[],"newKeys":{"records":1,"fresh":1,"searched":1,"freshAtSearch":1,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":0,"changed":0,"factors":[],"compared":0,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.runs VALUES (3, 'ours', 'r1', 'named', 2, '2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.551+00', NULL, NULL, 'no', NULL, 0, 0, 0, NULL, 2, '{"held": 0, "late": 0, "updated": 1, "inserted": 1, "duplicate": 0, "unchanged": 0, "quarantined": 0}', '{"known": {"fields": {"sku": [1, 0], "url": [1, 0], "name": [1, 0], "brand": [1, 0], "price": [1, 0], "category": [1, 0], "currency": [1, 0], "in_stock": [1, 0], "regular_price": [0, 0]}, "records": 1}, "bursts": [[1735689600000, 1735689600000, 2]], "filled": {"sku": 2, "url": 2, "name": 2, "brand": 2, "price": 2, "category": 2, "currency": 2, "in_stock": 2, "regular_price": 0}, "records": 2, "rejections": []}', '[]', '[]', '{"counts":{"value_collapse price 30242":{"stretch":{"shown":1,"records":1},"shownInRow":1,"soundInRow":0,"keys":[63946],"shown":1,"records":1}},"candidates":[["price",{"value":30242,"replaced":{"18100":1}}]],"fired":[],"newKeys":{"records":2,"fresh":1,"searched":0,"freshAtSearch":0,"twins":[]},"collisions":{"repeats":0,"colliding":0,"keys":[],"varying":[]},"moves":{"known":1,"changed":1,"factors":[["price",0.9524,1]],"compared":1,"inputs":[]}}', NULL, DEFAULT, DEFAULT);
INSERT INTO scrapesink.sightings VALUES (2, 'default', '2025-01-01 00:00:00+00', 1, 'r1', '2025-01-01 00:00:00+00', 1, 3, '\x010203', NULL, NULL, 3, '\x010101', NULL, 1060, '{3,0,0,0}', 'replace', '{}', 1, '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.098+00', NULL, '{"inserted":"Bw==","currency_shift currency":"Bw==","price_shift money":"Bw=="}');
INSERT INTO scrapesink.sightings VALUES (2, 'default', '2025-01-02 00:00:00+00', 2, 'part', '2025-01-02 00:00:00+00', 1, 1, '\x01', NULL, NULL, 1, '\x02', NULL, 25, '{0,1,0,0}', 'merge', '{}', 2, '2025-01-02 00:00:00+00', '2026-12-31 16:01:45.22+00', NULL, '{"updated":"AQ==","value_collapse integer 19074":"AQ=="}');
INSERT INTO scrapesink.sightings VALUES (2, 'default', '2025-01-03 00:00:00+00', 3, 'displaced', '2025-01-03 00:00:00+00', 2, 2, '\x02', NULL, NULL, 1, '\x02', NULL, 331, '{0,1,0,0}', 'replace', '{}', 2, '2025-01-03 00:00:00+00', '2026-12-31 16:01:45.255+00', NULL, '{"updated":"AQ==","value_collapse money 57848":"AQ=="}');
INSERT INTO scrapesink.sightings VALUES (2, 'default', '2025-01-03 00:00:00+00', 4, 'r3', '2025-01-03 00:00:00+00', 1, 4, '\x010204', NULL, NULL, 3, '\x030301', NULL, 1301, '{1,2,0,0}', 'replace', '{}', 2, '2025-01-03 00:00:00+00', '2026-12-31 16:01:45.273+00', NULL, '{"updated":"Aw==","value_collapse integer 11917":"AQ==","value_collapse money 53614":"Ag==","inserted":"BA==","currency_shift currency":"BA==","price_shift money":"BA=="}');
INSERT INTO scrapesink.sightings VALUES (1, 'Eisenwaren Süd', '2025-01-01 10:10:00+00', 1, 'r1', '2025-01-01 10:29:00+00', 1, 20, '\x0102030405060708090a0b0c0d0e0f1011121314', '\x00000060ea00c0d40120bf0280a903e09304407e05a06806005307603d08c0270920120a80fc0ae0e60b40d10ca0bb0d00a60e60900fc07a10206511', '\x08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed724dc709c8884026588b603f9e417075994973eacffcb877ddf9a3991af55e26a000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', 20, '\x0101010101010101010101010101010101010101', '"2025-01-01T10:10Z"
"2025-01-01T10:11Z"
"2025-01-01T10:12Z"
"2025-01-01T10:13Z"
"2025-01-01T10:14Z"
"2025-01-01T10:15Z"
"2025-01-01T10:16Z"
"2025-01-01T10:17Z"
"2025-01-01T10:18Z"
"2025-01-01T10:19Z"
"2025-01-01T10:20Z"
"2025-01-01T10:21Z"
"2025-01-01T10:22Z"
"2025-01-01T10:23Z"
"2025-01-01T10:24Z"
"2025-01-01T10:25Z"
"2025-01-01T10:26Z"
"2025-01-01T10:27Z"
"2025-01-01T10:28Z"
"2025-01-01T10:29Z"', 3884, '{20,0,0,0}', 'replace', '{}', 1, '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.35+00', NULL, '{"inserted":"//8P","price_shift price":"//8P","currency_shift currency":"//8P"}');
INSERT INTO scrapesink.sightings VALUES (1, 'Eisenwaren Süd', '2025-01-02 00:00:00+00', 2, 'r2', '2025-01-02 00:00:00+00', 1, 1, '\x01', NULL, NULL, 1, '\x02', NULL, 174, '{0,1,0,0}', 'replace', '{}', 1, '2025-01-02 00:00:00+00', '2026-12-31 16:01:45.386+00', NULL, '{"updated":"AQ==","value_collapse price 5495":"AQ=="}');
INSERT INTO scrapesink.sightings VALUES (1, 'Eisenwaren Süd', '2025-01-01 00:00:00+00', 4, 'replay-20261231T160145-64cbab', '2025-01-01 00:00:00+00', 22, 22, '\x16', NULL, NULL, 1, '\x01', NULL, 160, '{1,0,0,0}', 'replace', '{}', 2, '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.35+00', 'r1', NULL);
INSERT INTO scrapesink.sightings VALUES (-3, 'ours', '2024-12-31 00:00:00+00', 1, 'r0', '2024-12-31 00:00:00+00', 1, 1, '\x01', NULL, NULL, 1, '\x01', NULL, 189, '{1,0,0,0}', 'replace', '{}', 1, '2024-12-31 00:00:00+00', '2026-12-31 16:01:45.538+00', NULL, '{"inserted":"AQ==","price_shift price":"AQ==","currency_shift currency":"AQ=="}');
INSERT INTO scrapesink.sightings VALUES (-3, 'ours', '2025-01-01 00:00:00+00', 2, 'r1', '2025-01-01 00:00:00+00', 1, 2, '\x0102', NULL, NULL, 2, '\x0201', NULL, 355, '{1,1,0,0}', 'replace', '{}', 1, '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.551+00', NULL, '{"updated":"AQ==","value_collapse price 30242":"AQ==","inserted":"Ag==","price_shift price":"Ag==","currency_shift currency":"Ag=="}');
INSERT INTO scrapesink.sightings VALUES (-3, 'theirs', '2025-01-01 00:00:00+00', 1, 'r1', '2025-01-01 00:00:00+00', 1, 2, '\x0102', NULL, NULL, 2, '\x0101', NULL, 353, '{2,0,0,0}', 'replace', '{}', 1, '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.561+00', NULL, '{"inserted":"Aw==","price_shift price":"Aw==","currency_shift currency":"Aw=="}');
INSERT INTO scrapesink.sightings VALUES (3, 'ours', '2024-12-31 00:00:00+00', 1, 'r0', '2024-12-31 00:00:00+00', 1, 1, '\x01', NULL, NULL, 1, '\x01', NULL, 189, '{1,0,0,0}', 'replace', '{}', 2, '2024-12-31 00:00:00+00', '2026-12-31 16:01:45.538+00', NULL, NULL);
INSERT INTO scrapesink.sightings VALUES (3, 'ours', '2025-01-01 00:00:00+00', 2, 'r1', '2025-01-01 00:00:00+00', 1, 2, '\x0102', NULL, NULL, 2, '\x0201', NULL, 355, '{1,1,0,0}', 'replace', '{}', 2, '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.551+00', NULL, NULL);
INSERT INTO scrapesink.sightings VALUES (3, 'theirs', '2025-01-01 00:00:00+00', 1, 'r1', '2025-01-01 00:00:00+00', 1, 2, '\x0102', NULL, NULL, 2, '\x0101', NULL, 353, '{2,0,0,0}', 'replace', '{}', 2, '2025-01-01 00:00:00+00', '2026-12-31 16:01:45.561+00', NULL, NULL);
INSERT INTO scrapesink.sources VALUES (1, 'Eisenwaren Süd', 22, 6, 21, NULL, '2026-12-31 16:01:45.37278+00', '2026-12-31 16:01:45.5+00', NULL, '{}', 2, 0);
INSERT INTO scrapesink.sources VALUES (-3, 'ours', 2, 2, 2, NULL, '2026-12-31 16:01:45.542681+00', '2026-12-31 16:01:45.551+00', NULL, '{}', 0, 0);
INSERT INTO scrapesink.sources VALUES (-3, 'theirs', 2, 1, 2, NULL, '2026-12-31 16:01:45.56231+00', '2026-12-31 16:01:45.561+00', NULL, '{}', 0, 0);
INSERT INTO scrapesink.sources VALUES (3, 'ours', 2, 2, 2, NULL, '2026-12-31 16:01:45.542681+00', '2026-12-31 16:01:45.551+00', NULL, '{}', 0, 0);
INSERT INTO scrapesink.sources VALUES (3, 'theirs', 2, 1, 2, NULL, '2026-12-31 16:01:45.56231+00', '2026-12-31 16:01:45.561+00', NULL, '{}', 0, 0);
INSERT INTO scrapesink.sources VALUES (2, 'default', 4, 4, 3, '2025-01-03 00:00:00+00', '2026-12-31 16:01:45.163952+00', '2026-12-31 16:01:45.273+00', '2025-01-02 00:00:00+00', '{}', 0, 0);
INSERT INTO scrapesink.spare_tables VALUES (3, '2026-12-31 16:02:45.628153+00');
INSERT INTO scrapesink.tokens OVERRIDING SYSTEM VALUE VALUES (1, 'reader', '718822890a6876e4ac2a2890fc16a53105b68cc96f06f9b36fdcf978e3dd2342', '{read}', '{typed}', '2026-12-31 16:01:42.598996+00', NULL);
INSERT INTO scrapesink.versions_1 VALUES ('2025-01-01 10:10:00+00', '2025-01-01 10:10:00+00', NULL, 1, 'Eisenwaren Süd', 'r1', NULL, '08e807607ade9cfaf3918e6fe693f6df88807837d55be831c80345f07c4a7ed7', 'VhxDomytnt2TixFgG6l2zI', NULL, NULL, 'SKU-000000', 'Brass hinge, model 0', 10.25, NULL, 'EUR', true, 'https://hardware.example/hinges/0', 'Maker 0', 'Hinges');
INSERT INTO scrapesink.versions_2 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 1, 'default', 'r1', NULL, NULL, '9Cg9SI4jHERiB-fCiuhed7', '{"retired": "kept", "undeclared": 0}', '{"url": "/hinges/0", "money": "€10.50", "decimal": "123.45678901234567890", "quantity": "1 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-0', 'Scharnier "0", groß 🔩', 'https://hardware.example/hinges/0', 'EUR', 10.5, 123.4567890123456789, 1000, 9007199254740990, true, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\0"}', '{"note": "it''s", "sizes": [0, null]}', 'kept');
INSERT INTO scrapesink.versions_2 VALUES ('2025-01-01 00:00:00+00', '2025-01-01 00:00:00+00', NULL, 2, 'default', 'r1', NULL, NULL, 'naTfjuwSBZnbQB0eQctPJo', '{"retired": "kept", "undeclared": 1}', '{"url": "/hinges/1", "money": "€11.50", "quantity": "2 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-1', 'Scharnier "1", groß 🔩', 'https://hardware.example/hinges/1', 'EUR', 11.5, 123.45678901234567891, 2000, 9007199254740991, false, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\1"}', '{"note": "it''s", "sizes": [1, null]}', 'kept');
INSERT INTO scrapesink.versions_2 VALUES ('2025-01-02 00:00:00+00', '2025-01-02 00:00:00+00', NULL, 1, 'default', 'part', NULL, NULL, 'ln5xoLei6RD7JK9Rg0X4Eh', '{"retired": "kept", "undeclared": 0}', '{"url": "/hinges/0", "money": "€10.50", "decimal": "123.45678901234567890", "quantity": "1 kg", "timestamp": "2024-12-31T23:59:59.999+01:00"}', 'K-0', 'Scharnier "0", groß 🔩', 'https://hardware.example/hinges/0', 'EUR', 10.5, 123.4567890123456789, 1000, 7, true, '2024-02-29', '2024-12-31 22:59:59.999+00', '{"a,b","c\\0"}', '{"note": "it''s", "sizes": [0, null]}', 'kept');
INSERT INTO scrapesink.versions_3 VALUES ('2024-12-31 00:00:00+00', '2024-12-31 00:00:00+00', NULL, 1, 'ours', 'r0', NULL, NULL, 'vlh0n-qeHIg5CCR0T-SjQa', '{"gtin": "4006381333931"}', NULL, 'SKU-000001', 'Steel kettle', 21, NULL, 'EUR', true, 'https://hardware.example/hinges/1', 'Maker 1', 'Hinges');
INSERT INTO scrapesink.versions_4 VALUES ('2024-12-31 00:00:00+00', '2024-12-31 00:00:00+00', NULL, 1, 'ours', 'r0', NULL, NULL, 'vlh0n-qeHIg5CCR0T-SjQa', '{"gtin": "4006381333931"}', NULL, 'SKU-000001', 'Steel kettle', 21, NULL, 'EUR', true, 'https://hardware.example/hinges/1', 'Maker 1', 'Hinges');
SELECT pg_catalog.setval('scrapesink.changes_id_seq', 18, true);
SELECT pg_catalog.setval('scrapesink.datasets_id_seq', 4, true);
SELECT pg_catalog.setval('scrapesink.deliveries_number_seq', 1, true);
SELECT pg_catalog.setval('scrapesink.held_batches_id_seq', 2, true);
SELECT pg_catalog.setval('scrapesink.match_decisions_id_seq', 1, true);
SELECT pg_catalog.setval('scrapesink.page_fetches_id_seq', 2, true);
SELECT pg_catalog.setval('scrapesink.quarantine_id_seq', 3, true);
SELECT pg_catalog.setval('scrapesink.quarantine_sends_id_seq', 3, true);
SELECT pg_catalog.setval('scrapesink.tokens_id_seq', 1, true);
ALTER TABLE ONLY scrapesink.alert_cursors
    ADD CONSTRAINT alert_cursors_pkey PRIMARY KEY (dataset_id);
ALTER TABLE ONLY scrapesink.alert_notes
    ADD CONSTRAINT alert_notes_pkey PRIMARY KEY (dataset_id, source, run, kind, ref);
ALTER TABLE ONLY scrapesink.alert_spells
    ADD CONSTRAINT alert_spells_pkey PRIMARY KEY (dataset_id, alert, source);
ALTER TABLE ONLY scrapesink.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (dataset_id, name);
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
ALTER TABLE ONLY scrapesink.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY scrapesink.displaced
    ADD CONSTRAINT displaced_pkey PRIMARY KEY (dataset_id, source, record_id, at, batch);
ALTER TABLE ONLY scrapesink.held_batches
    ADD CONSTRAINT held_batches_pkey PRIMARY KEY (dataset_id, source, run, id);
ALTER TABLE ONLY scrapesink.idempotency
    ADD CONSTRAINT idempotency_pkey PRIMARY KEY (dataset_id, source, key);
ALTER TABLE ONLY scrapesink.inputs_1
    ADD CONSTRAINT inputs_1_pkey PRIMARY KEY (source, number, record_id);
ALTER TABLE ONLY scrapesink.inputs_2
    ADD CONSTRAINT inputs_2_pkey PRIMARY KEY (source, number, record_id);
ALTER TABLE ONLY scrapesink.inputs_3
    ADD CONSTRAINT inputs_3_pkey PRIMARY KEY (source, number, record_id);
ALTER TABLE ONLY scrapesink.inputs_4
    ADD CONSTRAINT inputs_4_pkey PRIMARY KEY (source, number, record_id);
ALTER TABLE ONLY scrapesink.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY scrapesink.match_decisions
    ADD CONSTRAINT match_decisions_pkey PRIMARY KEY (dataset_id, id);
ALTER TABLE ONLY scrapesink.match_members
    ADD CONSTRAINT match_members_pkey PRIMARY KEY (dataset_id, id);
ALTER TABLE ONLY scrapesink.match_states
    ADD CONSTRAINT match_states_pkey PRIMARY KEY (dataset_id);
ALTER TABLE ONLY scrapesink.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (dataset_id, a, b);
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
ALTER TABLE ONLY scrapesink.rates
    ADD CONSTRAINT rates_pkey PRIMARY KEY (base, currency, date);
ALTER TABLE ONLY scrapesink.receiver_turns
    ADD CONSTRAINT receiver_turns_pkey PRIMARY KEY (address_hash);
ALTER TABLE ONLY scrapesink.records_1
    ADD CONSTRAINT records_1_pkey PRIMARY KEY (source, ref);
ALTER TABLE ONLY scrapesink.records_2
    ADD CONSTRAINT records_2_pkey PRIMARY KEY (source, ref);
ALTER TABLE ONLY scrapesink.records_3
    ADD CONSTRAINT records_3_pkey PRIMARY KEY (source, ref);
ALTER TABLE ONLY scrapesink.records_4
    ADD CONSTRAINT records_4_pkey PRIMARY KEY (source, ref);
ALTER TABLE ONLY scrapesink.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (dataset_id, source, run);
ALTER TABLE ONLY scrapesink.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (dataset_id, source, first_at, batch);
ALTER TABLE ONLY scrapesink.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (dataset_id, source);
ALTER TABLE ONLY scrapesink.spare_tables
    ADD CONSTRAINT spare_tables_pkey PRIMARY KEY (tables_id);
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
ALTER TABLE ONLY scrapesink.versions_3
    ADD CONSTRAINT versions_3_pkey PRIMARY KEY (source, record_id, changed_at);
ALTER TABLE ONLY scrapesink.versions_4
    ADD CONSTRAINT versions_4_pkey PRIMARY KEY (source, record_id, changed_at);
CREATE INDEX changes_by_position ON scrapesink.changes USING btree (dataset_id, "position") WHERE ("position" IS NOT NULL);
CREATE INDEX changes_unnumbered ON scrapesink.changes USING btree (((dataset_id)::bigint), id) WHERE ("position" IS NULL);
CREATE INDEX changes_with_news ON scrapesink.changes USING btree (news_of, "position") WHERE ((news_of IS NOT NULL) AND ("position" IS NOT NULL));
CREATE INDEX deliveries_by_alert ON scrapesink.deliveries USING btree (dataset_id, alert, number);
CREATE INDEX deliveries_by_due_time ON scrapesink.deliveries USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX deliveries_undelivered ON scrapesink.deliveries USING btree (alert, dataset_id, number) WHERE (status <> 'delivered'::text);
CREATE INDEX held_batches_by_age ON scrapesink.held_batches USING btree (removed_at) WHERE (removed_at IS NOT NULL);
CREATE INDEX held_batches_by_batch ON scrapesink.held_batches USING btree (((dataset_id)::bigint), source, batch);
CREATE INDEX idempotency_by_age ON scrapesink.idempotency USING btree (created_at);
CREATE INDEX jobs_by_due_time ON scrapesink.jobs USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX jobs_by_key ON scrapesink.jobs USING btree (dataset_id, kind, key) WHERE (key IS NOT NULL);
CREATE INDEX match_members_by_product ON scrapesink.match_members USING btree (dataset_id, product) WHERE (product IS NOT NULL);
CREATE UNIQUE INDEX match_members_by_ref ON scrapesink.match_members USING btree (source, dataset_id, ref);
CREATE INDEX matches_by_b ON scrapesink.matches USING btree (b, dataset_id);
CREATE INDEX matches_by_score ON scrapesink.matches USING btree (status, dataset_id, ((1000 - score)), a, b) WHERE (status <> 'candidate'::text);
CREATE INDEX page_bodies_by_template ON scrapesink.page_bodies USING btree (template, dataset_id) WHERE (template IS NOT NULL);
CREATE INDEX page_fetches_by_hash ON scrapesink.page_fetches USING btree (hash, dataset_id, fetched_at, id);
CREATE INDEX page_fetches_by_run ON scrapesink.page_fetches USING btree (run, dataset_id, fetched_at, id);
CREATE INDEX page_fetches_by_time ON scrapesink.page_fetches USING btree (((dataset_id)::bigint), fetched_at, id);
CREATE INDEX page_fetches_by_type ON scrapesink.page_fetches USING btree (source, dataset_id, type, fetched_at, id);
CREATE INDEX page_fetches_by_url ON scrapesink.page_fetches USING btree (hashtextextended(url, (0)::bigint), dataset_id, fetched_at, id);
CREATE INDEX page_litter_by_time ON scrapesink.page_litter USING btree (due_at);
CREATE INDEX page_verdicts_by_time ON scrapesink.page_verdicts USING btree (((dataset_id)::bigint), judged_at);
CREATE INDEX page_verdicts_of_drift ON scrapesink.page_verdicts USING btree (first_batch, dataset_id, source, flawed) WHERE drifted;
CREATE INDEX quarantine_by_key ON scrapesink.quarantine USING btree (ref, dataset_id, source) WHERE (ref IS NOT NULL);
CREATE INDEX quarantine_sends_by_age ON scrapesink.quarantine_sends USING btree (received_at);
CREATE INDEX quarantine_sends_by_batch ON scrapesink.quarantine_sends USING btree (((dataset_id)::bigint), source, batch);
CREATE INDEX quarantine_sends_by_run ON scrapesink.quarantine_sends USING btree (run, dataset_id, source);
CREATE INDEX quarantine_sends_of_parts ON scrapesink.quarantine_sends USING btree (source, dataset_id) WHERE ((mode = 'merge'::text) AND (replayed_by IS NULL));
CREATE INDEX runs_by_start ON scrapesink.runs USING btree (((dataset_id)::bigint), source, started_at, first_batch);
CREATE INDEX runs_held ON scrapesink.runs USING btree (((dataset_id)::bigint), source, started_at, first_batch) WHERE is_held;
CREATE INDEX runs_unsettled ON scrapesink.runs USING btree (((dataset_id)::bigint), source, started_at, run) WHERE is_unsettled;
CREATE INDEX runs_with_accepted_rate ON scrapesink.runs USING btree (((dataset_id)::bigint), source, started_at, first_batch) WHERE (accepted @> '[{"check": "rejection_spike"}]'::jsonb);
CREATE INDEX runs_with_findings ON scrapesink.runs USING btree (((dataset_id)::bigint), source, started_at, first_batch) WHERE (findings <> '[]'::jsonb);
CREATE INDEX sightings_by_batch ON scrapesink.sightings USING btree (((dataset_id)::bigint), source, batch);
CREATE INDEX sightings_by_run ON scrapesink.sightings USING btree (run, dataset_id, source, first_at, batch);
CREATE INDEX sightings_by_sender ON scrapesink.sightings USING btree (sent_by, dataset_id, source) WHERE (sent_by IS NOT NULL);
CREATE UNIQUE INDEX tokens_by_name ON scrapesink.tokens USING btree (name) WHERE (revoked_at IS NULL);
CREATE TRIGGER litter_object AFTER DELETE ON scrapesink.page_bodies FOR EACH ROW WHEN ((old.object IS NOT NULL)) EXECUTE FUNCTION scrapesink.litter_object();
ALTER TABLE ONLY scrapesink.alert_cursors
    ADD CONSTRAINT alert_cursors_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.alert_spells
    ADD CONSTRAINT alert_spells_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.alerts
    ADD CONSTRAINT alerts_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.change_counters
    ADD CONSTRAINT change_counters_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.definitions
    ADD CONSTRAINT definitions_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.deliveries
    ADD CONSTRAINT deliveries_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.jobs
    ADD CONSTRAINT jobs_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.match_decisions
    ADD CONSTRAINT match_decisions_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
ALTER TABLE ONLY scrapesink.match_states
    ADD CONSTRAINT match_states_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES scrapesink.datasets(id) ON DELETE CASCADE;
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
