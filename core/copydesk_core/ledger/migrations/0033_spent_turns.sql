-- A job that has spent its own budget waits for a person, as a held one does, so another can take its thread over.
create or replace function give_turns(of_thread text) returns void language plpgsql set plan_cache_mode = force_custom_plan as $$
begin
    if not exists (select from jobs where state = 'queued' and reason = 'turn') then
        return;
    end if;
    perform pg_advisory_xact_lock(hashtext('copydesk.turns'));

    -- A job that takes over from a held one passes those that wait behind it.
    with ready as (
        select held.id as held_id, heir.id as heir_id, heir.series from jobs held, lateral (
            select id, series from jobs waiting
            where thread = held.thread and finished_at is null and reason = 'turn' and state = 'queued'
              and takes_over(waiting)
              and not exists (
                  select from jobs
                  where series = waiting.series and id <> held.id
                    and state in ('queued', 'running', 'held') and reason is distinct from 'turn'
              )
            order by seq limit 1 for no key update skip locked
        ) heir
        where held.thread is not null and held.finished_at is null
          and (held.state = 'held' or held.state = 'queued' and held.reason = 'budget' and held.waits_for = held.id)
          and (of_thread is null or held.thread = of_thread)
        for no key update of held skip locked
    ),
    pairs as (select distinct on (series) * from ready),
    ended as (
        update jobs set state = 'cancelled', reason = null, taken_over_by = heir_id from pairs where id = held_id
    )
    update jobs set reason = case when run_after > clock() then 'scheduled' end
    where id in (select heir_id from pairs);

    update jobs set reason = case when run_after > clock() then 'scheduled' end
    where id = any(array(
        select id from jobs next
        where state = 'queued' and reason = 'turn' and seq = any(array(
            select min(seq) from jobs waiting
            where state = 'queued' and reason = 'turn' and (of_thread is null or series = any(array(
                select distinct series from jobs where thread = of_thread and finished_at is null
            )))
            group by series
            having not exists (
                select from jobs
                where series = waiting.series and state in ('queued', 'running', 'held') and reason is distinct from 'turn'
            )
        ))
        -- With `serial_by`, a thread's jobs may be in several series.
        and not exists (
            select from jobs
            where thread = next.thread and finished_at is null and (seq < next.seq or reason is distinct from 'turn')
        )
        for no key update skip locked
    ));
end $$;
