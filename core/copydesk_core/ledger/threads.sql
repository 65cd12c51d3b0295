-- Threads. A job joins one as it is inserted: see `join_thread` in schema.sql.

-- name: matching_threads
-- The beginning of a search or a count.
with matching as (
    select * from thread_records
    where (%(ids)s::text[] is null or id = any(%(ids)s::text[])) and (%(status)s::text is null or status = %(status)s)
      and (%(scope)s is null or profile = any(%(scope)s)) and metadata @> %(metadata)s::jsonb
      and (%(values)s::jsonb = '{}' or (state -> 'values')::jsonb @> %(values)s::jsonb)
)

-- name: page_of_threads
-- A state's stored size will not do, since it is compressed.
select id, (select coalesce(octet_length(state::text), 0) + octet_length(metadata::text) from threads where id = page.id) as bytes
from (
    select id, status, created_at, updated_at from matching order by {order}, id limit %(limit)s offset %(offset)s
) page
order by {order}, id;

-- name: whole_threads
select * from matching order by array_position(%(ids)s::text[], id);

-- name: count_of_threads
select count(*) from matching;

-- name: thread
select * from thread_records where id = %(id)s and (%(scope)s is null or profile = any(%(scope)s));

-- name: create_thread
insert into threads (id, profile, workflow, metadata, ttl, kept)
values (%(id)s, %(profile)s, %(workflow)s, %(metadata)s, %(ttl)s, true)
on conflict do nothing returning id;

-- name: change_thread
update threads
set metadata = metadata || %(metadata)s::jsonb, ttl = coalesce(%(ttl)s, ttl), kept = true, updated_at = clock()
where id = %(id)s;

-- name: copy_thread
-- One statement, so that it sees a running job's saves whole.
with copy as (
    insert into threads (id, profile, workflow, version, metadata, ttl, state, state_is_current, kept)
    select %(new)s, profile, workflow, version, metadata, ttl, state, state_is_current, true
    from threads where id = %(id)s
    on conflict do nothing returning id, json_build_object('thread_id', id) as renamed
),
copied_checkpoints as (
    insert into checkpoints select copied.* from copy, checkpoints, json_populate_record(checkpoints, renamed) copied
    where checkpoints.thread_id = %(id)s
),
copied_values as (
    insert into checkpoint_blobs select copied.* from copy, checkpoint_blobs blobs, json_populate_record(blobs, renamed) copied
    where blobs.thread_id = %(id)s
),
copied_writes as (
    insert into checkpoint_writes select copied.* from copy, checkpoint_writes writes, json_populate_record(writes, renamed) copied
    where writes.thread_id = %(id)s
)
select id from copy;

-- name: delete_thread
-- A job that has joined it meanwhile has put off its expiry.
select from threads where id = %(id)s for update;
select delete_jobs(array(select id from jobs where thread = %(id)s)) from threads
where id = %(id)s and (not %(if_expired)s or updated_at + ttl <= clock());
delete from threads where id = %(id)s and (not %(if_expired)s or updated_at + ttl <= clock());

-- name: expired_threads
select id from threads where ttl is not null and updated_at + ttl <= clock() and not is_busy(id) limit 200;

-- name: prune_thread
select prune_thread(%(id)s, (select max(checkpoint_id) from checkpoints where thread_id = %(id)s and checkpoint_ns = ''));

-- name: prune_thread_of_jobs
-- Up to the last checkpoint of these jobs, which the next job began from.
select prune_thread(%(id)s, max(checkpoint_id)) from checkpoints
where thread_id = %(id)s and checkpoint_ns = '' and metadata ->> 'job_id' = any(%(jobs)s)
having count(*) > 0;

-- name: thread_jobs
-- Only a job that is asked for by its id comes with its result, since a list may be long.
select id, custom_id, batch_id, workflow, version, profile, priority, state, reason, waits_for, step, attempts, hold,
       replay_of, input, metadata, case when id = %(job)s then result end as result, result_kind, error, artifacts, usage,
       budget, created_at, run_after, started_at, finished_at, thread, taken_over_by, options, changed_at
from (
    select id, options, changed_at from jobs
    where (id = %(job)s or thread = %(thread)s) and (%(states)s::text[] is null or state = any(%(states)s::text[]))
      and (%(scope)s is null or profile_name = any(%(scope)s))
    order by seq desc limit %(limit)s offset %(offset)s
) page
join job_records using (id)
order by seq desc;

-- name: give_turn
select give_turns(%(thread)s);

-- name: roll_back
-- Refused once a later job has built on this one.
select from threads where id = (select thread from jobs where id = %(id)s) for update;
select roll_back(jobs.id) from jobs left join threads on threads.id = thread
where jobs.id = %(id)s and (
    thread is null or last_job = jobs.id and before is not null
    or not pruned and not exists (select from marks where job_id = jobs.id and key = 'began')
);

-- name: stored_state
-- A job with no thread has checkpoints of its own.
select workflow, version, state, state_is_current, newest_checkpoint(id) as newest from threads where id = %(id)s
union all
select workflow, version, null, false, newest_checkpoint(id) from jobs where id = %(id)s;

-- name: offered
select exists (
    select from live_workers where %(workflow)s::text is null or workflows ? %(workflow)s
) as offered;

-- name: begin_on_thread
-- At the start of each attempt. The job's first takes the thread, and so does one that other jobs have passed since:
-- that job starts over. One that goes on from the last job's checkpoints needs that job's marks too.
select from threads where id = %(thread)s for no key update;
select fence(%(job)s, %(token)s);

delete from marks
where job_id = %(job)s and not %(goes_on)s and (select last_job from threads where id = %(thread)s) is distinct from %(job)s;

with head as (
    select coalesce(max(checkpoint_id), '') as id from checkpoints where thread_id = %(thread)s and checkpoint_ns = ''
),
was as (
    select * from threads
    where id = %(thread)s and last_job is distinct from %(job)s and not exists (select from marks where job_id = %(job)s)
),
taken as (
    update threads
    set last_job = %(job)s, workflow = %(workflow)s, version = %(version)s, before = json_build_object(
        'workflow', was.workflow, 'version', was.version, 'last_job', was.last_job,
        'state', was.state, 'state_is_current', was.state_is_current,
        'head', head.id, 'newest', coalesce(newest_checkpoint(was.id), ''),
        'writes', array(select writes from checkpoint_writes writes where thread_id = was.id and checkpoint_id >= head.id)
    )
    from was, head where threads.id = was.id
)
insert into marks
select %(job)s, 'began', 'true'::json from was
union all
select %(job)s, key, value from was join marks on job_id = last_job
where %(goes_on)s and key not in ('began', 'answered', 'input taken');

update threads set state_is_current = false, updated_at = clock() where id = %(thread)s and last_job = %(job)s;

select last_job = %(job)s as is_ours, newest_checkpoint(id) as newest,
       (select max(checkpoint_id) from checkpoints where thread_id = threads.id and checkpoint_ns = '') as head,
       (select json_object_agg(key, value) from marks where job_id = %(job)s) as marks
from threads where id = %(thread)s;

-- name: note_state
-- As an attempt ends. One that was cancelled or deleted has lost its token, and is still the last to have saved.
select from threads where id = %(thread)s for no key update;
update threads set state = %(state)s, state_is_current = true, updated_at = clock()
where id = %(thread)s and last_job = %(job)s
  and not exists (select from jobs where id = %(job)s and finished_at is null and token is distinct from %(token)s)
  and %(checkpoint)s is not distinct from (
      select max(checkpoint_id) from checkpoints where thread_id = %(thread)s and checkpoint_ns = ''
  );

-- name: fence_update
select fence_update(%(thread)s, %(base)s, %(newest)s::text[]);
update threads
set workflow = %(workflow)s, version = %(version)s, state_is_current = false, kept = kept or last_job is null,
    updated_at = clock()
where id = %(thread)s;

-- name: note_update
-- The steps that a held job waits in have new ids now. Each of `heirs` may take the reply to its one question.
select from threads where id = %(thread)s for no key update;
update threads set state = %(state)s, state_is_current = true
where id = %(thread)s and not is_busy(id) and %(checkpoint)s = (
    select max(checkpoint_id) from checkpoints where thread_id = %(thread)s and checkpoint_ns = ''
);
insert into marks
select id, heir, to_json(interrupts[1]) from jobs, unnest(%(heirs)s::text[]) heir
where thread = %(thread)s and finished_at is null and state = 'held' and cardinality(interrupts) = 1
on conflict do nothing;
