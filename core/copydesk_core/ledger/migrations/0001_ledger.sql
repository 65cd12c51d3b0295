-- The only clock. Tests replace this function to move time.
create function clock() returns timestamptz language sql stable as 'select now()';

create function queue_name(workflow text, version integer) returns text language sql immutable
as $$ select 'copydesk.' || workflow || '.v' || version::text $$;

-- What workers have offered. Rows stay, so that producers can validate while no worker is up.
create table workflows (
    name text not null,
    version integer not null,
    input_schema jsonb,
    mermaid text,  -- its graph
    serial_by text,  -- the field of the input that names a job's series
    published_at timestamptz not null default clock(),
    primary key (name, version)
);

-- One row for each worker process. Its heartbeat is the lease on all of its jobs.
create table workers (
    id text primary key,
    name text not null,
    host text not null,
    pid integer not null,
    version text not null,
    slots integer not null check (slots > 0),
    workflows jsonb not null,  -- name -> version
    models jsonb not null,  -- entry -> the currency that it is priced in, if any
    usable text[] not null,  -- the entries that work now, themselves or through a fallback
    outages jsonb not null,  -- entry -> why this worker has paused it
    notifies boolean not null,  -- it has a notify_url
    details jsonb not null,  -- for people: its memory, its calls in line, and a digest of each setting
    lease interval not null,
    draining boolean not null default false,
    started_at timestamptz not null default clock(),
    heartbeat_at timestamptz not null default clock(),
    steady_since timestamptz not null  -- since when its heartbeats have arrived without a gap
);

create view live_workers as select * from workers where heartbeat_at + lease > clock();

-- The workers that take jobs. One with a wrong key, or no route, stands aside for one that can do all
-- that it can and more. When an endpoint is out for everybody, nobody stands aside.
create view takers as
select * from live_workers worker
where not draining and not exists (
    select from live_workers better
    where worker.outages <> '{}' and not better.draining and better.workflows @> worker.workflows
      and better.usable @> worker.usable
      and exists (select from unnest(better.usable) entry where worker.outages ? entry and entry <> all(worker.usable))
);

-- The queues that somebody is taking from.
create view offers as
select id as worker_id, queue_name(key, value::integer) as queue, usable from takers, jsonb_each_text(workflows);

-- Whether a worker other than these has the workflow. One counts while its whole machine is away, since that may return.
create function has_another_worker(workflow text, version integer, but text[]) returns boolean language sql stable as $$
    select exists (
        select from workers
        where id <> all(but) and workflows @> jsonb_build_object($1, $2)
          and (id in (select id from takers union select id from live_workers where draining)
               or host not in (select host from live_workers))
    )
$$;

create table batches (
    id text primary key,
    name text,
    callback_url text,
    pause_cause text,
    created_at timestamptz not null default clock(),
    resumed_at timestamptz not null default clock()  -- failures before this count toward no automatic pause
);
create index batches_newest on batches (created_at);

create table jobs (
    id text primary key,
    seq bigint generated always as identity unique,  -- the order of submission
    batch_id text references batches on delete cascade,
    custom_id text,
    workflow text not null,
    version integer not null,
    priority text not null check (priority in ('high', 'normal', 'low')),
    profile_name text not null,
    profile jsonb not null,
    -- json, not jsonb, keeps the order of the user's keys.
    input json not null,
    metadata json not null,
    options json not null,
    callback_url text,
    series text,  -- jobs of one series run in order, one at a time
    replay_of text,  -- the job whose checkpoints it began with

    state text not null default 'queued'
        check (state in ('queued', 'running', 'held', 'done', 'failed', 'cancelled')),
    reason text,  -- what a queued or held job waits for
    waits_for text,  -- the model entry or the budget that the reason is about
    run_after timestamptz,
    paused boolean not null default false,  -- on a running job: stop after the step in hand
    rescued boolean not null default false,  -- taken from a worker in mid-run, so it goes first
    dispatched_at timestamptz,  -- when a message was last sent for it
    worker_id text,
    token uuid,  -- names the one attempt that may write
    step text,
    attempts integer not null default 0 check (attempts >= 0),
    crashes integer not null default 0,  -- workers that died under it since it last saved a step
    hold integer not null default 0,  -- how often it has been held; a reply names the hold that it answers
    interrupts text[] not null default '{}',  -- what a held job waits to have answered
    replies json,  -- interrupt -> the answer that it was last given
    declined_by text[] not null default '{}',  -- the workers that lack something that it needs
    result json,
    error jsonb,
    pruned boolean not null default false,

    created_at timestamptz not null default clock(),
    changed_at timestamptz not null default clock(),
    started_at timestamptz,
    finished_at timestamptz,

    queue text generated always as (queue_name(workflow, version)) stored,
    rank integer generated always as (
        case when rescued then 0 when priority = 'high' then 1 when priority = 'normal' then 2 else 3 end
    ) stored,
    lane text generated always as (coalesce(batch_id, '')) stored,  -- jobs outside batches share one turn

    constraint running_has_an_owner
        check ((state = 'running') = (token is not null) and (state = 'running') = (worker_id is not null)),
    constraint final_has_a_finish_time
        check ((state in ('done', 'failed', 'cancelled')) = (finished_at is not null)),
    constraint failed_has_an_error check (state <> 'failed' or error is not null),
    constraint held_has_a_reason check (state <> 'held' or reason is not null),
    constraint only_waiting_has_a_reason check (reason is null or state in ('queued', 'held')),
    constraint a_wait_has_an_end
        check (state <> 'queued' or reason is null or reason in ('budget', 'turn', 'node') or run_after is not null)
);

create index jobs_ready on jobs (queue, rank, lane, seq) where state = 'queued' and reason is null and not paused;
create index jobs_stamped on jobs (dispatched_at) where dispatched_at is not null;
create index jobs_waiting on jobs (run_after) where state = 'queued' and reason not in ('endpoint', 'budget', 'turn');
create index jobs_waiting_for_endpoints on jobs (queue, waits_for, seq) where state = 'queued' and reason = 'endpoint';
create index jobs_waiting_for_turns on jobs (series, seq) where state = 'queued' and reason = 'turn';
create index jobs_having_turns on jobs (series)
    where series is not null and state in ('queued', 'running', 'held') and reason is distinct from 'turn';
create index jobs_in_series on jobs (series, seq) where series is not null;
create index jobs_waiting_for_nodes on jobs (seq) where state = 'queued' and reason = 'node';
create index jobs_running on jobs (worker_id) where state = 'running';
create index jobs_in_batch on jobs (batch_id, seq);
create index jobs_outcomes on jobs (batch_id, changed_at) where state in ('held', 'done', 'failed');
create index jobs_to_prune on jobs (finished_at) where finished_at is not null and not pruned;

-- The order in which lanes were last served.
create sequence turn_numbers;
create table turns (lane text primary key, turn bigint not null);

create table events (
    id bigint generated always as identity primary key,
    job_id text not null references jobs on delete cascade,
    at timestamptz not null default clock(),
    kind text not null,
    data jsonb not null,
    task_id text,  -- of a step, so that a save that is sent twice is listed once
    unique (job_id, task_id)
);

-- Files that a job made.
create table artifacts (
    job_id text not null references jobs on delete cascade,
    name text not null,
    data bytea not null,
    primary key (job_id, name)
);

-- What is true of every change of state is done here, once: refuse a move that the state machine
-- lacks, drop what belonged to the old state, and write the timeline.
create function change_state() returns trigger language plpgsql as $$
begin
    if (old.state, new.state) not in (
        ('queued', 'running'), ('queued', 'cancelled'),
        ('running', 'queued'), ('running', 'held'), ('running', 'done'), ('running', 'failed'),
        ('running', 'cancelled'), ('held', 'queued'), ('held', 'cancelled'),
        ('failed', 'queued'), ('cancelled', 'queued')
    ) then
        raise check_violation using message = format('a job cannot go from %s to %s', old.state, new.state);
    end if;

    new.changed_at = clock();
    new.finished_at = case when new.state in ('done', 'failed', 'cancelled') then clock() end;
    new.paused = new.paused and new.state in ('queued', 'running');
    new.rescued = new.rescued and new.state = 'queued';
    new.dispatched_at = null;
    new.step = null;
    new.pruned = false;
    if new.state <> 'running' then
        new.token = null;
        new.worker_id = null;
    end if;

    insert into events (job_id, kind, data)
    values (new.id, new.state, jsonb_strip_nulls(jsonb_build_object(
        'worker', (select name from workers where id = coalesce(new.worker_id, old.worker_id)),
        'reason', case when new.crashes > old.crashes then 'worker_lost'
                       when new.paused then 'paused'
                       when new.rescued then 'handed_back'
                       when old.state = 'held' and new.state = 'queued' then 'reply'
                       when old.finished_at is not null then 'retry'
                       else new.reason end,
        'error', case when new.state = 'failed' or new.reason in ('backoff', 'endpoint', 'node') then new.error end
    )));
    return new;
end $$;

create trigger change_state before update of state on jobs
for each row when (old.state <> new.state) execute function change_state();

-- Aborts the transaction unless the attempt still owns the job, and keeps it so until the commit.
create function fence(job text, attempt uuid) returns void language plpgsql as $$
begin
    perform from jobs where id = job and token = attempt for no key update;
    if not found then
        raise no_data_found using message = 'the attempt no longer owns its job';
    end if;
end $$;

-- LangGraph's tables have no key to jobs, and do not exist until a worker has started.
create function delete_checkpoints() returns trigger language plpgsql as $$
begin
    if to_regclass('checkpoint_writes') is not null then
        delete from checkpoints where thread_id in (select id from deleted);
        delete from checkpoint_blobs where thread_id in (select id from deleted);
        delete from checkpoint_writes where thread_id in (select id from deleted);
    end if;
    return null;
end $$;

create trigger delete_checkpoints after delete on jobs
referencing old table as deleted for each statement execute function delete_checkpoints();
