-- name: cached
-- The value of the first of these keys that has one.
select value from web_cache
where key = any(%(keys)s::text[]) and stored_at > clock() - %(keep)s
order by array_position(%(keys)s::text[], key) limit 1;

-- name: cache
-- Not guarded by the token: what was paid for is worth keeping even if the job has since been taken away.
insert into web_cache (key, value) values (%(key)s, %(value)s)
on conflict (key) do update set value = excluded.value, stored_at = excluded.stored_at;

-- name: sweep_cache
delete from web_cache
where key = any(array(select key from web_cache where stored_at <= clock() - %(keep)s limit 500 for update skip locked));
