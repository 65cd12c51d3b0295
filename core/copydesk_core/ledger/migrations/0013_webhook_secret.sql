-- Signs the callbacks of every worker that has no webhook_secret of its own.
create table generated_webhook_secret (
    only_row boolean primary key default true check (only_row),
    secret text not null
);

-- The key is 48 hex digits and not raw bytes, because n8n takes only text. A UUID comes from the strong random source.
insert into generated_webhook_secret (secret)
select 'whsec_' || encode(convert_to(left(encode(sha256(random), 'hex'), 48), 'UTF8'), 'base64')
from (select uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())) as source (random);
