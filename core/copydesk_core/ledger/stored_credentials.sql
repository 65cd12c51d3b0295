-- For stored_credentials.py. `suspect` is a pattern that any address with credentials matches.

-- name: jobs_with_credentials
select id, batch_id, replace(row_key::text, '-', '') as row_key, profile_name, workflow, custom_id, input, metadata
from jobs where concat(custom_id, input, metadata) ~ %(suspect)s order by seq for no key update;

-- name: set_shown
update jobs set shown = %(shown)s, row_key = %(row_key)s where id = %(id)s;

-- name: documents_with_credentials
select id, collection_id, source, origin from documents where concat(source, origin) ~ %(suspect)s order by id desc;

-- name: rename_document
update documents set source = %(source)s, origin = %(origin)s, private = true
where id = %(id)s and not exists (
    select from documents
    where collection_id = %(collection_id)s and id <> %(id)s and (source = %(source)s or origin = %(origin)s)
);

-- name: cached_with_credentials
select key, value from web_cache where value::text ~ %(suspect)s;

-- name: uncache
delete from web_cache where key = any(%(keys)s);

-- name: jobs_with_padded_ids
select id, profile_name, workflow, custom_id from jobs where custom_id ~ '^0[0-9]+$' and row_key is not null;

-- name: set_row_key
update jobs set row_key = %s where id = %s;
