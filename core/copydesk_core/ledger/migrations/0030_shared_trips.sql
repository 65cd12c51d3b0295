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
    owned integer[];
    owned_jobs text[];
    free integer[];
    free_jobs text[];
    booked_ahead integer[];
begin
    select array_agg(part) filter (where worker is null), array_agg(job) filter (where worker is null),
           array_agg(part) filter (where worker is not null), array_agg(job) filter (where worker is not null)
    into owned, owned_jobs, free, free_jobs
    from jsonb_to_recordset(parts) as asked (part integer, job text, token uuid, worker text, max_crashes integer),
         lateral (
             select token, state, reason, paused, crashes, queue from jobs
             where id = job offset 0 for no key update skip locked
         ) locked
    where case when worker is null then locked.token = asked.token
               else state = 'queued' and reason is null and not paused and crashes <= max_crashes
                    and (worker, locked.queue) in (select worker_id, queue from offers) end;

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

    if free is not null then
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
