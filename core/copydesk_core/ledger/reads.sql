-- name: job
select * from job_records where id = %(id)s and (%(scope)s is null or profile = any(%(scope)s));

-- name: jobs
-- One page, in the order of submission. It is shorter where the jobs are large. `found` looks one job further.
with next as materialized (
    select array(
        select id from jobs
        where (%(batch)s is null or batch_id = %(batch)s) and (%(state)s is null or state = %(state)s)
          and (%(thread)s is null or thread = %(thread)s) and (%(workflow)s is null or workflow = %(workflow)s)
          and (%(since)s is null or created_at >= %(since)s) and (%(until)s is null or created_at < %(until)s)
          and seq > %(after)s and (%(scope)s is null or profile_name = any(%(scope)s))
        order by seq limit %(limit)s + 1
    ) as ids
)
select job_records.*, cardinality(ids) as found
from next, unnest(ids[:jobs_within(ids[:%(limit)s], %(bytes)s)]) as id join job_records using (id)
order by seq;

-- name: batches
select id, seq, name, pause_cause, created_at, columns, changed, left_out, aged_out,
       (select to_json(budgets) from budgets where id = newest.id) as budget,
       (select coalesce(json_agg(tally), '[]') from (
           select state, reason, count(*) as jobs from job_records where batch_id = newest.id group by state, reason
       ) tally) as totals,
       (select coalesce(json_agg(tally), '[]') from (
           select job_records.batch_id, state, reason, count(*) as jobs
           from batch_rows join job_records on job_records.id = job_id
           where batch_rows.batch_id = newest.id and known group by 1, 2, 3 order by 1
       ) tally) as known_totals
from (
    select * from batches where (%(id)s is null or id = %(id)s) and (%(before)s = 0 or seq < %(before)s)
      and (%(scope)s is null or profiles <@ %(scope)s)
    order by seq desc limit %(limit)s
) newest
order by seq desc;

-- name: events
-- A job's events are written under its row's lock, so they commit in the order of their ids.
select id, at, kind, data from (
    select 0 as id, created_at as at, 'submitted' as kind, '{}'::jsonb as data from jobs where id = %(id)s
    union all
    select id, at, kind, case when kind = 'step' then data || coalesce(spent, '{}') else data end
    from events left join (
        select task_id, jsonb_build_object('input_tokens', sum(input_tokens), 'output_tokens', sum(output_tokens)) as spent
        from calls where job_id = %(id)s and kind in ('chat', 'embedding') group by task_id
    ) steps using (task_id)
    where job_id = %(id)s
) timeline
where id > %(after)s order by id;

-- name: artifact
select data from artifacts where job_id = %(job)s and name = %(name)s;

-- name: progress
-- Keys are in the same snapshot, so that what happens after a key is revoked is never seen without that.
select id, state not in ('queued', 'running') as settled,
       (select coalesce(max(id), 0) from events where job_id = jobs.id) as last_event
from jobs where id = any(%(ids)s) and (%(scope)s is null or profile_name = any(%(scope)s))
union all
select id, not exists (select from jobs where batch_id = batches.id and state in ('queued', 'running'))
       and not exists (select from batch_rows join jobs on jobs.id = job_id
                       where batch_rows.batch_id = batches.id and known and state in ('queued', 'running')), 0
from batches where id = any(%(ids)s) and (%(scope)s is null or profiles <@ %(scope)s)
union all
select id, false, 0 from api_keys where id = any(%(ids)s) and %(scope)s is null;

-- name: workers
select name, host, pid, version, slots as concurrency, workflows, outages, details, started_at, heartbeat_at,
       case when id not in (select id from live_workers) then 'lost' when draining then 'draining'
            when id not in (select id from takers) then 'aside' else 'up' end as state,
       (select count(*) from jobs where state = 'running' and worker_id = workers.id
          and (%(scope)s is null or profile_name = any(%(scope)s))) as running
from workers order by name, started_at;

-- name: totals
select state, reason, count(*) as jobs from job_records
where (%(scope)s is null or profile = any(%(scope)s)) group by state, reason;
