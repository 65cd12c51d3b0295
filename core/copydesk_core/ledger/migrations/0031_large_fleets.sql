-- What every worker asks several times a second is in functions, since Postgres keeps their plans. A plan may have been
-- made while `jobs` was nearly empty, when any index looks as good as another. So each statement leaves only one choice.

-- The same rows as before. Asked for by their worker alone, they can be found in no other index.
drop index jobs_running;
create index jobs_running on jobs (worker_id) where state = 'running' or worker_id is not null;

-- The connection that a worker's heartbeats last came over. Unlogged, so that a crash or a failover empties it.
create unlogged table worker_connections (
    worker_id text primary key references workers on delete cascade,
    backend integer not null,
    server_started_at timestamptz not null
);

-- The live workers that have missed a heartbeat, and whose connection has closed while this server was up.
create function disconnected_workers() returns table (id text, heartbeat_at timestamptz) language sql stable as $$
    select id, heartbeat_at from live_workers
    where case when heartbeat_at < clock() - interval '2 seconds' then exists (
        select from worker_connections
        where worker_id = id and server_started_at = pg_postmaster_start_time()
          and not exists (select from pg_stat_activity where pid = backend)
    ) end
$$;

-- Gives no row to a worker that has not signed on. `steps` has those that have changed, and `noted` the tokens of those
-- that were written. A lost heartbeat costs nothing, so the commit need not wait for the disk.
create function heartbeat(
    worker text, its_lease interval, is_draining boolean, its_usable text[], its_outages jsonb, latest jsonb,
    steps json, its_backend bigint
)
returns table (fleet_size bigint, taking boolean, tokens text[], paused_tokens text[], noted text[])
language plpgsql set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
begin
    perform set_config('synchronous_commit', 'off', true);
    update workers
    set heartbeat_at = clock(), lease = its_lease, draining = is_draining, usable = its_usable, outages = its_outages,
        details = case when details || latest = details then details else details || latest end,
        steady_since = case when heartbeat_at > clock() - lease / 2 then steady_since else clock() end
    where id = worker;
    if not found then
        return;
    end if;

    -- A pooler tells its client a number of its own, and its connections say nothing of who is alive.
    if its_backend is distinct from pg_backend_pid() then
        delete from worker_connections where worker_id = worker;
    elsif not exists (select from worker_connections
                      where worker_id = worker and backend = its_backend
                        and server_started_at = pg_postmaster_start_time()) then
        insert into worker_connections values (worker, its_backend, pg_postmaster_start_time())
        on conflict (worker_id) do update set backend = excluded.backend, server_started_at = excluded.server_started_at;
    end if;

    if json_array_length(steps) > 0 then
        with changed as materialized (
            select given.* from json_to_recordset(steps) as given (job text, token uuid, step text), lateral (
                select from jobs where id = given.job and token = given.token for no key update skip locked
            ) locked
        ),
        written as (
            update jobs set step = (select jsonb_object_agg(job, step) from changed) ->> id
            where id = any(array(select job from changed)) returning token
        )
        select array_agg(token) into noted from written;
    end if;

    return query
    select (select count(*) from live_workers), exists (select from takers where id = worker),
           coalesce(array_agg(token::text), '{}'), coalesce(array_agg(token::text) filter (where paused), '{}'),
           coalesce(noted, '{}')
    from jobs where worker_id = worker;
end $$;

-- Which of the periodic tasks may have something to do.
create function tasks_due()
returns table (
    disconnected text[], lost boolean, waits boolean, turns boolean, declined boolean, ready boolean,
    callbacks boolean, schedules boolean
)
language plpgsql stable set enable_seqscan = off set enable_sort = off set jit = off as $$
begin
    return query
    with recursive
    -- These two hop along an index, so the cost grows with neither a worker's jobs nor a receiver's backlog.
    owners as (
        (select worker_id as id from jobs where worker_id is not null order by 1 limit 1)
        union all
        select (select worker_id from jobs where worker_id > owners.id order by 1 limit 1) from owners where id is not null
    ),
    receivers as (
        select min(receiver) as name from callbacks where state = 'pending'
        union all
        select (select min(receiver) from callbacks where state = 'pending' and receiver > name)
        from receivers where name is not null
    )
    select array(select id from disconnected_workers()),
           exists (select from owners where id is not null and id not in (select id from live_workers)),
           coalesce(clock() >= (select run_after from jobs
                                where state = 'queued' and reason not in ('endpoint', 'budget', 'turn')
                                order by run_after limit 1), false)
               or (select true from jobs where state = 'queued' and reason = 'endpoint' order by queue limit 1) is true,
           (select true from jobs where state = 'queued' and reason = 'turn' order by series limit 1) is true,
           (select true from jobs where state = 'queued' and reason = 'node' order by seq limit 1) is true,
           (select true from jobs where state = 'queued' and reason is null and not paused order by queue limit 1) is true,
           exists (select from receivers where clock() >= (
               select min(next_attempt_at) from callbacks where state = 'pending' and receiver = name
           )),
           exists (select from schedules where next_at <= clock() and not paused and coalesce(retry_at <= clock(), true))
               or exists (
                   select from schedules
                   where stage is not null and not paused and coalesce(retry_at <= clock(), true)
                     and not exists (select from jobs where batch_id = last_batch and state in ('queued', 'running'))
               );
end $$;

-- Stamps the jobs to send next: as many as the live workers have room for, and at `most` so many for each. A lost stamp
-- costs nothing, so the commit need not wait for the disk.
create function dispatch(stamp interval, most integer) returns table (id text, workflow text, queue text)
language plpgsql set enable_seqscan = off set enable_sort = off set jit = off set plan_cache_mode = force_generic_plan as $$
#variable_conflict use_column
begin
    perform pg_advisory_xact_lock(hashtext('copydesk.dispatch')), set_config('synchronous_commit', 'off', true);
    return query
    with recursive
    free as (
        select id, least(greatest(slots - running, 0), most) as slots
        from takers w, lateral (select count(*) as running from jobs where worker_id = w.id) jobs
    ),
    offered as (select worker_id, queue from offers),
    on_their_way as (
        select queue, count(*) as jobs from jobs
        where dispatched_at > clock() - stamp and queue in (select queue from offered)
        group by queue
    ),
    room as (
        select queue, sum(slots)::bigint - coalesce(min(jobs), 0) as slots
        from offered join free on free.id = worker_id left join on_their_way using (queue)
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
              and (dispatched_at is null or dispatched_at <= clock() - stamp)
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
    locked as materialized (
        select id, state from jobs where id = any(array(select id from chosen)) for no key update skip locked
    ),
    stamped as (
        update jobs set dispatched_at = clock() where id = any(array(select id from locked where state = 'queued'))
        returning id, workflow, queue
    )
    select id, workflow, queue from stamped join chosen using (id) order by place;
end $$;
