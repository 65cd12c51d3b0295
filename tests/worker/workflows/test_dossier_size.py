"""A dossier shrinks to fit the context, the tpm and the budget."""

from copydesk_core.base.text import estimate_tokens
from testbed.model_server import Reply


def test_the_tightest_limit_sets_the_size(fleet, model):
    entries = {
        "default": {"context": 64_000, "price__input": 1, "price__output": 4},
        "huge": {"context": 200_000},
        "small": {"context": 8000},
        "paced": {"context": 64_000, "limit": "gateway"},
        "other": {"tpm": 20_000, "limit": "gateway"},
    }
    settings = {
        f"models__{name}__{key}": value
        for name, entry in entries.items()
        for key, value in (entry | {"base_url": model.url, "name": name}).items()
    }
    model.answer = lambda call: Reply(
        "fine", usage={"prompt_tokens": estimate_tokens(call.prompt), "completion_tokens": 2000}
    )
    fleet.worker(plugins="testbed.sized", concurrency=1, **settings)
    fleet.wait(fleet.desk.submit_batch([{"workflow": "sized"}] * 4, budget={"tokens": 800_000}))
    shares = [row["result"]["tokens"] for row in fleet.sql("select result from jobs order by finished_at")]
    assert (shares[0], shares[-1]) == (200_000, 800_000)

    def size(budget=None, spend=False, **profile):
        desk = fleet.client(profiles={"default": profile})
        job = fleet.wait(desk.submit({"workflow": "sized", "spend": spend}, budget=budget))
        return tuple(job.result["size"])

    assert size() == (32_000, "context")
    assert size(models={"default": "huge"}) == (40_000, "evidence_tokens")
    assert size(evidence_tokens=41_000) == (41_000, "evidence_tokens")
    assert size(evidence_tokens=60_000) == (45_000, "context")
    assert size(models={"reviewer": "small"}) == (3000, "context")
    tokens, cause = size(models={"writer": "paced"})
    assert (cause, 12_000 < tokens <= 20_000 - 3000 - 2400) == ("tpm", True)
    assert size({"tokens": 5_000_000}) == (32_000, "context")
    assert size({"tokens": 1000}) == (3000, "budget")
    for budget in ({"tokens": 200_000}, {"cost": 0.25}):
        tokens, cause = size(budget, spend=True)
        assert (cause, tokens > 12_000) == ("budget", True)
