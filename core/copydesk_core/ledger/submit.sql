-- name: submit
-- One transaction, so a batch exists whole or not at all. Submits that look for known rows take turns,
-- so the later of two sees the jobs of the earlier.
select pg_advisory_xact_lock(hashtext('copydesk.submit')) where not %(again)s;

with given as (
    select given.*, known.id as known_id,
           known.id is null and not %(again)s and has_aged_out(row_key) as aged_out,
           coalesce((select shown -> 'input' from jobs where id = known.id), known.input) as known_input
    from ({pieces}) pieces, json_to_recordset(piece) as given (
        position integer, id text, row_key uuid, custom_id text, workflow text, version integer, priority text,
        profile text, input json, metadata json, options json, callback_url text, run_after timestamptz, cells json,
        series text, shown json, budget json, topic json
    )
    left join lateral known_job(row_key) known on not %(again)s
),
fresh as (select * from given where known_id is null and not aged_out order by position limit %(limit)s),
batch as (
    insert into batches (id, name, callback_url, columns, profiles, changed, left_out, aged_out)
    select %(batch_id)s, %(name)s, %(callback_url)s, %(columns)s, (select array_agg(distinct profile) from given),
           (select count(*) from given
            where known_id is not null and known_input::jsonb <> coalesce(shown -> 'input', input)::jsonb),
           (select count(*) from given where known_id is null and not aged_out) - (select count(*) from fresh),
           (select count(*) from given where aged_out)
    where %(batch_id)s is not null
    on conflict (id) do update set profiles = array(select distinct unnest(batches.profiles || excluded.profiles))
),
stated as (
    select * from json_to_recordset(%(budgets)s)
        as stated (id text, tokens bigint, cost numeric, currency text, calls integer)
),
limits as (
    insert into budgets (id, tokens, cost, currency)
    select id, tokens, cost, currency from stated
    where id in (select id from fresh union all select %(batch_id)s) and (tokens is not null or cost is not null)
    on conflict (id) do nothing
),
listed as (
    insert into batch_rows (batch_id, position, job_id, known, cells)
    select %(batch_id)s, position + (select coalesce(max(position) + 1, 0) from batch_rows where batch_id = %(batch_id)s),
           id, known, cells
    from (
        select position, id, false as known, cells from fresh
        union all
        select position, known_id, true, cells from given where known_id is not null
    ) sheet
    where %(batch_id)s is not null
),
topics as (
    insert into site_subjects (job_id, site, title, language, title_terms, key_terms)
    select id, site, title, language, title_terms, key_terms
    from fresh, json_to_record(topic) as topic (site text, title text, language text, title_terms text[], key_terms text[])
    where topic is not null
    order by position
)
insert into jobs (id, batch_id, row_key, custom_id, workflow, version, priority, profile_name, profile,
                  input, metadata, options, callback_url, run_after, series, shown, max_calls, reason)
select id, %(batch_id)s, row_key, custom_id, workflow, version, priority, profile, %(profiles)s::jsonb -> profile,
       input, metadata, options, callback_url, run_after, series, shown,
       coalesce((budget ->> 'calls')::integer, (select calls from stated where id = %(batch_id)s)),
       case when series is not null then 'turn' when run_after > clock() then 'scheduled' end
from fresh
order by position;

-- name: only_piece
select %(piece)s::json as piece

-- name: begin_staging
create temporary table staged (piece json) on commit drop;

-- name: stage_piece
insert into staged values (%(piece)s);

-- name: staged_pieces
select piece from pg_temp.staged

-- name: known_jobs
-- One row for each key, in their order.
select known.id, coalesce((select shown -> 'input' from jobs where id = known.id), known.input) as input,
       has_aged_out(key::uuid) as aged_out
from json_array_elements_text(%(keys)s) with ordinality as given (key, position)
left join lateral known_job(key::uuid) known on true
order by position;

-- name: batch_rows
-- One page of a batch as it was submitted. It is shorter where the jobs are large.
with next as (
    select * from batch_rows where batch_id = %(id)s and position > %(after)s order by position limit %(limit)s
)
select position, cells, job_records.*
from (
    select * from next order by position limit jobs_within(array(select job_id from next order by position), %(bytes)s)
) page
join job_records on job_records.id = job_id
order by position;

-- name: workflows
-- The version that new jobs get: the highest that is being served, or else the last one offered.
select distinct on (name) name, version, input_schema, serial_by
from workflows
order by name,
         case when queue_name(name, version) in (select queue from offers) then version end desc nulls last,
         published_at desc;
