-- name: in_scope
-- Goes around each of the others for a key that is kept to some profiles, so that its tables have only their rows.
with jobs as not materialized (select * from jobs where profile_name = any(%(scope)s)),
job_records as not materialized (select * from job_records where profile = any(%(scope)s)),
batches as not materialized (select * from batches where profiles <@ %(scope)s),
calls as not materialized (select * from calls where job_id in (select id from jobs)),
events as not materialized (select * from events where job_id in (select id from jobs))
select * from ({view}) viewed;

-- name: held_count
select count(*) as jobs from jobs where state = 'held';

-- name: inbox
-- One page, oldest first. An article's result is large, so only the page's are read.
select id, seq, hold, workflow, state, reason, changed_at, batch_id,
       coalesce(input ->> 'topic', input ->> 'question', custom_id, workflow) as label, result, result_kind
from (
    select * from jobs where state = 'held' and (%(batch)s is null or batch_id = %(batch)s) and seq > %(after)s
    order by seq limit %(limit)s
) page
order by seq;

-- name: inbox_place
-- Where a job stands among the held ones, whether or not it is still one of them.
with held as not materialized (
    select id, seq from jobs where state = 'held' and (%(batch)s is null or batch_id = %(batch)s)
)
select (select count(*) from held where seq <= this.seq) as number,
       (select count(*) from held) as total,
       (select id from held where seq < this.seq order by seq desc limit 1) as previous,
       (select id from held where seq > this.seq order by seq limit 1) as next,
       (select id from held order by seq limit 1) as first,
       coalesce(input ->> 'site', profile ->> 'site') as site, profile -> 'live' as live
from jobs this where id = %(id)s;

-- name: job_list
-- One page: of all jobs, newest first, or of a batch's, oldest first and with those that its known rows have.
with matching as not materialized (
    select id, seq, batch_id from job_records
    where (%(state)s is null or state = %(state)s) and (%(reason)s is null or reason = %(reason)s)
      and (%(words)s is null or id = %(words)s or custom_id = %(words)s
           or strpos(lower(coalesce(input ->> 'topic', input ->> 'question')), lower(%(words)s)) > 0)
),
known as not materialized (select job_id from batch_rows where batch_id = %(batch)s and known),
page as (
    (select id, -seq as place from matching
     where %(batch)s is null and (%(after)s = 0 or seq < %(after)s) order by seq desc limit %(limit)s)
    union all
    (select id, seq from matching where batch_id = %(batch)s and seq > %(after)s order by seq limit %(limit)s)
    union all
    -- As a join, this would look up each job of the ledger for a batch that has few known rows.
    (select id, seq from matching
     where exists (select from known) and (id in (select job_id from known)) is true and seq > %(after)s
     order by seq limit %(limit)s)
    order by place limit %(limit)s
)
select id, seq, custom_id, workflow, version, state, reason, waits_for, step, error, run_after,
       coalesce(input ->> 'topic', input ->> 'question',
                case when workflow like 'copydesk.%%' then coalesce(input ->> 'name', input ->> 'url') end,
                custom_id, workflow) as label,
       input ->> 'site' as site, input ->> 'job' as article,
       (select is_rejected(jobs) from jobs where id = page.id) as rejected,
       coalesce(finished_at, started_at, created_at) as at,
       result_kind, json_build_object('post', result -> 'post', 'other_posts', coalesce(result -> 'other_posts', '[]')) as result
from page join job_records using (id) order by place;

-- name: site_jobs
-- The newest of one workflow.
select id, state, reason, waits_for, step, error, run_after, created_at, input ->> 'theme' as theme,
       json_array_length(result -> 'topics') as topics
from job_records
where id in (
    select id from jobs where workflow in ('copydesk.sync', 'copydesk.plan') and workflow = %(workflow)s
      and input ->> 'site' = %(site)s
    order by seq desc limit %(limit)s
)
order by seq desc;

-- name: audit_under_way
select batch_id from jobs
where state in ('queued', 'running') and workflow like 'copydesk.audit%%' and input ->> 'site' = %(site)s limit 1;

-- name: batch_name
select name, created_at from batches where id = %(id)s;

-- name: job_name
select workflow, input ->> 'site' as site, input ->> 'job' as article,
       coalesce(input ->> 'topic', input ->> 'question',
                case when workflow like 'copydesk.%%' then coalesce(input ->> 'name', input ->> 'url') end,
                custom_id, workflow) as label
from jobs where id = %(id)s;

-- name: batch_list
-- Newest first. One that was made to publish a job or a batch is shown on that one's page instead.
select id, seq from batches
where (%(before)s = 0 or seq < %(before)s) and coalesce(name, '') !~ '^publish (job|batch)_[0-9a-f]{16}$'
order by seq desc limit %(limit)s;

-- name: controls
-- Of a job or a batch: whether each button would do anything.
-- Each question stops at its first job, and most are answered from an index.
with own as not materialized (
    select * from jobs where id = %(id)s union all select * from jobs where batch_id = %(id)s
),
known as not materialized (
    select jobs.* from batch_rows join jobs on id = job_id where batch_rows.batch_id = %(id)s and known
),
listed as not materialized (select * from own union all select * from known)
select exists (select from own where state in ('queued', 'running') and not paused) as pause,
       exists (select from own where paused) as resume,
       exists (select from own where state in ('queued', 'running', 'held')) as cancel,
       exists (select from jobs
               where (id = %(id)s or batch_id = %(id)s and not is_rejected(jobs)) and state in ('failed', 'cancelled')
                 and taken_over_by is null and successor(jobs) is null) as retry,
       exists (select from own where state = 'queued' and reason = 'budget') as short,
       exists (select from listed where state = 'done' and coalesce(result_kind, workflow) = 'article') as publish,
       exists (select from listed where state in ('done', 'held', 'failed'))
           or exists (select from listed where state = 'cancelled' and result is not null) as files,
       (select is_rejected(jobs) from jobs where id = %(id)s) as rejected,
       (select coalesce(taken_over_by, successor(jobs)) from jobs where id = %(id)s and state in ('failed', 'cancelled')) as successor;

-- name: sendings
-- Of each of these articles and each site, the last job that was to publish it, unless that is over.
select id, article, site, state, reason, waits_for, step, error, run_after from (
    select distinct on (input ->> 'job', input ->> 'site') *, input ->> 'job' as article, input ->> 'site' as site
    from job_records where workflow = 'publish' and input ->> 'job' = any(%(articles)s)
    order by input ->> 'job', input ->> 'site', seq desc
) latest
where state not in ('done', 'cancelled') order by seq;

-- name: sendings_of_batch
-- The same for all of a batch's rows, counted.
select batch_id, site, state, count(*) as jobs from (
    select distinct on (input ->> 'job', input ->> 'site') batch_id, state, input ->> 'site' as site
    from jobs
    where workflow = 'publish' and input ->> 'job' in (select job_id from batch_rows where batch_id = %(id)s)
    order by input ->> 'job', input ->> 'site', seq desc
) latest
where state not in ('done', 'cancelled') group by 1, 2, 3 order by 2, 3, 1 limit 20;

-- name: unchecked_edit
-- A person's text, from when it is saved until the job is held with it or ends.
select coalesce(
    (select value ->> 'words' from json_each(replies) where value ->> 'action' = 'edit' limit 1),
    case when workflow = 'copydesk.edit' and result is null then input ->> 'text' end
) as text
from jobs where id = %(id)s and state not in ('held', 'done');

-- name: errands
-- The finished jobs that write nothing new, such as those that publish: in each period, and as period 0 before them.
select width_bucket(finished_at, %(starts)s::timestamptz[]) as period, count(*) as done from jobs
where state = 'done'
  and workflow in ('publish', 'copydesk.edit', 'copydesk.refresh', 'copydesk.sync', 'copydesk.plan',
                   'copydesk.audit', 'copydesk.audit_no_model')
group by 1;

-- name: mermaid
select mermaid from workflows where name = %(name)s and version = %(version)s and mermaid is not null;

-- name: now
select clock() as now;

-- name: throughput
-- `starts` has the start of each period, in order.
select width_bucket(finished_at, %(starts)s::timestamptz[]) as period,
       count(*) filter (where state = 'done') as done, count(*) filter (where state = 'failed') as failed
from jobs where finished_at >= (%(starts)s::timestamptz[])[1] group by 1;

-- name: spending
-- A job's site is the one that it names, or that its article was sent to, or its profile's.
-- Postgres cannot tell that the groups are few, and would sort every call on disk.
set local enable_sort = off;
set local work_mem = '16MB';
with sent as materialized (select job_id as id, min(site) as sent_to from posts group by 1),
owners as not materialized (
    select id, seq, profile_name as profile, coalesce(input ->> 'site', sent_to, profile ->> 'site') as site
    from jobs left join sent using (id)
    where finished_at is null or finished_at >= (%(starts)s::timestamptz[])[1]
),
-- Most jobs have the profile and the site of the newest. Calls are matched much faster with only the others.
usual as materialized (select profile, site from owners order by seq desc limit 1),
others as materialized (
    select id, profile, site from owners
    where (profile, site) is distinct from ((select profile from usual), (select site from usual))
)
select period, model, currency, coalesce(profile, (select profile from usual)) as profile,
       case when profile is null then (select site from usual) else site end as site, calls, failed, tokens, cost, unpriced
from (
    select width_bucket(at, %(starts)s::timestamptz[]) as period, model, currency, profile, site, count(*) as calls,
           count(*) filter (where outcome <> 'ok') as failed, sum(input_tokens + output_tokens)::bigint as tokens,
           coalesce(sum(cost), 0)::float as cost, bool_or(cost is null and input_tokens > 0) as unpriced
    from calls left join others on others.id = job_id where at >= (%(starts)s::timestamptz[])[1] group by 1, 2, 3, 4, 5
) as totals;

-- name: model_entries
select distinct jsonb_object_keys(models) as entry from live_workers order by 1;

-- name: replaced_workers
-- Those that were lost in mid-job within the hour, and whose name is back, as when a service restarts one.
select data ->> 'worker' as name, max(at) as at, count(distinct job_id) as jobs from events
where data ->> 'reason' = 'worker_lost' and at > clock() - interval '1 hour'
  and data ->> 'worker' in (select name from live_workers)
group by 1 order by 1;

-- name: stopped_batches
select batches.id, name, pause_cause from batches left join budgets using (id)
where (pause_cause is not null or spent) and exists (select from jobs where batch_id = batches.id and state = 'queued')
order by seq desc limit 10;

-- name: runs
-- The jobs that LangGraph's clients submitted, newest first, so that stopping one starts no other.
select id from jobs
where state = any(%(states)s) and options -> 'langgraph_stream_mode' is not null
  and (%(thread)s is null or options ->> 'thread' = %(thread)s)
order by seq desc;
