-- name: open_session
delete from console_sessions where expires_at < clock();
insert into console_sessions (digest, api_key_id, expires_at)
select %(digest)s, id, clock() + %(lasts)s from api_keys where id = %(key_id)s for key share;

-- name: find_session
select api_key_id as key_id, notices from console_sessions where digest = %(digest)s and expires_at > clock();

-- name: set_notices
update console_sessions set notices = %(notices)s where digest = %(digest)s;

-- name: close_session
delete from console_sessions where digest = %(digest)s;
