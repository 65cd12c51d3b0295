-- What a document says of itself. Null where it says nothing, and until one that was stored earlier is added again.
alter table documents
    add column date text,  -- 2024-03-05, 2024-03 or 2024
    add column publisher text,
    add column address text;  -- of the page that a file is a copy of
