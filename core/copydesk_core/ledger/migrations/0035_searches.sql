-- Answers several queries with each passage once: `found_by` has the places of those that found it, counted from 0, and
-- `scores` what each gave it. It is a function because planning a search takes longer than making one. The plan is made
-- once, perhaps while the library is empty, so it finds rows by their keys alone.
--
-- `edition` changes whenever a document does. While it is still the `known_edition`, a query that is marked `known` is
-- not searched for again, and the `known_passages` are returned, which the caller says that it found.
create function search_library(
    collection text, sources text[], queries jsonb, model text, known_edition text, known_passages bigint[]
)
returns table (
    id bigint, found_by integer[], scores float[], edition text, text text, heading text, "position" integer,
    source text, title text, private boolean, date text, publisher text, address text
)
language plpgsql stable
set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off set jit = off
as $$
#variable_conflict use_column
declare
    scope integer[];
    total float;
    mean_length float;
    this_edition text;
    named bigint[];  -- The passages to keep to, if any.
begin
    -- Whoever changes a document writes its collection's row.
    select array_agg(id), sum(passages), sum(length)::float / nullif(sum(passages), 0),
           string_agg(id || ':' || xmin, ' ' order by id)
    into scope, total, mean_length, this_edition
    from collections where collection is null or name = collection;
    if cardinality(sources) > 0 then
        named = array(
            select unnest(array(select id from passages where document_id = documents.id))
            from documents where source = any(sources) and collection_id = any(scope)
        );
    end if;

    return query
    with hits as (
        select query.place, best.*
        from jsonb_to_recordset(queries) as query (
            place integer, known boolean, terms text, stems text[], stemmed text[], vector text, most integer
        ),
        -- BM25 in two steps, so that common words cost little: the query's rarer terms pick some hundreds of passages
        -- from the index, and all of its terms then score those. A vector brings in the passages nearest in meaning.
        lateral (
            with own as materialized (select tsvector_to_array(to_tsvector('every_word', query.terms)) as terms),
            sizes as materialized (
                select term, sum(size) as found from postings
                where term = any((select terms from own) || query.stems) and collection_id = any(scope)
                group by term
            ),
            counted as materialized (
                select term, word, found, max(found) filter (where term = word) over (partition by word) as word_found
                from (
                    -- `word` is the query's own term, for which a stem of another language may stand in.
                    select term, term as word, coalesce((select found from sizes where sizes.term = asked.term), 0) as found
                    from (select unnest(terms) collate "C" as term from own) as asked
                    union all
                    select term, coalesce((tsvector_to_array(to_tsvector('every_word', query.stemmed[place])))[1], term), found
                    from (select *, unnest(array_positions(query.stems, term)) as place from sizes) as given
                ) as asked
            ),
            weights as materialized (
                -- A stem is no rarer than its word, though few documents may have its language.
                select term, word, found, ln(1 + (total - common + 0.5) / (common + 0.5)) as rarity
                from (select *, greatest(found, word_found) as common from counted) as counted
                where found > 0 or word <> all(array(select word from counted where found > 0))
            ),
            picking as materialized (
                -- Words such as "the" and "how" count toward a score, but make no match unless the query has no others.
                select weights.*, sum(found) over (order by found, term) - found as rarer
                from tsvector_to_array(to_tsvector('english', query.terms)) as telling, weights
                where word = any(telling) or cardinality(telling) = 0
            ),
            likely as (
                select entry >> 20 as id
                from picking, lateral (
                    select unnest(entries) as entry from postings
                    where postings.term = picking.term and collection_id = any(scope)
                      and (named is null or block in (select unnest(named) >> 11))
                ) as listed
                -- Reading more entries than this seldom changes what is picked.
                where (named is not null or rarer < 25000) and (named is null or entry >> 20 in (select unnest(named)))
                group by 1
                order by sum(rarity * bm25((entry >> 12) & 255, entry & 4095, mean_length)) desc, 1
                limit 200 + query.most
            ),
            nearest as materialized (
                -- Models differ in what similarity they give to unrelated text, so it is scaled from the last found to
                -- the first.
                select passage_id as id, (similarity - min(similarity) over () + 1e-6)
                                         / (max(similarity) over () - min(similarity) over () + 1e-6) as closeness
                from nearest_passages(query.vector, model, collection, sources, 50 + query.most)
                where query.vector is not null
            ),
            by_word as (
                select id, max(rarity * bm25(cardinality((kept).positions), length, mean_length)) as score
                from (
                    -- Marking the query's terms and keeping the marked is much quicker than unpacking them all.
                    select id, length, unnest(ts_filter(setweight(terms, 'A', array(select term from weights)), '{a}')) as kept
                    from passages where id = any(array(select id from likely union all select id from nearest))
                ) as counts
                join weights on term = (kept).lexeme
                group by id, word
            ),
            whole as (
                select sum(rarity) as score from (select max(rarity) as rarity from weights group by word) as by_word
            )
            -- As a share of what the whole query could score, a few stray words in common count for little beside meaning.
            -- It is rounded so that equals stay equal, in whatever order their terms were added up.
            select id, round((coalesce(sum(score) / (select score from whole), 0) + coalesce(max(closeness), 0) / 2) * 1e12)
                       / 1e12 as score
            from (select id, score, null as closeness from by_word union all select id, null, closeness from nearest) as parts
            group by id
            order by 2 desc, id limit query.most
        ) as best
        where not (query.known and this_edition is not distinct from known_edition)
        union all
        select null, unnest(known_passages), null where this_edition = known_edition
    )
    select found.*, this_edition, stored.*
    from (
        select id, array_remove(array_agg(place), null), array_remove(array_agg(score), null) from hits group by id
    ) as found,
    lateral (
        select text, heading, position, document.*
        from passages, lateral (
            select source, title, private, date, publisher, address from documents where id = document_id offset 0
        ) as document
        where id = found.id offset 0
    ) as stored;
end $$;
