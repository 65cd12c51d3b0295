-- PostgreSQL database dump

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE FUNCTION public.announce_batches(ended text[], own text[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
begin
    perform announce_if_settled(id) from (
        select id from batches
        where id = any(own || array(select distinct batch_id from batch_rows where job_id = any(ended) and known))
          and callback_url is not null
        order by id
    ) touched;
end $$;

CREATE FUNCTION public.announce_budget() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    perform notify_operator(
        'budget.reached',
        (select id from jobs where id = new.id),
        coalesce((select batch_id from jobs where id = new.id), (select id from batches where id = new.id)),
        (to_jsonb(new) - 'spent')::json
    );
    return null;
end $$;

CREATE FUNCTION public.announce_ended() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    perform announce_batches(array_agg(id), array_agg(distinct batch_id)) from (
        select id, batch_id from was where state in ('queued', 'running') and batch_id is not null
        intersect
        select id, batch_id from became where state not in ('queued', 'running')
    ) ended
    having count(*) > 0;
    return null;
end $$;

CREATE FUNCTION public.announce_if_settled(batch text) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    -- A queued job that we pin until our commit ends after it, and then sees what we did. So most of a
    -- batch's jobs wait for nobody.
    perform from jobs where batch_id = batch and state = 'queued' order by seq desc limit 1 for share skip locked;
    if not found then
        perform from batch_rows join jobs on jobs.id = job_id
        where batch_rows.batch_id = batch and known and state = 'queued'
        order by position desc limit 1 for share of jobs skip locked;
    end if;
    if found then
        return;
    end if;

    -- The last few take turns, or each would see the others still running. Not on the batch's row,
    -- which commands lock before its jobs.
    perform pg_advisory_xact_lock(hashtext('copydesk.settle'), hashtext(batch));
    insert into callbacks (type, batch_id, url, data)
    select 'batch.done', id, callback_url, json_build_object(
        'id', id, 'name', name, 'created_at', created_at,
        'known', (select count(*) from batch_rows where batch_id = batch and known),
        'counts', (
            select json_object_agg(state, coalesce(jobs, 0) order by place)
            from unnest('{queued,running,held,done,failed,cancelled}'::text[]) with ordinality as states (state, place)
            left join (select state, count(*) as jobs from jobs where batch_id = batch group by state) tally using (state)
        )
    )
    from batches
    where id = batch and not exists (select from jobs where batch_id = batch and state in ('queued', 'running'))
      and not exists (select from batch_rows join jobs on jobs.id = job_id
                      where batch_rows.batch_id = batch and known and state in ('queued', 'running'));
end $$;

CREATE FUNCTION public.announce_job() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    insert into callbacks (type, job_id, batch_id, url, data)
    select 'job.' || new.state, id, batch_id, new.callback_url, to_json(job_records) from job_records where id = new.id;
    return null;
end $$;

CREATE FUNCTION public.announce_new_batch() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    perform from jobs
    where id in (select job_id from batch_rows where batch_id = new.id and known) and state in ('queued', 'running')
    order by seq for share;
    perform announce_if_settled(new.id);
    return null;
end $$;

CREATE FUNCTION public.announce_outages() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
declare
    outage record;
begin
    for outage in select * from jsonb_each_text(new.outages) order by key loop
        insert into outages values (outage.key, '-infinity') on conflict do nothing;
        if (select seen_at from outages where model = outage.key for update) < clock() - interval '5 minutes' then
            perform notify_operator(
                'endpoint.paused', null, null,
                json_build_object('model', outage.key, 'cause', outage.value, 'worker', new.name)
            );
        end if;
        update outages set seen_at = clock() where model = outage.key;
    end loop;
    return null;
end $$;

CREATE FUNCTION public.announce_pause() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    perform notify_operator(
        'batch.paused', null, new.id, json_build_object('id', new.id, 'name', new.name, 'cause', new.pause_cause)
    );
    return null;
end $$;

CREATE FUNCTION public.bm25(count double precision, length double precision, mean_length double precision) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    AS $$select count * 2.2::float / (count + 0.3::float + 0.9::float * length / mean_length)$$;

CREATE FUNCTION public.change_state() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    if (old.state, new.state) not in (
        ('queued', 'running'), ('queued', 'cancelled'),
        ('running', 'queued'), ('running', 'held'), ('running', 'done'), ('running', 'failed'),
        ('running', 'cancelled'), ('held', 'queued'), ('held', 'cancelled'),
        ('failed', 'queued'), ('cancelled', 'queued')
    ) then
        raise check_violation using message = format('a job cannot go from %s to %s', old.state, new.state);
    end if;

    new.changed_at = clock();
    new.finished_at = case when new.state in ('done', 'failed', 'cancelled') then clock() end;
    new.paused = new.paused and new.state in ('queued', 'running');
    new.rescued = new.rescued and new.state = 'queued';
    new.dispatched_at = null;
    new.step = null;
    new.pruned = false;
    if new.state <> 'running' then
        new.token = null;
        new.worker_id = null;
    end if;

    insert into events (job_id, kind, data)
    values (new.id, new.state, jsonb_strip_nulls(jsonb_build_object(
        'worker', (select name from workers where id = coalesce(new.worker_id, old.worker_id)),
        'reason', case when new.crashes > old.crashes then 'worker_lost'
                       when new.paused then 'paused'
                       when new.rescued then 'handed_back'
                       when old.state = 'held' and new.state = 'queued' then 'reply'
                       when old.finished_at is not null then 'retry'
                       else new.reason end,
        'error', case when new.state = 'failed' or new.reason in ('backoff', 'endpoint', 'node') then new.error end
    )));
    return new;
end $$;

CREATE FUNCTION public.charge_budgets() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    update budgets
    set used_tokens = used_tokens + new.charged_tokens - coalesce(old.charged_tokens, 0),
        used_cost = used_cost + coalesce(new.charged_cost, 0) - coalesce(old.charged_cost, 0)
    where id in (new.job_id, new.batch_id);
    return null;
end $$;

CREATE FUNCTION public.clock() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$select now()$$;

CREATE FUNCTION public.delete_checkpoints() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    if to_regclass('checkpoint_writes') is not null then
        delete from checkpoints where thread_id in (select id from deleted);
        delete from checkpoint_blobs where thread_id in (select id from deleted);
        delete from checkpoint_writes where thread_id in (select id from deleted);
    end if;
    return null;
end $$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.documents (
    id bigint NOT NULL,
    collection_id integer NOT NULL,
    source text NOT NULL,
    origin text NOT NULL,
    title text NOT NULL,
    digest text NOT NULL,
    added_at timestamp with time zone DEFAULT public.clock() NOT NULL
);

CREATE FUNCTION public.documents_in(collection text, sources text[]) RETURNS SETOF public.documents
    LANGUAGE sql STABLE
    AS $$
    select * from documents
    where (collection is null or collection_id = (select id from collections where name = collection))
      and (cardinality(sources) = 0 or source = any(sources))
$$;

CREATE FUNCTION public.fence(job text, attempt uuid) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    perform from jobs where id = job and token = attempt for no key update;
    if not found then
        raise no_data_found using message = 'the attempt no longer owns its job';
    end if;
end $$;

CREATE FUNCTION public.has_another_worker(workflow text, version integer, but text[]) RETURNS boolean
    LANGUAGE sql STABLE
    AS $_$
    select exists (
        select from workers
        where id <> all(but) and workflows @> jsonb_build_object($1, $2)
          and (id in (select id from takers union select id from live_workers where draining)
               or host not in (select host from live_workers))
    )
$_$;

CREATE FUNCTION public.index_passages() RETURNS trigger
    LANGUAGE plpgsql
    SET work_mem TO '64MB'
    AS $$
begin
    insert into postings (term, collection_id, block, entries)
    select lexeme collate "C", collection_id, id >> 11, array_agg(posting(id, cardinality(positions), length))
    from changed, unnest(terms) group by 1, 2, 3
    on conflict (term, collection_id, block) do update set entries = postings.entries || excluded.entries;

    update collections set passages = passages + added, length = length + added_length
    from (select collection_id, count(*) as added, sum(length) as added_length from changed group by 1) as totals
    where id = collection_id;
    return null;
end $$;

CREATE FUNCTION public.known_job(key uuid) RETURNS TABLE(id text, input json)
    LANGUAGE sql STABLE
    AS $$
    select id, input from jobs where row_key = key and state not in ('failed', 'cancelled') order by seq desc limit 1
$$;

CREATE FUNCTION public.nearest_passages(query text, model text, collection text, sources text[], most integer) RETURNS TABLE(passage_id bigint, similarity double precision)
    LANGUAGE plpgsql
    AS $_$
declare
    dimensions integer := json_array_length(query::json);
    distance text := format('embedding::halfvec(%s) <=> %L', dimensions, query);
    same_model text := format('model = %L and dimensions = %s', model, dimensions);
begin
    if query is null or to_regclass('embeddings') is null then
        return;
    end if;
    -- The index is approximate, and can miss a small part of a large library altogether.
    if cardinality(sources) > 0
        or (select sum(passages) from collections where collection is null or name = collection) <= 5000
    then
        return query execute format(
            'select passage_id, 1 - (%s) from documents_in($1, $2) as documents
             join passages on document_id = documents.id join embeddings on passage_id = passages.id
             where %s order by 2 desc limit $3', distance, same_model) using collection, sources, most;
    else
        perform set_config('hnsw.iterative_scan', 'relaxed_order', true), set_config('hnsw.ef_search', '100', true);
        return query execute format(
            'select passage_id, 1 - (%1$s) from embeddings
             where %2$s and ($1 is null or collection_id = (select id from collections where name = $1))
             order by %1$s limit $2', distance, same_model) using collection, most;
    end if;
end $_$;

CREATE FUNCTION public.notify_operator(type text, job text, batch text, data json) RETURNS void
    LANGUAGE sql
    AS $$
    insert into callbacks (type, job_id, batch_id, data)
    select type, job, batch, data where exists (select from workers where notifies)
$$;

CREATE FUNCTION public.posting(passage bigint, count integer, length integer) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $$select (passage << 20) | (least(count, 255) << 12) | least(length, 4095)$$;

CREATE FUNCTION public.queue_name(workflow text, version integer) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$ select 'copydesk.' || workflow || '.v' || version::text $$;

CREATE TABLE public.calls (
    id uuid NOT NULL,
    job_id text NOT NULL,
    batch_id text,
    attempt uuid NOT NULL,
    at timestamp with time zone DEFAULT public.clock() NOT NULL,
    kind text NOT NULL,
    role text NOT NULL,
    model text NOT NULL,
    outcome text,
    input_tokens bigint NOT NULL,
    output_tokens bigint DEFAULT 0 NOT NULL,
    estimated boolean DEFAULT true NOT NULL,
    cost numeric,
    currency text,
    charged_tokens bigint NOT NULL,
    charged_cost numeric,
    task_id text,
    CONSTRAINT calls_kind_check CHECK ((kind = ANY (ARRAY['chat'::text, 'embedding'::text, 'search'::text, 'image'::text])))
);

CREATE FUNCTION public.reserve_call(call public.calls) RETURNS text
    LANGUAGE plpgsql
    AS $$
declare
    budget budgets;
begin
    perform from budgets where id in (call.job_id, call.batch_id) order by id for update;
    perform fence(call.job_id, call.attempt);
    if exists (select from calls where id = call.id) then
        return 'ok';
    end if;
    for budget in select * from budgets where id in (call.job_id, call.batch_id) loop
        -- A search or a picture that is free, or has no price, passes a budget in money.
        if budget.currency is not null and budget.currency is distinct from call.currency
           and (call.kind in ('chat', 'embedding') or call.currency is not null) then
            return 'unpriced';
        elsif budget.used_tokens + call.charged_tokens > budget.tokens
           or budget.used_cost + call.charged_cost > budget.cost then
            if exists (select from calls join jobs on jobs.id = job_id and token = attempt
                       where outcome is null and budget.id in (job_id, calls.batch_id)) then
                return 'wait';
            end if;
            update budgets set spent = true where id = budget.id;
            return 'spent';
        end if;
    end loop;
    insert into calls select call.*;
    return 'ok';
end $$;

CREATE FUNCTION public.unindex_passages() RETURNS trigger
    LANGUAGE plpgsql
    SET work_mem TO '64MB'
    AS $$
begin
    -- Every row conflicts. Unlike an update with a join, this cannot be planned as a scan of the table.
    insert into postings (term, collection_id, block, entries)
    select lexeme collate "C", collection_id, id >> 11, array_agg(posting(id, cardinality(positions), length))
    from changed, unnest(terms) group by 1, 2, 3
    on conflict (term, collection_id, block) do update
    set entries = array(select unnest(postings.entries) except select unnest(excluded.entries));
    delete from postings where size = 0;

    update collections set passages = passages - gone, length = length - gone_length
    from (select collection_id, count(*) as gone, sum(length) as gone_length from changed group by 1) as totals
    where id = collection_id;
    return null;
end $$;

CREATE FUNCTION public.usage_of(public.calls[]) RETURNS json
    LANGUAGE sql IMMUTABLE
    AS $_$
    select json_build_object(
        'calls', count(*) filter (where kind in ('chat', 'embedding')),
        'failed_calls', count(*) filter (where kind in ('chat', 'embedding') and outcome <> 'ok'),
        'searches', count(*) filter (where kind = 'search'),
        'failed_searches', count(*) filter (where kind = 'search' and outcome <> 'ok'),
        'images', count(*) filter (where kind = 'image'),
        'failed_images', count(*) filter (where kind = 'image' and outcome <> 'ok'),
        'input_tokens', coalesce(sum(input_tokens), 0),
        'output_tokens', coalesce(sum(output_tokens), 0),
        'estimated', coalesce(bool_or(estimated), false),
        'cost', case when bool_and(cost is not null or input_tokens = 0) and count(distinct currency) <= 1
                     then sum(cost) end,
        'currency', case when bool_and(cost is not null or input_tokens = 0) and count(distinct currency) = 1
                         then min(currency) end
    ) from unnest($1)
$_$;

CREATE TEXT SEARCH DICTIONARY public.every_stem (
    TEMPLATE = pg_catalog.snowball,
    language = 'english' );

CREATE TEXT SEARCH CONFIGURATION public.every_word (
    PARSER = pg_catalog."default" );

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR asciiword WITH public.every_stem;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR word WITH public.every_stem;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR numword WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR email WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR url WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR host WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR sfloat WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR version WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR hword_numpart WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR hword_part WITH public.every_stem;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR hword_asciipart WITH public.every_stem;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR numhword WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR asciihword WITH public.every_stem;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR hword WITH public.every_stem;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR url_path WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR file WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR "float" WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR "int" WITH simple;

ALTER TEXT SEARCH CONFIGURATION public.every_word
    ADD MAPPING FOR uint WITH simple;

CREATE TABLE public.api_keys (
    id text NOT NULL,
    name text NOT NULL,
    digest text NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL
);

CREATE TABLE public.artifacts (
    job_id text NOT NULL,
    name text NOT NULL,
    data bytea NOT NULL
);

CREATE TABLE public.batch_rows (
    batch_id text NOT NULL,
    "position" integer NOT NULL,
    job_id text NOT NULL,
    known boolean NOT NULL,
    cells json
);

CREATE TABLE public.batches (
    id text NOT NULL,
    name text,
    callback_url text,
    pause_cause text,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    resumed_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    columns json DEFAULT '[]'::json NOT NULL,
    changed integer DEFAULT 0 NOT NULL,
    left_out integer DEFAULT 0 NOT NULL,
    seq bigint NOT NULL
);

ALTER TABLE public.batches ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.batches_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.budgets (
    id text NOT NULL,
    tokens bigint,
    cost numeric,
    currency text,
    used_tokens bigint DEFAULT 0 NOT NULL,
    used_cost numeric DEFAULT 0 NOT NULL,
    spent boolean DEFAULT false NOT NULL,
    CONSTRAINT budgets_check CHECK (((tokens IS NOT NULL) OR (cost IS NOT NULL))),
    CONSTRAINT budgets_check1 CHECK (((cost IS NULL) = (currency IS NULL)))
);

CREATE TABLE public.callbacks (
    id text DEFAULT ('msg_'::text || replace((gen_random_uuid())::text, '-'::text, ''::text)) NOT NULL,
    seq bigint NOT NULL,
    type text NOT NULL,
    job_id text,
    batch_id text,
    data json NOT NULL,
    url text,
    receiver text GENERATED ALWAYS AS (
CASE
    WHEN (url IS NULL) THEN 'notify_url'::text
    ELSE lower(COALESCE("substring"(url, '://(?:[^/?#]*@)?([^/?#]*)'::text), ''::text))
END) STORED NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    token uuid,
    error text,
    orphaned boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    next_attempt_at timestamp with time zone DEFAULT public.clock(),
    keep_until timestamp with time zone,
    CONSTRAINT callbacks_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'delivered'::text, 'failed'::text]))),
    CONSTRAINT pending_has_a_next_attempt CHECK (((state = 'pending'::text) = (next_attempt_at IS NOT NULL))),
    CONSTRAINT pending_is_kept CHECK (((state = 'pending'::text) = (keep_until IS NULL)))
);

ALTER TABLE public.callbacks ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.callbacks_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.checkpoint_blobs (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    channel text NOT NULL,
    version text NOT NULL,
    type text NOT NULL,
    blob bytea
);

CREATE TABLE public.checkpoint_migrations (
    v integer NOT NULL
);

CREATE TABLE public.checkpoint_writes (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    checkpoint_id text NOT NULL,
    task_id text NOT NULL,
    idx integer NOT NULL,
    channel text NOT NULL,
    type text,
    blob bytea NOT NULL,
    task_path text DEFAULT ''::text NOT NULL
);

CREATE TABLE public.checkpoints (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    checkpoint_id text NOT NULL,
    parent_checkpoint_id text,
    type text,
    checkpoint jsonb NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL
);

CREATE TABLE public.collections (
    id integer NOT NULL,
    name text NOT NULL,
    passages bigint DEFAULT 0 NOT NULL,
    length bigint DEFAULT 0 NOT NULL
);

ALTER TABLE public.collections ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.collections_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.console_sessions (
    digest text NOT NULL,
    api_key_id text NOT NULL,
    notices jsonb DEFAULT '[]'::jsonb NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.copydesk_migrations (
    name text NOT NULL,
    breaking boolean NOT NULL
);

ALTER TABLE public.documents ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.documents_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.events (
    id bigint NOT NULL,
    job_id text NOT NULL,
    at timestamp with time zone DEFAULT public.clock() NOT NULL,
    kind text NOT NULL,
    data jsonb NOT NULL,
    task_id text
);

ALTER TABLE public.events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.idempotent_requests (
    api_key_id text NOT NULL,
    key text NOT NULL,
    fingerprint text NOT NULL,
    outcome jsonb,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL
);

CREATE TABLE public.jobs (
    id text NOT NULL,
    seq bigint NOT NULL,
    batch_id text,
    custom_id text,
    workflow text NOT NULL,
    version integer NOT NULL,
    priority text NOT NULL,
    profile_name text NOT NULL,
    profile jsonb NOT NULL,
    input json NOT NULL,
    metadata json NOT NULL,
    options json NOT NULL,
    callback_url text,
    series text,
    replay_of text,
    state text DEFAULT 'queued'::text NOT NULL,
    reason text,
    waits_for text,
    run_after timestamp with time zone,
    paused boolean DEFAULT false NOT NULL,
    rescued boolean DEFAULT false NOT NULL,
    dispatched_at timestamp with time zone,
    worker_id text,
    token uuid,
    step text,
    attempts integer DEFAULT 0 NOT NULL,
    crashes integer DEFAULT 0 NOT NULL,
    hold integer DEFAULT 0 NOT NULL,
    interrupts text[] DEFAULT '{}'::text[] NOT NULL,
    replies json,
    declined_by text[] DEFAULT '{}'::text[] NOT NULL,
    result json,
    error jsonb,
    pruned boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    changed_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    queue text GENERATED ALWAYS AS (public.queue_name(workflow, version)) STORED,
    rank integer GENERATED ALWAYS AS (
CASE
    WHEN rescued THEN 0
    WHEN (priority = 'high'::text) THEN 1
    WHEN (priority = 'normal'::text) THEN 2
    ELSE 3
END) STORED,
    lane text GENERATED ALWAYS AS (COALESCE(batch_id, ''::text)) STORED,
    row_key uuid,
    CONSTRAINT a_wait_has_an_end CHECK (((state <> 'queued'::text) OR (reason IS NULL) OR (reason = ANY (ARRAY['budget'::text, 'turn'::text, 'node'::text])) OR (run_after IS NOT NULL))),
    CONSTRAINT failed_has_an_error CHECK (((state <> 'failed'::text) OR (error IS NOT NULL))),
    CONSTRAINT final_has_a_finish_time CHECK (((state = ANY (ARRAY['done'::text, 'failed'::text, 'cancelled'::text])) = (finished_at IS NOT NULL))),
    CONSTRAINT held_has_a_reason CHECK (((state <> 'held'::text) OR (reason IS NOT NULL))),
    CONSTRAINT jobs_attempts_check CHECK ((attempts >= 0)),
    CONSTRAINT jobs_priority_check CHECK ((priority = ANY (ARRAY['high'::text, 'normal'::text, 'low'::text]))),
    CONSTRAINT jobs_state_check CHECK ((state = ANY (ARRAY['queued'::text, 'running'::text, 'held'::text, 'done'::text, 'failed'::text, 'cancelled'::text]))),
    CONSTRAINT only_waiting_has_a_reason CHECK (((reason IS NULL) OR (state = ANY (ARRAY['queued'::text, 'held'::text])))),
    CONSTRAINT running_has_an_owner CHECK ((((state = 'running'::text) = (token IS NOT NULL)) AND ((state = 'running'::text) = (worker_id IS NOT NULL))))
);

CREATE TABLE public.workers (
    id text NOT NULL,
    name text NOT NULL,
    host text NOT NULL,
    pid integer NOT NULL,
    version text NOT NULL,
    slots integer NOT NULL,
    workflows jsonb NOT NULL,
    models jsonb NOT NULL,
    usable text[] NOT NULL,
    outages jsonb NOT NULL,
    notifies boolean NOT NULL,
    details jsonb NOT NULL,
    lease interval NOT NULL,
    draining boolean DEFAULT false NOT NULL,
    started_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    heartbeat_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    steady_since timestamp with time zone NOT NULL,
    CONSTRAINT workers_slots_check CHECK ((slots > 0))
);

CREATE VIEW public.live_workers AS
 SELECT id,
    name,
    host,
    pid,
    version,
    slots,
    workflows,
    models,
    usable,
    outages,
    notifies,
    details,
    lease,
    draining,
    started_at,
    heartbeat_at,
    steady_since
   FROM public.workers
  WHERE ((heartbeat_at + lease) > public.clock());

CREATE VIEW public.takers AS
 SELECT id,
    name,
    host,
    pid,
    version,
    slots,
    workflows,
    models,
    usable,
    outages,
    notifies,
    details,
    lease,
    draining,
    started_at,
    heartbeat_at,
    steady_since
   FROM public.live_workers worker
  WHERE ((NOT draining) AND (NOT (EXISTS ( SELECT
           FROM public.live_workers better
          WHERE ((worker.outages <> '{}'::jsonb) AND (NOT better.draining) AND (better.workflows @> worker.workflows) AND (better.usable @> worker.usable) AND (EXISTS ( SELECT
                   FROM unnest(better.usable) entry(entry)
                  WHERE ((worker.outages ? entry.entry) AND (entry.entry <> ALL (worker.usable))))))))));

CREATE VIEW public.offers AS
 SELECT takers.id AS worker_id,
    public.queue_name(jsonb_each_text.key, (jsonb_each_text.value)::integer) AS queue,
    takers.usable
   FROM public.takers,
    LATERAL jsonb_each_text(takers.workflows) jsonb_each_text(key, value);

CREATE VIEW public.job_records AS
 SELECT id,
    seq,
    custom_id,
    batch_id,
    workflow,
    version,
    profile_name AS profile,
    priority,
    state,
        CASE
            WHEN (state <> 'queued'::text) THEN reason
            WHEN paused THEN 'paused'::text
            WHEN ((reason IS NULL) AND (NOT (queue IN ( SELECT offers.queue
               FROM public.offers)))) THEN 'no_worker'::text
            ELSE reason
        END AS reason,
        CASE
            WHEN (reason IS NOT NULL) THEN waits_for
            ELSE NULL::text
        END AS waits_for,
    step,
    attempts,
    hold,
    replay_of,
    input,
    metadata,
    result,
    error,
    ARRAY( SELECT artifacts.name
           FROM public.artifacts
          WHERE (artifacts.job_id = jobs.id)
          ORDER BY artifacts.name) AS artifacts,
    ( SELECT public.usage_of(array_agg(calls.*)) AS usage_of
           FROM public.calls
          WHERE (calls.job_id = jobs.id)) AS usage,
    ( SELECT to_json(budgets.*) AS to_json
           FROM public.budgets
          WHERE (budgets.id = jobs.id)) AS budget,
    created_at,
    run_after,
    started_at,
    finished_at
   FROM public.jobs;

ALTER TABLE public.jobs ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.jobs_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.outages (
    model text NOT NULL,
    seen_at timestamp with time zone NOT NULL
);

CREATE TABLE public.passages (
    id bigint NOT NULL,
    document_id bigint NOT NULL,
    collection_id integer NOT NULL,
    "position" integer NOT NULL,
    length integer NOT NULL,
    heading text NOT NULL,
    text text NOT NULL,
    terms tsvector NOT NULL
);

ALTER TABLE public.passages ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.passages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.postings (
    collection_id integer NOT NULL,
    size integer GENERATED ALWAYS AS (cardinality(entries)) STORED NOT NULL,
    block bigint NOT NULL,
    term text NOT NULL COLLATE pg_catalog."C",
    entries bigint[] NOT NULL
);
ALTER TABLE ONLY public.postings ALTER COLUMN entries SET STORAGE EXTERNAL;

CREATE TABLE public.posts (
    job_id text NOT NULL,
    site text NOT NULL,
    post_id bigint,
    media_id bigint,
    fingerprint text,
    sending text,
    released boolean DEFAULT false NOT NULL,
    place timestamp with time zone
);

CREATE TABLE public.store (
    prefix text NOT NULL,
    key text NOT NULL,
    value jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP,
    expires_at timestamp with time zone,
    ttl_minutes integer
);

CREATE TABLE public.store_migrations (
    v integer NOT NULL
);

CREATE SEQUENCE public.turn_numbers
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE TABLE public.turns (
    lane text NOT NULL,
    turn bigint NOT NULL
);

CREATE TABLE public.web_cache (
    key text NOT NULL,
    value json NOT NULL,
    stored_at timestamp with time zone DEFAULT public.clock() NOT NULL
);

CREATE TABLE public.workflows (
    name text NOT NULL,
    version integer NOT NULL,
    input_schema jsonb,
    mermaid text,
    serial_by text,
    published_at timestamp with time zone DEFAULT public.clock() NOT NULL
);

INSERT INTO public.batch_rows VALUES ('batch_f9f010f397b3c266', 0, 'job_30ac52431f0a3b34', false, NULL);

INSERT INTO public.batches OVERRIDING SYSTEM VALUE VALUES ('batch_f9f010f397b3c266', 'week 1', NULL, NULL, '2026-12-26 10:51:03.706469+00', '2026-12-26 10:51:03.706469+00', '["custom_id", "topic"]', 0, 0, 1);

INSERT INTO public.budgets VALUES ('batch_f9f010f397b3c266', 900000, NULL, NULL, 0, 0, false);

INSERT INTO public.calls VALUES ('3ec86871-7710-4730-b88b-897bf82765a9', 'job_6bdcb36c65f17966', NULL, '599ab7a7-7bfa-4308-859c-f08c7b33b4b6', '2026-12-26 10:51:01.224398+00', 'chat', 'researcher', 'test-model', 'ok', 96, 5, false, NULL, NULL, 101, NULL, 'bda851ea-9f04-573b-1b41-288409e453ed');
INSERT INTO public.calls VALUES ('42e2f3a6-8af1-4991-bf25-c47b96c1d8c2', 'job_6bdcb36c65f17966', NULL, '599ab7a7-7bfa-4308-859c-f08c7b33b4b6', '2026-12-26 10:51:01.654259+00', 'chat', 'writer', 'test-model', 'ok', 152, 119, false, NULL, NULL, 271, NULL, 'c72f9420-c73b-d9d1-0d2f-7e4e2aa13d46');
INSERT INTO public.calls VALUES ('14ceb3a4-94bf-46f4-b378-0ada3014d2d0', 'job_6bdcb36c65f17966', NULL, '599ab7a7-7bfa-4308-859c-f08c7b33b4b6', '2026-12-26 10:51:01.775925+00', 'chat', 'reviewer', 'test-model', 'ok', 314, 12, false, NULL, NULL, 326, NULL, 'fdd627a9-ea5a-1623-dcf2-01cf76a87415');
INSERT INTO public.calls VALUES ('3061ff34-fcf1-417a-8d84-b72f48deb965', 'job_2a69e56edb448dd3', NULL, '42fdd6ec-747a-476e-94a8-b01e55cbf553', '2026-12-26 10:51:02.006922+00', 'chat', 'researcher', 'test-model', 'ok', 96, 5, false, NULL, NULL, 101, NULL, '56f6bee9-1c73-c516-1d08-012093057df8');
INSERT INTO public.calls VALUES ('ccd2bdad-a4da-4805-a080-de1dc3e18226', 'job_2a69e56edb448dd3', NULL, '42fdd6ec-747a-476e-94a8-b01e55cbf553', '2026-12-26 10:51:02.098593+00', 'chat', 'writer', 'test-model', 'ok', 152, 119, false, NULL, NULL, 271, NULL, '52a5b4b4-aec8-d265-5e0b-430222ced91d');
INSERT INTO public.calls VALUES ('0959a84b-c5d6-47af-a8ad-5be0cba51c1e', 'job_2a69e56edb448dd3', NULL, '42fdd6ec-747a-476e-94a8-b01e55cbf553', '2026-12-26 10:51:02.181902+00', 'chat', 'reviewer', 'test-model', 'ok', 314, 17, false, NULL, NULL, 331, NULL, '9359956e-65c8-0836-ecd9-eedd1a685720');
INSERT INTO public.calls VALUES ('31e3a438-6017-4ec5-bcd8-2170c262682a', 'job_24f2ac81b34499ee', NULL, 'd32e697b-5030-47c2-989a-cfe0915a7086', '2026-12-26 10:51:02.345715+00', 'chat', 'researcher', 'test-model', 'ok', 96, 5, false, NULL, NULL, 101, NULL, 'a63a307f-758f-2949-92b2-dd9108f55574');
INSERT INTO public.calls VALUES ('8d98aa47-6e8f-4e88-8d3e-81ef8269d625', 'job_24f2ac81b34499ee', NULL, 'd32e697b-5030-47c2-989a-cfe0915a7086', '2026-12-26 10:51:02.443581+00', 'chat', 'writer', 'test-model', 'model_rejected', 0, 0, false, NULL, NULL, 0, NULL, '82a18e81-873b-9504-e151-d82f5da3187a');
INSERT INTO public.calls VALUES ('a6512d9c-d6f8-47de-9b69-fbf7ffeddfe4', 'job_6c8386f753e6ca9c', NULL, 'a8c1e5f5-c9ef-46e8-80dd-c01617e4e02e', '2026-12-26 10:51:03.144527+00', 'chat', 'ask', 'test-model', 'ok', 107, 2, false, NULL, NULL, 109, NULL, '9edd1c59-65b3-8983-c964-36599a6d9ff8');
INSERT INTO public.calls VALUES ('984c7209-9c79-4f92-ab01-5fef52cc9c73', 'job_17ab5e8d8611a879', NULL, '41ea775d-db0d-4c20-a59a-1ee94f224601', '2026-12-26 10:51:03.273233+00', 'chat', 'researcher', 'test-model', 'ok', 96, 5, false, NULL, NULL, 101, NULL, '80edac42-6320-559d-b565-adbc78459b11');
INSERT INTO public.calls VALUES ('25fdddd4-1df7-49c4-8806-b181585598a4', 'job_17ab5e8d8611a879', NULL, '41ea775d-db0d-4c20-a59a-1ee94f224601', '2026-12-26 10:51:03.348319+00', 'chat', 'writer', 'test-model', 'ok', 152, 119, false, NULL, NULL, 271, NULL, 'd6e769b4-cc97-b9dc-a4ef-2cbeaefeb48e');
INSERT INTO public.calls VALUES ('c3e0edd6-832e-427c-affe-e323db90d36a', 'job_17ab5e8d8611a879', NULL, '41ea775d-db0d-4c20-a59a-1ee94f224601', '2026-12-26 10:51:03.402119+00', 'chat', 'reviewer', 'test-model', NULL, 548, 0, true, NULL, NULL, 2014, NULL, '640ee967-d1c8-1d44-cc82-98d8fe7b17ab');
INSERT INTO public.calls VALUES ('3f33ebbe-a937-4b36-94b4-706387b0b2ba', 'job_3e3ec4271d892d7f', NULL, '09a6001b-149c-46c3-8074-0042557f07a3', '2026-12-26 10:51:03.471056+00', 'chat', 'researcher', 'test-model', 'ok', 96, 5, false, NULL, NULL, 101, NULL, '57facc67-d40e-04db-c468-f7a1b156ad19');
INSERT INTO public.calls VALUES ('6ef2ad62-175d-49fb-b2eb-9ff00b9afa16', 'job_3e3ec4271d892d7f', NULL, '09a6001b-149c-46c3-8074-0042557f07a3', '2026-12-26 10:51:03.562028+00', 'chat', 'writer', 'test-model', 'ok', 152, 119, false, NULL, NULL, 271, NULL, 'd4ef3cc0-b8b0-0da5-8d04-b0c3fd531abb');
INSERT INTO public.calls VALUES ('426607e5-f8f5-49a8-b82d-88674e49634b', 'job_3e3ec4271d892d7f', NULL, '09a6001b-149c-46c3-8074-0042557f07a3', '2026-12-26 10:51:03.626884+00', 'chat', 'reviewer', 'test-model', NULL, 548, 0, true, NULL, NULL, 2012, NULL, '80d26650-34a0-eb41-c2fa-4c496f62e9e7');

INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', '__start__', '00000000000000000000000000000001.0.27365803646710374', 'msgpack', '\x8ea86c616e6775616765c0a5776f726473cd0320a861756469656e6365c0a4746f6e65c0a86b6579776f72647390ac696e737472756374696f6e73c0a473697465c0a863617465676f7279c0a47461677390a5746f706963ac4d61746368612c20646f6e65a76f75746c696e6590a7736f757263657390a4736c7567c0aa7075626c6973685f6174c0');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'plan', '00000000000000000000000000000004.0.8202274371755994', 'msgpack', '\x84a86c616e6775616765c0a76f75746c696e6590a77175657269657393ac4d61746368612c20646f6e65ac6d6174636861207368616465af6d6174636861206772696e64696e67a561736b656493ac4d61746368612c20646f6e65ac6d6174636861207368616465af6d6174636861206772696e64696e67');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'parts', '00000000000000000000000000000004.0.8202274371755994', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f66666572656490a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'to_write', '00000000000000000000000000000004.0.8202274371755994', 'msgpack', '\x9100');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'parts', '00000000000000000000000000000006.0.5237440807542069', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f666665726564920102a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'passages', '00000000000000000000000000000006.0.5237440807542069', 'msgpack', '\x9285a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652e85a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'seen', '00000000000000000000000000000006.0.5237440807542069', 'msgpack', '\x92a83131643665383263a86632343733653737');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'notes', '00000000000000000000000000000006.0.5237440807542069', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'parts', '00000000000000000000000000000008.0.8177106053509674', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f666665726564920102a5647261667485a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b325d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6ea0a6636c61696d7390a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'to_write', '00000000000000000000000000000008.0.8177106053509674', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'parts', '00000000000000000000000000000010.0.9641711775364867', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f666665726564920102a5647261667485a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b325d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6ea0a6636c61696d739589a474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea5737461727400a3656e6424a563697465739102a36f776ec3a870617373616765739102a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656c89a474657874b649742067726f777320696e207468652073686164652ea5737461727425a3656e643fa563697465739101a36f776ec3a870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656c89a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea5737461727441a3656e64cce5a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656c89a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cce7a3656e64cd018ba5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656c89a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cd018da3656e64cd0231a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca76561726c696572c0a87265766965776564c3a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'sources', '00000000000000000000000000000012.0.262505966704181', 'msgpack', '\x9286a66e756d62657201a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e3808286a66e756d62657202a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652e');
INSERT INTO public.checkpoint_blobs VALUES ('job_6bdcb36c65f17966', '', 'review', '00000000000000000000000000000012.0.262505966704181', 'msgpack', '\x88a8617070726f766564c3ab617070726f7665645f6279c0a866696e64696e677390a56e6f74657390a6636c61696d739587a474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172740aa3656e642e87a474657874b649742067726f777320696e207468652073686164652ea870617373616765739102a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172742fa3656e644987a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172744ba3656e64ccef87a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274ccf1a3656e64cd019587a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274cd0197a3656e64cd023ba97265766973696f6e7300a5776f72647373ab776f7264735f61736b656478');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', '__start__', '00000000000000000000000000000001.0.02822732472934708', 'msgpack', '\x8ea86c616e6775616765c0a5776f726473cd0320a861756469656e6365c0a4746f6e65c0a86b6579776f72647390ac696e737472756374696f6e73c0a473697465c0a863617465676f7279c0a47461677390a5746f706963ac4d61746368612c2068656c64a76f75746c696e6590a7736f757263657390a4736c7567c0aa7075626c6973685f6174c0');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'plan', '00000000000000000000000000000004.0.4013515869877009', 'msgpack', '\x84a86c616e6775616765c0a76f75746c696e6590a77175657269657393ac4d61746368612c2068656c64ac6d6174636861207368616465af6d6174636861206772696e64696e67a561736b656493ac4d61746368612c2068656c64ac6d6174636861207368616465af6d6174636861206772696e64696e67');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'parts', '00000000000000000000000000000004.0.4013515869877009', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f66666572656490a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'to_write', '00000000000000000000000000000004.0.4013515869877009', 'msgpack', '\x9100');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'parts', '00000000000000000000000000000006.0.12014406757262952', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f666665726564920102a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'passages', '00000000000000000000000000000006.0.12014406757262952', 'msgpack', '\x9285a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652e85a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'seen', '00000000000000000000000000000006.0.12014406757262952', 'msgpack', '\x92a83131643665383263a86632343733653737');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'notes', '00000000000000000000000000000006.0.12014406757262952', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_24f2ac81b34499ee', '', '__start__', '00000000000000000000000000000001.0.28359517061260076', 'msgpack', '\x8ea86c616e6775616765c0a5776f726473cd0320a861756469656e6365c0a4746f6e65c0a86b6579776f72647390ac696e737472756374696f6e73c0a473697465c0a863617465676f7279c0a47461677390a5746f706963ae4d61746368612c206661696c6564a76f75746c696e6590a7736f757263657390a4736c7567c0aa7075626c6973685f6174c0');
INSERT INTO public.checkpoint_blobs VALUES ('job_24f2ac81b34499ee', '', 'parts', '00000000000000000000000000000006.0.39098786245560235', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f666665726564920102a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'parts', '00000000000000000000000000000008.0.24979686357023978', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f666665726564920102a5647261667485a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b325d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6ea0a6636c61696d7390a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'to_write', '00000000000000000000000000000008.0.24979686357023978', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'parts', '00000000000000000000000000000010.0.6307965969780288', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f666665726564920102a5647261667485a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b325d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6eae497420697320746f6f206472792ea6636c61696d739589a474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea5737461727400a3656e6424a563697465739102a36f776ec3a870617373616765739102a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656c89a474657874b649742067726f777320696e207468652073686164652ea5737461727425a3656e643fa563697465739101a36f776ec3a870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656c89a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea5737461727441a3656e64cce5a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656c89a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cce7a3656e64cd018ba5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656c89a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cd018da3656e64cd0231a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca76561726c696572c0a87265766965776564c3a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'sources', '00000000000000000000000000000012.0.26388728296321007', 'msgpack', '\x9286a66e756d62657201a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e3808286a66e756d62657202a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652e');
INSERT INTO public.checkpoint_blobs VALUES ('job_2a69e56edb448dd3', '', 'review', '00000000000000000000000000000012.0.26388728296321007', 'msgpack', '\x88a8617070726f766564c2ab617070726f7665645f6279c0a866696e64696e677391ae497420697320746f6f206472792ea56e6f74657390a6636c61696d739587a474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172740aa3656e642e87a474657874b649742067726f777320696e207468652073686164652ea870617373616765739102a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172742fa3656e644987a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172744ba3656e64ccef87a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274ccf1a3656e64cd019587a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274cd0197a3656e64cd023ba97265766973696f6e7300a5776f72647373ab776f7264735f61736b656478');
INSERT INTO public.checkpoint_blobs VALUES ('job_24f2ac81b34499ee', '', 'plan', '00000000000000000000000000000004.0.8341283254830225', 'msgpack', '\x84a86c616e6775616765c0a76f75746c696e6590a77175657269657393ae4d61746368612c206661696c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a561736b656493ae4d61746368612c206661696c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67');
INSERT INTO public.checkpoint_blobs VALUES ('job_24f2ac81b34499ee', '', 'parts', '00000000000000000000000000000004.0.8341283254830225', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f66666572656490a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_24f2ac81b34499ee', '', 'to_write', '00000000000000000000000000000004.0.8341283254830225', 'msgpack', '\x9100');
INSERT INTO public.checkpoint_blobs VALUES ('job_6c8386f753e6ca9c', '', 'messages', '00000000000000000000000000000003.0.6918773934800285', 'msgpack', '\x91c7c20594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74b5486f77206973206d61746368612067726f756e643fb16164646974696f6e616c5f6b776172677380b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964d9276c635f37366633376363632d363164612d343434642d613239332d383932656331393165306138b36d6f64656c5f76616c69646174655f6a736f6e');
INSERT INTO public.checkpoint_blobs VALUES ('job_6c8386f753e6ca9c', '', 'messages', '00000000000000000000000000000004.0.20749613221259633', 'msgpack', '\x92c7c20594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74b5486f77206973206d61746368612067726f756e643fb16164646974696f6e616c5f6b776172677380b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964d9276c635f37366633376363632d363164612d343434642d613239332d383932656331393165306138b36d6f64656c5f76616c69646174655f6a736f6ec8015a0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74af4265747765656e2073746f6e65732eb16164646974696f6e616c5f6b776172677380b1726573706f6e73655f6d6574616461746182ad66696e6973685f726561736f6ea473746f70af75736167655f657374696d61746564c2a474797065a26169a46e616d65c0a26964d92e6c635f72756e2d2d30316132623166392d626136372d373636652d383134312d6563613535346234343963362d30aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d6574616461746184ac696e7075745f746f6b656e736bad6f75747075745f746f6b656e7302ac746f74616c5f746f6b656e736db3696e7075745f746f6b656e5f64657461696c7381aa63616368655f7265616400b36d6f64656c5f76616c69646174655f6a736f6e');
INSERT INTO public.checkpoint_blobs VALUES ('job_6c8386f753e6ca9c', '', 'steps', '00000000000000000000000000000005.0.3264858682024542', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_6c8386f753e6ca9c', '', 'sources', '00000000000000000000000000000005.0.3264858682024542', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_17ab5e8d8611a879', '', '__start__', '00000000000000000000000000000001.0.7127481797423285', 'msgpack', '\x8ea86c616e6775616765c0a5776f726473cd0320a861756469656e6365c0a4746f6e65c0a86b6579776f72647390ac696e737472756374696f6e73c0a473697465c0a863617465676f7279c0a47461677390a5746f706963b14d61746368612c2063616e63656c6c6564a76f75746c696e6590a7736f757263657390a4736c7567c0aa7075626c6973685f6174c0');
INSERT INTO public.checkpoint_blobs VALUES ('job_3e3ec4271d892d7f', '', '__start__', '00000000000000000000000000000001.0.3231243322270727', 'msgpack', '\x8ea86c616e6775616765c0a5776f726473cd0320a861756469656e6365c0a4746f6e65c0a86b6579776f72647390ac696e737472756374696f6e73c0a473697465c0a863617465676f7279c0a47461677390a5746f706963af4d61746368612c2072756e6e696e67a76f75746c696e6590a7736f757263657390a4736c7567c0aa7075626c6973685f6174c0');
INSERT INTO public.checkpoint_blobs VALUES ('job_3e3ec4271d892d7f', '', 'plan', '00000000000000000000000000000004.0.997685041617637', 'msgpack', '\x84a86c616e6775616765c0a76f75746c696e6590a77175657269657393af4d61746368612c2072756e6e696e67ac6d6174636861207368616465af6d6174636861206772696e64696e67a561736b656493af4d61746368612c2072756e6e696e67ac6d6174636861207368616465af6d6174636861206772696e64696e67');
INSERT INTO public.checkpoint_blobs VALUES ('job_3e3ec4271d892d7f', '', 'parts', '00000000000000000000000000000004.0.997685041617637', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f66666572656490a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_3e3ec4271d892d7f', '', 'to_write', '00000000000000000000000000000004.0.997685041617637', 'msgpack', '\x9100');
INSERT INTO public.checkpoint_blobs VALUES ('job_3e3ec4271d892d7f', '', 'parts', '00000000000000000000000000000006.0.9815220666041908', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f666665726564920102a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_3e3ec4271d892d7f', '', 'passages', '00000000000000000000000000000006.0.9815220666041908', 'msgpack', '\x9285a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652e85a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082');
INSERT INTO public.checkpoint_blobs VALUES ('job_3e3ec4271d892d7f', '', 'seen', '00000000000000000000000000000006.0.9815220666041908', 'msgpack', '\x92a83131643665383263a86632343733653737');
INSERT INTO public.checkpoint_blobs VALUES ('job_3e3ec4271d892d7f', '', 'notes', '00000000000000000000000000000006.0.9815220666041908', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_24f2ac81b34499ee', '', 'passages', '00000000000000000000000000000006.0.39098786245560235', 'msgpack', '\x9285a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652e85a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082');
INSERT INTO public.checkpoint_blobs VALUES ('job_24f2ac81b34499ee', '', 'seen', '00000000000000000000000000000006.0.39098786245560235', 'msgpack', '\x92a83131643665383263a86632343733653737');
INSERT INTO public.checkpoint_blobs VALUES ('job_24f2ac81b34499ee', '', 'notes', '00000000000000000000000000000006.0.39098786245560235', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_6c8386f753e6ca9c', '', '__start__', '00000000000000000000000000000001.0.22494806698438186', 'msgpack', '\x83a87175657374696f6eb5486f77206973206d61746368612067726f756e643fa6736b696c6c73c0ac636f6e766572736174696f6ea3746561');
INSERT INTO public.checkpoint_blobs VALUES ('job_17ab5e8d8611a879', '', 'plan', '00000000000000000000000000000004.0.19471232410512662', 'msgpack', '\x84a86c616e6775616765c0a76f75746c696e6590a77175657269657393b14d61746368612c2063616e63656c6c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a561736b656493b14d61746368612c2063616e63656c6c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67');
INSERT INTO public.checkpoint_blobs VALUES ('job_17ab5e8d8611a879', '', 'parts', '00000000000000000000000000000004.0.19471232410512662', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f66666572656490a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_17ab5e8d8611a879', '', 'to_write', '00000000000000000000000000000004.0.19471232410512662', 'msgpack', '\x9100');
INSERT INTO public.checkpoint_blobs VALUES ('job_17ab5e8d8611a879', '', 'parts', '00000000000000000000000000000006.0.6910733106857794', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f666665726564920102a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_17ab5e8d8611a879', '', 'passages', '00000000000000000000000000000006.0.6910733106857794', 'msgpack', '\x9285a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652e85a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082');
INSERT INTO public.checkpoint_blobs VALUES ('job_17ab5e8d8611a879', '', 'seen', '00000000000000000000000000000006.0.6910733106857794', 'msgpack', '\x92a83131643665383263a86632343733653737');
INSERT INTO public.checkpoint_blobs VALUES ('job_17ab5e8d8611a879', '', 'notes', '00000000000000000000000000000006.0.6910733106857794', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_17ab5e8d8611a879', '', 'parts', '00000000000000000000000000000008.0.52258718140335', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f666665726564920102a5647261667485a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b325d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6ea0a6636c61696d7390a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_17ab5e8d8611a879', '', 'to_write', '00000000000000000000000000000008.0.52258718140335', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_3e3ec4271d892d7f', '', 'parts', '00000000000000000000000000000008.0.7165777457334279', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a76f666665726564920102a5647261667485a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b325d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6ea0a6636c61696d7390a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_3e3ec4271d892d7f', '', 'to_write', '00000000000000000000000000000008.0.7165777457334279', 'msgpack', '\x90');

INSERT INTO public.checkpoint_migrations VALUES (0);
INSERT INTO public.checkpoint_migrations VALUES (1);
INSERT INTO public.checkpoint_migrations VALUES (2);
INSERT INTO public.checkpoint_migrations VALUES (3);
INSERT INTO public.checkpoint_migrations VALUES (4);
INSERT INTO public.checkpoint_migrations VALUES (5);
INSERT INTO public.checkpoint_migrations VALUES (6);
INSERT INTO public.checkpoint_migrations VALUES (7);
INSERT INTO public.checkpoint_migrations VALUES (8);
INSERT INTO public.checkpoint_migrations VALUES (9);

INSERT INTO public.checkpoint_writes VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-df51-6f2e-800b-60d52c15932d', '9dbcab72-1fd7-7d4b-12ea-aeb3d73e8d44', -3, '__interrupt__', 'msgpack', '\x91c808430293af6c616e6767726170682e7479706573a9496e7465727275707483a576616c756582ad636f70796465736b2e686f6c64a6726576696577a6726573756c7485a57469746c65a64d6174636861a86c616e6775616765c0a86d61726b646f776eda02d623204d61746368610a0a4d61746368612069732067726f756e64206265747765656e2073746f6e6573205b315d2e2049742067726f777320696e20746865207368616465205b325d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a2323205265666572656e6365730a0a5b315d204d617463686120286d61746368612e6d64290a0a3e204d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e380820a0a5b325d204d617463686120286d61746368612e6d64290a0a3e204d61746368612067726f777320696e207468652073686164652e0aa7736f75726365739286a66e756d62657201a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e3808286a66e756d62657202a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea672657669657788a8617070726f766564c2ab617070726f7665645f6279c0a866696e64696e677391ae497420697320746f6f206472792ea56e6f74657390a6636c61696d739587a474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172740aa3656e642e87a474657874b649742067726f777320696e207468652073686164652ea870617373616765739102a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172742fa3656e644987a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172744ba3656e64ccef87a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274ccf1a3656e64cd019587a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274cd0197a3656e64cd023ba97265766973696f6e7300a5776f72647373ab776f7264735f61736b656478a26964d9203633333433663961373861616330643533653634643635363638353830653936af726573706f6e73655f736368656d61c0', '~__pregel_pull, approval');
INSERT INTO public.checkpoint_writes VALUES ('job_24f2ac81b34499ee', '', '1f2011a3-e157-646e-8005-70f4c78a45aa', '82a18e81-873b-9504-e151-d82f5da3187a', -1, '__error__', 'msgpack', '\xd9564a6f624661696c75726528224d6f64656c202764656661756c74272028746573742d6d6f64656c206174203132372e302e302e313a33333637332920616e737765726564203430303a204e6f7420746f6461792e2229', '~__pregel_pull, writer');

INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-d452-6cd4-bfff-1557ba78231e', NULL, NULL, '{"v": 4, "id": "1f2011a3-d452-6cd4-bfff-1557ba78231e", "ts": "2026-12-26T10:51:01.062760+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_6bdcb36c65f17966", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-d454-6899-8000-bb08458ddcd2', '1f2011a3-d452-6cd4-bfff-1557ba78231e', NULL, '{"v": 4, "id": "1f2011a3-d454-6899-8000-bb08458ddcd2", "ts": "2026-12-26T10:51:01.063474+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}}, "channel_values": {"topic": "Matcha, done", "branch:to:supervisor": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.6075038268636384", "__start__": "00000000000000000000000000000002.0.6075038268636384", "branch:to:supervisor": "00000000000000000000000000000002.0.6075038268636384"}, "updated_channels": ["branch:to:supervisor", "topic"]}', '{"step": 0, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-d487-6aca-8001-19dee8d70678', '1f2011a3-d454-6899-8000-bb08458ddcd2', NULL, '{"v": 4, "id": "1f2011a3-d487-6aca-8001-19dee8d70678", "ts": "2026-12-26T10:51:01.084410+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.6075038268636384"}}, "channel_values": {"topic": "Matcha, done", "branch:to:planner": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.6075038268636384", "__start__": "00000000000000000000000000000002.0.6075038268636384", "branch:to:planner": "00000000000000000000000000000003.0.7547284455105105", "branch:to:supervisor": "00000000000000000000000000000003.0.7547284455105105"}, "updated_channels": ["branch:to:planner"]}', '{"step": 1, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-d863-6932-8002-0bb7817c85e3', '1f2011a3-d487-6aca-8001-19dee8d70678', NULL, '{"v": 4, "id": "1f2011a3-d863-6932-8002-0bb7817c85e3", "ts": "2026-12-26T10:51:01.489037+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.7547284455105105"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.6075038268636384"}}, "channel_values": {"topic": "Matcha, done", "searches": 1, "revisions": 0, "to_search": true, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8202274371755994", "parts": "00000000000000000000000000000004.0.8202274371755994", "topic": "00000000000000000000000000000002.0.6075038268636384", "searches": "00000000000000000000000000000004.0.8202274371755994", "to_write": "00000000000000000000000000000004.0.8202274371755994", "__start__": "00000000000000000000000000000002.0.6075038268636384", "revisions": "00000000000000000000000000000004.0.8202274371755994", "to_search": "00000000000000000000000000000004.0.8202274371755994", "branch:to:planner": "00000000000000000000000000000004.0.8202274371755994", "branch:to:supervisor": "00000000000000000000000000000004.0.8202274371755994"}, "updated_channels": ["branch:to:supervisor", "parts", "plan", "revisions", "searches", "to_search", "to_write"]}', '{"step": 2, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-d880-6dc9-8003-5a18b5f7e42d', '1f2011a3-d863-6932-8002-0bb7817c85e3', NULL, '{"v": 4, "id": "1f2011a3-d880-6dc9-8003-5a18b5f7e42d", "ts": "2026-12-26T10:51:01.501053+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.7547284455105105"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.8202274371755994"}}, "channel_values": {"topic": "Matcha, done", "searches": 1, "revisions": 0, "to_search": true, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8202274371755994", "parts": "00000000000000000000000000000004.0.8202274371755994", "topic": "00000000000000000000000000000002.0.6075038268636384", "searches": "00000000000000000000000000000004.0.8202274371755994", "to_write": "00000000000000000000000000000004.0.8202274371755994", "__start__": "00000000000000000000000000000002.0.6075038268636384", "revisions": "00000000000000000000000000000004.0.8202274371755994", "to_search": "00000000000000000000000000000004.0.8202274371755994", "branch:to:planner": "00000000000000000000000000000004.0.8202274371755994", "branch:to:researcher": "00000000000000000000000000000005.0.9123850771224268", "branch:to:supervisor": "00000000000000000000000000000005.0.9123850771224268"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 3, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-d959-6673-8004-e9dcd8738121', '1f2011a3-d880-6dc9-8003-5a18b5f7e42d', NULL, '{"v": 4, "id": "1f2011a3-d959-6673-8004-e9dcd8738121", "ts": "2026-12-26T10:51:01.589743+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.7547284455105105"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9123850771224268"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.8202274371755994"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8202274371755994", "seen": "00000000000000000000000000000006.0.5237440807542069", "notes": "00000000000000000000000000000006.0.5237440807542069", "parts": "00000000000000000000000000000006.0.5237440807542069", "topic": "00000000000000000000000000000002.0.6075038268636384", "barren": "00000000000000000000000000000006.0.5237440807542069", "passages": "00000000000000000000000000000006.0.5237440807542069", "searches": "00000000000000000000000000000004.0.8202274371755994", "to_write": "00000000000000000000000000000004.0.8202274371755994", "__start__": "00000000000000000000000000000002.0.6075038268636384", "revisions": "00000000000000000000000000000004.0.8202274371755994", "to_search": "00000000000000000000000000000006.0.5237440807542069", "branch:to:planner": "00000000000000000000000000000004.0.8202274371755994", "branch:to:researcher": "00000000000000000000000000000006.0.5237440807542069", "branch:to:supervisor": "00000000000000000000000000000006.0.5237440807542069"}, "updated_channels": ["barren", "branch:to:supervisor", "notes", "parts", "passages", "seen", "to_search"]}', '{"step": 4, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-d979-6bab-8005-859a7f3457bc', '1f2011a3-d959-6673-8004-e9dcd8738121', NULL, '{"v": 4, "id": "1f2011a3-d979-6bab-8005-859a7f3457bc", "ts": "2026-12-26T10:51:01.602976+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.7547284455105105"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9123850771224268"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.5237440807542069"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:writer": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8202274371755994", "seen": "00000000000000000000000000000006.0.5237440807542069", "notes": "00000000000000000000000000000006.0.5237440807542069", "parts": "00000000000000000000000000000006.0.5237440807542069", "topic": "00000000000000000000000000000002.0.6075038268636384", "barren": "00000000000000000000000000000006.0.5237440807542069", "passages": "00000000000000000000000000000006.0.5237440807542069", "searches": "00000000000000000000000000000004.0.8202274371755994", "to_write": "00000000000000000000000000000004.0.8202274371755994", "__start__": "00000000000000000000000000000002.0.6075038268636384", "revisions": "00000000000000000000000000000004.0.8202274371755994", "to_search": "00000000000000000000000000000006.0.5237440807542069", "branch:to:writer": "00000000000000000000000000000007.0.2056812296240097", "branch:to:planner": "00000000000000000000000000000004.0.8202274371755994", "branch:to:researcher": "00000000000000000000000000000006.0.5237440807542069", "branch:to:supervisor": "00000000000000000000000000000007.0.2056812296240097"}, "updated_channels": ["branch:to:writer"]}', '{"step": 5, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-da36-637c-8006-25d9cefc15d4', '1f2011a3-d979-6bab-8005-859a7f3457bc', NULL, '{"v": 4, "id": "1f2011a3-da36-637c-8006-25d9cefc15d4", "ts": "2026-12-26T10:51:01.680191+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.2056812296240097"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7547284455105105"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9123850771224268"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.5237440807542069"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8202274371755994", "seen": "00000000000000000000000000000006.0.5237440807542069", "notes": "00000000000000000000000000000006.0.5237440807542069", "parts": "00000000000000000000000000000008.0.8177106053509674", "topic": "00000000000000000000000000000002.0.6075038268636384", "barren": "00000000000000000000000000000006.0.5237440807542069", "passages": "00000000000000000000000000000006.0.5237440807542069", "searches": "00000000000000000000000000000004.0.8202274371755994", "to_write": "00000000000000000000000000000008.0.8177106053509674", "__start__": "00000000000000000000000000000002.0.6075038268636384", "revisions": "00000000000000000000000000000004.0.8202274371755994", "to_search": "00000000000000000000000000000006.0.5237440807542069", "branch:to:writer": "00000000000000000000000000000008.0.8177106053509674", "branch:to:planner": "00000000000000000000000000000004.0.8202274371755994", "branch:to:researcher": "00000000000000000000000000000006.0.5237440807542069", "branch:to:supervisor": "00000000000000000000000000000008.0.8177106053509674"}, "updated_channels": ["branch:to:supervisor", "parts", "to_write"]}', '{"step": 6, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-db76-6b0a-8009-e07b80f51ba2', '1f2011a3-db55-6aac-8008-3581d55a8977', NULL, '{"v": 4, "id": "1f2011a3-db76-6b0a-8009-e07b80f51ba2", "ts": "2026-12-26T10:51:01.811454+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.2056812296240097"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7547284455105105"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000009.0.1706595456413592"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9123850771224268"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.9641711775364867"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:editor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8202274371755994", "seen": "00000000000000000000000000000006.0.5237440807542069", "notes": "00000000000000000000000000000006.0.5237440807542069", "parts": "00000000000000000000000000000010.0.9641711775364867", "topic": "00000000000000000000000000000002.0.6075038268636384", "barren": "00000000000000000000000000000006.0.5237440807542069", "passages": "00000000000000000000000000000006.0.5237440807542069", "searches": "00000000000000000000000000000004.0.8202274371755994", "to_write": "00000000000000000000000000000008.0.8177106053509674", "__start__": "00000000000000000000000000000002.0.6075038268636384", "revisions": "00000000000000000000000000000004.0.8202274371755994", "to_search": "00000000000000000000000000000006.0.5237440807542069", "branch:to:editor": "00000000000000000000000000000011.0.38346001237532623", "branch:to:writer": "00000000000000000000000000000008.0.8177106053509674", "branch:to:planner": "00000000000000000000000000000004.0.8202274371755994", "branch:to:reviewer": "00000000000000000000000000000010.0.9641711775364867", "branch:to:researcher": "00000000000000000000000000000006.0.5237440807542069", "branch:to:supervisor": "00000000000000000000000000000011.0.38346001237532623"}, "updated_channels": ["branch:to:editor"]}', '{"step": 9, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-dbb2-6195-800b-f7b46d47a4ee', '1f2011a3-db95-68f9-800a-5b024273b361', NULL, '{"v": 4, "id": "1f2011a3-dbb2-6195-800b-f7b46d47a4ee", "ts": "2026-12-26T10:51:01.835790+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000011.0.38346001237532623"}, "writer": {"branch:to:writer": "00000000000000000000000000000007.0.2056812296240097"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7547284455105105"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000009.0.1706595456413592"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9123850771224268"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000012.0.262505966704181"}}, "channel_values": {"title": "Matcha", "topic": "Matcha, done", "barren": false, "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [2].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha (matcha.md)\n\n> Matcha is ground between stones. 抹茶用石磨研磨。\n\n[2] Matcha (matcha.md)\n\n> Matcha grows in the shade.\n", "searches": 1, "assembled": true, "revisions": 0, "seo_stage": "propose", "to_search": false}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8202274371755994", "seen": "00000000000000000000000000000006.0.5237440807542069", "notes": "00000000000000000000000000000006.0.5237440807542069", "parts": "00000000000000000000000000000010.0.9641711775364867", "title": "00000000000000000000000000000012.0.262505966704181", "topic": "00000000000000000000000000000002.0.6075038268636384", "barren": "00000000000000000000000000000006.0.5237440807542069", "review": "00000000000000000000000000000012.0.262505966704181", "sources": "00000000000000000000000000000012.0.262505966704181", "language": "00000000000000000000000000000012.0.262505966704181", "markdown": "00000000000000000000000000000012.0.262505966704181", "passages": "00000000000000000000000000000006.0.5237440807542069", "searches": "00000000000000000000000000000004.0.8202274371755994", "to_write": "00000000000000000000000000000008.0.8177106053509674", "__start__": "00000000000000000000000000000002.0.6075038268636384", "assembled": "00000000000000000000000000000012.0.262505966704181", "revisions": "00000000000000000000000000000004.0.8202274371755994", "seo_stage": "00000000000000000000000000000012.0.262505966704181", "to_search": "00000000000000000000000000000006.0.5237440807542069", "branch:to:editor": "00000000000000000000000000000012.0.262505966704181", "branch:to:writer": "00000000000000000000000000000008.0.8177106053509674", "branch:to:planner": "00000000000000000000000000000004.0.8202274371755994", "branch:to:reviewer": "00000000000000000000000000000010.0.9641711775364867", "branch:to:researcher": "00000000000000000000000000000006.0.5237440807542069", "branch:to:supervisor": "00000000000000000000000000000013.0.135308888334716"}, "updated_channels": []}', '{"step": 11, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-dd37-6926-8001-550a01aaa484', '1f2011a3-dd19-60a8-8000-6c536615c89f', NULL, '{"v": 4, "id": "1f2011a3-dd37-6926-8001-550a01aaa484", "ts": "2026-12-26T10:51:01.995315+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.3253241072647296"}}, "channel_values": {"topic": "Matcha, held", "branch:to:planner": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.3253241072647296", "__start__": "00000000000000000000000000000002.0.3253241072647296", "branch:to:planner": "00000000000000000000000000000003.0.7403631667780926", "branch:to:supervisor": "00000000000000000000000000000003.0.7403631667780926"}, "updated_channels": ["branch:to:planner"]}', '{"step": 1, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-dd96-6545-8003-55ef4e297c25', '1f2011a3-dd73-6ab7-8002-d5cbd62b03ad', NULL, '{"v": 4, "id": "1f2011a3-dd96-6545-8003-55ef4e297c25", "ts": "2026-12-26T10:51:02.034119+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.7403631667780926"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.4013515869877009"}}, "channel_values": {"topic": "Matcha, held", "searches": 1, "revisions": 0, "to_search": true, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.4013515869877009", "parts": "00000000000000000000000000000004.0.4013515869877009", "topic": "00000000000000000000000000000002.0.3253241072647296", "searches": "00000000000000000000000000000004.0.4013515869877009", "to_write": "00000000000000000000000000000004.0.4013515869877009", "__start__": "00000000000000000000000000000002.0.3253241072647296", "revisions": "00000000000000000000000000000004.0.4013515869877009", "to_search": "00000000000000000000000000000004.0.4013515869877009", "branch:to:planner": "00000000000000000000000000000004.0.4013515869877009", "branch:to:researcher": "00000000000000000000000000000005.0.8278848945653048", "branch:to:supervisor": "00000000000000000000000000000005.0.8278848945653048"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 3, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-ddfa-6446-8004-5fb7b12ca725', '1f2011a3-dd96-6545-8003-55ef4e297c25', NULL, '{"v": 4, "id": "1f2011a3-ddfa-6446-8004-5fb7b12ca725", "ts": "2026-12-26T10:51:02.075065+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.7403631667780926"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.8278848945653048"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.4013515869877009"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.4013515869877009", "seen": "00000000000000000000000000000006.0.12014406757262952", "notes": "00000000000000000000000000000006.0.12014406757262952", "parts": "00000000000000000000000000000006.0.12014406757262952", "topic": "00000000000000000000000000000002.0.3253241072647296", "barren": "00000000000000000000000000000006.0.12014406757262952", "passages": "00000000000000000000000000000006.0.12014406757262952", "searches": "00000000000000000000000000000004.0.4013515869877009", "to_write": "00000000000000000000000000000004.0.4013515869877009", "__start__": "00000000000000000000000000000002.0.3253241072647296", "revisions": "00000000000000000000000000000004.0.4013515869877009", "to_search": "00000000000000000000000000000006.0.12014406757262952", "branch:to:planner": "00000000000000000000000000000004.0.4013515869877009", "branch:to:researcher": "00000000000000000000000000000006.0.12014406757262952", "branch:to:supervisor": "00000000000000000000000000000006.0.12014406757262952"}, "updated_channels": ["barren", "branch:to:supervisor", "notes", "parts", "passages", "seen", "to_search"]}', '{"step": 4, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-da60-606c-8007-c7b1ae841bc9', '1f2011a3-da36-637c-8006-25d9cefc15d4', NULL, '{"v": 4, "id": "1f2011a3-da60-606c-8007-c7b1ae841bc9", "ts": "2026-12-26T10:51:01.697306+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.2056812296240097"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7547284455105105"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9123850771224268"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.8177106053509674"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:reviewer": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8202274371755994", "seen": "00000000000000000000000000000006.0.5237440807542069", "notes": "00000000000000000000000000000006.0.5237440807542069", "parts": "00000000000000000000000000000008.0.8177106053509674", "topic": "00000000000000000000000000000002.0.6075038268636384", "barren": "00000000000000000000000000000006.0.5237440807542069", "passages": "00000000000000000000000000000006.0.5237440807542069", "searches": "00000000000000000000000000000004.0.8202274371755994", "to_write": "00000000000000000000000000000008.0.8177106053509674", "__start__": "00000000000000000000000000000002.0.6075038268636384", "revisions": "00000000000000000000000000000004.0.8202274371755994", "to_search": "00000000000000000000000000000006.0.5237440807542069", "branch:to:writer": "00000000000000000000000000000008.0.8177106053509674", "branch:to:planner": "00000000000000000000000000000004.0.8202274371755994", "branch:to:reviewer": "00000000000000000000000000000009.0.1706595456413592", "branch:to:researcher": "00000000000000000000000000000006.0.5237440807542069", "branch:to:supervisor": "00000000000000000000000000000009.0.1706595456413592"}, "updated_channels": ["branch:to:reviewer"]}', '{"step": 7, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-db55-6aac-8008-3581d55a8977', '1f2011a3-da60-606c-8007-c7b1ae841bc9', NULL, '{"v": 4, "id": "1f2011a3-db55-6aac-8008-3581d55a8977", "ts": "2026-12-26T10:51:01.797930+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.2056812296240097"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7547284455105105"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000009.0.1706595456413592"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9123850771224268"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.8177106053509674"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8202274371755994", "seen": "00000000000000000000000000000006.0.5237440807542069", "notes": "00000000000000000000000000000006.0.5237440807542069", "parts": "00000000000000000000000000000010.0.9641711775364867", "topic": "00000000000000000000000000000002.0.6075038268636384", "barren": "00000000000000000000000000000006.0.5237440807542069", "passages": "00000000000000000000000000000006.0.5237440807542069", "searches": "00000000000000000000000000000004.0.8202274371755994", "to_write": "00000000000000000000000000000008.0.8177106053509674", "__start__": "00000000000000000000000000000002.0.6075038268636384", "revisions": "00000000000000000000000000000004.0.8202274371755994", "to_search": "00000000000000000000000000000006.0.5237440807542069", "branch:to:writer": "00000000000000000000000000000008.0.8177106053509674", "branch:to:planner": "00000000000000000000000000000004.0.8202274371755994", "branch:to:reviewer": "00000000000000000000000000000010.0.9641711775364867", "branch:to:researcher": "00000000000000000000000000000006.0.5237440807542069", "branch:to:supervisor": "00000000000000000000000000000010.0.9641711775364867"}, "updated_channels": ["branch:to:supervisor", "parts"]}', '{"step": 8, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6bdcb36c65f17966', '', '1f2011a3-db95-68f9-800a-5b024273b361', '1f2011a3-db76-6b0a-8009-e07b80f51ba2', NULL, '{"v": 4, "id": "1f2011a3-db95-68f9-800a-5b024273b361", "ts": "2026-12-26T10:51:01.824099+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000011.0.38346001237532623"}, "writer": {"branch:to:writer": "00000000000000000000000000000007.0.2056812296240097"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7547284455105105"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000009.0.1706595456413592"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.27365803646710374"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9123850771224268"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.9641711775364867"}}, "channel_values": {"title": "Matcha", "topic": "Matcha, done", "barren": false, "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [2].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha (matcha.md)\n\n> Matcha is ground between stones. 抹茶用石磨研磨。\n\n[2] Matcha (matcha.md)\n\n> Matcha grows in the shade.\n", "searches": 1, "assembled": true, "revisions": 0, "seo_stage": "propose", "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8202274371755994", "seen": "00000000000000000000000000000006.0.5237440807542069", "notes": "00000000000000000000000000000006.0.5237440807542069", "parts": "00000000000000000000000000000010.0.9641711775364867", "title": "00000000000000000000000000000012.0.262505966704181", "topic": "00000000000000000000000000000002.0.6075038268636384", "barren": "00000000000000000000000000000006.0.5237440807542069", "review": "00000000000000000000000000000012.0.262505966704181", "sources": "00000000000000000000000000000012.0.262505966704181", "language": "00000000000000000000000000000012.0.262505966704181", "markdown": "00000000000000000000000000000012.0.262505966704181", "passages": "00000000000000000000000000000006.0.5237440807542069", "searches": "00000000000000000000000000000004.0.8202274371755994", "to_write": "00000000000000000000000000000008.0.8177106053509674", "__start__": "00000000000000000000000000000002.0.6075038268636384", "assembled": "00000000000000000000000000000012.0.262505966704181", "revisions": "00000000000000000000000000000004.0.8202274371755994", "seo_stage": "00000000000000000000000000000012.0.262505966704181", "to_search": "00000000000000000000000000000006.0.5237440807542069", "branch:to:editor": "00000000000000000000000000000012.0.262505966704181", "branch:to:writer": "00000000000000000000000000000008.0.8177106053509674", "branch:to:planner": "00000000000000000000000000000004.0.8202274371755994", "branch:to:reviewer": "00000000000000000000000000000010.0.9641711775364867", "branch:to:researcher": "00000000000000000000000000000006.0.5237440807542069", "branch:to:supervisor": "00000000000000000000000000000012.0.262505966704181"}, "updated_channels": ["assembled", "branch:to:supervisor", "language", "markdown", "review", "seo_stage", "sources", "title"]}', '{"step": 10, "job_id": "job_6bdcb36c65f17966", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-dd18-6162-bfff-80bbdce75398', NULL, NULL, '{"v": 4, "id": "1f2011a3-dd18-6162-bfff-80bbdce75398", "ts": "2026-12-26T10:51:01.982437+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_2a69e56edb448dd3", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-dd19-60a8-8000-6c536615c89f', '1f2011a3-dd18-6162-bfff-80bbdce75398', NULL, '{"v": 4, "id": "1f2011a3-dd19-60a8-8000-6c536615c89f", "ts": "2026-12-26T10:51:01.982829+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}}, "channel_values": {"topic": "Matcha, held", "branch:to:supervisor": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.3253241072647296", "__start__": "00000000000000000000000000000002.0.3253241072647296", "branch:to:supervisor": "00000000000000000000000000000002.0.3253241072647296"}, "updated_channels": ["branch:to:supervisor", "topic"]}', '{"step": 0, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-dd73-6ab7-8002-d5cbd62b03ad', '1f2011a3-dd37-6926-8001-550a01aaa484', NULL, '{"v": 4, "id": "1f2011a3-dd73-6ab7-8002-d5cbd62b03ad", "ts": "2026-12-26T10:51:02.019933+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.7403631667780926"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.3253241072647296"}}, "channel_values": {"topic": "Matcha, held", "searches": 1, "revisions": 0, "to_search": true, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.4013515869877009", "parts": "00000000000000000000000000000004.0.4013515869877009", "topic": "00000000000000000000000000000002.0.3253241072647296", "searches": "00000000000000000000000000000004.0.4013515869877009", "to_write": "00000000000000000000000000000004.0.4013515869877009", "__start__": "00000000000000000000000000000002.0.3253241072647296", "revisions": "00000000000000000000000000000004.0.4013515869877009", "to_search": "00000000000000000000000000000004.0.4013515869877009", "branch:to:planner": "00000000000000000000000000000004.0.4013515869877009", "branch:to:supervisor": "00000000000000000000000000000004.0.4013515869877009"}, "updated_channels": ["branch:to:supervisor", "parts", "plan", "revisions", "searches", "to_search", "to_write"]}', '{"step": 2, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-de0e-63da-8005-ff97af1893c5', '1f2011a3-ddfa-6446-8004-5fb7b12ca725', NULL, '{"v": 4, "id": "1f2011a3-de0e-63da-8005-ff97af1893c5", "ts": "2026-12-26T10:51:02.083250+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.7403631667780926"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.8278848945653048"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.12014406757262952"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:writer": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.4013515869877009", "seen": "00000000000000000000000000000006.0.12014406757262952", "notes": "00000000000000000000000000000006.0.12014406757262952", "parts": "00000000000000000000000000000006.0.12014406757262952", "topic": "00000000000000000000000000000002.0.3253241072647296", "barren": "00000000000000000000000000000006.0.12014406757262952", "passages": "00000000000000000000000000000006.0.12014406757262952", "searches": "00000000000000000000000000000004.0.4013515869877009", "to_write": "00000000000000000000000000000004.0.4013515869877009", "__start__": "00000000000000000000000000000002.0.3253241072647296", "revisions": "00000000000000000000000000000004.0.4013515869877009", "to_search": "00000000000000000000000000000006.0.12014406757262952", "branch:to:writer": "00000000000000000000000000000007.0.1466737698204763", "branch:to:planner": "00000000000000000000000000000004.0.4013515869877009", "branch:to:researcher": "00000000000000000000000000000006.0.12014406757262952", "branch:to:supervisor": "00000000000000000000000000000007.0.1466737698204763"}, "updated_channels": ["branch:to:writer"]}', '{"step": 5, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-de86-60df-8006-20a7910cee5f', '1f2011a3-de0e-63da-8005-ff97af1893c5', NULL, '{"v": 4, "id": "1f2011a3-de86-60df-8006-20a7910cee5f", "ts": "2026-12-26T10:51:02.132322+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.1466737698204763"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7403631667780926"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.8278848945653048"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.12014406757262952"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.4013515869877009", "seen": "00000000000000000000000000000006.0.12014406757262952", "notes": "00000000000000000000000000000006.0.12014406757262952", "parts": "00000000000000000000000000000008.0.24979686357023978", "topic": "00000000000000000000000000000002.0.3253241072647296", "barren": "00000000000000000000000000000006.0.12014406757262952", "passages": "00000000000000000000000000000006.0.12014406757262952", "searches": "00000000000000000000000000000004.0.4013515869877009", "to_write": "00000000000000000000000000000008.0.24979686357023978", "__start__": "00000000000000000000000000000002.0.3253241072647296", "revisions": "00000000000000000000000000000004.0.4013515869877009", "to_search": "00000000000000000000000000000006.0.12014406757262952", "branch:to:writer": "00000000000000000000000000000008.0.24979686357023978", "branch:to:planner": "00000000000000000000000000000004.0.4013515869877009", "branch:to:researcher": "00000000000000000000000000000006.0.12014406757262952", "branch:to:supervisor": "00000000000000000000000000000008.0.24979686357023978"}, "updated_channels": ["branch:to:supervisor", "parts", "to_write"]}', '{"step": 6, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-df18-6ffb-8008-79e29bee6400', '1f2011a3-de91-6a1a-8007-11a04f547f39', NULL, '{"v": 4, "id": "1f2011a3-df18-6ffb-8008-79e29bee6400", "ts": "2026-12-26T10:51:02.192514+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.1466737698204763"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7403631667780926"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000009.0.08463461383900195"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.8278848945653048"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.24979686357023978"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.4013515869877009", "seen": "00000000000000000000000000000006.0.12014406757262952", "notes": "00000000000000000000000000000006.0.12014406757262952", "parts": "00000000000000000000000000000010.0.6307965969780288", "topic": "00000000000000000000000000000002.0.3253241072647296", "barren": "00000000000000000000000000000006.0.12014406757262952", "passages": "00000000000000000000000000000006.0.12014406757262952", "searches": "00000000000000000000000000000004.0.4013515869877009", "to_write": "00000000000000000000000000000008.0.24979686357023978", "__start__": "00000000000000000000000000000002.0.3253241072647296", "revisions": "00000000000000000000000000000004.0.4013515869877009", "to_search": "00000000000000000000000000000006.0.12014406757262952", "branch:to:writer": "00000000000000000000000000000008.0.24979686357023978", "branch:to:planner": "00000000000000000000000000000004.0.4013515869877009", "branch:to:reviewer": "00000000000000000000000000000010.0.6307965969780288", "branch:to:researcher": "00000000000000000000000000000006.0.12014406757262952", "branch:to:supervisor": "00000000000000000000000000000010.0.6307965969780288"}, "updated_channels": ["branch:to:supervisor", "parts"]}', '{"step": 8, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-df51-6f2e-800b-60d52c15932d', '1f2011a3-df3c-6a41-800a-e219880e5107', NULL, '{"v": 4, "id": "1f2011a3-df51-6f2e-800b-60d52c15932d", "ts": "2026-12-26T10:51:02.215837+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000011.0.018848029383487286"}, "writer": {"branch:to:writer": "00000000000000000000000000000007.0.1466737698204763"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7403631667780926"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000009.0.08463461383900195"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.8278848945653048"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000012.0.26388728296321007"}}, "channel_values": {"title": "Matcha", "topic": "Matcha, held", "barren": false, "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [2].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha (matcha.md)\n\n> Matcha is ground between stones. 抹茶用石磨研磨。\n\n[2] Matcha (matcha.md)\n\n> Matcha grows in the shade.\n", "searches": 1, "assembled": true, "revisions": 0, "seo_stage": "propose", "to_search": false, "branch:to:approval": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.4013515869877009", "seen": "00000000000000000000000000000006.0.12014406757262952", "notes": "00000000000000000000000000000006.0.12014406757262952", "parts": "00000000000000000000000000000010.0.6307965969780288", "title": "00000000000000000000000000000012.0.26388728296321007", "topic": "00000000000000000000000000000002.0.3253241072647296", "barren": "00000000000000000000000000000006.0.12014406757262952", "review": "00000000000000000000000000000012.0.26388728296321007", "sources": "00000000000000000000000000000012.0.26388728296321007", "language": "00000000000000000000000000000012.0.26388728296321007", "markdown": "00000000000000000000000000000012.0.26388728296321007", "passages": "00000000000000000000000000000006.0.12014406757262952", "searches": "00000000000000000000000000000004.0.4013515869877009", "to_write": "00000000000000000000000000000008.0.24979686357023978", "__start__": "00000000000000000000000000000002.0.3253241072647296", "assembled": "00000000000000000000000000000012.0.26388728296321007", "revisions": "00000000000000000000000000000004.0.4013515869877009", "seo_stage": "00000000000000000000000000000012.0.26388728296321007", "to_search": "00000000000000000000000000000006.0.12014406757262952", "branch:to:editor": "00000000000000000000000000000012.0.26388728296321007", "branch:to:writer": "00000000000000000000000000000008.0.24979686357023978", "branch:to:planner": "00000000000000000000000000000004.0.4013515869877009", "branch:to:approval": "00000000000000000000000000000013.0.17894526845341074", "branch:to:reviewer": "00000000000000000000000000000010.0.6307965969780288", "branch:to:researcher": "00000000000000000000000000000006.0.12014406757262952", "branch:to:supervisor": "00000000000000000000000000000013.0.17894526845341074"}, "updated_channels": ["branch:to:approval"]}', '{"step": 11, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_24f2ac81b34499ee', '', '1f2011a3-e0fa-6816-8003-f89d9a406bec', '1f2011a3-e0d6-6601-8002-5eb751c4cb43', NULL, '{"v": 4, "id": "1f2011a3-e0fa-6816-8003-f89d9a406bec", "ts": "2026-12-26T10:51:02.389730+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.3413907067759073"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.28359517061260076"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.8341283254830225"}}, "channel_values": {"topic": "Matcha, failed", "searches": 1, "revisions": 0, "to_search": true, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8341283254830225", "parts": "00000000000000000000000000000004.0.8341283254830225", "topic": "00000000000000000000000000000002.0.4597430784947393", "searches": "00000000000000000000000000000004.0.8341283254830225", "to_write": "00000000000000000000000000000004.0.8341283254830225", "__start__": "00000000000000000000000000000002.0.4597430784947393", "revisions": "00000000000000000000000000000004.0.8341283254830225", "to_search": "00000000000000000000000000000004.0.8341283254830225", "branch:to:planner": "00000000000000000000000000000004.0.8341283254830225", "branch:to:researcher": "00000000000000000000000000000005.0.2985983767669175", "branch:to:supervisor": "00000000000000000000000000000005.0.2985983767669175"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 3, "job_id": "job_24f2ac81b34499ee", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_24f2ac81b34499ee', '', '1f2011a3-e157-646e-8005-70f4c78a45aa', '1f2011a3-e145-6acb-8004-cf8bdf4232a0', NULL, '{"v": 4, "id": "1f2011a3-e157-646e-8005-70f4c78a45aa", "ts": "2026-12-26T10:51:02.427734+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.3413907067759073"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.28359517061260076"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.2985983767669175"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.39098786245560235"}}, "channel_values": {"topic": "Matcha, failed", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:writer": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8341283254830225", "seen": "00000000000000000000000000000006.0.39098786245560235", "notes": "00000000000000000000000000000006.0.39098786245560235", "parts": "00000000000000000000000000000006.0.39098786245560235", "topic": "00000000000000000000000000000002.0.4597430784947393", "barren": "00000000000000000000000000000006.0.39098786245560235", "passages": "00000000000000000000000000000006.0.39098786245560235", "searches": "00000000000000000000000000000004.0.8341283254830225", "to_write": "00000000000000000000000000000004.0.8341283254830225", "__start__": "00000000000000000000000000000002.0.4597430784947393", "revisions": "00000000000000000000000000000004.0.8341283254830225", "to_search": "00000000000000000000000000000006.0.39098786245560235", "branch:to:writer": "00000000000000000000000000000007.0.27120603767560914", "branch:to:planner": "00000000000000000000000000000004.0.8341283254830225", "branch:to:researcher": "00000000000000000000000000000006.0.39098786245560235", "branch:to:supervisor": "00000000000000000000000000000007.0.27120603767560914"}, "updated_channels": ["branch:to:writer"]}', '{"step": 5, "job_id": "job_24f2ac81b34499ee", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6c8386f753e6ca9c', '', '1f2011a3-e766-6fd6-8001-44a91fce212e', '1f2011a3-e74f-6363-8000-5c8704066def', NULL, '{"v": 4, "id": "1f2011a3-e766-6fd6-8001-44a91fce212e", "ts": "2026-12-26T10:51:03.063320+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.22494806698438186"}, "ask.before_agent": {"branch:to:ask.before_agent": "00000000000000000000000000000002.0.07845557816849469"}}, "channel_values": {"branch:to:model": null}, "channel_versions": {"messages": "00000000000000000000000000000003.0.6918773934800285", "__start__": "00000000000000000000000000000002.0.07845557816849469", "branch:to:model": "00000000000000000000000000000003.0.6918773934800285", "branch:to:ask.before_agent": "00000000000000000000000000000003.0.6918773934800285"}, "updated_channels": ["branch:to:model", "messages"]}', '{"step": 1, "job_id": "job_6c8386f753e6ca9c", "source": "loop", "parents": {}, "ls_integration": "langchain_create_agent"}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-de91-6a1a-8007-11a04f547f39', '1f2011a3-de86-60df-8006-20a7910cee5f', NULL, '{"v": 4, "id": "1f2011a3-de91-6a1a-8007-11a04f547f39", "ts": "2026-12-26T10:51:02.137066+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.1466737698204763"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7403631667780926"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.8278848945653048"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.24979686357023978"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:reviewer": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.4013515869877009", "seen": "00000000000000000000000000000006.0.12014406757262952", "notes": "00000000000000000000000000000006.0.12014406757262952", "parts": "00000000000000000000000000000008.0.24979686357023978", "topic": "00000000000000000000000000000002.0.3253241072647296", "barren": "00000000000000000000000000000006.0.12014406757262952", "passages": "00000000000000000000000000000006.0.12014406757262952", "searches": "00000000000000000000000000000004.0.4013515869877009", "to_write": "00000000000000000000000000000008.0.24979686357023978", "__start__": "00000000000000000000000000000002.0.3253241072647296", "revisions": "00000000000000000000000000000004.0.4013515869877009", "to_search": "00000000000000000000000000000006.0.12014406757262952", "branch:to:writer": "00000000000000000000000000000008.0.24979686357023978", "branch:to:planner": "00000000000000000000000000000004.0.4013515869877009", "branch:to:reviewer": "00000000000000000000000000000009.0.08463461383900195", "branch:to:researcher": "00000000000000000000000000000006.0.12014406757262952", "branch:to:supervisor": "00000000000000000000000000000009.0.08463461383900195"}, "updated_channels": ["branch:to:reviewer"]}', '{"step": 7, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-df2d-6afc-8009-a231b9a1713e', '1f2011a3-df18-6ffb-8008-79e29bee6400', NULL, '{"v": 4, "id": "1f2011a3-df2d-6afc-8009-a231b9a1713e", "ts": "2026-12-26T10:51:02.200989+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.1466737698204763"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7403631667780926"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000009.0.08463461383900195"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.8278848945653048"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.6307965969780288"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:editor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.4013515869877009", "seen": "00000000000000000000000000000006.0.12014406757262952", "notes": "00000000000000000000000000000006.0.12014406757262952", "parts": "00000000000000000000000000000010.0.6307965969780288", "topic": "00000000000000000000000000000002.0.3253241072647296", "barren": "00000000000000000000000000000006.0.12014406757262952", "passages": "00000000000000000000000000000006.0.12014406757262952", "searches": "00000000000000000000000000000004.0.4013515869877009", "to_write": "00000000000000000000000000000008.0.24979686357023978", "__start__": "00000000000000000000000000000002.0.3253241072647296", "revisions": "00000000000000000000000000000004.0.4013515869877009", "to_search": "00000000000000000000000000000006.0.12014406757262952", "branch:to:editor": "00000000000000000000000000000011.0.018848029383487286", "branch:to:writer": "00000000000000000000000000000008.0.24979686357023978", "branch:to:planner": "00000000000000000000000000000004.0.4013515869877009", "branch:to:reviewer": "00000000000000000000000000000010.0.6307965969780288", "branch:to:researcher": "00000000000000000000000000000006.0.12014406757262952", "branch:to:supervisor": "00000000000000000000000000000011.0.018848029383487286"}, "updated_channels": ["branch:to:editor"]}', '{"step": 9, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_2a69e56edb448dd3', '', '1f2011a3-df3c-6a41-800a-e219880e5107', '1f2011a3-df2d-6afc-8009-a231b9a1713e', NULL, '{"v": 4, "id": "1f2011a3-df3c-6a41-800a-e219880e5107", "ts": "2026-12-26T10:51:02.207108+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000011.0.018848029383487286"}, "writer": {"branch:to:writer": "00000000000000000000000000000007.0.1466737698204763"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.7403631667780926"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000009.0.08463461383900195"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.02822732472934708"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.8278848945653048"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.6307965969780288"}}, "channel_values": {"title": "Matcha", "topic": "Matcha, held", "barren": false, "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [2].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha (matcha.md)\n\n> Matcha is ground between stones. 抹茶用石磨研磨。\n\n[2] Matcha (matcha.md)\n\n> Matcha grows in the shade.\n", "searches": 1, "assembled": true, "revisions": 0, "seo_stage": "propose", "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.4013515869877009", "seen": "00000000000000000000000000000006.0.12014406757262952", "notes": "00000000000000000000000000000006.0.12014406757262952", "parts": "00000000000000000000000000000010.0.6307965969780288", "title": "00000000000000000000000000000012.0.26388728296321007", "topic": "00000000000000000000000000000002.0.3253241072647296", "barren": "00000000000000000000000000000006.0.12014406757262952", "review": "00000000000000000000000000000012.0.26388728296321007", "sources": "00000000000000000000000000000012.0.26388728296321007", "language": "00000000000000000000000000000012.0.26388728296321007", "markdown": "00000000000000000000000000000012.0.26388728296321007", "passages": "00000000000000000000000000000006.0.12014406757262952", "searches": "00000000000000000000000000000004.0.4013515869877009", "to_write": "00000000000000000000000000000008.0.24979686357023978", "__start__": "00000000000000000000000000000002.0.3253241072647296", "assembled": "00000000000000000000000000000012.0.26388728296321007", "revisions": "00000000000000000000000000000004.0.4013515869877009", "seo_stage": "00000000000000000000000000000012.0.26388728296321007", "to_search": "00000000000000000000000000000006.0.12014406757262952", "branch:to:editor": "00000000000000000000000000000012.0.26388728296321007", "branch:to:writer": "00000000000000000000000000000008.0.24979686357023978", "branch:to:planner": "00000000000000000000000000000004.0.4013515869877009", "branch:to:reviewer": "00000000000000000000000000000010.0.6307965969780288", "branch:to:researcher": "00000000000000000000000000000006.0.12014406757262952", "branch:to:supervisor": "00000000000000000000000000000012.0.26388728296321007"}, "updated_channels": ["assembled", "branch:to:supervisor", "language", "markdown", "review", "seo_stage", "sources", "title"]}', '{"step": 10, "job_id": "job_2a69e56edb448dd3", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_24f2ac81b34499ee', '', '1f2011a3-e039-6139-bfff-4b4da9344fd9', NULL, NULL, '{"v": 4, "id": "1f2011a3-e039-6139-bfff-4b4da9344fd9", "ts": "2026-12-26T10:51:02.310522+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.28359517061260076"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_24f2ac81b34499ee", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_24f2ac81b34499ee', '', '1f2011a3-e03a-6595-8000-08f8576faf6f', '1f2011a3-e039-6139-bfff-4b4da9344fd9', NULL, '{"v": 4, "id": "1f2011a3-e03a-6595-8000-08f8576faf6f", "ts": "2026-12-26T10:51:02.311042+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.28359517061260076"}}, "channel_values": {"topic": "Matcha, failed", "branch:to:supervisor": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.4597430784947393", "__start__": "00000000000000000000000000000002.0.4597430784947393", "branch:to:supervisor": "00000000000000000000000000000002.0.4597430784947393"}, "updated_channels": ["branch:to:supervisor", "topic"]}', '{"step": 0, "job_id": "job_24f2ac81b34499ee", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_24f2ac81b34499ee', '', '1f2011a3-e05d-60f8-8001-064ff843b0c8', '1f2011a3-e03a-6595-8000-08f8576faf6f', NULL, '{"v": 4, "id": "1f2011a3-e05d-60f8-8001-064ff843b0c8", "ts": "2026-12-26T10:51:02.325250+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.28359517061260076"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.4597430784947393"}}, "channel_values": {"topic": "Matcha, failed", "branch:to:planner": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.4597430784947393", "__start__": "00000000000000000000000000000002.0.4597430784947393", "branch:to:planner": "00000000000000000000000000000003.0.3413907067759073", "branch:to:supervisor": "00000000000000000000000000000003.0.3413907067759073"}, "updated_channels": ["branch:to:planner"]}', '{"step": 1, "job_id": "job_24f2ac81b34499ee", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_24f2ac81b34499ee', '', '1f2011a3-e0d6-6601-8002-5eb751c4cb43', '1f2011a3-e05d-60f8-8001-064ff843b0c8', NULL, '{"v": 4, "id": "1f2011a3-e0d6-6601-8002-5eb751c4cb43", "ts": "2026-12-26T10:51:02.374937+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.3413907067759073"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.28359517061260076"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.4597430784947393"}}, "channel_values": {"topic": "Matcha, failed", "searches": 1, "revisions": 0, "to_search": true, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8341283254830225", "parts": "00000000000000000000000000000004.0.8341283254830225", "topic": "00000000000000000000000000000002.0.4597430784947393", "searches": "00000000000000000000000000000004.0.8341283254830225", "to_write": "00000000000000000000000000000004.0.8341283254830225", "__start__": "00000000000000000000000000000002.0.4597430784947393", "revisions": "00000000000000000000000000000004.0.8341283254830225", "to_search": "00000000000000000000000000000004.0.8341283254830225", "branch:to:planner": "00000000000000000000000000000004.0.8341283254830225", "branch:to:supervisor": "00000000000000000000000000000004.0.8341283254830225"}, "updated_channels": ["branch:to:supervisor", "parts", "plan", "revisions", "searches", "to_search", "to_write"]}', '{"step": 2, "job_id": "job_24f2ac81b34499ee", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_24f2ac81b34499ee', '', '1f2011a3-e145-6acb-8004-cf8bdf4232a0', '1f2011a3-e0fa-6816-8003-f89d9a406bec', NULL, '{"v": 4, "id": "1f2011a3-e145-6acb-8004-cf8bdf4232a0", "ts": "2026-12-26T10:51:02.420526+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.3413907067759073"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.28359517061260076"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.2985983767669175"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.8341283254830225"}}, "channel_values": {"topic": "Matcha, failed", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.8341283254830225", "seen": "00000000000000000000000000000006.0.39098786245560235", "notes": "00000000000000000000000000000006.0.39098786245560235", "parts": "00000000000000000000000000000006.0.39098786245560235", "topic": "00000000000000000000000000000002.0.4597430784947393", "barren": "00000000000000000000000000000006.0.39098786245560235", "passages": "00000000000000000000000000000006.0.39098786245560235", "searches": "00000000000000000000000000000004.0.8341283254830225", "to_write": "00000000000000000000000000000004.0.8341283254830225", "__start__": "00000000000000000000000000000002.0.4597430784947393", "revisions": "00000000000000000000000000000004.0.8341283254830225", "to_search": "00000000000000000000000000000006.0.39098786245560235", "branch:to:planner": "00000000000000000000000000000004.0.8341283254830225", "branch:to:researcher": "00000000000000000000000000000006.0.39098786245560235", "branch:to:supervisor": "00000000000000000000000000000006.0.39098786245560235"}, "updated_channels": ["barren", "branch:to:supervisor", "notes", "parts", "passages", "seen", "to_search"]}', '{"step": 4, "job_id": "job_24f2ac81b34499ee", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6c8386f753e6ca9c', '', '1f2011a3-e74e-6031-bfff-26568887b266', NULL, NULL, '{"v": 4, "id": "1f2011a3-e74e-6031-bfff-26568887b266", "ts": "2026-12-26T10:51:03.053102+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.22494806698438186"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_6c8386f753e6ca9c", "source": "input", "parents": {}, "ls_integration": "langchain_create_agent"}');
INSERT INTO public.checkpoints VALUES ('job_6c8386f753e6ca9c', '', '1f2011a3-e74f-6363-8000-5c8704066def', '1f2011a3-e74e-6031-bfff-26568887b266', NULL, '{"v": 4, "id": "1f2011a3-e74f-6363-8000-5c8704066def", "ts": "2026-12-26T10:51:03.053594+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.22494806698438186"}}, "channel_values": {"branch:to:ask.before_agent": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.07845557816849469", "branch:to:ask.before_agent": "00000000000000000000000000000002.0.07845557816849469"}, "updated_channels": ["branch:to:ask.before_agent"]}', '{"step": 0, "job_id": "job_6c8386f753e6ca9c", "source": "loop", "parents": {}, "ls_integration": "langchain_create_agent"}');
INSERT INTO public.checkpoints VALUES ('job_17ab5e8d8611a879', '', '1f2011a3-e93c-65a7-8001-95df6a2c5ba4', '1f2011a3-e92a-616c-8000-5c0d95dfcbab', NULL, '{"v": 4, "id": "1f2011a3-e93c-65a7-8001-95df6a2c5ba4", "ts": "2026-12-26T10:51:03.255561+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7127481797423285"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.5636419497463974"}}, "channel_values": {"topic": "Matcha, cancelled", "branch:to:planner": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.5636419497463974", "__start__": "00000000000000000000000000000002.0.5636419497463974", "branch:to:planner": "00000000000000000000000000000003.0.3062451322049735", "branch:to:supervisor": "00000000000000000000000000000003.0.3062451322049735"}, "updated_channels": ["branch:to:planner"]}', '{"step": 1, "job_id": "job_17ab5e8d8611a879", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_17ab5e8d8611a879', '', '1f2011a3-e988-6677-8002-e7c260a55843', '1f2011a3-e93c-65a7-8001-95df6a2c5ba4', NULL, '{"v": 4, "id": "1f2011a3-e988-6677-8002-e7c260a55843", "ts": "2026-12-26T10:51:03.286715+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.3062451322049735"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7127481797423285"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.5636419497463974"}}, "channel_values": {"topic": "Matcha, cancelled", "searches": 1, "revisions": 0, "to_search": true, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.19471232410512662", "parts": "00000000000000000000000000000004.0.19471232410512662", "topic": "00000000000000000000000000000002.0.5636419497463974", "searches": "00000000000000000000000000000004.0.19471232410512662", "to_write": "00000000000000000000000000000004.0.19471232410512662", "__start__": "00000000000000000000000000000002.0.5636419497463974", "revisions": "00000000000000000000000000000004.0.19471232410512662", "to_search": "00000000000000000000000000000004.0.19471232410512662", "branch:to:planner": "00000000000000000000000000000004.0.19471232410512662", "branch:to:supervisor": "00000000000000000000000000000004.0.19471232410512662"}, "updated_channels": ["branch:to:supervisor", "parts", "plan", "revisions", "searches", "to_search", "to_write"]}', '{"step": 2, "job_id": "job_17ab5e8d8611a879", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_17ab5e8d8611a879', '', '1f2011a3-e9bd-6ab6-8004-66492142c828', '1f2011a3-e997-6759-8003-220bd806c2d4', NULL, '{"v": 4, "id": "1f2011a3-e9bd-6ab6-8004-66492142c828", "ts": "2026-12-26T10:51:03.308541+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.3062451322049735"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7127481797423285"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.6651593920336342"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.19471232410512662"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.19471232410512662", "seen": "00000000000000000000000000000006.0.6910733106857794", "notes": "00000000000000000000000000000006.0.6910733106857794", "parts": "00000000000000000000000000000006.0.6910733106857794", "topic": "00000000000000000000000000000002.0.5636419497463974", "barren": "00000000000000000000000000000006.0.6910733106857794", "passages": "00000000000000000000000000000006.0.6910733106857794", "searches": "00000000000000000000000000000004.0.19471232410512662", "to_write": "00000000000000000000000000000004.0.19471232410512662", "__start__": "00000000000000000000000000000002.0.5636419497463974", "revisions": "00000000000000000000000000000004.0.19471232410512662", "to_search": "00000000000000000000000000000006.0.6910733106857794", "branch:to:planner": "00000000000000000000000000000004.0.19471232410512662", "branch:to:researcher": "00000000000000000000000000000006.0.6910733106857794", "branch:to:supervisor": "00000000000000000000000000000006.0.6910733106857794"}, "updated_channels": ["barren", "branch:to:supervisor", "notes", "parts", "passages", "seen", "to_search"]}', '{"step": 4, "job_id": "job_17ab5e8d8611a879", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_17ab5e8d8611a879', '', '1f2011a3-ea50-68f1-8006-03b23a873598', '1f2011a3-e9f6-6c86-8005-ddbea025b560', NULL, '{"v": 4, "id": "1f2011a3-ea50-68f1-8006-03b23a873598", "ts": "2026-12-26T10:51:03.368699+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.5174874203200424"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.3062451322049735"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7127481797423285"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.6651593920336342"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.6910733106857794"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.19471232410512662", "seen": "00000000000000000000000000000006.0.6910733106857794", "notes": "00000000000000000000000000000006.0.6910733106857794", "parts": "00000000000000000000000000000008.0.52258718140335", "topic": "00000000000000000000000000000002.0.5636419497463974", "barren": "00000000000000000000000000000006.0.6910733106857794", "passages": "00000000000000000000000000000006.0.6910733106857794", "searches": "00000000000000000000000000000004.0.19471232410512662", "to_write": "00000000000000000000000000000008.0.52258718140335", "__start__": "00000000000000000000000000000002.0.5636419497463974", "revisions": "00000000000000000000000000000004.0.19471232410512662", "to_search": "00000000000000000000000000000006.0.6910733106857794", "branch:to:writer": "00000000000000000000000000000008.0.52258718140335", "branch:to:planner": "00000000000000000000000000000004.0.19471232410512662", "branch:to:researcher": "00000000000000000000000000000006.0.6910733106857794", "branch:to:supervisor": "00000000000000000000000000000008.0.52258718140335"}, "updated_channels": ["branch:to:supervisor", "parts", "to_write"]}', '{"step": 6, "job_id": "job_17ab5e8d8611a879", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6c8386f753e6ca9c', '', '1f2011a3-e879-60a0-8002-e76890855ea8', '1f2011a3-e766-6fd6-8001-44a91fce212e', NULL, '{"v": 4, "id": "1f2011a3-e879-60a0-8002-e76890855ea8", "ts": "2026-12-26T10:51:03.175573+00:00", "versions_seen": {"model": {"branch:to:model": "00000000000000000000000000000003.0.6918773934800285"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.22494806698438186"}, "ask.before_agent": {"branch:to:ask.before_agent": "00000000000000000000000000000002.0.07845557816849469"}}, "channel_values": {"branch:to:ask.after_agent": null}, "channel_versions": {"messages": "00000000000000000000000000000004.0.20749613221259633", "__start__": "00000000000000000000000000000002.0.07845557816849469", "branch:to:model": "00000000000000000000000000000004.0.20749613221259633", "branch:to:ask.after_agent": "00000000000000000000000000000004.0.20749613221259633", "branch:to:ask.before_agent": "00000000000000000000000000000003.0.6918773934800285"}, "updated_channels": ["branch:to:ask.after_agent", "messages"]}', '{"step": 2, "job_id": "job_6c8386f753e6ca9c", "source": "loop", "parents": {}, "ls_integration": "langchain_create_agent"}');
INSERT INTO public.checkpoints VALUES ('job_17ab5e8d8611a879', '', '1f2011a3-e997-6759-8003-220bd806c2d4', '1f2011a3-e988-6677-8002-e7c260a55843', NULL, '{"v": 4, "id": "1f2011a3-e997-6759-8003-220bd806c2d4", "ts": "2026-12-26T10:51:03.292880+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.3062451322049735"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7127481797423285"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.19471232410512662"}}, "channel_values": {"topic": "Matcha, cancelled", "searches": 1, "revisions": 0, "to_search": true, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.19471232410512662", "parts": "00000000000000000000000000000004.0.19471232410512662", "topic": "00000000000000000000000000000002.0.5636419497463974", "searches": "00000000000000000000000000000004.0.19471232410512662", "to_write": "00000000000000000000000000000004.0.19471232410512662", "__start__": "00000000000000000000000000000002.0.5636419497463974", "revisions": "00000000000000000000000000000004.0.19471232410512662", "to_search": "00000000000000000000000000000004.0.19471232410512662", "branch:to:planner": "00000000000000000000000000000004.0.19471232410512662", "branch:to:researcher": "00000000000000000000000000000005.0.6651593920336342", "branch:to:supervisor": "00000000000000000000000000000005.0.6651593920336342"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 3, "job_id": "job_17ab5e8d8611a879", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_17ab5e8d8611a879', '', '1f2011a3-e9f6-6c86-8005-ddbea025b560', '1f2011a3-e9bd-6ab6-8004-66492142c828', NULL, '{"v": 4, "id": "1f2011a3-e9f6-6c86-8005-ddbea025b560", "ts": "2026-12-26T10:51:03.331927+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.3062451322049735"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7127481797423285"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.6651593920336342"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.6910733106857794"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:writer": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.19471232410512662", "seen": "00000000000000000000000000000006.0.6910733106857794", "notes": "00000000000000000000000000000006.0.6910733106857794", "parts": "00000000000000000000000000000006.0.6910733106857794", "topic": "00000000000000000000000000000002.0.5636419497463974", "barren": "00000000000000000000000000000006.0.6910733106857794", "passages": "00000000000000000000000000000006.0.6910733106857794", "searches": "00000000000000000000000000000004.0.19471232410512662", "to_write": "00000000000000000000000000000004.0.19471232410512662", "__start__": "00000000000000000000000000000002.0.5636419497463974", "revisions": "00000000000000000000000000000004.0.19471232410512662", "to_search": "00000000000000000000000000000006.0.6910733106857794", "branch:to:writer": "00000000000000000000000000000007.0.5174874203200424", "branch:to:planner": "00000000000000000000000000000004.0.19471232410512662", "branch:to:researcher": "00000000000000000000000000000006.0.6910733106857794", "branch:to:supervisor": "00000000000000000000000000000007.0.5174874203200424"}, "updated_channels": ["branch:to:writer"]}', '{"step": 5, "job_id": "job_17ab5e8d8611a879", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_17ab5e8d8611a879', '', '1f2011a3-ea74-6b81-8007-aaca3307d9bc', '1f2011a3-ea50-68f1-8006-03b23a873598', NULL, '{"v": 4, "id": "1f2011a3-ea74-6b81-8007-aaca3307d9bc", "ts": "2026-12-26T10:51:03.383514+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.5174874203200424"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.3062451322049735"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7127481797423285"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.6651593920336342"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.52258718140335"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:reviewer": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.19471232410512662", "seen": "00000000000000000000000000000006.0.6910733106857794", "notes": "00000000000000000000000000000006.0.6910733106857794", "parts": "00000000000000000000000000000008.0.52258718140335", "topic": "00000000000000000000000000000002.0.5636419497463974", "barren": "00000000000000000000000000000006.0.6910733106857794", "passages": "00000000000000000000000000000006.0.6910733106857794", "searches": "00000000000000000000000000000004.0.19471232410512662", "to_write": "00000000000000000000000000000008.0.52258718140335", "__start__": "00000000000000000000000000000002.0.5636419497463974", "revisions": "00000000000000000000000000000004.0.19471232410512662", "to_search": "00000000000000000000000000000006.0.6910733106857794", "branch:to:writer": "00000000000000000000000000000008.0.52258718140335", "branch:to:planner": "00000000000000000000000000000004.0.19471232410512662", "branch:to:reviewer": "00000000000000000000000000000009.0.548683148139404", "branch:to:researcher": "00000000000000000000000000000006.0.6910733106857794", "branch:to:supervisor": "00000000000000000000000000000009.0.548683148139404"}, "updated_channels": ["branch:to:reviewer"]}', '{"step": 7, "job_id": "job_17ab5e8d8611a879", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_3e3ec4271d892d7f', '', '1f2011a3-eb17-6c3d-bfff-a01c6ffc2c06', NULL, NULL, '{"v": 4, "id": "1f2011a3-eb17-6c3d-bfff-a01c6ffc2c06", "ts": "2026-12-26T10:51:03.450312+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.3231243322270727"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_3e3ec4271d892d7f", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_3e3ec4271d892d7f', '', '1f2011a3-eb18-6af0-8000-3548b1943082', '1f2011a3-eb17-6c3d-bfff-a01c6ffc2c06', NULL, '{"v": 4, "id": "1f2011a3-eb18-6af0-8000-3548b1943082", "ts": "2026-12-26T10:51:03.450689+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3231243322270727"}}, "channel_values": {"topic": "Matcha, running", "branch:to:supervisor": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.07635780776768697", "__start__": "00000000000000000000000000000002.0.07635780776768697", "branch:to:supervisor": "00000000000000000000000000000002.0.07635780776768697"}, "updated_channels": ["branch:to:supervisor", "topic"]}', '{"step": 0, "job_id": "job_3e3ec4271d892d7f", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_6c8386f753e6ca9c', '', '1f2011a3-e897-62c0-8003-e8a2d0c7dbb1', '1f2011a3-e879-60a0-8002-e76890855ea8', NULL, '{"v": 4, "id": "1f2011a3-e897-62c0-8003-e8a2d0c7dbb1", "ts": "2026-12-26T10:51:03.187904+00:00", "versions_seen": {"model": {"branch:to:model": "00000000000000000000000000000003.0.6918773934800285"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.22494806698438186"}, "ask.after_agent": {"branch:to:ask.after_agent": "00000000000000000000000000000004.0.20749613221259633"}, "ask.before_agent": {"branch:to:ask.before_agent": "00000000000000000000000000000002.0.07845557816849469"}}, "channel_values": {"answer": "Between stones."}, "channel_versions": {"steps": "00000000000000000000000000000005.0.3264858682024542", "answer": "00000000000000000000000000000005.0.3264858682024542", "sources": "00000000000000000000000000000005.0.3264858682024542", "messages": "00000000000000000000000000000004.0.20749613221259633", "__start__": "00000000000000000000000000000002.0.07845557816849469", "branch:to:model": "00000000000000000000000000000004.0.20749613221259633", "branch:to:ask.after_agent": "00000000000000000000000000000005.0.3264858682024542", "branch:to:ask.before_agent": "00000000000000000000000000000003.0.6918773934800285"}, "updated_channels": ["answer", "sources", "steps"]}', '{"step": 3, "job_id": "job_6c8386f753e6ca9c", "source": "loop", "parents": {}, "ls_integration": "langchain_create_agent"}');
INSERT INTO public.checkpoints VALUES ('job_17ab5e8d8611a879', '', '1f2011a3-e929-627b-bfff-785f3bf4690a', NULL, NULL, '{"v": 4, "id": "1f2011a3-e929-627b-bfff-785f3bf4690a", "ts": "2026-12-26T10:51:03.247721+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.7127481797423285"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_17ab5e8d8611a879", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_17ab5e8d8611a879', '', '1f2011a3-e92a-616c-8000-5c0d95dfcbab', '1f2011a3-e929-627b-bfff-785f3bf4690a', NULL, '{"v": 4, "id": "1f2011a3-e92a-616c-8000-5c0d95dfcbab", "ts": "2026-12-26T10:51:03.248103+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7127481797423285"}}, "channel_values": {"topic": "Matcha, cancelled", "branch:to:supervisor": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.5636419497463974", "__start__": "00000000000000000000000000000002.0.5636419497463974", "branch:to:supervisor": "00000000000000000000000000000002.0.5636419497463974"}, "updated_channels": ["branch:to:supervisor", "topic"]}', '{"step": 0, "job_id": "job_17ab5e8d8611a879", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_3e3ec4271d892d7f', '', '1f2011a3-eb2c-6598-8001-9d92e07130e1', '1f2011a3-eb18-6af0-8000-3548b1943082', NULL, '{"v": 4, "id": "1f2011a3-eb2c-6598-8001-9d92e07130e1", "ts": "2026-12-26T10:51:03.458734+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3231243322270727"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.07635780776768697"}}, "channel_values": {"topic": "Matcha, running", "branch:to:planner": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.07635780776768697", "__start__": "00000000000000000000000000000002.0.07635780776768697", "branch:to:planner": "00000000000000000000000000000003.0.5227174464266279", "branch:to:supervisor": "00000000000000000000000000000003.0.5227174464266279"}, "updated_channels": ["branch:to:planner"]}', '{"step": 1, "job_id": "job_3e3ec4271d892d7f", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_3e3ec4271d892d7f', '', '1f2011a3-eb6d-67a9-8002-473ed7361bcd', '1f2011a3-eb2c-6598-8001-9d92e07130e1', NULL, '{"v": 4, "id": "1f2011a3-eb6d-67a9-8002-473ed7361bcd", "ts": "2026-12-26T10:51:03.485410+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.5227174464266279"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3231243322270727"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.07635780776768697"}}, "channel_values": {"topic": "Matcha, running", "searches": 1, "revisions": 0, "to_search": true, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.997685041617637", "parts": "00000000000000000000000000000004.0.997685041617637", "topic": "00000000000000000000000000000002.0.07635780776768697", "searches": "00000000000000000000000000000004.0.997685041617637", "to_write": "00000000000000000000000000000004.0.997685041617637", "__start__": "00000000000000000000000000000002.0.07635780776768697", "revisions": "00000000000000000000000000000004.0.997685041617637", "to_search": "00000000000000000000000000000004.0.997685041617637", "branch:to:planner": "00000000000000000000000000000004.0.997685041617637", "branch:to:supervisor": "00000000000000000000000000000004.0.997685041617637"}, "updated_channels": ["branch:to:supervisor", "parts", "plan", "revisions", "searches", "to_search", "to_write"]}', '{"step": 2, "job_id": "job_3e3ec4271d892d7f", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_3e3ec4271d892d7f', '', '1f2011a3-ebed-67ac-8004-e11e19ea8544', '1f2011a3-ebb4-6c1d-8003-bde5fb95d354', NULL, '{"v": 4, "id": "1f2011a3-ebed-67ac-8004-e11e19ea8544", "ts": "2026-12-26T10:51:03.537822+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.5227174464266279"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3231243322270727"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.32593171114677466"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.997685041617637"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.997685041617637", "seen": "00000000000000000000000000000006.0.9815220666041908", "notes": "00000000000000000000000000000006.0.9815220666041908", "parts": "00000000000000000000000000000006.0.9815220666041908", "topic": "00000000000000000000000000000002.0.07635780776768697", "barren": "00000000000000000000000000000006.0.9815220666041908", "passages": "00000000000000000000000000000006.0.9815220666041908", "searches": "00000000000000000000000000000004.0.997685041617637", "to_write": "00000000000000000000000000000004.0.997685041617637", "__start__": "00000000000000000000000000000002.0.07635780776768697", "revisions": "00000000000000000000000000000004.0.997685041617637", "to_search": "00000000000000000000000000000006.0.9815220666041908", "branch:to:planner": "00000000000000000000000000000004.0.997685041617637", "branch:to:researcher": "00000000000000000000000000000006.0.9815220666041908", "branch:to:supervisor": "00000000000000000000000000000006.0.9815220666041908"}, "updated_channels": ["barren", "branch:to:supervisor", "notes", "parts", "passages", "seen", "to_search"]}', '{"step": 4, "job_id": "job_3e3ec4271d892d7f", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_3e3ec4271d892d7f', '', '1f2011a3-ec69-6131-8006-e1c44ea4ac2e', '1f2011a3-ec17-6a8d-8005-498c05cbf677', NULL, '{"v": 4, "id": "1f2011a3-ec69-6131-8006-e1c44ea4ac2e", "ts": "2026-12-26T10:51:03.588461+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.8566877020504772"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.5227174464266279"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3231243322270727"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.32593171114677466"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.9815220666041908"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.997685041617637", "seen": "00000000000000000000000000000006.0.9815220666041908", "notes": "00000000000000000000000000000006.0.9815220666041908", "parts": "00000000000000000000000000000008.0.7165777457334279", "topic": "00000000000000000000000000000002.0.07635780776768697", "barren": "00000000000000000000000000000006.0.9815220666041908", "passages": "00000000000000000000000000000006.0.9815220666041908", "searches": "00000000000000000000000000000004.0.997685041617637", "to_write": "00000000000000000000000000000008.0.7165777457334279", "__start__": "00000000000000000000000000000002.0.07635780776768697", "revisions": "00000000000000000000000000000004.0.997685041617637", "to_search": "00000000000000000000000000000006.0.9815220666041908", "branch:to:writer": "00000000000000000000000000000008.0.7165777457334279", "branch:to:planner": "00000000000000000000000000000004.0.997685041617637", "branch:to:researcher": "00000000000000000000000000000006.0.9815220666041908", "branch:to:supervisor": "00000000000000000000000000000008.0.7165777457334279"}, "updated_channels": ["branch:to:supervisor", "parts", "to_write"]}', '{"step": 6, "job_id": "job_3e3ec4271d892d7f", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_3e3ec4271d892d7f', '', '1f2011a3-ebb4-6c1d-8003-bde5fb95d354', '1f2011a3-eb6d-67a9-8002-473ed7361bcd', NULL, '{"v": 4, "id": "1f2011a3-ebb4-6c1d-8003-bde5fb95d354", "ts": "2026-12-26T10:51:03.514588+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.5227174464266279"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3231243322270727"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.997685041617637"}}, "channel_values": {"topic": "Matcha, running", "searches": 1, "revisions": 0, "to_search": true, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.997685041617637", "parts": "00000000000000000000000000000004.0.997685041617637", "topic": "00000000000000000000000000000002.0.07635780776768697", "searches": "00000000000000000000000000000004.0.997685041617637", "to_write": "00000000000000000000000000000004.0.997685041617637", "__start__": "00000000000000000000000000000002.0.07635780776768697", "revisions": "00000000000000000000000000000004.0.997685041617637", "to_search": "00000000000000000000000000000004.0.997685041617637", "branch:to:planner": "00000000000000000000000000000004.0.997685041617637", "branch:to:researcher": "00000000000000000000000000000005.0.32593171114677466", "branch:to:supervisor": "00000000000000000000000000000005.0.32593171114677466"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 3, "job_id": "job_3e3ec4271d892d7f", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_3e3ec4271d892d7f', '', '1f2011a3-ec17-6a8d-8005-498c05cbf677', '1f2011a3-ebed-67ac-8004-e11e19ea8544', NULL, '{"v": 4, "id": "1f2011a3-ec17-6a8d-8005-498c05cbf677", "ts": "2026-12-26T10:51:03.555109+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000003.0.5227174464266279"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3231243322270727"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.32593171114677466"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.9815220666041908"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:writer": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.997685041617637", "seen": "00000000000000000000000000000006.0.9815220666041908", "notes": "00000000000000000000000000000006.0.9815220666041908", "parts": "00000000000000000000000000000006.0.9815220666041908", "topic": "00000000000000000000000000000002.0.07635780776768697", "barren": "00000000000000000000000000000006.0.9815220666041908", "passages": "00000000000000000000000000000006.0.9815220666041908", "searches": "00000000000000000000000000000004.0.997685041617637", "to_write": "00000000000000000000000000000004.0.997685041617637", "__start__": "00000000000000000000000000000002.0.07635780776768697", "revisions": "00000000000000000000000000000004.0.997685041617637", "to_search": "00000000000000000000000000000006.0.9815220666041908", "branch:to:writer": "00000000000000000000000000000007.0.8566877020504772", "branch:to:planner": "00000000000000000000000000000004.0.997685041617637", "branch:to:researcher": "00000000000000000000000000000006.0.9815220666041908", "branch:to:supervisor": "00000000000000000000000000000007.0.8566877020504772"}, "updated_channels": ["branch:to:writer"]}', '{"step": 5, "job_id": "job_3e3ec4271d892d7f", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_3e3ec4271d892d7f', '', '1f2011a3-ec7b-6166-8007-77cfe6307ea5', '1f2011a3-ec69-6131-8006-e1c44ea4ac2e', NULL, '{"v": 4, "id": "1f2011a3-ec7b-6166-8007-77cfe6307ea5", "ts": "2026-12-26T10:51:03.595840+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000007.0.8566877020504772"}, "planner": {"branch:to:planner": "00000000000000000000000000000003.0.5227174464266279"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3231243322270727"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.32593171114677466"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.7165777457334279"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "searches": 1, "revisions": 0, "to_search": false, "branch:to:reviewer": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.997685041617637", "seen": "00000000000000000000000000000006.0.9815220666041908", "notes": "00000000000000000000000000000006.0.9815220666041908", "parts": "00000000000000000000000000000008.0.7165777457334279", "topic": "00000000000000000000000000000002.0.07635780776768697", "barren": "00000000000000000000000000000006.0.9815220666041908", "passages": "00000000000000000000000000000006.0.9815220666041908", "searches": "00000000000000000000000000000004.0.997685041617637", "to_write": "00000000000000000000000000000008.0.7165777457334279", "__start__": "00000000000000000000000000000002.0.07635780776768697", "revisions": "00000000000000000000000000000004.0.997685041617637", "to_search": "00000000000000000000000000000006.0.9815220666041908", "branch:to:writer": "00000000000000000000000000000008.0.7165777457334279", "branch:to:planner": "00000000000000000000000000000004.0.997685041617637", "branch:to:reviewer": "00000000000000000000000000000009.0.5618922325263317", "branch:to:researcher": "00000000000000000000000000000006.0.9815220666041908", "branch:to:supervisor": "00000000000000000000000000000009.0.5618922325263317"}, "updated_channels": ["branch:to:reviewer"]}', '{"step": 7, "job_id": "job_3e3ec4271d892d7f", "source": "loop", "parents": {}}');

INSERT INTO public.collections OVERRIDING SYSTEM VALUE VALUES (1, 'default', 2, 27);

INSERT INTO public.copydesk_migrations VALUES ('0001_ledger', false);
INSERT INTO public.copydesk_migrations VALUES ('0002_library', false);
INSERT INTO public.copydesk_migrations VALUES ('0003_spending', false);
INSERT INTO public.copydesk_migrations VALUES ('0004_web_cache', false);
INSERT INTO public.copydesk_migrations VALUES ('0005_resubmits', false);
INSERT INTO public.copydesk_migrations VALUES ('0006_api', false);
INSERT INTO public.copydesk_migrations VALUES ('0007_callbacks', false);
INSERT INTO public.copydesk_migrations VALUES ('0008_console', false);
INSERT INTO public.copydesk_migrations VALUES ('0009_posts', false);

INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (1, 1, 'matcha.md', '/srv/copydesk/matcha.md', 'Matcha', '82bec31d2a4da45402d5060043d8131e15b4ac7d6e951d01c8c185df64db923e', '2026-12-26 10:50:53.6543+00');

INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (1, 'job_6bdcb36c65f17966', '2026-12-26 10:51:00.992023+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (2, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.085046+00', 'step', '{"name": "supervisor", "task": "1265bb9a-2e56-d32e-3e52-77a56b6685f0", "seconds": 0.001, "checkpoint": "1f2011a3-d454-6899-8000-bb08458ddcd2"}', '1265bb9a-2e56-d32e-3e52-77a56b6685f0');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (3, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.496+00', 'step', '{"name": "planner", "task": "bda851ea-9f04-573b-1b41-288409e453ed", "seconds": 0.399, "checkpoint": "1f2011a3-d487-6aca-8001-19dee8d70678"}', 'bda851ea-9f04-573b-1b41-288409e453ed');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (4, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.515068+00', 'step', '{"name": "supervisor", "task": "01372db8-ad0e-a03a-233f-b036dd363eb5", "seconds": 0.001, "checkpoint": "1f2011a3-d863-6932-8002-0bb7817c85e3"}', '01372db8-ad0e-a03a-233f-b036dd363eb5');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (5, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.595697+00', 'step', '{"name": "researcher", "task": "364bd463-109d-48cd-d7c4-2d7dbf952d40", "seconds": 0.071, "checkpoint": "1f2011a3-d880-6dc9-8003-5a18b5f7e42d"}', '364bd463-109d-48cd-d7c4-2d7dbf952d40');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (6, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.603838+00', 'step', '{"name": "supervisor", "task": "9cbb6908-c4e0-1bc3-3db7-a1feca5fc089", "seconds": 0.001, "checkpoint": "1f2011a3-d959-6673-8004-e9dcd8738121"}', '9cbb6908-c4e0-1bc3-3db7-a1feca5fc089');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (7, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.680849+00', 'step', '{"name": "writer", "task": "c72f9420-c73b-d9d1-0d2f-7e4e2aa13d46", "seconds": 0.065, "checkpoint": "1f2011a3-d979-6bab-8005-859a7f3457bc"}', 'c72f9420-c73b-d9d1-0d2f-7e4e2aa13d46');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (8, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.699886+00', 'step', '{"name": "supervisor", "task": "d08668e6-7c9d-478f-decb-5de68bba0ad9", "seconds": 0.002, "checkpoint": "1f2011a3-da36-637c-8006-25d9cefc15d4"}', 'd08668e6-7c9d-478f-decb-5de68bba0ad9');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (9, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.806939+00', 'step', '{"name": "reviewer", "task": "fdd627a9-ea5a-1623-dcf2-01cf76a87415", "seconds": 0.097, "checkpoint": "1f2011a3-da60-606c-8007-c7b1ae841bc9"}', 'fdd627a9-ea5a-1623-dcf2-01cf76a87415');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (10, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.812127+00', 'step', '{"name": "supervisor", "task": "e02f5b76-7760-7289-d35e-dfe658767a23", "seconds": 0.001, "checkpoint": "1f2011a3-db55-6aac-8008-3581d55a8977"}', 'e02f5b76-7760-7289-d35e-dfe658767a23');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (11, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.824722+00', 'step', '{"name": "editor", "task": "c2adca32-9192-6481-a3b9-39901885a762", "seconds": 0.001, "checkpoint": "1f2011a3-db76-6b0a-8009-e07b80f51ba2"}', 'c2adca32-9192-6481-a3b9-39901885a762');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (12, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.836401+00', 'step', '{"name": "supervisor", "task": "d5302615-b06e-dc56-5d1c-a16488ae7bab", "seconds": 0.001, "checkpoint": "1f2011a3-db95-68f9-800a-5b024273b361"}', 'd5302615-b06e-dc56-5d1c-a16488ae7bab');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (13, 'job_6bdcb36c65f17966', '2026-12-26 10:51:01.842928+00', 'done', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (14, 'job_2a69e56edb448dd3', '2026-12-26 10:51:01.966087+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (15, 'job_2a69e56edb448dd3', '2026-12-26 10:51:01.995961+00', 'step', '{"name": "supervisor", "task": "6c9ece97-792a-cef6-ab02-d0c8fc82c920", "seconds": 0.001, "checkpoint": "1f2011a3-dd19-60a8-8000-6c536615c89f"}', '6c9ece97-792a-cef6-ab02-d0c8fc82c920');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (16, 'job_2a69e56edb448dd3', '2026-12-26 10:51:02.020582+00', 'step', '{"name": "planner", "task": "56f6bee9-1c73-c516-1d08-012093057df8", "seconds": 0.021, "checkpoint": "1f2011a3-dd37-6926-8001-550a01aaa484"}', '56f6bee9-1c73-c516-1d08-012093057df8');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (17, 'job_2a69e56edb448dd3', '2026-12-26 10:51:02.039465+00', 'step', '{"name": "supervisor", "task": "aba01da4-cef4-0307-790c-41715a65076f", "seconds": 0.003, "checkpoint": "1f2011a3-dd73-6ab7-8002-d5cbd62b03ad"}', 'aba01da4-cef4-0307-790c-41715a65076f');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (18, 'job_2a69e56edb448dd3', '2026-12-26 10:51:02.076457+00', 'step', '{"name": "researcher", "task": "929ac226-136d-d798-e23d-fc39bce6ab2b", "seconds": 0.028, "checkpoint": "1f2011a3-dd96-6545-8003-55ef4e297c25"}', '929ac226-136d-d798-e23d-fc39bce6ab2b');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (19, 'job_2a69e56edb448dd3', '2026-12-26 10:51:02.083785+00', 'step', '{"name": "supervisor", "task": "88714d65-8db3-dad3-7847-422370714e2a", "seconds": 0.001, "checkpoint": "1f2011a3-ddfa-6446-8004-5fb7b12ca725"}', '88714d65-8db3-dad3-7847-422370714e2a');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (20, 'job_2a69e56edb448dd3', '2026-12-26 10:51:02.133838+00', 'step', '{"name": "writer", "task": "52a5b4b4-aec8-d265-5e0b-430222ced91d", "seconds": 0.04, "checkpoint": "1f2011a3-de0e-63da-8005-ff97af1893c5"}', '52a5b4b4-aec8-d265-5e0b-430222ced91d');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (21, 'job_2a69e56edb448dd3', '2026-12-26 10:51:02.137602+00', 'step', '{"name": "supervisor", "task": "85c13e4a-9557-d179-cc31-0c8b8af356a8", "seconds": 0.0, "checkpoint": "1f2011a3-de86-60df-8006-20a7910cee5f"}', '85c13e4a-9557-d179-cc31-0c8b8af356a8');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (22, 'job_2a69e56edb448dd3', '2026-12-26 10:51:02.193236+00', 'step', '{"name": "reviewer", "task": "9359956e-65c8-0836-ecd9-eedd1a685720", "seconds": 0.037, "checkpoint": "1f2011a3-de91-6a1a-8007-11a04f547f39"}', '9359956e-65c8-0836-ecd9-eedd1a685720');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (23, 'job_2a69e56edb448dd3', '2026-12-26 10:51:02.201639+00', 'step', '{"name": "supervisor", "task": "688f0fcb-601e-06ed-d509-53eece63aecb", "seconds": 0.001, "checkpoint": "1f2011a3-df18-6ffb-8008-79e29bee6400"}', '688f0fcb-601e-06ed-d509-53eece63aecb');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (24, 'job_2a69e56edb448dd3', '2026-12-26 10:51:02.207886+00', 'step', '{"name": "editor", "task": "5c76b4df-4ff1-8d4d-a8e4-7a74a24b231c", "seconds": 0.003, "checkpoint": "1f2011a3-df2d-6afc-8009-a231b9a1713e"}', '5c76b4df-4ff1-8d4d-a8e4-7a74a24b231c');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (25, 'job_2a69e56edb448dd3', '2026-12-26 10:51:02.216507+00', 'step', '{"name": "supervisor", "task": "d16f06f4-84eb-285d-df99-378e969da4d0", "seconds": 0.001, "checkpoint": "1f2011a3-df3c-6a41-800a-e219880e5107"}', 'd16f06f4-84eb-285d-df99-378e969da4d0');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (26, 'job_2a69e56edb448dd3', '2026-12-26 10:51:02.226432+00', 'held', '{"reason": "review", "worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (27, 'job_24f2ac81b34499ee', '2026-12-26 10:51:02.297687+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (28, 'job_24f2ac81b34499ee', '2026-12-26 10:51:02.325831+00', 'step', '{"name": "supervisor", "task": "5ee935e1-6ccd-80e0-164b-7511040336a4", "seconds": 0.003, "checkpoint": "1f2011a3-e03a-6595-8000-08f8576faf6f"}', '5ee935e1-6ccd-80e0-164b-7511040336a4');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (29, 'job_24f2ac81b34499ee', '2026-12-26 10:51:02.375672+00', 'step', '{"name": "planner", "task": "a63a307f-758f-2949-92b2-dd9108f55574", "seconds": 0.042, "checkpoint": "1f2011a3-e05d-60f8-8001-064ff843b0c8"}', 'a63a307f-758f-2949-92b2-dd9108f55574');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (30, 'job_24f2ac81b34499ee', '2026-12-26 10:51:02.3987+00', 'step', '{"name": "supervisor", "task": "011f7072-79a6-34bf-dd32-0fb958c4c941", "seconds": 0.001, "checkpoint": "1f2011a3-e0d6-6601-8002-5eb751c4cb43"}', '011f7072-79a6-34bf-dd32-0fb958c4c941');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (31, 'job_24f2ac81b34499ee', '2026-12-26 10:51:02.421114+00', 'step', '{"name": "researcher", "task": "d4642844-5890-6267-5767-3f5bd2080c82", "seconds": 0.02, "checkpoint": "1f2011a3-e0fa-6816-8003-f89d9a406bec"}', 'd4642844-5890-6267-5767-3f5bd2080c82');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (32, 'job_24f2ac81b34499ee', '2026-12-26 10:51:02.42827+00', 'step', '{"name": "supervisor", "task": "955721d6-23ed-f174-19e0-43ede943d474", "seconds": 0.001, "checkpoint": "1f2011a3-e145-6acb-8004-cf8bdf4232a0"}', '955721d6-23ed-f174-19e0-43ede943d474');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (34, 'job_6c8386f753e6ca9c', '2026-12-26 10:51:03.033832+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (38, 'job_6c8386f753e6ca9c', '2026-12-26 10:51:03.203289+00', 'done', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (33, 'job_24f2ac81b34499ee', '2026-12-26 10:51:02.474993+00', 'failed', '{"error": {"code": "model_rejected", "cause": "model_rejected JobFailure", "message": "Model ''default'' (test-model at 127.0.0.1:33673) answered 400: Not today."}, "worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (35, 'job_6c8386f753e6ca9c', '2026-12-26 10:51:03.070107+00', 'step', '{"name": "ask.before_agent", "task": "918ef897-2bad-2a66-7eeb-72b401037255", "seconds": 0.001, "checkpoint": "1f2011a3-e74f-6363-8000-5c8704066def"}', '918ef897-2bad-2a66-7eeb-72b401037255');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (36, 'job_6c8386f753e6ca9c', '2026-12-26 10:51:03.176324+00', 'step', '{"name": "model", "task": "9edd1c59-65b3-8983-c964-36599a6d9ff8", "seconds": 0.101, "checkpoint": "1f2011a3-e766-6fd6-8001-44a91fce212e"}', '9edd1c59-65b3-8983-c964-36599a6d9ff8');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (39, 'job_17ab5e8d8611a879', '2026-12-26 10:51:03.241055+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (42, 'job_17ab5e8d8611a879', '2026-12-26 10:51:03.293955+00', 'step', '{"name": "supervisor", "task": "ffc18908-51e5-e9bc-fa1d-865bfb3ce67c", "seconds": 0.001, "checkpoint": "1f2011a3-e988-6677-8002-e7c260a55843"}', 'ffc18908-51e5-e9bc-fa1d-865bfb3ce67c');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (44, 'job_17ab5e8d8611a879', '2026-12-26 10:51:03.332541+00', 'step', '{"name": "supervisor", "task": "ac3a564f-3ebe-ff95-80e3-051092050f48", "seconds": 0.001, "checkpoint": "1f2011a3-e9bd-6ab6-8004-66492142c828"}', 'ac3a564f-3ebe-ff95-80e3-051092050f48');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (46, 'job_17ab5e8d8611a879', '2026-12-26 10:51:03.385088+00', 'step', '{"name": "supervisor", "task": "a946779e-f143-3f2f-aef0-d71991489506", "seconds": 0.001, "checkpoint": "1f2011a3-ea50-68f1-8006-03b23a873598"}', 'a946779e-f143-3f2f-aef0-d71991489506');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (37, 'job_6c8386f753e6ca9c', '2026-12-26 10:51:03.188633+00', 'step', '{"name": "ask.after_agent", "task": "13c8eb29-832b-3842-f067-325e090a326e", "seconds": 0.001, "checkpoint": "1f2011a3-e879-60a0-8002-e76890855ea8"}', '13c8eb29-832b-3842-f067-325e090a326e');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (49, 'job_3e3ec4271d892d7f', '2026-12-26 10:51:03.45917+00', 'step', '{"name": "supervisor", "task": "7baabc81-3556-77ed-0c22-211ac67a9081", "seconds": 0.0, "checkpoint": "1f2011a3-eb18-6af0-8000-3548b1943082"}', '7baabc81-3556-77ed-0c22-211ac67a9081');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (50, 'job_3e3ec4271d892d7f', '2026-12-26 10:51:03.494292+00', 'step', '{"name": "planner", "task": "57facc67-d40e-04db-c468-f7a1b156ad19", "seconds": 0.021, "checkpoint": "1f2011a3-eb2c-6598-8001-9d92e07130e1"}', '57facc67-d40e-04db-c468-f7a1b156ad19');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (52, 'job_3e3ec4271d892d7f', '2026-12-26 10:51:03.54055+00', 'step', '{"name": "researcher", "task": "e852b31c-13fe-e49e-2cc5-96e072b93378", "seconds": 0.015, "checkpoint": "1f2011a3-ebb4-6c1d-8003-bde5fb95d354"}', 'e852b31c-13fe-e49e-2cc5-96e072b93378');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (54, 'job_3e3ec4271d892d7f', '2026-12-26 10:51:03.589145+00', 'step', '{"name": "writer", "task": "d4ef3cc0-b8b0-0da5-8d04-b0c3fd531abb", "seconds": 0.031, "checkpoint": "1f2011a3-ec17-6a8d-8005-498c05cbf677"}', 'd4ef3cc0-b8b0-0da5-8d04-b0c3fd531abb');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (40, 'job_17ab5e8d8611a879', '2026-12-26 10:51:03.261108+00', 'step', '{"name": "supervisor", "task": "8f79daf7-ab1a-aea8-b339-d4529621d365", "seconds": 0.001, "checkpoint": "1f2011a3-e92a-616c-8000-5c0d95dfcbab"}', '8f79daf7-ab1a-aea8-b339-d4529621d365');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (41, 'job_17ab5e8d8611a879', '2026-12-26 10:51:03.287435+00', 'step', '{"name": "planner", "task": "80edac42-6320-559d-b565-adbc78459b11", "seconds": 0.016, "checkpoint": "1f2011a3-e93c-65a7-8001-95df6a2c5ba4"}', '80edac42-6320-559d-b565-adbc78459b11');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (43, 'job_17ab5e8d8611a879', '2026-12-26 10:51:03.310039+00', 'step', '{"name": "researcher", "task": "d71fecff-b8a0-d307-91d2-4988835d11c1", "seconds": 0.01, "checkpoint": "1f2011a3-e997-6759-8003-220bd806c2d4"}', 'd71fecff-b8a0-d307-91d2-4988835d11c1');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (45, 'job_17ab5e8d8611a879', '2026-12-26 10:51:03.369343+00', 'step', '{"name": "writer", "task": "d6e769b4-cc97-b9dc-a4ef-2cbeaefeb48e", "seconds": 0.032, "checkpoint": "1f2011a3-e9f6-6c86-8005-ddbea025b560"}', 'd6e769b4-cc97-b9dc-a4ef-2cbeaefeb48e');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (47, 'job_17ab5e8d8611a879', '2026-12-26 10:51:03.416579+00', 'cancelled', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (48, 'job_3e3ec4271d892d7f', '2026-12-26 10:51:03.44606+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (51, 'job_3e3ec4271d892d7f', '2026-12-26 10:51:03.515446+00', 'step', '{"name": "supervisor", "task": "318b428a-7b28-2de3-7494-cb590a2d5f33", "seconds": 0.007, "checkpoint": "1f2011a3-eb6d-67a9-8002-473ed7361bcd"}', '318b428a-7b28-2de3-7494-cb590a2d5f33');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (53, 'job_3e3ec4271d892d7f', '2026-12-26 10:51:03.555681+00', 'step', '{"name": "supervisor", "task": "1a03b73b-d8a6-f9f4-7dd2-3432904755ac", "seconds": 0.001, "checkpoint": "1f2011a3-ebed-67ac-8004-e11e19ea8544"}', '1a03b73b-d8a6-f9f4-7dd2-3432904755ac');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (55, 'job_3e3ec4271d892d7f', '2026-12-26 10:51:03.59635+00', 'step', '{"name": "supervisor", "task": "ddb709ce-00da-032c-dc56-3b54f3db73b5", "seconds": 0.001, "checkpoint": "1f2011a3-ec69-6131-8006-e1c44ea4ac2e"}', 'ddb709ce-00da-032c-dc56-3b54f3db73b5');

INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_6bdcb36c65f17966', 1, NULL, 'done', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "words": 120, "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "deadline_seconds": 3600.0}', '{"topic":"Matcha, done"}', '{"row":"第一行"}', '{}', NULL, NULL, NULL, 'done', NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 0, '{}', NULL, '{}', '{"title": "Matcha", "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [2].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha (matcha.md)\n\n> Matcha is ground between stones. 抹茶用石磨研磨。\n\n[2] Matcha (matcha.md)\n\n> Matcha grows in the shade.\n", "sources": [{"number": 1, "id": 2, "kind": "library", "source": "matcha.md", "title": "Matcha", "text": "Matcha is ground between stones. 抹茶用石磨研磨。"}, {"number": 2, "id": 1, "kind": "library", "source": "matcha.md", "title": "Matcha", "text": "Matcha grows in the shade."}], "review": {"approved": true, "approved_by": null, "findings": [], "notes": [], "claims": [{"text": "Matcha is ground between stones.", "passages": [1], "verdict": "supported", "reason": "", "checked_by": "model", "start": 10, "end": 46}, {"text": "It grows in the shade.", "passages": [2], "verdict": "supported", "reason": "", "checked_by": "model", "start": 47, "end": 73}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 75, "end": 239}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 241, "end": 405}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 407, "end": 571}], "revisions": 0, "words": 115, "words_asked": 120}}', NULL, false, '2026-12-26 10:51:00.889526+00', '2026-12-26 10:51:01.842928+00', '2026-12-26 10:51:00.992023+00', '2026-12-26 10:51:01.842928+00', DEFAULT, DEFAULT, DEFAULT, 'a4a935cc-4fc9-8be4-5148-e1152a4563a4');
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_2a69e56edb448dd3', 2, NULL, 'held', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "words": 120, "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "deadline_seconds": 3600.0}', '{"topic":"Matcha, held"}', '{"row":"第一行"}', '{}', NULL, NULL, NULL, 'held', 'review', NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 1, '{63343f9a78aac0d53e64d65668580e96}', NULL, '{}', '{"title": "Matcha", "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [2].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha (matcha.md)\n\n> Matcha is ground between stones. 抹茶用石磨研磨。\n\n[2] Matcha (matcha.md)\n\n> Matcha grows in the shade.\n", "sources": [{"number": 1, "id": 2, "kind": "library", "source": "matcha.md", "title": "Matcha", "text": "Matcha is ground between stones. 抹茶用石磨研磨。"}, {"number": 2, "id": 1, "kind": "library", "source": "matcha.md", "title": "Matcha", "text": "Matcha grows in the shade."}], "review": {"approved": false, "approved_by": null, "findings": ["It is too dry."], "notes": [], "claims": [{"text": "Matcha is ground between stones.", "passages": [1], "verdict": "supported", "reason": "", "checked_by": "model", "start": 10, "end": 46}, {"text": "It grows in the shade.", "passages": [2], "verdict": "supported", "reason": "", "checked_by": "model", "start": 47, "end": 73}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 75, "end": 239}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 241, "end": 405}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 407, "end": 571}], "revisions": 0, "words": 115, "words_asked": 120}}', NULL, false, '2026-12-26 10:51:01.894118+00', '2026-12-26 10:51:02.226432+00', '2026-12-26 10:51:01.966087+00', NULL, DEFAULT, DEFAULT, DEFAULT, '41e3f60c-6937-c9ac-521b-2c7a57cd9044');
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_24f2ac81b34499ee', 3, NULL, 'failed', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "words": 120, "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "deadline_seconds": 3600.0}', '{"topic":"Matcha, failed"}', '{"row":"第一行"}', '{}', NULL, NULL, NULL, 'failed', NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 0, '{}', NULL, '{}', NULL, '{"code": "model_rejected", "cause": "model_rejected JobFailure", "message": "Model ''default'' (test-model at 127.0.0.1:33673) answered 400: Not today."}', false, '2026-12-26 10:51:02.274467+00', '2026-12-26 10:51:02.474993+00', '2026-12-26 10:51:02.297687+00', '2026-12-26 10:51:02.474993+00', DEFAULT, DEFAULT, DEFAULT, '9bab2f38-f21a-d5a3-0ed8-735ce8dc6b71');
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_6c8386f753e6ca9c', 4, NULL, 'asked', 'ask', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "words": 120, "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "deadline_seconds": 3600.0}', '{"question":"How is matcha ground?","conversation":"tea"}', '{}', '{}', NULL, '026151a2340386fac20589c58e93b263', NULL, 'done', NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 0, '{}', NULL, '{}', '{"answer": "Between stones.", "steps": [], "sources": []}', NULL, false, '2026-12-26 10:51:02.506521+00', '2026-12-26 10:51:03.203289+00', '2026-12-26 10:51:03.033832+00', '2026-12-26 10:51:03.203289+00', DEFAULT, DEFAULT, DEFAULT, '5d5b4794-79d3-b3f3-585d-dc37642ed72a');
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_17ab5e8d8611a879', 5, NULL, 'cancelled', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "words": 120, "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "deadline_seconds": 3600.0}', '{"topic":"Matcha, cancelled"}', '{"row":"第一行"}', '{}', NULL, NULL, NULL, 'cancelled', NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 0, '{}', NULL, '{}', NULL, NULL, false, '2026-12-26 10:51:03.221614+00', '2026-12-26 10:51:03.416579+00', '2026-12-26 10:51:03.241055+00', '2026-12-26 10:51:03.416579+00', DEFAULT, DEFAULT, DEFAULT, '713b0499-a730-a389-9539-ec98627179a4');
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_3e3ec4271d892d7f', 6, NULL, 'running', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "words": 120, "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "deadline_seconds": 3600.0}', '{"topic":"Matcha, running"}', '{"row":"第一行"}', '{}', NULL, NULL, NULL, 'running', NULL, NULL, NULL, false, false, NULL, 'worker_261201e85e4559f9', '09a6001b-149c-46c3-8074-0042557f07a3', NULL, 1, 0, 0, '{}', NULL, '{}', NULL, NULL, false, '2026-12-26 10:51:03.424449+00', '2026-12-26 10:51:03.44606+00', '2026-12-26 10:51:03.44606+00', NULL, DEFAULT, DEFAULT, DEFAULT, 'a2f7a58d-7980-895c-ccb2-496af12c64cb');
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_30ac52431f0a3b34', 7, 'batch_f9f010f397b3c266', 'queued', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "words": 120, "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "deadline_seconds": 3600.0}', '{"topic":"Matcha, queued"}', '{}', '{}', NULL, NULL, NULL, 'queued', NULL, NULL, NULL, false, false, '2026-12-26 10:51:03.710569+00', NULL, NULL, NULL, 0, 0, 0, '{}', NULL, '{}', NULL, NULL, false, '2026-12-26 10:51:03.706469+00', '2026-12-26 10:51:03.706469+00', NULL, NULL, DEFAULT, DEFAULT, DEFAULT, 'ca809963-24da-ee14-96ed-5a67ed3ca05f');

INSERT INTO public.passages OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, 1, 7, 'Matcha', 'Matcha grows in the shade.', '''grow'':4 ''in'':5 ''matcha'':1,2,3 ''shade'':7 ''the'':6');
INSERT INTO public.passages OVERRIDING SYSTEM VALUE VALUES (2, 1, 1, 2, 20, 'Grinding', 'Matcha is ground between stones. 抹茶用石磨研磨。', '''between'':6 ''grind'':2 ''ground'':5 ''is'':4 ''matcha'':1,3 ''stone'':7 ''抹'':8 ''抹茶'':15 ''用'':10 ''用石'':17 ''石'':11 ''石磨'':18 ''研'':13 ''研磨'':20 ''磨'':12,14 ''磨研'':19 ''茶'':9 ''茶用'':16');

INSERT INTO public.postings VALUES (1, DEFAULT, 0, '茶', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, '研磨', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, '磨研', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, '抹', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, 'in', '{1052679}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, '石磨', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, 'grow', '{1052679}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, '研', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, '磨', '{2105364}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, 'the', '{1052679}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, '抹茶', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, '茶用', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, 'grind', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, 'shade', '{1052679}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, 'matcha', '{1060871,2105364}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, '用', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, 'stone', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, 'is', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, 'ground', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, 'between', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, '石', '{2101268}');
INSERT INTO public.postings VALUES (1, DEFAULT, 0, '用石', '{2101268}');

INSERT INTO public.store_migrations VALUES (0);
INSERT INTO public.store_migrations VALUES (1);
INSERT INTO public.store_migrations VALUES (2);
INSERT INTO public.store_migrations VALUES (3);

INSERT INTO public.turns VALUES ('', 6);
INSERT INTO public.turns VALUES ('batch_f9f010f397b3c266', 7);

INSERT INTO public.workers VALUES ('worker_261201e85e4559f9', 'worker1', 'hub', 6784, '0.1.0', 50, '{"ask": 1, "chart": 1, "article": 1, "publish": 1}', '{"default": null}', '{default}', '{}', false, '{"in_line": {}, "settings": {"sites": "7423", "images": "a375", "models": "4219", "python": "7423", "search": "c501", "plugins": "7423", "notify_url": "7423", "allow_hosts": "7423", "lease_seconds": "7423", "webhook_secret": "7423", "web_cache_hours": "7423", "keep_checkpoints_days": "7423"}, "memory_mb": 210}', '00:00:08', false, '2026-12-26 10:51:00.82499+00', '2020-01-01 00:00:00+00', '2026-12-26 10:50:55.82499+00');

INSERT INTO public.workflows VALUES ('article', 1, '{"type": "object", "title": "ArticleInput", "required": ["topic"], "properties": {"site": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Site", "default": null, "description": "An entry of `[sites]`, to send the article to."}, "slug": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Slug", "default": null}, "tags": {"type": "array", "items": {"type": "string"}, "title": "Tags", "maxItems": 30}, "tone": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Tone", "default": null}, "topic": {"type": "string", "title": "Topic", "maxLength": 2000, "minLength": 1}, "words": {"type": "integer", "title": "Words", "default": 800, "maximum": 10000, "minimum": 50}, "outline": {"type": "array", "items": {"type": "string"}, "title": "Outline", "description": "Section headings, in order."}, "sources": {"type": "array", "items": {"type": "string"}, "title": "Sources", "maxItems": 100, "description": "URLs, and library documents by name, to keep to."}, "audience": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Audience", "default": null}, "category": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Category", "default": null}, "keywords": {"type": "array", "items": {"type": "string"}, "title": "Keywords"}, "language": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Language", "default": null, "description": "A code or a name. Without one, the article is in the language of its topic."}, "publish_at": {"anyOf": [{"type": "string", "format": "date-time"}, {"type": "null"}], "title": "Publish At", "default": null}, "instructions": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Instructions", "default": null}}, "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	planner(planner)
	outline_approval(outline_approval)
	researcher(researcher)
	writer(writer)
	reviewer(reviewer)
	editor(editor)
	seo(seo)
	seo_check(seo_check)
	illustrator(illustrator)
	picture(picture)
	approval(approval)
	publisher(publisher)
	supervisor(supervisor)
	__end__([<p>__end__</p>]):::last
	__start__ --> supervisor;
	approval --> supervisor;
	editor --> supervisor;
	illustrator --> supervisor;
	outline_approval --> supervisor;
	picture --> supervisor;
	planner --> supervisor;
	publisher --> supervisor;
	researcher --> supervisor;
	reviewer --> supervisor;
	seo --> supervisor;
	seo_check --> supervisor;
	supervisor -.-> __end__;
	supervisor -.-> approval;
	supervisor -.-> editor;
	supervisor -.-> illustrator;
	supervisor -.-> outline_approval;
	supervisor -.-> picture;
	supervisor -.-> planner;
	supervisor -.-> publisher;
	supervisor -.-> researcher;
	supervisor -.-> reviewer;
	supervisor -.-> seo;
	supervisor -.-> seo_check;
	supervisor -.-> writer;
	writer --> supervisor;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-26 10:51:00.627347+00');
INSERT INTO public.workflows VALUES ('ask', 1, '{"type": "object", "title": "AskInput", "required": ["question"], "properties": {"skills": {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "null"}], "title": "Skills", "default": null, "description": "Without it, the profile''s."}, "question": {"type": "string", "title": "Question", "minLength": 1}, "conversation": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Conversation", "default": null, "description": "Jobs with the same name share their history, and run in order."}}, "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	model(model)
	tools(tools)
	ask\2ebefore_agent(ask.before_agent)
	ask\2eafter_agent(ask.after_agent)
	__end__([<p>__end__</p>]):::last
	__start__ --> ask\2ebefore_agent;
	ask\2eafter_agent -.-> __end__;
	ask\2eafter_agent -.-> model;
	ask\2ebefore_agent --> model;
	model -.-> ask\2eafter_agent;
	model -.-> tools;
	tools -.-> model;
	model -.-> model;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', 'conversation', '2026-12-26 10:51:00.635546+00');
INSERT INTO public.workflows VALUES ('chart', 1, '{"type": "object", "title": "ChartInput", "required": ["question"], "properties": {"question": {"type": "string", "title": "Question", "maxLength": 2000, "minLength": 1}}, "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	researcher(researcher)
	search(search)
	chart_maker(chart_maker)
	draw(draw)
	__end__([<p>__end__</p>]):::last
	__start__ --> researcher;
	chart_maker -.-> draw;
	chart_maker -.-> researcher;
	chart_maker -.-> search;
	researcher --> search;
	search --> chart_maker;
	draw --> __end__;
	chart_maker -.-> chart_maker;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-26 10:51:00.654884+00');
INSERT INTO public.workflows VALUES ('publish', 1, '{"type": "object", "title": "PublishInput", "required": ["job", "site"], "properties": {"job": {"type": "string", "title": "Job", "description": "A finished article''s."}, "live": {"anyOf": [{"type": "boolean"}, {"type": "null"}], "title": "Live", "default": null, "description": "Without it, the profile''s `publish`."}, "site": {"type": "string", "title": "Site"}, "force": {"type": "boolean", "title": "Force", "default": false, "description": "Overwrite a post that was edited in WordPress."}}, "additionalProperties": false}', NULL, 'job', '2026-12-26 10:51:00.665076+00');

SELECT pg_catalog.setval('public.batches_seq_seq', 1, true);

SELECT pg_catalog.setval('public.callbacks_seq_seq', 1, false);

SELECT pg_catalog.setval('public.collections_id_seq', 1, true);

SELECT pg_catalog.setval('public.documents_id_seq', 1, true);

SELECT pg_catalog.setval('public.events_id_seq', 55, true);

SELECT pg_catalog.setval('public.jobs_seq_seq', 7, true);

SELECT pg_catalog.setval('public.passages_id_seq', 2, true);

SELECT pg_catalog.setval('public.turn_numbers', 7, true);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_digest_key UNIQUE (digest);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_name_key UNIQUE (name);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_pkey PRIMARY KEY (job_id, name);

ALTER TABLE ONLY public.batch_rows
    ADD CONSTRAINT batch_rows_pkey PRIMARY KEY (batch_id, "position");

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.budgets
    ADD CONSTRAINT budgets_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.callbacks
    ADD CONSTRAINT callbacks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.callbacks
    ADD CONSTRAINT callbacks_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.checkpoint_blobs
    ADD CONSTRAINT checkpoint_blobs_pkey PRIMARY KEY (thread_id, checkpoint_ns, channel, version);

ALTER TABLE ONLY public.checkpoint_migrations
    ADD CONSTRAINT checkpoint_migrations_pkey PRIMARY KEY (v);

ALTER TABLE ONLY public.checkpoint_writes
    ADD CONSTRAINT checkpoint_writes_pkey PRIMARY KEY (thread_id, checkpoint_ns, checkpoint_id, task_id, idx);

ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (thread_id, checkpoint_ns, checkpoint_id);

ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_name_key UNIQUE (name);

ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.console_sessions
    ADD CONSTRAINT console_sessions_pkey PRIMARY KEY (digest);

ALTER TABLE ONLY public.copydesk_migrations
    ADD CONSTRAINT copydesk_migrations_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_collection_id_origin_key UNIQUE (collection_id, origin);

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_source_collection_id_key UNIQUE (source, collection_id);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_job_id_task_id_key UNIQUE (job_id, task_id);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.idempotent_requests
    ADD CONSTRAINT idempotent_requests_pkey PRIMARY KEY (api_key_id, key);

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.outages
    ADD CONSTRAINT outages_pkey PRIMARY KEY (model);

ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_document_id_position_key UNIQUE (document_id, "position");

ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_pkey PRIMARY KEY (term, collection_id, block);

ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_pkey PRIMARY KEY (job_id, site);

ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_site_place_key UNIQUE (site, place);

ALTER TABLE ONLY public.store_migrations
    ADD CONSTRAINT store_migrations_pkey PRIMARY KEY (v);

ALTER TABLE ONLY public.store
    ADD CONSTRAINT store_pkey PRIMARY KEY (prefix, key);

ALTER TABLE ONLY public.turns
    ADD CONSTRAINT turns_pkey PRIMARY KEY (lane);

ALTER TABLE ONLY public.web_cache
    ADD CONSTRAINT web_cache_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.workflows
    ADD CONSTRAINT workflows_pkey PRIMARY KEY (name, version);

CREATE INDEX batch_rows_known ON public.batch_rows USING btree (batch_id, "position") WHERE known;

CREATE INDEX batch_rows_of_job ON public.batch_rows USING btree (job_id);

CREATE INDEX callbacks_due ON public.callbacks USING btree (receiver, next_attempt_at, seq) WHERE (state = 'pending'::text);

CREATE INDEX callbacks_of_batch ON public.callbacks USING btree (batch_id);

CREATE INDEX callbacks_of_job ON public.callbacks USING btree (job_id);

CREATE INDEX callbacks_to_prune ON public.callbacks USING btree (keep_until) WHERE (keep_until IS NOT NULL);

CREATE INDEX calls_by_time ON public.calls USING btree (at);

CREATE INDEX calls_of_job ON public.calls USING btree (job_id);

CREATE INDEX calls_open ON public.calls USING btree (attempt) WHERE (outcome IS NULL);

CREATE INDEX checkpoint_blobs_thread_id_idx ON public.checkpoint_blobs USING btree (thread_id);

CREATE INDEX checkpoint_writes_thread_id_idx ON public.checkpoint_writes USING btree (thread_id);

CREATE INDEX checkpoints_thread_id_idx ON public.checkpoints USING btree (thread_id);

CREATE INDEX emptied_postings ON public.postings USING btree (collection_id) WHERE (size = 0);

CREATE INDEX idempotent_requests_by_age ON public.idempotent_requests USING btree (created_at);

CREATE INDEX idx_store_expires_at ON public.store USING btree (expires_at) WHERE (expires_at IS NOT NULL);

CREATE INDEX jobs_by_row_key ON public.jobs USING btree (row_key, seq);

CREATE INDEX jobs_finished ON public.jobs USING btree (finished_at) INCLUDE (state) WHERE (finished_at IS NOT NULL);

CREATE INDEX jobs_having_turns ON public.jobs USING btree (series) WHERE ((series IS NOT NULL) AND (state = ANY (ARRAY['queued'::text, 'running'::text, 'held'::text])) AND (reason IS DISTINCT FROM 'turn'::text));

CREATE INDEX jobs_held ON public.jobs USING btree (seq) WHERE (state = 'held'::text);

CREATE INDEX jobs_in_batch ON public.jobs USING btree (batch_id, seq);

CREATE INDEX jobs_in_series ON public.jobs USING btree (series, seq) WHERE (series IS NOT NULL);

CREATE INDEX jobs_outcomes ON public.jobs USING btree (batch_id, changed_at) WHERE (state = ANY (ARRAY['held'::text, 'done'::text, 'failed'::text]));

CREATE INDEX jobs_ready ON public.jobs USING btree (queue, rank, lane, seq) WHERE ((state = 'queued'::text) AND (reason IS NULL) AND (NOT paused));

CREATE INDEX jobs_running ON public.jobs USING btree (worker_id) WHERE (state = 'running'::text);

CREATE INDEX jobs_stamped ON public.jobs USING btree (dispatched_at) WHERE (dispatched_at IS NOT NULL);

CREATE INDEX jobs_to_count ON public.jobs USING btree (id) INCLUDE (batch_id, state, reason, paused, queue);

CREATE INDEX jobs_to_prune ON public.jobs USING btree (finished_at) WHERE ((finished_at IS NOT NULL) AND (NOT pruned));

CREATE INDEX jobs_unsettled ON public.jobs USING btree (batch_id, state, seq) WHERE (state = ANY (ARRAY['queued'::text, 'running'::text]));

CREATE INDEX jobs_waiting ON public.jobs USING btree (run_after) WHERE ((state = 'queued'::text) AND (reason <> ALL (ARRAY['endpoint'::text, 'budget'::text, 'turn'::text])));

CREATE INDEX jobs_waiting_for_endpoints ON public.jobs USING btree (queue, waits_for, seq) WHERE ((state = 'queued'::text) AND (reason = 'endpoint'::text));

CREATE INDEX jobs_waiting_for_nodes ON public.jobs USING btree (seq) WHERE ((state = 'queued'::text) AND (reason = 'node'::text));

CREATE INDEX jobs_waiting_for_turns ON public.jobs USING btree (series, seq) WHERE ((state = 'queued'::text) AND (reason = 'turn'::text));

CREATE INDEX store_prefix_idx ON public.store USING btree (prefix text_pattern_ops);

CREATE INDEX web_cache_by_age ON public.web_cache USING btree (stored_at);

CREATE TRIGGER announce_budget AFTER UPDATE OF spent ON public.budgets FOR EACH ROW WHEN ((new.spent AND (NOT old.spent))) EXECUTE FUNCTION public.announce_budget();

CREATE TRIGGER announce_ended AFTER UPDATE ON public.jobs REFERENCING OLD TABLE AS was NEW TABLE AS became FOR EACH STATEMENT EXECUTE FUNCTION public.announce_ended();

CREATE TRIGGER announce_job AFTER UPDATE OF state ON public.jobs FOR EACH ROW WHEN (((new.callback_url IS NOT NULL) AND (old.state <> new.state) AND (new.state <> ALL (ARRAY['queued'::text, 'running'::text])))) EXECUTE FUNCTION public.announce_job();

CREATE CONSTRAINT TRIGGER announce_new_batch AFTER INSERT ON public.batches DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.callback_url IS NOT NULL)) EXECUTE FUNCTION public.announce_new_batch();

CREATE TRIGGER announce_outages AFTER INSERT OR UPDATE ON public.workers FOR EACH ROW WHEN ((new.outages <> '{}'::jsonb)) EXECUTE FUNCTION public.announce_outages();

CREATE TRIGGER announce_pause AFTER UPDATE OF pause_cause ON public.batches FOR EACH ROW WHEN (((old.pause_cause IS NULL) AND (new.pause_cause IS NOT NULL))) EXECUTE FUNCTION public.announce_pause();

CREATE TRIGGER change_state BEFORE UPDATE OF state ON public.jobs FOR EACH ROW WHEN ((old.state <> new.state)) EXECUTE FUNCTION public.change_state();

CREATE TRIGGER charge_budgets AFTER INSERT OR UPDATE ON public.calls FOR EACH ROW EXECUTE FUNCTION public.charge_budgets();

CREATE TRIGGER delete_checkpoints AFTER DELETE ON public.jobs REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION public.delete_checkpoints();

CREATE TRIGGER index_passages AFTER INSERT ON public.passages REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.index_passages();

CREATE TRIGGER unindex_passages AFTER DELETE ON public.passages REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.unindex_passages();

ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.batch_rows
    ADD CONSTRAINT batch_rows_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.batch_rows
    ADD CONSTRAINT batch_rows_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.calls
    ADD CONSTRAINT calls_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.console_sessions
    ADD CONSTRAINT console_sessions_api_key_id_fkey FOREIGN KEY (api_key_id) REFERENCES public.api_keys(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(id);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.idempotent_requests
    ADD CONSTRAINT idempotent_requests_api_key_id_fkey FOREIGN KEY (api_key_id) REFERENCES public.api_keys(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.documents(id) ON DELETE CASCADE;

-- PostgreSQL database dump complete

