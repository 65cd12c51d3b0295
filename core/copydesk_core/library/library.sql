-- name: put_documents
-- A document that has changed is replaced; one that has not is left alone.
insert into collections (name) values (%(collection)s) on conflict (name) do update set name = excluded.name;

delete from documents using unnest(%(origins)s::text[], %(digests)s::text[]) as given (origin, digest)
where collection_id = (select id from collections where name = %(collection)s)
  and documents.origin = given.origin and documents.digest <> given.digest;

with added as (
    insert into documents (collection_id, origin, source, title, digest, private)
    select (select id from collections where name = %(collection)s), *
    from unnest(%(origins)s::text[], %(sources)s::text[], %(titles)s::text[], %(digests)s::text[],
                %(private)s::boolean[])
    on conflict (collection_id, origin) do nothing returning id, collection_id, origin
),
given as materialized (
    select id, collection_id, (passage ->> 1)::integer as position, passage ->> 2 as heading, passage ->> 3 as text,
           to_tsvector('every_word', passage ->> 4) as terms
    from jsonb_array_elements(%(passages)s::jsonb) as passage join added on origin = passage ->> 0
)
insert into passages (document_id, collection_id, position, heading, text, terms, length)
select *, (select coalesce(sum(cardinality(positions)), 0) from unnest(terms)) from given order by id, position;

-- name: move_document
update documents set origin = %(origin)s
where source = %(source)s and collection_id = (select id from collections where name = %(collection)s);

-- name: mark_document
update documents set private = %(private)s
where origin = %(origin)s and collection_id = (select id from collections where name = %(collection)s);

-- name: remove_documents
select from collections where name = %(collection)s for update;
delete from documents
where source = any(%(sources)s::text[]) and collection_id = (select id from collections where name = %(collection)s);

-- name: known_documents
select source, origin, digest from documents_in(%(collection)s, '{}');

-- name: list_documents
select name as collection, source, title, origin, added_at,
       (select count(*) from passages where document_id = documents.id) as passages
from documents_in(%(collection)s, %(sources)s::text[]) as documents join collections on collections.id = collection_id
order by name, source;

-- name: any_document
select id from documents_in(%(collection)s, %(sources)s::text[]) limit 1;

-- name: leading_passages
-- The first passage of each document, then the second of each, and so on.
select passages.id, text, source, title, private, 1::float / position as score
from documents_in(%(collection)s, %(sources)s::text[]) as documents join passages on document_id = documents.id
where position <= %(limit)s
order by position, documents.id limit %(limit)s;
