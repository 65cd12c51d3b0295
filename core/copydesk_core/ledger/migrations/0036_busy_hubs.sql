-- As before, but only a worker that has an outage is compared with the others.
create or replace view takers as
select * from live_workers worker
where not draining and (outages = '{}' or not exists (
    select from live_workers better
    where not better.draining and better.workflows @> worker.workflows and better.earlier_queues @> worker.earlier_queues
      and better.usable @> worker.usable
      and exists (select from unnest(better.usable) entry where worker.outages ? entry and entry <> all(worker.usable))
));

drop function heartbeat;
-- Gives no row to a worker that has not signed on. `steps` has those that have changed, and `noted` the tokens of those
-- that were written. A lost heartbeat costs nothing, so the commit need not wait for the disk. Only one that `counts`
-- is told the fleet's size.
create function heartbeat(
    worker text, its_lease interval, is_draining boolean, its_usable text[], its_outages jsonb, latest jsonb,
    steps json, its_backend bigint, counts boolean default true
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
    select case when counts then (select count(*) from live_workers) end,
           exists (select from takers where id = worker),
           coalesce(array_agg(token::text), '{}'), coalesce(array_agg(token::text) filter (where paused), '{}'),
           coalesce(noted, '{}')
    from jobs where worker_id = worker;
end $$;

-- A condition is planned anew for each statement, and `signer()` in it was parsed for every step that a job saved.
create or replace trigger sign_event before insert on events
for each row when (current_setting('copydesk.by', true) <> '') execute function sign_event();

-- Commits before it answers. So its caller can send the blobs as they are, outside the statement's text, and Postgres
-- still holds no lock while it waits for the rest of that exchange, or for a frozen worker to read a large claim.
create procedure make_trip(parts jsonb, writes jsonb, blobs bytea[], out answers json, out now timestamptz)
language plpgsql as $$
begin
    select coalesce(json_agg(answer), '[]'), clock() into answers, now from share_trip(parts, writes, blobs) answer;
    commit;
end $$;
