-- name: dispatch
select * from dispatch(%(stamp)s, %(most)s);

-- name: take_declined
-- Stamps, for this worker alone, jobs that others have handed back. They were at the front once, so they go first.
with waiting as not materialized (
    select id, seq, dispatched_at from jobs
    where state = 'queued' and reason = 'node' and not paused and %(worker)s <> all(declined_by)
      and queue in (select queue from offers where worker_id = %(worker)s)
)
update jobs set dispatched_at = clock()
where id = any(array(
    select id from jobs
    where state = 'queued' and id = any(array(
        select id from waiting where dispatched_at is null or dispatched_at <= clock() - %(stamp)s
        order by seq limit greatest(0,
            least(%(most)s, (select slots from workers where id = %(worker)s)
                            - (select count(*) from jobs where state = 'running' and worker_id = %(worker)s))
            - (select count(*) from waiting where dispatched_at > clock() - %(stamp)s))
    ))
    for no key update skip locked
))
returning id, workflow;
