-- name: with_tasks
-- Opens the next two statements. Each job is one task. An error's message can quote a prompt, so only its code is here.
with tasks as not materialized (
    select id, jobs.seq, jobs.batch_id, jobs.queue as routing_key, jobs.workflow as name,
           -- A running job's task is named after the run, so that Terminate can reach no later one.
           id || coalesce('-' || left(token::text, 8), '') as uuid,
           case jobs.state when 'queued' then case when jobs.error is null then 'RECEIVED' else 'RETRY' end
                           when 'running' then 'STARTED' when 'held' then 'HELD' when 'done' then 'SUCCESS'
                           when 'failed' then 'FAILURE' when 'cancelled' then 'REVOKED' end as state,
           '[''' || id || ''']' as args,
           coalesce('{''batch'': ''' || jobs.batch_id || '''}', '{}') as kwargs,
           concat_ws(': ', jobs.state, records.reason, jobs.step,
                     case when jobs.state in ('queued', 'failed') then jobs.error ->> 'code' end,
                     case when worker_id is not null and worker_id not in (select id from live_workers)
                          then 'worker_lost' end) as result,
           case when jobs.state in ('queued', 'failed') then jobs.error ->> 'code' end as exception,
           -- As Celery names a worker.
           case when jobs.state = 'queued' then null when strpos(last_worker, '@') > 0 then last_worker
                else 'celery@' || last_worker end as worker,
           jobs.state in ('done', 'failed') and (last_worker in (select name from workers)) is not true as by_former,
           date_part('epoch', jobs.created_at) as received,
           date_part('epoch', jobs.started_at) as started,
           case when jobs.state = 'done' then date_part('epoch', jobs.finished_at) end as succeeded,
           case when jobs.state = 'failed' then date_part('epoch', jobs.finished_at) end as failed,
           case when jobs.state = 'cancelled' then date_part('epoch', jobs.finished_at) end as revoked,
           date_part('epoch', changed_at) as timestamp,
           date_part('epoch', jobs.finished_at - jobs.started_at) as runtime,
           greatest(jobs.attempts - (jobs.state <> 'queued')::integer, 0) as retries
    -- Postgres leaves out a left join that nothing reads.
    from jobs left join job_records records using (id)
)

-- name: tasks
-- The page is chosen first, so that only its rows are worked out in full.
select * from tasks
where id = any(array(select id from tasks where {condition} order by {order} offset %(offset)s limit %(limit)s))
order by {order};

-- name: count
select count(*) as tasks from tasks where {condition};

-- name: token
select token from jobs where id = %(job)s;

-- name: workflows
select name from workflows union select workflow from jobs order by 1;

-- name: outcomes
select last_worker as name, count(*) filter (where state = 'done') as done,
       count(*) filter (where state = 'failed') as failed
from jobs where state in ('done', 'failed') group by 1;

-- name: offers
select name, array_agg(distinct queue) as queues from offers join workers on id = worker_id group by name;

-- name: queues
select queue as name, coalesce(queued, 0) as messages, coalesce(ready, 0) as messages_ready,
       coalesce(running, 0) as messages_unacknowledged, coalesce(takers, 0) as consumers
from (
    select queue, count(*) filter (where state = 'queued') as queued,
           count(*) filter (where state = 'queued' and reason is null and not paused) as ready,
           count(*) filter (where state = 'running') as running
    from jobs where state in ('queued', 'running') group by queue
) unfinished
full join (select queue, count(*) as takers from offers group by queue) offered using (queue)
order by queue;
