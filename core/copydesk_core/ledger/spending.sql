-- name: reserve_call
-- 'uncapped' tells an attempt of a budget that was set after its claim.
select case when not %(capped)s and exists (select from budgets where id in (%(job)s, %(batch)s)) then 'uncapped'
else reserve_call(json_populate_record(null::calls, json_build_object(
    'id', %(id)s, 'job_id', %(job)s::text, 'batch_id', %(batch)s::text, 'attempt', %(token)s::text, 'at', clock(),
    'kind', %(kind)s::text, 'role', %(role)s::text, 'model', %(model)s::text, 'task_id', %(task)s::text,
    'step', %(step)s::text,
    'input_tokens', %(input_tokens)s, 'output_tokens', 0, 'estimated', %(estimated)s, 'cost', %(cost)s,
    'currency', %(currency)s::text, 'charged_tokens', %(charged_tokens)s, 'charged_cost', %(charged_cost)s
))) end as answer;

-- name: settle_call
-- Not guarded by the token: the money was spent even if the job has since been taken away.
select from budgets where id in (%(job)s, %(batch)s) order by id for update;
-- The batch, the job and then its call, as `delete` locks them. The next reservation may lock the batch too.
select from batches where id = %(batch)s for key share;
select from jobs where id = %(job)s for key share;
update calls
set outcome = %(outcome)s, input_tokens = %(input_tokens)s, output_tokens = %(output_tokens)s,
    estimated = %(estimated)s, cost = %(cost)s, charged_tokens = %(charged_tokens)s, charged_cost = %(charged_cost)s,
    task_id = coalesce(task_id, %(task)s)
where id = %(id)s;

-- name: unbook_call
-- For a call that was never made. It locks in the order of `settle_call`, and waits for a booking that is under way.
-- The update gives back what a budget was charged.
select from budgets where id in (%(job)s, (select batch_id from jobs where id = %(job)s)) order by id for update;
select from batches where id = (select batch_id from jobs where id = %(job)s) for key share;
select from jobs where id = %(job)s for no key update;
update calls set charged_tokens = 0, charged_cost = 0 where id = %(id)s;
delete from calls where id = %(id)s;

-- name: wait_for_budget
-- The batch's queued jobs are told at the same time, so that they need not each find out. If the budget
-- has been raised in the meantime, the job simply goes back to the queue.
select from budgets where id in (%(job)s, %(batch)s) order by id for update;
select from jobs where id = %(job)s for no key update;

update jobs set reason = 'budget', waits_for = batch_id, dispatched_at = null
where id in (
    select id from jobs
    where batch_id = (select id from budgets where id = %(batch)s and spent) and state = 'queued' and reason is null
    for no key update skip locked
);

select notify_operator('budget.reached', id, batch_id, budget_with_cap(jobs)) from jobs
where id = %(job)s and token = %(token)s and billed_calls(id) >= call_cap(jobs);
update jobs
set state = 'queued', attempts = attempts - 1,
    (reason, waits_for) = (
        select 'budget', id from budgets where id in (%(job)s, %(batch)s) and spent
        union all
        select 'budget', jobs.id where billed_calls(jobs.id) >= call_cap(jobs)
        limit 1
    )
where id = %(job)s and token = %(token)s returning state;

-- name: set_budget
-- A new total for whichever limits are given. A budget that is new starts from what has been used so far.
-- `calls` is for each job, of a batch too.
insert into budgets (id, tokens, cost, currency, used_tokens, used_cost)
select %(id)s, %(tokens)s, %(cost)s, %(currency)s, coalesce(sum(charged_tokens), 0), coalesce(sum(charged_cost), 0)
from calls where job_id in (select id from jobs where id = %(id)s or batch_id = %(id)s)
having %(tokens)s is not null or %(cost)s is not null
on conflict (id) do update
set tokens = coalesce(excluded.tokens, budgets.tokens), cost = coalesce(excluded.cost, budgets.cost),
    currency = coalesce(excluded.currency, budgets.currency);
update jobs set max_calls = %(calls)s
where %(calls)s is not null and id in (
    select id from jobs where (id = %(id)s or batch_id = %(id)s) and state <> 'done' order by seq for no key update
);

-- name: shortfalls
-- The limits that the jobs of a job or a batch wait for: its own first, then the batch's, then the oldest jobs'.
with waiting as (
    select id, batch_id, seq, waits_for, call_cap(jobs) as cap from jobs
    where (id = %(id)s or batch_id = %(id)s) and state = 'queued' and reason = 'budget'
),
limits as (
    select id, name, total, needs, currency
    from budgets, lateral (values ('tokens', tokens, needs_tokens), ('cost', cost, needs_cost)) each (name, total, needs)
    where spent and needs is not null and id in (select id from waiting union select batch_id from waiting)
    union all
    select id, 'calls', cap, billed_calls(id) + 1, null from waiting where waits_for = id and billed_calls(id) >= cap
)
select id, name, total::float, needs::float, currency from limits left join waiting using (id)
order by id <> %(id)s, seq nulls first, name desc;

-- name: worker_currencies
select key as model, value as currency from live_workers, jsonb_each_text(models);

-- name: usage
select role, model, usage_of(array_agg(calls)) as usage
from calls where job_id in (select id from jobs where id = %(id)s or batch_id = %(id)s)
group by kind, role, model order by min(at);
