from datetime import UTC, datetime

import pytest

from copydesk.operations.read import _VIEWS


@pytest.mark.parametrize("order", [1, -1])
def test_each_call_counts_for_its_own_profile_and_site_whichever_job_is_the_newest(desk, order):
    sql = desk._servers.database.run
    owners = [("a", None), ("a", "blog"), ("b", None), ("b", "blog"), ("b", "blog")]
    for number, (profile, site) in enumerate(owners[::order]):
        sql(
            """update jobs set profile_name = %(profile)s, input = json_build_object('site', %(site)s::text)
               where id = %(job)s;
               insert into calls (id, job_id, attempt, kind, role, model, input_tokens, charged_tokens)
               values (gen_random_uuid(), %(job)s, gen_random_uuid(), 'chat', 'writer', 'large', 1, 1)""",
            job=desk.submit(topic=f"Tea {number}").id,
            profile=profile,
            site=site,
        )
    rows = sql(_VIEWS["spending"], starts=[datetime(2000, 1, 1, tzinfo=UTC)])
    assert {(row["profile"], row["site"]): row["calls"] for row in rows} == {
        each: owners.count(each) for each in owners
    }
    assert len(rows) == 4
