import hashlib
from pathlib import Path

import psycopg

from copydesk import Client


def test_a_stored_row_is_known_after_a_spreadsheet_has_dropped_the_zeros_of_its_id(new_database):
    url = new_database("template0")
    key = hashlib.sha256(b'1 ["default", "article", "007"]').hexdigest()[:32]
    with psycopg.connect(url) as connection:
        connection.execute((Path(__file__).with_name("stored") / "0.1.0.sql").read_bytes())
        connection.execute("set search_path = public")
        connection.execute("update jobs set custom_id = '007', row_key = %s where custom_id = 'done'", [key])
    with Client(database_url=url) as desk:
        plan = [desk.dry_run([{"custom_id": id, "topic": "Matcha"}], again=False) for id in ("007", "7", "70")]
    assert [bool(job.known_as) for (job,) in plan] == [True, True, False]
