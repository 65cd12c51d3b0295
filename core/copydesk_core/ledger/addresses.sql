-- What a job may open, beyond the addresses that it was given itself.

-- name: found_addresses
insert into found_addresses values (%(job)s, %(digests)s::uuid[], %(signed)s);

-- name: known_address
-- Whether the job or an earlier one of its series has found the address, and what those earlier ones were given.
with earlier as (
    select earlier.id, earlier.input from jobs this, jobs earlier
    where this.id = %(job)s and earlier.series = this.series and earlier.state = 'done' and earlier.seq < this.seq
    order by earlier.seq desc limit 50
),
found as (
    select signed ->> %(digest)s as signed from found_addresses
    where job_id = any(%(job)s::text || array(select id from earlier)) and %(digest)s::uuid = any(digests)
)
select exists (select from found) as found, (select max(signed) from found) as signed,
       array(select input from earlier) as earlier_inputs;
