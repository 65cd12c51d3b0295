-- name: put_documents
-- A passage that a document still has keeps its row, and so its vector. The title is a part of what is indexed.
insert into collections (name) values (%(collection)s) on conflict (name) do update set name = excluded.name;

delete from documents using unnest(%(origins)s::text[], %(titles)s::text[]) as given (origin, title)
where collection_id = (select id from collections where name = %(collection)s)
  and documents.origin = given.origin and documents.title <> given.title;

-- Out of the way of the new positions. Those that stay below zero are deleted at the end.
update passages set position = -position
where document_id in (select id from documents_in(%(collection)s, '{}') where origin = any(%(origins)s::text[]));

with stored as (
    insert into documents (collection_id, origin, source, title, digest, private, date, publisher, address)
    select (select id from collections where name = %(collection)s), *
    from unnest(%(origins)s::text[], %(sources)s::text[], %(titles)s::text[], %(digests)s::text[],
                %(private)s::boolean[], %(dates)s::text[], %(publishers)s::text[], %(addresses)s::text[])
    on conflict (collection_id, origin) do update
    set digest = excluded.digest, private = coalesce(excluded.private, documents.private),
        date = excluded.date, publisher = excluded.publisher, address = excluded.address,
        added_at = case when documents.digest = excluded.digest then documents.added_at else excluded.added_at end
    returning id, collection_id, origin
),
given as (
    select id as document_id, collection_id, (passage ->> 1)::integer as position, passage ->> 2 as heading,
           passage ->> 3 as text, passage ->> 4 as words
    from jsonb_array_elements(%(passages)s::jsonb) as passage join stored on origin = passage ->> 0
),
paired as materialized (
    -- A document may say the same twice. Unlike a left join, this cannot be planned as a loop within a loop.
    select *
    from (select *, row_number() over (partition by document_id, heading, text order by position) as nth from given) as new
    full join (
        select id, document_id, heading, text, row_number() over (partition by document_id, heading, text) as nth
        from passages where document_id = any(array(select id from stored))
    ) as old using (document_id, heading, text, nth)
),
kept as (
    update passages set position = paired.position from paired where passages.id = paired.id and paired.position > 0
),
added as materialized (
    select document_id, collection_id, position, heading, text, to_tsvector('every_word', words) as terms
    from paired where id is null
)
insert into passages (document_id, collection_id, position, heading, text, terms, length)
select *, (select coalesce(sum(cardinality(positions)), 0) from unnest(terms)) from added order by document_id, position;

delete from passages
where position < 0
  and document_id in (select id from documents_in(%(collection)s, '{}') where origin = any(%(origins)s::text[]));

-- name: move_document
update documents set origin = %(origin)s
where source = %(source)s and collection_id = (select id from collections where name = %(collection)s);

-- name: remove_documents
select from collections where name = %(collection)s for update;
delete from documents
where source = any(%(sources)s::text[]) and collection_id = (select id from collections where name = %(collection)s);

-- name: known_documents
select source, origin, digest, private, date, publisher, address from documents_in(%(collection)s, '{}');

-- name: list_documents
select name as collection, source, title, origin, added_at,
       (select count(*) from passages where document_id = documents.id) as passages
from documents_in(%(collection)s, %(sources)s::text[]) as documents join collections on collections.id = collection_id
order by name, source;

-- name: any_document
select id from documents_in(%(collection)s, %(sources)s::text[]) limit 1;

-- name: leading_passages
-- The first passage of each document, then the second of each, and so on.
select passages.id, text, source, title, private, heading, position, date, publisher, address, 1::float / position as score
from documents_in(%(collection)s, %(sources)s::text[]) as documents join passages on document_id = documents.id
where position <= %(limit)s
order by position, documents.id limit %(limit)s;

-- name: passages
select stored.*, source, title, private, date, publisher, address, passages, 1::float / position as score
from documents_in(%(collection)s, %(sources)s::text[]) as documents,
     lateral (select max(position) as passages from passages where document_id = documents.id) as counted,
     lateral (
         select id, text, heading, position from passages
         where document_id = documents.id and position >= %(start)s order by position limit greatest(%(limit)s, 0)
     ) as stored
order by array_position(%(sources)s::text[], source), documents.id, position;
