alter table jobs add column max_calls integer check (max_calls > 0);  -- from a budget; without one, the profile's
alter table calls
    add column step text,  -- the name of the node that made it
    add column failed_before uuid;  -- the attempt in which the job's last billed call of this role failed, if it did
create index calls_of_batch on calls (batch_id, role, at) where batch_id is not null;

-- A call to a model that was answered, or may have cost money though it was not. One in flight counts.
create function is_billed(call calls) returns boolean language sql immutable as $$
    select call.kind in ('chat', 'embedding') and (call.outcome = 'ok' or call.input_tokens + call.output_tokens > 0)
$$;

create function is_billed_failure(call calls) returns boolean language sql immutable as $$
    select is_billed(call) and coalesce(call.outcome not in ('ok', 'abandoned'), false)
$$;

create function is_in_flight(call calls) returns boolean language sql stable as $$
    select call.outcome is null and exists (select from jobs where id = call.job_id and token = call.attempt)
$$;

create function billed_calls(job text) returns bigint language sql stable as $$
    select count(*) from calls where job_id = job and is_billed(calls)
$$;

-- A profile that was stored without the key has its default.
create function call_cap(job jobs) returns integer language sql immutable as $$
    select coalesce(job.max_calls, (job.profile ->> 'max_calls')::integer, 200)
$$;

create function pause_batch(batch text, cause text) returns void language sql as $$
    update batches set pause_cause = coalesce(pause_cause, cause) where id = batch;
    update jobs set paused = true, dispatched_at = null
    where id in (
        select id from jobs where batch_id = batch and state in ('queued', 'running', 'held')
        order by seq for no key update
    );
$$;

-- Whether a batch's job may make a call again that failed and was billed. One hiccup can break every call in flight,
-- so a first failure proves nothing. Ten calls are made again, and the others wait to see how those end. If they
-- all fail too, with no success of that role and step among them, the batch pauses itself.
create function admit_after_failure(failed calls) returns text language plpgsql as $$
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

-- Books the call if the budgets and the job's cap have room for it. Otherwise says 'unpriced'; or 'wait', if calls in
-- flight may yet leave room; or 'spent', if only a person can make some.
create or replace function reserve_call(call calls) returns text language plpgsql as $$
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
            update budgets set spent = true where id = budget.id;
            return 'spent';
        end if;
    end loop;
    insert into calls select call.*;
    return 'ok';
end $$;

create function budget_with_cap(job jobs) returns json language sql stable as $$
    select (
        coalesce((select to_jsonb(budgets) from budgets where id = job.id), jsonb_build_object('id', job.id))
        || jsonb_build_object('calls', call_cap(job), 'used_calls', billed_calls(job.id))
    )::json
$$;

-- A held job keeps its pause, so that a decision on it does not start it.
create or replace function change_state() returns trigger language plpgsql as $$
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

update jobs set paused = true
where state = 'held' and batch_id in (
    select batch_id from jobs where state in ('queued', 'running') group by batch_id having bool_and(paused)
);

create function is_rejected(job jobs) returns boolean language sql stable as $$
    select job.state = 'cancelled' and exists (
        select from events
        where job_id = job.id and kind = 'decision' and data ->> 'action' = 'reject' and (data ->> 'hold')::int = job.hold
    )
$$;

-- The job that a row already has. One that failed or was cancelled does not count, unless a person rejected it.
create or replace function known_job(key uuid) returns table (id text, input json) language sql stable as $$
    select id, input from jobs where row_key = key and (state not in ('failed', 'cancelled') or is_rejected(jobs))
    order by seq desc limit 1
$$;

-- The job of another batch that has taken up the same row since this one stopped, by a submit or by a retry.
create function successor(job jobs) returns text language sql stable as $$
    select id from jobs other
    where row_key = job.row_key and batch_id <> job.batch_id
      and (state not in ('failed', 'cancelled') or is_rejected(other))
      and (created_at >= job.finished_at or exists (
          select from events where job_id = other.id and data ->> 'reason' = 'retry' and at >= job.finished_at
      ))
    order by seq desc limit 1
$$;
