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

CREATE FUNCTION public.clock() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$select now()$$;

SET default_tablespace = '';

SET default_table_access_method = heap;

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
    step text,
    failed_before uuid,
    CONSTRAINT calls_kind_check CHECK ((kind = ANY (ARRAY['chat'::text, 'embedding'::text, 'search'::text, 'image'::text])))
);

CREATE FUNCTION public.admit_after_failure(failed public.calls) RETURNS text
    LANGUAGE plpgsql
    AS $$
declare
    batch batches;
    last_success timestamptz;
    since record;
begin
    select * into batch from batches where id = failed.batch_id for no key update;
    if batch.pause_cause is not null then
        -- Unless a person has resumed this job on its own.
        return case when (select paused from jobs where id = failed.job_id) then 'spent' else 'ok' end;
    end if;
    -- The last few jobs may be at fault themselves, and soon run out of attempts. But a 429 costs none.
    if failed.outcome <> 'model_rate_limited'
       and not exists (select from jobs where batch_id = batch.id and state in ('queued', 'running') offset 10) then
        return 'ok';
    end if;
    -- A step's short call may work each time that its long one fails. So a success counts once its step is saved,
    -- or if it is the very request that had failed.
    select coalesce(saved.at, calls.at) into last_success
    from calls left join events saved on (saved.job_id, saved.task_id, saved.kind) = (calls.job_id, calls.task_id, 'step')
    where batch_id = batch.id and role = failed.role and step is not distinct from failed.step and outcome = 'ok'
      and (saved.id is not null or failed_before = attempt)
    order by calls.at desc limit 1;
    if last_success > failed.at then
        return 'ok';
    end if;
    select count(*) as calls, max(at) as latest into since
    from calls
    where batch_id = batch.id and role = failed.role and step is not distinct from failed.step
      and at >= greatest(last_success, batch.resumed_at)
      and failed_before is not null and (is_billed_failure(calls) or is_in_flight(calls));
    if since.calls < 10 then
        return 'ok';
    elsif exists (
        select from calls
        where batch_id = batch.id and role = failed.role and step is not distinct from failed.step
          and outcome is null and at <= since.latest and is_in_flight(calls)
    ) then
        return 'wait';
    end if;
    perform pause_batch(batch.id, format(
        '%s: Calls of the role %L to %L were billed and gave no usable reply, even when made again. '
        'A proxy may be cutting long replies, or the model''s timeout or max_tokens may be too low.',
        failed.outcome, failed.role, failed.model
    ));
    return 'spent';
end $$;

CREATE FUNCTION public.announce_batches(ended text[], own text[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
begin
    perform announce_if_settled(id) from (
        select id from batches
        where id = any(own || array(select distinct batch_id from batch_rows where job_id = any(ended) and known))
          and (callback_url is not null or exists (select from channels where 'batch.done' = any(events)))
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
declare
    counts json;
begin
    -- A queued job that we pin until our commit ends after it, and then sees what we did. So most of a
    -- batch's jobs wait for nobody.
    -- Ordered by the batch too, which `=` would optimise away, so that no plan walks back through later batches.
    perform from jobs where batch_id between batch and batch and state = 'queued'
    order by batch_id desc, seq desc limit 1 for share skip locked;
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
    select (
        select json_object_agg(state, coalesce(jobs, 0) order by place)
        from unnest('{queued,running,held,done,failed,cancelled}'::text[]) with ordinality as states (state, place)
        left join (select state, count(*) as jobs from jobs where batch_id = batch group by state) tally using (state)
    ) into counts
    where not exists (select from jobs where batch_id = batch and state in ('queued', 'running'))
      and not exists (select from batch_rows join jobs on jobs.id = job_id
                      where batch_rows.batch_id = batch and known and state in ('queued', 'running'));
    if not found then
        return;
    end if;

    insert into callbacks (type, batch_id, url, data)
    select 'batch.done', id, callback_url, json_build_object(
        'id', id, 'name', name, 'created_at', created_at,
        'known', (select count(*) from batch_rows where batch_id = batch and known), 'counts', counts
    )
    from batches where id = batch and callback_url is not null;
    -- A batch settles again after each approval, which is no news until the last.
    perform tell(
        'batch.done', batch || ' ' || case when counts ->> 'held' = '0' then counts::text else 'held' end, null, batch, '{}'
    );
end $$;

CREATE FUNCTION public.announce_job() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    insert into callbacks (type, job_id, batch_id, url, data)
    select 'job.' || new.state, id, batch_id, new.callback_url,
           to_json(json_populate_record(job_records, coalesce(new.shown, '{}')))
    from job_records where id = new.id;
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

CREATE FUNCTION public.announce_problem() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    perform notify_operator(
        'schedule.problem', null, null,
        json_build_object('id', new.id, 'name', new.stated ->> 'name', 'problem', new.problem)
    );
    return null;
end $$;

CREATE FUNCTION public.billed_calls(job text) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$
    select count(*) from calls where job_id = job and is_billed(calls)
$$;

CREATE FUNCTION public.bm25(count double precision, length double precision, mean_length double precision) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    AS $$select count * 2.2::float / (count + 0.3::float + 0.9::float * length / mean_length)$$;

CREATE FUNCTION public.queue_name(workflow text, version integer) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$ select 'copydesk.' || workflow || '.v' || version::text $$;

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
    max_calls integer,
    shown json,
    past_replies json[] DEFAULT '{}'::json[] NOT NULL,
    last_worker text,
    result_kind text,
    thread text,
    taken_over_by text,
    CONSTRAINT a_wait_has_an_end CHECK (((state <> 'queued'::text) OR (reason IS NULL) OR (reason = ANY (ARRAY['budget'::text, 'turn'::text, 'node'::text])) OR (run_after IS NOT NULL))),
    CONSTRAINT failed_has_an_error CHECK (((state <> 'failed'::text) OR (error IS NOT NULL))),
    CONSTRAINT final_has_a_finish_time CHECK (((state = ANY (ARRAY['done'::text, 'failed'::text, 'cancelled'::text])) = (finished_at IS NOT NULL))),
    CONSTRAINT held_has_a_reason CHECK (((state <> 'held'::text) OR (reason IS NOT NULL))),
    CONSTRAINT jobs_attempts_check CHECK ((attempts >= 0)),
    CONSTRAINT jobs_max_calls_check CHECK ((max_calls > 0)),
    CONSTRAINT jobs_priority_check CHECK ((priority = ANY (ARRAY['high'::text, 'normal'::text, 'low'::text]))),
    CONSTRAINT jobs_state_check CHECK ((state = ANY (ARRAY['queued'::text, 'running'::text, 'held'::text, 'done'::text, 'failed'::text, 'cancelled'::text]))),
    CONSTRAINT only_waiting_has_a_reason CHECK (((reason IS NULL) OR (state = ANY (ARRAY['queued'::text, 'held'::text])))),
    CONSTRAINT running_has_an_owner CHECK ((((state = 'running'::text) = (token IS NOT NULL)) AND ((state = 'running'::text) = (worker_id IS NOT NULL))))
);

CREATE FUNCTION public.budget_with_cap(job public.jobs) RETURNS json
    LANGUAGE sql STABLE
    AS $$
    select (
        coalesce((select to_jsonb(budgets) from budgets where id = job.id), jsonb_build_object('id', job.id))
        || jsonb_build_object('calls', call_cap(job), 'used_calls', billed_calls(job.id))
    )::json
$$;

CREATE FUNCTION public.call_cap(job public.jobs) RETURNS integer
    LANGUAGE sql IMMUTABLE
    AS $$
    select coalesce(job.max_calls, (job.profile ->> 'max_calls')::integer, 200)
$$;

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
    new.paused = new.paused and new.finished_at is null;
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
                       when old.state = 'held' and new.state = 'queued' then 'reply'
                       when new.paused and new.state = 'queued' then 'paused'
                       when new.rescued then 'handed_back'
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

CREATE FUNCTION public.delete_emptied_threads() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    delete from threads
    where id in (select thread from deleted) and not kept and not exists (select from jobs where thread = threads.id);
    return null;
end $$;

CREATE FUNCTION public.delete_jobs(ids text[]) RETURNS void
    LANGUAGE sql
    AS $$
    delete from budgets where id in (select id from budgets where id = any(ids) order by id for update);
    with gone as (
        delete from jobs where id in (select id from jobs where id = any(ids) order by seq for update)
        returning id, batch_id, state
    )
    select announce_batches(array_agg(id), array_agg(distinct batch_id)) from gone where state in ('queued', 'running');
    select from callbacks where job_id = any(ids) order by seq for update;
    delete from callbacks where job_id = any(ids) and state <> 'pending';
    update callbacks set orphaned = true where job_id = any(ids);
$$;

CREATE FUNCTION public.delete_unused_values(of_thread text) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    delete from checkpoint_blobs where thread_id = of_thread and (checkpoint_ns, channel, version) in (
        select checkpoint_ns, channel, version from checkpoint_blobs where thread_id = of_thread
        except
        select checkpoint_ns, key, value from checkpoints, jsonb_each_text(checkpoint -> 'channel_versions')
        where thread_id = of_thread
    );
end $$;

CREATE FUNCTION public.disconnected_workers() RETURNS TABLE(id text, heartbeat_at timestamp with time zone)
    LANGUAGE sql STABLE
    AS $$
    select id, heartbeat_at from live_workers
    where case when heartbeat_at < clock() - interval '2 seconds' then exists (
        select from worker_connections
        where worker_id = id and server_started_at = pg_postmaster_start_time()
          and not exists (select from pg_stat_activity where pid = backend)
    ) end
$$;

CREATE FUNCTION public.dispatch(stamp interval, most integer) RETURNS TABLE(id text, workflow text, queue text)
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
#variable_conflict use_column
begin
    perform pg_advisory_xact_lock(hashtext('copydesk.dispatch')), set_config('synchronous_commit', 'off', true);
    return query
    with recursive
    free as (
        select id, least(greatest(slots - running, 0), most) as slots
        from takers w, lateral (select count(*) as running from jobs where worker_id = w.id) jobs
    ),
    offered as (select worker_id, queue from offers),
    on_their_way as (
        select queue, count(*) as jobs from jobs
        where dispatched_at > clock() - stamp and queue in (select queue from offered)
        group by queue
    ),
    room as (
        select queue, sum(slots)::bigint - coalesce(min(jobs), 0) as slots
        from offered join free on free.id = worker_id left join on_their_way using (queue)
        group by queue
    ),
    -- Hops along the index from lane to lane, so the cost does not grow with a lane's length.
    lanes as (
        select room.queue, room.slots, found.* from room, lateral (
            select rank, lane from jobs
            where state = 'queued' and reason is null and not paused and queue = room.queue
            order by rank, lane limit 1
        ) found
        where room.slots > 0
        union all
        select lanes.queue, lanes.slots, found.* from lanes, lateral (
            select rank, lane from jobs
            where state = 'queued' and reason is null and not paused and queue = lanes.queue
              and (rank, lane) > (lanes.rank, lanes.lane)
            order by rank, lane limit 1
        ) found
    ),
    lanes_with_turns as materialized (
        select *, (select turn from turns where lane = lanes.lane) as turn from lanes
    ),
    heads as (
        select lanes.*, head.*, row_number() over (partition by rank, lane order by seq) as round
        from lanes_with_turns lanes, lateral (
            select id, seq from jobs
            where state = 'queued' and reason is null and not paused
              and queue = lanes.queue and rank = lanes.rank and lane = lanes.lane
              and (dispatched_at is null or dispatched_at <= clock() - stamp)
            order by seq limit lanes.slots
        ) head
    ),
    placed as (
        select id, lane, slots,
               row_number() over (order by rank, round, turn nulls first, seq) as place,
               row_number() over (partition by queue order by rank, round, turn nulls first, seq) as place_in_queue
        from heads
    ),
    chosen as (
        select id, lane, place from placed where place_in_queue <= slots
        order by place
        limit greatest((select sum(slots) from free) - (select coalesce(sum(jobs), 0) from on_their_way), 0)
    ),
    served as (
        insert into turns (lane, turn)
        select lane, nextval('turn_numbers') from (select lane from chosen group by lane order by max(place)) in_order
        on conflict (lane) do update set turn = excluded.turn
    ),
    locked as materialized (
        select id, state from jobs where id = any(array(select id from chosen)) for no key update skip locked
    ),
    stamped as (
        update jobs set dispatched_at = clock() where id = any(array(select id from locked where state = 'queued'))
        returning id, workflow, queue
    )
    select id, workflow, queue from stamped join chosen using (id) order by place;
end $$;

CREATE TABLE public.documents (
    id bigint NOT NULL,
    collection_id integer NOT NULL,
    source text NOT NULL,
    origin text NOT NULL,
    title text NOT NULL,
    digest text NOT NULL,
    added_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    private boolean,
    date text,
    publisher text,
    address text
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

CREATE FUNCTION public.fence_update(of_thread text, base text, newest text[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    perform from threads where id = of_thread for no key update;
    if not found or is_busy(of_thread) or coalesce(newest_checkpoint(of_thread), '') <> all(newest)
       or base is not null and not exists (select from checkpoints where thread_id = of_thread and checkpoint_id = base)
    then
        raise exclusion_violation using message = format('The thread %L is busy.', of_thread);
    end if;
end $$;

CREATE FUNCTION public.forget_addresses() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    delete from found_addresses where job_id = new.id and new.pruned and new.series is null;
    update found_addresses set signed = null where job_id = new.id and signed is not null;
    return null;
end $$;

CREATE FUNCTION public.give_turns(of_thread text) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_custom_plan'
    AS $$
begin
    if not exists (select from jobs where state = 'queued' and reason = 'turn') then
        return;
    end if;
    perform pg_advisory_xact_lock(hashtext('copydesk.turns'));

    -- A job that takes over from a held one passes those that wait behind it.
    with ready as (
        select held.id as held_id, heir.id as heir_id, heir.series from jobs held, lateral (
            select id, series from jobs waiting
            where thread = held.thread and finished_at is null and reason = 'turn' and state = 'queued'
              and takes_over(waiting)
              and not exists (
                  select from jobs
                  where series = waiting.series and id <> held.id
                    and state in ('queued', 'running', 'held') and reason is distinct from 'turn'
              )
            order by seq limit 1 for no key update skip locked
        ) heir
        where held.thread is not null and held.finished_at is null
          and (held.state = 'held' or held.state = 'queued' and held.reason = 'budget' and held.waits_for = held.id)
          and (of_thread is null or held.thread = of_thread)
        for no key update of held skip locked
    ),
    pairs as (select distinct on (series) * from ready),
    ended as (
        update jobs set state = 'cancelled', reason = null, taken_over_by = heir_id from pairs where id = held_id
    )
    update jobs set reason = case when run_after > clock() then 'scheduled' end
    where id in (select heir_id from pairs);

    update jobs set reason = case when run_after > clock() then 'scheduled' end
    where id = any(array(
        select id from jobs next
        where state = 'queued' and reason = 'turn' and seq = any(array(
            select min(seq) from jobs waiting
            where state = 'queued' and reason = 'turn' and (of_thread is null or series = any(array(
                select distinct series from jobs where thread = of_thread and finished_at is null
            )))
            group by series
            having not exists (
                select from jobs
                where series = waiting.series and state in ('queued', 'running', 'held') and reason is distinct from 'turn'
            )
        ))
        -- With `serial_by`, a thread's jobs may be in several series.
        and not exists (
            select from jobs
            where thread = next.thread and finished_at is null and (seq < next.seq or reason is distinct from 'turn')
        )
        for no key update skip locked
    ));
end $$;

CREATE FUNCTION public.has_aged_out(row_key uuid) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$
    select exists (select from known_rows where key = row_key and aged_out)
$$;

CREATE FUNCTION public.has_another_worker(workflow text, version integer, but text[]) RETURNS boolean
    LANGUAGE sql STABLE
    AS $_$
    select exists (
        select from workers
        where id <> all(but) and (workflows @> jsonb_build_object($1, $2) or queue_name($1, $2) = any(earlier_queues))
          and (id in (select id from takers union select id from live_workers where draining)
               or host not in (select host from live_workers))
    )
$_$;

CREATE FUNCTION public.heartbeat(worker text, its_lease interval, is_draining boolean, its_usable text[], its_outages jsonb, latest jsonb, steps json, its_backend bigint) RETURNS TABLE(fleet_size bigint, taking boolean, tokens text[], paused_tokens text[], noted text[])
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
begin
    perform set_config('synchronous_commit', 'off', true);
    update workers
    set heartbeat_at = clock(), lease = its_lease, draining = is_draining, usable = its_usable, outages = its_outages,
        details = case when details || latest = details then details else details || latest end,
        steady_since = case when heartbeat_at > clock() - lease / 2 then steady_since else clock() end
    where id = worker;
    if not found then
        return;
    end if;

    -- A pooler tells its client a number of its own, and its connections say nothing of who is alive.
    if its_backend is distinct from pg_backend_pid() then
        delete from worker_connections where worker_id = worker;
    elsif not exists (select from worker_connections
                      where worker_id = worker and backend = its_backend
                        and server_started_at = pg_postmaster_start_time()) then
        insert into worker_connections values (worker, its_backend, pg_postmaster_start_time())
        on conflict (worker_id) do update set backend = excluded.backend, server_started_at = excluded.server_started_at;
    end if;

    if json_array_length(steps) > 0 then
        with changed as materialized (
            select given.* from json_to_recordset(steps) as given (job text, token uuid, step text), lateral (
                select from jobs where id = given.job and token = given.token for no key update skip locked
            ) locked
        ),
        written as (
            update jobs set step = (select jsonb_object_agg(job, step) from changed) ->> id
            where id = any(array(select job from changed)) returning token
        )
        select array_agg(token) into noted from written;
    end if;

    return query
    select (select count(*) from live_workers), exists (select from takers where id = worker),
           coalesce(array_agg(token::text), '{}'), coalesce(array_agg(token::text) filter (where paused), '{}'),
           coalesce(noted, '{}')
    from jobs where worker_id = worker;
end $$;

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

CREATE FUNCTION public.inherit_addresses() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    insert into found_addresses select new.id, digests, signed from found_addresses where job_id = new.replay_of;
    update jobs set past_replies = (select past_replies || replies from jobs where id = new.replay_of)
    where id = new.id;
    return null;
end $$;

CREATE FUNCTION public.is_billed(call public.calls) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    select call.kind in ('chat', 'embedding') and (call.outcome = 'ok' or call.input_tokens + call.output_tokens > 0)
$$;

CREATE FUNCTION public.is_billed_failure(call public.calls) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    select is_billed(call) and coalesce(call.outcome not in ('ok', 'abandoned'), false)
$$;

CREATE FUNCTION public.is_busy(of_thread text) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$
    -- A job that waits behind a held one waits for a person too.
    select exists (
        select from jobs where thread = of_thread and finished_at is null and state <> 'held' and (
            takes_over(jobs)
            or not exists (select from jobs where thread = of_thread and finished_at is null and state = 'held')
        )
    )
$$;

CREATE FUNCTION public.is_in_flight(call public.calls) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$
    select call.outcome is null and exists (select from jobs where id = call.job_id and token = call.attempt)
$$;

CREATE FUNCTION public.is_rejected(job public.jobs) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$
    select job.state = 'cancelled' and exists (
        select from events
        where job_id = job.id and kind = 'decision' and data ->> 'action' = 'reject' and (data ->> 'hold')::int = job.hold
    )
$$;

CREATE FUNCTION public.is_within(job_or_batch text, scope text[]) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$
    select exists (select from jobs where id = job_or_batch and profile_name = any(scope))
        or exists (select from batches where id = job_or_batch and profiles <@ scope)
$$;

CREATE TABLE public.store (
    prefix text NOT NULL,
    key text NOT NULL,
    value jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP,
    expires_at timestamp with time zone,
    ttl interval,
    fields text[],
    terms tsvector,
    embedded_by text,
    ttl_minutes integer
);

CREATE FUNCTION public.item_digest(item public.store) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $_$
    select md5(item.value::text || coalesce(array_to_string(item.fields, ' '), '$'))
$_$;

CREATE FUNCTION public.items_in(namespace text, conditions jsonb) RETURNS SETOF public.store
    LANGUAGE sql STABLE
    AS $_$
    select * from store
    where (namespace = '' or prefix = namespace or prefix ~>=~ (namespace || '.') and prefix ~<~ (namespace || '/'))
      and (expires_at is null or expires_at > clock())
      and (conditions = '[]' or not exists (
          select from jsonb_array_elements(conditions) each,
                      coalesce(each -> 'value') wanted,
                      coalesce(store.value #> array(select jsonb_array_elements_text(each -> 'path')), 'null') held
          where not case each ->> 'operator'
              when '$eq' then held = wanted
              when '$ne' then held <> wanted
              else jsonb_typeof(held) = jsonb_typeof(wanted) and case each ->> 'operator'
                  when '$gt' then held > wanted
                  when '$gte' then held >= wanted
                  when '$lt' then held < wanted
                  when '$lte' then held <= wanted
              end
          end
      ))
$_$;

CREATE FUNCTION public.jobs_within(ids text[], bytes bigint) RETURNS integer
    LANGUAGE plpgsql STABLE
    AS $$
begin
    for place in 1 .. cardinality(ids) loop
        bytes = bytes - (
            select coalesce(octet_length(result::text), 0) + octet_length(input::text) + octet_length(metadata::text)
            from jobs where id = ids[place]
        );
        if bytes <= 0 then
            return place;
        end if;
    end loop;
    return cardinality(ids);
end $$;

CREATE FUNCTION public.join_thread() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
declare
    strategy text = coalesce(new.options ->> 'multitask', 'enqueue');
    others text[];
begin
    new.thread = new.options ->> 'thread';
    new.series = coalesce(new.series, 'thread ' || new.thread);
    new.reason = 'turn';
    perform lock_threads();
    perform from threads where id = new.thread for update;
    if strategy = 'reject' and is_busy(new.thread) then
        raise exclusion_violation using message = format('The thread %L is busy.', new.thread);
    elsif strategy in ('interrupt', 'rollback') then
        others = array(
            select id from jobs
            where thread = new.thread and finished_at is null and state <> 'held'
              and (batch_id = new.batch_id) is not true
            order by seq
        );
        if strategy = 'rollback' then
            perform roll_back(id) from unnest(others) id;
        else
            update jobs set state = 'cancelled', reason = null
            where id in (select id from jobs where id = any(others) and finished_at is null order by seq for no key update);
        end if;
    end if;
    insert into threads (id, profile, workflow, version) values (new.thread, new.profile_name, new.workflow, new.version)
    -- Once in a transaction, or each row of a batch would leave the next a version more to walk past.
    on conflict (id) do update set updated_at = clock() where threads.updated_at <> clock();
    return new;
end $$;

CREATE FUNCTION public.keep_reply() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    new.past_replies = old.past_replies || old.replies;
    return new;
end $$;

CREATE FUNCTION public.keep_rows_known() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    insert into known_rows
    select distinct row_key from deleted where row_key is not null and (state = 'done' or hold > 0) order by 1
    on conflict do nothing;
    return null;
end $$;

CREATE FUNCTION public.known_job(key uuid) RETURNS TABLE(id text, input json)
    LANGUAGE sql STABLE
    AS $$
    select id, input from jobs where row_key = key and (state not in ('failed', 'cancelled') or is_rejected(jobs))
    order by seq desc limit 1
$$;

CREATE FUNCTION public.lock_threads() RETURNS void
    LANGUAGE sql
    AS $$
    select pg_advisory_xact_lock(hashtext('copydesk.threads'))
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

CREATE FUNCTION public.newest_checkpoint(of_thread text) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
begin
    -- A worker makes LangGraph's tables when it first starts.
    if to_regclass('checkpoint_writes') is null then
        return null;
    end if;
    return (select max(checkpoint_id) from checkpoints where thread_id = of_thread);
end $$;

CREATE FUNCTION public.note_deletions() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    delete from deletions
    where id in (select id from deletions where at < clock() - interval '1 year' for update skip locked);
    if tg_table_name = 'jobs' then
        insert into deletions (id, profiles) select id, array[profile_name] from deleted on conflict do nothing;
    else
        insert into deletions (id, profiles) select id, profiles from deleted on conflict do nothing;
    end if;
    return null;
end $$;

CREATE FUNCTION public.note_pause() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    insert into events (job_id, kind, data) values (new.id, case when new.paused then 'paused' else 'resumed' end, '{}');
    return null;
end $$;

CREATE FUNCTION public.note_worker() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    new.last_worker = (select name from workers where id = new.worker_id);
    return new;
end $$;

CREATE FUNCTION public.notify_operator(type text, job text, batch text, data json) RETURNS void
    LANGUAGE sql
    AS $$
    insert into callbacks (type, job_id, batch_id, data)
    select type, job, batch, data where exists (select from workers where notifies);
    select tell(
        type, case when type = 'budget.reached' then concat_ws(' ', data ->> 'id', data -> 'tokens', data -> 'cost', data -> 'calls')
                   else gen_random_uuid()::text end,
        job, batch, data::jsonb
    )
    where type <> 'endpoint.paused';
$$;

CREATE FUNCTION public.old_jobs(cutoff timestamp with time zone, with_posts boolean) RETURNS TABLE(id text, seq bigint, profile_name text, kept_for text)
    LANGUAGE sql STABLE
    AS $$
    select id, seq, profile_name, case
        -- Editing a post, and tracing its claims, take its article. A draft may have been published on the site since.
        when not with_posts and exists (
            select from posts
            where job_id = old.id and coalesce(post_id::text, post_text_id) is not null and status is distinct from 'trash'
        ) then 'post'
        when id in (select input ->> 'job' from jobs where state in ('queued', 'running', 'held'))
          or exists (select from threads where threads.id = old.thread and updated_at >= cutoff)
          or exists (select from jobs where thread = old.thread and (finished_at < cutoff) is not true)
          -- A conversation's next job reads the earlier ones. These three only take turns.
          or workflow not in ('publish', 'copydesk.edit', 'copydesk.sync') and series in (
              select series from jobs where series is not null and (finished_at < cutoff) is not true
          ) then 'use'
    end
    from jobs old where finished_at < cutoff
$$;

CREATE FUNCTION public.pause_batch(batch text, cause text) RETURNS void
    LANGUAGE sql
    AS $$
    update batches set pause_cause = coalesce(pause_cause, cause) where id = batch;
    update jobs set paused = true, dispatched_at = null
    where id in (
        select id from jobs where batch_id = batch and state in ('queued', 'running', 'held')
        order by seq for no key update
    );
$$;

CREATE FUNCTION public.posting(passage bigint, count integer, length integer) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $$select (passage << 20) | (least(count, 255) << 12) | least(length, 4095)$$;

CREATE FUNCTION public.prune_thread(of_thread text, first_kept text) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    perform from threads where id = of_thread for no key update;
    -- A DeltaChannel is rebuilt from its whole history, and a waiting job may have named an old checkpoint.
    if exists (select from checkpoints where thread_id = of_thread and metadata ? 'counters_since_delta_snapshot')
       or exists (select from jobs where thread = of_thread and finished_at is null and options ->> 'checkpoint' is not null)
    then
        return;
    end if;
    with gone as (
        delete from checkpoints
        where thread_id = of_thread and checkpoint_id < first_kept and checkpoint_id <> all(array(
            select max(checkpoint_id) from checkpoints
            where thread_id = of_thread and checkpoint_ns not like '%:%' group by checkpoint_ns
        ))
        returning checkpoint_id
    ),
    orphans as (
        update checkpoints set parent_checkpoint_id = null
        where thread_id = of_thread and checkpoint_id >= first_kept
          and parent_checkpoint_id in (select checkpoint_id from gone)
    )
    delete from checkpoint_writes where thread_id = of_thread and checkpoint_id in (select checkpoint_id from gone);
    perform delete_unused_values(of_thread);
    update threads set before = null where id = of_thread and before ->> 'head' < first_kept;
end $$;

CREATE FUNCTION public.require_claim(schedule text, claim uuid) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    perform from schedules where id = schedule and token = claim for update;
    if not found then
        raise no_data_found;
    end if;
end $$;

CREATE FUNCTION public.reserve_call(call public.calls) RETURNS text
    LANGUAGE plpgsql
    AS $$
declare
    budget budgets;
    previous calls;
    answer text = 'ok';
begin
    perform from budgets where id in (call.job_id, call.batch_id) order by id for update;
    if call.kind = 'chat' and call.batch_id is not null then
        select * into previous from calls
        where job_id = call.job_id and role = call.role and is_billed(calls) order by at desc limit 1;
        -- Before the fence, since a batch is locked before its jobs.
        if is_billed_failure(previous) then
            call.failed_before = previous.attempt;
            answer = admit_after_failure(previous);
        end if;
    end if;
    perform fence(call.job_id, call.attempt);
    if exists (select from calls where id = call.id) then
        return 'ok';
    elsif answer <> 'ok' then
        return answer;
    end if;
    if call.kind in ('chat', 'embedding')
       and billed_calls(call.job_id) >= (select call_cap(jobs) from jobs where id = call.job_id) then
        return case when exists (select from calls where job_id = call.job_id and is_in_flight(calls))
                    then 'wait' else 'spent' end;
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
            update budgets
            set spent = true,
                needs_tokens = case when used_tokens + call.charged_tokens > tokens then used_tokens + call.charged_tokens end,
                needs_cost = case when used_cost + call.charged_cost > cost then used_cost + call.charged_cost end
            where id = budget.id;
            return 'spent';
        end if;
    end loop;
    insert into calls select call.*;
    return 'ok';
end $$;

CREATE FUNCTION public.roll_back(job text) RETURNS void
    LANGUAGE plpgsql
    AS $$
declare
    touched threads;
begin
    select * into touched from threads where id = (select thread from jobs where id = job) for update;
    -- The job goes first: its lock waits for a save that is under way, and no later one passes the fence.
    perform delete_jobs(array[job]);
    if touched.last_job = job and touched.before is not null and exists (select from threads where id = touched.id) then
        delete from checkpoints where thread_id = touched.id and checkpoint_id > touched.before ->> 'newest';
        delete from checkpoint_writes where thread_id = touched.id and checkpoint_id >= touched.before ->> 'head';
        insert into checkpoint_writes
        select * from json_populate_recordset(null::checkpoint_writes, touched.before -> 'writes');
        perform delete_unused_values(touched.id);
        update threads
        set (workflow, version, state, state_is_current, last_job, before) = (
            select workflow, version, state, state_is_current, last_job, null::json
            from json_populate_record(null::threads, touched.before)
        )
        where id = touched.id;
    end if;
end $$;

CREATE TABLE public.schedules (
    id text NOT NULL,
    seq bigint NOT NULL,
    profile text NOT NULL,
    stated json NOT NULL,
    rows json NOT NULL,
    size integer NOT NULL,
    backlog text[] NOT NULL,
    profiles jsonb NOT NULL,
    sites text[] NOT NULL,
    folder text NOT NULL,
    host text,
    paused boolean NOT NULL,
    next_at timestamp with time zone,
    retry_at timestamp with time zone,
    stage text,
    worker_id text,
    token uuid,
    last_at timestamp with time zone,
    last_batch text,
    last_queued integer DEFAULT 0 NOT NULL,
    problem text,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    updated_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    scope text[],
    CONSTRAINT a_claim_has_a_token CHECK (((worker_id IS NULL) = (token IS NULL))),
    CONSTRAINT paused_has_no_next_time CHECK (((NOT paused) OR (next_at IS NULL))),
    CONSTRAINT schedules_stage_check CHECK ((stage = ANY (ARRAY['sync'::text, 'audit'::text])))
);

CREATE FUNCTION public.schedule_profiles(schedule public.schedules) RETURNS text[]
    LANGUAGE sql IMMUTABLE
    AS $$
    select schedule.profile || array(
        select distinct job ->> 'profile' from json_array_elements(schedule.rows -> 'jobs') job where job ->> 'profile' <> ''
    )
$$;

CREATE FUNCTION public.share_trip(parts jsonb, writes jsonb, blobs bytea[]) RETURNS TABLE(taken integer, claim json, booked boolean)
    LANGUAGE plpgsql
    SET lock_timeout TO '200ms'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
declare
    has_claims boolean = parts @? '$[*].worker';
    owned integer[];
    owned_jobs text[];
    free integer[];
    free_jobs text[];
    booked_ahead integer[];
begin
    select array_agg(part), array_agg(job) into owned, owned_jobs
    from jsonb_to_recordset(parts) as asked (part integer, job text, token uuid, worker text),
         lateral (select token from jobs where id = job and worker is null offset 0 for no key update skip locked) locked
    where locked.token = asked.token;

    -- A statement of its own, so that it sees every call that was booked before the lock.
    if writes ?| '{reserve_call,settle_call,unbook_call}' then
        select array_agg(part) into owned
        from jsonb_to_recordset(parts) as asked (part integer, job text, pays boolean, books integer)
        where part = any(owned) and (not pays or (
            select not exists (select from budgets where id in (job, batch_id)) and (books = 0 or (
                -- `books` counts the job's calls in all of the parts.
                select count(*) + books <= call_cap(jobs) and count(*) filter (where is_billed_failure(calls)) = 0
                from calls where job_id = job and kind in ('chat', 'embedding')
            ))
            from jobs where id = job
        ));
    end if;

    if has_claims then
        select array_agg(part), array_agg(job) into free, free_jobs
        from jsonb_to_recordset(parts) as asked (part integer, job text, worker text, max_crashes integer),
             lateral (
                 select state, reason, paused, crashes, queue from jobs
                 where id = job and worker is not null offset 0 for no key update skip locked
             ) locked
        where state = 'queued' and reason is null and not paused and crashes <= max_crashes
          and exists (select from offers where worker_id = worker and offers.queue = locked.queue);
        update jobs
        set state = 'running', token = asked.token, worker_id = worker, attempts = attempts + 1,
            run_after = null, waits_for = null, started_at = coalesce(started_at, clock())
        from jsonb_to_recordset(parts) as asked (part integer, job text, token uuid, worker text)
        where id = any(free_jobs) and id = job and part = any(free);
    end if;

    if writes ? 'unbook_call' then
        delete from calls where id = any(array(
            select id from jsonb_to_recordset(writes -> 'unbook_call') as each (part integer, id uuid)
            where part = any(owned)
        ));
    end if;
    if writes ? 'reserve_call' then
        insert into calls (id, job_id, batch_id, attempt, kind, role, model, task_id, step, input_tokens, estimated,
                           cost, currency, charged_tokens, charged_cost)
        select id, job, batch, token, kind, role, model, task, step, input_tokens, estimated,
               cost, currency, charged_tokens, charged_cost
        from jsonb_to_recordset(writes -> 'reserve_call') as each (
            part integer, id uuid, job text, batch text, token uuid, kind text, role text, model text, task text,
            step text, input_tokens bigint, estimated boolean, cost numeric, currency text, charged_tokens bigint,
            charged_cost numeric
        )
        where part = any(owned);
    end if;
    if writes ? 'settle_call' then
        update calls
        set outcome = each.outcome, input_tokens = each.input_tokens, output_tokens = each.output_tokens,
            estimated = each.estimated, cost = each.cost, charged_tokens = each.charged_tokens,
            charged_cost = each.charged_cost, task_id = coalesce(task_id, task)
        from jsonb_to_recordset(writes -> 'settle_call') as each (
            part integer, id uuid, outcome text, input_tokens bigint, output_tokens bigint, estimated boolean,
            cost numeric, charged_tokens bigint, charged_cost numeric, task text
        )
        where calls.id = each.id and part = any(owned)
          and calls.id = any(array(select (jsonb_array_elements(writes -> 'settle_call') ->> 'id')::uuid));
    end if;
    -- The call that the next step is expected to begin with. The part is taken whether or not this is booked.
    if writes ? 'advance' then
        with expected as (
            select each.*, ours.* from jsonb_to_recordset(writes -> 'advance') as each (
                part integer, id uuid, job text, token uuid, kind text, role text, model text, step text,
                input_tokens bigint, cost numeric, currency text, charged_tokens bigint, charged_cost numeric
            ), lateral (
                select batch_id, call_cap(jobs) as cap from jobs
                where id = job and token = each.token and not paused and crashes = 0
                  -- A claim cannot know where a job that has run before goes on.
                  and (part = any(owned) or part = any(free) and started_at = clock() and replay_of is null and thread is null)
                offset 0
            ) ours
            where not exists (select from budgets where id in (job, batch_id)) and (
                select count(*) < cap and count(*) filter (where is_billed_failure(calls)) = 0
                from calls where job_id = job and kind in ('chat', 'embedding')
            )
        ),
        inserted as (
            insert into calls (id, job_id, batch_id, attempt, kind, role, model, step, input_tokens,
                               cost, currency, charged_tokens, charged_cost)
            select id, job, batch_id, token, kind, role, model, step, input_tokens,
                   cost, currency, charged_tokens, charged_cost
            from expected
        )
        select array_agg(part) into booked_ahead from expected;
    end if;

    if writes ? 'put_blob' then
        insert into checkpoint_blobs (thread_id, checkpoint_ns, channel, version, type, blob)
        select thread, namespace, channel, version, type, blobs[blob]
        from jsonb_to_recordset(writes -> 'put_blob') as each (
            part integer, thread text, namespace text, channel text, version text, type text, blob integer
        )
        where part = any(owned)
        on conflict do nothing;
    end if;
    if writes ? 'put_checkpoint' then
        insert into checkpoints (thread_id, checkpoint_ns, checkpoint_id, parent_checkpoint_id, checkpoint, metadata)
        select thread, namespace, id, parent, checkpoint::jsonb, metadata::jsonb
        from jsonb_to_recordset(writes -> 'put_checkpoint') as each (
            part integer, thread text, namespace text, id text, parent text, checkpoint text, metadata text
        )
        where part = any(owned)
        on conflict (thread_id, checkpoint_ns, checkpoint_id)
        do update set checkpoint = excluded.checkpoint, metadata = excluded.metadata;
    end if;
    if writes ? 'put_write' then
        insert into checkpoint_writes (thread_id, checkpoint_ns, checkpoint_id, task_id, task_path, idx, channel, type, blob)
        select thread, namespace, checkpoint, task, path, index, channel, type, blobs[blob]
        from jsonb_to_recordset(writes -> 'put_write') as each (
            part integer, thread text, namespace text, checkpoint text, task text, path text, index integer,
            channel text, type text, blob integer
        )
        where part = any(owned)
        on conflict do nothing;
    end if;

    if writes ? 'record_tool_call' then
        insert into events (job_id, kind, data, task_id)
        select job, 'tool', data::jsonb, call
        from jsonb_to_recordset(writes -> 'record_tool_call') as each (part integer, job text, data text, call text)
        where part = any(owned)
        on conflict do nothing;
    end if;
    if writes ? 'record_step' then
        insert into events (job_id, kind, data, task_id)
        select job, 'step', data::jsonb, task
        from jsonb_to_recordset(writes -> 'record_step') as each (part integer, job text, data text, task text)
        where part = any(owned)
        on conflict do nothing;
    end if;
    if writes ? 'put_marks' then
        insert into marks
        select job, key, value
        from jsonb_to_recordset(writes -> 'put_marks') as each (part integer, job text, marks text),
             json_each(each.marks::json)
        where part = any(owned)
        on conflict (job_id, key) do update set value = excluded.value;
    end if;

    -- After the claims, since a job that ends may count on another of its batch staying queued until the commit.
    if writes ? 'finish' then
        update jobs set state = 'done', result = each.result::json, result_kind = kind, error = null
        from jsonb_to_recordset(writes -> 'finish') as each (part integer, job text, result text, kind text)
        where id = any(owned_jobs) and id = job and part = any(owned);
    end if;

    return query select part, null::json, (part = any(booked_ahead)) is true from unnest(owned) part;
    if not has_claims then
        return;
    end if;
    -- As `claim` answers: for a job that is now ours, and for one that only its crashes kept from us.
    return query
    select part, to_json(claims), (part = any(booked_ahead)) is true
    from jsonb_to_recordset(parts) as asked (part integer, job text, token uuid, worker text, max_crashes integer),
         lateral (
             select from jobs
             where id = job and (
                 token = asked.token or state = 'queued' and reason is null and not paused and crashes > max_crashes
             )
             offset 0
         ) ours,
         lateral (select * from claims where id = job offset 0) claims
    where worker is not null;
end $_$;

CREATE FUNCTION public.sign_event() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    new.data = jsonb_build_object('by', signer()) || new.data;
    return new;
end $$;

CREATE FUNCTION public.signer() RETURNS text
    LANGUAGE sql STABLE
    AS $$
    select nullif(current_setting('copydesk.by', true), '')
$$;

CREATE TABLE public.site_subjects (
    id bigint NOT NULL,
    site text NOT NULL,
    post_id text,
    job_id text,
    title text NOT NULL,
    language text,
    title_terms text[] NOT NULL,
    key_terms text[] NOT NULL,
    weights json,
    model text,
    signs bit varying,
    vector real[],
    CONSTRAINT a_post_or_a_job CHECK (((post_id IS NULL) <> (job_id IS NULL)))
);

CREATE FUNCTION public.subjects_before(of_site text, job text) RETURNS SETOF public.site_subjects
    LANGUAGE sql STABLE
    AS $$
    select site_subjects.* from site_subjects left join jobs on jobs.id = job_id
    where site = of_site and (
        post_id is not null
        or state not in ('failed', 'cancelled') and (job is null or seq < (select seq from jobs where id = job))
    )
$$;

CREATE FUNCTION public.successor(job public.jobs) RETURNS text
    LANGUAGE sql STABLE
    AS $$
    select id from jobs other
    where row_key = job.row_key and batch_id <> job.batch_id
      and (state not in ('failed', 'cancelled') or is_rejected(other))
      and (created_at >= job.finished_at or exists (
          select from events where job_id = other.id and data ->> 'reason' = 'retry' and at >= job.finished_at
      ))
    order by seq desc limit 1
$$;

CREATE FUNCTION public.takes_over(job public.jobs) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    select coalesce(job.options ->> 'take_over' = 'true', false)
$$;

CREATE FUNCTION public.tasks_due() RETURNS TABLE(disconnected text[], lost boolean, waits boolean, turns boolean, declined boolean, ready boolean, callbacks boolean, schedules boolean)
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    AS $$
begin
    return query
    with recursive
    -- These two hop along an index, so the cost grows with neither a worker's jobs nor a receiver's backlog.
    owners as (
        (select worker_id as id from jobs where worker_id is not null order by 1 limit 1)
        union all
        select (select worker_id from jobs where worker_id > owners.id order by 1 limit 1) from owners where id is not null
    ),
    receivers as (
        select min(receiver) as name from callbacks where state = 'pending'
        union all
        select (select min(receiver) from callbacks where state = 'pending' and receiver > name)
        from receivers where name is not null
    )
    select array(select id from disconnected_workers()),
           exists (select from owners where id is not null and id not in (select id from live_workers)),
           coalesce(clock() >= (select run_after from jobs
                                where state = 'queued' and reason not in ('endpoint', 'budget', 'turn')
                                order by run_after limit 1), false)
               or (select true from jobs where state = 'queued' and reason = 'endpoint' order by queue limit 1) is true,
           (select true from jobs where state = 'queued' and reason = 'turn' order by series limit 1) is true,
           (select true from jobs where state = 'queued' and reason = 'node' order by seq limit 1) is true,
           (select true from jobs where state = 'queued' and reason is null and not paused order by queue limit 1) is true,
           exists (select from receivers where clock() >= (
               select min(next_attempt_at) from callbacks where state = 'pending' and receiver = name
           )),
           exists (select from schedules where next_at <= clock() and not paused and coalesce(retry_at <= clock(), true))
               or exists (
                   select from schedules
                   where stage is not null and not paused and coalesce(retry_at <= clock(), true)
                     and not exists (select from jobs where batch_id = last_batch and state in ('queued', 'running'))
               );
end $$;

CREATE FUNCTION public.tell(event text, subject text, job text, batch text, data jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    insert into news (channel, event, subject, job_id, batch_id, data)
    select name, event, subject, job, batch, data from channels
    where event = any(events) and (
        profiles = '{}' or job is null and batch is null
        or exists (select from jobs where id = job and profile_name = any(profiles))
        or job is null and exists (select from jobs where batch_id = batch and profile_name = any(profiles))
    )
    order by name
    on conflict do nothing;
end $$;

CREATE FUNCTION public.tell_of_call() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    perform tell_refusal(new.kind, new.model, new.outcome = 'no_credit');
    return null;
end $$;

CREATE FUNCTION public.tell_of_forgotten_worker() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    perform tell_of_loss(old);
    return null;
end $$;

CREATE FUNCTION public.tell_of_job() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    if new.state = 'held' then
        perform tell('job.held', new.id || ' ' || new.hold, new.id, new.batch_id, jsonb_build_object('hold', new.hold));
    else
        perform tell_refusal('site', coalesce(new.input ->> 'site', new.profile ->> 'site'), false);
    end if;
    return null;
end $$;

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
    earlier_queues text[] DEFAULT '{}'::text[] NOT NULL,
    CONSTRAINT workers_slots_check CHECK ((slots > 0))
);

CREATE FUNCTION public.tell_of_loss(worker public.workers) RETURNS void
    LANGUAGE sql
    AS $$
    select tell('worker.lost', worker.id, null, null, jsonb_build_object('name', worker.name))
$$;

CREATE FUNCTION public.tell_of_outages() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    perform case when code in ('model_auth', 'model_no_credit') then tell_refusal('model', key, code = 'model_no_credit')
                 else tell('endpoint.paused', key || ' ' || clock()::date, null, null,
                           jsonb_build_object('name', key, 'cause', value)) end
    from jsonb_each_text(new.outages), jsonb_extract_path_text(new.details, 'outage_codes', key) as code
    order by key;
    return null;
end $$;

CREATE FUNCTION public.tell_refusal(service text, name text, no_credit boolean) RETURNS void
    LANGUAGE sql
    AS $$
    select tell(
        'key.refused', concat_ws(' ', service, name, no_credit, clock()::date), null, null,
        jsonb_build_object('service', service, 'name', name, 'no_credit', no_credit)
    )
$$;

CREATE FUNCTION public.unindex_item() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    new.terms = null;
    new.embedded_by = null;
    delete from store_meanings where prefix = old.prefix and key = old.key;
    return new;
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
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    role text DEFAULT 'admin'::text NOT NULL,
    scope text[],
    CONSTRAINT api_keys_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'editor'::text, 'admin'::text]))),
    CONSTRAINT api_keys_scope_check CHECK ((cardinality(scope) > 0))
);

CREATE TABLE public.artifacts (
    job_id text NOT NULL,
    name text NOT NULL,
    data bytea NOT NULL
);

CREATE TABLE public.assistant_versions (
    assistant_id text NOT NULL,
    version integer NOT NULL,
    workflow text NOT NULL,
    name text NOT NULL,
    description text,
    config jsonb NOT NULL,
    context jsonb NOT NULL,
    metadata jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL
);

CREATE TABLE public.assistants (
    id text NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    updated_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    profile text
);

CREATE VIEW public.assistant_records AS
 SELECT assistant_versions.assistant_id,
    assistants.version,
    assistant_versions.workflow AS graph_id,
    assistant_versions.name,
    assistant_versions.description,
    assistant_versions.config,
    assistant_versions.context,
    assistant_versions.metadata,
    assistants.created_at,
    assistants.updated_at
   FROM (public.assistants
     JOIN public.assistant_versions USING (version))
  WHERE (assistant_versions.assistant_id = assistants.id);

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
    seq bigint NOT NULL,
    profiles text[],
    aged_out integer DEFAULT 0 NOT NULL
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
    needs_tokens bigint,
    needs_cost numeric,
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

CREATE TABLE public.channels (
    name text NOT NULL,
    events text[] NOT NULL,
    profiles text[] NOT NULL,
    gather interval NOT NULL,
    seen_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    token uuid,
    attempts integer DEFAULT 0 NOT NULL,
    not_before timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    error text,
    sent_at timestamp with time zone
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

CREATE TABLE public.marks (
    job_id text NOT NULL,
    key text NOT NULL,
    value json NOT NULL
);

CREATE VIEW public.claims AS
 SELECT id,
    state,
    custom_id,
    batch_id,
    workflow,
    version,
    profile,
    input,
    metadata,
    options,
    attempts,
    crashes,
    seq,
    priority,
    thread,
    replies,
    past_replies,
    public.clock() AS now,
    ( SELECT json_object_agg(marks.key, marks.value) AS json_object_agg
           FROM public.marks
          WHERE (marks.job_id = jobs.id)) AS marks,
    ((started_at = public.clock()) AND (replay_of IS NULL)) AS first_run,
    (EXISTS ( SELECT
           FROM public.budgets
          WHERE (budgets.id = ANY (ARRAY[jobs.id, jobs.batch_id])))) AS budgeted
   FROM public.jobs;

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

CREATE TABLE public.deletions (
    id text NOT NULL,
    profiles text[],
    deleted_by text DEFAULT public.signer() NOT NULL,
    at timestamp with time zone DEFAULT public.clock() NOT NULL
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

CREATE TABLE public.found_addresses (
    job_id text NOT NULL,
    digests uuid[] NOT NULL,
    signed jsonb
);

CREATE TABLE public.generated_webhook_secret (
    only_row boolean DEFAULT true NOT NULL,
    secret text NOT NULL,
    CONSTRAINT generated_webhook_secret_only_row_check CHECK (only_row)
);

CREATE TABLE public.idempotent_requests (
    api_key_id text NOT NULL,
    key text NOT NULL,
    fingerprint text NOT NULL,
    outcome jsonb,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL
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
    steady_since,
    earlier_queues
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
    steady_since,
    earlier_queues
   FROM public.live_workers worker
  WHERE ((NOT draining) AND (NOT (EXISTS ( SELECT
           FROM public.live_workers better
          WHERE ((worker.outages <> '{}'::jsonb) AND (NOT better.draining) AND (better.workflows @> worker.workflows) AND (better.earlier_queues @> worker.earlier_queues) AND (better.usable @> worker.usable) AND (EXISTS ( SELECT
                   FROM unnest(better.usable) entry(entry)
                  WHERE ((worker.outages ? entry.entry) AND (entry.entry <> ALL (worker.usable))))))))));

CREATE VIEW public.offers AS
 SELECT takers.id AS worker_id,
    queues.queue,
    takers.usable
   FROM public.takers,
    LATERAL ( SELECT public.queue_name(jsonb_each_text.key, (jsonb_each_text.value)::integer) AS queue
           FROM jsonb_each_text(takers.workflows) jsonb_each_text(key, value)
        UNION ALL
         SELECT unnest(takers.earlier_queues) AS unnest) queues;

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
        CASE
            WHEN ((max_calls IS NOT NULL) OR ((reason = 'budget'::text) AND (waits_for = id))) THEN public.budget_with_cap(jobs.*)
            ELSE ( SELECT to_json(budgets.*) AS to_json
               FROM public.budgets
              WHERE (budgets.id = jobs.id))
        END AS budget,
    created_at,
    run_after,
    started_at,
    finished_at,
    result_kind,
    thread,
    taken_over_by
   FROM public.jobs;

ALTER TABLE public.jobs ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.jobs_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.known_rows (
    key uuid NOT NULL,
    aged_out boolean DEFAULT false NOT NULL
);

CREATE TABLE public.news (
    seq bigint NOT NULL,
    channel text NOT NULL,
    event text NOT NULL,
    subject text NOT NULL,
    job_id text,
    batch_id text,
    data jsonb NOT NULL,
    at timestamp with time zone DEFAULT public.clock() NOT NULL,
    token uuid,
    sent boolean DEFAULT false NOT NULL
);

ALTER TABLE public.news ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.news_seq_seq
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

COMMENT ON COLUMN public.passages.terms IS 'Its words, and outside English their stems, as in de0haus';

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
    place timestamp with time zone,
    post_text_id text,
    media_text_id text,
    status text
);

ALTER TABLE public.schedules ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.schedules_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.site_posts (
    site text NOT NULL,
    id text NOT NULL,
    link text NOT NULL,
    title text NOT NULL,
    status text NOT NULL,
    published_at timestamp with time zone,
    job_id text,
    summary text NOT NULL,
    headings text[] NOT NULL,
    text text NOT NULL,
    links text[] NOT NULL,
    seen_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    is_read boolean DEFAULT true NOT NULL,
    listed_date timestamp with time zone
);

ALTER TABLE public.site_subjects ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.site_subjects_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.site_syncs (
    site text NOT NULL,
    origin text NOT NULL,
    synced_at timestamp with time zone,
    read_whole_at timestamp with time zone
);

CREATE TABLE public.site_terms (
    site text NOT NULL,
    term text NOT NULL COLLATE pg_catalog."C",
    posts integer NOT NULL
);

CREATE TABLE public.store_meanings (
    prefix text NOT NULL,
    key text NOT NULL,
    signs bit varying NOT NULL,
    vector real[] NOT NULL
);

CREATE TABLE public.store_migrations (
    v integer NOT NULL
);

CREATE TABLE public.threads (
    id text NOT NULL,
    profile text NOT NULL,
    workflow text,
    version integer,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    kept boolean DEFAULT false NOT NULL,
    ttl interval,
    state json,
    state_is_current boolean DEFAULT true NOT NULL,
    last_job text,
    before json,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    updated_at timestamp with time zone DEFAULT public.clock() NOT NULL
);

CREATE VIEW public.thread_records AS
 SELECT threads.id,
    threads.profile,
    threads.workflow,
    threads.metadata,
        CASE
            WHEN public.is_busy(threads.id) THEN 'busy'::text
            WHEN (last.state = 'failed'::text) THEN 'error'::text
            WHEN (((last.id IS NULL) OR (last.state = 'held'::text) OR (last.taken_over_by IS NOT NULL)) AND (json_array_length((threads.state -> 'next'::text)) > 0)) THEN 'interrupted'::text
            WHEN (EXISTS ( SELECT
               FROM public.jobs
              WHERE ((jobs.thread = threads.id) AND (jobs.finished_at IS NULL) AND (jobs.state = 'queued'::text)))) THEN 'interrupted'::text
            ELSE 'idle'::text
        END AS status,
    threads.state,
    ((EXTRACT(epoch FROM threads.ttl))::double precision / (60)::double precision) AS ttl,
    threads.created_at,
    threads.updated_at
   FROM (public.threads
     LEFT JOIN public.jobs last ON ((last.id = threads.last_job)));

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

CREATE UNLOGGED TABLE public.worker_connections (
    worker_id text NOT NULL,
    backend integer NOT NULL,
    server_started_at timestamp with time zone NOT NULL
);

CREATE TABLE public.workflows (
    name text NOT NULL,
    version integer NOT NULL,
    input_schema jsonb,
    mermaid text,
    serial_by text,
    published_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    description text,
    outline json
);

INSERT INTO public.api_keys VALUES ('key_f8a29e31fa636b46', 'client', 'ac86fa56a8157f5097e2d74103cd4f28d1f800e486717ab4dfd6e3ac03350a89', '2026-12-31 09:33:50.41394+00', 'editor', '{default}');

INSERT INTO public.batch_rows VALUES ('batch_c138d306a6539cd2', 0, 'job_ddb7e681e682b0ca', false, NULL);
INSERT INTO public.batch_rows VALUES ('batch_a9c97c4fff306075', 0, 'job_688e2bf2906801da', false, NULL);

INSERT INTO public.batches OVERRIDING SYSTEM VALUE VALUES ('batch_c138d306a6539cd2', 'site sync news', NULL, NULL, '2026-12-31 09:33:50.507344+00', '2026-12-31 09:33:50.507344+00', '["site", "depth"]', 0, 0, 1, '{default}', 0);
INSERT INTO public.batches OVERRIDING SYSTEM VALUE VALUES ('batch_a9c97c4fff306075', 'week 1', NULL, NULL, '2026-12-31 09:34:06.64531+00', '2026-12-31 09:34:06.64531+00', '["custom_id", "topic"]', 0, 0, 2, '{default}', 0);

INSERT INTO public.budgets VALUES ('batch_a9c97c4fff306075', 900000, NULL, NULL, 0, 0, false, NULL, NULL);

INSERT INTO public.calls VALUES ('1789204f-21c2-4b86-ba7c-69a7e66f3e49', 'job_7bf248c53943c22a', NULL, '48cea449-d3b8-43c6-94e3-85f177b430c7', '2026-12-31 09:33:57.47025+00', 'chat', 'researcher', 'test-model', 'ok', 149, 5, false, NULL, NULL, 154, NULL, '7f5fbc68-953a-4404-980b-da1eebc8c82c', 'queries', NULL);
INSERT INTO public.calls VALUES ('45b8140d-bdfc-411c-8595-f796e61c12e7', 'job_7bf248c53943c22a', NULL, '48cea449-d3b8-43c6-94e3-85f177b430c7', '2026-12-31 09:33:58.589255+00', 'chat', 'planner', 'test-model', 'ok', 806, 11, false, NULL, NULL, 817, NULL, '38fde165-a323-8e12-9575-e39b189febef', 'planner', NULL);
INSERT INTO public.calls VALUES ('c7c39e2d-8991-40b4-a6e2-96a131cd5063', 'job_7bf248c53943c22a', NULL, '48cea449-d3b8-43c6-94e3-85f177b430c7', '2026-12-31 09:33:59.22689+00', 'chat', 'writer', 'test-model', 'ok', 1001, 119, false, NULL, NULL, 1120, NULL, 'a8bc80b4-28bd-f160-fdb0-fdfa562fa1ef', 'writer', NULL);
INSERT INTO public.calls VALUES ('8080b7ed-b703-4001-8b5c-25cb4a939cfe', 'job_7bf248c53943c22a', NULL, '48cea449-d3b8-43c6-94e3-85f177b430c7', '2026-12-31 09:34:00.972212+00', 'chat', 'reviewer', 'test-model', 'ok', 556, 24, false, NULL, NULL, 580, NULL, '91fe553d-41c6-3b3a-1a2a-1e7404d228e4', 'reviewer', NULL);
INSERT INTO public.calls VALUES ('b9c02a60-f4eb-480e-a0d3-5eac0c43d47b', 'job_7bf248c53943c22a', NULL, '48cea449-d3b8-43c6-94e3-85f177b430c7', '2026-12-31 09:34:01.148544+00', 'chat', 'editor', 'test-model', 'ok', 911, 4, false, NULL, NULL, 915, NULL, 'd87d794f-2e61-4872-c5b4-7800442f1ea3', 'editor', NULL);
INSERT INTO public.calls VALUES ('6e299b34-d629-46dd-bc62-e36e45b9a3a7', 'job_83cf7a8f2211dcd7', NULL, 'd2ffecf3-e40a-4454-97f2-11fd071b6075', '2026-12-31 09:34:01.800411+00', 'chat', 'researcher', 'test-model', 'ok', 149, 5, false, NULL, NULL, 154, NULL, 'a5ecb386-8a42-65ce-b137-07177fd70319', 'queries', NULL);
INSERT INTO public.calls VALUES ('d3e3d989-09e0-447e-a732-9043a26d5e50', 'job_83cf7a8f2211dcd7', NULL, 'd2ffecf3-e40a-4454-97f2-11fd071b6075', '2026-12-31 09:34:02.019042+00', 'chat', 'planner', 'test-model', 'ok', 806, 11, false, NULL, NULL, 817, NULL, 'ed012e3c-664e-3022-2c4e-33fdb4258a1e', 'planner', NULL);
INSERT INTO public.calls VALUES ('f11bbea4-98f1-447d-9ab9-8c3051a70ed1', 'job_83cf7a8f2211dcd7', NULL, 'd2ffecf3-e40a-4454-97f2-11fd071b6075', '2026-12-31 09:34:02.263152+00', 'chat', 'writer', 'test-model', 'ok', 1001, 119, false, NULL, NULL, 1120, NULL, '0274180d-c101-f492-d17d-cdfd8fbdd0bd', 'writer', NULL);
INSERT INTO public.calls VALUES ('e8477f49-36dd-4c7e-a608-573f5e435564', 'job_83cf7a8f2211dcd7', NULL, 'd2ffecf3-e40a-4454-97f2-11fd071b6075', '2026-12-31 09:34:02.412216+00', 'chat', 'reviewer', 'test-model', 'ok', 556, 29, false, NULL, NULL, 585, NULL, '6e854a8b-6d19-f9ba-fced-c9aa8c367f43', 'reviewer', NULL);
INSERT INTO public.calls VALUES ('e9a80bd4-dd8c-49bb-888a-9f3d277a5648', 'job_83cf7a8f2211dcd7', NULL, 'd2ffecf3-e40a-4454-97f2-11fd071b6075', '2026-12-31 09:34:02.604314+00', 'chat', 'editor', 'test-model', 'ok', 911, 4, false, NULL, NULL, 915, NULL, '7dcca523-51c0-0866-0c03-72ead9d58c9a', 'editor', NULL);
INSERT INTO public.calls VALUES ('47c45b3a-bbb2-4fa7-a6bb-b9f8231e02ed', 'job_bb1a93c7f9eee4a2', NULL, 'c6aae412-cd96-4803-b37b-964f53db093f', '2026-12-31 09:34:03.140277+00', 'chat', 'researcher', 'test-model', 'ok', 149, 5, false, NULL, NULL, 154, NULL, '6853707b-59be-10ca-89df-3d92c33d65b4', 'queries', NULL);
INSERT INTO public.calls VALUES ('8f6d5c12-1944-4121-8cd6-8d0a60509aa8', 'job_bb1a93c7f9eee4a2', NULL, 'c6aae412-cd96-4803-b37b-964f53db093f', '2026-12-31 09:34:03.407187+00', 'chat', 'planner', 'test-model', 'ok', 806, 11, false, NULL, NULL, 817, NULL, 'd86152ba-86d4-1281-8b55-a84b426b2020', 'planner', NULL);
INSERT INTO public.calls VALUES ('97f36596-9e5f-4f03-a0f7-258fe82f9f76', 'job_bb1a93c7f9eee4a2', NULL, 'c6aae412-cd96-4803-b37b-964f53db093f', '2026-12-31 09:34:03.589013+00', 'chat', 'writer', 'test-model', 'model_rejected', 0, 0, false, NULL, NULL, 0, NULL, '248a2274-5f1c-52ef-c460-4962a1ae7a70', 'writer', NULL);
INSERT INTO public.calls VALUES ('eda2101a-69e1-4df5-9442-c542e9e7f223', 'job_047786eeff959b7a', NULL, '3a866e01-0504-462c-ac39-16d359abd623', '2026-12-31 09:34:04.206636+00', 'chat', 'ask', 'test-model', 'ok', 107, 2, false, NULL, NULL, 109, NULL, '8e304e9f-8699-6947-529b-0f70a8c64d43', 'model', NULL);
INSERT INTO public.calls VALUES ('131ee90a-3bd3-4e21-8ae0-ea521827fba5', 'job_8d293379fcf15baf', NULL, '13ff8ab3-9683-4953-8ab9-0757a7adb7ed', '2026-12-31 09:34:04.483334+00', 'chat', 'researcher', 'test-model', 'ok', 149, 5, false, NULL, NULL, 154, NULL, '43fa9d3b-3335-67a1-b020-4044bdd6d32e', 'queries', NULL);
INSERT INTO public.calls VALUES ('06d2f557-b757-4ca6-af87-1c4b8298ca1c', 'job_8d293379fcf15baf', NULL, '13ff8ab3-9683-4953-8ab9-0757a7adb7ed', '2026-12-31 09:34:04.858341+00', 'chat', 'planner', 'test-model', 'ok', 806, 11, false, NULL, NULL, 817, NULL, 'd256c68a-9633-ef9c-70be-0b350f5ea76b', 'planner', NULL);
INSERT INTO public.calls VALUES ('8c4e36ed-feca-4ece-95b6-137f42b28dca', 'job_8d293379fcf15baf', NULL, '13ff8ab3-9683-4953-8ab9-0757a7adb7ed', '2026-12-31 09:34:05.150693+00', 'chat', 'writer', 'test-model', 'ok', 1001, 119, false, NULL, NULL, 1120, NULL, '72509dce-c40b-9e7f-4206-90a47b9ec055', 'writer', NULL);
INSERT INTO public.calls VALUES ('532f7cfb-7a71-41e0-a810-a3da05e64852', 'job_de3b10fbf90c8bd7', NULL, '767fb384-96b0-4be7-92dd-89a4c529939a', '2026-12-31 09:34:05.674176+00', 'chat', 'researcher', 'test-model', 'ok', 149, 5, false, NULL, NULL, 154, NULL, '85ecb8ab-1451-6380-bf6e-ff02bb502f8e', 'queries', NULL);
INSERT INTO public.calls VALUES ('008db8f5-b29a-4b2e-8f46-6a942486f502', 'job_de3b10fbf90c8bd7', NULL, '767fb384-96b0-4be7-92dd-89a4c529939a', '2026-12-31 09:34:05.906565+00', 'chat', 'planner', 'test-model', 'ok', 806, 11, false, NULL, NULL, 817, NULL, 'e2f4e238-d3ca-ddfc-26ae-cf0cd00211d1', 'planner', NULL);
INSERT INTO public.calls VALUES ('60092046-bc3d-43af-95a4-3c99447a6600', 'job_8d293379fcf15baf', NULL, '13ff8ab3-9683-4953-8ab9-0757a7adb7ed', '2026-12-31 09:34:05.311811+00', 'chat', 'reviewer', 'test-model', 'abandoned', 908, 0, true, NULL, NULL, 3272, NULL, '20885aad-c759-6a1d-4ae9-a29bc9dd4411', 'reviewer', NULL);
INSERT INTO public.calls VALUES ('4773226e-ed6b-4d67-a8de-db1862d5095b', 'job_de3b10fbf90c8bd7', NULL, '767fb384-96b0-4be7-92dd-89a4c529939a', '2026-12-31 09:34:06.187739+00', 'chat', 'writer', 'test-model', 'ok', 1001, 119, false, NULL, NULL, 1120, NULL, 'afdc4e5a-7050-b446-306f-d84eaab07b54', 'writer', NULL);
INSERT INTO public.calls VALUES ('0bf89c0c-4a8a-4453-a7ad-850644ff7f94', 'job_de3b10fbf90c8bd7', NULL, '767fb384-96b0-4be7-92dd-89a4c529939a', '2026-12-31 09:34:06.372959+00', 'chat', 'reviewer', 'test-model', NULL, 908, 0, true, NULL, NULL, 3270, NULL, '78e1254a-f966-c6e3-14fb-828ef4df994c', 'reviewer', NULL);

INSERT INTO public.channels VALUES ('team', '{worker.lost,key.refused,endpoint.paused,budget.reached,batch.paused,schedule.problem,job.held,batch.done}', '{}', '01:00:00', '2026-12-31 09:33:47.537191+00', NULL, 0, '-infinity', NULL, NULL);

INSERT INTO public.checkpoint_blobs VALUES ('ada', '', '__start__', '00000000000000000000000000000001.0.3238563588862269', 'msgpack', '\x81a3736179a568656c6c6f');
INSERT INTO public.checkpoint_blobs VALUES ('ada', '', 'log', '00000000000000000000000000000003.0.6469075938484773', 'msgpack', '\x91a7312068656c6c6f');
INSERT INTO public.checkpoint_blobs VALUES ('ada', '', 'log', '00000000000000000000000000000004.0.32573492908958757', 'msgpack', '\x92a7312068656c6c6fa7322068656c6c6f');
INSERT INTO public.checkpoint_blobs VALUES ('ada', '', '__start__', '00000000000000000000000000000005.0.6541577488878773', 'msgpack', '\x81a3736179a361736b');
INSERT INTO public.checkpoint_blobs VALUES ('ada', '', 'log', '00000000000000000000000000000007.0.4170319169994904', 'msgpack', '\x93a7312068656c6c6fa7322068656c6c6fa5312061736b');
INSERT INTO public.checkpoint_blobs VALUES ('job_ddb7e681e682b0ca', '', '__start__', '00000000000000000000000000000001.0.9771882090919456', 'msgpack', '\x82a473697465a46e657773a56465707468a76368616e676573');
INSERT INTO public.checkpoint_blobs VALUES ('job_ddb7e681e682b0ca', '', '__end__', '00000000000000000000000000000002.0.8024772390351981', 'msgpack', '\x87a473697465a46e657773a5706f73747301a36e657701a76368616e67656400a772656d6f76656400aa756e7265616461626c6500a56e6f74657390');
INSERT INTO public.checkpoint_blobs VALUES ('job_ddb7e681e682b0ca', '', '__previous__', '00000000000000000000000000000002.0.8024772390351981', 'msgpack', '\x87a473697465a46e657773a5706f73747301a36e657701a76368616e67656400a772656d6f76656400aa756e7265616461626c6500a56e6f74657390');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', '__start__', '00000000000000000000000000000001.0.9553224969380862', 'msgpack', '\x8ea86c616e6775616765c0a5776f726473cd0320a861756469656e6365c0a4746f6e65c0a86b6579776f72647390ac696e737472756374696f6e73c0a473697465c0a863617465676f7279c0a47461677390a5746f706963ac4d61746368612c20646f6e65a76f75746c696e6590a7736f757263657390a4736c7567c0aa7075626c6973685f6174c0');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'plan', '00000000000000000000000000000004.0.3989355294523883', 'msgpack', '\x85a86c616e6775616765c0a76f75746c696e6590a77175657269657393ac4d61746368612c20646f6e65ac6d6174636861207368616465af6d6174636861206772696e64696e67a561736b656493ac4d61746368612c20646f6e65ac6d6174636861207368616465af6d6174636861206772696e64696e67a6616e676c657392ac6d6174636861207368616465af6d6174636861206772696e64696e67');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'near_posts', '00000000000000000000000000000004.0.3989355294523883', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'passages', '00000000000000000000000000000006.0.6334939167970158', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720189a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201a46c617374c3');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'research', '00000000000000000000000000000006.0.6334939167970158', 'msgpack', '\x86a8736561726368656493ac4d61746368612c20646f6e65ac6d6174636861207368616465af6d6174636861206772696e64696e67a5706167657380a5737061726590a577686f6c6591a96d61746368612e6d64a47365656e92a83131643665383263a86632343733653737a77573656c65737390');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'dossier', '00000000000000000000000000000006.0.6334939167970158', 'msgpack', '\x84a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'contents', '00000000000000000000000000000006.0.6334939167970158', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'notes', '00000000000000000000000000000006.0.6334939167970158', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'first_reading', '00000000000000000000000000000006.0.6334939167970158', 'msgpack', '\x920102');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'plan', '00000000000000000000000000000008.0.7582064856423171', 'msgpack', '\x8ba86c616e6775616765c0a76f75746c696e6590a77175657269657390a561736b656493ac4d61746368612c20646f6e65ac6d6174636861207368616465af6d6174636861206772696e64696e67a6616e676c657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a873656374696f6e7380a46b696e64a96578706c61696e6572a770726f6d697365bb546f206b6e6f7720686f77206d6174636861206973206d6164652ea6666f6c6c6f7790a9636f6e666c6963747390a76d697373696e6790');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'parts', '00000000000000000000000000000008.0.7582064856423171', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f66666572656490a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'to_write', '00000000000000000000000000000008.0.7582064856423171', 'msgpack', '\x9100');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'passages', '00000000000000000000000000000010.0.36747017181891084', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720189a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201a46c617374c3');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'research', '00000000000000000000000000000010.0.36747017181891084', 'msgpack', '\x86a8736561726368656493ac4d61746368612c20646f6e65ac6d6174636861207368616465af6d6174636861206772696e64696e67a5706167657380a5737061726590a577686f6c6591a96d61746368612e6d64a47365656e92a83131643665383263a86632343733653737a77573656c65737390');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'dossier', '00000000000000000000000000000010.0.36747017181891084', 'msgpack', '\x84a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'contents', '00000000000000000000000000000010.0.36747017181891084', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'notes', '00000000000000000000000000000010.0.36747017181891084', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'parts', '00000000000000000000000000000010.0.36747017181891084', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'parts', '00000000000000000000000000000012.0.07683635995762894', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a5647261667486a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b315d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6ea0a6636c61696d7390a46761707390a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'to_write', '00000000000000000000000000000012.0.07683635995762894', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'added_steps_done', '00000000000000000000000000000012.0.07683635995762894', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'parts', '00000000000000000000000000000014.0.32552684439065693', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a5647261667487a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b315d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6ea0a6636c61696d73968ba474657874a64d6174636861a57374617274ffa3656e64ffa563697465739101a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca46b696e64a57469746c65a769735f66616374c28ca474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea5737461727400a3656e6424a563697465739101a36f776ec3a870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c3a865766964656e63659102a570726f6f669183a6736f7572636502a5737461727400a3656e641f8ca474657874b649742067726f777320696e207468652073686164652ea5737461727425a3656e643fa563697465739101a36f776ec3a870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c3a865766964656e63659101a570726f6f669183a6736f7572636501a5737461727400a3656e64198aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea5737461727441a3656e64cce5a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c28aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cce7a3656e64cd018ba5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c28aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cd018da3656e64cd0231a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c2a46761707390a7636865636b6564c3a76561726c696572c0a87265766965776564c3a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'reviewers', '00000000000000000000000000000014.0.32552684439065693', 'msgpack', '\x9183a5656e747279a764656661756c74a56d6f64656caa746573742d6d6f64656ca36b6579b8646538336465613266373032616634313834646562626562');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'parts', '00000000000000000000000000000016.0.8845593209497724', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a5647261667489a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b315d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6ea0a6636c61696d73968ba474657874a64d6174636861a57374617274ffa3656e64ffa563697465739101a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca46b696e64a57469746c65a769735f66616374c28ca474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea5737461727400a3656e6424a563697465739101a36f776ec3a870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c3a865766964656e63659102a570726f6f669183a6736f7572636502a5737461727400a3656e641f8ca474657874b649742067726f777320696e207468652073686164652ea5737461727425a3656e643fa563697465739101a36f776ec3a870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c3a865766964656e63659101a570726f6f669183a6736f7572636501a5737461727400a3656e64198aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea5737461727441a3656e64cce5a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c28aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cce7a3656e64cd018ba5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c28aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cd018da3656e64cd0231a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c2a46761707390a7636865636b6564c3a5656469747390a8736561726368657390a76561726c696572c0a87265766965776564c3a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'editors_notes', '00000000000000000000000000000016.0.8845593209497724', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'added_steps_done', '00000000000000000000000000000018.0.008025769706315189', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'sources', '00000000000000000000000000000018.0.008025769706315189', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720188a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'review', '00000000000000000000000000000018.0.008025769706315189', 'msgpack', '\x89a8617070726f766564c3ab617070726f7665645f6279c0a866696e64696e677390a56e6f74657390a6636c61696d739689a474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea870617373616765739101a865766964656e63659101a570726f6f669183a6736f7572636501a5737461727400a3656e641fa776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172740aa3656e642e89a474657874b649742067726f777320696e207468652073686164652ea870617373616765739101a865766964656e63659100a570726f6f669183a6736f7572636500a5737461727400a3656e6419a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172742fa3656e644989a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172744ba3656e64ccef89a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274ccf1a3656e64cd019589a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274cd0197a3656e64cd023b8aa474657874a64d6174636861a8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca5737461727402a3656e6408a46b696e64a57469746c65a97265766973696f6e7300a5776f72647373ab776f7264735f61736b656478a97265766965776572739183a5656e747279a764656661756c74a56d6f64656caa746573742d6d6f64656ca36b6579b8646538336465613266373032616634313834646562626562');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'dossier', '00000000000000000000000000000019.0.13750623514183657', 'msgpack', '\x84a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'sources', '00000000000000000000000000000019.0.13750623514183657', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720188a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201');
INSERT INTO public.checkpoint_blobs VALUES ('job_7bf248c53943c22a', '', 'review', '00000000000000000000000000000019.0.13750623514183657', 'msgpack', '\x89a8617070726f766564c3ab617070726f7665645f6279c0a866696e64696e677390a56e6f74657390a6636c61696d739689a474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea870617373616765739101a865766964656e63659101a570726f6f669183a6736f7572636501a5737461727400a3656e641fa776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172740aa3656e642e89a474657874b649742067726f777320696e207468652073686164652ea870617373616765739101a865766964656e63659100a570726f6f669183a6736f7572636500a5737461727400a3656e6419a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172742fa3656e644989a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172744ba3656e64ccef89a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274ccf1a3656e64cd019589a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274cd0197a3656e64cd023b8aa474657874a64d6174636861a8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca5737461727402a3656e6408a46b696e64a57469746c65a97265766973696f6e7300a5776f72647373ab776f7264735f61736b656478a97265766965776572739183a5656e747279a764656661756c74a56d6f64656caa746573742d6d6f64656ca36b6579b8646538336465613266373032616634313834646562626562');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', '__start__', '00000000000000000000000000000001.0.2627008251706656', 'msgpack', '\x8ea86c616e6775616765c0a5776f726473cd0320a861756469656e6365c0a4746f6e65c0a86b6579776f72647390ac696e737472756374696f6e73c0a473697465c0a863617465676f7279c0a47461677390a5746f706963ac4d61746368612c2068656c64a76f75746c696e6590a7736f757263657390a4736c7567c0aa7075626c6973685f6174c0');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'plan', '00000000000000000000000000000004.0.6816987497076872', 'msgpack', '\x85a86c616e6775616765c0a76f75746c696e6590a77175657269657393ac4d61746368612c2068656c64ac6d6174636861207368616465af6d6174636861206772696e64696e67a561736b656493ac4d61746368612c2068656c64ac6d6174636861207368616465af6d6174636861206772696e64696e67a6616e676c657392ac6d6174636861207368616465af6d6174636861206772696e64696e67');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'near_posts', '00000000000000000000000000000004.0.6816987497076872', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'passages', '00000000000000000000000000000006.0.3729340687432816', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720189a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201a46c617374c3');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'research', '00000000000000000000000000000006.0.3729340687432816', 'msgpack', '\x86a8736561726368656493ac4d61746368612c2068656c64ac6d6174636861207368616465af6d6174636861206772696e64696e67a5706167657380a5737061726590a577686f6c6591a96d61746368612e6d64a47365656e92a83131643665383263a86632343733653737a77573656c65737390');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'dossier', '00000000000000000000000000000006.0.3729340687432816', 'msgpack', '\x84a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'contents', '00000000000000000000000000000006.0.3729340687432816', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'notes', '00000000000000000000000000000006.0.3729340687432816', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'first_reading', '00000000000000000000000000000006.0.3729340687432816', 'msgpack', '\x920102');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'plan', '00000000000000000000000000000008.0.06655277072795407', 'msgpack', '\x8ba86c616e6775616765c0a76f75746c696e6590a77175657269657390a561736b656493ac4d61746368612c2068656c64ac6d6174636861207368616465af6d6174636861206772696e64696e67a6616e676c657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a873656374696f6e7380a46b696e64a96578706c61696e6572a770726f6d697365bb546f206b6e6f7720686f77206d6174636861206973206d6164652ea6666f6c6c6f7790a9636f6e666c6963747390a76d697373696e6790');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'parts', '00000000000000000000000000000008.0.06655277072795407', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f66666572656490a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'to_write', '00000000000000000000000000000008.0.06655277072795407', 'msgpack', '\x9100');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'passages', '00000000000000000000000000000010.0.7326499498919888', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720189a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201a46c617374c3');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'added_steps_done', '00000000000000000000000000000012.0.588713215162678', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'research', '00000000000000000000000000000010.0.7326499498919888', 'msgpack', '\x86a8736561726368656493ac4d61746368612c2068656c64ac6d6174636861207368616465af6d6174636861206772696e64696e67a5706167657380a5737061726590a577686f6c6591a96d61746368612e6d64a47365656e92a83131643665383263a86632343733653737a77573656c65737390');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'dossier', '00000000000000000000000000000010.0.7326499498919888', 'msgpack', '\x84a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'contents', '00000000000000000000000000000010.0.7326499498919888', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'notes', '00000000000000000000000000000010.0.7326499498919888', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'parts', '00000000000000000000000000000010.0.7326499498919888', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'parts', '00000000000000000000000000000012.0.6183860765166038', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a5647261667486a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b315d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6ea0a6636c61696d7390a46761707390a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'to_write', '00000000000000000000000000000012.0.6183860765166038', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'added_steps_done', '00000000000000000000000000000012.0.6183860765166038', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'parts', '00000000000000000000000000000014.0.43911078409963045', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a5647261667487a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b315d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6eae497420697320746f6f206472792ea6636c61696d73968ba474657874a64d6174636861a57374617274ffa3656e64ffa563697465739101a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca46b696e64a57469746c65a769735f66616374c28ca474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea5737461727400a3656e6424a563697465739101a36f776ec3a870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c3a865766964656e63659102a570726f6f669183a6736f7572636502a5737461727400a3656e641f8ca474657874b649742067726f777320696e207468652073686164652ea5737461727425a3656e643fa563697465739101a36f776ec3a870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c3a865766964656e63659101a570726f6f669183a6736f7572636501a5737461727400a3656e64198aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea5737461727441a3656e64cce5a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c28aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cce7a3656e64cd018ba5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c28aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cd018da3656e64cd0231a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c2a46761707390a7636865636b6564c3a76561726c696572c0a87265766965776564c3a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'reviewers', '00000000000000000000000000000014.0.43911078409963045', 'msgpack', '\x9183a5656e747279a764656661756c74a56d6f64656caa746573742d6d6f64656ca36b6579b8646538336465613266373032616634313834646562626562');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'parts', '00000000000000000000000000000016.0.2504450374710474', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a5647261667489a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b315d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6eae497420697320746f6f206472792ea6636c61696d73968ba474657874a64d6174636861a57374617274ffa3656e64ffa563697465739101a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca46b696e64a57469746c65a769735f66616374c28ca474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea5737461727400a3656e6424a563697465739101a36f776ec3a870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c3a865766964656e63659102a570726f6f669183a6736f7572636502a5737461727400a3656e641f8ca474657874b649742067726f777320696e207468652073686164652ea5737461727425a3656e643fa563697465739101a36f776ec3a870617373616765739101a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c3a865766964656e63659101a570726f6f669183a6736f7572636501a5737461727400a3656e64198aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea5737461727441a3656e64cce5a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c28aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cce7a3656e64cd018ba5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c28aa474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea57374617274cd018da3656e64cd0231a5636974657390a36f776ec2a8706173736167657390a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca769735f66616374c2a46761707390a7636865636b6564c3a5656469747390a8736561726368657390a76561726c696572c0a87265766965776564c3a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'editors_notes', '00000000000000000000000000000016.0.2504450374710474', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'added_steps_done', '00000000000000000000000000000018.0.44777746812424435', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'sources', '00000000000000000000000000000018.0.44777746812424435', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720188a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201');
INSERT INTO public.checkpoint_blobs VALUES ('job_83cf7a8f2211dcd7', '', 'review', '00000000000000000000000000000018.0.44777746812424435', 'msgpack', '\x89a8617070726f766564c2ab617070726f7665645f6279c0a866696e64696e677391ae497420697320746f6f206472792ea56e6f74657390a6636c61696d739689a474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea870617373616765739101a865766964656e63659101a570726f6f669183a6736f7572636501a5737461727400a3656e641fa776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172740aa3656e642e89a474657874b649742067726f777320696e207468652073686164652ea870617373616765739101a865766964656e63659100a570726f6f669183a6736f7572636500a5737461727400a3656e6419a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172742fa3656e644989a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172744ba3656e64ccef89a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274ccf1a3656e64cd019589a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274cd0197a3656e64cd023b8aa474657874a64d6174636861a8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca5737461727402a3656e6408a46b696e64a57469746c65a97265766973696f6e7300a5776f72647373ab776f7264735f61736b656478a97265766965776572739183a5656e747279a764656661756c74a56d6f64656caa746573742d6d6f64656ca36b6579b8646538336465613266373032616634313834646562626562');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', '__start__', '00000000000000000000000000000001.0.39106876687647807', 'msgpack', '\x8ea86c616e6775616765c0a5776f726473cd0320a861756469656e6365c0a4746f6e65c0a86b6579776f72647390ac696e737472756374696f6e73c0a473697465c0a863617465676f7279c0a47461677390a5746f706963ae4d61746368612c206661696c6564a76f75746c696e6590a7736f757263657390a4736c7567c0aa7075626c6973685f6174c0');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'plan', '00000000000000000000000000000004.0.5070686857752891', 'msgpack', '\x85a86c616e6775616765c0a76f75746c696e6590a77175657269657393ae4d61746368612c206661696c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a561736b656493ae4d61746368612c206661696c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a6616e676c657392ac6d6174636861207368616465af6d6174636861206772696e64696e67');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'near_posts', '00000000000000000000000000000004.0.5070686857752891', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'passages', '00000000000000000000000000000006.0.793457512947965', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720189a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201a46c617374c3');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'research', '00000000000000000000000000000006.0.793457512947965', 'msgpack', '\x86a8736561726368656493ae4d61746368612c206661696c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a5706167657380a5737061726590a577686f6c6591a96d61746368612e6d64a47365656e92a83131643665383263a86632343733653737a77573656c65737390');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'dossier', '00000000000000000000000000000006.0.793457512947965', 'msgpack', '\x84a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'contents', '00000000000000000000000000000006.0.793457512947965', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'notes', '00000000000000000000000000000006.0.793457512947965', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'first_reading', '00000000000000000000000000000006.0.793457512947965', 'msgpack', '\x920102');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'plan', '00000000000000000000000000000008.0.6066739223319285', 'msgpack', '\x8ba86c616e6775616765c0a76f75746c696e6590a77175657269657390a561736b656493ae4d61746368612c206661696c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a6616e676c657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a873656374696f6e7380a46b696e64a96578706c61696e6572a770726f6d697365bb546f206b6e6f7720686f77206d6174636861206973206d6164652ea6666f6c6c6f7790a9636f6e666c6963747390a76d697373696e6790');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'parts', '00000000000000000000000000000008.0.6066739223319285', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f66666572656490a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'to_write', '00000000000000000000000000000008.0.6066739223319285', 'msgpack', '\x9100');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'passages', '00000000000000000000000000000010.0.4133752028036134', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720189a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201a46c617374c3');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'research', '00000000000000000000000000000010.0.4133752028036134', 'msgpack', '\x86a8736561726368656493ae4d61746368612c206661696c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a5706167657380a5737061726590a577686f6c6591a96d61746368612e6d64a47365656e92a83131643665383263a86632343733653737a77573656c65737390');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'dossier', '00000000000000000000000000000010.0.4133752028036134', 'msgpack', '\x84a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'contents', '00000000000000000000000000000010.0.4133752028036134', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'notes', '00000000000000000000000000000010.0.4133752028036134', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_bb1a93c7f9eee4a2', '', 'parts', '00000000000000000000000000000010.0.4133752028036134', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_047786eeff959b7a', '', '__start__', '00000000000000000000000000000001.0.8824498172559612', 'msgpack', '\x83a87175657374696f6eb5486f77206973206d61746368612067726f756e643fa6736b696c6c73c0ac636f6e766572736174696f6ea3746561');
INSERT INTO public.checkpoint_blobs VALUES ('job_047786eeff959b7a', '', 'messages', '00000000000000000000000000000003.0.5445094978205105', 'msgpack', '\x91c7d90595bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74b5486f77206973206d61746368612067726f756e643fb16164646974696f6e616c5f6b776172677380b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964d9276c635f32353832313130392d613861642d346637622d396430362d663432333430316538303064b36d6f64656c5f76616c69646174655f6a736f6e82a373657491a7636f6e74656e74a77072697661746580');
INSERT INTO public.checkpoint_blobs VALUES ('job_047786eeff959b7a', '', 'messages', '00000000000000000000000000000004.0.5132971561563102', 'msgpack', '\x92c7d90595bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74b5486f77206973206d61746368612067726f756e643fb16164646974696f6e616c5f6b776172677380b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964d9276c635f32353832313130392d613861642d346637622d396430362d663432333430316538303064b36d6f64656c5f76616c69646174655f6a736f6e82a373657491a7636f6e74656e74a77072697661746580c801f70595ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74af4265747765656e2073746f6e65732eb16164646974696f6e616c5f6b776172677380b1726573706f6e73655f6d6574616461746183ad66696e6973685f726561736f6ea473746f70af75736167655f657374696d61746564c2a2627983a5656e747279a764656661756c74a56d6f64656caa746573742d6d6f64656ca86964656e74697479b8313466373038366536663338363166653232373766313963a474797065a26169a46e616d65c0a26964d92e6c635f72756e2d2d30316132636237332d306261392d373635632d616366342d6138616334633962623662302d30aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d6574616461746184ac696e7075745f746f6b656e736bad6f75747075745f746f6b656e7302ac746f74616c5f746f6b656e736db3696e7075745f746f6b656e5f64657461696c7381aa63616368655f7265616400b36d6f64656c5f76616c69646174655f6a736f6e82a373657496b16164646974696f6e616c5f6b7761726773aa746f6f6c5f63616c6c73a26964ae75736167655f6d65746164617461a7636f6e74656e74b1726573706f6e73655f6d65746164617461a77072697661746580');
INSERT INTO public.checkpoint_blobs VALUES ('job_047786eeff959b7a', '', 'steps', '00000000000000000000000000000005.0.7610592596424096', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_047786eeff959b7a', '', 'sources', '00000000000000000000000000000005.0.7610592596424096', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', '__start__', '00000000000000000000000000000001.0.049042268245690246', 'msgpack', '\x8ea86c616e6775616765c0a5776f726473cd0320a861756469656e6365c0a4746f6e65c0a86b6579776f72647390ac696e737472756374696f6e73c0a473697465c0a863617465676f7279c0a47461677390a5746f706963b14d61746368612c2063616e63656c6c6564a76f75746c696e6590a7736f757263657390a4736c7567c0aa7075626c6973685f6174c0');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'plan', '00000000000000000000000000000004.0.5204416316414788', 'msgpack', '\x85a86c616e6775616765c0a76f75746c696e6590a77175657269657393b14d61746368612c2063616e63656c6c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a561736b656493b14d61746368612c2063616e63656c6c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a6616e676c657392ac6d6174636861207368616465af6d6174636861206772696e64696e67');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'near_posts', '00000000000000000000000000000004.0.5204416316414788', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'passages', '00000000000000000000000000000006.0.012927250169587956', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720189a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201a46c617374c3');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'research', '00000000000000000000000000000006.0.012927250169587956', 'msgpack', '\x86a8736561726368656493b14d61746368612c2063616e63656c6c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a5706167657380a5737061726590a577686f6c6591a96d61746368612e6d64a47365656e92a83131643665383263a86632343733653737a77573656c65737390');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'dossier', '00000000000000000000000000000006.0.012927250169587956', 'msgpack', '\x84a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'contents', '00000000000000000000000000000006.0.012927250169587956', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'notes', '00000000000000000000000000000006.0.012927250169587956', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'first_reading', '00000000000000000000000000000006.0.012927250169587956', 'msgpack', '\x920102');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'plan', '00000000000000000000000000000008.0.3394971632711391', 'msgpack', '\x8ba86c616e6775616765c0a76f75746c696e6590a77175657269657390a561736b656493b14d61746368612c2063616e63656c6c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a6616e676c657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a873656374696f6e7380a46b696e64a96578706c61696e6572a770726f6d697365bb546f206b6e6f7720686f77206d6174636861206973206d6164652ea6666f6c6c6f7790a9636f6e666c6963747390a76d697373696e6790');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'parts', '00000000000000000000000000000008.0.3394971632711391', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f66666572656490a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'to_write', '00000000000000000000000000000008.0.3394971632711391', 'msgpack', '\x9100');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'passages', '00000000000000000000000000000010.0.8557702367003405', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720189a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201a46c617374c3');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'research', '00000000000000000000000000000010.0.8557702367003405', 'msgpack', '\x86a8736561726368656493b14d61746368612c2063616e63656c6c6564ac6d6174636861207368616465af6d6174636861206772696e64696e67a5706167657380a5737061726590a577686f6c6591a96d61746368612e6d64a47365656e92a83131643665383263a86632343733653737a77573656c65737390');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'dossier', '00000000000000000000000000000010.0.8557702367003405', 'msgpack', '\x84a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'contents', '00000000000000000000000000000010.0.8557702367003405', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'notes', '00000000000000000000000000000010.0.8557702367003405', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'parts', '00000000000000000000000000000010.0.8557702367003405', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'parts', '00000000000000000000000000000012.0.588713215162678', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a5647261667486a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b315d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6ea0a6636c61696d7390a46761707390a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_8d293379fcf15baf', '', 'to_write', '00000000000000000000000000000012.0.588713215162678', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', '__start__', '00000000000000000000000000000001.0.5925448169798099', 'msgpack', '\x8ea86c616e6775616765c0a5776f726473cd0320a861756469656e6365c0a4746f6e65c0a86b6579776f72647390ac696e737472756374696f6e73c0a473697465c0a863617465676f7279c0a47461677390a5746f706963af4d61746368612c2072756e6e696e67a76f75746c696e6590a7736f757263657390a4736c7567c0aa7075626c6973685f6174c0');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'plan', '00000000000000000000000000000004.0.06608618018578172', 'msgpack', '\x85a86c616e6775616765c0a76f75746c696e6590a77175657269657393af4d61746368612c2072756e6e696e67ac6d6174636861207368616465af6d6174636861206772696e64696e67a561736b656493af4d61746368612c2072756e6e696e67ac6d6174636861207368616465af6d6174636861206772696e64696e67a6616e676c657392ac6d6174636861207368616465af6d6174636861206772696e64696e67');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'near_posts', '00000000000000000000000000000004.0.06608618018578172', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'passages', '00000000000000000000000000000006.0.6676101486801786', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720189a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201a46c617374c3');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'research', '00000000000000000000000000000006.0.6676101486801786', 'msgpack', '\x86a8736561726368656493af4d61746368612c2072756e6e696e67ac6d6174636861207368616465af6d6174636861206772696e64696e67a5706167657380a5737061726590a577686f6c6591a96d61746368612e6d64a47365656e92a83131643665383263a86632343733653737a77573656c65737390');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'dossier', '00000000000000000000000000000006.0.6676101486801786', 'msgpack', '\x84a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'contents', '00000000000000000000000000000006.0.6676101486801786', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'notes', '00000000000000000000000000000006.0.6676101486801786', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'first_reading', '00000000000000000000000000000006.0.6676101486801786', 'msgpack', '\x920102');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'plan', '00000000000000000000000000000008.0.8358279337133779', 'msgpack', '\x8ba86c616e6775616765c0a76f75746c696e6590a77175657269657390a561736b656493af4d61746368612c2072756e6e696e67ac6d6174636861207368616465af6d6174636861206772696e64696e67a6616e676c657392ac6d6174636861207368616465af6d6174636861206772696e64696e67a873656374696f6e7380a46b696e64a96578706c61696e6572a770726f6d697365bb546f206b6e6f7720686f77206d6174636861206973206d6164652ea6666f6c6c6f7790a9636f6e666c6963747390a76d697373696e6790');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'parts', '00000000000000000000000000000008.0.8358279337133779', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f66666572656490a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'to_write', '00000000000000000000000000000008.0.8358279337133779', 'msgpack', '\x9100');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'passages', '00000000000000000000000000000010.0.8240006928640433', 'msgpack', '\x9288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720189a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201a46c617374c3');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'research', '00000000000000000000000000000010.0.8240006928640433', 'msgpack', '\x86a8736561726368656493af4d61746368612c2072756e6e696e67ac6d6174636861207368616465af6d6174636861206772696e64696e67a5706167657380a5737061726590a577686f6c6591a96d61746368612e6d64a47365656e92a83131643665383263a86632343733653737a77573656c65737390');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'dossier', '00000000000000000000000000000010.0.8240006928640433', 'msgpack', '\x84a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'contents', '00000000000000000000000000000010.0.8240006928640433', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'notes', '00000000000000000000000000000010.0.8240006928640433', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'parts', '00000000000000000000000000000010.0.8240006928640433', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a56472616674c0a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'parts', '00000000000000000000000000000012.0.24267439626932363', 'msgpack', '\x9188a868656164696e677390a5776f72647378a77175657269657390a76f666665726564920102a5647261667486a57469746c65a64d6174636861a4626f6479da02314d61746368612069732067726f756e64206265747765656e2073746f6e6573205b315d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea66661756c747390a96f626a656374696f6ea0a6636c61696d7390a46761707390a76561726c696572c0a87265766965776564c2a66d697373657300');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'to_write', '00000000000000000000000000000012.0.24267439626932363', 'msgpack', '\x90');
INSERT INTO public.checkpoint_blobs VALUES ('job_de3b10fbf90c8bd7', '', 'added_steps_done', '00000000000000000000000000000012.0.24267439626932363', 'msgpack', '\x90');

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

INSERT INTO public.checkpoint_writes VALUES ('ada', '', '1f204fd4-8a6a-677d-bfff-fa7eb853e57c', '3769fffc-c5ef-085b-85e5-e31b34f4c7c1', 0, 'say', 'msgpack', '\xa568656c6c6f', '~__pregel_pull, __start__');
INSERT INTO public.checkpoint_writes VALUES ('ada', '', '1f204fd4-8a6a-677d-bfff-fa7eb853e57c', '3769fffc-c5ef-085b-85e5-e31b34f4c7c1', 1, 'branch:to:first', 'null', '\x', '~__pregel_pull, __start__');
INSERT INTO public.checkpoint_writes VALUES ('ada', '', '1f204fd4-8a6c-6a34-8000-cd29fa2a4058', '5a8397ce-cefc-ab50-74c7-e461cc923eca', 0, 'log', 'msgpack', '\x91a7312068656c6c6f', '~__pregel_pull, first');
INSERT INTO public.checkpoint_writes VALUES ('ada', '', '1f204fd4-8a6c-6a34-8000-cd29fa2a4058', '5a8397ce-cefc-ab50-74c7-e461cc923eca', 1, 'branch:to:second', 'null', '\x', '~__pregel_pull, first');
INSERT INTO public.checkpoint_writes VALUES ('ada', '', '1f204fd4-8b1d-6ce8-8001-78d67bb2a92a', '74bf558e-aa55-e3e5-a6d7-d45998902643', 0, 'log', 'msgpack', '\x91a7322068656c6c6f', '~__pregel_pull, second');
INSERT INTO public.checkpoint_writes VALUES ('ada', '', '1f204fd4-90da-6386-8003-ea7e1487ef9b', 'b240e910-5c01-08a7-5c3a-a6cb7daeb0fb', 0, 'say', 'msgpack', '\xa361736b', '~__pregel_pull, __start__');
INSERT INTO public.checkpoint_writes VALUES ('ada', '', '1f204fd4-90da-6386-8003-ea7e1487ef9b', 'b240e910-5c01-08a7-5c3a-a6cb7daeb0fb', 1, 'branch:to:first', 'null', '\x', '~__pregel_pull, __start__');
INSERT INTO public.checkpoint_writes VALUES ('ada', '', '1f204fd4-90dc-6f7e-8004-6531cd5797d0', 'f35f6f55-1811-8221-848a-a2fee0104b80', 0, 'log', 'msgpack', '\x91a5312061736b', '~__pregel_pull, first');
INSERT INTO public.checkpoint_writes VALUES ('ada', '', '1f204fd4-90dc-6f7e-8004-6531cd5797d0', 'f35f6f55-1811-8221-848a-a2fee0104b80', 1, 'branch:to:second', 'null', '\x', '~__pregel_pull, first');
INSERT INTO public.checkpoint_writes VALUES ('ada', '', '1f204fd4-9137-6435-8005-651c5615bd18', 'fe72b745-b19c-f08a-1348-0e3be58f7f57', -3, '__interrupt__', 'msgpack', '\x91c7710295af6c616e6767726170682e7479706573a9496e7465727275707483a576616c7565aa5768696368207465613fa26964d9203938356534653839376232346535663432333030623337653066623432643866af726573706f6e73655f736368656d61c0c081aa6174747269627574657380', '~__pregel_pull, second');
INSERT INTO public.checkpoint_writes VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-0a06-69ec-8011-b10a2a58ab7e', '0470062f-faaa-c389-2cf5-6a3ad7d4510c', -3, '__interrupt__', 'msgpack', '\x91c809a00295af6c616e6767726170682e7479706573a9496e7465727275707483a576616c756582ad636f70796465736b2e686f6c64a6726576696577a6726573756c7486a57469746c65a64d6174636861a86c616e6775616765c0a86d61726b646f776eda025723204d61746368610a0a4d61746368612069732067726f756e64206265747765656e2073746f6e6573205b315d2e2049742067726f777320696e20746865207368616465205b315d2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a54616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2e0a0a2323205265666572656e6365730a0a5b315d204d61746368610aa7736f75726365739288a2696401a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874ba4d61746368612067726f777320696e207468652073686164652ea768656164696e67a64d6174636861a8706f736974696f6e01a66e756d6265720188a2696402a46b696e64a76c696272617279a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a474657874d9394d61746368612069732067726f756e64206265747765656e2073746f6e65732e20e68ab9e88cb6e794a8e79fb3e7a3a8e7a094e7a3a8e38082a768656164696e67a84772696e64696e67a8706f736974696f6e02a66e756d62657201a672657669657789a8617070726f766564c2ab617070726f7665645f6279c0a866696e64696e677391ae497420697320746f6f206472792ea56e6f74657390a6636c61696d739689a474657874d9204d61746368612069732067726f756e64206265747765656e2073746f6e65732ea870617373616765739101a865766964656e63659101a570726f6f669183a6736f7572636501a5737461727400a3656e641fa776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172740aa3656e642e89a474657874b649742067726f777320696e207468652073686164652ea870617373616765739101a865766964656e63659100a570726f6f669183a6736f7572636500a5737461727400a3656e6419a776657264696374a9737570706f72746564a6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172742fa3656e644989a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca573746172744ba3656e64ccef89a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274ccf1a3656e64cd019589a474657874d9a454616b6520796f75722074696d652c20746173746520617320796f7520676f2c206b656570206e6f746573206f6e207768617420796f75206c696b652c20616e6420636f6d65206261636b20746f206974206f6e20616e6f7468657220646179207768656e20796f752061726520696e206e6f20687572727920616e642063616e2067697665207468652063757020796f75722077686f6c6520617474656e74696f6e2ea8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca57374617274cd0197a3656e64cd023b8aa474657874a64d6174636861a8706173736167657390a865766964656e636590a570726f6f6690a776657264696374a86e6f5f636c61696da6726561736f6ea0aa636865636b65645f6279a56d6f64656ca5737461727402a3656e6408a46b696e64a57469746c65a97265766973696f6e7300a5776f72647373ab776f7264735f61736b656478a97265766965776572739183a5656e747279a764656661756c74a56d6f64656caa746573742d6d6f64656ca36b6579b8646538336465613266373032616634313834646562626562a7646f737369657284a6746f6b656e7347a56c696d6974cd3e80aa6c696d697465645f6279a7636f6e74657874a9646f63756d656e74739184a6736f75726365a96d61746368612e6d64a57469746c65a64d6174636861a8706173736167657302a5676976656e02a26964d9206632376463663132663732353364633735313038366636353965663932306433af726573706f6e73655f736368656d61c0c081aa6174747269627574657380', '~__pregel_pull, approval');
INSERT INTO public.checkpoint_writes VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-116e-696c-8009-a2ae5c905647', '248a2274-5f1c-52ef-c460-4962a1ae7a70', -1, '__error__', 'msgpack', '\xd9564a6f624661696c75726528224d6f64656c202764656661756c74272028746573742d6d6f64656c206174203132372e302e302e313a33383832332920616e737765726564203430303a204e6f7420746f6461792e2229', '~__pregel_pull, writer');

INSERT INTO public.checkpoints VALUES ('ada', '', '1f204fd4-8a6a-677d-bfff-fa7eb853e57c', NULL, NULL, '{"v": 4, "id": "1f204fd4-8a6a-677d-bfff-fa7eb853e57c", "ts": "2026-12-31T09:33:49.402490+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.3238563588862269"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_5593fd3420146727", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('ada', '', '1f204fd4-8a6c-6a34-8000-cd29fa2a4058', '1f204fd4-8a6a-677d-bfff-fa7eb853e57c', NULL, '{"v": 4, "id": "1f204fd4-8a6c-6a34-8000-cd29fa2a4058", "ts": "2026-12-31T09:33:49.403383+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3238563588862269"}}, "channel_values": {"say": "hello", "branch:to:first": null}, "channel_versions": {"say": "00000000000000000000000000000002.0.8976617109385743", "__start__": "00000000000000000000000000000002.0.8976617109385743", "branch:to:first": "00000000000000000000000000000002.0.8976617109385743"}, "updated_channels": ["branch:to:first", "say"]}', '{"step": 0, "job_id": "job_5593fd3420146727", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('ada', '', '1f204fd4-8b1d-6ce8-8001-78d67bb2a92a', '1f204fd4-8a6c-6a34-8000-cd29fa2a4058', NULL, '{"v": 4, "id": "1f204fd4-8b1d-6ce8-8001-78d67bb2a92a", "ts": "2026-12-31T09:33:49.475933+00:00", "versions_seen": {"first": {"branch:to:first": "00000000000000000000000000000002.0.8976617109385743"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3238563588862269"}}, "channel_values": {"say": "hello", "branch:to:second": null}, "channel_versions": {"log": "00000000000000000000000000000003.0.6469075938484773", "say": "00000000000000000000000000000002.0.8976617109385743", "__start__": "00000000000000000000000000000002.0.8976617109385743", "branch:to:first": "00000000000000000000000000000003.0.6469075938484773", "branch:to:second": "00000000000000000000000000000003.0.6469075938484773"}, "updated_channels": ["branch:to:second", "log"]}', '{"step": 1, "job_id": "job_5593fd3420146727", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('ada', '', '1f204fd4-8bb6-6ed5-8002-0e582d1b3915', '1f204fd4-8b1d-6ce8-8001-78d67bb2a92a', NULL, '{"v": 4, "id": "1f204fd4-8bb6-6ed5-8002-0e582d1b3915", "ts": "2026-12-31T09:33:49.538656+00:00", "versions_seen": {"first": {"branch:to:first": "00000000000000000000000000000002.0.8976617109385743"}, "second": {"branch:to:second": "00000000000000000000000000000003.0.6469075938484773"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3238563588862269"}}, "channel_values": {"say": "hello"}, "channel_versions": {"log": "00000000000000000000000000000004.0.32573492908958757", "say": "00000000000000000000000000000002.0.8976617109385743", "__start__": "00000000000000000000000000000002.0.8976617109385743", "branch:to:first": "00000000000000000000000000000003.0.6469075938484773", "branch:to:second": "00000000000000000000000000000004.0.32573492908958757"}, "updated_channels": ["log"]}', '{"step": 2, "job_id": "job_5593fd3420146727", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('ada', '', '1f204fd4-90da-6386-8003-ea7e1487ef9b', '1f204fd4-8bb6-6ed5-8002-0e582d1b3915', NULL, '{"v": 4, "id": "1f204fd4-90da-6386-8003-ea7e1487ef9b", "ts": "2026-12-31T09:33:50.077337+00:00", "versions_seen": {"first": {"branch:to:first": "00000000000000000000000000000002.0.8976617109385743"}, "second": {"branch:to:second": "00000000000000000000000000000003.0.6469075938484773"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.3238563588862269"}}, "channel_values": {"say": "hello"}, "channel_versions": {"log": "00000000000000000000000000000004.0.32573492908958757", "say": "00000000000000000000000000000002.0.8976617109385743", "__start__": "00000000000000000000000000000005.0.6541577488878773", "branch:to:first": "00000000000000000000000000000003.0.6469075938484773", "branch:to:second": "00000000000000000000000000000004.0.32573492908958757"}, "updated_channels": ["__start__"]}', '{"step": 3, "job_id": "job_f1c12b2cf71083f9", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('ada', '', '1f204fd4-90dc-6f7e-8004-6531cd5797d0', '1f204fd4-90da-6386-8003-ea7e1487ef9b', NULL, '{"v": 4, "id": "1f204fd4-90dc-6f7e-8004-6531cd5797d0", "ts": "2026-12-31T09:33:50.078529+00:00", "versions_seen": {"first": {"branch:to:first": "00000000000000000000000000000002.0.8976617109385743"}, "second": {"branch:to:second": "00000000000000000000000000000003.0.6469075938484773"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000005.0.6541577488878773"}}, "channel_values": {"say": "ask", "branch:to:first": null}, "channel_versions": {"log": "00000000000000000000000000000004.0.32573492908958757", "say": "00000000000000000000000000000006.0.660395468608573", "__start__": "00000000000000000000000000000006.0.660395468608573", "branch:to:first": "00000000000000000000000000000006.0.660395468608573", "branch:to:second": "00000000000000000000000000000004.0.32573492908958757"}, "updated_channels": ["branch:to:first", "say"]}', '{"step": 4, "job_id": "job_f1c12b2cf71083f9", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('ada', '', '1f204fd4-9137-6435-8005-651c5615bd18', '1f204fd4-90dc-6f7e-8004-6531cd5797d0', NULL, '{"v": 4, "id": "1f204fd4-9137-6435-8005-651c5615bd18", "ts": "2026-12-31T09:33:50.115507+00:00", "versions_seen": {"first": {"branch:to:first": "00000000000000000000000000000006.0.660395468608573"}, "second": {"branch:to:second": "00000000000000000000000000000003.0.6469075938484773"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000005.0.6541577488878773"}}, "channel_values": {"say": "ask", "branch:to:second": null}, "channel_versions": {"log": "00000000000000000000000000000007.0.4170319169994904", "say": "00000000000000000000000000000006.0.660395468608573", "__start__": "00000000000000000000000000000006.0.660395468608573", "branch:to:first": "00000000000000000000000000000007.0.4170319169994904", "branch:to:second": "00000000000000000000000000000007.0.4170319169994904"}, "updated_channels": ["branch:to:second", "log"]}', '{"step": 5, "job_id": "job_f1c12b2cf71083f9", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_ddb7e681e682b0ca', '', '1f204fd4-9960-6a2d-bfff-93a4cf72cbeb', NULL, NULL, '{"v": 4, "id": "1f204fd4-9960-6a2d-bfff-93a4cf72cbeb", "ts": "2026-12-31T09:33:50.971324+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.9771882090919456"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_ddb7e681e682b0ca", "source": "input", "parents": {}, "batch_id": "batch_c138d306a6539cd2"}');
INSERT INTO public.checkpoints VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-0ce3-6e96-bfff-6e122193d61f', NULL, NULL, '{"v": 4, "id": "1f204fd5-0ce3-6e96-bfff-6e122193d61f", "ts": "2026-12-31T09:34:03.083726+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.39106876687647807"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_bb1a93c7f9eee4a2", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_ddb7e681e682b0ca', '', '1f204fd4-c688-6078-8000-eaff8db5aea9', '1f204fd4-9960-6a2d-bfff-93a4cf72cbeb', NULL, '{"v": 4, "id": "1f204fd4-c688-6078-8000-eaff8db5aea9", "ts": "2026-12-31T09:33:55.706033+00:00", "versions_seen": {"__input__": {}, "copydesk.sync": {"__start__": "00000000000000000000000000000001.0.9771882090919456"}}, "channel_values": {}, "channel_versions": {"__end__": "00000000000000000000000000000002.0.8024772390351981", "__start__": "00000000000000000000000000000002.0.8024772390351981", "__previous__": "00000000000000000000000000000002.0.8024772390351981"}, "updated_channels": ["__end__", "__previous__"]}', '{"step": 0, "job_id": "job_ddb7e681e682b0ca", "source": "loop", "parents": {}, "batch_id": "batch_c138d306a6539cd2"}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-d144-6330-bfff-6753ec30f0e5', NULL, NULL, '{"v": 4, "id": "1f204fd4-d144-6330-bfff-6753ec30f0e5", "ts": "2026-12-31T09:33:56.831667+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_7bf248c53943c22a", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-d17d-6ada-8000-8c2ac16cbfce', '1f204fd4-d144-6330-bfff-6753ec30f0e5', NULL, '{"v": 4, "id": "1f204fd4-d17d-6ada-8000-8c2ac16cbfce", "ts": "2026-12-31T09:33:56.855224+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}}, "channel_values": {"topic": "Matcha, done", "branch:to:supervisor": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.558129645065943", "__start__": "00000000000000000000000000000002.0.558129645065943", "branch:to:supervisor": "00000000000000000000000000000002.0.558129645065943"}, "updated_channels": ["branch:to:supervisor", "topic"]}', '{"step": 0, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-d1a8-6328-8001-8ffd25e694e0', '1f204fd4-d17d-6ada-8000-8c2ac16cbfce', NULL, '{"v": 4, "id": "1f204fd4-d1a8-6328-8001-8ffd25e694e0", "ts": "2026-12-31T09:33:56.872638+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.558129645065943"}}, "channel_values": {"topic": "Matcha, done", "branch:to:queries": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.558129645065943", "__start__": "00000000000000000000000000000002.0.558129645065943", "branch:to:queries": "00000000000000000000000000000003.0.5569477212627688", "branch:to:supervisor": "00000000000000000000000000000003.0.5569477212627688"}, "updated_channels": ["branch:to:queries"]}', '{"step": 1, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-da22-6f19-8002-9742cba7f020', '1f204fd4-d1a8-6328-8001-8ffd25e694e0', NULL, '{"v": 4, "id": "1f204fd4-da22-6f19-8002-9742cba7f020", "ts": "2026-12-31T09:33:57.761766+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.558129645065943"}}, "channel_values": {"topic": "Matcha, done", "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.3989355294523883", "topic": "00000000000000000000000000000002.0.558129645065943", "searches": "00000000000000000000000000000004.0.3989355294523883", "__start__": "00000000000000000000000000000002.0.558129645065943", "revisions": "00000000000000000000000000000004.0.3989355294523883", "to_search": "00000000000000000000000000000004.0.3989355294523883", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:supervisor": "00000000000000000000000000000004.0.3989355294523883"}, "updated_channels": ["branch:to:supervisor", "named_post", "near_posts", "plan", "revisions", "searches", "to_search"]}', '{"step": 2, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-da97-67b2-8003-c4a0c59aca20', '1f204fd4-da22-6f19-8002-9742cba7f020', NULL, '{"v": 4, "id": "1f204fd4-da97-67b2-8003-c4a0c59aca20", "ts": "2026-12-31T09:33:57.809506+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.3989355294523883"}}, "channel_values": {"topic": "Matcha, done", "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.3989355294523883", "topic": "00000000000000000000000000000002.0.558129645065943", "searches": "00000000000000000000000000000004.0.3989355294523883", "__start__": "00000000000000000000000000000002.0.558129645065943", "revisions": "00000000000000000000000000000004.0.3989355294523883", "to_search": "00000000000000000000000000000004.0.3989355294523883", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:researcher": "00000000000000000000000000000005.0.7407033451379169", "branch:to:supervisor": "00000000000000000000000000000005.0.7407033451379169"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 3, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-df8e-6c25-8004-eb99675f6dff', '1f204fd4-da97-67b2-8003-c4a0c59aca20', NULL, '{"v": 4, "id": "1f204fd4-df8e-6c25-8004-eb99675f6dff", "ts": "2026-12-31T09:33:58.330130+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.7407033451379169"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.3989355294523883"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "replan": true, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.3989355294523883", "notes": "00000000000000000000000000000006.0.6334939167970158", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000006.0.6334939167970158", "replan": "00000000000000000000000000000006.0.6334939167970158", "dossier": "00000000000000000000000000000006.0.6334939167970158", "contents": "00000000000000000000000000000006.0.6334939167970158", "passages": "00000000000000000000000000000006.0.6334939167970158", "research": "00000000000000000000000000000006.0.6334939167970158", "searches": "00000000000000000000000000000004.0.3989355294523883", "__start__": "00000000000000000000000000000002.0.558129645065943", "revisions": "00000000000000000000000000000004.0.3989355294523883", "to_search": "00000000000000000000000000000006.0.6334939167970158", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:researcher": "00000000000000000000000000000006.0.6334939167970158", "branch:to:supervisor": "00000000000000000000000000000006.0.6334939167970158"}, "updated_channels": ["barren", "branch:to:supervisor", "contents", "dossier", "first_reading", "notes", "passages", "replan", "research", "to_search"]}', '{"step": 4, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-e053-61ef-8005-6e8e7fa776d0', '1f204fd4-df8e-6c25-8004-eb99675f6dff', NULL, '{"v": 4, "id": "1f204fd4-e053-61ef-8005-6e8e7fa776d0", "ts": "2026-12-31T09:33:58.410652+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.7407033451379169"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.6334939167970158"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "replan": true, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:planner": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.3989355294523883", "notes": "00000000000000000000000000000006.0.6334939167970158", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000006.0.6334939167970158", "replan": "00000000000000000000000000000006.0.6334939167970158", "dossier": "00000000000000000000000000000006.0.6334939167970158", "contents": "00000000000000000000000000000006.0.6334939167970158", "passages": "00000000000000000000000000000006.0.6334939167970158", "research": "00000000000000000000000000000006.0.6334939167970158", "searches": "00000000000000000000000000000004.0.3989355294523883", "__start__": "00000000000000000000000000000002.0.558129645065943", "revisions": "00000000000000000000000000000004.0.3989355294523883", "to_search": "00000000000000000000000000000006.0.6334939167970158", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "branch:to:planner": "00000000000000000000000000000007.0.9236462360932686", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:researcher": "00000000000000000000000000000006.0.6334939167970158", "branch:to:supervisor": "00000000000000000000000000000007.0.9236462360932686"}, "updated_channels": ["branch:to:planner"]}', '{"step": 5, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-e2be-6c77-8006-12b728c401a1', '1f204fd4-e053-61ef-8005-6e8e7fa776d0', NULL, '{"v": 4, "id": "1f204fd4-e2be-6c77-8006-12b728c401a1", "ts": "2026-12-31T09:33:58.664462+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.7407033451379169"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.6334939167970158"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "replan": false, "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000006.0.6334939167970158", "parts": "00000000000000000000000000000008.0.7582064856423171", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000006.0.6334939167970158", "replan": "00000000000000000000000000000008.0.7582064856423171", "dossier": "00000000000000000000000000000006.0.6334939167970158", "contents": "00000000000000000000000000000006.0.6334939167970158", "passages": "00000000000000000000000000000006.0.6334939167970158", "research": "00000000000000000000000000000006.0.6334939167970158", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000008.0.7582064856423171", "__start__": "00000000000000000000000000000002.0.558129645065943", "revisions": "00000000000000000000000000000004.0.3989355294523883", "to_search": "00000000000000000000000000000008.0.7582064856423171", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:researcher": "00000000000000000000000000000006.0.6334939167970158", "branch:to:supervisor": "00000000000000000000000000000008.0.7582064856423171"}, "updated_channels": ["branch:to:supervisor", "parts", "plan", "replan", "to_search", "to_write"]}', '{"step": 6, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-e398-6aa7-8007-f8e799bd0d84', '1f204fd4-e2be-6c77-8006-12b728c401a1', NULL, '{"v": 4, "id": "1f204fd4-e398-6aa7-8007-f8e799bd0d84", "ts": "2026-12-31T09:33:58.753707+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.7407033451379169"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.7582064856423171"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "replan": false, "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000006.0.6334939167970158", "parts": "00000000000000000000000000000008.0.7582064856423171", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000006.0.6334939167970158", "replan": "00000000000000000000000000000008.0.7582064856423171", "dossier": "00000000000000000000000000000006.0.6334939167970158", "contents": "00000000000000000000000000000006.0.6334939167970158", "passages": "00000000000000000000000000000006.0.6334939167970158", "research": "00000000000000000000000000000006.0.6334939167970158", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000008.0.7582064856423171", "__start__": "00000000000000000000000000000002.0.558129645065943", "revisions": "00000000000000000000000000000004.0.3989355294523883", "to_search": "00000000000000000000000000000008.0.7582064856423171", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:researcher": "00000000000000000000000000000009.0.20096302924470333", "branch:to:supervisor": "00000000000000000000000000000009.0.20096302924470333"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 7, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-e54a-6533-8008-6a42fe5628e7', '1f204fd4-e398-6aa7-8007-f8e799bd0d84', NULL, '{"v": 4, "id": "1f204fd4-e54a-6533-8008-6a42fe5628e7", "ts": "2026-12-31T09:33:58.931333+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.20096302924470333"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.7582064856423171"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "replan": false, "lacking": null, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000010.0.36747017181891084", "parts": "00000000000000000000000000000010.0.36747017181891084", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000010.0.36747017181891084", "replan": "00000000000000000000000000000008.0.7582064856423171", "dossier": "00000000000000000000000000000010.0.36747017181891084", "lacking": "00000000000000000000000000000010.0.36747017181891084", "contents": "00000000000000000000000000000010.0.36747017181891084", "passages": "00000000000000000000000000000010.0.36747017181891084", "research": "00000000000000000000000000000010.0.36747017181891084", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000008.0.7582064856423171", "__start__": "00000000000000000000000000000002.0.558129645065943", "revisions": "00000000000000000000000000000004.0.3989355294523883", "to_search": "00000000000000000000000000000010.0.36747017181891084", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:researcher": "00000000000000000000000000000010.0.36747017181891084", "branch:to:supervisor": "00000000000000000000000000000010.0.36747017181891084"}, "updated_channels": ["barren", "branch:to:supervisor", "contents", "dossier", "lacking", "notes", "parts", "passages", "research", "to_search"]}', '{"step": 8, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-e5ad-6b38-8009-490449e1f1c8', '1f204fd4-e54a-6533-8008-6a42fe5628e7', NULL, '{"v": 4, "id": "1f204fd4-e5ad-6b38-8009-490449e1f1c8", "ts": "2026-12-31T09:33:58.972039+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.20096302924470333"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.36747017181891084"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "replan": false, "lacking": null, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:writer": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000010.0.36747017181891084", "parts": "00000000000000000000000000000010.0.36747017181891084", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000010.0.36747017181891084", "replan": "00000000000000000000000000000008.0.7582064856423171", "dossier": "00000000000000000000000000000010.0.36747017181891084", "lacking": "00000000000000000000000000000010.0.36747017181891084", "contents": "00000000000000000000000000000010.0.36747017181891084", "passages": "00000000000000000000000000000010.0.36747017181891084", "research": "00000000000000000000000000000010.0.36747017181891084", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000008.0.7582064856423171", "__start__": "00000000000000000000000000000002.0.558129645065943", "revisions": "00000000000000000000000000000004.0.3989355294523883", "to_search": "00000000000000000000000000000010.0.36747017181891084", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "branch:to:writer": "00000000000000000000000000000011.0.5770653607093306", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:researcher": "00000000000000000000000000000010.0.36747017181891084", "branch:to:supervisor": "00000000000000000000000000000011.0.5770653607093306"}, "updated_channels": ["branch:to:writer"]}', '{"step": 9, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-e969-63f0-800a-3d36f9381ed5', '1f204fd4-e5ad-6b38-8009-490449e1f1c8', NULL, '{"v": 4, "id": "1f204fd4-e969-63f0-800a-3d36f9381ed5", "ts": "2026-12-31T09:33:59.363428+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.5770653607093306"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.20096302924470333"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.36747017181891084"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000010.0.36747017181891084", "parts": "00000000000000000000000000000012.0.07683635995762894", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000010.0.36747017181891084", "linked": "00000000000000000000000000000012.0.07683635995762894", "replan": "00000000000000000000000000000008.0.7582064856423171", "dossier": "00000000000000000000000000000010.0.36747017181891084", "lacking": "00000000000000000000000000000010.0.36747017181891084", "contents": "00000000000000000000000000000010.0.36747017181891084", "passages": "00000000000000000000000000000010.0.36747017181891084", "research": "00000000000000000000000000000010.0.36747017181891084", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000012.0.07683635995762894", "__start__": "00000000000000000000000000000002.0.558129645065943", "assembled": "00000000000000000000000000000012.0.07683635995762894", "revisions": "00000000000000000000000000000004.0.3989355294523883", "seo_stage": "00000000000000000000000000000012.0.07683635995762894", "to_search": "00000000000000000000000000000010.0.36747017181891084", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "edit_misses": "00000000000000000000000000000012.0.07683635995762894", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "added_steps_done": "00000000000000000000000000000012.0.07683635995762894", "branch:to:writer": "00000000000000000000000000000012.0.07683635995762894", "reviewers_passed": "00000000000000000000000000000012.0.07683635995762894", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:researcher": "00000000000000000000000000000010.0.36747017181891084", "branch:to:supervisor": "00000000000000000000000000000012.0.07683635995762894"}, "updated_channels": ["added_steps_done", "assembled", "branch:to:supervisor", "edit_misses", "linked", "parts", "reviewers_passed", "seo_stage", "to_write"]}', '{"step": 10, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-e9f2-64d9-800b-9a2b918f1da7', '1f204fd4-e969-63f0-800a-3d36f9381ed5', NULL, '{"v": 4, "id": "1f204fd4-e9f2-64d9-800b-9a2b918f1da7", "ts": "2026-12-31T09:33:59.419560+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.5770653607093306"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.20096302924470333"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000012.0.07683635995762894"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:reviewer": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000010.0.36747017181891084", "parts": "00000000000000000000000000000012.0.07683635995762894", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000010.0.36747017181891084", "linked": "00000000000000000000000000000012.0.07683635995762894", "replan": "00000000000000000000000000000008.0.7582064856423171", "dossier": "00000000000000000000000000000010.0.36747017181891084", "lacking": "00000000000000000000000000000010.0.36747017181891084", "contents": "00000000000000000000000000000010.0.36747017181891084", "passages": "00000000000000000000000000000010.0.36747017181891084", "research": "00000000000000000000000000000010.0.36747017181891084", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000012.0.07683635995762894", "__start__": "00000000000000000000000000000002.0.558129645065943", "assembled": "00000000000000000000000000000012.0.07683635995762894", "revisions": "00000000000000000000000000000004.0.3989355294523883", "seo_stage": "00000000000000000000000000000012.0.07683635995762894", "to_search": "00000000000000000000000000000010.0.36747017181891084", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "edit_misses": "00000000000000000000000000000012.0.07683635995762894", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "added_steps_done": "00000000000000000000000000000012.0.07683635995762894", "branch:to:writer": "00000000000000000000000000000012.0.07683635995762894", "reviewers_passed": "00000000000000000000000000000012.0.07683635995762894", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:reviewer": "00000000000000000000000000000013.0.036047245301439435", "branch:to:researcher": "00000000000000000000000000000010.0.36747017181891084", "branch:to:supervisor": "00000000000000000000000000000013.0.036047245301439435"}, "updated_channels": ["branch:to:reviewer"]}', '{"step": 11, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-f98c-6ebb-800c-62effe1ad2b2', '1f204fd4-e9f2-64d9-800b-9a2b918f1da7', NULL, '{"v": 4, "id": "1f204fd4-f98c-6ebb-800c-62effe1ad2b2", "ts": "2026-12-31T09:34:01.055774+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.5770653607093306"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.036047245301439435"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.20096302924470333"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000012.0.07683635995762894"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000010.0.36747017181891084", "parts": "00000000000000000000000000000014.0.32552684439065693", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000010.0.36747017181891084", "linked": "00000000000000000000000000000012.0.07683635995762894", "replan": "00000000000000000000000000000008.0.7582064856423171", "dossier": "00000000000000000000000000000010.0.36747017181891084", "lacking": "00000000000000000000000000000010.0.36747017181891084", "contents": "00000000000000000000000000000010.0.36747017181891084", "passages": "00000000000000000000000000000010.0.36747017181891084", "research": "00000000000000000000000000000010.0.36747017181891084", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000012.0.07683635995762894", "__start__": "00000000000000000000000000000002.0.558129645065943", "assembled": "00000000000000000000000000000012.0.07683635995762894", "reviewers": "00000000000000000000000000000014.0.32552684439065693", "revisions": "00000000000000000000000000000004.0.3989355294523883", "seo_stage": "00000000000000000000000000000012.0.07683635995762894", "to_search": "00000000000000000000000000000010.0.36747017181891084", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "edit_misses": "00000000000000000000000000000012.0.07683635995762894", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "added_steps_done": "00000000000000000000000000000012.0.07683635995762894", "branch:to:writer": "00000000000000000000000000000012.0.07683635995762894", "reviewers_passed": "00000000000000000000000000000012.0.07683635995762894", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:reviewer": "00000000000000000000000000000014.0.32552684439065693", "branch:to:researcher": "00000000000000000000000000000010.0.36747017181891084", "branch:to:supervisor": "00000000000000000000000000000014.0.32552684439065693"}, "updated_channels": ["branch:to:supervisor", "parts", "reviewers"]}', '{"step": 12, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-f9e2-6d30-800d-769eec017012', '1f204fd4-f98c-6ebb-800c-62effe1ad2b2', NULL, '{"v": 4, "id": "1f204fd4-f9e2-6d30-800d-769eec017012", "ts": "2026-12-31T09:34:01.090961+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.5770653607093306"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.036047245301439435"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.20096302924470333"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000014.0.32552684439065693"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "branch:to:editor": null, "reviewers_passed": false}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000010.0.36747017181891084", "parts": "00000000000000000000000000000014.0.32552684439065693", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000010.0.36747017181891084", "linked": "00000000000000000000000000000012.0.07683635995762894", "replan": "00000000000000000000000000000008.0.7582064856423171", "dossier": "00000000000000000000000000000010.0.36747017181891084", "lacking": "00000000000000000000000000000010.0.36747017181891084", "contents": "00000000000000000000000000000010.0.36747017181891084", "passages": "00000000000000000000000000000010.0.36747017181891084", "research": "00000000000000000000000000000010.0.36747017181891084", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000012.0.07683635995762894", "__start__": "00000000000000000000000000000002.0.558129645065943", "assembled": "00000000000000000000000000000012.0.07683635995762894", "reviewers": "00000000000000000000000000000014.0.32552684439065693", "revisions": "00000000000000000000000000000004.0.3989355294523883", "seo_stage": "00000000000000000000000000000012.0.07683635995762894", "to_search": "00000000000000000000000000000010.0.36747017181891084", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "edit_misses": "00000000000000000000000000000012.0.07683635995762894", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "added_steps_done": "00000000000000000000000000000012.0.07683635995762894", "branch:to:editor": "00000000000000000000000000000015.0.7375717671643861", "branch:to:writer": "00000000000000000000000000000012.0.07683635995762894", "reviewers_passed": "00000000000000000000000000000012.0.07683635995762894", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:reviewer": "00000000000000000000000000000014.0.32552684439065693", "branch:to:researcher": "00000000000000000000000000000010.0.36747017181891084", "branch:to:supervisor": "00000000000000000000000000000015.0.7375717671643861"}, "updated_channels": ["branch:to:editor"]}', '{"step": 13, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-faaf-6b3d-800e-3d68ff425784', '1f204fd4-f9e2-6d30-800d-769eec017012', NULL, '{"v": 4, "id": "1f204fd4-faaf-6b3d-800e-3d68ff425784", "ts": "2026-12-31T09:34:01.174888+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000015.0.7375717671643861"}, "writer": {"branch:to:writer": "00000000000000000000000000000011.0.5770653607093306"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.036047245301439435"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.20096302924470333"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000014.0.32552684439065693"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000010.0.36747017181891084", "parts": "00000000000000000000000000000016.0.8845593209497724", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000010.0.36747017181891084", "linked": "00000000000000000000000000000012.0.07683635995762894", "replan": "00000000000000000000000000000008.0.7582064856423171", "dossier": "00000000000000000000000000000010.0.36747017181891084", "lacking": "00000000000000000000000000000010.0.36747017181891084", "contents": "00000000000000000000000000000010.0.36747017181891084", "passages": "00000000000000000000000000000010.0.36747017181891084", "research": "00000000000000000000000000000010.0.36747017181891084", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000012.0.07683635995762894", "__start__": "00000000000000000000000000000002.0.558129645065943", "assembled": "00000000000000000000000000000012.0.07683635995762894", "reviewers": "00000000000000000000000000000014.0.32552684439065693", "revisions": "00000000000000000000000000000004.0.3989355294523883", "seo_stage": "00000000000000000000000000000012.0.07683635995762894", "to_search": "00000000000000000000000000000010.0.36747017181891084", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "edit_misses": "00000000000000000000000000000012.0.07683635995762894", "editors_notes": "00000000000000000000000000000016.0.8845593209497724", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "added_steps_done": "00000000000000000000000000000012.0.07683635995762894", "branch:to:editor": "00000000000000000000000000000016.0.8845593209497724", "branch:to:writer": "00000000000000000000000000000012.0.07683635995762894", "reviewers_passed": "00000000000000000000000000000012.0.07683635995762894", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:reviewer": "00000000000000000000000000000014.0.32552684439065693", "branch:to:researcher": "00000000000000000000000000000010.0.36747017181891084", "branch:to:supervisor": "00000000000000000000000000000016.0.8845593209497724"}, "updated_channels": ["branch:to:supervisor", "editors_notes", "parts"]}', '{"step": 14, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-021a-6cbc-8004-92533262fd78', '1f204fd5-00eb-655e-8003-d6a5dab44fef', NULL, '{"v": 4, "id": "1f204fd5-021a-6cbc-8004-92533262fd78", "ts": "2026-12-31T09:34:01.952747+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.004856509089295802"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.6816987497076872"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "replan": true, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.6816987497076872", "notes": "00000000000000000000000000000006.0.3729340687432816", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000006.0.3729340687432816", "replan": "00000000000000000000000000000006.0.3729340687432816", "dossier": "00000000000000000000000000000006.0.3729340687432816", "contents": "00000000000000000000000000000006.0.3729340687432816", "passages": "00000000000000000000000000000006.0.3729340687432816", "research": "00000000000000000000000000000006.0.3729340687432816", "searches": "00000000000000000000000000000004.0.6816987497076872", "__start__": "00000000000000000000000000000002.0.6485584366349935", "revisions": "00000000000000000000000000000004.0.6816987497076872", "to_search": "00000000000000000000000000000006.0.3729340687432816", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:researcher": "00000000000000000000000000000006.0.3729340687432816", "branch:to:supervisor": "00000000000000000000000000000006.0.3729340687432816"}, "updated_channels": ["barren", "branch:to:supervisor", "contents", "dossier", "first_reading", "notes", "passages", "replan", "research", "to_search"]}', '{"step": 4, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-facf-670f-800f-0ee9e6a873af', '1f204fd4-faaf-6b3d-800e-3d68ff425784', NULL, '{"v": 4, "id": "1f204fd4-facf-670f-800f-0ee9e6a873af", "ts": "2026-12-31T09:34:01.187889+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000015.0.7375717671643861"}, "writer": {"branch:to:writer": "00000000000000000000000000000011.0.5770653607093306"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.036047245301439435"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.20096302924470333"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000016.0.8845593209497724"}}, "channel_values": {"topic": "Matcha, done", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:assembler": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000010.0.36747017181891084", "parts": "00000000000000000000000000000016.0.8845593209497724", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000010.0.36747017181891084", "linked": "00000000000000000000000000000012.0.07683635995762894", "replan": "00000000000000000000000000000008.0.7582064856423171", "dossier": "00000000000000000000000000000010.0.36747017181891084", "lacking": "00000000000000000000000000000010.0.36747017181891084", "contents": "00000000000000000000000000000010.0.36747017181891084", "passages": "00000000000000000000000000000010.0.36747017181891084", "research": "00000000000000000000000000000010.0.36747017181891084", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000012.0.07683635995762894", "__start__": "00000000000000000000000000000002.0.558129645065943", "assembled": "00000000000000000000000000000012.0.07683635995762894", "reviewers": "00000000000000000000000000000014.0.32552684439065693", "revisions": "00000000000000000000000000000004.0.3989355294523883", "seo_stage": "00000000000000000000000000000012.0.07683635995762894", "to_search": "00000000000000000000000000000010.0.36747017181891084", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "edit_misses": "00000000000000000000000000000012.0.07683635995762894", "editors_notes": "00000000000000000000000000000016.0.8845593209497724", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "added_steps_done": "00000000000000000000000000000012.0.07683635995762894", "branch:to:editor": "00000000000000000000000000000016.0.8845593209497724", "branch:to:writer": "00000000000000000000000000000012.0.07683635995762894", "reviewers_passed": "00000000000000000000000000000012.0.07683635995762894", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:reviewer": "00000000000000000000000000000014.0.32552684439065693", "branch:to:assembler": "00000000000000000000000000000017.0.40253421133858824", "branch:to:researcher": "00000000000000000000000000000010.0.36747017181891084", "branch:to:supervisor": "00000000000000000000000000000017.0.40253421133858824"}, "updated_channels": ["branch:to:assembler"]}', '{"step": 15, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-fb1c-65ed-8010-c6865c2742f2', '1f204fd4-facf-670f-800f-0ee9e6a873af', NULL, '{"v": 4, "id": "1f204fd4-fb1c-65ed-8010-c6865c2742f2", "ts": "2026-12-31T09:34:01.219397+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000015.0.7375717671643861"}, "writer": {"branch:to:writer": "00000000000000000000000000000011.0.5770653607093306"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.036047245301439435"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "assembler": {"branch:to:assembler": "00000000000000000000000000000017.0.40253421133858824"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.20096302924470333"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000016.0.8845593209497724"}}, "channel_values": {"title": "Matcha", "topic": "Matcha, done", "barren": false, "linked": false, "replan": false, "lacking": null, "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [1].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha\n", "searches": 1, "assembled": true, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000010.0.36747017181891084", "parts": "00000000000000000000000000000016.0.8845593209497724", "title": "00000000000000000000000000000018.0.008025769706315189", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000010.0.36747017181891084", "linked": "00000000000000000000000000000018.0.008025769706315189", "replan": "00000000000000000000000000000008.0.7582064856423171", "review": "00000000000000000000000000000018.0.008025769706315189", "dossier": "00000000000000000000000000000010.0.36747017181891084", "lacking": "00000000000000000000000000000010.0.36747017181891084", "sources": "00000000000000000000000000000018.0.008025769706315189", "contents": "00000000000000000000000000000010.0.36747017181891084", "language": "00000000000000000000000000000018.0.008025769706315189", "markdown": "00000000000000000000000000000018.0.008025769706315189", "passages": "00000000000000000000000000000010.0.36747017181891084", "research": "00000000000000000000000000000010.0.36747017181891084", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000012.0.07683635995762894", "__start__": "00000000000000000000000000000002.0.558129645065943", "assembled": "00000000000000000000000000000018.0.008025769706315189", "reviewers": "00000000000000000000000000000014.0.32552684439065693", "revisions": "00000000000000000000000000000004.0.3989355294523883", "seo_stage": "00000000000000000000000000000018.0.008025769706315189", "to_search": "00000000000000000000000000000010.0.36747017181891084", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "edit_misses": "00000000000000000000000000000018.0.008025769706315189", "editors_notes": "00000000000000000000000000000016.0.8845593209497724", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "added_steps_done": "00000000000000000000000000000018.0.008025769706315189", "branch:to:editor": "00000000000000000000000000000016.0.8845593209497724", "branch:to:writer": "00000000000000000000000000000012.0.07683635995762894", "reviewers_passed": "00000000000000000000000000000018.0.008025769706315189", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:reviewer": "00000000000000000000000000000014.0.32552684439065693", "branch:to:assembler": "00000000000000000000000000000018.0.008025769706315189", "branch:to:researcher": "00000000000000000000000000000010.0.36747017181891084", "branch:to:supervisor": "00000000000000000000000000000018.0.008025769706315189"}, "updated_channels": ["added_steps_done", "assembled", "branch:to:supervisor", "edit_misses", "language", "linked", "markdown", "review", "reviewers_passed", "seo_stage", "sources", "title"]}', '{"step": 16, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_7bf248c53943c22a', '', '1f204fd4-fb44-6c80-8011-5b1e3c41e854', '1f204fd4-fb1c-65ed-8010-c6865c2742f2', NULL, '{"v": 4, "id": "1f204fd4-fb44-6c80-8011-5b1e3c41e854", "ts": "2026-12-31T09:34:01.235951+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000015.0.7375717671643861"}, "writer": {"branch:to:writer": "00000000000000000000000000000011.0.5770653607093306"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.9236462360932686"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.5569477212627688"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.036047245301439435"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9553224969380862"}, "assembler": {"branch:to:assembler": "00000000000000000000000000000017.0.40253421133858824"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.20096302924470333"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000018.0.008025769706315189"}}, "channel_values": {"title": "Matcha", "topic": "Matcha, done", "barren": false, "linked": false, "replan": false, "lacking": null, "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [1].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha\n", "searches": 1, "assembled": true, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false}, "channel_versions": {"plan": "00000000000000000000000000000008.0.7582064856423171", "notes": "00000000000000000000000000000010.0.36747017181891084", "parts": "00000000000000000000000000000016.0.8845593209497724", "title": "00000000000000000000000000000019.0.13750623514183657", "topic": "00000000000000000000000000000002.0.558129645065943", "barren": "00000000000000000000000000000010.0.36747017181891084", "linked": "00000000000000000000000000000018.0.008025769706315189", "replan": "00000000000000000000000000000008.0.7582064856423171", "review": "00000000000000000000000000000019.0.13750623514183657", "dossier": "00000000000000000000000000000019.0.13750623514183657", "lacking": "00000000000000000000000000000010.0.36747017181891084", "sources": "00000000000000000000000000000019.0.13750623514183657", "contents": "00000000000000000000000000000010.0.36747017181891084", "language": "00000000000000000000000000000019.0.13750623514183657", "markdown": "00000000000000000000000000000019.0.13750623514183657", "passages": "00000000000000000000000000000010.0.36747017181891084", "research": "00000000000000000000000000000010.0.36747017181891084", "searches": "00000000000000000000000000000004.0.3989355294523883", "to_write": "00000000000000000000000000000012.0.07683635995762894", "__start__": "00000000000000000000000000000002.0.558129645065943", "assembled": "00000000000000000000000000000018.0.008025769706315189", "reviewers": "00000000000000000000000000000014.0.32552684439065693", "revisions": "00000000000000000000000000000004.0.3989355294523883", "seo_stage": "00000000000000000000000000000018.0.008025769706315189", "to_search": "00000000000000000000000000000010.0.36747017181891084", "named_post": "00000000000000000000000000000004.0.3989355294523883", "near_posts": "00000000000000000000000000000004.0.3989355294523883", "edit_misses": "00000000000000000000000000000018.0.008025769706315189", "editors_notes": "00000000000000000000000000000016.0.8845593209497724", "first_reading": "00000000000000000000000000000006.0.6334939167970158", "added_steps_done": "00000000000000000000000000000018.0.008025769706315189", "branch:to:editor": "00000000000000000000000000000016.0.8845593209497724", "branch:to:writer": "00000000000000000000000000000012.0.07683635995762894", "reviewers_passed": "00000000000000000000000000000018.0.008025769706315189", "branch:to:planner": "00000000000000000000000000000008.0.7582064856423171", "branch:to:queries": "00000000000000000000000000000004.0.3989355294523883", "branch:to:reviewer": "00000000000000000000000000000014.0.32552684439065693", "branch:to:assembler": "00000000000000000000000000000018.0.008025769706315189", "branch:to:researcher": "00000000000000000000000000000010.0.36747017181891084", "branch:to:supervisor": "00000000000000000000000000000019.0.13750623514183657"}, "updated_channels": ["dossier", "language", "markdown", "review", "sources", "title"]}', '{"step": 17, "job_id": "job_7bf248c53943c22a", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-0081-609a-bfff-fbf6b1629101', NULL, NULL, '{"v": 4, "id": "1f204fd5-0081-609a-bfff-fbf6b1629101", "ts": "2026-12-31T09:34:01.784917+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_83cf7a8f2211dcd7", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-0082-6936-8000-42c0b1b193db', '1f204fd5-0081-609a-bfff-fbf6b1629101', NULL, '{"v": 4, "id": "1f204fd5-0082-6936-8000-42c0b1b193db", "ts": "2026-12-31T09:34:01.785565+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}}, "channel_values": {"topic": "Matcha, held", "branch:to:supervisor": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.6485584366349935", "__start__": "00000000000000000000000000000002.0.6485584366349935", "branch:to:supervisor": "00000000000000000000000000000002.0.6485584366349935"}, "updated_channels": ["branch:to:supervisor", "topic"]}', '{"step": 0, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-0085-6ce8-8001-8fdf2ee821ae', '1f204fd5-0082-6936-8000-42c0b1b193db', NULL, '{"v": 4, "id": "1f204fd5-0085-6ce8-8001-8fdf2ee821ae", "ts": "2026-12-31T09:34:01.786887+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.6485584366349935"}}, "channel_values": {"topic": "Matcha, held", "branch:to:queries": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.6485584366349935", "__start__": "00000000000000000000000000000002.0.6485584366349935", "branch:to:queries": "00000000000000000000000000000003.0.593917689077145", "branch:to:supervisor": "00000000000000000000000000000003.0.593917689077145"}, "updated_channels": ["branch:to:queries"]}', '{"step": 1, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-00d2-6da0-8002-08ca536b372d', '1f204fd5-0085-6ce8-8001-8fdf2ee821ae', NULL, '{"v": 4, "id": "1f204fd5-00d2-6da0-8002-08ca536b372d", "ts": "2026-12-31T09:34:01.818430+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.6485584366349935"}}, "channel_values": {"topic": "Matcha, held", "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.6816987497076872", "topic": "00000000000000000000000000000002.0.6485584366349935", "searches": "00000000000000000000000000000004.0.6816987497076872", "__start__": "00000000000000000000000000000002.0.6485584366349935", "revisions": "00000000000000000000000000000004.0.6816987497076872", "to_search": "00000000000000000000000000000004.0.6816987497076872", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:supervisor": "00000000000000000000000000000004.0.6816987497076872"}, "updated_channels": ["branch:to:supervisor", "named_post", "near_posts", "plan", "revisions", "searches", "to_search"]}', '{"step": 2, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-00eb-655e-8003-d6a5dab44fef', '1f204fd5-00d2-6da0-8002-08ca536b372d', NULL, '{"v": 4, "id": "1f204fd5-00eb-655e-8003-d6a5dab44fef", "ts": "2026-12-31T09:34:01.828459+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.6816987497076872"}}, "channel_values": {"topic": "Matcha, held", "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.6816987497076872", "topic": "00000000000000000000000000000002.0.6485584366349935", "searches": "00000000000000000000000000000004.0.6816987497076872", "__start__": "00000000000000000000000000000002.0.6485584366349935", "revisions": "00000000000000000000000000000004.0.6816987497076872", "to_search": "00000000000000000000000000000004.0.6816987497076872", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:researcher": "00000000000000000000000000000005.0.004856509089295802", "branch:to:supervisor": "00000000000000000000000000000005.0.004856509089295802"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 3, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-0259-67a4-8005-0863175fc646', '1f204fd5-021a-6cbc-8004-92533262fd78', NULL, '{"v": 4, "id": "1f204fd5-0259-67a4-8005-0863175fc646", "ts": "2026-12-31T09:34:01.978415+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.004856509089295802"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.3729340687432816"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "replan": true, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:planner": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.6816987497076872", "notes": "00000000000000000000000000000006.0.3729340687432816", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000006.0.3729340687432816", "replan": "00000000000000000000000000000006.0.3729340687432816", "dossier": "00000000000000000000000000000006.0.3729340687432816", "contents": "00000000000000000000000000000006.0.3729340687432816", "passages": "00000000000000000000000000000006.0.3729340687432816", "research": "00000000000000000000000000000006.0.3729340687432816", "searches": "00000000000000000000000000000004.0.6816987497076872", "__start__": "00000000000000000000000000000002.0.6485584366349935", "revisions": "00000000000000000000000000000004.0.6816987497076872", "to_search": "00000000000000000000000000000006.0.3729340687432816", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "branch:to:planner": "00000000000000000000000000000007.0.1070608891583904", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:researcher": "00000000000000000000000000000006.0.3729340687432816", "branch:to:supervisor": "00000000000000000000000000000007.0.1070608891583904"}, "updated_channels": ["branch:to:planner"]}', '{"step": 5, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-0310-6c58-8006-883743722c5e', '1f204fd5-0259-67a4-8005-0863175fc646', NULL, '{"v": 4, "id": "1f204fd5-0310-6c58-8006-883743722c5e", "ts": "2026-12-31T09:34:02.053509+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.004856509089295802"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.3729340687432816"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "replan": false, "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000006.0.3729340687432816", "parts": "00000000000000000000000000000008.0.06655277072795407", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000006.0.3729340687432816", "replan": "00000000000000000000000000000008.0.06655277072795407", "dossier": "00000000000000000000000000000006.0.3729340687432816", "contents": "00000000000000000000000000000006.0.3729340687432816", "passages": "00000000000000000000000000000006.0.3729340687432816", "research": "00000000000000000000000000000006.0.3729340687432816", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000008.0.06655277072795407", "__start__": "00000000000000000000000000000002.0.6485584366349935", "revisions": "00000000000000000000000000000004.0.6816987497076872", "to_search": "00000000000000000000000000000008.0.06655277072795407", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:researcher": "00000000000000000000000000000006.0.3729340687432816", "branch:to:supervisor": "00000000000000000000000000000008.0.06655277072795407"}, "updated_channels": ["branch:to:supervisor", "parts", "plan", "replan", "to_search", "to_write"]}', '{"step": 6, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-036b-6649-8007-ac8a1130c365', '1f204fd5-0310-6c58-8006-883743722c5e', NULL, '{"v": 4, "id": "1f204fd5-036b-6649-8007-ac8a1130c365", "ts": "2026-12-31T09:34:02.090630+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.004856509089295802"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.06655277072795407"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "replan": false, "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000006.0.3729340687432816", "parts": "00000000000000000000000000000008.0.06655277072795407", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000006.0.3729340687432816", "replan": "00000000000000000000000000000008.0.06655277072795407", "dossier": "00000000000000000000000000000006.0.3729340687432816", "contents": "00000000000000000000000000000006.0.3729340687432816", "passages": "00000000000000000000000000000006.0.3729340687432816", "research": "00000000000000000000000000000006.0.3729340687432816", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000008.0.06655277072795407", "__start__": "00000000000000000000000000000002.0.6485584366349935", "revisions": "00000000000000000000000000000004.0.6816987497076872", "to_search": "00000000000000000000000000000008.0.06655277072795407", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:researcher": "00000000000000000000000000000009.0.6201436615447578", "branch:to:supervisor": "00000000000000000000000000000009.0.6201436615447578"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 7, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-045b-612b-8008-c2c561f3c82c', '1f204fd5-036b-6649-8007-ac8a1130c365', NULL, '{"v": 4, "id": "1f204fd5-045b-612b-8008-c2c561f3c82c", "ts": "2026-12-31T09:34:02.188799+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.6201436615447578"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.06655277072795407"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "replan": false, "lacking": null, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000010.0.7326499498919888", "parts": "00000000000000000000000000000010.0.7326499498919888", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000010.0.7326499498919888", "replan": "00000000000000000000000000000008.0.06655277072795407", "dossier": "00000000000000000000000000000010.0.7326499498919888", "lacking": "00000000000000000000000000000010.0.7326499498919888", "contents": "00000000000000000000000000000010.0.7326499498919888", "passages": "00000000000000000000000000000010.0.7326499498919888", "research": "00000000000000000000000000000010.0.7326499498919888", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000008.0.06655277072795407", "__start__": "00000000000000000000000000000002.0.6485584366349935", "revisions": "00000000000000000000000000000004.0.6816987497076872", "to_search": "00000000000000000000000000000010.0.7326499498919888", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:researcher": "00000000000000000000000000000010.0.7326499498919888", "branch:to:supervisor": "00000000000000000000000000000010.0.7326499498919888"}, "updated_channels": ["barren", "branch:to:supervisor", "contents", "dossier", "lacking", "notes", "parts", "passages", "research", "to_search"]}', '{"step": 8, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-047e-6d46-8009-28b4c0357469', '1f204fd5-045b-612b-8008-c2c561f3c82c', NULL, '{"v": 4, "id": "1f204fd5-047e-6d46-8009-28b4c0357469", "ts": "2026-12-31T09:34:02.203446+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.6201436615447578"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.7326499498919888"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "replan": false, "lacking": null, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:writer": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000010.0.7326499498919888", "parts": "00000000000000000000000000000010.0.7326499498919888", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000010.0.7326499498919888", "replan": "00000000000000000000000000000008.0.06655277072795407", "dossier": "00000000000000000000000000000010.0.7326499498919888", "lacking": "00000000000000000000000000000010.0.7326499498919888", "contents": "00000000000000000000000000000010.0.7326499498919888", "passages": "00000000000000000000000000000010.0.7326499498919888", "research": "00000000000000000000000000000010.0.7326499498919888", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000008.0.06655277072795407", "__start__": "00000000000000000000000000000002.0.6485584366349935", "revisions": "00000000000000000000000000000004.0.6816987497076872", "to_search": "00000000000000000000000000000010.0.7326499498919888", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "branch:to:writer": "00000000000000000000000000000011.0.8285148312901504", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:researcher": "00000000000000000000000000000010.0.7326499498919888", "branch:to:supervisor": "00000000000000000000000000000011.0.8285148312901504"}, "updated_channels": ["branch:to:writer"]}', '{"step": 9, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-0564-6f0a-800a-7a56c025cd25', '1f204fd5-047e-6d46-8009-28b4c0357469', NULL, '{"v": 4, "id": "1f204fd5-0564-6f0a-800a-7a56c025cd25", "ts": "2026-12-31T09:34:02.297698+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.8285148312901504"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.6201436615447578"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.7326499498919888"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000010.0.7326499498919888", "parts": "00000000000000000000000000000012.0.6183860765166038", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000010.0.7326499498919888", "linked": "00000000000000000000000000000012.0.6183860765166038", "replan": "00000000000000000000000000000008.0.06655277072795407", "dossier": "00000000000000000000000000000010.0.7326499498919888", "lacking": "00000000000000000000000000000010.0.7326499498919888", "contents": "00000000000000000000000000000010.0.7326499498919888", "passages": "00000000000000000000000000000010.0.7326499498919888", "research": "00000000000000000000000000000010.0.7326499498919888", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000012.0.6183860765166038", "__start__": "00000000000000000000000000000002.0.6485584366349935", "assembled": "00000000000000000000000000000012.0.6183860765166038", "revisions": "00000000000000000000000000000004.0.6816987497076872", "seo_stage": "00000000000000000000000000000012.0.6183860765166038", "to_search": "00000000000000000000000000000010.0.7326499498919888", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "edit_misses": "00000000000000000000000000000012.0.6183860765166038", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "added_steps_done": "00000000000000000000000000000012.0.6183860765166038", "branch:to:writer": "00000000000000000000000000000012.0.6183860765166038", "reviewers_passed": "00000000000000000000000000000012.0.6183860765166038", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:researcher": "00000000000000000000000000000010.0.7326499498919888", "branch:to:supervisor": "00000000000000000000000000000012.0.6183860765166038"}, "updated_channels": ["added_steps_done", "assembled", "branch:to:supervisor", "edit_misses", "linked", "parts", "reviewers_passed", "seo_stage", "to_write"]}', '{"step": 10, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-09c0-60e2-8010-14c65cdb5dd6', '1f204fd5-08fe-69d7-800f-5148e15ffc43', NULL, '{"v": 4, "id": "1f204fd5-09c0-60e2-8010-14c65cdb5dd6", "ts": "2026-12-31T09:34:02.754427+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000015.0.7461233242428318"}, "writer": {"branch:to:writer": "00000000000000000000000000000011.0.8285148312901504"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.0018469713920207242"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "assembler": {"branch:to:assembler": "00000000000000000000000000000017.0.08503022829919138"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.6201436615447578"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000016.0.2504450374710474"}}, "channel_values": {"title": "Matcha", "topic": "Matcha, held", "barren": false, "linked": false, "replan": false, "lacking": null, "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [1].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha\n", "searches": 1, "assembled": true, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000010.0.7326499498919888", "parts": "00000000000000000000000000000016.0.2504450374710474", "title": "00000000000000000000000000000018.0.44777746812424435", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000010.0.7326499498919888", "linked": "00000000000000000000000000000018.0.44777746812424435", "replan": "00000000000000000000000000000008.0.06655277072795407", "review": "00000000000000000000000000000018.0.44777746812424435", "dossier": "00000000000000000000000000000010.0.7326499498919888", "lacking": "00000000000000000000000000000010.0.7326499498919888", "sources": "00000000000000000000000000000018.0.44777746812424435", "contents": "00000000000000000000000000000010.0.7326499498919888", "language": "00000000000000000000000000000018.0.44777746812424435", "markdown": "00000000000000000000000000000018.0.44777746812424435", "passages": "00000000000000000000000000000010.0.7326499498919888", "research": "00000000000000000000000000000010.0.7326499498919888", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000012.0.6183860765166038", "__start__": "00000000000000000000000000000002.0.6485584366349935", "assembled": "00000000000000000000000000000018.0.44777746812424435", "reviewers": "00000000000000000000000000000014.0.43911078409963045", "revisions": "00000000000000000000000000000004.0.6816987497076872", "seo_stage": "00000000000000000000000000000018.0.44777746812424435", "to_search": "00000000000000000000000000000010.0.7326499498919888", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "edit_misses": "00000000000000000000000000000018.0.44777746812424435", "editors_notes": "00000000000000000000000000000016.0.2504450374710474", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "added_steps_done": "00000000000000000000000000000018.0.44777746812424435", "branch:to:editor": "00000000000000000000000000000016.0.2504450374710474", "branch:to:writer": "00000000000000000000000000000012.0.6183860765166038", "reviewers_passed": "00000000000000000000000000000018.0.44777746812424435", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:reviewer": "00000000000000000000000000000014.0.43911078409963045", "branch:to:assembler": "00000000000000000000000000000018.0.44777746812424435", "branch:to:researcher": "00000000000000000000000000000010.0.7326499498919888", "branch:to:supervisor": "00000000000000000000000000000018.0.44777746812424435"}, "updated_channels": ["added_steps_done", "assembled", "branch:to:supervisor", "edit_misses", "language", "linked", "markdown", "review", "reviewers_passed", "seo_stage", "sources", "title"]}', '{"step": 16, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-0a06-69ec-8011-b10a2a58ab7e', '1f204fd5-09c0-60e2-8010-14c65cdb5dd6', NULL, '{"v": 4, "id": "1f204fd5-0a06-69ec-8011-b10a2a58ab7e", "ts": "2026-12-31T09:34:02.783330+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000015.0.7461233242428318"}, "writer": {"branch:to:writer": "00000000000000000000000000000011.0.8285148312901504"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.0018469713920207242"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "assembler": {"branch:to:assembler": "00000000000000000000000000000017.0.08503022829919138"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.6201436615447578"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000018.0.44777746812424435"}}, "channel_values": {"title": "Matcha", "topic": "Matcha, held", "barren": false, "linked": false, "replan": false, "lacking": null, "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [1].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha\n", "searches": 1, "assembled": true, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:approval": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000010.0.7326499498919888", "parts": "00000000000000000000000000000016.0.2504450374710474", "title": "00000000000000000000000000000018.0.44777746812424435", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000010.0.7326499498919888", "linked": "00000000000000000000000000000018.0.44777746812424435", "replan": "00000000000000000000000000000008.0.06655277072795407", "review": "00000000000000000000000000000018.0.44777746812424435", "dossier": "00000000000000000000000000000010.0.7326499498919888", "lacking": "00000000000000000000000000000010.0.7326499498919888", "sources": "00000000000000000000000000000018.0.44777746812424435", "contents": "00000000000000000000000000000010.0.7326499498919888", "language": "00000000000000000000000000000018.0.44777746812424435", "markdown": "00000000000000000000000000000018.0.44777746812424435", "passages": "00000000000000000000000000000010.0.7326499498919888", "research": "00000000000000000000000000000010.0.7326499498919888", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000012.0.6183860765166038", "__start__": "00000000000000000000000000000002.0.6485584366349935", "assembled": "00000000000000000000000000000018.0.44777746812424435", "reviewers": "00000000000000000000000000000014.0.43911078409963045", "revisions": "00000000000000000000000000000004.0.6816987497076872", "seo_stage": "00000000000000000000000000000018.0.44777746812424435", "to_search": "00000000000000000000000000000010.0.7326499498919888", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "edit_misses": "00000000000000000000000000000018.0.44777746812424435", "editors_notes": "00000000000000000000000000000016.0.2504450374710474", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "added_steps_done": "00000000000000000000000000000018.0.44777746812424435", "branch:to:editor": "00000000000000000000000000000016.0.2504450374710474", "branch:to:writer": "00000000000000000000000000000012.0.6183860765166038", "reviewers_passed": "00000000000000000000000000000018.0.44777746812424435", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:approval": "00000000000000000000000000000019.0.03175887193457416", "branch:to:reviewer": "00000000000000000000000000000014.0.43911078409963045", "branch:to:assembler": "00000000000000000000000000000018.0.44777746812424435", "branch:to:researcher": "00000000000000000000000000000010.0.7326499498919888", "branch:to:supervisor": "00000000000000000000000000000019.0.03175887193457416"}, "updated_channels": ["branch:to:approval"]}', '{"step": 17, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-0592-6256-800b-357ce315f802', '1f204fd5-0564-6f0a-800a-7a56c025cd25', NULL, '{"v": 4, "id": "1f204fd5-0592-6256-800b-357ce315f802", "ts": "2026-12-31T09:34:02.316212+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.8285148312901504"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.6201436615447578"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000012.0.6183860765166038"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:reviewer": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000010.0.7326499498919888", "parts": "00000000000000000000000000000012.0.6183860765166038", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000010.0.7326499498919888", "linked": "00000000000000000000000000000012.0.6183860765166038", "replan": "00000000000000000000000000000008.0.06655277072795407", "dossier": "00000000000000000000000000000010.0.7326499498919888", "lacking": "00000000000000000000000000000010.0.7326499498919888", "contents": "00000000000000000000000000000010.0.7326499498919888", "passages": "00000000000000000000000000000010.0.7326499498919888", "research": "00000000000000000000000000000010.0.7326499498919888", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000012.0.6183860765166038", "__start__": "00000000000000000000000000000002.0.6485584366349935", "assembled": "00000000000000000000000000000012.0.6183860765166038", "revisions": "00000000000000000000000000000004.0.6816987497076872", "seo_stage": "00000000000000000000000000000012.0.6183860765166038", "to_search": "00000000000000000000000000000010.0.7326499498919888", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "edit_misses": "00000000000000000000000000000012.0.6183860765166038", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "added_steps_done": "00000000000000000000000000000012.0.6183860765166038", "branch:to:writer": "00000000000000000000000000000012.0.6183860765166038", "reviewers_passed": "00000000000000000000000000000012.0.6183860765166038", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:reviewer": "00000000000000000000000000000013.0.0018469713920207242", "branch:to:researcher": "00000000000000000000000000000010.0.7326499498919888", "branch:to:supervisor": "00000000000000000000000000000013.0.0018469713920207242"}, "updated_channels": ["branch:to:reviewer"]}', '{"step": 11, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-079d-6088-800c-7d34a90cdafb', '1f204fd5-0592-6256-800b-357ce315f802', NULL, '{"v": 4, "id": "1f204fd5-079d-6088-800c-7d34a90cdafb", "ts": "2026-12-31T09:34:02.530383+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.8285148312901504"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.0018469713920207242"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.6201436615447578"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000012.0.6183860765166038"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000010.0.7326499498919888", "parts": "00000000000000000000000000000014.0.43911078409963045", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000010.0.7326499498919888", "linked": "00000000000000000000000000000012.0.6183860765166038", "replan": "00000000000000000000000000000008.0.06655277072795407", "dossier": "00000000000000000000000000000010.0.7326499498919888", "lacking": "00000000000000000000000000000010.0.7326499498919888", "contents": "00000000000000000000000000000010.0.7326499498919888", "passages": "00000000000000000000000000000010.0.7326499498919888", "research": "00000000000000000000000000000010.0.7326499498919888", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000012.0.6183860765166038", "__start__": "00000000000000000000000000000002.0.6485584366349935", "assembled": "00000000000000000000000000000012.0.6183860765166038", "reviewers": "00000000000000000000000000000014.0.43911078409963045", "revisions": "00000000000000000000000000000004.0.6816987497076872", "seo_stage": "00000000000000000000000000000012.0.6183860765166038", "to_search": "00000000000000000000000000000010.0.7326499498919888", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "edit_misses": "00000000000000000000000000000012.0.6183860765166038", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "added_steps_done": "00000000000000000000000000000012.0.6183860765166038", "branch:to:writer": "00000000000000000000000000000012.0.6183860765166038", "reviewers_passed": "00000000000000000000000000000012.0.6183860765166038", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:reviewer": "00000000000000000000000000000014.0.43911078409963045", "branch:to:researcher": "00000000000000000000000000000010.0.7326499498919888", "branch:to:supervisor": "00000000000000000000000000000014.0.43911078409963045"}, "updated_channels": ["branch:to:supervisor", "parts", "reviewers"]}', '{"step": 12, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-07fb-6519-800d-fcc43194dfd8', '1f204fd5-079d-6088-800c-7d34a90cdafb', NULL, '{"v": 4, "id": "1f204fd5-07fb-6519-800d-fcc43194dfd8", "ts": "2026-12-31T09:34:02.569009+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.8285148312901504"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.0018469713920207242"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.6201436615447578"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000014.0.43911078409963045"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "branch:to:editor": null, "reviewers_passed": false}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000010.0.7326499498919888", "parts": "00000000000000000000000000000014.0.43911078409963045", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000010.0.7326499498919888", "linked": "00000000000000000000000000000012.0.6183860765166038", "replan": "00000000000000000000000000000008.0.06655277072795407", "dossier": "00000000000000000000000000000010.0.7326499498919888", "lacking": "00000000000000000000000000000010.0.7326499498919888", "contents": "00000000000000000000000000000010.0.7326499498919888", "passages": "00000000000000000000000000000010.0.7326499498919888", "research": "00000000000000000000000000000010.0.7326499498919888", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000012.0.6183860765166038", "__start__": "00000000000000000000000000000002.0.6485584366349935", "assembled": "00000000000000000000000000000012.0.6183860765166038", "reviewers": "00000000000000000000000000000014.0.43911078409963045", "revisions": "00000000000000000000000000000004.0.6816987497076872", "seo_stage": "00000000000000000000000000000012.0.6183860765166038", "to_search": "00000000000000000000000000000010.0.7326499498919888", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "edit_misses": "00000000000000000000000000000012.0.6183860765166038", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "added_steps_done": "00000000000000000000000000000012.0.6183860765166038", "branch:to:editor": "00000000000000000000000000000015.0.7461233242428318", "branch:to:writer": "00000000000000000000000000000012.0.6183860765166038", "reviewers_passed": "00000000000000000000000000000012.0.6183860765166038", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:reviewer": "00000000000000000000000000000014.0.43911078409963045", "branch:to:researcher": "00000000000000000000000000000010.0.7326499498919888", "branch:to:supervisor": "00000000000000000000000000000015.0.7461233242428318"}, "updated_channels": ["branch:to:editor"]}', '{"step": 13, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-0896-6de5-800e-420a2a121e5b', '1f204fd5-07fb-6519-800d-fcc43194dfd8', NULL, '{"v": 4, "id": "1f204fd5-0896-6de5-800e-420a2a121e5b", "ts": "2026-12-31T09:34:02.632702+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000015.0.7461233242428318"}, "writer": {"branch:to:writer": "00000000000000000000000000000011.0.8285148312901504"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.0018469713920207242"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.6201436615447578"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000014.0.43911078409963045"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000010.0.7326499498919888", "parts": "00000000000000000000000000000016.0.2504450374710474", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000010.0.7326499498919888", "linked": "00000000000000000000000000000012.0.6183860765166038", "replan": "00000000000000000000000000000008.0.06655277072795407", "dossier": "00000000000000000000000000000010.0.7326499498919888", "lacking": "00000000000000000000000000000010.0.7326499498919888", "contents": "00000000000000000000000000000010.0.7326499498919888", "passages": "00000000000000000000000000000010.0.7326499498919888", "research": "00000000000000000000000000000010.0.7326499498919888", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000012.0.6183860765166038", "__start__": "00000000000000000000000000000002.0.6485584366349935", "assembled": "00000000000000000000000000000012.0.6183860765166038", "reviewers": "00000000000000000000000000000014.0.43911078409963045", "revisions": "00000000000000000000000000000004.0.6816987497076872", "seo_stage": "00000000000000000000000000000012.0.6183860765166038", "to_search": "00000000000000000000000000000010.0.7326499498919888", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "edit_misses": "00000000000000000000000000000012.0.6183860765166038", "editors_notes": "00000000000000000000000000000016.0.2504450374710474", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "added_steps_done": "00000000000000000000000000000012.0.6183860765166038", "branch:to:editor": "00000000000000000000000000000016.0.2504450374710474", "branch:to:writer": "00000000000000000000000000000012.0.6183860765166038", "reviewers_passed": "00000000000000000000000000000012.0.6183860765166038", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:reviewer": "00000000000000000000000000000014.0.43911078409963045", "branch:to:researcher": "00000000000000000000000000000010.0.7326499498919888", "branch:to:supervisor": "00000000000000000000000000000016.0.2504450374710474"}, "updated_channels": ["branch:to:supervisor", "editors_notes", "parts"]}', '{"step": 14, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_83cf7a8f2211dcd7', '', '1f204fd5-08fe-69d7-800f-5148e15ffc43', '1f204fd5-0896-6de5-800e-420a2a121e5b', NULL, '{"v": 4, "id": "1f204fd5-08fe-69d7-800f-5148e15ffc43", "ts": "2026-12-31T09:34:02.675196+00:00", "versions_seen": {"editor": {"branch:to:editor": "00000000000000000000000000000015.0.7461233242428318"}, "writer": {"branch:to:writer": "00000000000000000000000000000011.0.8285148312901504"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.1070608891583904"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.593917689077145"}, "reviewer": {"branch:to:reviewer": "00000000000000000000000000000013.0.0018469713920207242"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2627008251706656"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.6201436615447578"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000016.0.2504450374710474"}}, "channel_values": {"topic": "Matcha, held", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:assembler": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.06655277072795407", "notes": "00000000000000000000000000000010.0.7326499498919888", "parts": "00000000000000000000000000000016.0.2504450374710474", "topic": "00000000000000000000000000000002.0.6485584366349935", "barren": "00000000000000000000000000000010.0.7326499498919888", "linked": "00000000000000000000000000000012.0.6183860765166038", "replan": "00000000000000000000000000000008.0.06655277072795407", "dossier": "00000000000000000000000000000010.0.7326499498919888", "lacking": "00000000000000000000000000000010.0.7326499498919888", "contents": "00000000000000000000000000000010.0.7326499498919888", "passages": "00000000000000000000000000000010.0.7326499498919888", "research": "00000000000000000000000000000010.0.7326499498919888", "searches": "00000000000000000000000000000004.0.6816987497076872", "to_write": "00000000000000000000000000000012.0.6183860765166038", "__start__": "00000000000000000000000000000002.0.6485584366349935", "assembled": "00000000000000000000000000000012.0.6183860765166038", "reviewers": "00000000000000000000000000000014.0.43911078409963045", "revisions": "00000000000000000000000000000004.0.6816987497076872", "seo_stage": "00000000000000000000000000000012.0.6183860765166038", "to_search": "00000000000000000000000000000010.0.7326499498919888", "named_post": "00000000000000000000000000000004.0.6816987497076872", "near_posts": "00000000000000000000000000000004.0.6816987497076872", "edit_misses": "00000000000000000000000000000012.0.6183860765166038", "editors_notes": "00000000000000000000000000000016.0.2504450374710474", "first_reading": "00000000000000000000000000000006.0.3729340687432816", "added_steps_done": "00000000000000000000000000000012.0.6183860765166038", "branch:to:editor": "00000000000000000000000000000016.0.2504450374710474", "branch:to:writer": "00000000000000000000000000000012.0.6183860765166038", "reviewers_passed": "00000000000000000000000000000012.0.6183860765166038", "branch:to:planner": "00000000000000000000000000000008.0.06655277072795407", "branch:to:queries": "00000000000000000000000000000004.0.6816987497076872", "branch:to:reviewer": "00000000000000000000000000000014.0.43911078409963045", "branch:to:assembler": "00000000000000000000000000000017.0.08503022829919138", "branch:to:researcher": "00000000000000000000000000000010.0.7326499498919888", "branch:to:supervisor": "00000000000000000000000000000017.0.08503022829919138"}, "updated_channels": ["branch:to:assembler"]}', '{"step": 15, "job_id": "job_83cf7a8f2211dcd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-0ce5-68da-8000-bec64955ff72', '1f204fd5-0ce3-6e96-bfff-6e122193d61f', NULL, '{"v": 4, "id": "1f204fd5-0ce5-68da-8000-bec64955ff72", "ts": "2026-12-31T09:34:03.084395+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.39106876687647807"}}, "channel_values": {"topic": "Matcha, failed", "branch:to:supervisor": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.044177440638299204", "__start__": "00000000000000000000000000000002.0.044177440638299204", "branch:to:supervisor": "00000000000000000000000000000002.0.044177440638299204"}, "updated_channels": ["branch:to:supervisor", "topic"]}', '{"step": 0, "job_id": "job_bb1a93c7f9eee4a2", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-0d2c-6181-8001-31871068eeb2', '1f204fd5-0ce5-68da-8000-bec64955ff72', NULL, '{"v": 4, "id": "1f204fd5-0d2c-6181-8001-31871068eeb2", "ts": "2026-12-31T09:34:03.113267+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.39106876687647807"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.044177440638299204"}}, "channel_values": {"topic": "Matcha, failed", "branch:to:queries": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.044177440638299204", "__start__": "00000000000000000000000000000002.0.044177440638299204", "branch:to:queries": "00000000000000000000000000000003.0.39644469340347843", "branch:to:supervisor": "00000000000000000000000000000003.0.39644469340347843"}, "updated_channels": ["branch:to:queries"]}', '{"step": 1, "job_id": "job_bb1a93c7f9eee4a2", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-0def-65e7-8002-3ae0c38801d2', '1f204fd5-0d2c-6181-8001-31871068eeb2', NULL, '{"v": 4, "id": "1f204fd5-0def-65e7-8002-3ae0c38801d2", "ts": "2026-12-31T09:34:03.193250+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.39644469340347843"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.39106876687647807"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.044177440638299204"}}, "channel_values": {"topic": "Matcha, failed", "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.5070686857752891", "topic": "00000000000000000000000000000002.0.044177440638299204", "searches": "00000000000000000000000000000004.0.5070686857752891", "__start__": "00000000000000000000000000000002.0.044177440638299204", "revisions": "00000000000000000000000000000004.0.5070686857752891", "to_search": "00000000000000000000000000000004.0.5070686857752891", "named_post": "00000000000000000000000000000004.0.5070686857752891", "near_posts": "00000000000000000000000000000004.0.5070686857752891", "branch:to:queries": "00000000000000000000000000000004.0.5070686857752891", "branch:to:supervisor": "00000000000000000000000000000004.0.5070686857752891"}, "updated_channels": ["branch:to:supervisor", "named_post", "near_posts", "plan", "revisions", "searches", "to_search"]}', '{"step": 2, "job_id": "job_bb1a93c7f9eee4a2", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-0e26-67ad-8003-947d7d435f3b', '1f204fd5-0def-65e7-8002-3ae0c38801d2', NULL, '{"v": 4, "id": "1f204fd5-0e26-67ad-8003-947d7d435f3b", "ts": "2026-12-31T09:34:03.215835+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.39644469340347843"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.39106876687647807"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.5070686857752891"}}, "channel_values": {"topic": "Matcha, failed", "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.5070686857752891", "topic": "00000000000000000000000000000002.0.044177440638299204", "searches": "00000000000000000000000000000004.0.5070686857752891", "__start__": "00000000000000000000000000000002.0.044177440638299204", "revisions": "00000000000000000000000000000004.0.5070686857752891", "to_search": "00000000000000000000000000000004.0.5070686857752891", "named_post": "00000000000000000000000000000004.0.5070686857752891", "near_posts": "00000000000000000000000000000004.0.5070686857752891", "branch:to:queries": "00000000000000000000000000000004.0.5070686857752891", "branch:to:researcher": "00000000000000000000000000000005.0.9050461140063247", "branch:to:supervisor": "00000000000000000000000000000005.0.9050461140063247"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 3, "job_id": "job_bb1a93c7f9eee4a2", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-0f95-6a16-8004-6ce6f09138d2', '1f204fd5-0e26-67ad-8003-947d7d435f3b', NULL, '{"v": 4, "id": "1f204fd5-0f95-6a16-8004-6ce6f09138d2", "ts": "2026-12-31T09:34:03.366210+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.39644469340347843"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.39106876687647807"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9050461140063247"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.5070686857752891"}}, "channel_values": {"topic": "Matcha, failed", "barren": false, "replan": true, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.5070686857752891", "notes": "00000000000000000000000000000006.0.793457512947965", "topic": "00000000000000000000000000000002.0.044177440638299204", "barren": "00000000000000000000000000000006.0.793457512947965", "replan": "00000000000000000000000000000006.0.793457512947965", "dossier": "00000000000000000000000000000006.0.793457512947965", "contents": "00000000000000000000000000000006.0.793457512947965", "passages": "00000000000000000000000000000006.0.793457512947965", "research": "00000000000000000000000000000006.0.793457512947965", "searches": "00000000000000000000000000000004.0.5070686857752891", "__start__": "00000000000000000000000000000002.0.044177440638299204", "revisions": "00000000000000000000000000000004.0.5070686857752891", "to_search": "00000000000000000000000000000006.0.793457512947965", "named_post": "00000000000000000000000000000004.0.5070686857752891", "near_posts": "00000000000000000000000000000004.0.5070686857752891", "first_reading": "00000000000000000000000000000006.0.793457512947965", "branch:to:queries": "00000000000000000000000000000004.0.5070686857752891", "branch:to:researcher": "00000000000000000000000000000006.0.793457512947965", "branch:to:supervisor": "00000000000000000000000000000006.0.793457512947965"}, "updated_channels": ["barren", "branch:to:supervisor", "contents", "dossier", "first_reading", "notes", "passages", "replan", "research", "to_search"]}', '{"step": 4, "job_id": "job_bb1a93c7f9eee4a2", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-0fce-6aed-8005-6177521bb69a', '1f204fd5-0f95-6a16-8004-6ce6f09138d2', NULL, '{"v": 4, "id": "1f204fd5-0fce-6aed-8005-6177521bb69a", "ts": "2026-12-31T09:34:03.389585+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.39644469340347843"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.39106876687647807"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9050461140063247"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.793457512947965"}}, "channel_values": {"topic": "Matcha, failed", "barren": false, "replan": true, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:planner": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.5070686857752891", "notes": "00000000000000000000000000000006.0.793457512947965", "topic": "00000000000000000000000000000002.0.044177440638299204", "barren": "00000000000000000000000000000006.0.793457512947965", "replan": "00000000000000000000000000000006.0.793457512947965", "dossier": "00000000000000000000000000000006.0.793457512947965", "contents": "00000000000000000000000000000006.0.793457512947965", "passages": "00000000000000000000000000000006.0.793457512947965", "research": "00000000000000000000000000000006.0.793457512947965", "searches": "00000000000000000000000000000004.0.5070686857752891", "__start__": "00000000000000000000000000000002.0.044177440638299204", "revisions": "00000000000000000000000000000004.0.5070686857752891", "to_search": "00000000000000000000000000000006.0.793457512947965", "named_post": "00000000000000000000000000000004.0.5070686857752891", "near_posts": "00000000000000000000000000000004.0.5070686857752891", "first_reading": "00000000000000000000000000000006.0.793457512947965", "branch:to:planner": "00000000000000000000000000000007.0.6624870467422814", "branch:to:queries": "00000000000000000000000000000004.0.5070686857752891", "branch:to:researcher": "00000000000000000000000000000006.0.793457512947965", "branch:to:supervisor": "00000000000000000000000000000007.0.6624870467422814"}, "updated_channels": ["branch:to:planner"]}', '{"step": 5, "job_id": "job_bb1a93c7f9eee4a2", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-1023-6e7c-8006-bc74ad091fc2', '1f204fd5-0fce-6aed-8005-6177521bb69a', NULL, '{"v": 4, "id": "1f204fd5-1023-6e7c-8006-bc74ad091fc2", "ts": "2026-12-31T09:34:03.424496+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.6624870467422814"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.39644469340347843"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.39106876687647807"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9050461140063247"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.793457512947965"}}, "channel_values": {"topic": "Matcha, failed", "barren": false, "replan": false, "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.6066739223319285", "notes": "00000000000000000000000000000006.0.793457512947965", "parts": "00000000000000000000000000000008.0.6066739223319285", "topic": "00000000000000000000000000000002.0.044177440638299204", "barren": "00000000000000000000000000000006.0.793457512947965", "replan": "00000000000000000000000000000008.0.6066739223319285", "dossier": "00000000000000000000000000000006.0.793457512947965", "contents": "00000000000000000000000000000006.0.793457512947965", "passages": "00000000000000000000000000000006.0.793457512947965", "research": "00000000000000000000000000000006.0.793457512947965", "searches": "00000000000000000000000000000004.0.5070686857752891", "to_write": "00000000000000000000000000000008.0.6066739223319285", "__start__": "00000000000000000000000000000002.0.044177440638299204", "revisions": "00000000000000000000000000000004.0.5070686857752891", "to_search": "00000000000000000000000000000008.0.6066739223319285", "named_post": "00000000000000000000000000000004.0.5070686857752891", "near_posts": "00000000000000000000000000000004.0.5070686857752891", "first_reading": "00000000000000000000000000000006.0.793457512947965", "branch:to:planner": "00000000000000000000000000000008.0.6066739223319285", "branch:to:queries": "00000000000000000000000000000004.0.5070686857752891", "branch:to:researcher": "00000000000000000000000000000006.0.793457512947965", "branch:to:supervisor": "00000000000000000000000000000008.0.6066739223319285"}, "updated_channels": ["branch:to:supervisor", "parts", "plan", "replan", "to_search", "to_write"]}', '{"step": 6, "job_id": "job_bb1a93c7f9eee4a2", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-1059-605f-8007-29442c1a19de', '1f204fd5-1023-6e7c-8006-bc74ad091fc2', NULL, '{"v": 4, "id": "1f204fd5-1059-605f-8007-29442c1a19de", "ts": "2026-12-31T09:34:03.446254+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.6624870467422814"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.39644469340347843"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.39106876687647807"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.9050461140063247"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.6066739223319285"}}, "channel_values": {"topic": "Matcha, failed", "barren": false, "replan": false, "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.6066739223319285", "notes": "00000000000000000000000000000006.0.793457512947965", "parts": "00000000000000000000000000000008.0.6066739223319285", "topic": "00000000000000000000000000000002.0.044177440638299204", "barren": "00000000000000000000000000000006.0.793457512947965", "replan": "00000000000000000000000000000008.0.6066739223319285", "dossier": "00000000000000000000000000000006.0.793457512947965", "contents": "00000000000000000000000000000006.0.793457512947965", "passages": "00000000000000000000000000000006.0.793457512947965", "research": "00000000000000000000000000000006.0.793457512947965", "searches": "00000000000000000000000000000004.0.5070686857752891", "to_write": "00000000000000000000000000000008.0.6066739223319285", "__start__": "00000000000000000000000000000002.0.044177440638299204", "revisions": "00000000000000000000000000000004.0.5070686857752891", "to_search": "00000000000000000000000000000008.0.6066739223319285", "named_post": "00000000000000000000000000000004.0.5070686857752891", "near_posts": "00000000000000000000000000000004.0.5070686857752891", "first_reading": "00000000000000000000000000000006.0.793457512947965", "branch:to:planner": "00000000000000000000000000000008.0.6066739223319285", "branch:to:queries": "00000000000000000000000000000004.0.5070686857752891", "branch:to:researcher": "00000000000000000000000000000009.0.42940443505851555", "branch:to:supervisor": "00000000000000000000000000000009.0.42940443505851555"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 7, "job_id": "job_bb1a93c7f9eee4a2", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-114c-69a6-8008-d7d901cb5907', '1f204fd5-1059-605f-8007-29442c1a19de', NULL, '{"v": 4, "id": "1f204fd5-114c-69a6-8008-d7d901cb5907", "ts": "2026-12-31T09:34:03.546022+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.6624870467422814"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.39644469340347843"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.39106876687647807"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.42940443505851555"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.6066739223319285"}}, "channel_values": {"topic": "Matcha, failed", "barren": false, "replan": false, "lacking": null, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.6066739223319285", "notes": "00000000000000000000000000000010.0.4133752028036134", "parts": "00000000000000000000000000000010.0.4133752028036134", "topic": "00000000000000000000000000000002.0.044177440638299204", "barren": "00000000000000000000000000000010.0.4133752028036134", "replan": "00000000000000000000000000000008.0.6066739223319285", "dossier": "00000000000000000000000000000010.0.4133752028036134", "lacking": "00000000000000000000000000000010.0.4133752028036134", "contents": "00000000000000000000000000000010.0.4133752028036134", "passages": "00000000000000000000000000000010.0.4133752028036134", "research": "00000000000000000000000000000010.0.4133752028036134", "searches": "00000000000000000000000000000004.0.5070686857752891", "to_write": "00000000000000000000000000000008.0.6066739223319285", "__start__": "00000000000000000000000000000002.0.044177440638299204", "revisions": "00000000000000000000000000000004.0.5070686857752891", "to_search": "00000000000000000000000000000010.0.4133752028036134", "named_post": "00000000000000000000000000000004.0.5070686857752891", "near_posts": "00000000000000000000000000000004.0.5070686857752891", "first_reading": "00000000000000000000000000000006.0.793457512947965", "branch:to:planner": "00000000000000000000000000000008.0.6066739223319285", "branch:to:queries": "00000000000000000000000000000004.0.5070686857752891", "branch:to:researcher": "00000000000000000000000000000010.0.4133752028036134", "branch:to:supervisor": "00000000000000000000000000000010.0.4133752028036134"}, "updated_channels": ["barren", "branch:to:supervisor", "contents", "dossier", "lacking", "notes", "parts", "passages", "research", "to_search"]}', '{"step": 8, "job_id": "job_bb1a93c7f9eee4a2", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_bb1a93c7f9eee4a2', '', '1f204fd5-116e-696c-8009-a2ae5c905647', '1f204fd5-114c-69a6-8008-d7d901cb5907', NULL, '{"v": 4, "id": "1f204fd5-116e-696c-8009-a2ae5c905647", "ts": "2026-12-31T09:34:03.559944+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.6624870467422814"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.39644469340347843"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.39106876687647807"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.42940443505851555"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.4133752028036134"}}, "channel_values": {"topic": "Matcha, failed", "barren": false, "replan": false, "lacking": null, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:writer": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.6066739223319285", "notes": "00000000000000000000000000000010.0.4133752028036134", "parts": "00000000000000000000000000000010.0.4133752028036134", "topic": "00000000000000000000000000000002.0.044177440638299204", "barren": "00000000000000000000000000000010.0.4133752028036134", "replan": "00000000000000000000000000000008.0.6066739223319285", "dossier": "00000000000000000000000000000010.0.4133752028036134", "lacking": "00000000000000000000000000000010.0.4133752028036134", "contents": "00000000000000000000000000000010.0.4133752028036134", "passages": "00000000000000000000000000000010.0.4133752028036134", "research": "00000000000000000000000000000010.0.4133752028036134", "searches": "00000000000000000000000000000004.0.5070686857752891", "to_write": "00000000000000000000000000000008.0.6066739223319285", "__start__": "00000000000000000000000000000002.0.044177440638299204", "revisions": "00000000000000000000000000000004.0.5070686857752891", "to_search": "00000000000000000000000000000010.0.4133752028036134", "named_post": "00000000000000000000000000000004.0.5070686857752891", "near_posts": "00000000000000000000000000000004.0.5070686857752891", "first_reading": "00000000000000000000000000000006.0.793457512947965", "branch:to:writer": "00000000000000000000000000000011.0.8687301118367402", "branch:to:planner": "00000000000000000000000000000008.0.6066739223319285", "branch:to:queries": "00000000000000000000000000000004.0.5070686857752891", "branch:to:researcher": "00000000000000000000000000000010.0.4133752028036134", "branch:to:supervisor": "00000000000000000000000000000011.0.8687301118367402"}, "updated_channels": ["branch:to:writer"]}', '{"step": 9, "job_id": "job_bb1a93c7f9eee4a2", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_047786eeff959b7a', '', '1f204fd5-1537-6ed6-bfff-1a7b0ebcfe96', NULL, NULL, '{"v": 4, "id": "1f204fd5-1537-6ed6-bfff-1a7b0ebcfe96", "ts": "2026-12-31T09:34:03.956998+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.8824498172559612"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_047786eeff959b7a", "source": "input", "parents": {}, "ls_integration": "langchain_create_agent"}');
INSERT INTO public.checkpoints VALUES ('job_047786eeff959b7a', '', '1f204fd5-1539-6980-8000-69f8197253ee', '1f204fd5-1537-6ed6-bfff-1a7b0ebcfe96', NULL, '{"v": 4, "id": "1f204fd5-1539-6980-8000-69f8197253ee", "ts": "2026-12-31T09:34:03.957684+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.8824498172559612"}}, "channel_values": {"branch:to:ask.before_agent": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.29781133221659084", "branch:to:ask.before_agent": "00000000000000000000000000000002.0.29781133221659084"}, "updated_channels": ["branch:to:ask.before_agent"]}', '{"step": 0, "job_id": "job_047786eeff959b7a", "source": "loop", "parents": {}, "ls_integration": "langchain_create_agent"}');
INSERT INTO public.checkpoints VALUES ('job_047786eeff959b7a', '', '1f204fd5-1554-68e4-8001-c794ada6afea', '1f204fd5-1539-6980-8000-69f8197253ee', NULL, '{"v": 4, "id": "1f204fd5-1554-68e4-8001-c794ada6afea", "ts": "2026-12-31T09:34:03.968716+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.8824498172559612"}, "ask.before_agent": {"branch:to:ask.before_agent": "00000000000000000000000000000002.0.29781133221659084"}}, "channel_values": {"branch:to:model": null}, "channel_versions": {"messages": "00000000000000000000000000000003.0.5445094978205105", "__start__": "00000000000000000000000000000002.0.29781133221659084", "branch:to:model": "00000000000000000000000000000003.0.5445094978205105", "branch:to:ask.before_agent": "00000000000000000000000000000003.0.5445094978205105"}, "updated_channels": ["branch:to:model", "messages"]}', '{"step": 1, "job_id": "job_047786eeff959b7a", "source": "loop", "parents": {}, "ls_integration": "langchain_create_agent"}');
INSERT INTO public.checkpoints VALUES ('job_047786eeff959b7a', '', '1f204fd5-17f4-6331-8002-e63cbba297cd', '1f204fd5-1554-68e4-8001-c794ada6afea', NULL, '{"v": 4, "id": "1f204fd5-17f4-6331-8002-e63cbba297cd", "ts": "2026-12-31T09:34:04.243820+00:00", "versions_seen": {"model": {"branch:to:model": "00000000000000000000000000000003.0.5445094978205105"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.8824498172559612"}, "ask.before_agent": {"branch:to:ask.before_agent": "00000000000000000000000000000002.0.29781133221659084"}}, "channel_values": {"branch:to:ask.after_agent": null}, "channel_versions": {"messages": "00000000000000000000000000000004.0.5132971561563102", "__start__": "00000000000000000000000000000002.0.29781133221659084", "branch:to:model": "00000000000000000000000000000004.0.5132971561563102", "branch:to:ask.after_agent": "00000000000000000000000000000004.0.5132971561563102", "branch:to:ask.before_agent": "00000000000000000000000000000003.0.5445094978205105"}, "updated_channels": ["branch:to:ask.after_agent", "messages"]}', '{"step": 2, "job_id": "job_047786eeff959b7a", "source": "loop", "parents": {}, "ls_integration": "langchain_create_agent"}');
INSERT INTO public.checkpoints VALUES ('job_047786eeff959b7a', '', '1f204fd5-1833-62d6-8003-8802b3cd455e', '1f204fd5-17f4-6331-8002-e63cbba297cd', NULL, '{"v": 4, "id": "1f204fd5-1833-62d6-8003-8802b3cd455e", "ts": "2026-12-31T09:34:04.269613+00:00", "versions_seen": {"model": {"branch:to:model": "00000000000000000000000000000003.0.5445094978205105"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.8824498172559612"}, "ask.after_agent": {"branch:to:ask.after_agent": "00000000000000000000000000000004.0.5132971561563102"}, "ask.before_agent": {"branch:to:ask.before_agent": "00000000000000000000000000000002.0.29781133221659084"}}, "channel_values": {"answer": "Between stones."}, "channel_versions": {"steps": "00000000000000000000000000000005.0.7610592596424096", "answer": "00000000000000000000000000000005.0.7610592596424096", "sources": "00000000000000000000000000000005.0.7610592596424096", "messages": "00000000000000000000000000000004.0.5132971561563102", "__start__": "00000000000000000000000000000002.0.29781133221659084", "branch:to:model": "00000000000000000000000000000004.0.5132971561563102", "branch:to:ask.after_agent": "00000000000000000000000000000005.0.7610592596424096", "branch:to:ask.before_agent": "00000000000000000000000000000003.0.5445094978205105"}, "updated_channels": ["answer", "sources", "steps"]}', '{"step": 3, "job_id": "job_047786eeff959b7a", "source": "loop", "parents": {}, "ls_integration": "langchain_create_agent"}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-1997-676f-bfff-5dd231fc8b6f', NULL, NULL, '{"v": 4, "id": "1f204fd5-1997-676f-bfff-5dd231fc8b6f", "ts": "2026-12-31T09:34:04.415564+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_8d293379fcf15baf", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-19ef-6372-8000-efef4a127b51', '1f204fd5-1997-676f-bfff-5dd231fc8b6f', NULL, '{"v": 4, "id": "1f204fd5-19ef-6372-8000-efef4a127b51", "ts": "2026-12-31T09:34:04.451483+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}}, "channel_values": {"topic": "Matcha, cancelled", "branch:to:supervisor": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.6265880567993648", "__start__": "00000000000000000000000000000002.0.6265880567993648", "branch:to:supervisor": "00000000000000000000000000000002.0.6265880567993648"}, "updated_channels": ["branch:to:supervisor", "topic"]}', '{"step": 0, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-1a17-6934-8001-a45e3cfc9b33', '1f204fd5-19ef-6372-8000-efef4a127b51', NULL, '{"v": 4, "id": "1f204fd5-1a17-6934-8001-a45e3cfc9b33", "ts": "2026-12-31T09:34:04.468014+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.6265880567993648"}}, "channel_values": {"topic": "Matcha, cancelled", "branch:to:queries": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.6265880567993648", "__start__": "00000000000000000000000000000002.0.6265880567993648", "branch:to:queries": "00000000000000000000000000000003.0.9864211332042776", "branch:to:supervisor": "00000000000000000000000000000003.0.9864211332042776"}, "updated_channels": ["branch:to:queries"]}', '{"step": 1, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-1b25-658f-8002-b928d1f5909b', '1f204fd5-1a17-6934-8001-a45e3cfc9b33', NULL, '{"v": 4, "id": "1f204fd5-1b25-658f-8002-b928d1f5909b", "ts": "2026-12-31T09:34:04.578509+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.9864211332042776"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.6265880567993648"}}, "channel_values": {"topic": "Matcha, cancelled", "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.5204416316414788", "topic": "00000000000000000000000000000002.0.6265880567993648", "searches": "00000000000000000000000000000004.0.5204416316414788", "__start__": "00000000000000000000000000000002.0.6265880567993648", "revisions": "00000000000000000000000000000004.0.5204416316414788", "to_search": "00000000000000000000000000000004.0.5204416316414788", "named_post": "00000000000000000000000000000004.0.5204416316414788", "near_posts": "00000000000000000000000000000004.0.5204416316414788", "branch:to:queries": "00000000000000000000000000000004.0.5204416316414788", "branch:to:supervisor": "00000000000000000000000000000004.0.5204416316414788"}, "updated_channels": ["branch:to:supervisor", "named_post", "near_posts", "plan", "revisions", "searches", "to_search"]}', '{"step": 2, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-1b78-602e-8003-09e352735259', '1f204fd5-1b25-658f-8002-b928d1f5909b', NULL, '{"v": 4, "id": "1f204fd5-1b78-602e-8003-09e352735259", "ts": "2026-12-31T09:34:04.612372+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.9864211332042776"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.5204416316414788"}}, "channel_values": {"topic": "Matcha, cancelled", "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.5204416316414788", "topic": "00000000000000000000000000000002.0.6265880567993648", "searches": "00000000000000000000000000000004.0.5204416316414788", "__start__": "00000000000000000000000000000002.0.6265880567993648", "revisions": "00000000000000000000000000000004.0.5204416316414788", "to_search": "00000000000000000000000000000004.0.5204416316414788", "named_post": "00000000000000000000000000000004.0.5204416316414788", "near_posts": "00000000000000000000000000000004.0.5204416316414788", "branch:to:queries": "00000000000000000000000000000004.0.5204416316414788", "branch:to:researcher": "00000000000000000000000000000005.0.15515173251272174", "branch:to:supervisor": "00000000000000000000000000000005.0.15515173251272174"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 3, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-1d36-60cc-8004-be0c36c58c24', '1f204fd5-1b78-602e-8003-09e352735259', NULL, '{"v": 4, "id": "1f204fd5-1d36-60cc-8004-be0c36c58c24", "ts": "2026-12-31T09:34:04.795068+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.9864211332042776"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.15515173251272174"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.5204416316414788"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "replan": true, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.5204416316414788", "notes": "00000000000000000000000000000006.0.012927250169587956", "topic": "00000000000000000000000000000002.0.6265880567993648", "barren": "00000000000000000000000000000006.0.012927250169587956", "replan": "00000000000000000000000000000006.0.012927250169587956", "dossier": "00000000000000000000000000000006.0.012927250169587956", "contents": "00000000000000000000000000000006.0.012927250169587956", "passages": "00000000000000000000000000000006.0.012927250169587956", "research": "00000000000000000000000000000006.0.012927250169587956", "searches": "00000000000000000000000000000004.0.5204416316414788", "__start__": "00000000000000000000000000000002.0.6265880567993648", "revisions": "00000000000000000000000000000004.0.5204416316414788", "to_search": "00000000000000000000000000000006.0.012927250169587956", "named_post": "00000000000000000000000000000004.0.5204416316414788", "near_posts": "00000000000000000000000000000004.0.5204416316414788", "first_reading": "00000000000000000000000000000006.0.012927250169587956", "branch:to:queries": "00000000000000000000000000000004.0.5204416316414788", "branch:to:researcher": "00000000000000000000000000000006.0.012927250169587956", "branch:to:supervisor": "00000000000000000000000000000006.0.012927250169587956"}, "updated_channels": ["barren", "branch:to:supervisor", "contents", "dossier", "first_reading", "notes", "passages", "replan", "research", "to_search"]}', '{"step": 4, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-1d9b-62b2-8005-73bc90bc8145', '1f204fd5-1d36-60cc-8004-be0c36c58c24', NULL, '{"v": 4, "id": "1f204fd5-1d9b-62b2-8005-73bc90bc8145", "ts": "2026-12-31T09:34:04.836482+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.9864211332042776"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.15515173251272174"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.012927250169587956"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "replan": true, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:planner": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.5204416316414788", "notes": "00000000000000000000000000000006.0.012927250169587956", "topic": "00000000000000000000000000000002.0.6265880567993648", "barren": "00000000000000000000000000000006.0.012927250169587956", "replan": "00000000000000000000000000000006.0.012927250169587956", "dossier": "00000000000000000000000000000006.0.012927250169587956", "contents": "00000000000000000000000000000006.0.012927250169587956", "passages": "00000000000000000000000000000006.0.012927250169587956", "research": "00000000000000000000000000000006.0.012927250169587956", "searches": "00000000000000000000000000000004.0.5204416316414788", "__start__": "00000000000000000000000000000002.0.6265880567993648", "revisions": "00000000000000000000000000000004.0.5204416316414788", "to_search": "00000000000000000000000000000006.0.012927250169587956", "named_post": "00000000000000000000000000000004.0.5204416316414788", "near_posts": "00000000000000000000000000000004.0.5204416316414788", "first_reading": "00000000000000000000000000000006.0.012927250169587956", "branch:to:planner": "00000000000000000000000000000007.0.5523872578618633", "branch:to:queries": "00000000000000000000000000000004.0.5204416316414788", "branch:to:researcher": "00000000000000000000000000000006.0.012927250169587956", "branch:to:supervisor": "00000000000000000000000000000007.0.5523872578618633"}, "updated_channels": ["branch:to:planner"]}', '{"step": 5, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-1e85-62dd-8006-3f75a81ce40b', '1f204fd5-1d9b-62b2-8005-73bc90bc8145', NULL, '{"v": 4, "id": "1f204fd5-1e85-62dd-8006-3f75a81ce40b", "ts": "2026-12-31T09:34:04.932344+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.5523872578618633"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9864211332042776"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.15515173251272174"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.012927250169587956"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "replan": false, "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.3394971632711391", "notes": "00000000000000000000000000000006.0.012927250169587956", "parts": "00000000000000000000000000000008.0.3394971632711391", "topic": "00000000000000000000000000000002.0.6265880567993648", "barren": "00000000000000000000000000000006.0.012927250169587956", "replan": "00000000000000000000000000000008.0.3394971632711391", "dossier": "00000000000000000000000000000006.0.012927250169587956", "contents": "00000000000000000000000000000006.0.012927250169587956", "passages": "00000000000000000000000000000006.0.012927250169587956", "research": "00000000000000000000000000000006.0.012927250169587956", "searches": "00000000000000000000000000000004.0.5204416316414788", "to_write": "00000000000000000000000000000008.0.3394971632711391", "__start__": "00000000000000000000000000000002.0.6265880567993648", "revisions": "00000000000000000000000000000004.0.5204416316414788", "to_search": "00000000000000000000000000000008.0.3394971632711391", "named_post": "00000000000000000000000000000004.0.5204416316414788", "near_posts": "00000000000000000000000000000004.0.5204416316414788", "first_reading": "00000000000000000000000000000006.0.012927250169587956", "branch:to:planner": "00000000000000000000000000000008.0.3394971632711391", "branch:to:queries": "00000000000000000000000000000004.0.5204416316414788", "branch:to:researcher": "00000000000000000000000000000006.0.012927250169587956", "branch:to:supervisor": "00000000000000000000000000000008.0.3394971632711391"}, "updated_channels": ["branch:to:supervisor", "parts", "plan", "replan", "to_search", "to_write"]}', '{"step": 6, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-1ee5-6ada-8007-b417ae4d27c0', '1f204fd5-1e85-62dd-8006-3f75a81ce40b', NULL, '{"v": 4, "id": "1f204fd5-1ee5-6ada-8007-b417ae4d27c0", "ts": "2026-12-31T09:34:04.971859+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.5523872578618633"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9864211332042776"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.15515173251272174"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.3394971632711391"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "replan": false, "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.3394971632711391", "notes": "00000000000000000000000000000006.0.012927250169587956", "parts": "00000000000000000000000000000008.0.3394971632711391", "topic": "00000000000000000000000000000002.0.6265880567993648", "barren": "00000000000000000000000000000006.0.012927250169587956", "replan": "00000000000000000000000000000008.0.3394971632711391", "dossier": "00000000000000000000000000000006.0.012927250169587956", "contents": "00000000000000000000000000000006.0.012927250169587956", "passages": "00000000000000000000000000000006.0.012927250169587956", "research": "00000000000000000000000000000006.0.012927250169587956", "searches": "00000000000000000000000000000004.0.5204416316414788", "to_write": "00000000000000000000000000000008.0.3394971632711391", "__start__": "00000000000000000000000000000002.0.6265880567993648", "revisions": "00000000000000000000000000000004.0.5204416316414788", "to_search": "00000000000000000000000000000008.0.3394971632711391", "named_post": "00000000000000000000000000000004.0.5204416316414788", "near_posts": "00000000000000000000000000000004.0.5204416316414788", "first_reading": "00000000000000000000000000000006.0.012927250169587956", "branch:to:planner": "00000000000000000000000000000008.0.3394971632711391", "branch:to:queries": "00000000000000000000000000000004.0.5204416316414788", "branch:to:researcher": "00000000000000000000000000000009.0.01121087724223968", "branch:to:supervisor": "00000000000000000000000000000009.0.01121087724223968"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 7, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-2039-69fd-8008-4676c9202e5d', '1f204fd5-1ee5-6ada-8007-b417ae4d27c0', NULL, '{"v": 4, "id": "1f204fd5-2039-69fd-8008-4676c9202e5d", "ts": "2026-12-31T09:34:05.111109+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.5523872578618633"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9864211332042776"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.01121087724223968"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.3394971632711391"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "replan": false, "lacking": null, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.3394971632711391", "notes": "00000000000000000000000000000010.0.8557702367003405", "parts": "00000000000000000000000000000010.0.8557702367003405", "topic": "00000000000000000000000000000002.0.6265880567993648", "barren": "00000000000000000000000000000010.0.8557702367003405", "replan": "00000000000000000000000000000008.0.3394971632711391", "dossier": "00000000000000000000000000000010.0.8557702367003405", "lacking": "00000000000000000000000000000010.0.8557702367003405", "contents": "00000000000000000000000000000010.0.8557702367003405", "passages": "00000000000000000000000000000010.0.8557702367003405", "research": "00000000000000000000000000000010.0.8557702367003405", "searches": "00000000000000000000000000000004.0.5204416316414788", "to_write": "00000000000000000000000000000008.0.3394971632711391", "__start__": "00000000000000000000000000000002.0.6265880567993648", "revisions": "00000000000000000000000000000004.0.5204416316414788", "to_search": "00000000000000000000000000000010.0.8557702367003405", "named_post": "00000000000000000000000000000004.0.5204416316414788", "near_posts": "00000000000000000000000000000004.0.5204416316414788", "first_reading": "00000000000000000000000000000006.0.012927250169587956", "branch:to:planner": "00000000000000000000000000000008.0.3394971632711391", "branch:to:queries": "00000000000000000000000000000004.0.5204416316414788", "branch:to:researcher": "00000000000000000000000000000010.0.8557702367003405", "branch:to:supervisor": "00000000000000000000000000000010.0.8557702367003405"}, "updated_channels": ["barren", "branch:to:supervisor", "contents", "dossier", "lacking", "notes", "parts", "passages", "research", "to_search"]}', '{"step": 8, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-208d-689d-8009-04c28f1098be', '1f204fd5-2039-69fd-8008-4676c9202e5d', NULL, '{"v": 4, "id": "1f204fd5-208d-689d-8009-04c28f1098be", "ts": "2026-12-31T09:34:05.145482+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.5523872578618633"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9864211332042776"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.01121087724223968"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.8557702367003405"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "replan": false, "lacking": null, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:writer": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.3394971632711391", "notes": "00000000000000000000000000000010.0.8557702367003405", "parts": "00000000000000000000000000000010.0.8557702367003405", "topic": "00000000000000000000000000000002.0.6265880567993648", "barren": "00000000000000000000000000000010.0.8557702367003405", "replan": "00000000000000000000000000000008.0.3394971632711391", "dossier": "00000000000000000000000000000010.0.8557702367003405", "lacking": "00000000000000000000000000000010.0.8557702367003405", "contents": "00000000000000000000000000000010.0.8557702367003405", "passages": "00000000000000000000000000000010.0.8557702367003405", "research": "00000000000000000000000000000010.0.8557702367003405", "searches": "00000000000000000000000000000004.0.5204416316414788", "to_write": "00000000000000000000000000000008.0.3394971632711391", "__start__": "00000000000000000000000000000002.0.6265880567993648", "revisions": "00000000000000000000000000000004.0.5204416316414788", "to_search": "00000000000000000000000000000010.0.8557702367003405", "named_post": "00000000000000000000000000000004.0.5204416316414788", "near_posts": "00000000000000000000000000000004.0.5204416316414788", "first_reading": "00000000000000000000000000000006.0.012927250169587956", "branch:to:writer": "00000000000000000000000000000011.0.12002531535815797", "branch:to:planner": "00000000000000000000000000000008.0.3394971632711391", "branch:to:queries": "00000000000000000000000000000004.0.5204416316414788", "branch:to:researcher": "00000000000000000000000000000010.0.8557702367003405", "branch:to:supervisor": "00000000000000000000000000000011.0.12002531535815797"}, "updated_channels": ["branch:to:writer"]}', '{"step": 9, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-2142-6886-800a-120ba34edf7c', '1f204fd5-208d-689d-8009-04c28f1098be', NULL, '{"v": 4, "id": "1f204fd5-2142-6886-800a-120ba34edf7c", "ts": "2026-12-31T09:34:05.219616+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.12002531535815797"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.5523872578618633"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9864211332042776"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.01121087724223968"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.8557702367003405"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.3394971632711391", "notes": "00000000000000000000000000000010.0.8557702367003405", "parts": "00000000000000000000000000000012.0.588713215162678", "topic": "00000000000000000000000000000002.0.6265880567993648", "barren": "00000000000000000000000000000010.0.8557702367003405", "linked": "00000000000000000000000000000012.0.588713215162678", "replan": "00000000000000000000000000000008.0.3394971632711391", "dossier": "00000000000000000000000000000010.0.8557702367003405", "lacking": "00000000000000000000000000000010.0.8557702367003405", "contents": "00000000000000000000000000000010.0.8557702367003405", "passages": "00000000000000000000000000000010.0.8557702367003405", "research": "00000000000000000000000000000010.0.8557702367003405", "searches": "00000000000000000000000000000004.0.5204416316414788", "to_write": "00000000000000000000000000000012.0.588713215162678", "__start__": "00000000000000000000000000000002.0.6265880567993648", "assembled": "00000000000000000000000000000012.0.588713215162678", "revisions": "00000000000000000000000000000004.0.5204416316414788", "seo_stage": "00000000000000000000000000000012.0.588713215162678", "to_search": "00000000000000000000000000000010.0.8557702367003405", "named_post": "00000000000000000000000000000004.0.5204416316414788", "near_posts": "00000000000000000000000000000004.0.5204416316414788", "edit_misses": "00000000000000000000000000000012.0.588713215162678", "first_reading": "00000000000000000000000000000006.0.012927250169587956", "added_steps_done": "00000000000000000000000000000012.0.588713215162678", "branch:to:writer": "00000000000000000000000000000012.0.588713215162678", "reviewers_passed": "00000000000000000000000000000012.0.588713215162678", "branch:to:planner": "00000000000000000000000000000008.0.3394971632711391", "branch:to:queries": "00000000000000000000000000000004.0.5204416316414788", "branch:to:researcher": "00000000000000000000000000000010.0.8557702367003405", "branch:to:supervisor": "00000000000000000000000000000012.0.588713215162678"}, "updated_channels": ["added_steps_done", "assembled", "branch:to:supervisor", "edit_misses", "linked", "parts", "reviewers_passed", "seo_stage", "to_write"]}', '{"step": 10, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_8d293379fcf15baf', '', '1f204fd5-21c6-616a-800b-a81210a0a2ab', '1f204fd5-2142-6886-800a-120ba34edf7c', NULL, '{"v": 4, "id": "1f204fd5-21c6-616a-800b-a81210a0a2ab", "ts": "2026-12-31T09:34:05.273489+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.12002531535815797"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.5523872578618633"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9864211332042776"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.049042268245690246"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.01121087724223968"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000012.0.588713215162678"}}, "channel_values": {"topic": "Matcha, cancelled", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:reviewer": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.3394971632711391", "notes": "00000000000000000000000000000010.0.8557702367003405", "parts": "00000000000000000000000000000012.0.588713215162678", "topic": "00000000000000000000000000000002.0.6265880567993648", "barren": "00000000000000000000000000000010.0.8557702367003405", "linked": "00000000000000000000000000000012.0.588713215162678", "replan": "00000000000000000000000000000008.0.3394971632711391", "dossier": "00000000000000000000000000000010.0.8557702367003405", "lacking": "00000000000000000000000000000010.0.8557702367003405", "contents": "00000000000000000000000000000010.0.8557702367003405", "passages": "00000000000000000000000000000010.0.8557702367003405", "research": "00000000000000000000000000000010.0.8557702367003405", "searches": "00000000000000000000000000000004.0.5204416316414788", "to_write": "00000000000000000000000000000012.0.588713215162678", "__start__": "00000000000000000000000000000002.0.6265880567993648", "assembled": "00000000000000000000000000000012.0.588713215162678", "revisions": "00000000000000000000000000000004.0.5204416316414788", "seo_stage": "00000000000000000000000000000012.0.588713215162678", "to_search": "00000000000000000000000000000010.0.8557702367003405", "named_post": "00000000000000000000000000000004.0.5204416316414788", "near_posts": "00000000000000000000000000000004.0.5204416316414788", "edit_misses": "00000000000000000000000000000012.0.588713215162678", "first_reading": "00000000000000000000000000000006.0.012927250169587956", "added_steps_done": "00000000000000000000000000000012.0.588713215162678", "branch:to:writer": "00000000000000000000000000000012.0.588713215162678", "reviewers_passed": "00000000000000000000000000000012.0.588713215162678", "branch:to:planner": "00000000000000000000000000000008.0.3394971632711391", "branch:to:queries": "00000000000000000000000000000004.0.5204416316414788", "branch:to:reviewer": "00000000000000000000000000000013.0.7471763638655851", "branch:to:researcher": "00000000000000000000000000000010.0.8557702367003405", "branch:to:supervisor": "00000000000000000000000000000013.0.7471763638655851"}, "updated_channels": ["branch:to:reviewer"]}', '{"step": 11, "job_id": "job_8d293379fcf15baf", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-2527-602b-bfff-1185ddd9a6e2', NULL, NULL, '{"v": 4, "id": "1f204fd5-2527-602b-bfff-1185ddd9a6e2", "ts": "2026-12-31T09:34:05.627791+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "updated_channels": ["__start__"]}', '{"step": -1, "job_id": "job_de3b10fbf90c8bd7", "source": "input", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-2528-6691-8000-6b52ff5e4bfb', '1f204fd5-2527-602b-bfff-1185ddd9a6e2', NULL, '{"v": 4, "id": "1f204fd5-2528-6691-8000-6b52ff5e4bfb", "ts": "2026-12-31T09:34:05.628363+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}}, "channel_values": {"topic": "Matcha, running", "branch:to:supervisor": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.599621454497238", "__start__": "00000000000000000000000000000002.0.599621454497238", "branch:to:supervisor": "00000000000000000000000000000002.0.599621454497238"}, "updated_channels": ["branch:to:supervisor", "topic"]}', '{"step": 0, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-2574-6bda-8001-f68497b566af', '1f204fd5-2528-6691-8000-6b52ff5e4bfb', NULL, '{"v": 4, "id": "1f204fd5-2574-6bda-8001-f68497b566af", "ts": "2026-12-31T09:34:05.659606+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.599621454497238"}}, "channel_values": {"topic": "Matcha, running", "branch:to:queries": null}, "channel_versions": {"topic": "00000000000000000000000000000002.0.599621454497238", "__start__": "00000000000000000000000000000002.0.599621454497238", "branch:to:queries": "00000000000000000000000000000003.0.9615673535425219", "branch:to:supervisor": "00000000000000000000000000000003.0.9615673535425219"}, "updated_channels": ["branch:to:queries"]}', '{"step": 1, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-2a09-6c29-8008-b1580f662874', '1f204fd5-28f4-6169-8007-a8dd4d833052', NULL, '{"v": 4, "id": "1f204fd5-2a09-6c29-8008-b1580f662874", "ts": "2026-12-31T09:34:06.140026+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.920934959597786"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9615673535425219"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.9968248327417221"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.8358279337133779"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "replan": false, "lacking": null, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.8358279337133779", "notes": "00000000000000000000000000000010.0.8240006928640433", "parts": "00000000000000000000000000000010.0.8240006928640433", "topic": "00000000000000000000000000000002.0.599621454497238", "barren": "00000000000000000000000000000010.0.8240006928640433", "replan": "00000000000000000000000000000008.0.8358279337133779", "dossier": "00000000000000000000000000000010.0.8240006928640433", "lacking": "00000000000000000000000000000010.0.8240006928640433", "contents": "00000000000000000000000000000010.0.8240006928640433", "passages": "00000000000000000000000000000010.0.8240006928640433", "research": "00000000000000000000000000000010.0.8240006928640433", "searches": "00000000000000000000000000000004.0.06608618018578172", "to_write": "00000000000000000000000000000008.0.8358279337133779", "__start__": "00000000000000000000000000000002.0.599621454497238", "revisions": "00000000000000000000000000000004.0.06608618018578172", "to_search": "00000000000000000000000000000010.0.8240006928640433", "named_post": "00000000000000000000000000000004.0.06608618018578172", "near_posts": "00000000000000000000000000000004.0.06608618018578172", "first_reading": "00000000000000000000000000000006.0.6676101486801786", "branch:to:planner": "00000000000000000000000000000008.0.8358279337133779", "branch:to:queries": "00000000000000000000000000000004.0.06608618018578172", "branch:to:researcher": "00000000000000000000000000000010.0.8240006928640433", "branch:to:supervisor": "00000000000000000000000000000010.0.8240006928640433"}, "updated_channels": ["barren", "branch:to:supervisor", "contents", "dossier", "lacking", "notes", "parts", "passages", "research", "to_search"]}', '{"step": 8, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-2650-61ef-8002-7e13fe6bb7b3', '1f204fd5-2574-6bda-8001-f68497b566af', NULL, '{"v": 4, "id": "1f204fd5-2650-61ef-8002-7e13fe6bb7b3", "ts": "2026-12-31T09:34:05.749472+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.9615673535425219"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000002.0.599621454497238"}}, "channel_values": {"topic": "Matcha, running", "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.06608618018578172", "topic": "00000000000000000000000000000002.0.599621454497238", "searches": "00000000000000000000000000000004.0.06608618018578172", "__start__": "00000000000000000000000000000002.0.599621454497238", "revisions": "00000000000000000000000000000004.0.06608618018578172", "to_search": "00000000000000000000000000000004.0.06608618018578172", "named_post": "00000000000000000000000000000004.0.06608618018578172", "near_posts": "00000000000000000000000000000004.0.06608618018578172", "branch:to:queries": "00000000000000000000000000000004.0.06608618018578172", "branch:to:supervisor": "00000000000000000000000000000004.0.06608618018578172"}, "updated_channels": ["branch:to:supervisor", "named_post", "near_posts", "plan", "revisions", "searches", "to_search"]}', '{"step": 2, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-266a-6196-8003-ea7794cf41ee', '1f204fd5-2650-61ef-8002-7e13fe6bb7b3', NULL, '{"v": 4, "id": "1f204fd5-266a-6196-8003-ea7794cf41ee", "ts": "2026-12-31T09:34:05.760115+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.9615673535425219"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.06608618018578172"}}, "channel_values": {"topic": "Matcha, running", "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.06608618018578172", "topic": "00000000000000000000000000000002.0.599621454497238", "searches": "00000000000000000000000000000004.0.06608618018578172", "__start__": "00000000000000000000000000000002.0.599621454497238", "revisions": "00000000000000000000000000000004.0.06608618018578172", "to_search": "00000000000000000000000000000004.0.06608618018578172", "named_post": "00000000000000000000000000000004.0.06608618018578172", "near_posts": "00000000000000000000000000000004.0.06608618018578172", "branch:to:queries": "00000000000000000000000000000004.0.06608618018578172", "branch:to:researcher": "00000000000000000000000000000005.0.4606586833180042", "branch:to:supervisor": "00000000000000000000000000000005.0.4606586833180042"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 3, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-279d-6f22-8004-d1327338af1d', '1f204fd5-266a-6196-8003-ea7794cf41ee', NULL, '{"v": 4, "id": "1f204fd5-279d-6f22-8004-d1327338af1d", "ts": "2026-12-31T09:34:05.886203+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.9615673535425219"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.4606586833180042"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000004.0.06608618018578172"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "replan": true, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.06608618018578172", "notes": "00000000000000000000000000000006.0.6676101486801786", "topic": "00000000000000000000000000000002.0.599621454497238", "barren": "00000000000000000000000000000006.0.6676101486801786", "replan": "00000000000000000000000000000006.0.6676101486801786", "dossier": "00000000000000000000000000000006.0.6676101486801786", "contents": "00000000000000000000000000000006.0.6676101486801786", "passages": "00000000000000000000000000000006.0.6676101486801786", "research": "00000000000000000000000000000006.0.6676101486801786", "searches": "00000000000000000000000000000004.0.06608618018578172", "__start__": "00000000000000000000000000000002.0.599621454497238", "revisions": "00000000000000000000000000000004.0.06608618018578172", "to_search": "00000000000000000000000000000006.0.6676101486801786", "named_post": "00000000000000000000000000000004.0.06608618018578172", "near_posts": "00000000000000000000000000000004.0.06608618018578172", "first_reading": "00000000000000000000000000000006.0.6676101486801786", "branch:to:queries": "00000000000000000000000000000004.0.06608618018578172", "branch:to:researcher": "00000000000000000000000000000006.0.6676101486801786", "branch:to:supervisor": "00000000000000000000000000000006.0.6676101486801786"}, "updated_channels": ["barren", "branch:to:supervisor", "contents", "dossier", "first_reading", "notes", "passages", "replan", "research", "to_search"]}', '{"step": 4, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-27cd-6ef6-8005-2838a7210fa1', '1f204fd5-279d-6f22-8004-d1327338af1d', NULL, '{"v": 4, "id": "1f204fd5-27cd-6ef6-8005-2838a7210fa1", "ts": "2026-12-31T09:34:05.905863+00:00", "versions_seen": {"queries": {"branch:to:queries": "00000000000000000000000000000003.0.9615673535425219"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.4606586833180042"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.6676101486801786"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "replan": true, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:planner": null}, "channel_versions": {"plan": "00000000000000000000000000000004.0.06608618018578172", "notes": "00000000000000000000000000000006.0.6676101486801786", "topic": "00000000000000000000000000000002.0.599621454497238", "barren": "00000000000000000000000000000006.0.6676101486801786", "replan": "00000000000000000000000000000006.0.6676101486801786", "dossier": "00000000000000000000000000000006.0.6676101486801786", "contents": "00000000000000000000000000000006.0.6676101486801786", "passages": "00000000000000000000000000000006.0.6676101486801786", "research": "00000000000000000000000000000006.0.6676101486801786", "searches": "00000000000000000000000000000004.0.06608618018578172", "__start__": "00000000000000000000000000000002.0.599621454497238", "revisions": "00000000000000000000000000000004.0.06608618018578172", "to_search": "00000000000000000000000000000006.0.6676101486801786", "named_post": "00000000000000000000000000000004.0.06608618018578172", "near_posts": "00000000000000000000000000000004.0.06608618018578172", "first_reading": "00000000000000000000000000000006.0.6676101486801786", "branch:to:planner": "00000000000000000000000000000007.0.920934959597786", "branch:to:queries": "00000000000000000000000000000004.0.06608618018578172", "branch:to:researcher": "00000000000000000000000000000006.0.6676101486801786", "branch:to:supervisor": "00000000000000000000000000000007.0.920934959597786"}, "updated_channels": ["branch:to:planner"]}', '{"step": 5, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-287a-6c02-8006-66cac8a1351d', '1f204fd5-27cd-6ef6-8005-2838a7210fa1', NULL, '{"v": 4, "id": "1f204fd5-287a-6c02-8006-66cac8a1351d", "ts": "2026-12-31T09:34:05.976648+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.920934959597786"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9615673535425219"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.4606586833180042"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000006.0.6676101486801786"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "replan": false, "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.8358279337133779", "notes": "00000000000000000000000000000006.0.6676101486801786", "parts": "00000000000000000000000000000008.0.8358279337133779", "topic": "00000000000000000000000000000002.0.599621454497238", "barren": "00000000000000000000000000000006.0.6676101486801786", "replan": "00000000000000000000000000000008.0.8358279337133779", "dossier": "00000000000000000000000000000006.0.6676101486801786", "contents": "00000000000000000000000000000006.0.6676101486801786", "passages": "00000000000000000000000000000006.0.6676101486801786", "research": "00000000000000000000000000000006.0.6676101486801786", "searches": "00000000000000000000000000000004.0.06608618018578172", "to_write": "00000000000000000000000000000008.0.8358279337133779", "__start__": "00000000000000000000000000000002.0.599621454497238", "revisions": "00000000000000000000000000000004.0.06608618018578172", "to_search": "00000000000000000000000000000008.0.8358279337133779", "named_post": "00000000000000000000000000000004.0.06608618018578172", "near_posts": "00000000000000000000000000000004.0.06608618018578172", "first_reading": "00000000000000000000000000000006.0.6676101486801786", "branch:to:planner": "00000000000000000000000000000008.0.8358279337133779", "branch:to:queries": "00000000000000000000000000000004.0.06608618018578172", "branch:to:researcher": "00000000000000000000000000000006.0.6676101486801786", "branch:to:supervisor": "00000000000000000000000000000008.0.8358279337133779"}, "updated_channels": ["branch:to:supervisor", "parts", "plan", "replan", "to_search", "to_write"]}', '{"step": 6, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-28f4-6169-8007-a8dd4d833052', '1f204fd5-287a-6c02-8006-66cac8a1351d', NULL, '{"v": 4, "id": "1f204fd5-28f4-6169-8007-a8dd4d833052", "ts": "2026-12-31T09:34:06.026344+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.920934959597786"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9615673535425219"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000005.0.4606586833180042"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000008.0.8358279337133779"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "replan": false, "searches": 1, "revisions": 0, "to_search": true, "named_post": null, "branch:to:researcher": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.8358279337133779", "notes": "00000000000000000000000000000006.0.6676101486801786", "parts": "00000000000000000000000000000008.0.8358279337133779", "topic": "00000000000000000000000000000002.0.599621454497238", "barren": "00000000000000000000000000000006.0.6676101486801786", "replan": "00000000000000000000000000000008.0.8358279337133779", "dossier": "00000000000000000000000000000006.0.6676101486801786", "contents": "00000000000000000000000000000006.0.6676101486801786", "passages": "00000000000000000000000000000006.0.6676101486801786", "research": "00000000000000000000000000000006.0.6676101486801786", "searches": "00000000000000000000000000000004.0.06608618018578172", "to_write": "00000000000000000000000000000008.0.8358279337133779", "__start__": "00000000000000000000000000000002.0.599621454497238", "revisions": "00000000000000000000000000000004.0.06608618018578172", "to_search": "00000000000000000000000000000008.0.8358279337133779", "named_post": "00000000000000000000000000000004.0.06608618018578172", "near_posts": "00000000000000000000000000000004.0.06608618018578172", "first_reading": "00000000000000000000000000000006.0.6676101486801786", "branch:to:planner": "00000000000000000000000000000008.0.8358279337133779", "branch:to:queries": "00000000000000000000000000000004.0.06608618018578172", "branch:to:researcher": "00000000000000000000000000000009.0.9968248327417221", "branch:to:supervisor": "00000000000000000000000000000009.0.9968248327417221"}, "updated_channels": ["branch:to:researcher"]}', '{"step": 7, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-2a7a-62ea-8009-f81369f39e68', '1f204fd5-2a09-6c29-8008-b1580f662874', NULL, '{"v": 4, "id": "1f204fd5-2a7a-62ea-8009-f81369f39e68", "ts": "2026-12-31T09:34:06.186130+00:00", "versions_seen": {"planner": {"branch:to:planner": "00000000000000000000000000000007.0.920934959597786"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9615673535425219"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.9968248327417221"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.8240006928640433"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "replan": false, "lacking": null, "searches": 1, "revisions": 0, "to_search": false, "named_post": null, "branch:to:writer": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.8358279337133779", "notes": "00000000000000000000000000000010.0.8240006928640433", "parts": "00000000000000000000000000000010.0.8240006928640433", "topic": "00000000000000000000000000000002.0.599621454497238", "barren": "00000000000000000000000000000010.0.8240006928640433", "replan": "00000000000000000000000000000008.0.8358279337133779", "dossier": "00000000000000000000000000000010.0.8240006928640433", "lacking": "00000000000000000000000000000010.0.8240006928640433", "contents": "00000000000000000000000000000010.0.8240006928640433", "passages": "00000000000000000000000000000010.0.8240006928640433", "research": "00000000000000000000000000000010.0.8240006928640433", "searches": "00000000000000000000000000000004.0.06608618018578172", "to_write": "00000000000000000000000000000008.0.8358279337133779", "__start__": "00000000000000000000000000000002.0.599621454497238", "revisions": "00000000000000000000000000000004.0.06608618018578172", "to_search": "00000000000000000000000000000010.0.8240006928640433", "named_post": "00000000000000000000000000000004.0.06608618018578172", "near_posts": "00000000000000000000000000000004.0.06608618018578172", "first_reading": "00000000000000000000000000000006.0.6676101486801786", "branch:to:writer": "00000000000000000000000000000011.0.8129082133554375", "branch:to:planner": "00000000000000000000000000000008.0.8358279337133779", "branch:to:queries": "00000000000000000000000000000004.0.06608618018578172", "branch:to:researcher": "00000000000000000000000000000010.0.8240006928640433", "branch:to:supervisor": "00000000000000000000000000000011.0.8129082133554375"}, "updated_channels": ["branch:to:writer"]}', '{"step": 9, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-2b10-69c8-800a-c966c757d5a4', '1f204fd5-2a7a-62ea-8009-f81369f39e68', NULL, '{"v": 4, "id": "1f204fd5-2b10-69c8-800a-c966c757d5a4", "ts": "2026-12-31T09:34:06.247746+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.8129082133554375"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.920934959597786"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9615673535425219"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.9968248327417221"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000010.0.8240006928640433"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:supervisor": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.8358279337133779", "notes": "00000000000000000000000000000010.0.8240006928640433", "parts": "00000000000000000000000000000012.0.24267439626932363", "topic": "00000000000000000000000000000002.0.599621454497238", "barren": "00000000000000000000000000000010.0.8240006928640433", "linked": "00000000000000000000000000000012.0.24267439626932363", "replan": "00000000000000000000000000000008.0.8358279337133779", "dossier": "00000000000000000000000000000010.0.8240006928640433", "lacking": "00000000000000000000000000000010.0.8240006928640433", "contents": "00000000000000000000000000000010.0.8240006928640433", "passages": "00000000000000000000000000000010.0.8240006928640433", "research": "00000000000000000000000000000010.0.8240006928640433", "searches": "00000000000000000000000000000004.0.06608618018578172", "to_write": "00000000000000000000000000000012.0.24267439626932363", "__start__": "00000000000000000000000000000002.0.599621454497238", "assembled": "00000000000000000000000000000012.0.24267439626932363", "revisions": "00000000000000000000000000000004.0.06608618018578172", "seo_stage": "00000000000000000000000000000012.0.24267439626932363", "to_search": "00000000000000000000000000000010.0.8240006928640433", "named_post": "00000000000000000000000000000004.0.06608618018578172", "near_posts": "00000000000000000000000000000004.0.06608618018578172", "edit_misses": "00000000000000000000000000000012.0.24267439626932363", "first_reading": "00000000000000000000000000000006.0.6676101486801786", "added_steps_done": "00000000000000000000000000000012.0.24267439626932363", "branch:to:writer": "00000000000000000000000000000012.0.24267439626932363", "reviewers_passed": "00000000000000000000000000000012.0.24267439626932363", "branch:to:planner": "00000000000000000000000000000008.0.8358279337133779", "branch:to:queries": "00000000000000000000000000000004.0.06608618018578172", "branch:to:researcher": "00000000000000000000000000000010.0.8240006928640433", "branch:to:supervisor": "00000000000000000000000000000012.0.24267439626932363"}, "updated_channels": ["added_steps_done", "assembled", "branch:to:supervisor", "edit_misses", "linked", "parts", "reviewers_passed", "seo_stage", "to_write"]}', '{"step": 10, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');
INSERT INTO public.checkpoints VALUES ('job_de3b10fbf90c8bd7', '', '1f204fd5-2b6c-6f1f-800b-4ccbe43333f0', '1f204fd5-2b10-69c8-800a-c966c757d5a4', NULL, '{"v": 4, "id": "1f204fd5-2b6c-6f1f-800b-4ccbe43333f0", "ts": "2026-12-31T09:34:06.285568+00:00", "versions_seen": {"writer": {"branch:to:writer": "00000000000000000000000000000011.0.8129082133554375"}, "planner": {"branch:to:planner": "00000000000000000000000000000007.0.920934959597786"}, "queries": {"branch:to:queries": "00000000000000000000000000000003.0.9615673535425219"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5925448169798099"}, "researcher": {"branch:to:researcher": "00000000000000000000000000000009.0.9968248327417221"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000012.0.24267439626932363"}}, "channel_values": {"topic": "Matcha, running", "barren": false, "linked": false, "replan": false, "lacking": null, "searches": 1, "assembled": false, "revisions": 0, "seo_stage": "propose", "to_search": false, "named_post": null, "edit_misses": 0, "reviewers_passed": false, "branch:to:reviewer": null}, "channel_versions": {"plan": "00000000000000000000000000000008.0.8358279337133779", "notes": "00000000000000000000000000000010.0.8240006928640433", "parts": "00000000000000000000000000000012.0.24267439626932363", "topic": "00000000000000000000000000000002.0.599621454497238", "barren": "00000000000000000000000000000010.0.8240006928640433", "linked": "00000000000000000000000000000012.0.24267439626932363", "replan": "00000000000000000000000000000008.0.8358279337133779", "dossier": "00000000000000000000000000000010.0.8240006928640433", "lacking": "00000000000000000000000000000010.0.8240006928640433", "contents": "00000000000000000000000000000010.0.8240006928640433", "passages": "00000000000000000000000000000010.0.8240006928640433", "research": "00000000000000000000000000000010.0.8240006928640433", "searches": "00000000000000000000000000000004.0.06608618018578172", "to_write": "00000000000000000000000000000012.0.24267439626932363", "__start__": "00000000000000000000000000000002.0.599621454497238", "assembled": "00000000000000000000000000000012.0.24267439626932363", "revisions": "00000000000000000000000000000004.0.06608618018578172", "seo_stage": "00000000000000000000000000000012.0.24267439626932363", "to_search": "00000000000000000000000000000010.0.8240006928640433", "named_post": "00000000000000000000000000000004.0.06608618018578172", "near_posts": "00000000000000000000000000000004.0.06608618018578172", "edit_misses": "00000000000000000000000000000012.0.24267439626932363", "first_reading": "00000000000000000000000000000006.0.6676101486801786", "added_steps_done": "00000000000000000000000000000012.0.24267439626932363", "branch:to:writer": "00000000000000000000000000000012.0.24267439626932363", "reviewers_passed": "00000000000000000000000000000012.0.24267439626932363", "branch:to:planner": "00000000000000000000000000000008.0.8358279337133779", "branch:to:queries": "00000000000000000000000000000004.0.06608618018578172", "branch:to:reviewer": "00000000000000000000000000000013.0.8793246116459921", "branch:to:researcher": "00000000000000000000000000000010.0.8240006928640433", "branch:to:supervisor": "00000000000000000000000000000013.0.8793246116459921"}, "updated_channels": ["branch:to:reviewer"]}', '{"step": 11, "job_id": "job_de3b10fbf90c8bd7", "source": "loop", "parents": {}}');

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
INSERT INTO public.copydesk_migrations VALUES ('0010_call_caps_and_holds', false);
INSERT INTO public.copydesk_migrations VALUES ('0011_graphs', false);
INSERT INTO public.copydesk_migrations VALUES ('0012_credentials', false);
INSERT INTO public.copydesk_migrations VALUES ('0013_webhook_secret', false);
INSERT INTO public.copydesk_migrations VALUES ('0014_last_worker', false);
INSERT INTO public.copydesk_migrations VALUES ('0015_text_post_ids', false);
INSERT INTO public.copydesk_migrations VALUES ('0016_result_kind', false);
INSERT INTO public.copydesk_migrations VALUES ('0017_document_dates', false);
INSERT INTO public.copydesk_migrations VALUES ('0018_inventory', false);
INSERT INTO public.copydesk_migrations VALUES ('0019_site_subjects', false);
INSERT INTO public.copydesk_migrations VALUES ('0020_stems', false);
INSERT INTO public.copydesk_migrations VALUES ('0021_assistants', false);
INSERT INTO public.copydesk_migrations VALUES ('0022_workflow_outlines', false);
INSERT INTO public.copydesk_migrations VALUES ('0023_shortfalls_and_post_status', false);
INSERT INTO public.copydesk_migrations VALUES ('0024_schedules', false);
INSERT INTO public.copydesk_migrations VALUES ('0025_threads', false);
INSERT INTO public.copydesk_migrations VALUES ('0026_store', false);
INSERT INTO public.copydesk_migrations VALUES ('0027_messages', false);
INSERT INTO public.copydesk_migrations VALUES ('0028_roles', false);
INSERT INTO public.copydesk_migrations VALUES ('0029_old_jobs', false);
INSERT INTO public.copydesk_migrations VALUES ('0030_shared_trips', false);
INSERT INTO public.copydesk_migrations VALUES ('0031_large_fleets', false);
INSERT INTO public.copydesk_migrations VALUES ('0032_pages_by_size', false);
INSERT INTO public.copydesk_migrations VALUES ('0033_spent_turns', false);

INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (1, 1, 'matcha.md', '/srv/copydesk/matcha.md', 'Matcha', '82bec31d2a4da45402d5060043d8131e15b4ac7d6e951d01c8c185df64db923e', '2026-12-31 09:33:06.700141+00', NULL, NULL, NULL, NULL);

INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (1, 'job_5593fd3420146727', '2026-12-31 09:33:49.013+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (2, 'job_5593fd3420146727', '2026-12-31 09:33:49.482244+00', 'step', '{"name": "first", "task": "5a8397ce-cefc-ab50-74c7-e461cc923eca", "seconds": 0.001, "checkpoint": "1f204fd4-8a6c-6a34-8000-cd29fa2a4058"}', '5a8397ce-cefc-ab50-74c7-e461cc923eca');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (3, 'job_5593fd3420146727', '2026-12-31 09:33:49.540956+00', 'step', '{"name": "second", "task": "74bf558e-aa55-e3e5-a6d7-d45998902643", "seconds": 0.012, "checkpoint": "1f204fd4-8b1d-6ce8-8001-78d67bb2a92a"}', '74bf558e-aa55-e3e5-a6d7-d45998902643');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (4, 'job_5593fd3420146727', '2026-12-31 09:33:49.608689+00', 'done', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (5, 'job_f1c12b2cf71083f9', '2026-12-31 09:33:49.932532+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (6, 'job_f1c12b2cf71083f9', '2026-12-31 09:33:50.118165+00', 'step', '{"name": "first", "task": "f35f6f55-1811-8221-848a-a2fee0104b80", "seconds": 0.001, "checkpoint": "1f204fd4-90dc-6f7e-8004-6531cd5797d0"}', 'f35f6f55-1811-8221-848a-a2fee0104b80');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (7, 'job_f1c12b2cf71083f9', '2026-12-31 09:33:50.224071+00', 'held', '{"reason": "interrupt", "worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (8, 'job_ddb7e681e682b0ca', '2026-12-31 09:33:50.955532+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (9, 'job_ddb7e681e682b0ca', '2026-12-31 09:33:55.708978+00', 'step', '{"name": "copydesk.sync", "task": "855e3e6e-84d8-0236-c41d-ffd1e590777a", "seconds": 4.734, "checkpoint": "1f204fd4-9960-6a2d-bfff-93a4cf72cbeb"}', '855e3e6e-84d8-0236-c41d-ffd1e590777a');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (10, 'job_ddb7e681e682b0ca', '2026-12-31 09:33:55.723597+00', 'done', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (11, 'job_7bf248c53943c22a', '2026-12-31 09:33:56.773487+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (12, 'job_7bf248c53943c22a', '2026-12-31 09:33:56.882642+00', 'step', '{"name": "supervisor", "task": "942276fa-c1d0-a8c5-e07b-b738ec947a90", "seconds": 0.009, "checkpoint": "1f204fd4-d17d-6ada-8000-8c2ac16cbfce"}', '942276fa-c1d0-a8c5-e07b-b738ec947a90');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (13, 'job_7bf248c53943c22a', '2026-12-31 09:33:57.763296+00', 'step', '{"name": "queries", "task": "7f5fbc68-953a-4404-980b-da1eebc8c82c", "seconds": 0.87, "checkpoint": "1f204fd4-d1a8-6328-8001-8ffd25e694e0"}', '7f5fbc68-953a-4404-980b-da1eebc8c82c');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (14, 'job_7bf248c53943c22a', '2026-12-31 09:33:57.813667+00', 'step', '{"name": "supervisor", "task": "30280183-86ee-55c8-75d9-747f5e9d9a99", "seconds": 0.006, "checkpoint": "1f204fd4-da22-6f19-8002-9742cba7f020"}', '30280183-86ee-55c8-75d9-747f5e9d9a99');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (15, 'job_7bf248c53943c22a', '2026-12-31 09:33:58.363323+00', 'step', '{"name": "researcher", "task": "61519d94-dc9e-0cbb-0026-d7540477d38a", "seconds": 0.506, "checkpoint": "1f204fd4-da97-67b2-8003-c4a0c59aca20"}', '61519d94-dc9e-0cbb-0026-d7540477d38a');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (16, 'job_7bf248c53943c22a', '2026-12-31 09:33:58.429203+00', 'step', '{"name": "supervisor", "task": "303ee628-8eb6-7bd0-8974-583656cfa967", "seconds": 0.044, "checkpoint": "1f204fd4-df8e-6c25-8004-eb99675f6dff"}', '303ee628-8eb6-7bd0-8974-583656cfa967');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (17, 'job_7bf248c53943c22a', '2026-12-31 09:33:58.716322+00', 'step', '{"name": "planner", "task": "38fde165-a323-8e12-9575-e39b189febef", "seconds": 0.225, "checkpoint": "1f204fd4-e053-61ef-8005-6e8e7fa776d0"}', '38fde165-a323-8e12-9575-e39b189febef');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (18, 'job_7bf248c53943c22a', '2026-12-31 09:33:58.755959+00', 'step', '{"name": "supervisor", "task": "db20909d-e34d-e8c2-e149-a2626c7eff1c", "seconds": 0.022, "checkpoint": "1f204fd4-e2be-6c77-8006-12b728c401a1"}', 'db20909d-e34d-e8c2-e149-a2626c7eff1c');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (19, 'job_7bf248c53943c22a', '2026-12-31 09:33:58.937545+00', 'step', '{"name": "researcher", "task": "55f7fa20-cb16-4712-67d1-f2f551188e91", "seconds": 0.126, "checkpoint": "1f204fd4-e398-6aa7-8007-f8e799bd0d84"}', '55f7fa20-cb16-4712-67d1-f2f551188e91');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (20, 'job_7bf248c53943c22a', '2026-12-31 09:33:58.984009+00', 'step', '{"name": "supervisor", "task": "64b856ed-2546-ed40-b881-080a846dbcab", "seconds": 0.012, "checkpoint": "1f204fd4-e54a-6533-8008-6a42fe5628e7"}', '64b856ed-2546-ed40-b881-080a846dbcab');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (21, 'job_7bf248c53943c22a', '2026-12-31 09:33:59.368286+00', 'step', '{"name": "writer", "task": "a8bc80b4-28bd-f160-fdb0-fdfa562fa1ef", "seconds": 0.361, "checkpoint": "1f204fd4-e5ad-6b38-8009-490449e1f1c8"}', 'a8bc80b4-28bd-f160-fdb0-fdfa562fa1ef');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (22, 'job_7bf248c53943c22a', '2026-12-31 09:33:59.447931+00', 'step', '{"name": "supervisor", "task": "ed8ff1fe-b622-2236-2a6e-daf4c1edf200", "seconds": 0.015, "checkpoint": "1f204fd4-e969-63f0-800a-3d36f9381ed5"}', 'ed8ff1fe-b622-2236-2a6e-daf4c1edf200');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (23, 'job_7bf248c53943c22a', '2026-12-31 09:34:01.057227+00', 'step', '{"name": "reviewer", "task": "91fe553d-41c6-3b3a-1a2a-1e7404d228e4", "seconds": 1.602, "checkpoint": "1f204fd4-e9f2-64d9-800b-9a2b918f1da7"}', '91fe553d-41c6-3b3a-1a2a-1e7404d228e4');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (24, 'job_7bf248c53943c22a', '2026-12-31 09:34:01.092945+00', 'step', '{"name": "supervisor", "task": "868bd757-335b-0626-542c-05f679b6b44d", "seconds": 0.023, "checkpoint": "1f204fd4-f98c-6ebb-800c-62effe1ad2b2"}', '868bd757-335b-0626-542c-05f679b6b44d');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (25, 'job_7bf248c53943c22a', '2026-12-31 09:34:01.178664+00', 'step', '{"name": "editor", "task": "d87d794f-2e61-4872-c5b4-7800442f1ea3", "seconds": 0.071, "checkpoint": "1f204fd4-f9e2-6d30-800d-769eec017012"}', 'd87d794f-2e61-4872-c5b4-7800442f1ea3');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (26, 'job_7bf248c53943c22a', '2026-12-31 09:34:01.190756+00', 'step', '{"name": "supervisor", "task": "6ab189c4-1783-ef8d-b722-cfb4190692db", "seconds": 0.001, "checkpoint": "1f204fd4-faaf-6b3d-800e-3d68ff425784"}', '6ab189c4-1783-ef8d-b722-cfb4190692db');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (27, 'job_7bf248c53943c22a', '2026-12-31 09:34:01.224664+00', 'step', '{"name": "assembler", "task": "8da03ae4-5b47-dddb-3785-1122b7c762a6", "seconds": 0.015, "checkpoint": "1f204fd4-facf-670f-800f-0ee9e6a873af"}', '8da03ae4-5b47-dddb-3785-1122b7c762a6');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (28, 'job_7bf248c53943c22a', '2026-12-31 09:34:01.240943+00', 'step', '{"name": "supervisor", "task": "58f2cb35-8d97-4347-b70b-7f1e9027258d", "seconds": 0.001, "checkpoint": "1f204fd4-fb1c-65ed-8010-c6865c2742f2"}', '58f2cb35-8d97-4347-b70b-7f1e9027258d');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (29, 'job_7bf248c53943c22a', '2026-12-31 09:34:01.294821+00', 'done', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (30, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:01.693241+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (31, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:01.787765+00', 'step', '{"name": "supervisor", "task": "1c66cc4b-04a0-3c1a-9971-48ba713364ee", "seconds": 0.001, "checkpoint": "1f204fd5-0082-6936-8000-42c0b1b193db"}', '1c66cc4b-04a0-3c1a-9971-48ba713364ee');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (32, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:01.819209+00', 'step', '{"name": "queries", "task": "a5ecb386-8a42-65ce-b137-07177fd70319", "seconds": 0.025, "checkpoint": "1f204fd5-0085-6ce8-8001-8fdf2ee821ae"}', 'a5ecb386-8a42-65ce-b137-07177fd70319');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (33, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:01.830394+00', 'step', '{"name": "supervisor", "task": "1992a5c3-900c-bd8a-faad-7be1b35c2748", "seconds": 0.005, "checkpoint": "1f204fd5-00d2-6da0-8002-08ca536b372d"}', '1992a5c3-900c-bd8a-faad-7be1b35c2748');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (34, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:01.957016+00', 'step', '{"name": "researcher", "task": "45829e02-8e92-88fa-d602-32540bf12f01", "seconds": 0.117, "checkpoint": "1f204fd5-00eb-655e-8003-d6a5dab44fef"}', '45829e02-8e92-88fa-d602-32540bf12f01');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (35, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:01.999343+00', 'step', '{"name": "supervisor", "task": "043f3c64-3fd7-da9e-0451-eb1cedb375fd", "seconds": 0.015, "checkpoint": "1f204fd5-021a-6cbc-8004-92533262fd78"}', '043f3c64-3fd7-da9e-0451-eb1cedb375fd');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (36, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.054318+00', 'step', '{"name": "planner", "task": "ed012e3c-664e-3022-2c4e-33fdb4258a1e", "seconds": 0.039, "checkpoint": "1f204fd5-0259-67a4-8005-0863175fc646"}', 'ed012e3c-664e-3022-2c4e-33fdb4258a1e');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (37, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.091815+00', 'step', '{"name": "supervisor", "task": "a409646b-3a1b-dae2-29f5-abe35561426c", "seconds": 0.001, "checkpoint": "1f204fd5-0310-6c58-8006-883743722c5e"}', 'a409646b-3a1b-dae2-29f5-abe35561426c');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (38, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.190036+00', 'step', '{"name": "researcher", "task": "d944b86a-3be2-33c0-2e64-9f8161c8ebcf", "seconds": 0.086, "checkpoint": "1f204fd5-036b-6649-8007-ac8a1130c365"}', 'd944b86a-3be2-33c0-2e64-9f8161c8ebcf');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (39, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.204223+00', 'step', '{"name": "supervisor", "task": "f6d94050-04b9-9e2a-0af8-4162e8b96ed6", "seconds": 0.001, "checkpoint": "1f204fd5-045b-612b-8008-c2c561f3c82c"}', 'f6d94050-04b9-9e2a-0af8-4162e8b96ed6');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (40, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.301126+00', 'step', '{"name": "writer", "task": "0274180d-c101-f492-d17d-cdfd8fbdd0bd", "seconds": 0.041, "checkpoint": "1f204fd5-047e-6d46-8009-28b4c0357469"}', '0274180d-c101-f492-d17d-cdfd8fbdd0bd');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (41, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.333889+00', 'step', '{"name": "supervisor", "task": "c817419c-6352-fd5d-3ae8-a04ef74730e7", "seconds": 0.001, "checkpoint": "1f204fd5-0564-6f0a-800a-7a56c025cd25"}', 'c817419c-6352-fd5d-3ae8-a04ef74730e7');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (42, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.531637+00', 'step', '{"name": "reviewer", "task": "6e854a8b-6d19-f9ba-fced-c9aa8c367f43", "seconds": 0.179, "checkpoint": "1f204fd5-0592-6256-800b-357ce315f802"}', '6e854a8b-6d19-f9ba-fced-c9aa8c367f43');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (43, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.569685+00', 'step', '{"name": "supervisor", "task": "a554c82e-f348-7311-9306-abd6c373028f", "seconds": 0.015, "checkpoint": "1f204fd5-079d-6088-800c-7d34a90cdafb"}', 'a554c82e-f348-7311-9306-abd6c373028f');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (44, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.658715+00', 'step', '{"name": "editor", "task": "7dcca523-51c0-0866-0c03-72ead9d58c9a", "seconds": 0.064, "checkpoint": "1f204fd5-07fb-6519-800d-fcc43194dfd8"}', '7dcca523-51c0-0866-0c03-72ead9d58c9a');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (45, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.702597+00', 'step', '{"name": "supervisor", "task": "6a4ca753-7d0d-b849-f61f-801173436281", "seconds": 0.002, "checkpoint": "1f204fd5-0896-6de5-800e-420a2a121e5b"}', '6a4ca753-7d0d-b849-f61f-801173436281');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (46, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.758559+00', 'step', '{"name": "assembler", "task": "e5cd20c8-439a-3a5b-befd-17ff4094baf4", "seconds": 0.035, "checkpoint": "1f204fd5-08fe-69d7-800f-5148e15ffc43"}', 'e5cd20c8-439a-3a5b-befd-17ff4094baf4');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (47, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.796142+00', 'step', '{"name": "supervisor", "task": "87301bf8-4c4a-57df-48ff-f072d40dd881", "seconds": 0.007, "checkpoint": "1f204fd5-09c0-60e2-8010-14c65cdb5dd6"}', '87301bf8-4c4a-57df-48ff-f072d40dd881');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (49, 'job_bb1a93c7f9eee4a2', '2026-12-31 09:34:03.048795+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (50, 'job_bb1a93c7f9eee4a2', '2026-12-31 09:34:03.114186+00', 'step', '{"name": "supervisor", "task": "f262ed3a-36ef-59f2-13ff-da03fb4d1c02", "seconds": 0.011, "checkpoint": "1f204fd5-0ce5-68da-8000-bec64955ff72"}', 'f262ed3a-36ef-59f2-13ff-da03fb4d1c02');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (51, 'job_bb1a93c7f9eee4a2', '2026-12-31 09:34:03.202107+00', 'step', '{"name": "queries", "task": "6853707b-59be-10ca-89df-3d92c33d65b4", "seconds": 0.068, "checkpoint": "1f204fd5-0d2c-6181-8001-31871068eeb2"}', '6853707b-59be-10ca-89df-3d92c33d65b4');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (52, 'job_bb1a93c7f9eee4a2', '2026-12-31 09:34:03.247061+00', 'step', '{"name": "supervisor", "task": "bea6d3a6-8e9f-6871-efc7-369fd3965870", "seconds": 0.001, "checkpoint": "1f204fd5-0def-65e7-8002-3ae0c38801d2"}', 'bea6d3a6-8e9f-6871-efc7-369fd3965870');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (53, 'job_bb1a93c7f9eee4a2', '2026-12-31 09:34:03.367378+00', 'step', '{"name": "researcher", "task": "c8401d94-0155-986e-0a46-5d6843652275", "seconds": 0.106, "checkpoint": "1f204fd5-0e26-67ad-8003-947d7d435f3b"}', 'c8401d94-0155-986e-0a46-5d6843652275');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (54, 'job_bb1a93c7f9eee4a2', '2026-12-31 09:34:03.390446+00', 'step', '{"name": "supervisor", "task": "3c4c3006-cce3-b866-395c-fce70c07c902", "seconds": 0.011, "checkpoint": "1f204fd5-0f95-6a16-8004-6ce6f09138d2"}', '3c4c3006-cce3-b866-395c-fce70c07c902');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (55, 'job_bb1a93c7f9eee4a2', '2026-12-31 09:34:03.434941+00', 'step', '{"name": "planner", "task": "d86152ba-86d4-1281-8b55-a84b426b2020", "seconds": 0.022, "checkpoint": "1f204fd5-0fce-6aed-8005-6177521bb69a"}', 'd86152ba-86d4-1281-8b55-a84b426b2020');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (56, 'job_bb1a93c7f9eee4a2', '2026-12-31 09:34:03.449071+00', 'step', '{"name": "supervisor", "task": "be16b339-4252-0dcb-f3bf-7126f3865666", "seconds": 0.001, "checkpoint": "1f204fd5-1023-6e7c-8006-bc74ad091fc2"}', 'be16b339-4252-0dcb-f3bf-7126f3865666');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (57, 'job_bb1a93c7f9eee4a2', '2026-12-31 09:34:03.546877+00', 'step', '{"name": "researcher", "task": "05198dc5-57c8-ef1b-e403-cff028254224", "seconds": 0.083, "checkpoint": "1f204fd5-1059-605f-8007-29442c1a19de"}', '05198dc5-57c8-ef1b-e403-cff028254224');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (58, 'job_bb1a93c7f9eee4a2', '2026-12-31 09:34:03.562781+00', 'step', '{"name": "supervisor", "task": "39ca5bad-7327-e366-7c0a-1c20e778b7d4", "seconds": 0.001, "checkpoint": "1f204fd5-114c-69a6-8008-d7d901cb5907"}', '39ca5bad-7327-e366-7c0a-1c20e778b7d4');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (60, 'job_047786eeff959b7a', '2026-12-31 09:34:03.92929+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (61, 'job_047786eeff959b7a', '2026-12-31 09:34:03.987358+00', 'step', '{"name": "ask.before_agent", "task": "a9b1fac6-9a62-af59-f926-5b8f23dafe51", "seconds": 0.001, "checkpoint": "1f204fd5-1539-6980-8000-69f8197253ee"}', 'a9b1fac6-9a62-af59-f926-5b8f23dafe51');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (62, 'job_047786eeff959b7a', '2026-12-31 09:34:04.246727+00', 'step', '{"name": "model", "task": "8e304e9f-8699-6947-529b-0f70a8c64d43", "seconds": 0.238, "checkpoint": "1f204fd5-1554-68e4-8001-c794ada6afea"}', '8e304e9f-8699-6947-529b-0f70a8c64d43');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (63, 'job_047786eeff959b7a', '2026-12-31 09:34:04.270453+00', 'step', '{"name": "ask.after_agent", "task": "898730e1-21cf-2a6b-b771-6dbe2252feb6", "seconds": 0.011, "checkpoint": "1f204fd5-17f4-6331-8002-e63cbba297cd"}', '898730e1-21cf-2a6b-b771-6dbe2252feb6');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (64, 'job_047786eeff959b7a', '2026-12-31 09:34:04.286123+00', 'done', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (65, 'job_8d293379fcf15baf', '2026-12-31 09:34:04.399493+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (66, 'job_8d293379fcf15baf', '2026-12-31 09:34:04.483334+00', 'step', '{"name": "supervisor", "task": "78bd669a-4253-70dd-d0ee-53f7eeac5bff", "seconds": 0.016, "checkpoint": "1f204fd5-19ef-6372-8000-efef4a127b51"}', '78bd669a-4253-70dd-d0ee-53f7eeac5bff');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (67, 'job_8d293379fcf15baf', '2026-12-31 09:34:04.579603+00', 'step', '{"name": "queries", "task": "43fa9d3b-3335-67a1-b020-4044bdd6d32e", "seconds": 0.066, "checkpoint": "1f204fd5-1a17-6934-8001-a45e3cfc9b33"}', '43fa9d3b-3335-67a1-b020-4044bdd6d32e');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (68, 'job_8d293379fcf15baf', '2026-12-31 09:34:04.630579+00', 'step', '{"name": "supervisor", "task": "1a46eeea-4e25-a761-58f6-34b74f8e128b", "seconds": 0.001, "checkpoint": "1f204fd5-1b25-658f-8002-b928d1f5909b"}', '1a46eeea-4e25-a761-58f6-34b74f8e128b');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (69, 'job_8d293379fcf15baf', '2026-12-31 09:34:04.809272+00', 'step', '{"name": "researcher", "task": "9722e881-8b2f-e212-6ddf-d0cdc253eb8b", "seconds": 0.153, "checkpoint": "1f204fd5-1b78-602e-8003-09e352735259"}', '9722e881-8b2f-e212-6ddf-d0cdc253eb8b');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (48, 'job_83cf7a8f2211dcd7', '2026-12-31 09:34:02.87047+00', 'held', '{"reason": "review", "worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (59, 'job_bb1a93c7f9eee4a2', '2026-12-31 09:34:03.707079+00', 'failed', '{"error": {"code": "model_rejected", "cause": "model_rejected JobFailure", "message": "Model ''default'' (test-model at 127.0.0.1:38823) answered 400: Not today."}, "worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (70, 'job_8d293379fcf15baf', '2026-12-31 09:34:04.858341+00', 'step', '{"name": "supervisor", "task": "5be45a85-d1b9-d865-65af-14659d291d09", "seconds": 0.001, "checkpoint": "1f204fd5-1d36-60cc-8004-be0c36c58c24"}', '5be45a85-d1b9-d865-65af-14659d291d09');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (71, 'job_8d293379fcf15baf', '2026-12-31 09:34:04.945111+00', 'step', '{"name": "planner", "task": "d256c68a-9633-ef9c-70be-0b350f5ea76b", "seconds": 0.054, "checkpoint": "1f204fd5-1d9b-62b2-8005-73bc90bc8145"}', 'd256c68a-9633-ef9c-70be-0b350f5ea76b');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (72, 'job_8d293379fcf15baf', '2026-12-31 09:34:04.972828+00', 'step', '{"name": "supervisor", "task": "3f5c7619-44aa-de73-d65f-f44f1c89dca2", "seconds": 0.013, "checkpoint": "1f204fd5-1e85-62dd-8006-3f75a81ce40b"}', '3f5c7619-44aa-de73-d65f-f44f1c89dca2');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (73, 'job_8d293379fcf15baf', '2026-12-31 09:34:05.11209+00', 'step', '{"name": "researcher", "task": "97235858-2782-1f27-734a-50d47c3f565d", "seconds": 0.125, "checkpoint": "1f204fd5-1ee5-6ada-8007-b417ae4d27c0"}', '97235858-2782-1f27-734a-50d47c3f565d');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (74, 'job_8d293379fcf15baf', '2026-12-31 09:34:05.150693+00', 'step', '{"name": "supervisor", "task": "1b71885c-50a0-dc98-d3ee-9efbfa8137f9", "seconds": 0.021, "checkpoint": "1f204fd5-2039-69fd-8008-4676c9202e5d"}', '1b71885c-50a0-dc98-d3ee-9efbfa8137f9');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (75, 'job_8d293379fcf15baf', '2026-12-31 09:34:05.220574+00', 'step', '{"name": "writer", "task": "72509dce-c40b-9e7f-4206-90a47b9ec055", "seconds": 0.058, "checkpoint": "1f204fd5-208d-689d-8009-04c28f1098be"}', '72509dce-c40b-9e7f-4206-90a47b9ec055');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (76, 'job_8d293379fcf15baf', '2026-12-31 09:34:05.274839+00', 'step', '{"name": "supervisor", "task": "eace8e6b-648c-235b-ffe1-d10012a5e43b", "seconds": 0.025, "checkpoint": "1f204fd5-2142-6886-800a-120ba34edf7c"}', 'eace8e6b-648c-235b-ffe1-d10012a5e43b');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (77, 'job_8d293379fcf15baf', '2026-12-31 09:34:05.479973+00', 'cancelled', '{"by": "root", "worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (78, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:05.617132+00', 'running', '{"worker": "worker1"}', NULL);
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (79, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:05.674176+00', 'step', '{"name": "supervisor", "task": "ee778168-da34-ad04-866e-481cd232941d", "seconds": 0.01, "checkpoint": "1f204fd5-2528-6691-8000-6b52ff5e4bfb"}', 'ee778168-da34-ad04-866e-481cd232941d');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (80, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:05.750391+00', 'step', '{"name": "queries", "task": "85ecb8ab-1451-6380-bf6e-ff02bb502f8e", "seconds": 0.059, "checkpoint": "1f204fd5-2574-6bda-8001-f68497b566af"}', '85ecb8ab-1451-6380-bf6e-ff02bb502f8e');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (81, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:05.771599+00', 'step', '{"name": "supervisor", "task": "bc458d5a-197b-3e3a-9ebc-9d44cc6af37f", "seconds": 0.01, "checkpoint": "1f204fd5-2650-61ef-8002-7e13fe6bb7b3"}', 'bc458d5a-197b-3e3a-9ebc-9d44cc6af37f');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (82, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:05.889352+00', 'step', '{"name": "researcher", "task": "fe7dfe5a-fe60-7953-eff3-a6b006234115", "seconds": 0.106, "checkpoint": "1f204fd5-266a-6196-8003-ea7794cf41ee"}', 'fe7dfe5a-fe60-7953-eff3-a6b006234115');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (83, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:05.906565+00', 'step', '{"name": "supervisor", "task": "3fd96731-b249-c8eb-3890-e5ee299f1e61", "seconds": 0.001, "checkpoint": "1f204fd5-279d-6f22-8004-d1327338af1d"}', '3fd96731-b249-c8eb-3890-e5ee299f1e61');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (84, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:05.986418+00', 'step', '{"name": "planner", "task": "e2f4e238-d3ca-ddfc-26ae-cf0cd00211d1", "seconds": 0.055, "checkpoint": "1f204fd5-27cd-6ef6-8005-2838a7210fa1"}', 'e2f4e238-d3ca-ddfc-26ae-cf0cd00211d1');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (85, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:06.028984+00', 'step', '{"name": "supervisor", "task": "722dffcb-160c-f498-3210-4b2c54b72c06", "seconds": 0.02, "checkpoint": "1f204fd5-287a-6c02-8006-66cac8a1351d"}', '722dffcb-160c-f498-3210-4b2c54b72c06');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (86, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:06.151431+00', 'step', '{"name": "researcher", "task": "a86fdb33-4a98-2bae-6e1b-c60e2221c282", "seconds": 0.097, "checkpoint": "1f204fd5-28f4-6169-8007-a8dd4d833052"}', 'a86fdb33-4a98-2bae-6e1b-c60e2221c282');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (87, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:06.187739+00', 'step', '{"name": "supervisor", "task": "de4061ea-7665-ca12-ee68-6728e63da019", "seconds": 0.001, "checkpoint": "1f204fd5-2a09-6c29-8008-b1580f662874"}', 'de4061ea-7665-ca12-ee68-6728e63da019');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (88, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:06.250161+00', 'step', '{"name": "writer", "task": "afdc4e5a-7050-b446-306f-d84eaab07b54", "seconds": 0.037, "checkpoint": "1f204fd5-2a7a-62ea-8009-f81369f39e68"}', 'afdc4e5a-7050-b446-306f-d84eaab07b54');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (89, 'job_de3b10fbf90c8bd7', '2026-12-31 09:34:06.300134+00', 'step', '{"name": "supervisor", "task": "d540a622-c9dd-4736-d4b5-2b065e567898", "seconds": 0.001, "checkpoint": "1f204fd5-2b10-69c8-800a-c966c757d5a4"}', 'd540a622-c9dd-4736-d4b5-2b065e567898');

INSERT INTO public.generated_webhook_secret VALUES (true, 'whsec_NThiODEwMDMwZDIzZjViZjljNDdhZjgwM2M1ZTk1MjAzMTM2ODRiNTg1YzJmNDVk');

INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_5593fd3420146727', 1, NULL, NULL, 'log', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}', '{"say":"hello"}', '{}', '{"thread":"ada","take_over":false}', NULL, 'thread ada', NULL, 'done', NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 0, '{}', NULL, '{}', '{"log": ["1 hello", "2 hello"], "say": "hello"}', NULL, false, '2026-12-31 09:33:48.64707+00', '2026-12-31 09:33:49.608689+00', '2026-12-31 09:33:49.013+00', '2026-12-31 09:33:49.608689+00', DEFAULT, DEFAULT, DEFAULT, '670cba07-825e-cb93-b2b8-40a2634f14ec', NULL, NULL, '{}', 'worker1', NULL, 'ada', NULL);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_ce34bcb4ceb5fc5d', 3, NULL, NULL, 'log', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}', '{"say":"bye"}', '{}', '{"thread":"ada","take_over":false}', NULL, 'thread ada', NULL, 'queued', 'turn', NULL, NULL, false, false, NULL, NULL, NULL, NULL, 0, 0, 0, '{}', NULL, '{}', NULL, NULL, false, '2026-12-31 09:33:49.611998+00', '2026-12-31 09:33:49.611998+00', NULL, NULL, DEFAULT, DEFAULT, DEFAULT, '1e85ea13-f2d5-87dd-aa3e-32f62572455f', NULL, NULL, '{}', NULL, NULL, 'ada', NULL);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_f1c12b2cf71083f9', 2, NULL, NULL, 'log', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}', '{"say":"ask"}', '{}', '{"thread":"ada","take_over":false}', NULL, 'thread ada', NULL, 'held', 'interrupt', NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 1, '{985e4e897b24e5f42300b37e0fb42d8f}', NULL, '{}', '{"interrupts": [{"id": "985e4e897b24e5f42300b37e0fb42d8f", "value": "Which tea?"}]}', NULL, false, '2026-12-31 09:33:49.527231+00', '2026-12-31 09:33:50.224071+00', '2026-12-31 09:33:49.932532+00', NULL, DEFAULT, DEFAULT, DEFAULT, '8ca491cd-365d-16f0-bf53-62ce56bd641f', NULL, NULL, '{}', 'worker1', NULL, 'ada', NULL);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_ddb7e681e682b0ca', 4, 'batch_c138d306a6539cd2', NULL, 'copydesk.sync', 1, 'high', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}', '{"site":"news","depth":"changes"}', '{}', '{}', NULL, 'd55326fc3c2872826b0459fb45562056', NULL, 'done', NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 0, '{}', NULL, '{}', '{"site": "news", "posts": 1, "new": 1, "changed": 0, "removed": 0, "unreadable": 0, "notes": []}', NULL, false, '2026-12-31 09:33:50.507344+00', '2026-12-31 09:33:55.723597+00', '2026-12-31 09:33:50.955532+00', '2026-12-31 09:33:55.723597+00', DEFAULT, DEFAULT, DEFAULT, '8a454d14-bae8-6331-12bc-15e08157c41c', 100000, NULL, '{}', 'worker1', NULL, NULL, NULL);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_688e2bf2906801da', 11, 'batch_a9c97c4fff306075', 'queued', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}', '{"topic":"Matcha, queued"}', '{}', '{}', NULL, NULL, NULL, 'queued', NULL, NULL, NULL, false, false, '2026-12-31 09:34:06.674269+00', NULL, NULL, NULL, 0, 0, 0, '{}', NULL, '{}', NULL, NULL, false, '2026-12-31 09:34:06.64531+00', '2026-12-31 09:34:06.64531+00', NULL, NULL, DEFAULT, DEFAULT, DEFAULT, 'ca809963-24da-ee14-96ed-5a67ed3ca05f', NULL, NULL, '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_bb1a93c7f9eee4a2', 7, NULL, 'failed', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}', '{"topic":"Matcha, failed"}', '{"row":"第一行"}', '{}', NULL, NULL, NULL, 'failed', NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 0, '{}', NULL, '{}', NULL, '{"code": "model_rejected", "cause": "model_rejected JobFailure", "message": "Model ''default'' (test-model at 127.0.0.1:38823) answered 400: Not today."}', false, '2026-12-31 09:34:03.004051+00', '2026-12-31 09:34:03.707079+00', '2026-12-31 09:34:03.048795+00', '2026-12-31 09:34:03.707079+00', DEFAULT, DEFAULT, DEFAULT, '9bab2f38-f21a-d5a3-0ed8-735ce8dc6b71', NULL, NULL, '{}', 'worker1', NULL, NULL, NULL);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_7bf248c53943c22a', 5, NULL, 'done', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}', '{"topic":"Matcha, done"}', '{"row":"第一行"}', '{}', NULL, NULL, NULL, 'done', NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 0, '{}', NULL, '{}', '{"title": "Matcha", "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [1].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha\n", "sources": [{"id": 1, "kind": "library", "source": "matcha.md", "title": "Matcha", "text": "Matcha grows in the shade.", "heading": "Matcha", "position": 1, "number": 1}, {"id": 2, "kind": "library", "source": "matcha.md", "title": "Matcha", "text": "Matcha is ground between stones. 抹茶用石磨研磨。", "heading": "Grinding", "position": 2, "number": 1}], "review": {"approved": true, "approved_by": null, "findings": [], "notes": [], "claims": [{"text": "Matcha is ground between stones.", "passages": [1], "evidence": [1], "proof": [{"source": 1, "start": 0, "end": 31}], "verdict": "supported", "reason": "", "checked_by": "model", "start": 10, "end": 46}, {"text": "It grows in the shade.", "passages": [1], "evidence": [0], "proof": [{"source": 0, "start": 0, "end": 25}], "verdict": "supported", "reason": "", "checked_by": "model", "start": 47, "end": 73}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "evidence": [], "proof": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 75, "end": 239}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "evidence": [], "proof": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 241, "end": 405}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "evidence": [], "proof": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 407, "end": 571}, {"text": "Matcha", "passages": [], "evidence": [], "proof": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 2, "end": 8, "kind": "title"}], "revisions": 0, "words": 115, "words_asked": 120, "reviewers": [{"entry": "default", "model": "test-model", "key": "de83dea2f702af4184debbeb"}]}, "dossier": {"tokens": 71, "limit": 16000, "limited_by": "context", "documents": [{"source": "matcha.md", "title": "Matcha", "passages": 2, "given": 2}]}}', NULL, false, '2026-12-31 09:33:56.655849+00', '2026-12-31 09:34:01.294821+00', '2026-12-31 09:33:56.773487+00', '2026-12-31 09:34:01.294821+00', DEFAULT, DEFAULT, DEFAULT, 'a4a935cc-4fc9-8be4-5148-e1152a4563a4', NULL, NULL, '{}', 'worker1', 'article', NULL, NULL);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_83cf7a8f2211dcd7', 6, NULL, 'held', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}', '{"topic":"Matcha, held"}', '{"row":"第一行"}', '{}', NULL, NULL, NULL, 'held', 'review', NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 1, '{f27dcf12f7253dc751086f659ef920d3}', NULL, '{}', '{"title": "Matcha", "language": null, "markdown": "# Matcha\n\nMatcha is ground between stones [1]. It grows in the shade [1].\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\nTake your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.\n\n## References\n\n[1] Matcha\n", "sources": [{"id": 1, "kind": "library", "source": "matcha.md", "title": "Matcha", "text": "Matcha grows in the shade.", "heading": "Matcha", "position": 1, "number": 1}, {"id": 2, "kind": "library", "source": "matcha.md", "title": "Matcha", "text": "Matcha is ground between stones. 抹茶用石磨研磨。", "heading": "Grinding", "position": 2, "number": 1}], "review": {"approved": false, "approved_by": null, "findings": ["It is too dry."], "notes": [], "claims": [{"text": "Matcha is ground between stones.", "passages": [1], "evidence": [1], "proof": [{"source": 1, "start": 0, "end": 31}], "verdict": "supported", "reason": "", "checked_by": "model", "start": 10, "end": 46}, {"text": "It grows in the shade.", "passages": [1], "evidence": [0], "proof": [{"source": 0, "start": 0, "end": 25}], "verdict": "supported", "reason": "", "checked_by": "model", "start": 47, "end": 73}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "evidence": [], "proof": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 75, "end": 239}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "evidence": [], "proof": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 241, "end": 405}, {"text": "Take your time, taste as you go, keep notes on what you like, and come back to it on another day when you are in no hurry and can give the cup your whole attention.", "passages": [], "evidence": [], "proof": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 407, "end": 571}, {"text": "Matcha", "passages": [], "evidence": [], "proof": [], "verdict": "no_claim", "reason": "", "checked_by": "model", "start": 2, "end": 8, "kind": "title"}], "revisions": 0, "words": 115, "words_asked": 120, "reviewers": [{"entry": "default", "model": "test-model", "key": "de83dea2f702af4184debbeb"}]}, "dossier": {"tokens": 71, "limit": 16000, "limited_by": "context", "documents": [{"source": "matcha.md", "title": "Matcha", "passages": 2, "given": 2}]}}', NULL, false, '2026-12-31 09:34:01.652112+00', '2026-12-31 09:34:02.87047+00', '2026-12-31 09:34:01.693241+00', NULL, DEFAULT, DEFAULT, DEFAULT, '41e3f60c-6937-c9ac-521b-2c7a57cd9044', NULL, NULL, '{}', 'worker1', 'article', NULL, NULL);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_047786eeff959b7a', 8, NULL, 'asked', 'ask', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}', '{"question":"How is matcha ground?","conversation":"tea"}', '{}', '{}', NULL, '026151a2340386fac20589c58e93b263', NULL, 'done', NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 0, '{}', NULL, '{}', '{"answer": "Between stones.", "steps": [], "sources": []}', NULL, false, '2026-12-31 09:34:03.792949+00', '2026-12-31 09:34:04.286123+00', '2026-12-31 09:34:03.92929+00', '2026-12-31 09:34:04.286123+00', DEFAULT, DEFAULT, DEFAULT, '5d5b4794-79d3-b3f3-585d-dc37642ed72a', NULL, NULL, '{}', 'worker1', NULL, NULL, NULL);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_8d293379fcf15baf', 9, NULL, 'cancelled', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}', '{"topic":"Matcha, cancelled"}', '{"row":"第一行"}', '{}', NULL, NULL, NULL, 'cancelled', NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 1, 0, 0, '{}', NULL, '{}', NULL, NULL, false, '2026-12-31 09:34:04.355168+00', '2026-12-31 09:34:05.479973+00', '2026-12-31 09:34:04.399493+00', '2026-12-31 09:34:05.479973+00', DEFAULT, DEFAULT, DEFAULT, '713b0499-a730-a389-9539-ec98627179a4', NULL, NULL, '{}', 'worker1', NULL, NULL, NULL);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('job_de3b10fbf90c8bd7', 10, NULL, 'running', 'article', 1, 'normal', 'default', '{"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}', '{"topic":"Matcha, running"}', '{"row":"第一行"}', '{}', NULL, NULL, NULL, 'running', NULL, NULL, NULL, false, false, NULL, 'worker_83fbb4a6aa28e882', '767fb384-96b0-4be7-92dd-89a4c529939a', NULL, 1, 0, 0, '{}', NULL, '{}', NULL, NULL, false, '2026-12-31 09:34:05.571911+00', '2026-12-31 09:34:05.617132+00', '2026-12-31 09:34:05.617132+00', NULL, DEFAULT, DEFAULT, DEFAULT, 'a2f7a58d-7980-895c-ccb2-496af12c64cb', NULL, NULL, '{}', 'worker1', NULL, NULL, NULL);

INSERT INTO public.marks VALUES ('job_5593fd3420146727', 'began', 'true');
INSERT INTO public.marks VALUES ('job_5593fd3420146727', 'input taken', 'true');
INSERT INTO public.marks VALUES ('job_f1c12b2cf71083f9', 'began', 'true');
INSERT INTO public.marks VALUES ('job_f1c12b2cf71083f9', 'input taken', 'true');
INSERT INTO public.marks VALUES ('job_f1c12b2cf71083f9', 'question b66f970193af08434fb99e6d51813c0e', '"985e4e897b24e5f42300b37e0fb42d8f"');
INSERT INTO public.marks VALUES ('job_83cf7a8f2211dcd7', 'question 0e043051275d938a662a7e935930af08', '"f27dcf12f7253dc751086f659ef920d3"');

INSERT INTO public.news OVERRIDING SYSTEM VALUE VALUES (1, 'team', 'job.held', 'job_f1c12b2cf71083f9 1', 'job_f1c12b2cf71083f9', NULL, '{"hold": 1}', '2026-12-31 09:33:50.224071+00', NULL, false);
INSERT INTO public.news OVERRIDING SYSTEM VALUE VALUES (2, 'team', 'batch.done', 'batch_c138d306a6539cd2 { "queued" : 0, "running" : 0, "held" : 0, "done" : 1, "failed" : 0, "cancelled" : 0 }', NULL, 'batch_c138d306a6539cd2', '{}', '2026-12-31 09:33:55.723597+00', NULL, false);
INSERT INTO public.news OVERRIDING SYSTEM VALUE VALUES (3, 'team', 'job.held', 'job_83cf7a8f2211dcd7 1', 'job_83cf7a8f2211dcd7', NULL, '{"hold": 1}', '2026-12-31 09:34:02.87047+00', NULL, false);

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

INSERT INTO public.schedules OVERRIDING SYSTEM VALUE VALUES ('schedule_e187abc0a87c3979', 1, 'default', '{"cron": "0 9 1 1 *", "timezone": "Asia/Shanghai", "name": "yearly"}', '{"jobs": [{"workflow": "log", "say": "new year"}], "places": null, "cells": null, "columns": null}', 1, '{}', '{"default": {"seo": false, "hold": "flagged", "live": false, "site": null, "tags": [], "tone": null, "image": null, "voice": [], "words": 120, "banned": [], "models": {}, "search": null, "skills": ["web_search", "read_page", "library_search", "calculator"], "options": {}, "prompts": {}, "audience": null, "category": null, "keywords": [], "language": null, "priority": "normal", "citations": "numbered", "max_calls": 200, "max_steps": 8, "collection": "default", "hold_outline": false, "instructions": null, "max_attempts": 5, "max_revisions": 0, "evidence_tokens": null, "research_skills": [], "deadline_seconds": 3600.0}}', '{}', '/srv/copydesk', 'hub', false, '2020-01-01 09:00:00+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, '2026-12-31 09:33:50.355089+00', '2026-12-31 09:33:50.355089+00', NULL);

INSERT INTO public.site_posts VALUES ('news', 'e-1', 'https://news.example/e-1', 'How to brew oolong 乌龙茶', 'publish', '2020-01-01 09:00:00+00', NULL, 'Use water at 90 °C.', '{}', 'Use water at 90 °C.', '{}', '2026-12-31 09:33:55.524664+00', true, NULL);

INSERT INTO public.site_subjects OVERRIDING SYSTEM VALUE VALUES (1, 'news', 'e-1', NULL, 'How to brew oolong 乌龙茶', NULL, '{=howtobrewoolong乌龙茶,brew,oolong,乌,龙,茶,乌龙,龙茶}', '{=howtobrewoolong乌龙茶,brew,oolong,乌,龙,茶,乌龙,龙茶,water,90,c}', '{"brew": 1.0, "oolong": 1.0, "乌": 1.0, "龙": 1.0, "茶": 1.0, "乌龙": 1.0, "龙茶": 1.0, "water": 0.73, "90": 0.73, "c": 0.73}', NULL, NULL, NULL);

INSERT INTO public.site_syncs VALUES ('news', '920123ec00e459bd246c006042694456', '2026-12-31 09:33:50.982974+00', '2026-12-31 09:33:50.982974+00');

INSERT INTO public.site_terms VALUES ('news', '=', 1);

INSERT INTO public.store VALUES ('memories.ada', 'tea', '{"likes": "抹茶 and sencha"}', '2026-12-31 09:33:50.387357+00', '2026-12-31 09:33:50.387357+00', NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.store_migrations VALUES (0);
INSERT INTO public.store_migrations VALUES (1);
INSERT INTO public.store_migrations VALUES (2);
INSERT INTO public.store_migrations VALUES (3);

INSERT INTO public.threads VALUES ('ada', 'default', 'log', 1, '{}', false, NULL, '{"values": {"log": ["1 hello", "2 hello", "1 ask"], "say": "ask"}, "next": ["second"], "tasks": [{"id": "fe72b745-b19c-f08a-1348-0e3be58f7f57", "name": "second", "path": ["__pregel_pull", "second"], "error": null, "interrupts": [{"id": "985e4e897b24e5f42300b37e0fb42d8f", "value": "Which tea?", "response_schema": null}], "namespace": null, "state": null, "result": null}], "interrupts": [{"id": "985e4e897b24e5f42300b37e0fb42d8f", "value": "Which tea?", "response_schema": null}], "checkpoint": "1f204fd4-9137-6435-8005-651c5615bd18", "namespace": "", "parent": "1f204fd4-90dc-6f7e-8004-6531cd5797d0", "metadata": {"step": 5, "job_id": "job_f1c12b2cf71083f9", "source": "loop", "parents": {}}, "created_at": "2026-12-31T09:33:50.115507+00:00"}', true, 'job_f1c12b2cf71083f9', '{"workflow" : "log", "version" : 1, "last_job" : "job_5593fd3420146727", "state" : {"values": {"log": ["1 hello", "2 hello"], "say": "hello"}, "next": [], "tasks": [], "interrupts": [], "checkpoint": "1f204fd4-8bb6-6ed5-8002-0e582d1b3915", "namespace": "", "parent": "1f204fd4-8b1d-6ce8-8001-78d67bb2a92a", "metadata": {"step": 2, "job_id": "job_5593fd3420146727", "source": "loop", "parents": {}}, "created_at": "2026-12-31T09:33:49.538656+00:00"}, "state_is_current" : true, "head" : "1f204fd4-8bb6-6ed5-8002-0e582d1b3915", "newest" : "1f204fd4-8bb6-6ed5-8002-0e582d1b3915", "writes" : []}', '2026-12-31 09:33:48.64707+00', '2026-12-31 09:33:50.209657+00');

INSERT INTO public.turns VALUES ('batch_c138d306a6539cd2', 3);
INSERT INTO public.turns VALUES ('', 9);
INSERT INTO public.turns VALUES ('batch_a9c97c4fff306075', 10);

INSERT INTO public.worker_connections VALUES ('worker_83fbb4a6aa28e882', 17282, '2026-12-31 09:33:04.931261+00');

INSERT INTO public.workers VALUES ('worker_83fbb4a6aa28e882', 'worker1', 'hub', 16467, '0.2.0', 50, '{"ask": 1, "log": 1, "chat": 1, "chart": 1, "tally": 1, "deltas": 1, "memory": 1, "article": 1, "publish": 1, "nested_log": 1, "log_by_user": 1, "copydesk.edit": 1, "copydesk.plan": 1, "copydesk.sync": 1, "two_questions": 1, "copydesk.audit": 1, "copydesk.check": 1, "copydesk.refresh": 1, "copydesk.translate": 1, "copydesk.audit_no_model": 1, "copydesk.check_no_model": 1}', '{"default": null}', '{default}', '{}', false, '{"graphs": {"ask v1": "7034462e", "log v1": "43476cf3", "chat v1": "cb7fe283", "chart v1": "5bd9ec84", "tally v1": "0d6ad9fe", "deltas v1": "1f195097", "memory v1": "3f754c97", "article v1": "517886b3", "publish v1": "659b83fc", "nested_log v1": "84533387", "log_by_user v1": "43476cf3", "copydesk.edit v1": "d335bd67", "copydesk.plan v1": "605c7f50", "copydesk.sync v1": "41073cb4", "two_questions v1": "dda609d9", "copydesk.audit v1": "dbb1f848", "copydesk.check v1": "a7b8c887", "copydesk.refresh v1": "f649ffaa", "copydesk.translate v1": "d4cd5ec7", "copydesk.audit_no_model v1": "df1bf5c0", "copydesk.check_no_model v1": "c007f06e"}, "in_line": {}, "settings": {"mcp": "7423", "sites": "badf", "images": "72d7", "models": "2eb8", "plugin": "7423", "python": "7423", "search": "0cbe", "plugins": "f181", "messages": "e6cc", "notify_url": "7423", "allow_hosts": "7423", "console_url": "7423", "max_state_mb": "7423", "lease_seconds": "7423", "keep_jobs_days": "7423", "webhook_secret": "7423", "web_cache_hours": "7423", "keep_checkpoints_days": "7423"}, "versions": {"ask": [1], "log": [1], "chat": [1], "chart": [1], "tally": [1], "deltas": [1], "memory": [1], "article": [1], "publish": [1], "nested_log": [1], "log_by_user": [1], "copydesk.edit": [1], "copydesk.plan": [1], "copydesk.sync": [1], "two_questions": [1], "copydesk.audit": [1], "copydesk.check": [1], "copydesk.refresh": [1], "copydesk.translate": [1], "copydesk.audit_no_model": [1], "copydesk.check_no_model": [1]}, "memory_mb": 217, "outage_codes": {}}', '00:00:08', false, '2026-12-31 09:33:48.252721+00', '2020-01-01 00:00:00+00', '2026-12-31 09:33:43.252721+00', '{}');

INSERT INTO public.workflows VALUES ('article', 1, '{"type": "object", "title": "AcceptedArticle", "required": ["topic"], "properties": {"site": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Site", "default": null, "description": "An entry of `[sites]`, to send the article to."}, "slug": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Slug", "default": null}, "tags": {"type": "array", "items": {"type": "string"}, "title": "Tags", "maxItems": 30}, "tone": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Tone", "default": null}, "topic": {"type": "string", "title": "Topic", "maxLength": 2000, "minLength": 1}, "words": {"type": "integer", "title": "Words", "default": 800, "maximum": 10000, "minimum": 50}, "outline": {"type": "array", "items": {"type": "string"}, "title": "Outline"}, "sources": {"type": "array", "items": {"type": "string"}, "title": "Sources", "maxItems": 100, "description": "URLs, and library documents by name, to keep to."}, "audience": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Audience", "default": null}, "category": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Category", "default": null}, "keywords": {"type": "array", "items": {"type": "string"}, "title": "Keywords"}, "language": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Language", "default": null, "description": "A code or a name. Without one, the article is in the language of its topic."}, "publish_at": {"anyOf": [{"type": "string", "format": "date-time"}, {"type": "null"}], "title": "Publish At", "default": null}, "instructions": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Instructions", "default": null}}, "description": "The input of a stored job, which an earlier release may have accepted with any number of headings.", "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	duplicate_check(duplicate_check)
	duplicate_confirmation(duplicate_confirmation)
	duplicate_approval(duplicate_approval)
	house_voice(house_voice)
	queries(queries)
	skill_calls(skill_calls)
	skills(skills)
	researcher(researcher)
	planner(planner)
	outline_approval(outline_approval)
	writer(writer)
	reviewer(reviewer)
	second_look(second_look)
	editor(editor)
	assembler(assembler)
	internal_links(internal_links)
	link_check(link_check)
	seo(seo)
	seo_check(seo_check)
	illustrator(illustrator)
	picture(picture)
	reviewer_trial(reviewer_trial)
	approval(approval)
	publisher(publisher)
	supervisor(supervisor)
	__end__([<p>__end__</p>]):::last
	__start__ --> supervisor;
	approval --> supervisor;
	assembler --> supervisor;
	duplicate_approval --> supervisor;
	duplicate_check --> supervisor;
	duplicate_confirmation --> supervisor;
	editor --> supervisor;
	house_voice --> supervisor;
	illustrator --> supervisor;
	internal_links --> supervisor;
	link_check --> supervisor;
	outline_approval --> supervisor;
	picture --> supervisor;
	planner --> supervisor;
	publisher --> supervisor;
	queries --> supervisor;
	researcher --> supervisor;
	reviewer --> supervisor;
	reviewer_trial --> supervisor;
	second_look --> supervisor;
	seo --> supervisor;
	seo_check --> supervisor;
	skill_calls --> supervisor;
	skills --> supervisor;
	supervisor -.-> __end__;
	supervisor -.-> approval;
	supervisor -.-> assembler;
	supervisor -.-> duplicate_approval;
	supervisor -.-> duplicate_check;
	supervisor -.-> duplicate_confirmation;
	supervisor -.-> editor;
	supervisor -.-> house_voice;
	supervisor -.-> illustrator;
	supervisor -.-> internal_links;
	supervisor -.-> link_check;
	supervisor -.-> outline_approval;
	supervisor -.-> picture;
	supervisor -.-> planner;
	supervisor -.-> publisher;
	supervisor -.-> queries;
	supervisor -.-> researcher;
	supervisor -.-> reviewer;
	supervisor -.-> reviewer_trial;
	supervisor -.-> second_look;
	supervisor -.-> seo;
	supervisor -.-> seo_check;
	supervisor -.-> skill_calls;
	supervisor -.-> skills;
	supervisor -.-> writer;
	writer --> supervisor;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:45.715871+00', NULL, '{"input_schema": {"additionalProperties": false, "description": "The input of a stored job, which an earlier release may have accepted with any number of headings.", "properties": {"language": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "description": "A code or a name. Without one, the article is in the language of its topic.", "title": "Language"}, "words": {"default": 800, "maximum": 10000, "minimum": 50, "title": "Words", "type": "integer"}, "audience": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Audience"}, "tone": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Tone"}, "keywords": {"items": {"type": "string"}, "title": "Keywords", "type": "array"}, "instructions": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Instructions"}, "site": {"anyOf": [{"maxLength": 200, "minLength": 1, "type": "string"}, {"type": "null"}], "default": null, "description": "An entry of `[sites]`, to send the article to.", "title": "Site"}, "category": {"anyOf": [{"maxLength": 200, "minLength": 1, "type": "string"}, {"type": "null"}], "default": null, "title": "Category"}, "tags": {"items": {"type": "string"}, "maxItems": 30, "title": "Tags", "type": "array"}, "topic": {"maxLength": 2000, "minLength": 1, "title": "Topic", "type": "string"}, "outline": {"items": {"type": "string"}, "title": "Outline", "type": "array"}, "sources": {"description": "URLs, and library documents by name, to keep to.", "items": {"type": "string"}, "maxItems": 100, "title": "Sources", "type": "array"}, "slug": {"anyOf": [{"maxLength": 200, "minLength": 1, "type": "string"}, {"type": "null"}], "default": null, "title": "Slug"}, "publish_at": {"anyOf": [{"format": "date-time", "type": "string"}, {"type": "null"}], "default": null, "title": "Publish At"}}, "required": ["topic"], "title": "AcceptedArticle", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "duplicate_check", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "duplicate_check"}}, {"id": "duplicate_confirmation", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "duplicate_confirmation"}}, {"id": "duplicate_approval", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "duplicate_approval"}}, {"id": "house_voice", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "house_voice"}}, {"id": "queries", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "queries"}}, {"id": "skill_calls", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "skill_calls"}}, {"id": "skills", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "skills"}}, {"id": "researcher", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "researcher"}}, {"id": "planner", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "planner"}}, {"id": "outline_approval", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "outline_approval"}}, {"id": "writer", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "writer"}}, {"id": "reviewer", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "reviewer"}}, {"id": "second_look", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "second_look"}}, {"id": "editor", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "editor"}}, {"id": "assembler", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "assembler"}}, {"id": "internal_links", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "internal_links"}}, {"id": "link_check", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "link_check"}}, {"id": "seo", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "seo"}}, {"id": "seo_check", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "seo_check"}}, {"id": "illustrator", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "illustrator"}}, {"id": "picture", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "picture"}}, {"id": "reviewer_trial", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "reviewer_trial"}}, {"id": "approval", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "approval"}}, {"id": "publisher", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "publisher"}}, {"id": "supervisor", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "supervisor"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "supervisor"}, {"source": "approval", "target": "supervisor"}, {"source": "assembler", "target": "supervisor"}, {"source": "duplicate_approval", "target": "supervisor"}, {"source": "duplicate_check", "target": "supervisor"}, {"source": "duplicate_confirmation", "target": "supervisor"}, {"source": "editor", "target": "supervisor"}, {"source": "house_voice", "target": "supervisor"}, {"source": "illustrator", "target": "supervisor"}, {"source": "internal_links", "target": "supervisor"}, {"source": "link_check", "target": "supervisor"}, {"source": "outline_approval", "target": "supervisor"}, {"source": "picture", "target": "supervisor"}, {"source": "planner", "target": "supervisor"}, {"source": "publisher", "target": "supervisor"}, {"source": "queries", "target": "supervisor"}, {"source": "researcher", "target": "supervisor"}, {"source": "reviewer", "target": "supervisor"}, {"source": "reviewer_trial", "target": "supervisor"}, {"source": "second_look", "target": "supervisor"}, {"source": "seo", "target": "supervisor"}, {"source": "seo_check", "target": "supervisor"}, {"source": "skill_calls", "target": "supervisor"}, {"source": "skills", "target": "supervisor"}, {"source": "supervisor", "target": "__end__", "conditional": true}, {"source": "supervisor", "target": "approval", "conditional": true}, {"source": "supervisor", "target": "assembler", "conditional": true}, {"source": "supervisor", "target": "duplicate_approval", "conditional": true}, {"source": "supervisor", "target": "duplicate_check", "conditional": true}, {"source": "supervisor", "target": "duplicate_confirmation", "conditional": true}, {"source": "supervisor", "target": "editor", "conditional": true}, {"source": "supervisor", "target": "house_voice", "conditional": true}, {"source": "supervisor", "target": "illustrator", "conditional": true}, {"source": "supervisor", "target": "internal_links", "conditional": true}, {"source": "supervisor", "target": "link_check", "conditional": true}, {"source": "supervisor", "target": "outline_approval", "conditional": true}, {"source": "supervisor", "target": "picture", "conditional": true}, {"source": "supervisor", "target": "planner", "conditional": true}, {"source": "supervisor", "target": "publisher", "conditional": true}, {"source": "supervisor", "target": "queries", "conditional": true}, {"source": "supervisor", "target": "researcher", "conditional": true}, {"source": "supervisor", "target": "reviewer", "conditional": true}, {"source": "supervisor", "target": "reviewer_trial", "conditional": true}, {"source": "supervisor", "target": "second_look", "conditional": true}, {"source": "supervisor", "target": "seo", "conditional": true}, {"source": "supervisor", "target": "seo_check", "conditional": true}, {"source": "supervisor", "target": "skill_calls", "conditional": true}, {"source": "supervisor", "target": "skills", "conditional": true}, {"source": "supervisor", "target": "writer", "conditional": true}, {"source": "writer", "target": "supervisor"}]}, "xray": null, "subgraphs": {}}');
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
', 'conversation', '2026-12-31 09:33:45.781361+00', NULL, '{"input_schema": {"additionalProperties": false, "properties": {"question": {"minLength": 1, "title": "Question", "type": "string"}, "skills": {"anyOf": [{"items": {"type": "string"}, "type": "array"}, {"type": "null"}], "default": null, "description": "Without it, the profile''s.", "title": "Skills"}, "conversation": {"anyOf": [{"maxLength": 200, "minLength": 1, "type": "string"}, {"type": "null"}], "default": null, "description": "Jobs with the same name share their history, and run in order.", "title": "Conversation"}}, "required": ["question"], "title": "AskInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "model", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "model"}}, {"id": "tools", "type": "runnable", "data": {"id": ["langgraph", "prebuilt", "tool_node", "ToolNode"], "name": "tools"}}, {"id": "ask.before_agent", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "ask.before_agent"}}, {"id": "ask.after_agent", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "ask.after_agent"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "ask.before_agent"}, {"source": "ask.after_agent", "target": "__end__", "conditional": true}, {"source": "ask.after_agent", "target": "model", "conditional": true}, {"source": "ask.before_agent", "target": "model"}, {"source": "model", "target": "ask.after_agent", "conditional": true}, {"source": "model", "target": "model", "conditional": true}, {"source": "model", "target": "tools", "conditional": true}, {"source": "tools", "target": "model", "conditional": true}]}, "xray": null, "subgraphs": {}}');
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
	chart_checker(chart_checker)
	draw(draw)
	__end__([<p>__end__</p>]):::last
	__start__ --> researcher;
	chart_checker -.-> chart_maker;
	chart_checker -.-> draw;
	chart_checker -.-> search;
	chart_maker -.-> chart_checker;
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
', NULL, '2026-12-31 09:33:45.860642+00', NULL, '{"input_schema": {"additionalProperties": false, "properties": {"question": {"maxLength": 2000, "minLength": 1, "title": "Question", "type": "string"}}, "required": ["question"], "title": "ChartInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "researcher", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "researcher"}}, {"id": "search", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "search"}}, {"id": "chart_maker", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "chart_maker"}}, {"id": "chart_checker", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "chart_checker"}}, {"id": "draw", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "draw"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "researcher"}, {"source": "chart_checker", "target": "chart_maker", "conditional": true}, {"source": "chart_checker", "target": "draw", "conditional": true}, {"source": "chart_checker", "target": "search", "conditional": true}, {"source": "chart_maker", "target": "chart_checker", "conditional": true}, {"source": "chart_maker", "target": "chart_maker", "conditional": true}, {"source": "chart_maker", "target": "draw", "conditional": true}, {"source": "chart_maker", "target": "researcher", "conditional": true}, {"source": "chart_maker", "target": "search", "conditional": true}, {"source": "researcher", "target": "search"}, {"source": "search", "target": "chart_maker"}, {"source": "draw", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('copydesk.check', 1, '{"type": "object", "title": "CheckInput", "properties": {"url": {"anyOf": [{"type": "string", "maxLength": 2000}, {"type": "null"}], "title": "Url", "default": null, "description": "Of a page or a document, in place of `text`."}, "name": {"anyOf": [{"type": "string", "maxLength": 1000}, {"type": "null"}], "title": "Name", "default": null, "description": "Of the file that the text is from."}, "text": {"anyOf": [{"type": "string", "maxLength": 80000}, {"type": "null"}], "title": "Text", "default": null, "description": "Markdown."}, "passages": {"anyOf": [{"type": "array", "items": {"type": "string"}, "maxItems": 999}, {"type": "null"}], "title": "Passages", "default": null, "description": "All the evidence, in place of the library and the links. `[n]` cites `passages[n-1]`."}}, "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	evidence(evidence)
	checks(checks)
	report(report)
	reviewer(reviewer)
	second_look(second_look)
	__end__([<p>__end__</p>]):::last
	__start__ --> evidence;
	checks -.-> report;
	checks -.-> reviewer;
	checks -.-> second_look;
	evidence --> checks;
	reviewer -.-> report;
	reviewer -.-> second_look;
	second_look -.-> report;
	second_look -.-> reviewer;
	report --> __end__;
	reviewer -.-> reviewer;
	second_look -.-> second_look;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:45.929479+00', NULL, '{"input_schema": {"additionalProperties": false, "properties": {"text": {"anyOf": [{"maxLength": 80000, "type": "string"}, {"type": "null"}], "default": null, "description": "Markdown.", "title": "Text"}, "url": {"anyOf": [{"maxLength": 2000, "type": "string"}, {"type": "null"}], "default": null, "description": "Of a page or a document, in place of `text`.", "title": "Url"}, "name": {"anyOf": [{"maxLength": 1000, "type": "string"}, {"type": "null"}], "default": null, "description": "Of the file that the text is from.", "title": "Name"}, "passages": {"anyOf": [{"items": {"type": "string"}, "maxItems": 999, "type": "array"}, {"type": "null"}], "default": null, "description": "All the evidence, in place of the library and the links. `[n]` cites `passages[n-1]`.", "title": "Passages"}}, "title": "CheckInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "evidence", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "evidence"}}, {"id": "checks", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "checks"}}, {"id": "report", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "report"}}, {"id": "reviewer", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "reviewer"}}, {"id": "second_look", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "second_look"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "evidence"}, {"source": "checks", "target": "report", "conditional": true}, {"source": "checks", "target": "reviewer", "conditional": true}, {"source": "checks", "target": "second_look", "conditional": true}, {"source": "evidence", "target": "checks"}, {"source": "reviewer", "target": "report", "conditional": true}, {"source": "reviewer", "target": "reviewer", "conditional": true}, {"source": "reviewer", "target": "second_look", "conditional": true}, {"source": "second_look", "target": "report", "conditional": true}, {"source": "second_look", "target": "reviewer", "conditional": true}, {"source": "second_look", "target": "second_look", "conditional": true}, {"source": "report", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('copydesk.translate', 1, '{"type": "object", "title": "TranslateInput", "required": ["topic", "job"], "properties": {"job": {"type": "string", "title": "Job", "description": "The finished article''s."}, "site": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Site", "default": null, "description": "An entry of `[sites]`, to send the article to."}, "slug": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Slug", "default": null}, "tags": {"type": "array", "items": {"type": "string"}, "title": "Tags", "maxItems": 30}, "tone": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Tone", "default": null}, "topic": {"type": "string", "title": "Topic", "maxLength": 2000, "minLength": 1}, "words": {"type": "integer", "title": "Words", "default": 800, "maximum": 10000, "minimum": 50}, "outline": {"type": "array", "items": {"type": "string"}, "title": "Outline"}, "sources": {"type": "array", "items": {"type": "string"}, "title": "Sources", "maxItems": 100, "description": "URLs, and library documents by name, to keep to."}, "audience": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Audience", "default": null}, "category": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Category", "default": null}, "keywords": {"type": "array", "items": {"type": "string"}, "title": "Keywords"}, "language": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Language", "default": null, "description": "A code or a name. Without one, the article is in the language of its topic."}, "publish_at": {"anyOf": [{"type": "string", "format": "date-time"}, {"type": "null"}], "title": "Publish At", "default": null}, "instructions": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Instructions", "default": null}}, "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	duplicate_check(duplicate_check)
	duplicate_confirmation(duplicate_confirmation)
	duplicate_approval(duplicate_approval)
	house_voice(house_voice)
	original(original)
	translator(translator)
	queries(queries)
	researcher(researcher)
	planner(planner)
	outline_approval(outline_approval)
	writer(writer)
	reviewer(reviewer)
	second_look(second_look)
	editor(editor)
	assembler(assembler)
	internal_links(internal_links)
	link_check(link_check)
	seo(seo)
	seo_check(seo_check)
	illustrator(illustrator)
	picture(picture)
	reviewer_trial(reviewer_trial)
	approval(approval)
	publisher(publisher)
	supervisor(supervisor)
	__end__([<p>__end__</p>]):::last
	__start__ --> supervisor;
	approval --> supervisor;
	assembler --> supervisor;
	duplicate_approval --> supervisor;
	duplicate_check --> supervisor;
	duplicate_confirmation --> supervisor;
	editor --> supervisor;
	house_voice --> supervisor;
	illustrator --> supervisor;
	internal_links --> supervisor;
	link_check --> supervisor;
	original --> supervisor;
	outline_approval --> supervisor;
	picture --> supervisor;
	planner --> supervisor;
	publisher --> supervisor;
	queries --> supervisor;
	researcher --> supervisor;
	reviewer --> supervisor;
	reviewer_trial --> supervisor;
	second_look --> supervisor;
	seo --> supervisor;
	seo_check --> supervisor;
	supervisor -.-> __end__;
	supervisor -.-> approval;
	supervisor -.-> assembler;
	supervisor -.-> duplicate_approval;
	supervisor -.-> duplicate_check;
	supervisor -.-> duplicate_confirmation;
	supervisor -.-> editor;
	supervisor -.-> house_voice;
	supervisor -.-> illustrator;
	supervisor -.-> internal_links;
	supervisor -.-> link_check;
	supervisor -.-> original;
	supervisor -.-> outline_approval;
	supervisor -.-> picture;
	supervisor -.-> planner;
	supervisor -.-> publisher;
	supervisor -.-> queries;
	supervisor -.-> researcher;
	supervisor -.-> reviewer;
	supervisor -.-> reviewer_trial;
	supervisor -.-> second_look;
	supervisor -.-> seo;
	supervisor -.-> seo_check;
	supervisor -.-> translator;
	supervisor -.-> writer;
	translator --> supervisor;
	writer --> supervisor;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:46.629751+00', NULL, '{"input_schema": {"additionalProperties": false, "properties": {"language": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "description": "A code or a name. Without one, the article is in the language of its topic.", "title": "Language"}, "words": {"default": 800, "maximum": 10000, "minimum": 50, "title": "Words", "type": "integer"}, "audience": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Audience"}, "tone": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Tone"}, "keywords": {"items": {"type": "string"}, "title": "Keywords", "type": "array"}, "instructions": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Instructions"}, "site": {"anyOf": [{"maxLength": 200, "minLength": 1, "type": "string"}, {"type": "null"}], "default": null, "description": "An entry of `[sites]`, to send the article to.", "title": "Site"}, "category": {"anyOf": [{"maxLength": 200, "minLength": 1, "type": "string"}, {"type": "null"}], "default": null, "title": "Category"}, "tags": {"items": {"type": "string"}, "maxItems": 30, "title": "Tags", "type": "array"}, "topic": {"maxLength": 2000, "minLength": 1, "title": "Topic", "type": "string"}, "outline": {"items": {"type": "string"}, "title": "Outline", "type": "array"}, "sources": {"description": "URLs, and library documents by name, to keep to.", "items": {"type": "string"}, "maxItems": 100, "title": "Sources", "type": "array"}, "slug": {"anyOf": [{"maxLength": 200, "minLength": 1, "type": "string"}, {"type": "null"}], "default": null, "title": "Slug"}, "publish_at": {"anyOf": [{"format": "date-time", "type": "string"}, {"type": "null"}], "default": null, "title": "Publish At"}, "job": {"description": "The finished article''s.", "title": "Job", "type": "string"}}, "required": ["topic", "job"], "title": "TranslateInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "duplicate_check", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "duplicate_check"}}, {"id": "duplicate_confirmation", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "duplicate_confirmation"}}, {"id": "duplicate_approval", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "duplicate_approval"}}, {"id": "house_voice", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "house_voice"}}, {"id": "original", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "original"}}, {"id": "translator", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "translator"}}, {"id": "queries", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "queries"}}, {"id": "researcher", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "researcher"}}, {"id": "planner", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "planner"}}, {"id": "outline_approval", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "outline_approval"}}, {"id": "writer", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "writer"}}, {"id": "reviewer", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "reviewer"}}, {"id": "second_look", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "second_look"}}, {"id": "editor", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "editor"}}, {"id": "assembler", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "assembler"}}, {"id": "internal_links", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "internal_links"}}, {"id": "link_check", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "link_check"}}, {"id": "seo", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "seo"}}, {"id": "seo_check", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "seo_check"}}, {"id": "illustrator", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "illustrator"}}, {"id": "picture", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "picture"}}, {"id": "reviewer_trial", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "reviewer_trial"}}, {"id": "approval", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "approval"}}, {"id": "publisher", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "publisher"}}, {"id": "supervisor", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "supervisor"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "supervisor"}, {"source": "approval", "target": "supervisor"}, {"source": "assembler", "target": "supervisor"}, {"source": "duplicate_approval", "target": "supervisor"}, {"source": "duplicate_check", "target": "supervisor"}, {"source": "duplicate_confirmation", "target": "supervisor"}, {"source": "editor", "target": "supervisor"}, {"source": "house_voice", "target": "supervisor"}, {"source": "illustrator", "target": "supervisor"}, {"source": "internal_links", "target": "supervisor"}, {"source": "link_check", "target": "supervisor"}, {"source": "original", "target": "supervisor"}, {"source": "outline_approval", "target": "supervisor"}, {"source": "picture", "target": "supervisor"}, {"source": "planner", "target": "supervisor"}, {"source": "publisher", "target": "supervisor"}, {"source": "queries", "target": "supervisor"}, {"source": "researcher", "target": "supervisor"}, {"source": "reviewer", "target": "supervisor"}, {"source": "reviewer_trial", "target": "supervisor"}, {"source": "second_look", "target": "supervisor"}, {"source": "seo", "target": "supervisor"}, {"source": "seo_check", "target": "supervisor"}, {"source": "supervisor", "target": "__end__", "conditional": true}, {"source": "supervisor", "target": "approval", "conditional": true}, {"source": "supervisor", "target": "assembler", "conditional": true}, {"source": "supervisor", "target": "duplicate_approval", "conditional": true}, {"source": "supervisor", "target": "duplicate_check", "conditional": true}, {"source": "supervisor", "target": "duplicate_confirmation", "conditional": true}, {"source": "supervisor", "target": "editor", "conditional": true}, {"source": "supervisor", "target": "house_voice", "conditional": true}, {"source": "supervisor", "target": "illustrator", "conditional": true}, {"source": "supervisor", "target": "internal_links", "conditional": true}, {"source": "supervisor", "target": "link_check", "conditional": true}, {"source": "supervisor", "target": "original", "conditional": true}, {"source": "supervisor", "target": "outline_approval", "conditional": true}, {"source": "supervisor", "target": "picture", "conditional": true}, {"source": "supervisor", "target": "planner", "conditional": true}, {"source": "supervisor", "target": "publisher", "conditional": true}, {"source": "supervisor", "target": "queries", "conditional": true}, {"source": "supervisor", "target": "researcher", "conditional": true}, {"source": "supervisor", "target": "reviewer", "conditional": true}, {"source": "supervisor", "target": "reviewer_trial", "conditional": true}, {"source": "supervisor", "target": "second_look", "conditional": true}, {"source": "supervisor", "target": "seo", "conditional": true}, {"source": "supervisor", "target": "seo_check", "conditional": true}, {"source": "supervisor", "target": "translator", "conditional": true}, {"source": "supervisor", "target": "writer", "conditional": true}, {"source": "translator", "target": "supervisor"}, {"source": "writer", "target": "supervisor"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('copydesk.check_no_model', 1, '{"type": "object", "title": "CheckInput", "properties": {"url": {"anyOf": [{"type": "string", "maxLength": 2000}, {"type": "null"}], "title": "Url", "default": null, "description": "Of a page or a document, in place of `text`."}, "name": {"anyOf": [{"type": "string", "maxLength": 1000}, {"type": "null"}], "title": "Name", "default": null, "description": "Of the file that the text is from."}, "text": {"anyOf": [{"type": "string", "maxLength": 80000}, {"type": "null"}], "title": "Text", "default": null, "description": "Markdown."}, "passages": {"anyOf": [{"type": "array", "items": {"type": "string"}, "maxItems": 999}, {"type": "null"}], "title": "Passages", "default": null, "description": "All the evidence, in place of the library and the links. `[n]` cites `passages[n-1]`."}}, "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	evidence(evidence)
	checks(checks)
	report(report)
	__end__([<p>__end__</p>]):::last
	__start__ --> evidence;
	checks --> report;
	evidence --> checks;
	report --> __end__;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:45.98882+00', NULL, '{"input_schema": {"additionalProperties": false, "properties": {"text": {"anyOf": [{"maxLength": 80000, "type": "string"}, {"type": "null"}], "default": null, "description": "Markdown.", "title": "Text"}, "url": {"anyOf": [{"maxLength": 2000, "type": "string"}, {"type": "null"}], "default": null, "description": "Of a page or a document, in place of `text`.", "title": "Url"}, "name": {"anyOf": [{"maxLength": 1000, "type": "string"}, {"type": "null"}], "default": null, "description": "Of the file that the text is from.", "title": "Name"}, "passages": {"anyOf": [{"items": {"type": "string"}, "maxItems": 999, "type": "array"}, {"type": "null"}], "default": null, "description": "All the evidence, in place of the library and the links. `[n]` cites `passages[n-1]`.", "title": "Passages"}}, "title": "CheckInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "evidence", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "evidence"}}, {"id": "checks", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "checks"}}, {"id": "report", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "report"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "evidence"}, {"source": "checks", "target": "report"}, {"source": "evidence", "target": "checks"}, {"source": "report", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('copydesk.refresh', 1, '{"type": "object", "title": "RefreshInput", "required": ["site"], "properties": {"job": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Job", "default": null, "description": "The job that wrote it, in place of `url`."}, "url": {"anyOf": [{"type": "string", "maxLength": 2000}, {"type": "null"}], "title": "Url", "default": null, "description": "The post''s address."}, "note": {"anyOf": [{"type": "string", "maxLength": 2000}, {"type": "null"}], "title": "Note", "default": null, "description": "What to look at."}, "site": {"type": "string", "title": "Site"}}, "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	post(post)
	links(links)
	queries(queries)
	researcher(researcher)
	refresher(refresher)
	second_look(second_look)
	approval(approval)
	update(update)
	article(article)
	report(report)
	__end__([<p>__end__</p>]):::last
	__start__ --> post;
	approval -.-> article;
	approval -.-> links;
	approval -.-> queries;
	approval -.-> refresher;
	approval -.-> report;
	approval -.-> researcher;
	approval -.-> second_look;
	approval -.-> update;
	article -.-> approval;
	article -.-> links;
	article -.-> queries;
	article -.-> refresher;
	article -.-> report;
	article -.-> researcher;
	article -.-> second_look;
	article -.-> update;
	links -.-> approval;
	links -.-> article;
	links -.-> queries;
	links -.-> refresher;
	links -.-> report;
	links -.-> researcher;
	links -.-> second_look;
	links -.-> update;
	post -.-> approval;
	post -.-> article;
	post -.-> links;
	post -.-> queries;
	post -.-> refresher;
	post -.-> report;
	post -.-> researcher;
	post -.-> second_look;
	post -.-> update;
	queries -.-> approval;
	queries -.-> article;
	queries -.-> links;
	queries -.-> refresher;
	queries -.-> report;
	queries -.-> researcher;
	queries -.-> second_look;
	queries -.-> update;
	refresher -.-> approval;
	refresher -.-> article;
	refresher -.-> links;
	refresher -.-> queries;
	refresher -.-> report;
	refresher -.-> researcher;
	refresher -.-> second_look;
	refresher -.-> update;
	researcher -.-> approval;
	researcher -.-> article;
	researcher -.-> links;
	researcher -.-> queries;
	researcher -.-> refresher;
	researcher -.-> report;
	researcher -.-> second_look;
	researcher -.-> update;
	second_look -.-> approval;
	second_look -.-> article;
	second_look -.-> links;
	second_look -.-> queries;
	second_look -.-> refresher;
	second_look -.-> report;
	second_look -.-> researcher;
	second_look -.-> update;
	update -.-> approval;
	update -.-> article;
	update -.-> links;
	update -.-> queries;
	update -.-> refresher;
	update -.-> report;
	update -.-> researcher;
	update -.-> second_look;
	report --> __end__;
	approval -.-> approval;
	article -.-> article;
	links -.-> links;
	queries -.-> queries;
	refresher -.-> refresher;
	researcher -.-> researcher;
	second_look -.-> second_look;
	update -.-> update;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:46.070643+00', NULL, '{"input_schema": {"additionalProperties": false, "properties": {"site": {"title": "Site", "type": "string"}, "url": {"anyOf": [{"maxLength": 2000, "type": "string"}, {"type": "null"}], "default": null, "description": "The post''s address.", "title": "Url"}, "job": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "description": "The job that wrote it, in place of `url`.", "title": "Job"}, "note": {"anyOf": [{"maxLength": 2000, "type": "string"}, {"type": "null"}], "default": null, "description": "What to look at.", "title": "Note"}}, "required": ["site"], "title": "RefreshInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "post", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "post"}}, {"id": "links", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "links"}}, {"id": "queries", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "queries"}}, {"id": "researcher", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "researcher"}}, {"id": "refresher", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "refresher"}}, {"id": "second_look", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "second_look"}}, {"id": "approval", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "approval"}}, {"id": "update", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "update"}}, {"id": "article", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "article"}}, {"id": "report", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "report"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "post"}, {"source": "approval", "target": "approval", "conditional": true}, {"source": "approval", "target": "article", "conditional": true}, {"source": "approval", "target": "links", "conditional": true}, {"source": "approval", "target": "queries", "conditional": true}, {"source": "approval", "target": "refresher", "conditional": true}, {"source": "approval", "target": "report", "conditional": true}, {"source": "approval", "target": "researcher", "conditional": true}, {"source": "approval", "target": "second_look", "conditional": true}, {"source": "approval", "target": "update", "conditional": true}, {"source": "article", "target": "approval", "conditional": true}, {"source": "article", "target": "article", "conditional": true}, {"source": "article", "target": "links", "conditional": true}, {"source": "article", "target": "queries", "conditional": true}, {"source": "article", "target": "refresher", "conditional": true}, {"source": "article", "target": "report", "conditional": true}, {"source": "article", "target": "researcher", "conditional": true}, {"source": "article", "target": "second_look", "conditional": true}, {"source": "article", "target": "update", "conditional": true}, {"source": "links", "target": "approval", "conditional": true}, {"source": "links", "target": "article", "conditional": true}, {"source": "links", "target": "links", "conditional": true}, {"source": "links", "target": "queries", "conditional": true}, {"source": "links", "target": "refresher", "conditional": true}, {"source": "links", "target": "report", "conditional": true}, {"source": "links", "target": "researcher", "conditional": true}, {"source": "links", "target": "second_look", "conditional": true}, {"source": "links", "target": "update", "conditional": true}, {"source": "post", "target": "approval", "conditional": true}, {"source": "post", "target": "article", "conditional": true}, {"source": "post", "target": "links", "conditional": true}, {"source": "post", "target": "queries", "conditional": true}, {"source": "post", "target": "refresher", "conditional": true}, {"source": "post", "target": "report", "conditional": true}, {"source": "post", "target": "researcher", "conditional": true}, {"source": "post", "target": "second_look", "conditional": true}, {"source": "post", "target": "update", "conditional": true}, {"source": "queries", "target": "approval", "conditional": true}, {"source": "queries", "target": "article", "conditional": true}, {"source": "queries", "target": "links", "conditional": true}, {"source": "queries", "target": "queries", "conditional": true}, {"source": "queries", "target": "refresher", "conditional": true}, {"source": "queries", "target": "report", "conditional": true}, {"source": "queries", "target": "researcher", "conditional": true}, {"source": "queries", "target": "second_look", "conditional": true}, {"source": "queries", "target": "update", "conditional": true}, {"source": "refresher", "target": "approval", "conditional": true}, {"source": "refresher", "target": "article", "conditional": true}, {"source": "refresher", "target": "links", "conditional": true}, {"source": "refresher", "target": "queries", "conditional": true}, {"source": "refresher", "target": "refresher", "conditional": true}, {"source": "refresher", "target": "report", "conditional": true}, {"source": "refresher", "target": "researcher", "conditional": true}, {"source": "refresher", "target": "second_look", "conditional": true}, {"source": "refresher", "target": "update", "conditional": true}, {"source": "researcher", "target": "approval", "conditional": true}, {"source": "researcher", "target": "article", "conditional": true}, {"source": "researcher", "target": "links", "conditional": true}, {"source": "researcher", "target": "queries", "conditional": true}, {"source": "researcher", "target": "refresher", "conditional": true}, {"source": "researcher", "target": "report", "conditional": true}, {"source": "researcher", "target": "researcher", "conditional": true}, {"source": "researcher", "target": "second_look", "conditional": true}, {"source": "researcher", "target": "update", "conditional": true}, {"source": "second_look", "target": "approval", "conditional": true}, {"source": "second_look", "target": "article", "conditional": true}, {"source": "second_look", "target": "links", "conditional": true}, {"source": "second_look", "target": "queries", "conditional": true}, {"source": "second_look", "target": "refresher", "conditional": true}, {"source": "second_look", "target": "report", "conditional": true}, {"source": "second_look", "target": "researcher", "conditional": true}, {"source": "second_look", "target": "second_look", "conditional": true}, {"source": "second_look", "target": "update", "conditional": true}, {"source": "update", "target": "approval", "conditional": true}, {"source": "update", "target": "article", "conditional": true}, {"source": "update", "target": "links", "conditional": true}, {"source": "update", "target": "queries", "conditional": true}, {"source": "update", "target": "refresher", "conditional": true}, {"source": "update", "target": "report", "conditional": true}, {"source": "update", "target": "researcher", "conditional": true}, {"source": "update", "target": "second_look", "conditional": true}, {"source": "update", "target": "update", "conditional": true}, {"source": "report", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('copydesk.audit', 1, '{"type": "object", "title": "AuditInput", "required": ["site", "post_id"], "properties": {"name": {"anyOf": [{"type": "string", "maxLength": 1000}, {"type": "null"}], "title": "Name", "default": null, "description": "What the job is listed as."}, "site": {"type": "string", "title": "Site"}, "post_id": {"type": "string", "title": "Post Id", "description": "In the inventory."}}, "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	post(post)
	links(links)
	queries(queries)
	researcher(researcher)
	refresher(refresher)
	second_look(second_look)
	report(report)
	__end__([<p>__end__</p>]):::last
	__start__ --> post;
	links -.-> queries;
	links -.-> refresher;
	links -.-> report;
	links -.-> researcher;
	links -.-> second_look;
	post -.-> links;
	post -.-> queries;
	post -.-> refresher;
	post -.-> report;
	post -.-> researcher;
	post -.-> second_look;
	queries -.-> links;
	queries -.-> refresher;
	queries -.-> report;
	queries -.-> researcher;
	queries -.-> second_look;
	refresher -.-> links;
	refresher -.-> queries;
	refresher -.-> report;
	refresher -.-> researcher;
	refresher -.-> second_look;
	researcher -.-> links;
	researcher -.-> queries;
	researcher -.-> refresher;
	researcher -.-> report;
	researcher -.-> second_look;
	second_look -.-> links;
	second_look -.-> queries;
	second_look -.-> refresher;
	second_look -.-> report;
	second_look -.-> researcher;
	report --> __end__;
	links -.-> links;
	queries -.-> queries;
	refresher -.-> refresher;
	researcher -.-> researcher;
	second_look -.-> second_look;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:46.151578+00', NULL, '{"input_schema": {"additionalProperties": false, "properties": {"site": {"title": "Site", "type": "string"}, "post_id": {"description": "In the inventory.", "title": "Post Id", "type": "string"}, "name": {"anyOf": [{"maxLength": 1000, "type": "string"}, {"type": "null"}], "default": null, "description": "What the job is listed as.", "title": "Name"}}, "required": ["site", "post_id"], "title": "AuditInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "post", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "post"}}, {"id": "links", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "links"}}, {"id": "queries", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "queries"}}, {"id": "researcher", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "researcher"}}, {"id": "refresher", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "refresher"}}, {"id": "second_look", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "second_look"}}, {"id": "report", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "report"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "post"}, {"source": "links", "target": "links", "conditional": true}, {"source": "links", "target": "queries", "conditional": true}, {"source": "links", "target": "refresher", "conditional": true}, {"source": "links", "target": "report", "conditional": true}, {"source": "links", "target": "researcher", "conditional": true}, {"source": "links", "target": "second_look", "conditional": true}, {"source": "post", "target": "links", "conditional": true}, {"source": "post", "target": "queries", "conditional": true}, {"source": "post", "target": "refresher", "conditional": true}, {"source": "post", "target": "report", "conditional": true}, {"source": "post", "target": "researcher", "conditional": true}, {"source": "post", "target": "second_look", "conditional": true}, {"source": "queries", "target": "links", "conditional": true}, {"source": "queries", "target": "queries", "conditional": true}, {"source": "queries", "target": "refresher", "conditional": true}, {"source": "queries", "target": "report", "conditional": true}, {"source": "queries", "target": "researcher", "conditional": true}, {"source": "queries", "target": "second_look", "conditional": true}, {"source": "refresher", "target": "links", "conditional": true}, {"source": "refresher", "target": "queries", "conditional": true}, {"source": "refresher", "target": "refresher", "conditional": true}, {"source": "refresher", "target": "report", "conditional": true}, {"source": "refresher", "target": "researcher", "conditional": true}, {"source": "refresher", "target": "second_look", "conditional": true}, {"source": "researcher", "target": "links", "conditional": true}, {"source": "researcher", "target": "queries", "conditional": true}, {"source": "researcher", "target": "refresher", "conditional": true}, {"source": "researcher", "target": "report", "conditional": true}, {"source": "researcher", "target": "researcher", "conditional": true}, {"source": "researcher", "target": "second_look", "conditional": true}, {"source": "second_look", "target": "links", "conditional": true}, {"source": "second_look", "target": "queries", "conditional": true}, {"source": "second_look", "target": "refresher", "conditional": true}, {"source": "second_look", "target": "report", "conditional": true}, {"source": "second_look", "target": "researcher", "conditional": true}, {"source": "second_look", "target": "second_look", "conditional": true}, {"source": "report", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('copydesk.audit_no_model', 1, '{"type": "object", "title": "AuditInput", "required": ["site", "post_id"], "properties": {"name": {"anyOf": [{"type": "string", "maxLength": 1000}, {"type": "null"}], "title": "Name", "default": null, "description": "What the job is listed as."}, "site": {"type": "string", "title": "Site"}, "post_id": {"type": "string", "title": "Post Id", "description": "In the inventory."}}, "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	post(post)
	links(links)
	report(report)
	__end__([<p>__end__</p>]):::last
	__start__ --> post;
	links -.-> report;
	post -.-> links;
	post -.-> report;
	report --> __end__;
	links -.-> links;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:46.20621+00', NULL, '{"input_schema": {"additionalProperties": false, "properties": {"site": {"title": "Site", "type": "string"}, "post_id": {"description": "In the inventory.", "title": "Post Id", "type": "string"}, "name": {"anyOf": [{"maxLength": 1000, "type": "string"}, {"type": "null"}], "default": null, "description": "What the job is listed as.", "title": "Name"}}, "required": ["site", "post_id"], "title": "AuditInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "post", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "post"}}, {"id": "links", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "links"}}, {"id": "report", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "report"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "post"}, {"source": "links", "target": "links", "conditional": true}, {"source": "links", "target": "report", "conditional": true}, {"source": "post", "target": "links", "conditional": true}, {"source": "post", "target": "report", "conditional": true}, {"source": "report", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('copydesk.edit', 1, '{"type": "object", "title": "EditInput", "required": ["topic", "job"], "properties": {"job": {"type": "string", "title": "Job", "description": "The finished article''s."}, "note": {"anyOf": [{"type": "string", "maxLength": 2000}, {"type": "null"}], "title": "Note", "default": null, "description": "To the writer."}, "site": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Site", "default": null, "description": "An entry of `[sites]`, to send the article to."}, "slug": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Slug", "default": null}, "tags": {"type": "array", "items": {"type": "string"}, "title": "Tags", "maxItems": 30}, "text": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Text", "default": null, "description": "Markdown, to take the place of the article''s."}, "tone": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Tone", "default": null}, "topic": {"type": "string", "title": "Topic", "maxLength": 2000, "minLength": 1}, "words": {"type": "integer", "title": "Words", "default": 800, "maximum": 10000, "minimum": 50}, "outline": {"type": "array", "items": {"type": "string"}, "title": "Outline"}, "sources": {"type": "array", "items": {"type": "string"}, "title": "Sources", "maxItems": 100, "description": "URLs, and library documents by name, to keep to."}, "audience": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Audience", "default": null}, "category": {"anyOf": [{"type": "string", "maxLength": 200, "minLength": 1}, {"type": "null"}], "title": "Category", "default": null}, "keywords": {"type": "array", "items": {"type": "string"}, "title": "Keywords"}, "language": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Language", "default": null, "description": "A code or a name. Without one, the article is in the language of its topic."}, "publish_at": {"anyOf": [{"type": "string", "format": "date-time"}, {"type": "null"}], "title": "Publish At", "default": null}, "instructions": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Instructions", "default": null}}, "description": "With the brief that the article had.", "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	original(original)
	queries(queries)
	researcher(researcher)
	writer(writer)
	reviewer(reviewer)
	second_look(second_look)
	editor(editor)
	assembler(assembler)
	seo(seo)
	seo_check(seo_check)
	approval(approval)
	update(update)
	supervisor(supervisor)
	__end__([<p>__end__</p>]):::last
	__start__ --> supervisor;
	approval --> supervisor;
	assembler --> supervisor;
	editor --> supervisor;
	original --> supervisor;
	queries --> supervisor;
	researcher --> supervisor;
	reviewer --> supervisor;
	second_look --> supervisor;
	seo --> supervisor;
	seo_check --> supervisor;
	supervisor -.-> __end__;
	supervisor -.-> approval;
	supervisor -.-> assembler;
	supervisor -.-> editor;
	supervisor -.-> original;
	supervisor -.-> queries;
	supervisor -.-> researcher;
	supervisor -.-> reviewer;
	supervisor -.-> second_look;
	supervisor -.-> seo;
	supervisor -.-> seo_check;
	supervisor -.-> update;
	supervisor -.-> writer;
	update --> supervisor;
	writer --> supervisor;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', 'job', '2026-12-31 09:33:46.312063+00', NULL, '{"input_schema": {"additionalProperties": false, "description": "With the brief that the article had.", "properties": {"language": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "description": "A code or a name. Without one, the article is in the language of its topic.", "title": "Language"}, "words": {"default": 800, "maximum": 10000, "minimum": 50, "title": "Words", "type": "integer"}, "audience": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Audience"}, "tone": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Tone"}, "keywords": {"items": {"type": "string"}, "title": "Keywords", "type": "array"}, "instructions": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Instructions"}, "site": {"anyOf": [{"maxLength": 200, "minLength": 1, "type": "string"}, {"type": "null"}], "default": null, "description": "An entry of `[sites]`, to send the article to.", "title": "Site"}, "category": {"anyOf": [{"maxLength": 200, "minLength": 1, "type": "string"}, {"type": "null"}], "default": null, "title": "Category"}, "tags": {"items": {"type": "string"}, "maxItems": 30, "title": "Tags", "type": "array"}, "topic": {"maxLength": 2000, "minLength": 1, "title": "Topic", "type": "string"}, "outline": {"items": {"type": "string"}, "title": "Outline", "type": "array"}, "sources": {"description": "URLs, and library documents by name, to keep to.", "items": {"type": "string"}, "maxItems": 100, "title": "Sources", "type": "array"}, "slug": {"anyOf": [{"maxLength": 200, "minLength": 1, "type": "string"}, {"type": "null"}], "default": null, "title": "Slug"}, "publish_at": {"anyOf": [{"format": "date-time", "type": "string"}, {"type": "null"}], "default": null, "title": "Publish At"}, "job": {"description": "The finished article''s.", "title": "Job", "type": "string"}, "text": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "description": "Markdown, to take the place of the article''s.", "title": "Text"}, "note": {"anyOf": [{"maxLength": 2000, "type": "string"}, {"type": "null"}], "default": null, "description": "To the writer.", "title": "Note"}}, "required": ["topic", "job"], "title": "EditInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "original", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "original"}}, {"id": "queries", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "queries"}}, {"id": "researcher", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "researcher"}}, {"id": "writer", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "writer"}}, {"id": "reviewer", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "reviewer"}}, {"id": "second_look", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "second_look"}}, {"id": "editor", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "editor"}}, {"id": "assembler", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "assembler"}}, {"id": "seo", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "seo"}}, {"id": "seo_check", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "seo_check"}}, {"id": "approval", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "approval"}}, {"id": "update", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "update"}}, {"id": "supervisor", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "supervisor"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "supervisor"}, {"source": "approval", "target": "supervisor"}, {"source": "assembler", "target": "supervisor"}, {"source": "editor", "target": "supervisor"}, {"source": "original", "target": "supervisor"}, {"source": "queries", "target": "supervisor"}, {"source": "researcher", "target": "supervisor"}, {"source": "reviewer", "target": "supervisor"}, {"source": "second_look", "target": "supervisor"}, {"source": "seo", "target": "supervisor"}, {"source": "seo_check", "target": "supervisor"}, {"source": "supervisor", "target": "__end__", "conditional": true}, {"source": "supervisor", "target": "approval", "conditional": true}, {"source": "supervisor", "target": "assembler", "conditional": true}, {"source": "supervisor", "target": "editor", "conditional": true}, {"source": "supervisor", "target": "original", "conditional": true}, {"source": "supervisor", "target": "queries", "conditional": true}, {"source": "supervisor", "target": "researcher", "conditional": true}, {"source": "supervisor", "target": "reviewer", "conditional": true}, {"source": "supervisor", "target": "second_look", "conditional": true}, {"source": "supervisor", "target": "seo", "conditional": true}, {"source": "supervisor", "target": "seo_check", "conditional": true}, {"source": "supervisor", "target": "update", "conditional": true}, {"source": "supervisor", "target": "writer", "conditional": true}, {"source": "update", "target": "supervisor"}, {"source": "writer", "target": "supervisor"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('copydesk.plan', 1, '{"type": "object", "title": "PlanInput", "required": ["site"], "properties": {"site": {"type": "string", "title": "Site", "maxLength": 200, "minLength": 1}, "count": {"type": "integer", "title": "Count", "default": 20, "maximum": 200, "minimum": 1}, "theme": {"anyOf": [{"type": "string", "maxLength": 2000}, {"type": "null"}], "title": "Theme", "default": null}, "for_profile": {"type": "string", "title": "For Profile", "default": "default", "description": "The one that its rows name."}}, "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	reader(reader)
	queries(queries)
	search(search)
	planner(planner)
	duplicate_check(duplicate_check)
	overlap_check(overlap_check)
	file(file)
	__end__([<p>__end__</p>]):::last
	__start__ --> reader;
	duplicate_check --> overlap_check;
	overlap_check -.-> file;
	overlap_check -.-> planner;
	planner --> duplicate_check;
	queries --> search;
	reader -.-> planner;
	reader -.-> queries;
	search --> planner;
	file --> __end__;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:46.391821+00', NULL, '{"input_schema": {"additionalProperties": false, "properties": {"site": {"maxLength": 200, "minLength": 1, "title": "Site", "type": "string"}, "theme": {"anyOf": [{"maxLength": 2000, "type": "string"}, {"type": "null"}], "default": null, "title": "Theme"}, "count": {"default": 20, "maximum": 200, "minimum": 1, "title": "Count", "type": "integer"}, "for_profile": {"default": "default", "description": "The one that its rows name.", "title": "For Profile", "type": "string"}}, "required": ["site"], "title": "PlanInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "reader", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "reader"}}, {"id": "queries", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "queries"}}, {"id": "search", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "search"}}, {"id": "planner", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "planner"}}, {"id": "duplicate_check", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "duplicate_check"}}, {"id": "overlap_check", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "overlap_check"}}, {"id": "file", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "file"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "reader"}, {"source": "duplicate_check", "target": "overlap_check"}, {"source": "overlap_check", "target": "file", "conditional": true}, {"source": "overlap_check", "target": "planner", "conditional": true}, {"source": "planner", "target": "duplicate_check"}, {"source": "queries", "target": "search"}, {"source": "reader", "target": "planner", "conditional": true}, {"source": "reader", "target": "queries", "conditional": true}, {"source": "search", "target": "planner"}, {"source": "file", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('publish', 1, '{"type": "object", "title": "PublishInput", "required": ["job", "site"], "properties": {"job": {"type": "string", "title": "Job", "description": "A finished article''s."}, "live": {"anyOf": [{"type": "boolean"}, {"type": "null"}], "title": "Live", "default": null, "description": "Without it, the profile''s `publish`."}, "site": {"type": "string", "title": "Site"}, "force": {"type": "boolean", "title": "Force", "default": false, "description": "Overwrite a post that was edited on the site."}}, "additionalProperties": false}', NULL, 'job', '2026-12-31 09:33:46.456947+00', NULL, '{"input_schema": {"additionalProperties": false, "properties": {"job": {"description": "A finished article''s.", "title": "Job", "type": "string"}, "site": {"title": "Site", "type": "string"}, "live": {"anyOf": [{"type": "boolean"}, {"type": "null"}], "default": null, "description": "Without it, the profile''s `publish`.", "title": "Live"}, "force": {"default": false, "description": "Overwrite a post that was edited on the site.", "title": "Force", "type": "boolean"}}, "required": ["job", "site"], "title": "PublishInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "publish", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "publish"}}, {"id": "__start__"}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "publish"}, {"source": "publish", "target": "__end__", "conditional": true}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('copydesk.sync', 1, '{"type": "object", "title": "SyncInput", "required": ["site"], "properties": {"site": {"type": "string", "title": "Site", "maxLength": 200, "minLength": 1}, "depth": {"enum": ["quick", "changes", "full"], "type": "string", "title": "Depth", "default": "changes", "description": "`quick` is what a job does before it starts. It need not notice what is gone, and embeds nothing."}}, "additionalProperties": false}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	reader_input([reader_input]):::first
	reader(reader)
	reader_output([reader_output]):::last
	reader_input --> reader;
	reader --> reader_output;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', 'site', '2026-12-31 09:33:46.522797+00', NULL, '{"input_schema": {"additionalProperties": false, "properties": {"site": {"maxLength": 200, "minLength": 1, "title": "Site", "type": "string"}, "depth": {"default": "changes", "description": "`quick` is what a job does before it starts. It need not notice what is gone, and embeds nothing.", "enum": ["quick", "changes", "full"], "title": "Depth", "type": "string"}}, "required": ["site"], "title": "SyncInput", "type": "object"}, "output_schema": null, "state_schema": null, "context_schema": null, "graph": {"nodes": [{"id": "copydesk.sync", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "copydesk.sync"}}, {"id": "__start__"}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "copydesk.sync"}, {"source": "copydesk.sync", "target": "__end__", "conditional": true}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('log', 1, NULL, '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	first(first)
	second(second)
	__end__([<p>__end__</p>]):::last
	__start__ --> first;
	first --> second;
	second --> __end__;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:46.690772+00', NULL, '{"input_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "output_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "state_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "first", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "first"}}, {"id": "second", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "second"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "first"}, {"source": "first", "target": "second"}, {"source": "second", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('log_by_user', 1, NULL, '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	first(first)
	second(second)
	__end__([<p>__end__</p>]):::last
	__start__ --> first;
	first --> second;
	second --> __end__;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', 'user', '2026-12-31 09:33:46.757046+00', NULL, '{"input_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "output_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "state_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "first", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "first"}}, {"id": "second", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "second"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "first"}, {"source": "first", "target": "second"}, {"source": "second", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('deltas', 1, NULL, '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	first(first)
	second(second)
	__end__([<p>__end__</p>]):::last
	__start__ --> first;
	first --> second;
	second --> __end__;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:46.810367+00', NULL, '{"input_schema": {"title": "Deltas", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}}}, "output_schema": {"title": "Deltas", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}}}, "state_schema": {"title": "Deltas", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}}}, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "first", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "first"}}, {"id": "second", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "second"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "first"}, {"source": "first", "target": "second"}, {"source": "second", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('nested_log', 1, NULL, '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	inner(inner)
	__end__([<p>__end__</p>]):::last
	__start__ --> inner;
	inner --> __end__;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:46.941536+00', NULL, '{"input_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "output_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "state_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "inner", "type": "runnable", "data": {"id": ["langgraph", "graph", "state", "CompiledStateGraph"], "name": "inner"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "inner"}, {"source": "inner", "target": "__end__"}]}, "xray": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "__end__"}, {"id": "inner:first", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "inner:first"}}, {"id": "inner:second", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "inner:second"}}], "edges": [{"source": "__start__", "target": "inner:first"}, {"source": "inner:second", "target": "__end__"}, {"source": "inner:first", "target": "inner:second"}]}, "subgraphs": {"inner": {"input_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "output_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "state_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "context_schema": null}}}');
INSERT INTO public.workflows VALUES ('two_questions', 1, NULL, '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	left(left)
	right(right)
	__end__([<p>__end__</p>]):::last
	__start__ --> left;
	__start__ --> right;
	left --> __end__;
	right --> __end__;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:46.997103+00', NULL, '{"input_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "output_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "state_schema": {"title": "Log", "type": "object", "properties": {"log": {"items": {}, "type": "array"}, "say": {"type": "string"}, "user": {"type": "string"}}}, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "left", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "left"}}, {"id": "right", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "right"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "left"}, {"source": "__start__", "target": "right"}, {"source": "left", "target": "__end__"}, {"source": "right", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('chat', 1, NULL, '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	answer(answer)
	__end__([<p>__end__</p>]):::last
	__start__ --> answer;
	answer --> __end__;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:47.39398+00', NULL, '{"input_schema": {"$defs": {"AIMessage": {"additionalProperties": true, "description": "Message from an AI.\n\nAn `AIMessage` is returned from a chat model as a response to a prompt.\n\nThis message represents the output of the model and consists of both\nthe raw output as returned by the model and standardized fields\n(e.g., tool calls, usage metadata) added by the LangChain framework.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "ai", "default": "ai", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_calls": {"items": {"$ref": "#/$defs/ToolCall"}, "title": "Tool Calls", "type": "array"}, "invalid_tool_calls": {"items": {"$ref": "#/$defs/InvalidToolCall"}, "title": "Invalid Tool Calls", "type": "array"}, "usage_metadata": {"anyOf": [{"$ref": "#/$defs/UsageMetadata"}, {"type": "null"}], "default": null}}, "required": ["content"], "title": "AIMessage", "type": "object"}, "AIMessageChunk": {"additionalProperties": true, "description": "Message chunk from an AI (yielded when streaming).", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "AIMessageChunk", "default": "AIMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_calls": {"items": {"$ref": "#/$defs/ToolCall"}, "title": "Tool Calls", "type": "array"}, "invalid_tool_calls": {"items": {"$ref": "#/$defs/InvalidToolCall"}, "title": "Invalid Tool Calls", "type": "array"}, "usage_metadata": {"anyOf": [{"$ref": "#/$defs/UsageMetadata"}, {"type": "null"}], "default": null}, "tool_call_chunks": {"items": {"$ref": "#/$defs/ToolCallChunk"}, "title": "Tool Call Chunks", "type": "array"}, "chunk_position": {"anyOf": [{"const": "last", "type": "string"}, {"type": "null"}], "default": null, "title": "Chunk Position"}}, "required": ["content"], "title": "AIMessageChunk", "type": "object"}, "ChatMessage": {"additionalProperties": true, "description": "Message that can be assigned an arbitrary speaker (i.e. role).", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "chat", "default": "chat", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "role": {"title": "Role", "type": "string"}}, "required": ["content", "role"], "title": "ChatMessage", "type": "object"}, "ChatMessageChunk": {"additionalProperties": true, "description": "Chat Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "ChatMessageChunk", "default": "ChatMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "role": {"title": "Role", "type": "string"}}, "required": ["content", "role"], "title": "ChatMessageChunk", "type": "object"}, "FunctionMessage": {"additionalProperties": true, "description": "Message for passing the result of executing a tool back to a model.\n\n`FunctionMessage` are an older version of the `ToolMessage` schema, and\ndo not contain the `tool_call_id` field.\n\nThe `tool_call_id` field is used to associate the tool call request with the\ntool call response. Useful in situations where a chat model is able\nto request multiple tool calls in parallel.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "function", "default": "function", "title": "Type", "type": "string"}, "name": {"title": "Name", "type": "string"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content", "name"], "title": "FunctionMessage", "type": "object"}, "FunctionMessageChunk": {"additionalProperties": true, "description": "Function Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "FunctionMessageChunk", "default": "FunctionMessageChunk", "title": "Type", "type": "string"}, "name": {"title": "Name", "type": "string"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content", "name"], "title": "FunctionMessageChunk", "type": "object"}, "HumanMessage": {"additionalProperties": true, "description": "Message from the user.\n\nA `HumanMessage` is a message that is passed in from a user to the model.\n\nExample:\n    ```python\n    from langchain_core.messages import HumanMessage, SystemMessage\n\n    messages = [\n        SystemMessage(content=\"You are a helpful assistant! Your name is Bob.\"),\n        HumanMessage(content=\"What is your name?\"),\n    ]\n\n    # Instantiate a chat model and invoke it with the messages\n    model = ...\n    print(model.invoke(messages))\n    ```", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "human", "default": "human", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "HumanMessage", "type": "object"}, "HumanMessageChunk": {"additionalProperties": true, "description": "Human Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "HumanMessageChunk", "default": "HumanMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "HumanMessageChunk", "type": "object"}, "InputTokenDetails": {"additionalProperties": true, "description": "Breakdown of input token counts.\n\nDoes *not* need to sum to full input token count. Does *not* need to have all keys.\n\nExample:\n    ```python\n    {\n        \"audio\": 10,\n        \"cache_creation\": 200,\n        \"cache_read\": 100,\n    }\n    ```\n\nMay also hold extra provider-specific keys.\n\n!!! version-added \"Added in `langchain-core` 0.3.9\"", "properties": {"audio": {"title": "Audio", "type": "integer"}, "cache_creation": {"title": "Cache Creation", "type": "integer"}, "cache_read": {"title": "Cache Read", "type": "integer"}}, "title": "InputTokenDetails", "type": "object"}, "InvalidToolCall": {"additionalProperties": true, "description": "Allowance for errors made by LLM.\n\nHere we add an `error` key to surface errors made during generation\n(e.g., invalid JSON arguments.)", "properties": {"type": {"const": "invalid_tool_call", "title": "Type", "type": "string"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Name"}, "args": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Args"}, "error": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Error"}, "index": {"anyOf": [{"type": "integer"}, {"type": "string"}], "title": "Index"}, "extras": {"additionalProperties": true, "title": "Extras", "type": "object"}}, "required": ["type", "id", "name", "args", "error"], "title": "InvalidToolCall", "type": "object"}, "OutputTokenDetails": {"additionalProperties": true, "description": "Breakdown of output token counts.\n\nDoes *not* need to sum to full output token count. Does *not* need to have all keys.\n\nExample:\n    ```python\n    {\n        \"audio\": 10,\n        \"reasoning\": 200,\n    }\n    ```\n\nMay also hold extra provider-specific keys.\n\n!!! version-added \"Added in `langchain-core` 0.3.9\"", "properties": {"audio": {"title": "Audio", "type": "integer"}, "reasoning": {"title": "Reasoning", "type": "integer"}}, "title": "OutputTokenDetails", "type": "object"}, "SystemMessage": {"additionalProperties": true, "description": "Message for priming AI behavior.\n\nThe system message is usually passed in as the first of a sequence\nof input messages.\n\nExample:\n    ```python\n    from langchain_core.messages import HumanMessage, SystemMessage\n\n    messages = [\n        SystemMessage(content=\"You are a helpful assistant! Your name is Bob.\"),\n        HumanMessage(content=\"What is your name?\"),\n    ]\n\n    # Define a chat model and invoke it with the messages\n    print(model.invoke(messages))\n    ```", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "system", "default": "system", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "SystemMessage", "type": "object"}, "SystemMessageChunk": {"additionalProperties": true, "description": "System Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "SystemMessageChunk", "default": "SystemMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "SystemMessageChunk", "type": "object"}, "ToolCall": {"additionalProperties": true, "description": "Represents an AI''s request to call a tool.\n\nExample:\n    ```python\n    {\"name\": \"foo\", \"args\": {\"a\": 1}, \"id\": \"123\"}\n    ```\n\n    This represents a request to call the tool named `''foo''` with arguments\n    `{\"a\": 1}` and an identifier of `''123''`.\n\n!!! note \"Factory function\"\n\n    `tool_call` may also be used as a factory to create a `ToolCall`. Benefits\n    include:\n\n    * Required arguments strictly validated at creation time", "properties": {"name": {"title": "Name", "type": "string"}, "args": {"additionalProperties": true, "title": "Args", "type": "object"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "type": {"const": "tool_call", "title": "Type", "type": "string"}}, "required": ["name", "args", "id"], "title": "ToolCall", "type": "object"}, "ToolCallChunk": {"additionalProperties": true, "description": "A chunk of a tool call (yielded when streaming).\n\nWhen merging `ToolCallChunk` objects (e.g., via `AIMessageChunk.__add__`), all\nstring attributes are concatenated. Chunks are only merged if their values of\n`index` are equal and not `None`.\n\nExample:\n```python\nleft_chunks = [ToolCallChunk(name=\"foo\", args=''{\"a\":'', index=0)]\nright_chunks = [ToolCallChunk(name=None, args=\"1}\", index=0)]\n\n(\n    AIMessageChunk(content=\"\", tool_call_chunks=left_chunks)\n    + AIMessageChunk(content=\"\", tool_call_chunks=right_chunks)\n).tool_call_chunks == [ToolCallChunk(name=\"foo\", args=''{\"a\":1}'', index=0)]\n```", "properties": {"name": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Name"}, "args": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Args"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "index": {"anyOf": [{"type": "integer"}, {"type": "null"}], "title": "Index"}, "type": {"const": "tool_call_chunk", "title": "Type", "type": "string"}}, "required": ["name", "args", "id", "index"], "title": "ToolCallChunk", "type": "object"}, "ToolMessage": {"additionalProperties": true, "description": "Message for passing the result of executing a tool back to a model.\n\n`ToolMessage` objects contain the result of a tool invocation. Typically, the result\nis encoded inside the `content` field.\n\n`tool_call_id` is used to associate the tool call request with the tool call\nresponse. Useful in situations where a chat model is able to request multiple tool\ncalls in parallel.\n\nExample:\n    A `ToolMessage` representing a result of `42` from a tool call with id\n\n    ```python\n    from langchain_core.messages import ToolMessage\n\n    ToolMessage(content=\"42\", tool_call_id=\"call_Jja7J89XsjrOLA5r!MEOW!SL\")\n    ```\n\nExample:\n    A `ToolMessage` where only part of the tool output is sent to the model\n    and the full output is passed in to artifact.\n\n    ```python\n    from langchain_core.messages import ToolMessage\n\n    tool_output = {\n        \"stdout\": \"From the graph we can see that the correlation between \"\n        \"x and y is ...\",\n        \"stderr\": None,\n        \"artifacts\": {\"type\": \"image\", \"base64_data\": \"/9j/4gIcSU...\"},\n    }\n\n    ToolMessage(\n        content=tool_output[\"stdout\"],\n        artifact=tool_output,\n        tool_call_id=\"call_Jja7J89XsjrOLA5r!MEOW!SL\",\n    )\n    ```", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "tool", "default": "tool", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_call_id": {"title": "Tool Call Id", "type": "string"}, "artifact": {"default": null, "title": "Artifact"}, "status": {"default": "success", "enum": ["success", "error"], "title": "Status", "type": "string"}}, "required": ["content", "tool_call_id"], "title": "ToolMessage", "type": "object"}, "ToolMessageChunk": {"additionalProperties": true, "description": "Tool Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "ToolMessageChunk", "default": "ToolMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_call_id": {"title": "Tool Call Id", "type": "string"}, "artifact": {"default": null, "title": "Artifact"}, "status": {"default": "success", "enum": ["success", "error"], "title": "Status", "type": "string"}}, "required": ["content", "tool_call_id"], "title": "ToolMessageChunk", "type": "object"}, "UsageMetadata": {"additionalProperties": true, "description": "Usage metadata for a message, such as token counts.\n\nThis is a standard representation of token usage that is consistent across models.\n\nExample:\n    ```python\n    {\n        \"input_tokens\": 350,\n        \"output_tokens\": 240,\n        \"total_tokens\": 590,\n        \"input_token_details\": {\n            \"audio\": 10,\n            \"cache_creation\": 200,\n            \"cache_read\": 100,\n        },\n        \"output_token_details\": {\n            \"audio\": 10,\n            \"reasoning\": 200,\n        },\n    }\n    ```\n\n!!! warning \"Behavior changed in `langchain-core` 0.3.9\"\n\n    Added `input_token_details` and `output_token_details`.\n\n!!! note \"LangSmith SDK\"\n\n    The LangSmith SDK also has a `UsageMetadata` class. While the two share fields,\n    LangSmith''s `UsageMetadata` has additional fields to capture cost information\n    used by the LangSmith platform.", "properties": {"input_tokens": {"title": "Input Tokens", "type": "integer"}, "output_tokens": {"title": "Output Tokens", "type": "integer"}, "total_tokens": {"title": "Total Tokens", "type": "integer"}, "input_token_details": {"$ref": "#/$defs/InputTokenDetails"}, "output_token_details": {"$ref": "#/$defs/OutputTokenDetails"}}, "required": ["input_tokens", "output_tokens", "total_tokens"], "title": "UsageMetadata", "type": "object"}}, "properties": {"messages": {"items": {"oneOf": [{"$ref": "#/$defs/AIMessage"}, {"$ref": "#/$defs/HumanMessage"}, {"$ref": "#/$defs/ChatMessage"}, {"$ref": "#/$defs/SystemMessage"}, {"$ref": "#/$defs/FunctionMessage"}, {"$ref": "#/$defs/ToolMessage"}, {"$ref": "#/$defs/AIMessageChunk"}, {"$ref": "#/$defs/HumanMessageChunk"}, {"$ref": "#/$defs/ChatMessageChunk"}, {"$ref": "#/$defs/SystemMessageChunk"}, {"$ref": "#/$defs/FunctionMessageChunk"}, {"$ref": "#/$defs/ToolMessageChunk"}]}, "title": "Messages", "type": "array"}}, "required": ["messages"], "title": "MessagesState", "type": "object"}, "output_schema": {"$defs": {"AIMessage": {"additionalProperties": true, "description": "Message from an AI.\n\nAn `AIMessage` is returned from a chat model as a response to a prompt.\n\nThis message represents the output of the model and consists of both\nthe raw output as returned by the model and standardized fields\n(e.g., tool calls, usage metadata) added by the LangChain framework.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "ai", "default": "ai", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_calls": {"items": {"$ref": "#/$defs/ToolCall"}, "title": "Tool Calls", "type": "array"}, "invalid_tool_calls": {"items": {"$ref": "#/$defs/InvalidToolCall"}, "title": "Invalid Tool Calls", "type": "array"}, "usage_metadata": {"anyOf": [{"$ref": "#/$defs/UsageMetadata"}, {"type": "null"}], "default": null}}, "required": ["content"], "title": "AIMessage", "type": "object"}, "AIMessageChunk": {"additionalProperties": true, "description": "Message chunk from an AI (yielded when streaming).", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "AIMessageChunk", "default": "AIMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_calls": {"items": {"$ref": "#/$defs/ToolCall"}, "title": "Tool Calls", "type": "array"}, "invalid_tool_calls": {"items": {"$ref": "#/$defs/InvalidToolCall"}, "title": "Invalid Tool Calls", "type": "array"}, "usage_metadata": {"anyOf": [{"$ref": "#/$defs/UsageMetadata"}, {"type": "null"}], "default": null}, "tool_call_chunks": {"items": {"$ref": "#/$defs/ToolCallChunk"}, "title": "Tool Call Chunks", "type": "array"}, "chunk_position": {"anyOf": [{"const": "last", "type": "string"}, {"type": "null"}], "default": null, "title": "Chunk Position"}}, "required": ["content"], "title": "AIMessageChunk", "type": "object"}, "ChatMessage": {"additionalProperties": true, "description": "Message that can be assigned an arbitrary speaker (i.e. role).", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "chat", "default": "chat", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "role": {"title": "Role", "type": "string"}}, "required": ["content", "role"], "title": "ChatMessage", "type": "object"}, "ChatMessageChunk": {"additionalProperties": true, "description": "Chat Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "ChatMessageChunk", "default": "ChatMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "role": {"title": "Role", "type": "string"}}, "required": ["content", "role"], "title": "ChatMessageChunk", "type": "object"}, "FunctionMessage": {"additionalProperties": true, "description": "Message for passing the result of executing a tool back to a model.\n\n`FunctionMessage` are an older version of the `ToolMessage` schema, and\ndo not contain the `tool_call_id` field.\n\nThe `tool_call_id` field is used to associate the tool call request with the\ntool call response. Useful in situations where a chat model is able\nto request multiple tool calls in parallel.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "function", "default": "function", "title": "Type", "type": "string"}, "name": {"title": "Name", "type": "string"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content", "name"], "title": "FunctionMessage", "type": "object"}, "FunctionMessageChunk": {"additionalProperties": true, "description": "Function Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "FunctionMessageChunk", "default": "FunctionMessageChunk", "title": "Type", "type": "string"}, "name": {"title": "Name", "type": "string"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content", "name"], "title": "FunctionMessageChunk", "type": "object"}, "HumanMessage": {"additionalProperties": true, "description": "Message from the user.\n\nA `HumanMessage` is a message that is passed in from a user to the model.\n\nExample:\n    ```python\n    from langchain_core.messages import HumanMessage, SystemMessage\n\n    messages = [\n        SystemMessage(content=\"You are a helpful assistant! Your name is Bob.\"),\n        HumanMessage(content=\"What is your name?\"),\n    ]\n\n    # Instantiate a chat model and invoke it with the messages\n    model = ...\n    print(model.invoke(messages))\n    ```", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "human", "default": "human", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "HumanMessage", "type": "object"}, "HumanMessageChunk": {"additionalProperties": true, "description": "Human Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "HumanMessageChunk", "default": "HumanMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "HumanMessageChunk", "type": "object"}, "InputTokenDetails": {"additionalProperties": true, "description": "Breakdown of input token counts.\n\nDoes *not* need to sum to full input token count. Does *not* need to have all keys.\n\nExample:\n    ```python\n    {\n        \"audio\": 10,\n        \"cache_creation\": 200,\n        \"cache_read\": 100,\n    }\n    ```\n\nMay also hold extra provider-specific keys.\n\n!!! version-added \"Added in `langchain-core` 0.3.9\"", "properties": {"audio": {"title": "Audio", "type": "integer"}, "cache_creation": {"title": "Cache Creation", "type": "integer"}, "cache_read": {"title": "Cache Read", "type": "integer"}}, "title": "InputTokenDetails", "type": "object"}, "InvalidToolCall": {"additionalProperties": true, "description": "Allowance for errors made by LLM.\n\nHere we add an `error` key to surface errors made during generation\n(e.g., invalid JSON arguments.)", "properties": {"type": {"const": "invalid_tool_call", "title": "Type", "type": "string"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Name"}, "args": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Args"}, "error": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Error"}, "index": {"anyOf": [{"type": "integer"}, {"type": "string"}], "title": "Index"}, "extras": {"additionalProperties": true, "title": "Extras", "type": "object"}}, "required": ["type", "id", "name", "args", "error"], "title": "InvalidToolCall", "type": "object"}, "OutputTokenDetails": {"additionalProperties": true, "description": "Breakdown of output token counts.\n\nDoes *not* need to sum to full output token count. Does *not* need to have all keys.\n\nExample:\n    ```python\n    {\n        \"audio\": 10,\n        \"reasoning\": 200,\n    }\n    ```\n\nMay also hold extra provider-specific keys.\n\n!!! version-added \"Added in `langchain-core` 0.3.9\"", "properties": {"audio": {"title": "Audio", "type": "integer"}, "reasoning": {"title": "Reasoning", "type": "integer"}}, "title": "OutputTokenDetails", "type": "object"}, "SystemMessage": {"additionalProperties": true, "description": "Message for priming AI behavior.\n\nThe system message is usually passed in as the first of a sequence\nof input messages.\n\nExample:\n    ```python\n    from langchain_core.messages import HumanMessage, SystemMessage\n\n    messages = [\n        SystemMessage(content=\"You are a helpful assistant! Your name is Bob.\"),\n        HumanMessage(content=\"What is your name?\"),\n    ]\n\n    # Define a chat model and invoke it with the messages\n    print(model.invoke(messages))\n    ```", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "system", "default": "system", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "SystemMessage", "type": "object"}, "SystemMessageChunk": {"additionalProperties": true, "description": "System Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "SystemMessageChunk", "default": "SystemMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "SystemMessageChunk", "type": "object"}, "ToolCall": {"additionalProperties": true, "description": "Represents an AI''s request to call a tool.\n\nExample:\n    ```python\n    {\"name\": \"foo\", \"args\": {\"a\": 1}, \"id\": \"123\"}\n    ```\n\n    This represents a request to call the tool named `''foo''` with arguments\n    `{\"a\": 1}` and an identifier of `''123''`.\n\n!!! note \"Factory function\"\n\n    `tool_call` may also be used as a factory to create a `ToolCall`. Benefits\n    include:\n\n    * Required arguments strictly validated at creation time", "properties": {"name": {"title": "Name", "type": "string"}, "args": {"additionalProperties": true, "title": "Args", "type": "object"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "type": {"const": "tool_call", "title": "Type", "type": "string"}}, "required": ["name", "args", "id"], "title": "ToolCall", "type": "object"}, "ToolCallChunk": {"additionalProperties": true, "description": "A chunk of a tool call (yielded when streaming).\n\nWhen merging `ToolCallChunk` objects (e.g., via `AIMessageChunk.__add__`), all\nstring attributes are concatenated. Chunks are only merged if their values of\n`index` are equal and not `None`.\n\nExample:\n```python\nleft_chunks = [ToolCallChunk(name=\"foo\", args=''{\"a\":'', index=0)]\nright_chunks = [ToolCallChunk(name=None, args=\"1}\", index=0)]\n\n(\n    AIMessageChunk(content=\"\", tool_call_chunks=left_chunks)\n    + AIMessageChunk(content=\"\", tool_call_chunks=right_chunks)\n).tool_call_chunks == [ToolCallChunk(name=\"foo\", args=''{\"a\":1}'', index=0)]\n```", "properties": {"name": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Name"}, "args": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Args"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "index": {"anyOf": [{"type": "integer"}, {"type": "null"}], "title": "Index"}, "type": {"const": "tool_call_chunk", "title": "Type", "type": "string"}}, "required": ["name", "args", "id", "index"], "title": "ToolCallChunk", "type": "object"}, "ToolMessage": {"additionalProperties": true, "description": "Message for passing the result of executing a tool back to a model.\n\n`ToolMessage` objects contain the result of a tool invocation. Typically, the result\nis encoded inside the `content` field.\n\n`tool_call_id` is used to associate the tool call request with the tool call\nresponse. Useful in situations where a chat model is able to request multiple tool\ncalls in parallel.\n\nExample:\n    A `ToolMessage` representing a result of `42` from a tool call with id\n\n    ```python\n    from langchain_core.messages import ToolMessage\n\n    ToolMessage(content=\"42\", tool_call_id=\"call_Jja7J89XsjrOLA5r!MEOW!SL\")\n    ```\n\nExample:\n    A `ToolMessage` where only part of the tool output is sent to the model\n    and the full output is passed in to artifact.\n\n    ```python\n    from langchain_core.messages import ToolMessage\n\n    tool_output = {\n        \"stdout\": \"From the graph we can see that the correlation between \"\n        \"x and y is ...\",\n        \"stderr\": None,\n        \"artifacts\": {\"type\": \"image\", \"base64_data\": \"/9j/4gIcSU...\"},\n    }\n\n    ToolMessage(\n        content=tool_output[\"stdout\"],\n        artifact=tool_output,\n        tool_call_id=\"call_Jja7J89XsjrOLA5r!MEOW!SL\",\n    )\n    ```", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "tool", "default": "tool", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_call_id": {"title": "Tool Call Id", "type": "string"}, "artifact": {"default": null, "title": "Artifact"}, "status": {"default": "success", "enum": ["success", "error"], "title": "Status", "type": "string"}}, "required": ["content", "tool_call_id"], "title": "ToolMessage", "type": "object"}, "ToolMessageChunk": {"additionalProperties": true, "description": "Tool Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "ToolMessageChunk", "default": "ToolMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_call_id": {"title": "Tool Call Id", "type": "string"}, "artifact": {"default": null, "title": "Artifact"}, "status": {"default": "success", "enum": ["success", "error"], "title": "Status", "type": "string"}}, "required": ["content", "tool_call_id"], "title": "ToolMessageChunk", "type": "object"}, "UsageMetadata": {"additionalProperties": true, "description": "Usage metadata for a message, such as token counts.\n\nThis is a standard representation of token usage that is consistent across models.\n\nExample:\n    ```python\n    {\n        \"input_tokens\": 350,\n        \"output_tokens\": 240,\n        \"total_tokens\": 590,\n        \"input_token_details\": {\n            \"audio\": 10,\n            \"cache_creation\": 200,\n            \"cache_read\": 100,\n        },\n        \"output_token_details\": {\n            \"audio\": 10,\n            \"reasoning\": 200,\n        },\n    }\n    ```\n\n!!! warning \"Behavior changed in `langchain-core` 0.3.9\"\n\n    Added `input_token_details` and `output_token_details`.\n\n!!! note \"LangSmith SDK\"\n\n    The LangSmith SDK also has a `UsageMetadata` class. While the two share fields,\n    LangSmith''s `UsageMetadata` has additional fields to capture cost information\n    used by the LangSmith platform.", "properties": {"input_tokens": {"title": "Input Tokens", "type": "integer"}, "output_tokens": {"title": "Output Tokens", "type": "integer"}, "total_tokens": {"title": "Total Tokens", "type": "integer"}, "input_token_details": {"$ref": "#/$defs/InputTokenDetails"}, "output_token_details": {"$ref": "#/$defs/OutputTokenDetails"}}, "required": ["input_tokens", "output_tokens", "total_tokens"], "title": "UsageMetadata", "type": "object"}}, "properties": {"messages": {"items": {"oneOf": [{"$ref": "#/$defs/AIMessage"}, {"$ref": "#/$defs/HumanMessage"}, {"$ref": "#/$defs/ChatMessage"}, {"$ref": "#/$defs/SystemMessage"}, {"$ref": "#/$defs/FunctionMessage"}, {"$ref": "#/$defs/ToolMessage"}, {"$ref": "#/$defs/AIMessageChunk"}, {"$ref": "#/$defs/HumanMessageChunk"}, {"$ref": "#/$defs/ChatMessageChunk"}, {"$ref": "#/$defs/SystemMessageChunk"}, {"$ref": "#/$defs/FunctionMessageChunk"}, {"$ref": "#/$defs/ToolMessageChunk"}]}, "title": "Messages", "type": "array"}}, "required": ["messages"], "title": "MessagesState", "type": "object"}, "state_schema": {"$defs": {"AIMessage": {"additionalProperties": true, "description": "Message from an AI.\n\nAn `AIMessage` is returned from a chat model as a response to a prompt.\n\nThis message represents the output of the model and consists of both\nthe raw output as returned by the model and standardized fields\n(e.g., tool calls, usage metadata) added by the LangChain framework.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "ai", "default": "ai", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_calls": {"items": {"$ref": "#/$defs/ToolCall"}, "title": "Tool Calls", "type": "array"}, "invalid_tool_calls": {"items": {"$ref": "#/$defs/InvalidToolCall"}, "title": "Invalid Tool Calls", "type": "array"}, "usage_metadata": {"anyOf": [{"$ref": "#/$defs/UsageMetadata"}, {"type": "null"}], "default": null}}, "required": ["content"], "title": "AIMessage", "type": "object"}, "AIMessageChunk": {"additionalProperties": true, "description": "Message chunk from an AI (yielded when streaming).", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "AIMessageChunk", "default": "AIMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_calls": {"items": {"$ref": "#/$defs/ToolCall"}, "title": "Tool Calls", "type": "array"}, "invalid_tool_calls": {"items": {"$ref": "#/$defs/InvalidToolCall"}, "title": "Invalid Tool Calls", "type": "array"}, "usage_metadata": {"anyOf": [{"$ref": "#/$defs/UsageMetadata"}, {"type": "null"}], "default": null}, "tool_call_chunks": {"items": {"$ref": "#/$defs/ToolCallChunk"}, "title": "Tool Call Chunks", "type": "array"}, "chunk_position": {"anyOf": [{"const": "last", "type": "string"}, {"type": "null"}], "default": null, "title": "Chunk Position"}}, "required": ["content"], "title": "AIMessageChunk", "type": "object"}, "ChatMessage": {"additionalProperties": true, "description": "Message that can be assigned an arbitrary speaker (i.e. role).", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "chat", "default": "chat", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "role": {"title": "Role", "type": "string"}}, "required": ["content", "role"], "title": "ChatMessage", "type": "object"}, "ChatMessageChunk": {"additionalProperties": true, "description": "Chat Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "ChatMessageChunk", "default": "ChatMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "role": {"title": "Role", "type": "string"}}, "required": ["content", "role"], "title": "ChatMessageChunk", "type": "object"}, "FunctionMessage": {"additionalProperties": true, "description": "Message for passing the result of executing a tool back to a model.\n\n`FunctionMessage` are an older version of the `ToolMessage` schema, and\ndo not contain the `tool_call_id` field.\n\nThe `tool_call_id` field is used to associate the tool call request with the\ntool call response. Useful in situations where a chat model is able\nto request multiple tool calls in parallel.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "function", "default": "function", "title": "Type", "type": "string"}, "name": {"title": "Name", "type": "string"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content", "name"], "title": "FunctionMessage", "type": "object"}, "FunctionMessageChunk": {"additionalProperties": true, "description": "Function Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "FunctionMessageChunk", "default": "FunctionMessageChunk", "title": "Type", "type": "string"}, "name": {"title": "Name", "type": "string"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content", "name"], "title": "FunctionMessageChunk", "type": "object"}, "HumanMessage": {"additionalProperties": true, "description": "Message from the user.\n\nA `HumanMessage` is a message that is passed in from a user to the model.\n\nExample:\n    ```python\n    from langchain_core.messages import HumanMessage, SystemMessage\n\n    messages = [\n        SystemMessage(content=\"You are a helpful assistant! Your name is Bob.\"),\n        HumanMessage(content=\"What is your name?\"),\n    ]\n\n    # Instantiate a chat model and invoke it with the messages\n    model = ...\n    print(model.invoke(messages))\n    ```", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "human", "default": "human", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "HumanMessage", "type": "object"}, "HumanMessageChunk": {"additionalProperties": true, "description": "Human Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "HumanMessageChunk", "default": "HumanMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "HumanMessageChunk", "type": "object"}, "InputTokenDetails": {"additionalProperties": true, "description": "Breakdown of input token counts.\n\nDoes *not* need to sum to full input token count. Does *not* need to have all keys.\n\nExample:\n    ```python\n    {\n        \"audio\": 10,\n        \"cache_creation\": 200,\n        \"cache_read\": 100,\n    }\n    ```\n\nMay also hold extra provider-specific keys.\n\n!!! version-added \"Added in `langchain-core` 0.3.9\"", "properties": {"audio": {"title": "Audio", "type": "integer"}, "cache_creation": {"title": "Cache Creation", "type": "integer"}, "cache_read": {"title": "Cache Read", "type": "integer"}}, "title": "InputTokenDetails", "type": "object"}, "InvalidToolCall": {"additionalProperties": true, "description": "Allowance for errors made by LLM.\n\nHere we add an `error` key to surface errors made during generation\n(e.g., invalid JSON arguments.)", "properties": {"type": {"const": "invalid_tool_call", "title": "Type", "type": "string"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Name"}, "args": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Args"}, "error": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Error"}, "index": {"anyOf": [{"type": "integer"}, {"type": "string"}], "title": "Index"}, "extras": {"additionalProperties": true, "title": "Extras", "type": "object"}}, "required": ["type", "id", "name", "args", "error"], "title": "InvalidToolCall", "type": "object"}, "OutputTokenDetails": {"additionalProperties": true, "description": "Breakdown of output token counts.\n\nDoes *not* need to sum to full output token count. Does *not* need to have all keys.\n\nExample:\n    ```python\n    {\n        \"audio\": 10,\n        \"reasoning\": 200,\n    }\n    ```\n\nMay also hold extra provider-specific keys.\n\n!!! version-added \"Added in `langchain-core` 0.3.9\"", "properties": {"audio": {"title": "Audio", "type": "integer"}, "reasoning": {"title": "Reasoning", "type": "integer"}}, "title": "OutputTokenDetails", "type": "object"}, "SystemMessage": {"additionalProperties": true, "description": "Message for priming AI behavior.\n\nThe system message is usually passed in as the first of a sequence\nof input messages.\n\nExample:\n    ```python\n    from langchain_core.messages import HumanMessage, SystemMessage\n\n    messages = [\n        SystemMessage(content=\"You are a helpful assistant! Your name is Bob.\"),\n        HumanMessage(content=\"What is your name?\"),\n    ]\n\n    # Define a chat model and invoke it with the messages\n    print(model.invoke(messages))\n    ```", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "system", "default": "system", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "SystemMessage", "type": "object"}, "SystemMessageChunk": {"additionalProperties": true, "description": "System Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "SystemMessageChunk", "default": "SystemMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}}, "required": ["content"], "title": "SystemMessageChunk", "type": "object"}, "ToolCall": {"additionalProperties": true, "description": "Represents an AI''s request to call a tool.\n\nExample:\n    ```python\n    {\"name\": \"foo\", \"args\": {\"a\": 1}, \"id\": \"123\"}\n    ```\n\n    This represents a request to call the tool named `''foo''` with arguments\n    `{\"a\": 1}` and an identifier of `''123''`.\n\n!!! note \"Factory function\"\n\n    `tool_call` may also be used as a factory to create a `ToolCall`. Benefits\n    include:\n\n    * Required arguments strictly validated at creation time", "properties": {"name": {"title": "Name", "type": "string"}, "args": {"additionalProperties": true, "title": "Args", "type": "object"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "type": {"const": "tool_call", "title": "Type", "type": "string"}}, "required": ["name", "args", "id"], "title": "ToolCall", "type": "object"}, "ToolCallChunk": {"additionalProperties": true, "description": "A chunk of a tool call (yielded when streaming).\n\nWhen merging `ToolCallChunk` objects (e.g., via `AIMessageChunk.__add__`), all\nstring attributes are concatenated. Chunks are only merged if their values of\n`index` are equal and not `None`.\n\nExample:\n```python\nleft_chunks = [ToolCallChunk(name=\"foo\", args=''{\"a\":'', index=0)]\nright_chunks = [ToolCallChunk(name=None, args=\"1}\", index=0)]\n\n(\n    AIMessageChunk(content=\"\", tool_call_chunks=left_chunks)\n    + AIMessageChunk(content=\"\", tool_call_chunks=right_chunks)\n).tool_call_chunks == [ToolCallChunk(name=\"foo\", args=''{\"a\":1}'', index=0)]\n```", "properties": {"name": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Name"}, "args": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Args"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "index": {"anyOf": [{"type": "integer"}, {"type": "null"}], "title": "Index"}, "type": {"const": "tool_call_chunk", "title": "Type", "type": "string"}}, "required": ["name", "args", "id", "index"], "title": "ToolCallChunk", "type": "object"}, "ToolMessage": {"additionalProperties": true, "description": "Message for passing the result of executing a tool back to a model.\n\n`ToolMessage` objects contain the result of a tool invocation. Typically, the result\nis encoded inside the `content` field.\n\n`tool_call_id` is used to associate the tool call request with the tool call\nresponse. Useful in situations where a chat model is able to request multiple tool\ncalls in parallel.\n\nExample:\n    A `ToolMessage` representing a result of `42` from a tool call with id\n\n    ```python\n    from langchain_core.messages import ToolMessage\n\n    ToolMessage(content=\"42\", tool_call_id=\"call_Jja7J89XsjrOLA5r!MEOW!SL\")\n    ```\n\nExample:\n    A `ToolMessage` where only part of the tool output is sent to the model\n    and the full output is passed in to artifact.\n\n    ```python\n    from langchain_core.messages import ToolMessage\n\n    tool_output = {\n        \"stdout\": \"From the graph we can see that the correlation between \"\n        \"x and y is ...\",\n        \"stderr\": None,\n        \"artifacts\": {\"type\": \"image\", \"base64_data\": \"/9j/4gIcSU...\"},\n    }\n\n    ToolMessage(\n        content=tool_output[\"stdout\"],\n        artifact=tool_output,\n        tool_call_id=\"call_Jja7J89XsjrOLA5r!MEOW!SL\",\n    )\n    ```", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "tool", "default": "tool", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_call_id": {"title": "Tool Call Id", "type": "string"}, "artifact": {"default": null, "title": "Artifact"}, "status": {"default": "success", "enum": ["success", "error"], "title": "Status", "type": "string"}}, "required": ["content", "tool_call_id"], "title": "ToolMessage", "type": "object"}, "ToolMessageChunk": {"additionalProperties": true, "description": "Tool Message chunk.", "properties": {"content": {"anyOf": [{"type": "string"}, {"items": {"anyOf": [{"type": "string"}, {"additionalProperties": true, "type": "object"}]}, "type": "array"}], "title": "Content"}, "additional_kwargs": {"additionalProperties": true, "title": "Additional Kwargs", "type": "object"}, "response_metadata": {"additionalProperties": true, "title": "Response Metadata", "type": "object"}, "type": {"const": "ToolMessageChunk", "default": "ToolMessageChunk", "title": "Type", "type": "string"}, "name": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Name"}, "id": {"anyOf": [{"type": "string"}, {"type": "null"}], "title": "Id"}, "tool_call_id": {"title": "Tool Call Id", "type": "string"}, "artifact": {"default": null, "title": "Artifact"}, "status": {"default": "success", "enum": ["success", "error"], "title": "Status", "type": "string"}}, "required": ["content", "tool_call_id"], "title": "ToolMessageChunk", "type": "object"}, "UsageMetadata": {"additionalProperties": true, "description": "Usage metadata for a message, such as token counts.\n\nThis is a standard representation of token usage that is consistent across models.\n\nExample:\n    ```python\n    {\n        \"input_tokens\": 350,\n        \"output_tokens\": 240,\n        \"total_tokens\": 590,\n        \"input_token_details\": {\n            \"audio\": 10,\n            \"cache_creation\": 200,\n            \"cache_read\": 100,\n        },\n        \"output_token_details\": {\n            \"audio\": 10,\n            \"reasoning\": 200,\n        },\n    }\n    ```\n\n!!! warning \"Behavior changed in `langchain-core` 0.3.9\"\n\n    Added `input_token_details` and `output_token_details`.\n\n!!! note \"LangSmith SDK\"\n\n    The LangSmith SDK also has a `UsageMetadata` class. While the two share fields,\n    LangSmith''s `UsageMetadata` has additional fields to capture cost information\n    used by the LangSmith platform.", "properties": {"input_tokens": {"title": "Input Tokens", "type": "integer"}, "output_tokens": {"title": "Output Tokens", "type": "integer"}, "total_tokens": {"title": "Total Tokens", "type": "integer"}, "input_token_details": {"$ref": "#/$defs/InputTokenDetails"}, "output_token_details": {"$ref": "#/$defs/OutputTokenDetails"}}, "required": ["input_tokens", "output_tokens", "total_tokens"], "title": "UsageMetadata", "type": "object"}}, "properties": {"messages": {"items": {"oneOf": [{"$ref": "#/$defs/AIMessage"}, {"$ref": "#/$defs/HumanMessage"}, {"$ref": "#/$defs/ChatMessage"}, {"$ref": "#/$defs/SystemMessage"}, {"$ref": "#/$defs/FunctionMessage"}, {"$ref": "#/$defs/ToolMessage"}, {"$ref": "#/$defs/AIMessageChunk"}, {"$ref": "#/$defs/HumanMessageChunk"}, {"$ref": "#/$defs/ChatMessageChunk"}, {"$ref": "#/$defs/SystemMessageChunk"}, {"$ref": "#/$defs/FunctionMessageChunk"}, {"$ref": "#/$defs/ToolMessageChunk"}]}, "title": "Messages", "type": "array"}}, "required": ["messages"], "title": "MessagesState", "type": "object"}, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "answer", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "answer"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "answer"}, {"source": "answer", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('tally', 1, '{"type": "object", "title": "Tally", "required": ["say"], "properties": {"say": {"type": "string", "title": "Say"}, "letters": {"type": "integer", "title": "Letters", "default": 0}}}', '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	count(count)
	__end__([<p>__end__</p>]):::last
	__start__ --> count;
	count --> __end__;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:47.462126+00', NULL, '{"input_schema": {"properties": {"say": {"title": "Say", "type": "string"}, "letters": {"default": 0, "title": "Letters", "type": "integer"}}, "required": ["say"], "title": "Tally", "type": "object"}, "output_schema": {"properties": {"say": {"title": "Say", "type": "string"}, "letters": {"default": 0, "title": "Letters", "type": "integer"}}, "required": ["say"], "title": "Tally", "type": "object"}, "state_schema": {"properties": {"say": {"title": "Say", "type": "string"}, "letters": {"default": 0, "title": "Letters", "type": "integer"}}, "required": ["say"], "title": "Tally", "type": "object"}, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "count", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "count"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "count"}, {"source": "count", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');
INSERT INTO public.workflows VALUES ('memory', 1, NULL, '---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	recall(recall)
	__end__([<p>__end__</p>]):::last
	__start__ --> recall;
	recall --> __end__;
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
', NULL, '2026-12-31 09:33:47.517327+00', NULL, '{"input_schema": {"title": "Memory", "type": "object", "properties": {"put": {"additionalProperties": true, "type": "object"}, "query": {"type": "string"}, "found": {"items": {}, "type": "array"}}}, "output_schema": {"title": "Memory", "type": "object", "properties": {"put": {"additionalProperties": true, "type": "object"}, "query": {"type": "string"}, "found": {"items": {}, "type": "array"}}}, "state_schema": {"title": "Memory", "type": "object", "properties": {"put": {"additionalProperties": true, "type": "object"}, "query": {"type": "string"}, "found": {"items": {}, "type": "array"}}}, "context_schema": null, "graph": {"nodes": [{"id": "__start__", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "__start__"}}, {"id": "recall", "type": "runnable", "data": {"id": ["langgraph", "_internal", "_runnable", "RunnableCallable"], "name": "recall"}}, {"id": "__end__"}], "edges": [{"source": "__start__", "target": "recall"}, {"source": "recall", "target": "__end__"}]}, "xray": null, "subgraphs": {}}');

SELECT pg_catalog.setval('public.batches_seq_seq', 2, true);

SELECT pg_catalog.setval('public.callbacks_seq_seq', 1, false);

SELECT pg_catalog.setval('public.collections_id_seq', 1, true);

SELECT pg_catalog.setval('public.documents_id_seq', 1, true);

SELECT pg_catalog.setval('public.events_id_seq', 89, true);

SELECT pg_catalog.setval('public.jobs_seq_seq', 11, true);

SELECT pg_catalog.setval('public.news_seq_seq', 3, true);

SELECT pg_catalog.setval('public.passages_id_seq', 2, true);

SELECT pg_catalog.setval('public.schedules_seq_seq', 1, true);

SELECT pg_catalog.setval('public.site_subjects_id_seq', 1, true);

SELECT pg_catalog.setval('public.turn_numbers', 10, true);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_digest_key UNIQUE (digest);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_name_key UNIQUE (name);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_pkey PRIMARY KEY (job_id, name);

ALTER TABLE ONLY public.assistant_versions
    ADD CONSTRAINT assistant_versions_pkey PRIMARY KEY (assistant_id, version);

ALTER TABLE ONLY public.assistants
    ADD CONSTRAINT assistants_pkey PRIMARY KEY (id);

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

ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (name);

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

ALTER TABLE ONLY public.deletions
    ADD CONSTRAINT deletions_pkey PRIMARY KEY (id);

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

ALTER TABLE ONLY public.generated_webhook_secret
    ADD CONSTRAINT generated_webhook_secret_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.idempotent_requests
    ADD CONSTRAINT idempotent_requests_pkey PRIMARY KEY (api_key_id, key);

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.known_rows
    ADD CONSTRAINT known_rows_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (job_id, key);

ALTER TABLE ONLY public.news
    ADD CONSTRAINT news_channel_event_subject_key UNIQUE (channel, event, subject);

ALTER TABLE ONLY public.news
    ADD CONSTRAINT news_pkey PRIMARY KEY (seq);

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

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.site_posts
    ADD CONSTRAINT site_posts_pkey PRIMARY KEY (site, id);

ALTER TABLE ONLY public.site_subjects
    ADD CONSTRAINT site_subjects_job_id_key UNIQUE (job_id);

ALTER TABLE ONLY public.site_subjects
    ADD CONSTRAINT site_subjects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.site_subjects
    ADD CONSTRAINT site_subjects_site_post_id_key UNIQUE (site, post_id);

ALTER TABLE ONLY public.site_syncs
    ADD CONSTRAINT site_syncs_pkey PRIMARY KEY (site);

ALTER TABLE ONLY public.site_terms
    ADD CONSTRAINT site_terms_pkey PRIMARY KEY (site, term);

ALTER TABLE ONLY public.store_migrations
    ADD CONSTRAINT store_migrations_pkey PRIMARY KEY (v);

ALTER TABLE ONLY public.store
    ADD CONSTRAINT store_pkey PRIMARY KEY (prefix, key);

ALTER TABLE ONLY public.threads
    ADD CONSTRAINT threads_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.turns
    ADD CONSTRAINT turns_pkey PRIMARY KEY (lane);

ALTER TABLE ONLY public.web_cache
    ADD CONSTRAINT web_cache_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.worker_connections
    ADD CONSTRAINT worker_connections_pkey PRIMARY KEY (worker_id);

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

CREATE INDEX calls_of_batch ON public.calls USING btree (batch_id, role, at) WHERE (batch_id IS NOT NULL);

CREATE INDEX calls_of_job ON public.calls USING btree (job_id);

CREATE INDEX calls_open ON public.calls USING btree (attempt) WHERE (outcome IS NULL);

CREATE INDEX checkpoint_blobs_thread_id_idx ON public.checkpoint_blobs USING btree (thread_id);

CREATE INDEX checkpoint_writes_thread_id_idx ON public.checkpoint_writes USING btree (thread_id);

CREATE INDEX checkpoints_thread_id_idx ON public.checkpoints USING btree (thread_id);

CREATE INDEX deletions_by_age ON public.deletions USING btree (at);

CREATE INDEX emptied_postings ON public.postings USING btree (collection_id) WHERE (size = 0);

CREATE INDEX events_of_lost_workers ON public.events USING btree (at) WHERE ((data ->> 'reason'::text) = 'worker_lost'::text);

CREATE INDEX found_addresses_of_job ON public.found_addresses USING btree (job_id);

CREATE INDEX idempotent_requests_by_age ON public.idempotent_requests USING btree (created_at);

CREATE INDEX idx_store_expires_at ON public.store USING btree (expires_at) WHERE (expires_at IS NOT NULL);

CREATE INDEX jobs_by_last_worker ON public.jobs USING btree (last_worker, state) WHERE (state = ANY (ARRAY['done'::text, 'failed'::text]));

CREATE INDEX jobs_by_row_key ON public.jobs USING btree (row_key, seq);

CREATE INDEX jobs_errands ON public.jobs USING btree (finished_at) WHERE ((state = 'done'::text) AND (workflow = ANY (ARRAY['publish'::text, 'copydesk.edit'::text, 'copydesk.refresh'::text, 'copydesk.sync'::text, 'copydesk.plan'::text, 'copydesk.audit'::text, 'copydesk.audit_no_model'::text])));

CREATE INDEX jobs_finished ON public.jobs USING btree (finished_at) INCLUDE (state) WHERE (finished_at IS NOT NULL);

CREATE INDEX jobs_for_articles ON public.jobs USING btree (((input ->> 'job'::text)), seq) WHERE (workflow = ANY (ARRAY['publish'::text, 'copydesk.edit'::text, 'copydesk.refresh'::text]));

CREATE INDEX jobs_having_turns ON public.jobs USING btree (series) WHERE ((series IS NOT NULL) AND (state = ANY (ARRAY['queued'::text, 'running'::text, 'held'::text])) AND (reason IS DISTINCT FROM 'turn'::text));

CREATE INDEX jobs_held ON public.jobs USING btree (seq) WHERE (state = 'held'::text);

CREATE INDEX jobs_in_batch ON public.jobs USING btree (batch_id, seq);

CREATE INDEX jobs_in_series ON public.jobs USING btree (series, seq) WHERE (series IS NOT NULL);

CREATE INDEX jobs_on_sites ON public.jobs USING btree (workflow, seq) WHERE (workflow = ANY (ARRAY['copydesk.sync'::text, 'copydesk.plan'::text]));

CREATE INDEX jobs_on_thread ON public.jobs USING btree (thread, seq) WHERE (thread IS NOT NULL);

CREATE INDEX jobs_open_on_thread ON public.jobs USING btree (thread, seq) WHERE ((thread IS NOT NULL) AND (finished_at IS NULL));

CREATE INDEX jobs_outcomes ON public.jobs USING btree (batch_id, changed_at) WHERE (state = ANY (ARRAY['held'::text, 'done'::text, 'failed'::text]));

CREATE INDEX jobs_ready ON public.jobs USING btree (queue, rank, lane, seq) WHERE ((state = 'queued'::text) AND (reason IS NULL) AND (NOT paused));

CREATE INDEX jobs_running ON public.jobs USING btree (worker_id) WHERE ((state = 'running'::text) OR (worker_id IS NOT NULL));

CREATE INDEX jobs_stamped ON public.jobs USING btree (dispatched_at) WHERE (dispatched_at IS NOT NULL);

CREATE INDEX jobs_to_count ON public.jobs USING btree (id) INCLUDE (batch_id, state, reason, paused, queue);

CREATE INDEX jobs_to_prune ON public.jobs USING btree (finished_at) WHERE ((finished_at IS NOT NULL) AND (NOT pruned));

CREATE INDEX jobs_unsettled ON public.jobs USING btree (batch_id, state, seq) WHERE (state = ANY (ARRAY['queued'::text, 'running'::text]));

CREATE INDEX jobs_waiting ON public.jobs USING btree (run_after) WHERE ((state = 'queued'::text) AND (reason <> ALL (ARRAY['endpoint'::text, 'budget'::text, 'turn'::text])));

CREATE INDEX jobs_waiting_for_endpoints ON public.jobs USING btree (queue, waits_for, seq) WHERE ((state = 'queued'::text) AND (reason = 'endpoint'::text));

CREATE INDEX jobs_waiting_for_nodes ON public.jobs USING btree (seq) WHERE ((state = 'queued'::text) AND (reason = 'node'::text));

CREATE INDEX jobs_waiting_for_turns ON public.jobs USING btree (series, seq) WHERE ((state = 'queued'::text) AND (reason = 'turn'::text));

CREATE INDEX news_by_age ON public.news USING btree (at);

CREATE INDEX news_to_send ON public.news USING btree (channel) WHERE (NOT sent);

CREATE INDEX schedules_by_next_time ON public.schedules USING btree (next_at);

CREATE INDEX schedules_under_way ON public.schedules USING btree (stage) WHERE (stage IS NOT NULL);

CREATE INDEX site_posts_by_job ON public.site_posts USING btree (job_id) WHERE (job_id IS NOT NULL);

CREATE INDEX site_posts_by_link ON public.site_posts USING hash (link);

CREATE INDEX site_subjects_by_term ON public.site_subjects USING gin (key_terms);

CREATE INDEX store_meanings_of_item ON public.store_meanings USING btree (prefix, key);

CREATE INDEX store_prefix_idx ON public.store USING btree (prefix text_pattern_ops);

CREATE INDEX threads_by_update ON public.threads USING btree (updated_at);

CREATE INDEX threads_that_expire ON public.threads USING btree (id) WHERE (ttl IS NOT NULL);

CREATE INDEX web_cache_by_age ON public.web_cache USING btree (stored_at);

CREATE TRIGGER announce_budget AFTER UPDATE OF spent ON public.budgets FOR EACH ROW WHEN ((new.spent AND (NOT old.spent))) EXECUTE FUNCTION public.announce_budget();

CREATE TRIGGER announce_ended AFTER UPDATE ON public.jobs REFERENCING OLD TABLE AS was NEW TABLE AS became FOR EACH STATEMENT EXECUTE FUNCTION public.announce_ended();

CREATE TRIGGER announce_job AFTER UPDATE OF state ON public.jobs FOR EACH ROW WHEN (((new.callback_url IS NOT NULL) AND (old.state <> new.state) AND (new.state <> ALL (ARRAY['queued'::text, 'running'::text])) AND (new.taken_over_by IS NULL))) EXECUTE FUNCTION public.announce_job();

CREATE CONSTRAINT TRIGGER announce_new_batch AFTER INSERT ON public.batches DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.callback_url IS NOT NULL)) EXECUTE FUNCTION public.announce_new_batch();

CREATE TRIGGER announce_outages AFTER INSERT OR UPDATE ON public.workers FOR EACH ROW WHEN ((new.outages <> '{}'::jsonb)) EXECUTE FUNCTION public.announce_outages();

CREATE TRIGGER announce_pause AFTER UPDATE OF pause_cause ON public.batches FOR EACH ROW WHEN (((old.pause_cause IS NULL) AND (new.pause_cause IS NOT NULL))) EXECUTE FUNCTION public.announce_pause();

CREATE TRIGGER announce_problem AFTER UPDATE OF problem ON public.schedules FOR EACH ROW WHEN (((new.problem IS NOT NULL) AND (new.problem IS DISTINCT FROM old.problem))) EXECUTE FUNCTION public.announce_problem();

CREATE TRIGGER change_state BEFORE UPDATE OF state ON public.jobs FOR EACH ROW WHEN ((old.state <> new.state)) EXECUTE FUNCTION public.change_state();

CREATE TRIGGER charge_budgets AFTER INSERT OR UPDATE ON public.calls FOR EACH ROW EXECUTE FUNCTION public.charge_budgets();

CREATE TRIGGER delete_checkpoints AFTER DELETE ON public.jobs REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION public.delete_checkpoints();

CREATE TRIGGER delete_checkpoints AFTER DELETE ON public.threads REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION public.delete_checkpoints();

CREATE TRIGGER delete_emptied_threads AFTER DELETE ON public.jobs REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION public.delete_emptied_threads();

CREATE TRIGGER forget_addresses AFTER UPDATE OF state, pruned ON public.jobs FOR EACH ROW WHEN (((new.state = 'done'::text) OR new.pruned)) EXECUTE FUNCTION public.forget_addresses();

CREATE TRIGGER index_passages AFTER INSERT ON public.passages REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.index_passages();

CREATE TRIGGER inherit_addresses AFTER INSERT ON public.jobs FOR EACH ROW WHEN ((new.replay_of IS NOT NULL)) EXECUTE FUNCTION public.inherit_addresses();

CREATE TRIGGER join_thread BEFORE INSERT ON public.jobs FOR EACH ROW WHEN ((((new.options ->> 'thread'::text) IS NOT NULL) AND (new.replay_of IS NULL))) EXECUTE FUNCTION public.join_thread();

CREATE TRIGGER keep_reply BEFORE UPDATE OF replies ON public.jobs FOR EACH ROW WHEN ((((old.replies)::text ~~ '%://%'::text) AND ((old.replies)::text IS DISTINCT FROM (new.replies)::text))) EXECUTE FUNCTION public.keep_reply();

CREATE TRIGGER keep_rows_known AFTER DELETE ON public.jobs REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION public.keep_rows_known();

CREATE TRIGGER note_deletions AFTER DELETE ON public.batches REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT WHEN ((public.signer() IS NOT NULL)) EXECUTE FUNCTION public.note_deletions();

CREATE TRIGGER note_deletions AFTER DELETE ON public.jobs REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT WHEN ((public.signer() IS NOT NULL)) EXECUTE FUNCTION public.note_deletions();

CREATE TRIGGER note_pause AFTER UPDATE OF paused ON public.jobs FOR EACH ROW WHEN (((old.paused <> new.paused) AND (old.state = new.state) AND (public.signer() IS NOT NULL))) EXECUTE FUNCTION public.note_pause();

CREATE TRIGGER note_worker BEFORE UPDATE OF worker_id ON public.jobs FOR EACH ROW WHEN ((new.worker_id IS NOT NULL)) EXECUTE FUNCTION public.note_worker();

CREATE TRIGGER sign_event BEFORE INSERT ON public.events FOR EACH ROW WHEN ((public.signer() IS NOT NULL)) EXECUTE FUNCTION public.sign_event();

CREATE TRIGGER tell_of_call AFTER UPDATE OF outcome ON public.calls FOR EACH ROW WHEN ((new.outcome = ANY (ARRAY['no_access'::text, 'no_credit'::text]))) EXECUTE FUNCTION public.tell_of_call();

CREATE TRIGGER tell_of_forgotten_worker AFTER DELETE ON public.workers FOR EACH ROW WHEN (((old.heartbeat_at + old.lease) <= public.clock())) EXECUTE FUNCTION public.tell_of_forgotten_worker();

CREATE TRIGGER tell_of_job AFTER UPDATE OF state ON public.jobs FOR EACH ROW WHEN (((old.state = 'running'::text) AND ((new.state = 'held'::text) OR ((new.state = 'failed'::text) AND ((new.error ->> 'code'::text) = 'site_auth'::text))))) EXECUTE FUNCTION public.tell_of_job();

CREATE TRIGGER tell_of_outages AFTER INSERT OR UPDATE ON public.workers FOR EACH ROW WHEN ((new.outages <> '{}'::jsonb)) EXECUTE FUNCTION public.tell_of_outages();

CREATE TRIGGER unindex_item BEFORE UPDATE OF value, fields ON public.store FOR EACH ROW WHEN (((old.value <> new.value) OR (old.fields IS DISTINCT FROM new.fields))) EXECUTE FUNCTION public.unindex_item();

CREATE TRIGGER unindex_passages AFTER DELETE ON public.passages REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.unindex_passages();

ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.assistant_versions
    ADD CONSTRAINT assistant_versions_assistant_id_fkey FOREIGN KEY (assistant_id) REFERENCES public.assistants(id) ON DELETE CASCADE;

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

ALTER TABLE ONLY public.found_addresses
    ADD CONSTRAINT found_addresses_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.idempotent_requests
    ADD CONSTRAINT idempotent_requests_api_key_id_fkey FOREIGN KEY (api_key_id) REFERENCES public.api_keys(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_thread_fkey FOREIGN KEY (thread) REFERENCES public.threads(id);

ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.documents(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.site_posts
    ADD CONSTRAINT site_posts_site_fkey FOREIGN KEY (site) REFERENCES public.site_syncs(site) ON DELETE CASCADE;

ALTER TABLE ONLY public.site_subjects
    ADD CONSTRAINT site_subjects_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.site_subjects
    ADD CONSTRAINT site_subjects_site_post_id_fkey FOREIGN KEY (site, post_id) REFERENCES public.site_posts(site, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.site_terms
    ADD CONSTRAINT site_terms_site_fkey FOREIGN KEY (site) REFERENCES public.site_syncs(site) ON DELETE CASCADE;

ALTER TABLE ONLY public.store_meanings
    ADD CONSTRAINT store_meanings_prefix_key_fkey FOREIGN KEY (prefix, key) REFERENCES public.store(prefix, key) ON DELETE CASCADE;

ALTER TABLE ONLY public.worker_connections
    ADD CONSTRAINT worker_connections_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES public.workers(id) ON DELETE CASCADE;

-- PostgreSQL database dump complete

