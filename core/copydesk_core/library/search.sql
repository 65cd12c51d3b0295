-- name: search
select * from search_library(%(collection)s, %(sources)s::text[], %(queries)s::jsonb, %(model)s, %(edition)s, %(known)s::bigint[]);
