-- name: jobs_with_padded_ids
select id, profile_name, workflow, custom_id from jobs where custom_id ~ '^0[0-9]+$' and row_key is not null;

-- name: set_row_key
update jobs set row_key = %s where id = %s;
