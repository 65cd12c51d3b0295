-- name: revoke
-- Cancels a job only if it is still in the run that was meant. A null token means that it was not running.
update jobs set state = 'cancelled', reason = null
where id = %(job)s and state in ('queued', 'running', 'held') and token is not distinct from %(token)s::uuid
returning id;
