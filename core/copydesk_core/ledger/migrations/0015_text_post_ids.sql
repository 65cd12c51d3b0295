-- A site's ids are text. One that is a number is also kept in `post_id` or `media_id`, which is all that earlier
-- releases read and write, so those two win.
alter table posts add column post_text_id text, add column media_text_id text;
