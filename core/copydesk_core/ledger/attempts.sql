-- What a worker does to one job. After the claim, the attempt's token guards every statement.
-- Each may be sent twice, because a connection can break before its answer arrives.

-- name: claim
-- Its answer may be too large for the socket, where a frozen worker would leave it. A held cursor gives it after the
-- commit, when the locks are free.
begin;
close all;
update jobs
set state = 'running', token = %(token)s, worker_id = %(worker)s, attempts = attempts + 1,
    reason = null, run_after = null, waits_for = null, started_at = coalesce(started_at, clock())
where id = %(job)s and state = 'queued' and not paused and crashes <= %(max_crashes)s
  and (reason is null or reason = 'node' and %(worker)s <> all(declined_by))
  and exists (select from offers where worker_id = %(worker)s and offers.queue = jobs.queue);

-- Answers for a job that is now ours, and for one that only its crashes kept from us.
declare answer no scroll cursor with hold for
select claims.* from claims join jobs using (id)
where id = %(job)s
  and (token = %(token)s or jobs.state = 'queued' and coalesce(reason, 'node') = 'node' and not paused
                           and jobs.crashes > %(max_crashes)s);
commit;
fetch all from answer;

-- name: make_trip
-- `share_trip` stands for several of these statements, so a change to one of them may need a new version of it.
call make_trip(%(parts)s, %(writes)s, %(blobs)b, null, null);

-- name: set_aside
-- A suspect that the worker has no room for waits, so that it keeps no other job from the free slots.
update jobs set reason = 'suspect', run_after = clock(), dispatched_at = null
where id = %(job)s and state = 'queued' and coalesce(reason, 'node') = 'node';

-- name: fence
select fence(%(job)s, %(token)s);

-- name: record_step
insert into events (job_id, kind, data, task_id) values (%(job)s, 'step', %(data)s, %(task)s)
on conflict do nothing;

-- name: record_tool_call
insert into events (job_id, kind, data, task_id) values (%(job)s, 'tool', %(data)s, %(call)s)
on conflict do nothing;

-- name: put_marks
insert into marks select %(job)s, key, value from json_each(%(marks)s)
on conflict (job_id, key) do update set value = excluded.value;

-- name: drop_marks
delete from marks where job_id = any(%(jobs)s);

-- name: put_artifact
insert into artifacts values (%(job)s, %(name)s, %(data)s)
on conflict (job_id, name) do update set data = excluded.data;

-- name: earlier_jobs
-- The latest finished jobs of the same series. A replay stands where its original does.
select workflow, input, result, result_kind from (
    select earlier.* from jobs this, jobs earlier
    where this.id = %(job)s and earlier.series = this.series and earlier.state = 'done' and earlier.replay_of is null
      and earlier.seq < coalesce((select seq from jobs where id = this.replay_of), this.seq)
    order by earlier.seq desc limit %(limit)s
) latest
order by seq;

-- name: clear_suspicion
update jobs set crashes = 0 where id = %(job)s;

-- name: finish
update jobs set state = 'done', result = %(result)s, result_kind = %(kind)s, error = null
where id = %(job)s and token = %(token)s returning state;

-- name: hold
update jobs
set state = 'held', reason = %(reason)s, result = %(result)s, result_kind = %(kind)s, error = %(error)s,
    hold = hold + 1, interrupts = %(interrupts)s::text[], replies = null
where id = %(job)s and token = %(token)s returning state;

-- name: fail
update jobs set state = 'failed', error = %(error)s
where id = %(job)s and token = %(token)s returning state;

-- name: back_off
update jobs set state = 'queued', reason = 'backoff', run_after = clock() + %(delay)s, error = %(error)s
where id = %(job)s and token = %(token)s returning state;

-- name: wait
-- For a rate limit or an endpoint, which is not the job's fault.
update jobs
set state = 'queued', attempts = attempts - 1, reason = %(reason)s, waits_for = %(waits_for)s,
    run_after = clock() + %(delay)s, error = %(error)s
where id = %(job)s and token = %(token)s returning state;

-- name: decline
-- This worker lacks something that the job needs. While the fleet has another that has not said the same,
-- the job waits for that.
update jobs
set state = 'queued', attempts = attempts - 1, reason = 'node', declined_by = declined_by || worker_id,
    waits_for = (select name from workers where id = worker_id), error = %(error)s
where id = %(job)s and token = %(token)s and has_another_worker(workflow, version, declined_by || worker_id)
returning state;

-- name: hand_back
-- For a drain or a pause. Neither is the job's fault, so it gets its attempt back.
update jobs set state = 'queued', attempts = attempts - 1, rescued = not paused
where id = %(job)s and token = %(token)s returning state;

-- name: pause_failing_batch
-- If the batch's latest outcomes are all failures with one cause, the rest would fail too.
with latest as (
    select state, error from jobs
    where batch_id = %(batch)s and state in ('held', 'done', 'failed')
      and changed_at >= (select resumed_at from batches where id = %(batch)s)
    order by changed_at desc limit %(streak)s
)
select pause_batch(id, (select (error ->> 'code') || ': ' || (error ->> 'message') from latest limit 1))
from (
    select id from batches
    where id = %(batch)s and pause_cause is null
      and (select count(*) = %(streak)s and count(distinct error ->> 'cause') = 1 from latest where state = 'failed')
      and exists (select from jobs where batch_id = %(batch)s and state in ('queued', 'running'))
    for no key update
) failing;
