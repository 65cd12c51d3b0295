-- How often a person has retried the job.
alter table jobs add column retries integer not null default 0;

create or replace view claims as
select id, state, custom_id, batch_id, workflow, version, profile, input, metadata, options, attempts, crashes,
       seq, priority, thread, replies, past_replies, clock() as now,
       (select json_object_agg(key, value) from marks where job_id = jobs.id) as marks,
       started_at = clock() and replay_of is null as first_run,
       exists (select from budgets where id in (jobs.id, batch_id)) as budgeted,
       retries
from jobs;

-- The posts, and the topics that are on their way to being posts: those of the jobs before this one, or of all.
-- A job that had failed was in nobody's way, so once it is retried, the later ones that have begun come before it.
create or replace function subjects_before(of_site text, job text) returns setof site_subjects language sql stable as $$
    select site_subjects.* from site_subjects left join jobs on jobs.id = job_id
    where site = of_site and (
        post_id is not null
        or state not in ('failed', 'cancelled') and (
            job is null or seq < (select seq from jobs where id = job)
            or (select retries > 0 from jobs where id = job)
               and jobs.id <> job and started_at is not null and reason is distinct from 'duplicate'
        )
    )
$$;
