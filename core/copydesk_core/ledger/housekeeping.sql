-- The periodic tasks that every worker runs. Any number may run these at once.

-- name: tasks_due
select * from tasks_due();

-- name: rescue
-- Frees the jobs of dead and silent workers. Only a worker that has itself been heard for a whole lease may judge
-- silence: after an outage of Postgres, everyone looks silent. A locked row is left for the next round.
update jobs
set state = case when crashes + 1 >= %(max_crashes)s then 'failed' else 'queued' end,
    error = case when crashes + 1 >= %(max_crashes)s then %(error)s::jsonb else error end,
    attempts = case when crashes + 1 >= %(max_crashes)s then attempts else attempts - 1 end,
    crashes = crashes + 1, rescued = true
where id = any(array(
    select id from jobs
    where state = 'running' and worker_id not in (select id from live_workers)
      and (worker_id in (select id from workers where lease = '0')
           or exists (select from workers where id = %(worker)s and steady_since <= clock() - lease
                                            and heartbeat_at > clock() - lease / 2))
    for no key update skip locked
))
returning id, batch_id, state;

-- name: end_waits
-- Suspects come back a few at a time, since a worker takes only a few. A job that waits for an endpoint
-- comes back when some worker can use it or, if that is a graph's own model and no entry, by the clock.
update jobs set reason = null
where id = any(array(
    select id from jobs
    where state = 'queued' and reason not in ('endpoint', 'budget', 'turn')
      and reason <> 'suspect' and run_after <= clock()
    order by run_after limit 5000 for no key update skip locked
) || array(
    select id from jobs
    where state = 'queued' and reason not in ('endpoint', 'budget', 'turn')
      and reason = 'suspect' and run_after <= clock()
    order by run_after limit 4 for no key update skip locked
) || array(
    select id from (select distinct queue, unnest(usable) as entry from offers) working, lateral (
        select id from jobs
        where state = 'queued' and reason = 'endpoint' and queue = working.queue and waits_for = entry
          and run_after <= clock()
        order by seq limit 1000 for no key update skip locked
    ) waiting
) || array(
    select id from (select distinct queue from offers) working, lateral (
        select id from jobs
        where state = 'queued' and reason = 'endpoint' and queue = working.queue and waits_for is null
          and run_after <= clock()
        order by seq limit 100 for no key update skip locked
    ) waiting
));

-- name: end_waits_for_nodes
-- Whether the workers that some jobs wait for have all gone. With `give_up`, whoever takes those next fails them.
with gone as (
    select workflow, version, declined_by from jobs where state = 'queued' and reason = 'node'
    group by 1, 2, 3 having not has_another_worker(workflow, version, declined_by)
),
ended as (
    update jobs set reason = null
    where %(give_up)s and id = any(array(
        select id from jobs
        where state = 'queued' and reason = 'node' and (workflow, version, declined_by) in (select * from gone)
        for no key update skip locked
    ))
)
select exists (select from gone) as some_gone;

-- name: give_turns
select give_turns(null);

-- name: end_endpoint_waits
-- When a worker starts, the entry that a job waits for may be gone from the settings.
update jobs set reason = null
where id in (select id from jobs where state = 'queued' and reason = 'endpoint' for no key update skip locked);

-- name: forget_workers
-- A lost worker stays in the list for a day, or until one of the same name takes its place.
delete from workers where id in (
    select id from workers gone
    where id not in (select id from live_workers)
      and (heartbeat_at < clock() - interval '1 day' or name in (select name from live_workers))
      and not exists (select from jobs where state = 'running' and worker_id = gone.id)
    for update skip locked
);

-- name: jobs_to_prune
select id, state, thread from jobs
where finished_at <= clock() - %(keep)s and not pruned
order by finished_at limit %(most)s;

-- name: mark_pruned
update jobs set pruned = true
where id in (select id from jobs where id = any(%(jobs)s) and finished_at is not null for no key update skip locked);
