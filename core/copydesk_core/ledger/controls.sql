-- What a user does to a job or to a whole batch: the id is either's.
-- Rows are locked in one order, budgets, then the batch, then its jobs by age, so two commands cannot deadlock.
-- The first four give the jobs that they have changed.

-- name: cancel
update batches set pause_cause = null, resumed_at = clock() where id = %(id)s;
update jobs set state = 'cancelled', reason = null
where id in (
    select id from jobs where (id = %(id)s or batch_id = %(id)s) and state in ('queued', 'running', 'held')
    order by seq for no key update
)
returning id;

-- name: pause
update jobs set paused = true, dispatched_at = null
where id in (
    select id from jobs where (id = %(id)s or batch_id = %(id)s) and state in ('queued', 'running', 'held') and not paused
    order by seq for no key update
)
returning id;

-- name: resume
update budgets set spent = false, needs_tokens = null, needs_cost = null where id = %(id)s;
update batches set pause_cause = null, resumed_at = clock() where id = %(id)s;
update jobs set paused = false, reason = nullif(reason, 'budget')
where id in (
    select id from jobs where (id = %(id)s or batch_id = %(id)s) and (paused or state = 'queued' and reason = 'budget')
    order by seq for no key update
)
returning id;

-- name: retry
-- Also lifts a pause that the batch put on itself. `profiles` is empty unless they are to be refreshed,
-- and then the jobs that have not had their turn get the correction too. It takes turns with submits, which
-- may be queueing the same rows.
select pg_advisory_xact_lock(hashtext('copydesk.submit'));
select from batches where id = %(id)s for no key update;
select from jobs where (id = %(id)s or batch_id = %(id)s) and state <> 'done'
order by seq for no key update;

update jobs set profile = %(profiles)s::jsonb -> profile_name, reason = nullif(nullif(reason, 'endpoint'), 'node'),
                declined_by = '{}'
where (id = %(id)s or batch_id = %(id)s) and state not in ('done', 'held') and %(profiles)s::jsonb ? profile_name;

update jobs set paused = false
where batch_id = (select id from batches where id = %(id)s and pause_cause is not null) and paused;
update batches set pause_cause = null, resumed_at = clock() where id = %(id)s;

update jobs
set state = 'queued', attempts = 0, crashes = 0, retries = retries + 1, error = null, result = null, declined_by = '{}',
    -- A job that was cancelled before its time still waits for it.
    reason = case when series is not null then 'turn'
                  when started_at is null and run_after > clock() then 'scheduled' end
where (id = %(id)s or batch_id = %(id)s) and state in ('failed', 'cancelled') and successor(jobs) is null
  and taken_over_by is null
  -- A person's rejection stands, unless that very job is retried.
  and (id = %(id)s or not is_rejected(jobs))
returning id;

-- name: successor
select successor(jobs) as id from jobs where id = %(id)s and successor(jobs) is not null;

-- name: held_for
select hold, interrupts from jobs where id = %(id)s;

-- name: reply
-- Waiting for a person is not the job's fault, so it gets its attempt back.
update jobs set state = 'queued', reason = null, result = null, attempts = attempts - 1, replies = %(replies)s
where id = %(id)s and state = 'held' and hold = %(hold)s
returning id;

-- name: decide
-- Like a reply, but the draft stays. Of two decisions on one hold, the second finds no row.
with held as (
    select id from jobs where id = %(id)s and state = 'held' and hold = %(hold)s for no key update
),
noted as (
    insert into events (job_id, kind, data) select id, 'decision', %(event)s::jsonb from held returning job_id
)
update jobs
set state = case when %(reject)s then 'cancelled' else 'queued' end, reason = null, attempts = attempts - 1,
    replies = case when not %(reject)s then (select json_object_agg(each, %(decision)s::json) from unnest(interrupts) each) end
where id = (select job_id from noted)
returning id;

-- name: replay
-- A new job with the checkpoints from before a step, and the writes of the steps that led there.
-- It is on no thread, though its original may be.
with original as (
    select *, coalesce(thread, id) as filed_under from jobs
    where id = %(id)s and exists (
        select from checkpoints
        where thread_id = coalesce(thread, id) and checkpoint_ns = '' and checkpoint_id = %(checkpoint)s
    )
),
earlier as (
    select checkpoints.* from checkpoints join original on thread_id = filed_under
    where checkpoint_ns = '' and checkpoint_id <= %(checkpoint)s
),
copied_checkpoints as (
    insert into checkpoints
    select (json_populate_record(earlier::text::checkpoints, %(thread)s)).* from earlier
),
copied_values as (
    insert into checkpoint_blobs
    select (json_populate_record(blobs, %(thread)s)).* from checkpoint_blobs blobs
    where thread_id = (select filed_under from original) and checkpoint_ns = '' and (channel, version) in (
        select key, value from earlier, jsonb_each_text(checkpoint -> 'channel_versions')
    )
),
copied_writes as (
    insert into checkpoint_writes
    select (json_populate_record(writes, %(thread)s)).* from checkpoint_writes writes
    where thread_id = (select filed_under from original) and checkpoint_ns = ''
      -- Those of no task are a command's, and part of the state that the step began from.
      and (checkpoint_id <> %(checkpoint)s or task_id = '00000000-0000-0000-0000-000000000000')
      and checkpoint_id in (select checkpoint_id from earlier)
),
copied_artifacts as (
    insert into artifacts select %(new)s, name, data from artifacts join original on job_id = original.id
),
copied_budget as (
    insert into budgets (id, tokens, cost, currency)
    select %(new)s, tokens, cost, currency from budgets join original using (id)
)
insert into jobs (id, replay_of, custom_id, workflow, version, priority, profile_name, profile,
                  input, metadata, options, max_calls, series, reason)
select %(new)s, id, custom_id, workflow, version, priority, profile_name,
       coalesce(%(profiles)s::jsonb -> profile_name, profile)
           -- It could make a second post, so a person must ask for that.
           || case when coalesce(input ->> 'site', profile ->> 'site') is not null
                     or exists (select from posts where job_id = original.id)
                   then '{"hold": "all"}' else '{}' end::jsonb,
       input, metadata, options, max_calls, own_series, case when own_series is not null then 'turn' end
from original, nullif(series, 'thread ' || thread) as own_series
returning id;

-- name: profiles_in_use
select distinct profile_name, profile -> 'models' as models from jobs where (id = %(id)s or batch_id = %(id)s) and state not in ('done', 'held');

-- name: delete
-- A batch that is deleted is not done, but one that waited for a deleted job may be. Callbacks that are
-- on their way stay until they end. A thread keeps its state, unless these were its last jobs.
select lock_threads() where exists (select from jobs where (id = %(id)s or batch_id = %(id)s) and thread is not null);
select from threads where id in (select thread from jobs where id = %(id)s or batch_id = %(id)s) for update;
delete from budgets where id in (
    select id from budgets where id = %(id)s or id in (select id from jobs where batch_id = %(id)s)
    order by id for update
);
select from batches where id = %(id)s for update;
update batches set callback_url = null where id = %(id)s;
with gone as (
    delete from jobs where id in (select id from jobs where id = %(id)s or batch_id = %(id)s order by seq for update)
    returning id, batch_id, state
)
select announce_batches(array_agg(id), array_agg(distinct batch_id)) from gone where state in ('queued', 'running');
delete from batches where id = %(id)s;
delete from turns where lane = %(id)s and lane <> '';
select from callbacks where job_id = %(id)s or batch_id = %(id)s order by seq for update;
delete from callbacks where (job_id = %(id)s or batch_id = %(id)s) and state <> 'pending';
update callbacks set orphaned = true where job_id = %(id)s or batch_id = %(id)s;

-- name: revoke
-- Cancels a job only if it is still in the run that was meant. A null token means that it was not running.
update jobs set state = 'cancelled', reason = null
where id = %(job)s and state in ('queued', 'running', 'held') and token is not distinct from %(token)s::uuid
returning id;
