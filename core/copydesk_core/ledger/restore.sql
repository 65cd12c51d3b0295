-- name: drop_everything
-- Before a restore. The schema's grants and its extensions stay, since only a superuser may be able to make them again.
do $$
declare
    object record;
begin
    for object in
        select identity, case when type = 'function' then 'routine' else type end as kind
        from pg_depend own, pg_identify_object(classid, objid, 0)
        where refclassid = 'pg_namespace'::regclass and refobjid = 'public'::regnamespace
          and type in ('table', 'view', 'sequence', 'function', 'procedure', 'text search dictionary',
                       'text search configuration')
          and not exists (select from pg_depend where classid = own.classid and objid = own.objid and deptype in ('e', 'i'))
        order by type  -- a function is named by its arguments' types, which go with their tables
    loop
        execute 'drop ' || object.kind || ' if exists ' || object.identity || ' cascade';
    end loop;
end $$;

-- name: hand_back_everything
-- After a restore, no worker has the jobs that were running.
update jobs set state = 'queued', attempts = attempts - 1, rescued = not paused where state = 'running';
-- The sites have moved on.
update site_syncs set synced_at = null;
analyze;

-- name: unfinished_work
-- The batches, and the jobs outside batches, that a worker would run.
select coalesce(batch_id, jobs.id) as id, count(*) as jobs,
       min(coalesce(batches.name, input ->> 'topic', input ->> 'question', workflow)) as about
from jobs left join batches on batches.id = batch_id
where state in ('queued', 'running')
group by 1 order by min(jobs.seq);
