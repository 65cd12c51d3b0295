-- A job's own row keeps its addresses as they were typed, for the requests that they serve. No copy of it does.
alter table jobs
    add column shown json,  -- those of its fields that differ without their credentials, for its callbacks
    add column past_replies json[] not null default '{}';  -- those that gave an address, which later steps may read

create or replace function announce_job() returns trigger language plpgsql as $$
begin
    insert into callbacks (type, job_id, batch_id, url, data)
    select 'job.' || new.state, id, batch_id, new.callback_url,
           to_json(json_populate_record(job_records, coalesce(new.shown, '{}')))
    from job_records where id = new.id;
    return null;
end $$;

create function keep_reply() returns trigger language plpgsql as $$
begin
    new.past_replies = old.past_replies || old.replies;
    return new;
end $$;

create trigger keep_reply before update of replies on jobs for each row
when (old.replies::text like '%://%' and old.replies::text is distinct from new.replies::text)
execute function keep_reply();

-- The addresses that a job's searches have returned and its pages link to. One row for each search or page.
create table found_addresses (
    job_id text not null references jobs on delete cascade,
    digests uuid[] not null,
    signed jsonb  -- digest -> the address whole, for those that have credentials, until the job is done
);
create index found_addresses_of_job on found_addresses (job_id);

-- A later job of a series may still open them.
create function forget_addresses() returns trigger language plpgsql as $$
begin
    delete from found_addresses where job_id = new.id and new.pruned and new.series is null;
    update found_addresses set signed = null where job_id = new.id and signed is not null;
    return null;
end $$;

create trigger forget_addresses after update of state, pruned on jobs for each row
when (new.state = 'done' or new.pruned) execute function forget_addresses();

create function inherit_addresses() returns trigger language plpgsql as $$
begin
    insert into found_addresses select new.id, digests, signed from found_addresses where job_id = new.replay_of;
    update jobs set past_replies = (select past_replies || replies from jobs where id = new.replay_of)
    where id = new.id;
    return null;
end $$;

create trigger inherit_addresses after insert on jobs for each row
when (new.replay_of is not null) execute function inherit_addresses();

-- It was read with credentials or from a private address. Null for a file, and where that is not known.
alter table documents add column private boolean;

-- Some of these were read with credentials. A page costs nothing to read again.
delete from web_cache where key like 'page:%';

-- stored_credentials.py does the rest, in the same transaction.
