-- name: dispatch
-- Stamps the jobs to send next, as many as the live workers have room for. A lost stamp costs
-- nothing, so the commit need not wait for the disk.
select pg_advisory_xact_lock(hashtext('copydesk.dispatch')), set_config('synchronous_commit', 'off', true);

with recursive
free as (
    select id, greatest(slots - (select count(*) from jobs where state = 'running' and worker_id = w.id), 0) as slots
    from takers w
),
on_their_way as (
    select queue, count(*) as jobs from jobs
    where dispatched_at > clock() - %(stamp)s and queue in (select queue from offers)
    group by queue
),
room as (
    select queue, sum(slots)::bigint - coalesce(min(jobs), 0) as slots
    from offers join free on free.id = worker_id left join on_their_way using (queue)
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
          and (dispatched_at is null or dispatched_at <= clock() - %(stamp)s)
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
stamped as (
    update jobs set dispatched_at = clock()
    where id = any(array(
        select id from jobs where id = any(array(select id from chosen)) and state = 'queued'
        for no key update skip locked
    ))
    returning id, workflow, queue
)
select id, workflow, queue from stamped join chosen using (id) order by place;

-- name: take_declined
-- Stamps, for this worker alone, jobs that others have handed back. They were at the front once, so they go first.
with waiting as not materialized (
    select id, seq, dispatched_at from jobs
    where state = 'queued' and reason = 'node' and not paused and %(worker)s <> all(declined_by)
      and queue in (select queue from offers where worker_id = %(worker)s)
),
stamped as (
    update jobs set dispatched_at = clock()
    where id = any(array(
        select id from jobs
        where state = 'queued' and id = any(array(
            select id from waiting where dispatched_at is null or dispatched_at <= clock() - %(stamp)s
            order by seq limit greatest(0,
                (select slots from workers where id = %(worker)s)
                - (select count(*) from jobs where state = 'running' and worker_id = %(worker)s)
                - (select count(*) from waiting where dispatched_at > clock() - %(stamp)s))
        ))
        for no key update skip locked
    ))
    returning id, workflow
)
select exists (select from waiting) as some_wait, (select coalesce(json_agg(stamped), '[]') from stamped) as jobs;
