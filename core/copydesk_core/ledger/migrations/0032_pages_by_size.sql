-- How many of these jobs, from the first on, a page holds: up to the one with which they pass so many bytes.
-- A result's stored size will not do, since it is compressed.
create function jobs_within(ids text[], bytes bigint) returns integer language plpgsql stable as $$
begin
    for place in 1 .. cardinality(ids) loop
        bytes = bytes - (
            select coalesce(octet_length(result::text), 0) + octet_length(input::text) + octet_length(metadata::text)
            from jobs where id = ids[place]
        );
        if bytes <= 0 then
            return place;
        end if;
    end loop;
    return cardinality(ids);
end $$;
