"""Web search on real workers: the cache, fallbacks, waits, limits and the books."""

from itertools import pairwise

from testbed.model_server import Raw
from testbed.search_server import KEYS, TROUBLE, reply, result
from testbed.waiting import until

MATCHA = result("https://tea.example/matcha", "Matcha", "A powder")
CNY = {f"models__default__price__{key}": value for key, value in {"input": 1, "output": 1, "currency": "CNY"}.items()}


def submit(fleet, providers, *queries, **fields):
    return fleet.submit(workflow="searches", providers=providers.split(), queries=list(queries), **fields)


def search(fleet, providers, *queries, **fields):
    return fleet.wait(submit(fleet, providers, *queries, **fields))


def waiting(fleet, job, reason):
    return until(lambda: (now := fleet.desk.job(job.id)).reason == reason and now)


def test_a_search_is_paid_for_once_by_the_fleet_until_it_is_old(fleet, web):
    web.results = [MATCHA]
    first = fleet.worker(search__serper__price=0.001)
    job = search(fleet, "serper", "matcha")
    assert job.result == [[MATCHA]]
    assert (job.usage.searches, job.usage.calls, job.usage.cost, job.usage.currency) == (1, 0, 0.001, "USD")
    assert ["serper", "1", "0.001000", "USD"] in map(str.split, fleet.run("show", job.id).out.splitlines())

    first.terminate()
    first.wait()
    fleet.worker()
    again = search(fleet, "serper", "  matcha\n")
    assert (again.result, again.usage.searches, len(web.searches())) == (job.result, 0, 1)
    assert search(fleet, "serper", "matcha", language="zh").usage.searches == 1

    fleet.sql("update web_cache set stored_at = stored_at - interval '25 hours'")
    until(lambda: not fleet.sql("select from web_cache"))
    assert search(fleet, "serper", "matcha").usage.searches == 1


def test_an_empty_answer_is_shared_in_flight_but_not_kept(fleet, web):
    fleet.worker()
    assert search(fleet, "serper tavily", "matcha", "matcha", "matcha").result == [[], [], []]
    assert [each.provider for each in web.searches()] == ["serper"]
    web.results = [MATCHA]
    assert search(fleet, "serper tavily", "matcha").result == [[MATCHA]]


def test_a_cancel_of_the_job_that_searches_leaves_the_search_to_one_that_shared_it(fleet, web):
    fleet.worker()
    web.results = [MATCHA]
    web.answering.clear()
    first = submit(fleet, "serper", "matcha")
    until(web.searches)
    second = submit(fleet, "serper", "matcha", "oolong")
    until(lambda: "oolong" in [each.query for each in web.searches()])
    assert len(web.searches()) == 2
    fleet.desk.cancel(first.id)
    until(lambda: len(web.searches()) == 3)
    web.answering.set()
    assert fleet.wait(second).result == [[MATCHA], [MATCHA]]


def test_providers_give_way_in_order_and_the_stand_ins_answer_is_kept(fleet, web):
    fleet.worker(search__serper__price=0.001, search__serpapi__price=0.01, search__tavily__api_key_env="NOT_SET")
    web.results = [MATCHA]
    web.trouble["serper"] = reply(400, {"message": "Not enough credits"}, Retry_After="600")
    job = search(fleet, "tavily serper serpapi searxng", "matcha")
    assert (job.result, job.attempts) == ([[MATCHA]], 1)
    assert (job.usage.searches, job.usage.failed_searches, job.usage.cost) == (2, 1, 0.01)

    search(fleet, "serper serpapi", "oolong")
    assert [each.provider for each in web.searches()] == ["serper", "serpapi", "serpapi"]
    assert search(fleet, "searxng serpapi", "matcha").usage.searches == 0


def test_with_no_provider_left_the_job_waits_names_each_cause_and_carries_on(fleet, web):
    worker = fleet.worker()
    web.results = [MATCHA]
    echo = Raw(401, f"No such key in /search?api_key={KEYS['serpapi']}", "text/plain")
    web.trouble = {"serper": "no_credit", "serpapi": echo, "searxng": "down_in_a_200"}
    job = waiting(fleet, submit(fleet, "serper serpapi searxng", "matcha", "oolong", "sencha"), "search")
    assert (job.state, job.attempts, job.error.code) == ("queued", 0, "search_unavailable")
    for cause in ("serper is out of credit", "serpapi refuses access", "api_key=[key]", "searxng is not working"):
        assert cause in job.error.message
    assert not fleet.sql("select from web_cache")

    del web.trouble["serpapi"]
    job = fleet.wait(job)
    assert (job.state, job.attempts, job.result) == ("done", 1, [[MATCHA]] * 3)
    stored = str([fleet.sql(f"select * from {table}") for table in ("jobs", "events", "calls", "web_cache")])
    assert "serper is out of credit" in worker.log
    assert not any(key in stored + worker.log for key in KEYS.values())


def test_a_step_that_waits_pays_for_nothing_twice(fleet, web, model):
    fleet.worker()
    down = {"oolong", "sencha"}
    web.results = lambda request: TROUBLE["serper"]["down"] if request.query in down else [MATCHA]
    free = waiting(fleet, submit(fleet, "serper", "matcha", "oolong"), "search")
    paid = submit(fleet, "searxng", "sencha", pay_first=True)
    until(lambda: fleet.desk.job(paid.id).usage.failed_searches)
    down.clear()
    assert fleet.wait(free).result == [[MATCHA]] * 2
    assert fleet.wait(paid).result == [[MATCHA]]
    assert [each.query for each in web.searches()].count("matcha") == 1
    assert (len(model.calls), "queued:search" in fleet.timeline(paid)) == (1, False)


def test_what_no_wait_would_mend_fails_the_job_and_says_what_to_do(fleet, web):
    del fleet.env["SERPER_API_KEY"], fleet.env["COPYDESK_SEARCH__SEARXNG__BASE_URL"]
    fleet.worker()
    error = search(fleet, "serper searxng", "matcha", "oolong").error
    assert error.code == "search_not_configured"
    assert "set SERPER_API_KEY" in error.message
    assert "set search.searxng.base_url" in error.message
    assert "serper" in search(fleet, "serpr", "matcha").error.message

    web.results = lambda request: reply(400, {"error": "Odd query"}) if request.query == "odd" else [MATCHA]
    assert search(fleet, "serpapi", "odd").error.code == "search_rejected"
    assert "queued:search" not in fleet.timeline(search(fleet, "serpapi", "matcha"))


def test_searches_keep_to_a_budget_and_only_priced_ones_count(fleet, web):
    fleet.worker(search__serper__price=1, search__serper__currency="CNY", search__tavily__price=1, **CNY)
    web.results = [MATCHA]
    job = waiting(fleet, submit(fleet, "serper", "a", "b", "c", "d", budget="cost=2.5"), "budget")
    assert (len(web.searches()), job.budget.used_cost) == (2, 2)
    fleet.desk.resume(job.id, budget="cost=4")
    assert (fleet.wait(job).usage.cost, len(web.searches())) == (4, 4)

    for unpriced in ("serpapi", "wikipedia"):
        usage = search(fleet, unpriced, "matcha", budget="cost=1", pay_after=True).usage
        assert (usage.searches, usage.calls, usage.currency) == (1, 1, "CNY")
        assert usage.cost > 0
    assert search(fleet, "tavily", "matcha", budget="cost=5").error.code == "search_not_priced"


def test_workers_share_a_providers_rate_limit_and_its_429(fleet, web):
    fleet.workers(2, concurrency=1, search__serper__rpm=240)
    web.results = [MATCHA]
    for job in [submit(fleet, "serper", *(f"{name} {number}" for number in range(4))) for name in "ab"]:
        fleet.wait(job)
    # A busy machine can make a search late, and so close one gap, but not make them all early.
    gaps = sorted(
        (b["at"] - a["at"]).total_seconds() for a, b in pairwise(fleet.sql("select at from calls order by 1"))
    )
    assert len(gaps) == 7
    assert gaps[4] > 0.2

    web.trouble["serper"] = reply(429, {"message": "Too many requests"}, Retry_After="600")
    search(fleet, "serper tavily", "first")
    web.answering.clear()
    jobs = [submit(fleet, "serper tavily", name) for name in ("second", "third")]
    until(lambda: len(web.searches("tavily")) == 3)
    web.answering.set()
    assert [fleet.wait(job).result for job in jobs] == [[[MATCHA]]] * 2
    assert len(web.searches("serper")) == 9
