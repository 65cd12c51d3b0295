-- What a worker is told of a job that it claims.
create view claims as
select id, state, custom_id, batch_id, workflow, version, profile, input, metadata, options, attempts, crashes,
       seq, priority, thread, replies, past_replies, clock() as now,
       (select json_object_agg(key, value) from marks where job_id = jobs.id) as marks,
       started_at = clock() and replay_of is null as first_run,
       exists (select from budgets where id in (jobs.id, batch_id)) as budgeted
from jobs;

-- Makes many jobs' small transactions as one, with one statement for each table. Each is a `part`, and `writes` has
-- their rows under the names of the statements that they stand for, which are in attempts.sql and spending.sql.
--
-- It takes only the plain case, and returns the parts that it took. Of any other it writes nothing, and the worker
-- then sends that part's own statements. So it waits for no job's lock, and needs no order among them. A wait for
-- any other lock is given up long before Postgres would look for a deadlock, and end somebody else's transaction.
--
-- Its plans are made once, perhaps while the tables are empty, so each finds its rows by their keys alone.
create function share_trip(parts jsonb, writes jsonb, blobs bytea[])
returns table (taken integer, claim json, booked boolean)
language plpgsql
set lock_timeout = '200ms' set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
as $$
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
end $$;

create or replace function announce_if_settled(batch text) returns void language plpgsql as $$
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
