-- name: budget_left
-- The least of what the job's own budget and its batch's leave it. The batch's is shared evenly among the jobs that are
-- still to be done, counting what those have used already. Null where nothing limits it.
with sharing as (
    select budgets.id as budget_id, jobs.id as job_id
    from budgets join jobs on budgets.id in (jobs.id, jobs.batch_id)
    where budgets.id in (%(job)s, %(batch)s) and (jobs.id = %(job)s or jobs.batch_id = %(batch)s)
      and state in ('queued', 'running')
),
used as (
    select budget_id, count(distinct sharing.job_id) as jobs,
           coalesce(sum(charged_tokens), 0) as tokens, coalesce(sum(charged_cost), 0) as cost,
           coalesce(sum(charged_tokens) filter (where calls.job_id = %(job)s), 0) as own_tokens,
           coalesce(sum(charged_cost) filter (where calls.job_id = %(job)s), 0) as own_cost
    from sharing left join calls on calls.job_id = sharing.job_id
    group by budget_id
)
select floor(min((budgets.tokens - used_tokens + used.tokens) / jobs - own_tokens))::bigint as tokens,
       min((budgets.cost - used_cost + used.cost) / jobs - own_cost)::float as cost
from budgets join used on budget_id = budgets.id;
