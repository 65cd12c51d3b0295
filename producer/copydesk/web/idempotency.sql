-- name: forget_requests
delete from idempotent_requests where (api_key_id, key) in (
    select api_key_id, key from idempotent_requests where created_at < clock() - %(kept)s for update skip locked
);

-- name: claim_request
-- A request that races with another of the same key waits here until that one commits or fails.
-- The timeout frees the key if this process freezes.
set local idle_in_transaction_session_timeout = '5min';
insert into idempotent_requests (api_key_id, key, fingerprint) values (%(api_key_id)s, %(key)s, %(fingerprint)s)
on conflict (api_key_id, key) do update set key = excluded.key
returning fingerprint, outcome;

-- name: finish_request
update idempotent_requests set outcome = %(outcome)s where api_key_id = %(api_key_id)s and key = %(key)s;
