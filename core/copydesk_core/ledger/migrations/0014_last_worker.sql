-- The name of the worker that claimed the job last. The timeline has it too, but Flower counts by it every second.
-- Jobs that have already ended go without: to fill them in would lock a large ledger for longer than a lease.
alter table jobs add column last_worker text;
update jobs set last_worker = (select name from workers where id = worker_id) where state = 'running';

create function note_worker() returns trigger language plpgsql as $$
begin
    new.last_worker = (select name from workers where id = new.worker_id);
    return new;
end $$;

create trigger note_worker before update of worker_id on jobs
for each row when (new.worker_id is not null) execute function note_worker();

create index jobs_by_last_worker on jobs (last_worker, state) where state in ('done', 'failed');

-- For the console, which tells of a lost worker even after another of its name has taken its place.
create index events_of_lost_workers on events (at) where data ->> 'reason' = 'worker_lost';
