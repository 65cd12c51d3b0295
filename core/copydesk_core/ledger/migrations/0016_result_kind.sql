-- What the worker that stored the result had checked it to be. Null for a result of any shape, and from earlier releases.
alter table jobs add column result_kind text;

create or replace view job_records as
select id, seq, custom_id, batch_id, workflow, version, profile_name as profile, priority, state,
       case when state <> 'queued' then reason
            when paused then 'paused'
            when reason is null and queue not in (select queue from offers) then 'no_worker'
            else reason end as reason,
       case when reason is not null then waits_for end as waits_for,
       step, attempts, hold, replay_of, input, metadata, result, error,
       array(select name from artifacts where job_id = jobs.id order by name) as artifacts,
       (select usage_of(array_agg(calls)) from calls where job_id = jobs.id) as usage,
       -- Every job has a cap on calls, which shows once somebody has set it or the job waits for its own budget.
       case when max_calls is not null or reason = 'budget' and waits_for = id then budget_with_cap(jobs)
            else (select to_json(budgets) from budgets where id = jobs.id) end as budget,
       created_at, run_after, started_at, finished_at, result_kind
from jobs;
