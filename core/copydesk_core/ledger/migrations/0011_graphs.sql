-- What a job must remember between attempts that LangGraph's checkpoints do not hold: which answer belongs to which
-- question, when a deferral began, and which call a subgraph's checkpoints belong to.
create table marks (
    job_id text not null references jobs on delete cascade,
    key text not null,
    value json not null,
    primary key (job_id, key)
);

-- `workflows` keeps the highest version of each, because earlier releases read it as name -> number.
alter table workers add column earlier_queues text[] not null default '{}';  -- those of its other versions

create or replace view live_workers as select * from workers where heartbeat_at + lease > clock();

create or replace view takers as
select * from live_workers worker
where not draining and not exists (
    select from live_workers better
    where worker.outages <> '{}' and not better.draining and better.workflows @> worker.workflows
      and better.earlier_queues @> worker.earlier_queues and better.usable @> worker.usable
      and exists (select from unnest(better.usable) entry where worker.outages ? entry and entry <> all(worker.usable))
);

create or replace view offers as
select id as worker_id, queue, usable from takers, lateral (
    select queue_name(key, value::integer) as queue from jsonb_each_text(workflows)
    union all select unnest(earlier_queues)
) queues;

create or replace function has_another_worker(workflow text, version integer, but text[]) returns boolean
language sql stable as $$
    select exists (
        select from workers
        where id <> all(but) and (workflows @> jsonb_build_object($1, $2) or queue_name($1, $2) = any(earlier_queues))
          and (id in (select id from takers union select id from live_workers where draining)
               or host not in (select host from live_workers))
    )
$$;
