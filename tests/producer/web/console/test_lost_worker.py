from copydesk_core.ledger import SQL
from testbed.api import Api
from testbed.ledger import Ledger


def test_the_overview_says_that_a_worker_was_lost_and_what_to_do(fleet):
    job = fleet.desk.submit(topic="Tea")
    ledger = Ledger(fleet.env["COPYDESK_DATABASE_URL"])
    fleet.callback(ledger.database.close)
    api = Api(fleet)
    api.post("/login", data={"key": api.key})

    def holdups(language="en"):
        page = api.get("/", headers={"Accept-Language": language}).text
        return page.partition("holdups")[2].partition("</ul>")[0]

    ledger.heartbeat("node-1")
    ledger.claim(job.id, "node-1")
    assert "lost" not in holdups()

    ledger.live_through(20, "hub")
    ledger.housekeep("hub")
    assert "Nothing is holding up" not in holdups()
    for language, words in {"en": "The worker node-1 was lost", "zh": "工作节点 node-1 已失联"}.items():
        assert words in holdups(language)
        assert "<code>copydesk worker --name=node-1</code>" in holdups(language)

    ledger.heartbeat("restarted")
    ledger.sql("update workers set name = 'node-1' where id = 'restarted'")
    ledger.sql(SQL["forget_workers"])
    assert ("and is back" in holdups(), "现已恢复" in holdups("zh"), "--name" in holdups()) == (True, True, False)

    ledger.advance(3601)
    ledger.live_through(2, "hub", "restarted")
    assert "lost" not in holdups()
