-- What a worker offers, and its lease.

-- name: publish_workflow
insert into workflows (name, version, input_schema, serial_by, mermaid, description, outline)
values (%(name)s, %(version)s, %(input_schema)s, %(serial_by)s, %(mermaid)s, %(description)s, %(outline)s)
on conflict (name, version) do update
set input_schema = excluded.input_schema, serial_by = excluded.serial_by, mermaid = excluded.mermaid,
    description = excluded.description, outline = excluded.outline, published_at = clock();

-- name: workflow_descriptions
select name, version, description, published_at from workflows order by name;

-- name: workflow_outline
select outline from workflows where name = %(name)s and version = %(version)s;

-- name: sign_on
-- A newcomer cannot know whether Postgres was reachable a moment ago. It counts as steady only after
-- the others have had time for a few heartbeats, and never within a lease of the server's start.
insert into workers (id, name, host, pid, version, slots, workflows, models, usable, outages, notifies, lease,
                     details, earlier_queues, steady_since)
values (%(worker)s, %(name)s, %(host)s, %(pid)s, %(version)s, %(slots)s, %(workflows)s, %(models)s,
        '{}', '{}', %(notifies)s, %(lease)s, %(details)s,
        array(select queue_name(each ->> 0, (each ->> 1)::integer) from json_array_elements(%(earlier)s) each),
        greatest(pg_postmaster_start_time(), clock() - %(lease)s * 0.625))
on conflict (id) do nothing;

-- name: heartbeat
-- A connection that arrives from another port has come through a tunnel or a proxy, which may end while the worker lives.
select * from heartbeat(%(worker)s, %(lease)s, %(draining)s, %(usable)s::text[], %(outages)s::jsonb, %(latest)s::jsonb,
                        %(steps)s, case when inet_client_port() is not distinct from %(port)s then %(backend)s::bigint end,
                        %(counts)s);

-- name: hand_back_strays
-- Jobs that are a worker's by the ledger, though nothing there works on them.
update jobs set state = 'queued', attempts = attempts - 1, rescued = not paused
where id = any(array(
    select id from jobs where state = 'running' and worker_id = %(worker)s and token = any(%(tokens)s::uuid[])
    for no key update skip locked
));

-- name: end_leases
-- Of workers that are known to be dead, unless one has been heard since.
update workers set lease = '0'
where id in (
    select id from workers
    where id = any(%(workers)s::text[]) and (id, heartbeat_at) in (select * from disconnected_workers())
    for no key update skip locked
)
returning name;

-- name: sign_off
delete from workers where id = %(worker)s;
